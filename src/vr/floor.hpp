#pragma once

// What both kinds of locomotion do with the ground that they have found.

#include "vr/tick.hpp"

namespace gambol::vr::detail {

struct Landing {
    float speed = 0.0f;         ///< m/s, of the impact.
    bool was_grounded = false;  ///< The feet were off the ground for only a moment.
};

/// The coefficient of friction that the feet have on ground whose own is `friction`.
[[nodiscard]] float traction(const Proportions& shape, float friction);
/// Too light to bear the sphere steadily.
[[nodiscard]] bool is_light(const Proportions& shape, const Collider& collider);

void set_floor(const Tick& tick, const Collider& ground, const Position& point, Vec3 normal, Floor& floor);
/// Takes note of whether the feet touch anything. `carried_off` says that they leave the ground on purpose.
[[nodiscard]] std::optional<Landing> update_footing(const Tick& tick, bool touching, bool carried_off, BodyState& body);
/// This tick's weight of the body and its loads on a dynamic floor, for feet that do not press on it by themselves.
[[nodiscard]] std::optional<Impulse> weigh_on_floor(const Tick& tick, const HandsState& hands, BodyState& body);

}  // namespace gambol::vr::detail
