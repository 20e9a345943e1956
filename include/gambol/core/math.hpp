#pragma once

// Vectors, rotations and poses. Metres and radians; right-handed, +Y up and -Z forward by default.
// Everything here is deterministic across platforms. That takes -ffp-contract=off, which gambol::gambol passes on.

#include <cmath>
#include <type_traits>

namespace gambol {

inline constexpr float pi = 3.14159265358979323846f;

[[nodiscard]] constexpr float radians(float angle_in_degrees) { return angle_in_degrees * (pi / 180.0f); }
[[nodiscard]] constexpr float degrees(float angle_in_radians) { return angle_in_radians * (180.0f / pi); }
[[nodiscard]] constexpr float square(float value) { return value * value; }
[[nodiscard]] constexpr float mix(float from, float to, float fraction) { return from + (to - from) * fraction; }

/// `value` clamped to 0..1. NaN gives 0.
[[nodiscard]] constexpr float saturate(float value) {
    const float at_least_zero = value > 0.0f ? value : 0.0f;
    return at_least_zero < 1.0f ? at_least_zero : 1.0f;
}

/// Steps `from` toward `to` by at most `max_change` (>= 0), without overshoot.
[[nodiscard]] constexpr float move_toward(float from, float to, float max_change) {
    if (to - from > max_change) {
        return from + max_change;
    }
    return from - to > max_change ? from - max_change : to;
}

struct Vec2 {
    float x = 0.0f;
    float y = 0.0f;

    friend constexpr bool operator==(Vec2, Vec2) = default;
};

[[nodiscard]] constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
[[nodiscard]] constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
[[nodiscard]] constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
[[nodiscard]] constexpr Vec2 operator*(Vec2 v, float scale) { return {v.x * scale, v.y * scale}; }
[[nodiscard]] constexpr Vec2 operator*(float scale, Vec2 v) { return v * scale; }
[[nodiscard]] constexpr Vec2 operator/(Vec2 v, float divisor) { return {v.x / divisor, v.y / divisor}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
[[nodiscard]] constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
[[nodiscard]] inline float length(Vec2 v) { return std::sqrt(dot(v, v)); }
[[nodiscard]] constexpr Vec2 mix(Vec2 from, Vec2 to, float fraction) { return from + (to - from) * fraction; }
[[nodiscard]] inline bool is_finite(Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); }

/// A direction, an offset, or a point near some origin. Points in world space are `Position`s.
struct Vec3 {
    float x = 0.0f;
    float y = 0.0f;
    float z = 0.0f;

