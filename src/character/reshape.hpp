#pragma once

#include <gambol/mover/scene.hpp>

namespace gambol::character::detail {

/// Sweeps a change of shape, from the parts `before` at `pose` to the parts `after` at `pose` moved by `push` (m). Both
/// shapes may be clear and yet have a wall between them. Returns the first index in `after` whose part would pass
/// through something other than `self` on the way.
[[nodiscard]] std::optional<std::size_t> first_part_to_tunnel(const mover::Parts& before, const mover::Parts& after,
                                                              const Pose& pose, Vec3 push, QueryFilter filter,
                                                              BodyId self, const World& world);

}  // namespace gambol::character::detail
