#pragma once

#include "mover/surroundings.hpp"

namespace gambol::mover::detail {

/// For each part, at most one plane: the shortest way out of the collider that its axis is deepest in.
using Penetrations = FixedVector<Plane, max_parts>;

/// Finds the parts of the latest `probe` whose axes are in a convex solid or sunk into a height field. A probe alone
/// cannot tell the way out.
[[nodiscard]] Penetrations find_penetrations(const Probe& probe, Surroundings& scene);

}  // namespace gambol::mover::detail
