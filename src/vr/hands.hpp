#pragma once

// Where the hands are to be (hands.cpp), and what they take hold of (grab.cpp). They change only their own state, and
// return what must be done to their links and to the game's bodies.

#include <gambol/vr/player.hpp>

#include "vr/tick.hpp"

namespace gambol::vr::detail {

/// A hand has been put somewhere at once.
struct HandMove {
    Side side = Side::left;
    Pose pose{};
    Vec3 velocity{};
    Vec3 aim_shift{};  ///< m that its aim has jumped by, which the arm should not take for a motion.
    Quat turn{};       ///< The rotation that its wrist's target has jumped by.
};

struct HandsOutput {
    FixedVector<Push, 4> pushes{};
    FixedVector<HandMove, 2> moves{};
};

/// Each controller from the head, in world axes.
using Controllers = PerHand<Frame>;

struct GrabInput {
    const BodyState& body;
    const Controllers& controllers;
    const PerHand<HandControls>& controls;
    const PerHand<HandControls>& last_controls;
    PerHand<bool> release{};
    bool gliding = false;
};

/// What physics has made of a hand.
struct HandResult {
    Pose pose{};
    Vec3 velocity{};
    Vec3 force{};
    Vec3 obstacle{};
};

[[nodiscard]] inline bool is_climbing(const HandsState& hands) {
    return hands.left.hold.anchored || hands.right.hold.anchored;
}
/// Whether both hands carry the same thing.
[[nodiscard]] inline bool is_two_handed(const HandsState& hands) {
    return load_of(hands.left.hold) && hands.left.hold.body == hands.right.hold.body;
}
/// What each hand carries. A shared load is the left hand's.
[[nodiscard]] inline PerHand<BodyId> loads_of(const HandsState& hands) {
    return {load_of(hands.left.hold), is_two_handed(hands) ? BodyId{} : load_of(hands.right.hold)};
}
/// m, from the hand to where it should be.
[[nodiscard]] inline Vec3 aim_error(const Position& hand, Vec3 aim, const BodyState& body) {
    return aim - (hand - body.head.position);
}

// hands.cpp

/// Sets where the arms take the hands.
void aim_hands(const Tick& tick, const BodyState& body, const Controllers& controllers, HandsState& hands);
/// Brings back an empty hand that is caught behind something, as near to its controller as the head can see.
[[nodiscard]] HandsOutput free_caught_hands(const Tick& tick, const BodyState& body, HandsState& hands);
/// Takes the hands and their loads round the head by `angle` radians at once, unless something is in the way.
[[nodiscard]] HandsOutput swing_hands(const Tick& tick, const BodyState& body, const Controllers& controllers,
                                      float angle, HandsState& hands);
/// Puts the hands and their loads at their aims, at rest, after the body has been put somewhere.
[[nodiscard]] HandsOutput gather_hands(const Tick& tick, const BodyState& body, HandsState& hands);
void update_hands(const Tick& tick, const BodyState& body, const Controllers& controllers,
                  const PerHand<HandResult>& result, HandsState& hands);
/// What was let go of becomes solid again once it is no longer `inside` the body.
void end_passing(float dt, FunctionRef<bool(BodyId)> inside, HandsState& hands);

// grab.cpp

/// Takes hold, pulls from afar, passes buttons on, and lets go.
[[nodiscard]] HandsOutput grab(const Tick& tick, const GrabInput& input, HandsState& hands);
[[nodiscard]] HandsOutput let_go(const Tick& tick, const BodyState& body, PerHand<bool> which, HandsState& hands);
/// The axes of the stick that go to the handle in `hold`.
[[nodiscard]] CaptureStick captured_axes(const Hold& hold, const Surroundings& surroundings);

}  // namespace gambol::vr::detail
