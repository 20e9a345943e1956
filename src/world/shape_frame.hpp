#pragma once

// What the engines' back ends share in turning nested shapes into geometry.

#include <bit>

#include "world/triangle_batch.hpp"

namespace gambol {

/// Where a part of a nested shape lies in its collider's frame. The axes carry scale, and may mirror.
struct ShapeFrame {
    Vec3 x = unit_x;
    Vec3 y = unit_y;
    Vec3 z = unit_z;
    Vec3 origin{};

    friend bool operator==(const ShapeFrame&, const ShapeFrame&) = default;

    [[nodiscard]] static ShapeFrame scaling(Vec3 scale) {
        return {unit_x * scale.x, unit_y * scale.y, unit_z * scale.z};
    }
    [[nodiscard]] static ShapeFrame rigid(Quat rotation, Vec3 origin = {}) {
        return {rotate(rotation, unit_x), rotate(rotation, unit_y), rotate(rotation, unit_z), origin};
    }

    [[nodiscard]] Vec3 direction(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
    [[nodiscard]] Vec3 point(Vec3 v) const { return direction(v) + origin; }
    [[nodiscard]] bool mirrors() const { return dot(cross(x, y), z) < 0.0f; }

    /// Stays counter-clockwise from outside.
    [[nodiscard]] Triangle triangle(const Triangle& inner) const {
        const Triangle outer{point(inner.a), point(inner.b), point(inner.c)};
        return mirrors() ? Triangle{outer.a, outer.c, outer.b} : outer;
    }

    /// The box around `inner`, larger by more than the rounding.
    [[nodiscard]] Aabb box(const Aabb& inner) const {
        const Vec3 center = point(center_of(inner));
        const Vec3 half = half_size_of(inner);
        const Vec3 reach = abs_each(x) * half.x + abs_each(y) * half.y + abs_each(z) * half.z;
        const Vec3 size = abs_each(center) + abs_each(origin) + reach;
        return grown({center - reach, center + reach}, 1e-6f * (size.x + size.y + size.z));
    }

    /// The frame of a part that lies at `inner` in this one.
    [[nodiscard]] ShapeFrame operator*(const ShapeFrame& inner) const {
        return {direction(inner.x), direction(inner.y), direction(inner.z), point(inner.origin)};
    }

    [[nodiscard]] ShapeFrame inverse() const {
        const float volume = dot(cross(x, y), z);
        const Vec3 a = cross(y, z) / volume;
        const Vec3 b = cross(z, x) / volume;
        const Vec3 c = cross(x, y) / volume;
        return {
            {a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, -Vec3{dot(a, origin), dot(b, origin), dot(c, origin)}};
    }

    /// The box in this frame around as much of `outer` as lies in `bounds`, which are in this frame too. Cutting it
    /// down first keeps a huge box from losing its edges to rounding.
    [[nodiscard]] std::optional<Aabb> part_of(const Aabb& outer, const Aabb& bounds) const {
        const Aabb limit = box(bounds);
        if (!overlaps(outer, limit)) {
            return std::nullopt;
        }
        return inverse().box({max_each(outer.min, limit.min), min_each(outer.max, limit.max)});
    }
};

/// Marks `collider` as a height field if it has an `up`, in its own frame, that points along +X, +Y or +Z.
inline void mark_height_field(std::optional<Vec3> up, Collider& collider) {
    constexpr float min_cosine = 0.9999f;
    for (std::uint8_t axis = 0; up && axis < 3; ++axis) {
        if (normalized(*up)[axis] > min_cosine) {
            collider.height_field = true;
            collider.height_axis = axis;
        }
    }
}

/// Reports the box that reaches `half_size` each way from the frame's origin.
void report_box(const ShapeFrame& frame, Vec3 half_size, GeometrySink& sink);

/// Reports all points within `radius` (>= 0) of `triangle`.
void report_thick_triangle(const Triangle& triangle, float radius, GeometrySink& sink);

/// Folds `v` into a collider's `shape_key`. Far quicker than `hash_combine`, since keys are made on every step.
[[nodiscard]] inline std::uint64_t fold_into_key(std::uint64_t key, Vec3 v) {
    const auto bits = [](float value) { return std::uint64_t{std::bit_cast<std::uint32_t>(value)}; };
    return std::rotl(key * 0x9e3779b97f4a7c15ULL, 29) + (bits(v.x) << 32U | bits(v.y)) * 0xbf58476d1ce4e5b9ULL +
           bits(v.z) * 0x94d049bb133111ebULL;
}

}  // namespace gambol
