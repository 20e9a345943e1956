#pragma once

// Converts between Gambol's axes and units (right-handed, +Y up, -Z forward, metres) and another engine's. A `_from`
// function converts from the engine's space to Gambol's, and a `_to` function converts back.

#include <gambol/core/math.hpp>

namespace gambol {

/// An engine's conventions. The three directions are in its own coordinates, and lie along different axes.
struct Space {
    Vec3 right = unit_x;
    Vec3 up = unit_y;
    Vec3 forward = -unit_z;
    double units_per_metre = 1.0;
};

inline constexpr Space unity_space{unit_x, unit_y, unit_z};
inline constexpr Space unreal_space{unit_y, unit_z, unit_x, 100.0};
inline constexpr Space blender_space{unit_x, unit_z, unit_y};

/// Converting a triangle from a left-handed space reverses its winding, so swap two of its corners.
[[nodiscard]] constexpr bool is_left_handed(const Space& space) {
    return dot(cross(space.right, space.up), space.forward) > 0.0f;
}

/// For normals and stick directions, which have no unit.
[[nodiscard]] constexpr Vec3 direction_from(const Space& space, Vec3 v) {
    return {dot(v, space.right), dot(v, space.up), -dot(v, space.forward)};
}
[[nodiscard]] constexpr Vec3 direction_to(const Space& space, Vec3 v) {
    return space.right * v.x + space.up * v.y - space.forward * v.z;
}

/// For offsets, velocities, accelerations and impulses.
[[nodiscard]] constexpr Vec3 vector_from(const Space& space, Vec3 v) {
    return direction_from(space, v) / static_cast<float>(space.units_per_metre);
}
[[nodiscard]] constexpr Vec3 vector_to(const Space& space, Vec3 v) {
    return direction_to(space, v) * static_cast<float>(space.units_per_metre);
}

/// For angular velocities and turns, which change sign with handedness.
[[nodiscard]] constexpr Vec3 spin_from(const Space& space, Vec3 v) {
    return direction_from(space, is_left_handed(space) ? -v : v);
}
[[nodiscard]] constexpr Vec3 spin_to(const Space& space, Vec3 v) {
    return direction_to(space, is_left_handed(space) ? -v : v);
}

[[nodiscard]] constexpr Quat rotation_from(const Space& space, Quat q) {
    const Vec3 axis = spin_from(space, {q.x, q.y, q.z});
    return {axis.x, axis.y, axis.z, q.w};
}
[[nodiscard]] constexpr Quat rotation_to(const Space& space, Quat q) {
    const Vec3 axis = spin_to(space, {q.x, q.y, q.z});
    return {axis.x, axis.y, axis.z, q.w};
}

[[nodiscard]] constexpr Position position_from(const Space& space, const Position& p) {
    const auto along = [&](Vec3 axis) { return (p.x * axis.x + p.y * axis.y + p.z * axis.z) / space.units_per_metre; };
    return {along(space.right), along(space.up), -along(space.forward)};
}
[[nodiscard]] constexpr Position position_to(const Space& space, const Position& p) {
    const auto along = [&](int axis) {
        return (p.x * space.right[axis] + p.y * space.up[axis] - p.z * space.forward[axis]) * space.units_per_metre;
    };
    return {along(0), along(1), along(2)};
}

}  // namespace gambol
