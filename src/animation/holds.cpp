#include <gambol/animation/holds.hpp>

#include <algorithm>

#include "animation/branches.hpp"
#include "animation/rigging.hpp"

namespace gambol::animation {
namespace {

using detail::HeldLimb;

// Fractions of the limb's length.
constexpr float wrist_clearance = 0.035f;  ///< From a surface to the wrist of a palm that lies on it.
constexpr float ankle_clearance = 0.18f;   ///< From a wall to the ankle of a foot whose toes touch it.
constexpr float travel_clearance = 0.14f;  ///< More, on the way between two holds.
constexpr float usable_arm = 0.98f;
constexpr float leg_softness = 0.05f;

constexpr float grasp_rate = 20.0f;   ///< 1/s at which a limb's weight may rise.
constexpr float release_rate = 7.0f;  ///< 1/s at which it may fall.
/// Pulling the body toward one hand may take it from the other, so the two pull by turns.
constexpr int pull_rounds = 4;

void follow_hold(const Hold& hold, const Pose& pose, float clearance, float limb_length, float dt, HeldLimb& limb) {
    const float weight = is_finite(hold.point) && is_finite(hold.normal) ? saturate(hold.weight) : 0.0f;
    if (weight > 0.0f) {
        limb.normal = normalized(unrotate(pose.rotation, hold.normal), unit_y);
        limb.point = to_local(pose, hold.point) +
                     limb.normal * ((clearance + travel_clearance * saturate(hold.lift)) * limb_length);
    }
    limb.weight = move_toward(limb.weight, weight, (weight > limb.weight ? grasp_rate : release_rate) * dt);
}

/// m by which the body must move for the hands to reach.
Vec3 pull_of_hands(const Arms& arms, const HoldsState& state, std::span<const Transform> model) {
    Vec3 pull;
    for (int round = 0; round < pull_rounds; ++round) {
        for (std::size_t side = 0; side < 2; ++side) {
            const Chain& chain = arms[side].chain;
            const HeldLimb& hand = state.hands[side];
            const Vec3 target = mix(model[chain.end].translation + pull, hand.point, hand.weight);
            const Vec3 span = target - (model[chain.upper].translation + pull);
            pull += (span - clamp_length(span, usable_arm * length_of(chain, model))) * hand.weight;
        }
    }
    return pull;
}

}  // namespace

void place_on_holds(Parents parents, int hips, const Arms& arms, const Legs& legs, const Pose& pose, const Holds& holds,
                    float dt, HoldsState& state, std::span<Transform> model) {
    for (std::size_t side = 0; side < 2; ++side) {
        follow_hold(holds.hands[side], pose, wrist_clearance, length_of(arms[side].chain, model), dt,
                    state.hands[side]);
        follow_hold(holds.feet[side], pose, ankle_clearance, length_of(legs[side].chain, model), dt, state.feet[side]);
    }
    if (state.hands[0].weight > 0.0f || state.hands[1].weight > 0.0f) {
        move_branch(parents, hips, pull_of_hands(arms, state, model), model);
    }
    for (std::size_t side = 0; side < 2; ++side) {
        if (const HeldLimb& hand = state.hands[side]; hand.weight > 0.0f) {
            // The fingers point ahead on a ledge, and up on a wall.
            const Quat palm = look_rotation(flatten(unit_y - unit_z, hand.normal), hand.normal);
            solve_two_bone(parents, arms[side].chain,
                           {.target = hand.point, .weight = hand.weight, .rotation = palm * arms[side].grip}, model);
        }
        if (const HeldLimb& foot = state.feet[side]; foot.weight > 0.0f) {
            const Chain& chain = legs[side].chain;
            solve_two_bone(parents, chain, {foot.point, {}, leg_softness, foot.weight, model[chain.end].rotation},
                           model);
        }
    }
}

}  // namespace gambol::animation
