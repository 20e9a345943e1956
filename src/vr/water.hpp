#pragma once

// Swimming, and the view from under water.

#include "vr/tick.hpp"

namespace gambol::vr::detail {

struct WaterInput {
    const BodyState& body;
    const HandsState& hands;
    const PerHand<Vec3>& strokes;  ///< m/s of each controller from the head, in play-space axes.
    std::optional<bool> command{};
};

/// Returns the m/s that strokes add to the body's velocity.
[[nodiscard]] Vec3 swim(const Tick& tick, const WaterInput& input, WaterState& water);
void look_through_water(const Tick& tick, const Position& head, WaterState& water);

}  // namespace gambol::vr::detail
