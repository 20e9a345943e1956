#pragma once

#include <gambol/core/geometry.hpp>

namespace gambol {

/// The vector that goes `distance` along `axis`: 0, 1 or 2.
[[nodiscard]] constexpr Vec3 on_axis(int axis, float distance) {
    Vec3 v;
    v[axis] = distance;
    return v;
}

/// Half the surface area: in proportion to the chance that a query touches the box.
[[nodiscard]] constexpr float half_area(const Aabb& box) {
    const Vec3 size = box.max - box.min;
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

[[nodiscard]] constexpr int longest_axis(const Aabb& box) {
    const Vec3 size = box.max - box.min;
    const int x_or_y = size.x >= size.y ? 0 : 1;
    return size.z > size[x_or_y] ? 2 : x_or_y;
}

/// A world box in floats, made larger by more than the rounding.
[[nodiscard]] inline Aabb enclosing_aabb(const Bounds& bounds) {
    const Vec3 min = max_each(to_vec3(bounds.min), splat(-1e30f));
    const Vec3 max = min_each(to_vec3(bounds.max), splat(1e30f));
    return {min - abs_each(min) * 2.5e-7f, max + abs_each(max) * 2.5e-7f};
}

}  // namespace gambol
