#pragma once

// What every function of the C API shares: errors, handles and the reading of arguments.

#include <gambol.h>

#include <memory>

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

template <class T> T& given(T* pointer, const char* name) {
    require(pointer != nullptr, name, "must not be null");
    return *pointer;
}

template <class T> std::span<const T> given(const T* items, std::size_t count, const char* name) {
    require(items != nullptr || count == 0, name, "must not be null");
    return {items, count};
}

// Each of these refuses what is not finite.
[[nodiscard]] Vec3 read(gambol_vec3 vector, const char* name);
[[nodiscard]] Position read(const gambol_position& point, const char* name);
[[nodiscard]] Quat read(gambol_quat rotation, const char* name);
[[nodiscard]] Pose read(const gambol_pose& pose, const char* name);

[[nodiscard]] inline gambol_vec3 to_c(Vec3 v) { return {v.x, v.y, v.z}; }
[[nodiscard]] inline gambol_position to_c(const Position& p) { return {p.x, p.y, p.z}; }
[[nodiscard]] inline gambol_quat to_c(Quat q) { return {q.x, q.y, q.z, q.w}; }
[[nodiscard]] inline gambol_pose to_c(const Pose& pose) { return {to_c(pose.position), to_c(pose.rotation)}; }

/// What a handle names.
class Object {
public:
    virtual ~Object() = default;

    /// Null where it has none.
    [[nodiscard]] virtual StructRef settings() const { return {}; }
    [[nodiscard]] virtual StructRef state() const { return {}; }
    /// Makes the changes on a copy of the settings, and keeps that if it is valid.
    virtual void configure(std::span<const gambol_setting> changes);
    virtual void copy_from(const Object& other);
    virtual void load_state(std::span<const std::byte> snapshot);
};

class WorldObject : public Object {
public:
    [[nodiscard]] virtual const World& world() const = 0;
};

[[nodiscard]] gambol_handle add_object(std::shared_ptr<Object> object);

/// Null if there is none. The result keeps the object alive through a call, though another thread destroys the handle.
[[nodiscard]] std::shared_ptr<Object> find_object(gambol_handle handle);
[[noreturn]] void refuse_handle(gambol_handle handle, const char* kind);

/// `kind` is as in "a character".
template <class T> [[nodiscard]] std::shared_ptr<T> object_of(gambol_handle handle, const char* kind) {
    std::shared_ptr<T> object = std::dynamic_pointer_cast<T>(find_object(handle));
    if (!object) {
        refuse_handle(handle, kind);
    }
    return object;
}

}  // namespace gambol::c
