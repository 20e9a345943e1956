#pragma once

// Hits in slow motion. The player's limbs keep moving in real time, so in game time they are fast, and the rig makes
// them light so that its motors can keep up. Neither should show: a swing hits as hard as it does at normal speed.

#include "vr/tick.hpp"

namespace gambol::vr::detail {

/// How the head, the hands and their loads were moving as a physics step began.
class Swings {
public:
    Swings() = default;
    Swings(const Tick& tick, const BodyState& body, const HandsState& hands);

    /// m/s at which `own` would have met `touch` if the player had made the same motion at normal speed.
    [[nodiscard]] float impact_speed(BodyId own, const Touch& touch) const;
    /// Null unless `body` is one of those, and time is slowed.
    [[nodiscard]] const Collider* find(BodyId body) const;

private:
    FixedVector<Collider, 5> limbs_;
    Vec3 body_velocity_{};
    float time_scale_ = 1.0f;
};

/// Gives a dynamic body that a lightened hand or load has just hit the rest of the impulse that its full mass would
/// have. `link_touches` has those of each `Part`, or is empty.
void complete_hits(const Tick& tick, const Swings& swings, std::span<const Touches> link_touches, HostBodies& host,
                   HandsState& hands);

}  // namespace gambol::vr::detail
