#pragma once

// The moves that go over an edge. Each `offer` function only reads.

#include "character/parkour/context.hpp"

namespace gambol::parkour {

[[nodiscard]] Offer offer_vault(const Context& context);
/// Whether the vault that has been chosen, and not yet entered, goes over a spinning roller or drum.
[[nodiscard]] bool vaults_roller(const Context& context);
[[nodiscard]] Offer offer_mantle_from_ground(const Context& context);
/// For a body that climbs or hangs. `nothing_there` while the wall goes on above the hands.
[[nodiscard]] Offer offer_mantle_from_wall(const Context& context);
[[nodiscard]] Offer offer_climb_down(const Context& context);
[[nodiscard]] Offer offer_catch(const Context& context);
/// For a body that hangs: to a ledge above, below, beside or behind, as the stick points.
[[nodiscard]] Offer offer_ledge_hop(const Context& context);

/// Of a body that hangs from `edge`, whose face looks along `normal`.
[[nodiscard]] Pose hanging_pose(const Context& context, const Position& edge, Vec3 normal);

}  // namespace gambol::parkour