    /// The component along `axis`: 0, 1 or 2.
    [[nodiscard]] constexpr float operator[](int axis) const {
        const float x_or_y = axis == 0 ? x : y;
        return axis == 2 ? z : x_or_y;
    }
    [[nodiscard]] constexpr float& operator[](int axis) {
        float& x_or_y = axis == 0 ? x : y;
        return axis == 2 ? z : x_or_y;
    }
    friend constexpr bool operator==(Vec3, Vec3) = default;
};

inline constexpr Vec3 unit_x{1.0f, 0.0f, 0.0f};
inline constexpr Vec3 unit_y{0.0f, 1.0f, 0.0f};
inline constexpr Vec3 unit_z{0.0f, 0.0f, 1.0f};

[[nodiscard]] constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
[[nodiscard]] constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
[[nodiscard]] constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
[[nodiscard]] constexpr Vec3 operator*(Vec3 v, float scale) { return {v.x * scale, v.y * scale, v.z * scale}; }
[[nodiscard]] constexpr Vec3 operator*(float scale, Vec3 v) { return v * scale; }
[[nodiscard]] constexpr Vec3 operator/(Vec3 v, float divisor) { return {v.x / divisor, v.y / divisor, v.z / divisor}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
constexpr Vec3& operator*=(Vec3& v, float scale) { return v = v * scale; }

[[nodiscard]] constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
[[nodiscard]] constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
[[nodiscard]] constexpr float length_squared(Vec3 v) { return dot(v, v); }
[[nodiscard]] inline float length(Vec3 v) { return std::sqrt(dot(v, v)); }
[[nodiscard]] constexpr Vec3 mix(Vec3 from, Vec3 to, float fraction) { return from + (to - from) * fraction; }
[[nodiscard]] constexpr Vec3 splat(float value) { return {value, value, value}; }
[[nodiscard]] constexpr Vec3 multiply_each(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
[[nodiscard]] constexpr Vec3 min_each(Vec3 a, Vec3 b) {
    return {a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}
[[nodiscard]] constexpr Vec3 max_each(Vec3 a, Vec3 b) {
    return {a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}
[[nodiscard]] inline Vec3 abs_each(Vec3 v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
[[nodiscard]] inline bool is_finite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

/// `v` at unit length, or `fallback` where `v` is too short to have a direction.
[[nodiscard]] inline Vec3 normalized(Vec3 v, Vec3 fallback = {}) {
    const float squared = dot(v, v);
    return squared > 1e-24f ? v / std::sqrt(squared) : fallback;
}

/// `v` projected onto the plane whose unit normal is `normal`.
[[nodiscard]] constexpr Vec3 flatten(Vec3 v, Vec3 normal) { return v - normal * dot(v, normal); }

/// `v`, shortened to `max_length` if it is longer.
[[nodiscard]] inline Vec3 clamp_length(Vec3 v, float max_length) {
    const float squared = dot(v, v);
    return squared > max_length * max_length ? v * (max_length / std::sqrt(squared)) : v;
}

/// Steps `from` toward `to` by at most `max_change` (>= 0), without overshoot.
[[nodiscard]] inline Vec3 move_toward(Vec3 from, Vec3 to, float max_change) {
    const float gap = length(to - from);
    return gap > max_change ? from + (to - from) * (max_change / gap) : to;
}

/// Some unit vector at right angles to the unit vector `v`.
[[nodiscard]] inline Vec3 any_perpendicular(Vec3 v) {
    return normalized(cross(v, std::abs(v.z) < 0.9f ? unit_z : unit_x), unit_x);
}

/// A point in world space, in metres. Doubles keep millimetres at planetary distances.
struct Position {
    double x = 0.0;
    double y = 0.0;
    double z = 0.0;

    friend constexpr bool operator==(const Position&, const Position&) = default;
};

namespace detail {

/// GCC's vectoriser can drop a rounding to float that is followed by a widening, unless the value is hidden from it.
[[nodiscard]] constexpr float rounded_to_float(double value) {
    auto rounded = static_cast<float>(value);
#if defined(__GNUC__) && !defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
    if (!std::is_constant_evaluated()) {
#if defined(__x86_64__)
        __asm__("" : "+x"(rounded));
#else
        __asm__("" : "+w"(rounded));
#endif
    }
#endif
    return rounded;
}

}  // namespace detail

[[nodiscard]] constexpr Position operator+(const Position& point, Vec3 offset) {
    return {point.x + offset.x, point.y + offset.y, point.z + offset.z};
}
[[nodiscard]] constexpr Position operator-(const Position& point, Vec3 offset) { return point + -offset; }
[[nodiscard]] constexpr Vec3 operator-(const Position& a, const Position& b) {
    using detail::rounded_to_float;
    return {rounded_to_float(a.x - b.x), rounded_to_float(a.y - b.y), rounded_to_float(a.z - b.z)};
}
constexpr Position& operator+=(Position& point, Vec3 offset) { return point = point + offset; }
constexpr Position& operator-=(Position& point, Vec3 offset) { return point = point - offset; }
[[nodiscard]] constexpr Position to_position(Vec3 v) { return {v.x, v.y, v.z}; }
/// Rounds to floats. Far from the origin, subtract a nearby `Position` instead.
[[nodiscard]] constexpr Vec3 to_vec3(const Position& point) { return point - Position{}; }
[[nodiscard]] inline float distance(const Position& a, const Position& b) { return length(a - b); }
[[nodiscard]] constexpr Position mix(const Position& from, const Position& to, float fraction) {
    return {from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction,
            from.z + (to.z - from.z) * fraction};
}
[[nodiscard]] inline bool is_finite(const Position& point) {
    return std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z);
}

/// A rotation, as a unit quaternion.
struct Quat {
    float x = 0.0f;
    float y = 0.0f;
    float z = 0.0f;
    float w = 1.0f;

    friend constexpr bool operator==(Quat, Quat) = default;
};

/// The rotation `first`, followed by `second`.
[[nodiscard]] constexpr Quat operator*(Quat second, Quat first) {
    const Vec3 a{second.x, second.y, second.z};
    const Vec3 b{first.x, first.y, first.z};
    const Vec3 axis = b * second.w + a * first.w + cross(a, b);
    return {axis.x, axis.y, axis.z, second.w * first.w - dot(a, b)};
}
[[nodiscard]] constexpr Quat inverse(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }
[[nodiscard]] constexpr float dot(Quat a, Quat b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
[[nodiscard]] constexpr Vec3 rotate(Quat q, Vec3 v) {
    const Vec3 axis{q.x, q.y, q.z};
    const Vec3 twice_cross = cross(axis, v) * 2.0f;
    return v + twice_cross * q.w + cross(axis, twice_cross);
}
[[nodiscard]] constexpr Vec3 unrotate(Quat q, Vec3 v) { return rotate(inverse(q), v); }
[[nodiscard]] constexpr Vec3 right_of(Quat q) { return rotate(q, unit_x); }
[[nodiscard]] constexpr Vec3 up_of(Quat q) { return rotate(q, unit_y); }
[[nodiscard]] constexpr Vec3 forward_of(Quat q) { return rotate(q, -unit_z); }
[[nodiscard]] inline bool is_finite(Quat q) { return is_finite(Vec3{q.x, q.y, q.z}) && std::isfinite(q.w); }

/// `q` at unit length; no rotation where `q` is zero.
[[nodiscard]] Quat normalized(Quat q);
/// A right-handed turn of `angle` radians about the unit vector `axis`.
[[nodiscard]] Quat from_axis_angle(Vec3 axis, float angle);
/// The turn about `rotation_vector` by its length in radians.
[[nodiscard]] Quat from_rotation_vector(Vec3 rotation_vector);
/// Axis times angle of `q`, the short way round.
[[nodiscard]] Vec3 to_rotation_vector(Quat q);
/// Ry * Rx * Rz, from radians about X (pitch), Y (yaw) and Z (roll).
[[nodiscard]] Quat from_euler(Vec3 angles);
/// The inverse of `from_euler`. Pitch lies within a quarter turn; at that limit, roll is 0.
[[nodiscard]] Vec3 to_euler(Quat q);
/// The rotation that takes +X, +Y and +Z to these orthonormal, right-handed axes.
[[nodiscard]] Quat from_axes(Vec3 x_axis, Vec3 y_axis, Vec3 z_axis);
/// The smallest rotation that takes the unit vector `from` to the unit vector `to`.
[[nodiscard]] Quat rotation_between(Vec3 from, Vec3 to);
/// Points -Z along `forward`, with +Y as near to `up` as that allows. Neither needs unit length.
[[nodiscard]] Quat look_rotation(Vec3 forward, Vec3 up);
/// The twist of a swing-twist decomposition: the part of `q` that turns about the unit vector `axis`.
[[nodiscard]] Quat twist_about(Quat q, Vec3 axis);
/// Spherical interpolation (slerp): turns from one rotation to the other at a steady rate, the short way.
[[nodiscard]] Quat mix(Quat from, Quat to, float fraction);
/// Radians, 0..pi.
[[nodiscard]] float angle_between(Quat a, Quat b);
/// Radians, 0..pi. Neither vector needs unit length.
[[nodiscard]] float angle_between(Vec3 a, Vec3 b);
/// The right-handed turn about the unit vector `axis` from `from` to `to`, seen along it. Radians, -pi..pi.
[[nodiscard]] float signed_angle(Vec3 from, Vec3 to, Vec3 axis);

/// A rigid frame in world space.
struct Pose {
    Position position{};
    Quat rotation{};

    friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

[[nodiscard]] constexpr Position to_world(const Pose& frame, Vec3 local) {
    return frame.position + rotate(frame.rotation, local);
}
[[nodiscard]] constexpr Vec3 to_local(const Pose& frame, const Position& world) {
    return unrotate(frame.rotation, world - frame.position);
}
[[nodiscard]] inline Pose mix(const Pose& from, const Pose& to, float fraction) {
    return {mix(from.position, to.position, fraction), mix(from.rotation, to.rotation, fraction)};
}
[[nodiscard]] inline bool is_finite(const Pose& pose) { return is_finite(pose.position) && is_finite(pose.rotation); }

}  // namespace gambol
