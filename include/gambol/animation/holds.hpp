#pragma once

// Hands and feet on ledges, walls, ladders and ropes.

#include <gambol/animation/feet.hpp>

namespace gambol::animation {

struct Arm {
    Chain chain{};
    Quat grip{};  ///< The hand's rotation in a model pose when its palm is down and its fingers point along -Z.
};

/// Left, then right.
using Arms = std::array<Arm, 2>;

/// Where a hand or a foot belongs.
struct Hold {
    Position point{};     ///< On the surface.
    Vec3 normal{};        ///< Unit length, of the surface there.
    float weight = 0.0f;  ///< 0..1: how far to blend to it. With 0 there is no point.
    float lift = 0.0f;    ///< 0..1: how far off the surface it is, on its way to the next hold.
};

/// Left, then right.
struct Holds {
    std::array<Hold, 2> hands{};
    std::array<Hold, 2> feet{};
};

/// From any struct of the same form, such as what `parkour::limb_targets` returns.
template <class Limbs> [[nodiscard]] Holds holds_of(const Limbs& limbs) {
    const auto hold = [](const auto& limb) { return Hold{limb.point, limb.normal, limb.weight, limb.lift}; };
    return {{hold(limbs.hands[0]), hold(limbs.hands[1])}, {hold(limbs.feet[0]), hold(limbs.feet[1])}};
}

/// Start from `{}`, and again after a teleport.
struct HoldsState {
    std::array<detail::HeldLimb, 2> hands{};
    std::array<detail::HeldLimb, 2> feet{};
};

/// Lays the palms on their holds and sets the feet against theirs. Where arms are too short, `hips` moves until they
/// reach. `pose` is where the model's origin is drawn.
void place_on_holds(Parents parents, int hips, const Arms& arms, const Legs& legs, const Pose& pose, const Holds& holds,
                    float dt, HoldsState& state, std::span<Transform> model);

}  // namespace gambol::animation
