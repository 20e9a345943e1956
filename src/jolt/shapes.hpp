#pragma once

#include <gambol/world/ray_caster.hpp>

namespace JPH {  // NOLINT(readability-identifier-naming)
class Shape;
}

namespace gambol::jolt {

/// Reports the pieces of `shape` that touch `box`, in the frame of a body that has that shape.
void report_shape(const JPH::Shape& shape, const Aabb& box, GeometrySink& sink);

/// Gives `caster`, which has begun on a body with that shape, the pieces that its ray may hit.
void cast_shape(const JPH::Shape& shape, RayCaster& caster);

/// The up direction of a height field, which may be scaled or rotated, in its body's frame. Nothing for other shapes.
[[nodiscard]] std::optional<Vec3> height_field_up(const JPH::Shape& shape);

}  // namespace gambol::jolt
