#pragma once

#include <gambol/core/math.hpp>

namespace gambol {

/// An axis-aligned box in some local frame.
struct Aabb {
    Vec3 min{};
    Vec3 max{};

    friend constexpr bool operator==(const Aabb&, const Aabb&) = default;
};

/// Merging this with a box gives that box, so a loop that gathers bounds starts from it.
inline constexpr Aabb empty_aabb{splat(3e38f), splat(-3e38f)};

[[nodiscard]] constexpr Vec3 center_of(const Aabb& box) { return (box.min + box.max) * 0.5f; }
[[nodiscard]] constexpr Vec3 half_size_of(const Aabb& box) { return (box.max - box.min) * 0.5f; }
[[nodiscard]] constexpr Aabb merged(const Aabb& a, const Aabb& b) {
    return {min_each(a.min, b.min), max_each(a.max, b.max)};
}
[[nodiscard]] constexpr Aabb merged(const Aabb& box, Vec3 point) { return merged(box, Aabb{point, point}); }
[[nodiscard]] constexpr Aabb grown(const Aabb& box, float margin) {
    return {box.min - splat(margin), box.max + splat(margin)};
}
[[nodiscard]] constexpr Aabb moved(const Aabb& box, Vec3 offset) { return {box.min + offset, box.max + offset}; }

/// Boxes that only touch count as overlapping.
[[nodiscard]] constexpr bool overlaps(const Aabb& a, const Aabb& b) {
    return a.min.x <= b.max.x && a.min.y <= b.max.y && a.min.z <= b.max.z && b.min.x <= a.max.x && b.min.y <= a.max.y &&
           b.min.z <= a.max.z;
}
[[nodiscard]] constexpr bool contains(const Aabb& outer, const Aabb& inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           inner.max.x <= outer.max.x && inner.max.y <= outer.max.y && inner.max.z <= outer.max.z;
}

/// The box around `box` after it turns about its frame's origin.
[[nodiscard]] inline Aabb rotated(const Aabb& box, Quat rotation) {
    if (rotation == Quat{}) {
        return box;
    }
    const Vec3 center = rotate(rotation, center_of(box));
    const Vec3 half = half_size_of(box);
    const Vec3 reach = abs_each(rotate(rotation, unit_x)) * half.x + abs_each(rotate(rotation, unit_y)) * half.y +
                       abs_each(rotate(rotation, unit_z)) * half.z;
    return {center - reach, center + reach};
}

/// An axis-aligned box in world space.
struct Bounds {
    Position min{};
    Position max{};

    friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

/// Boxes that only touch count as overlapping.
[[nodiscard]] constexpr bool overlaps(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && a.min.y <= b.max.y && a.min.z <= b.max.z && b.min.x <= a.max.x && b.min.y <= a.max.y &&
           b.min.z <= a.max.z;
}

/// The world box around `box`, which is given in `frame`.
[[nodiscard]] inline Bounds to_world(const Pose& frame, const Aabb& box) {
    const Aabb turned = rotated(box, frame.rotation);
    return {frame.position + turned.min, frame.position + turned.max};
}

/// The box in `frame` around a world box.
[[nodiscard]] inline Aabb to_local(const Pose& frame, const Bounds& bounds) {
    return rotated({bounds.min - frame.position, bounds.max - frame.position}, inverse(frame.rotation));
}

/// All points within `radius` of the segment from `a` to `b`; a sphere where the two are equal.
struct Capsule {
    Vec3 a{};
    Vec3 b{};
    float radius = 0.0f;

    friend constexpr bool operator==(const Capsule&, const Capsule&) = default;
};

[[nodiscard]] constexpr Aabb box_around(const Capsule& capsule) {
    return grown({min_each(capsule.a, capsule.b), max_each(capsule.a, capsule.b)}, capsule.radius);
}
[[nodiscard]] constexpr Capsule moved(const Capsule& capsule, Vec3 offset) {
    return {capsule.a + offset, capsule.b + offset, capsule.radius};
}
[[nodiscard]] constexpr Capsule rotated(const Capsule& capsule, Quat rotation) {
    return {rotate(rotation, capsule.a), rotate(rotation, capsule.b), capsule.radius};
}

/// Its corners run counter-clockwise, seen from outside.
struct Triangle {
    Vec3 a{};
    Vec3 b{};
    Vec3 c{};

    friend constexpr bool operator==(const Triangle&, const Triangle&) = default;
};

[[nodiscard]] constexpr Aabb box_around(const Triangle& triangle) {
    return {min_each(min_each(triangle.a, triangle.b), triangle.c),
            max_each(max_each(triangle.a, triangle.b), triangle.c)};
}

/// The outward normal, with a length of twice the triangle's area.
[[nodiscard]] constexpr Vec3 area_normal(const Triangle& triangle) {
    return cross(triangle.b - triangle.a, triangle.c - triangle.a);
}

}  // namespace gambol
