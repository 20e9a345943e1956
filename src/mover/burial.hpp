#pragma once

#include "mover/surroundings.hpp"

namespace gambol::mover::detail {

/// For each part, at most one plane: the short way out of what its axis is deepest in.
using Burials = FixedVector<Plane, max_parts>;

/// Finds the parts of the latest `probe` whose axes are in a convex solid or sunk into a height field. A probe alone
/// cannot tell the way out.
[[nodiscard]] Burials find_burials(const Probe& probe, Surroundings& scene);

}  // namespace gambol::mover::detail
