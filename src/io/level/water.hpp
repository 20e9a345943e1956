#pragma once

// Water that is modelled as its surface alone, and so needs a depth.

#include <gambol/io/level.hpp>

namespace gambol::io {

/// Whether a mesh is a sheet that lies more or less level, and not the skin of a solid.
[[nodiscard]] bool is_water_surface(const MeshShape& mesh, Quat rotation);

/// m for each of `surfaces`: far enough down to cover the ground under all of it, and not into the storey below.
[[nodiscard]] std::vector<float> measure_depths(std::span<const ColliderDescription* const> surfaces,
                                                std::span<const LevelCollider> colliders);

/// The solid that reaches from a surface down by `depth`.
[[nodiscard]] std::optional<ConvexShape> water_body(const MeshShape& surface, Quat rotation, float depth);

}  // namespace gambol::io
