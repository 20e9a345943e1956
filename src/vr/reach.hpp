#pragma once

// What a hand could take hold of, or pull from afar. It only asks the world.

#include "vr/tick.hpp"

namespace gambol::vr::detail {

struct Candidate {
    BodyId body{};  ///< Null is nothing.
    std::int32_t grab_point = -1;
    std::int32_t priority = 0;
    float distance = 0.0f;  ///< m from the middle of the hand; negative inside the body.
    Position point{};
};

[[nodiscard]] bool may_hold(const Settings& settings, const Collider& collider);
[[nodiscard]] bool in_no_grab_zone(const Tick& tick, const Position& point);
/// The best handle in reach of a hand at `hand`, or else the nearest tagged surface.
[[nodiscard]] Candidate nearest_in_reach(const Tick& tick, Side side, const Position& hand);
/// The best handle of `collider`, or else `surface`. `reach` (m) replaces the handles' own if it is greater.
[[nodiscard]] Candidate best_handle(const Tick& tick, const Collider& collider, Side side, const Position& hand,
                                    float reach, const Candidate& surface);
/// What `hand` points at and could pull, other than `taken`.
[[nodiscard]] BodyId pointed_at(const Tick& tick, const Pose& hand, BodyId taken);
/// The box around `collider`, in its own frame.
[[nodiscard]] Aabb local_bounds(const World& world, const Collider& collider);

}  // namespace gambol::vr::detail
