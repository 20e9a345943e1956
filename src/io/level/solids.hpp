#pragma once

// Solid shapes made of a level's meshes.

#include "io/level/properties.hpp"

namespace gambol::io {

[[nodiscard]] Aabb box_of(std::span<const Vec3> points);

/// The box around a shape that is turned by `rotation`.
[[nodiscard]] Aabb box_around(const Shape& shape, Quat rotation);
[[nodiscard]] Aabb box_around(const MeshShape& mesh, Quat rotation);

/// The hull of the points, reduced to the corners that a convex shape may have. Nothing if they lie in one plane.
[[nodiscard]] std::optional<ConvexShape> solid_hull(std::span<const Vec3> points);

/// The hull of a mesh that has triangles. A flat one, such as a trigger across a doorway, is given some thickness.
[[nodiscard]] std::optional<ConvexShape> zone_hull(const MeshShape& mesh);

/// The box, sphere, capsule or cylinder that fills a box of this size. Nothing if it would have no inside.
[[nodiscard]] std::optional<Shape> fitted(ColliderKind kind, Vec3 size);

/// Whether every point is a corner of the box around them all.
[[nodiscard]] bool is_box(std::span<const Vec3> points);

}  // namespace gambol::io
