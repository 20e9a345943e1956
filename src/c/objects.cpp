#include "c/objects.hpp"

#include <algorithm>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>

#include <gambol/core/snapshot.hpp>
#include <gambol/core/space.hpp>

#include "c/by_name.hpp"
#include "world/placement.hpp"

namespace gambol::c {
namespace {

struct Registry {
    std::shared_mutex lock;
    std::unordered_map<gambol_handle, std::shared_ptr<Object>> objects;
    gambol_handle last = 0;
};

Registry& registry() {
    static Registry instance;
    return instance;
}

/// A fixed buffer, so that running out of memory can be reported too.
thread_local std::array<char, 512> last_error{};

gambol_status fail(gambol_status status, std::string_view message) {
    last_error[message.copy(last_error.data(), last_error.size() - 1)] = '\0';
    return status;
}

std::shared_ptr<Object> any_object(gambol_handle handle) { return object_of<Object>(handle, "an object"); }

StructRef present(const StructRef& fields, const char* what) {
    if (fields.object == nullptr) {
        throw Refusal{GAMBOL_BAD_HANDLE, std::string("this kind of object has no ") + what};
    }
    return fields;
}

Vec3 raw(gambol_vec3 v) { return {v.x, v.y, v.z}; }
Quat raw(gambol_quat q) { return {q.x, q.y, q.z, q.w}; }
Position raw(const gambol_position& p) { return {p.x, p.y, p.z}; }
Space raw(const gambol_space& s) { return {raw(s.right), raw(s.up), raw(s.forward), s.units_per_metre}; }

}  // namespace

gambol_status guarded(FunctionRef<void()> work) noexcept {
    try {
        work();
        return GAMBOL_OK;
    } catch (const Refusal& refusal) {
        return fail(refusal.status, refusal.message);
    } catch (const std::exception& exception) {
        return fail(GAMBOL_FAILED, exception.what());
    } catch (...) {
        return fail(GAMBOL_FAILED, "a callback threw an exception");
    }
}

void require(bool condition, const char* name, const char* problem) {
    if (!condition) {
        throw Refusal{GAMBOL_BAD_VALUE, std::string(name) + " " + problem};
    }
}

void require(const Result<void>& result, gambol_status status) {
    if (!result) {
        throw Refusal{status, result.error().message};
    }
}

Vec3 read(gambol_vec3 vector, const char* name) {
    require(is_finite(raw(vector)), name, "must be finite");
    return raw(vector);
}

Position read(const gambol_position& point, const char* name) {
    require(is_in_world(raw(point)), name, "must be finite, and within 1e12 m of the origin");
    return raw(point);
}

Quat read(gambol_quat rotation, const char* name) {
    if (raw(rotation) == Quat{.w = 0.0f}) {
        return {};
    }
    require(is_rotation(raw(rotation)), name, "must have a quaternion of unit length");
    return renormalized(raw(rotation));
}

Pose read(const gambol_pose& pose, const char* name) { return {read(pose.position, name), read(pose.rotation, name)}; }

void Object::configure(std::span<const gambol_setting> /*changes*/) { present({}, "settings"); }

void Object::copy_from(const Object& /*other*/) { present({}, "state"); }

void Object::load_state(std::span<const std::byte> /*snapshot*/) { present({}, "state"); }

gambol_handle add_object(std::shared_ptr<Object> object) {
    const std::scoped_lock lock(registry().lock);
    registry().objects.emplace(registry().last + 1, std::move(object));
    return ++registry().last;
}

std::shared_ptr<Object> find_object(gambol_handle handle) {
    const std::shared_lock lock(registry().lock);
    const auto found = registry().objects.find(handle);
    return found == registry().objects.end() ? nullptr : found->second;
}

void refuse_handle(gambol_handle handle, const char* kind) {
    const std::string problem = find_object(handle) ? std::string("is not ") + kind : "names nothing";
    throw Refusal{GAMBOL_BAD_HANDLE, "the handle " + std::to_string(handle) + " " + problem};
}

}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

int gambol_api_version() { return GAMBOL_API_VERSION; }

const char* gambol_last_error() { return last_error.data(); }

gambol_status gambol_destroy(gambol_handle object) {
    return guarded([&] {
        const std::shared_ptr<Object> ends_after_the_lock = any_object(object);
        const std::scoped_lock lock(registry().lock);
        registry().objects.erase(object);
    });
}

gambol_status gambol_configure(gambol_handle object, const gambol_setting* settings, size_t count) {
    return guarded([&] { any_object(object)->configure(given(settings, count, "settings")); });
}

