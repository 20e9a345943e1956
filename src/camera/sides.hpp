#pragma once

// The geometry of the sides of a volume.

#include <gambol/camera/volume.hpp>

namespace gambol::camera {

[[nodiscard]] constexpr Side side_at(int axis, float sign) { return all_sides[2 * axis + (sign < 0.0f ? 1 : 0)]; }
[[nodiscard]] constexpr Side opposite(Side side) { return side_at(axis_of(side), -sign_of(side)); }

/// The sides that a volume of these dimensions has.
[[nodiscard]] inline std::span<const Side> sides_in(Dimensions dimensions) {
    return {all_sides.data(), dimensions == Dimensions::three ? 6U : 4U};
}

/// The side nearest to `point`, which is in the volume's frame; from outside, the one that it is farthest beyond.
/// Ties go to X, then Y.
[[nodiscard]] inline Side nearest_side(const Volume& volume, Dimensions dimensions, Vec3 point) {
    const Vec3 beyond = abs_each(point) - volume.size * 0.5f;
    int axis = beyond.y > beyond.x ? 1 : 0;
    axis = dimensions == Dimensions::three && beyond.z > beyond[axis] ? 2 : axis;
    return side_at(axis, point[axis]);
}

}  // namespace gambol::camera
