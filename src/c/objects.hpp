#pragma once

// What every function of the C API shares: errors, handles and the reading of arguments.

#include <gambol.h>

#include <memory>
#include <vector>

#include <gambol/world/world.hpp>

namespace gambol::c {

/// Thrown to leave a call, and caught by `guarded`. It never passes through the library proper or the host's code.
struct Refusal {
    gambol_status status = GAMBOL_BAD_VALUE;
    std::string message{};
};

/// Runs the body of an API function, and turns whatever it throws into a status and the thread's last error.
[[nodiscard]] gambol_status guarded(FunctionRef<void()> work) noexcept;

/// `problem` completes a sentence that starts with `name`.
void require(bool condition, const char* name, const char* problem);
void require(const Result<void>& result, gambol_status status = GAMBOL_BAD_VALUE);
/// Returns the result's value, or throws its error.
template <class T> [[nodiscard]] T required(Result<T> result) {
    require(result ? Result<void>{} : result.error());
    return *std::move(result);
}

template <class T> T& given(T* pointer, const char* name) {
    require(pointer != nullptr, name, "must not be null");
    return *pointer;
}

template <class T> std::span<T> given(T* items, std::size_t count, const char* name) {
    require(items != nullptr || count == 0, name, "must not be null");
    return {items, count};
}

/// Writes an optional output, unless the caller passed null for it.
template <class T> void give(T* place, const std::type_identity_t<T>& value) {
    if (place != nullptr) {
        *place = value;
    }
}

/// Fills the caller's array as far as it has room, and tells the caller how many items there were in all.
template <class T> class Listing {
public:
    Listing(T* items, std::size_t capacity, std::size_t* count)
        : items_(given(items, capacity, "the array")), count_(count) {
        give(count_, 0);
    }

    void add(const T& item) {
        if (added_ < items_.size()) {
            items_[added_] = item;
        }
        give(count_, ++added_);
    }

private:
    std::span<T> items_;
    std::size_t* count_;
    std::size_t added_ = 0;
};

// These conversions do not validate their arguments.
[[nodiscard]] inline Vec3 raw(gambol_vec3 v) { return {v.x, v.y, v.z}; }
[[nodiscard]] inline Quat raw(gambol_quat q) { return {q.x, q.y, q.z, q.w}; }
[[nodiscard]] inline Position raw(const gambol_position& p) { return {p.x, p.y, p.z}; }

// Each of these refuses what is not finite.
[[nodiscard]] Vec3 read(gambol_vec3 vector, const char* name);
[[nodiscard]] Position read(const gambol_position& point, const char* name);
[[nodiscard]] Quat read(gambol_quat rotation, const char* name);
[[nodiscard]] Pose read(const gambol_pose& pose, const char* name);
[[nodiscard]] Capsule read(const gambol_capsule& capsule, const char* name);
[[nodiscard]] float read(float number, const char* name);
[[nodiscard]] float read_above_zero(float number, const char* name);
[[nodiscard]] float read_at_least_zero(float number, const char* name);
[[nodiscard]] float read_fraction(float number, const char* name);
/// Normalises the vector. A zero vector gives `fallback`.
[[nodiscard]] Vec3 read_direction(gambol_vec3 direction, const char* name, Vec3 fallback);
[[nodiscard]] inline Vec3 read_up(gambol_vec3 up) { return read_direction(up, "up", unit_y); }

[[nodiscard]] inline gambol_vec2 to_c(Vec2 v) { return {v.x, v.y}; }
[[nodiscard]] inline gambol_vec3 to_c(Vec3 v) { return {v.x, v.y, v.z}; }
[[nodiscard]] inline gambol_position to_c(const Position& p) { return {p.x, p.y, p.z}; }
[[nodiscard]] inline gambol_quat to_c(Quat q) { return {q.x, q.y, q.z, q.w}; }
[[nodiscard]] inline gambol_pose to_c(const Pose& pose) { return {to_c(pose.position), to_c(pose.rotation)}; }

/// The base class of every object that has a handle.
class Object {
public:
    static constexpr const char* kind = "an object";

    virtual ~Object() = default;

    /// Each is null if the object has no such struct.
    [[nodiscard]] virtual StructRef settings() const { return {}; }
    [[nodiscard]] virtual StructRef state() const { return {}; }
    /// Makes the changes on a copy of the settings, and keeps that if it is valid.
    virtual void configure(std::span<const gambol_setting> changes);
    virtual void copy_from(const Object& other);
    [[nodiscard]] virtual std::vector<std::byte> save_state() const;
    [[nodiscard]] virtual std::uint64_t hash_state() const;
    virtual void load_state(std::span<const std::byte> snapshot);
};

/// `other` as an object of the kind of `self`, to copy from.
template <class T> [[nodiscard]] const T& same_kind(const T& /*self*/, const Object& other) {
    const auto* source = dynamic_cast<const T*>(&other);
    if (source == nullptr) {
        throw Refusal{GAMBOL_BAD_HANDLE, "the two handles name different kinds of object"};
    }
    return *source;
}

[[nodiscard]] gambol_handle add_object(std::shared_ptr<Object> object);

/// Null if there is none. The result keeps the object alive through a call, though another thread destroys the handle.
[[nodiscard]] std::shared_ptr<Object> find_object(gambol_handle handle);
[[noreturn]] void refuse_handle(gambol_handle handle, const char* kind);

/// `T::kind` names the type in errors, for example "a character".
template <class T> [[nodiscard]] std::shared_ptr<T> object_of(gambol_handle handle) {
    std::shared_ptr<T> object = std::dynamic_pointer_cast<T>(find_object(handle));
    if (!object) {
        refuse_handle(handle, T::kind);
    }
    return object;
}

/// Null for the handle 0.
template <class T> [[nodiscard]] std::shared_ptr<T> optional_object(gambol_handle handle) {
    return handle != 0 ? object_of<T>(handle) : nullptr;
}

/// The whole body of an API function that works on one object: `work` is given the object.
template <class T, class Work> [[nodiscard]] gambol_status with(gambol_handle handle, const Work& work) {
    return guarded([&] { work(*object_of<T>(handle)); });
}

/// The whole body of an API function that makes an object, which `prepare` may fill in or refuse.
template <class T, class Prepare>
[[nodiscard]] gambol_status create(gambol_handle* handle, const char* name, const Prepare& prepare) {
    return guarded([&] {
        gambol_handle& made = given(handle, name);
        auto object = std::make_shared<T>();
        prepare(*object);
        made = add_object(std::move(object));
    });
}

template <class T> [[nodiscard]] gambol_status create(gambol_handle* handle, const char* name) {
    return create<T>(handle, name, [](T& /*object*/) {});
}

}  // namespace gambol::c