gambol_status gambol_set_number(gambol_handle object, const char* name, double number) {
    const gambol_setting setting{name, &number, 1, nullptr};
    return gambol_configure(object, &setting, 1);
}

gambol_status gambol_set_text(gambol_handle object, const char* name, const char* text) {
    const gambol_setting setting{name, nullptr, 0, text};
    return text == nullptr ? fail(GAMBOL_BAD_VALUE, "text must not be null") : gambol_configure(object, &setting, 1);
}

gambol_status gambol_get(gambol_handle object, const char* name, double* numbers, size_t capacity, size_t* count) {
    return guarded([&] {
        const std::shared_ptr<Object> found = any_object(object);
        const std::string_view path = &given(name, "name");
        constexpr std::string_view state = "state.";
        given(numbers, capacity, "numbers");
        const std::vector<double> all = path.starts_with(state)
                                            ? get_by_name(path.substr(state.size()), present(found->state(), "state"))
                                            : get_by_name(path, present(found->settings(), "settings"));
        std::copy_n(all.begin(), std::min(capacity, all.size()), numbers);
        if (count != nullptr) {
            *count = all.size();
        }
    });
}

gambol_status gambol_describe(gambol_handle object, size_t index, const char** name, const char** unit,
                              const char** meaning) {
    return guarded([&] {
        std::vector<FieldInfo> fields;
        for_each_field(present(any_object(object)->settings(), "settings"),
                       [&](const FieldInfo& info, const ValueRef& /*value*/) { fields.push_back(info); });
        if (index >= fields.size()) {
            throw Refusal{GAMBOL_BAD_NAME, "there are only " + std::to_string(fields.size()) + " settings"};
        }
        // A field list holds only string literals, so each has its terminator.
        const FieldInfo& info = fields[index];
        for (const auto& [place, text] : {std::pair{name, info.name}, {unit, info.unit}, {meaning, info.meaning}}) {
            if (place != nullptr) {
                *place = text.empty() ? "" : text.data();
            }
        }
    });
}

gambol_status gambol_copy(gambol_handle from, gambol_handle to) {
    return guarded([&] { any_object(to)->copy_from(*any_object(from)); });
}

gambol_status gambol_state_hash(gambol_handle object, uint64_t* hash) {
    return guarded([&] { given(hash, "hash") = hash_fields(present(any_object(object)->state(), "state")); });
}

gambol_status gambol_state_save(gambol_handle object, void* bytes, size_t capacity, size_t* size) {
    return guarded([&] {
        const std::vector<std::byte> snapshot = save_snapshot(present(any_object(object)->state(), "state"));
        given(size, "size") = snapshot.size();
        if (bytes != nullptr) {
            require(capacity >= snapshot.size(), "capacity", "is too small for the snapshot");
            std::ranges::copy(snapshot, static_cast<std::byte*>(bytes));
        }
    });
}

gambol_status gambol_state_load(gambol_handle object, const void* bytes, size_t size) {
    return guarded([&] { any_object(object)->load_state(given(static_cast<const std::byte*>(bytes), size, "bytes")); });
}

gambol_pose gambol_pose_from(gambol_space space, gambol_pose pose) {
    return to_c(Pose{position_from(raw(space), raw(pose.position)), rotation_from(raw(space), raw(pose.rotation))});
}

gambol_pose gambol_pose_to(gambol_space space, gambol_pose pose) {
    return to_c(Pose{position_to(raw(space), raw(pose.position)), rotation_to(raw(space), raw(pose.rotation))});
}

gambol_vec3 gambol_vector_from(gambol_space space, gambol_vec3 vector) {
    return to_c(vector_from(raw(space), raw(vector)));
}

gambol_vec3 gambol_vector_to(gambol_space space, gambol_vec3 vector) {
    return to_c(vector_to(raw(space), raw(vector)));
}

gambol_vec3 gambol_direction_from(gambol_space space, gambol_vec3 direction) {
    return to_c(direction_from(raw(space), raw(direction)));
}

gambol_vec3 gambol_direction_to(gambol_space space, gambol_vec3 direction) {
    return to_c(direction_to(raw(space), raw(direction)));
}

gambol_vec3 gambol_spin_from(gambol_space space, gambol_vec3 spin) { return to_c(spin_from(raw(space), raw(spin))); }

gambol_vec3 gambol_spin_to(gambol_space space, gambol_vec3 spin) { return to_c(spin_to(raw(space), raw(spin))); }
