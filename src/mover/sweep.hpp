#pragma once

#include <gambol/mover/move.hpp>

#include "mover/surroundings.hpp"

namespace gambol::mover::detail {

/// The cosine of the steepest contact with a floor's edge that a falling body lands on. Below it, the body slips off.
inline constexpr float landing_edge_cosine = 0.35f;

/// What walking asks of a sweep beyond a `Move`. Heights are along the scene's up, from its origin.
struct SweepRules {
    float edge_cosine = landing_edge_cosine;
    float max_edge_height = unlimited;  ///< m. A higher edge is not a floor.
    float max_face_height = unlimited;  ///< m. Nor is anything higher than this.
    float first_reach = longest_round;  ///< m. Less is quicker where the motion is likely to end early.
};

[[nodiscard]] constexpr Selection selection_of(const Move& move) {
    return {move.except, move.only, move.fixed_only ? bit_of(Motion::fixed) : ~0U};
}

/// As `move`, into a new `result`. After a landing, the floor is the last of the blockers.
void sweep(const Body& body, const Pose& from, const Move& wanted, const SweepRules& rules, Surroundings& scene,
           MoveResult& result);

[[nodiscard]] inline MoveResult sweep(const Body& body, const Pose& from, const Move& wanted, const SweepRules& rules,
                                      Surroundings& scene) {
    MoveResult result;
    sweep(body, from, wanted, rules, scene, result);
    return result;
}

/// Whether a turn of `angle` radians, whose `turn_travel` is `arc`, moves anything. A capsule that turns about its own
/// axis stays where it is.
[[nodiscard]] constexpr bool swings(float arc, float angle) { return arc > 2e-5f * angle; }

/// Adds `contact` unless it repeats one. The last place is given to the newest. True if it was new.
bool note_blocker(const Contact& contact, FixedVector<Contact, 8>& blockers);

}  // namespace gambol::mover::detail
