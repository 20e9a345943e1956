#include "c/objects.hpp"

#include <algorithm>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>

#include <gambol/core/snapshot.hpp>

#include "c/by_name.hpp"
#include "world/placement.hpp"

namespace gambol::c {
namespace {

struct Registry {
    std::shared_mutex lock;
    std::unordered_map<gambol_handle, std::shared_ptr<Object>> objects;
    gambol_handle last = 0;
};

/// This is never destroyed, because at exit the host has already freed what the objects point to.
Registry& registry() {
    static Registry& instance = *new Registry;
    return instance;
}

/// A fixed buffer, so that running out of memory can be reported too.
thread_local std::array<char, 512> last_error{};

gambol_status fail(gambol_status status, std::string_view message) {
    last_error[message.copy(last_error.data(), last_error.size() - 1)] = '\0';
    return status;
}

StructRef present(const StructRef& fields, const char* what) {
    if (fields.object == nullptr) {
        throw Refusal{GAMBOL_BAD_HANDLE, std::string("this kind of object has no ") + what};
    }
    return fields;
}

/// The settings or the state, whichever `name` is in, and the path that is left.
std::pair<StructRef, std::string_view> place_of(const Object& object, const char* name) {
    const std::string_view path = &given(name, "name");
    constexpr std::string_view state = "state.";
    if (path == "state" || path.starts_with(state)) {
        return {present(object.state(), "state"), path.substr(std::min(state.size(), path.size()))};
    }
    return {present(object.settings(), "settings"), path};
}

void give_bytes(std::span<const std::byte> all, void* bytes, std::size_t capacity, std::size_t* size,
                const char* what) {
    given(size, "size") = all.size();
    if (bytes != nullptr) {
        require(capacity >= all.size(), "capacity is too small for the", what);
        std::ranges::copy(all, static_cast<std::byte*>(bytes));
    }
}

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

Capsule read(const gambol_capsule& capsule, const char* name) {
    require(capsule.radius >= 0.0f && std::isfinite(capsule.radius), name, "must have a finite radius of at least 0");
    return {read(capsule.a, name), read(capsule.b, name), capsule.radius};
}

float read(float number, const char* name) {
    require(std::isfinite(number), name, "must be finite");
    return number;
}

float read_above_zero(float number, const char* name) {
    require(number > 0.0f && std::isfinite(number), name, "must be finite and above 0");
    return number;
}

float read_at_least_zero(float number, const char* name) {
    require(number >= 0.0f && std::isfinite(number), name, "must be finite and at least 0");
    return number;
}

float read_fraction(float number, const char* name) {
    require(number >= 0.0f && number <= 1.0f, name, "must be from 0 to 1");
    return number;
}

Vec3 read_direction(gambol_vec3 direction, const char* name, Vec3 fallback) {
    return normalized(read(direction, name), fallback);
}

void Object::configure(std::span<const gambol_setting> /*changes*/) { present({}, "settings"); }

void Object::copy_from(const Object& /*other*/) { present({}, "state"); }

std::vector<std::byte> Object::save_state() const { return save_snapshot(present(state(), "state")); }

std::uint64_t Object::hash_state() const { return hash_fields(present(state(), "state")); }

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
        const std::shared_ptr<Object> ends_after_the_lock = object_of<Object>(object);
        const std::scoped_lock lock(registry().lock);
        registry().objects.erase(object);
    });
}

gambol_status gambol_configure(gambol_handle object, const gambol_setting* settings, size_t count) {
    return guarded([&] { object_of<Object>(object)->configure(given(settings, count, "settings")); });
}

gambol_status gambol_set_number(gambol_handle object, const char* name, double number) {
    const gambol_setting setting{name, &number, 1, nullptr};
    return gambol_configure(object, &setting, 1);
}

gambol_status gambol_set_text(gambol_handle object, const char* name, const char* text) {
    const gambol_setting setting{name, nullptr, 0, text};
    return text == nullptr ? fail(GAMBOL_BAD_VALUE, "text must not be null") : gambol_configure(object, &setting, 1);
}

gambol_status gambol_append(gambol_handle object, const char* list, const gambol_setting* settings, size_t count) {
    return with<Object>(object, [&](Object& self) {
        require(count > 0, "count", "must be above 0");
        const std::string path = &given(list, "list");
        const std::string item =
            path + "[" + std::to_string(count_at(present(self.settings(), "settings"), path)) + "]";
        const std::span<const gambol_setting> inside = given(settings, count, "settings");
        std::vector<gambol_setting> changes(inside.begin(), inside.end());
        std::vector<std::string> names(count, item);
        for (std::size_t index = 0; index < count; ++index) {
            const std::string_view name = &given(changes[index].name, "a setting's name");
            changes[index].name = names[index].append(name.empty() ? "" : ".").append(name).c_str();
        }
        self.configure(changes);
    });
}

gambol_status gambol_get(gambol_handle object, const char* name, double* numbers, size_t capacity, size_t* count) {
    return with<Object>(object, [&](const Object& self) {
        const auto [fields, path] = place_of(self, name);
        given(numbers, capacity, "numbers");
        const std::vector<double> all = numbers_at(fields, path);
        std::copy_n(all.begin(), std::min(capacity, all.size()), numbers);
        give(count, all.size());
    });
}

gambol_status gambol_get_text(gambol_handle object, const char* name, char* text, size_t capacity, size_t* size) {
    return with<Object>(object, [&](const Object& self) {
        const auto [fields, path] = place_of(self, name);
        const std::string all = text_at(fields, path);
        give_bytes(std::as_bytes(std::span(all.c_str(), all.size() + 1)), text, capacity, size, "text");
    });
}

gambol_status gambol_get_count(gambol_handle object, const char* name, size_t* count) {
    return with<Object>(object, [&](const Object& self) {
        const auto [fields, path] = place_of(self, name);
        given(count, "count") = count_at(fields, path);
    });
}

gambol_status gambol_describe(gambol_handle object, size_t index, const char** name, const char** unit,
                              const char** meaning) {
    return gambol_describe_in(object, "", index, name, unit, meaning);
}

gambol_status gambol_describe_in(gambol_handle object, const char* table, size_t index, const char** name,
                                 const char** unit, const char** meaning) {
    return with<Object>(object, [&](const Object& self) {
        const auto [outer, path] = place_of(self, table);
        const std::vector<FieldInfo> fields = fields_at(outer, path);
        if (index >= fields.size()) {
            throw Refusal{GAMBOL_BAD_NAME, "there are only " + std::to_string(fields.size()) + " settings"};
        }
        give(name, literal(fields[index].name));
        give(unit, literal(fields[index].unit));
        give(meaning, literal(fields[index].meaning));
    });
}

gambol_status gambol_copy(gambol_handle from, gambol_handle to) {
    return guarded([&] { object_of<Object>(to)->copy_from(*object_of<Object>(from)); });
}

gambol_status gambol_state_hash(gambol_handle object, uint64_t* hash) {
    return guarded([&] { given(hash, "hash") = object_of<Object>(object)->hash_state(); });
}

gambol_status gambol_state_save(gambol_handle object, void* bytes, size_t capacity, size_t* size) {
    return with<Object>(object,
                        [&](const Object& self) { give_bytes(self.save_state(), bytes, capacity, size, "snapshot"); });
}

gambol_status gambol_state_load(gambol_handle object, const void* bytes, size_t size) {
    return guarded(
        [&] { object_of<Object>(object)->load_state(given(static_cast<const std::byte*>(bytes), size, "bytes")); });
}
