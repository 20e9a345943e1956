#pragma once

// A `btSdfCollisionShape` gives no triangles, only the distance to its surface from a point.

#include <gambol/world/shape.hpp>

class btCollisionShape;  // NOLINT(readability-identifier-naming)

namespace gambol::bullet {

[[nodiscard]] bool is_distance_field(const btCollisionShape& shape);

/// A hash of some of the field's distances. `bounds` are the shape's own, here and below.
[[nodiscard]] std::uint64_t distance_field_key(const btCollisionShape& shape, const Aabb& bounds);

/// The surface on which the distance is zero, by marching tetrahedra.
[[nodiscard]] MeshShape distance_field_mesh(const btCollisionShape& shape, const Aabb& bounds);

}  // namespace gambol::bullet
