#include "vr/hands.hpp"

namespace gambol::vr {
namespace detail {
namespace {

/// m, from the eyes to the right shoulder, and how far a shoulder moves to help a reach.
constexpr Vec3 right_shoulder{0.18f, -0.22f, 0.0f};
constexpr float shoulder_travel = 0.3f;
/// m above the feet.
constexpr float lowest_aim = 0.03f;
/// m/s at which the offset between a controller and its hand's aim fades.
constexpr float slack_speed = 2.5f;

/// m, of the spheres that stand for a hand in a search for somewhere to put it, and in a snap turn.
constexpr float hand_radius = 0.07f;
constexpr float swung_hand_radius = 0.03f;
/// The fraction of a load's box by which its corners are drawn in, so that one which rests on a table is not blocked.
constexpr float corner_inset = 0.02f;

// A hand is stuck once it has stayed far from its aim for some time.
constexpr float caught_distance = 0.2f;  ///< m
constexpr float caught_timeout = 1.0f;   ///< s
/// m. A stuck hand is teleported back only if that brings it this much nearer to its aim.
constexpr float least_recovery = 0.15f;

/// m. A load that is off its grip by less than this is drawn on it, and by twice this where it really is.
constexpr float hidden_slip = 0.02f;
/// m for each radian that it is turned off its grip.
constexpr float slip_lever = 0.1f;
/// s for which something let go of must be clear of the body before the two collide again.
constexpr float passing_time = 0.1f;

Vec3 error_of(const HandState& hand, const BodyState& body) {
    return aim_error(hand.pose.position, hand.memory.aim, body);
}

/// The part of `aim` that the head can see. A hand that would arrive in a wall stops short of it.
Vec3 clear_reach(const Tick& tick, const BodyState& body, Vec3 aim) {
    const std::optional<Hit> hit =
        tick.surroundings.sphere({body.head.position, aim}, hand_radius, QueryKind::obstacles);
    return aim * (hit ? hit->fraction : 1.0f);
}

/// Where `load` would be if the hand were moved with it to `pose`.
Pose carried_to(const Collider& load, const HandState& hand, const Pose& pose) {
    return to_world(pose, to_local(hand.pose, load.pose));
}

void carry_hand(const Tick& tick, const HandMove& move, HandsState& hands, HandsOutput& output) {
    HandState& hand = hands[move.side];
    if (const std::optional<Collider> load = tick.surroundings.find(loads_of(hands)[move.side])) {
        output.pushes.push_back({load->id, move.velocity, {}, carried_to(*load, hand, move.pose)});
    }
    output.moves.push_back(move);
    hand.pose = move.pose;
    hand.velocity = move.velocity;
}

/// Whether scenery stands between the head and any corner of a load that is moved with its hand to `pose`.
bool load_is_blocked(const Tick& tick, const Position& head, const HandState& hand, const Pose& pose) {
    const std::optional<Collider> load = tick.surroundings.find(load_of(hand.hold));
    constexpr unsigned corners = 8;
    for (unsigned corner = 0; load && corner < corners; ++corner) {
        Vec3 local;
        for (int axis = 0; axis < 3; ++axis) {
            const float fraction = (corner >> axis & 1U) != 0 ? 1.0f - corner_inset : corner_inset;
            local[axis] = mix(hand.hold.memory.low[axis], hand.hold.memory.high[axis], fraction);
        }
        if (tick.surroundings.ray({head, to_world(carried_to(*load, hand, pose), local) - head}, QueryKind::scenery)) {
            return true;
        }
    }
    return false;
}

/// Where the hand has come away from its grip on a load: it slides, or a wall has stopped the load and not the hand.
std::optional<Frame> slip_of(const Tick& tick, const HandState& hand) {
    const std::optional<Collider> load = tick.surroundings.find(load_of(hand.hold));
    if (!load) {
        return std::nullopt;
    }
    const Frame& grip = hand.hold.frame;
    const Frame real = to_local(load->pose, hand.pose);
    const float slip = length(real.position - grip.position) + slip_lever * angle_between(real.rotation, grip.rotation);
    const float shown = hand.hold.loose ? 1.0f : saturate(slip / hidden_slip - 1.0f);
    if (shown == 0.0f) {
        return std::nullopt;
    }
    return Frame{mix(grip.position, real.position, shown), normalized(mix(grip.rotation, real.rotation, shown))};
}

}  // namespace

void aim_hands(const Tick& tick, const BodyState& body, const Controllers& controllers, HandsState& hands) {
    const Quat heading = tick.up.facing_as(body.head.rotation);
    // A person's own arms are as long in a small body as in a large one.
    const float reach = (tick.settings.arm_length + shoulder_travel) * std::max(tick.shape.size, 1.0f);
    for (const Side side : both_sides) {
        const Hold& hold = hands[side].hold;
        HandMemory& arm = hands[side].memory;
        // Taking up slack would move the body that hangs on a hold, or open a door.
        if (!hold.anchored && !hold.mounted) {
            arm.slack = move_toward(arm.slack, {}, slack_speed * tick.real_dt);
        }
        const Vec3 shoulder =
            rotate(heading, multiply_each(right_shoulder, {side == Side::left ? -1.0f : 1.0f, 1.0f, 1.0f}));
        arm.aim = shoulder + clamp_length(controllers[side].position + arm.slack - shoulder, reach);
        // A stick crouch would take the controllers under the floor.
        if (body.floor.grounded && !hold.anchored) {
            arm.aim += tick.up * std::max(lowest_aim - eye_height(body) - tick.up.of(arm.aim), 0.0f);
        }
        arm.wrist = controllers[side].rotation;
    }
    // Two holds share what they disagree on. Otherwise the arms would fight, and letting go would throw the body.
    if (hands.left.hold.anchored && hands.right.hold.anchored) {
        const Vec3 half = (error_of(hands.left, body) - error_of(hands.right, body)) * 0.5f;
        for (const auto& [arm, change] : {std::pair{&hands.left.memory, -half}, {&hands.right.memory, half}}) {
            arm->slack += change;
            arm->aim += change;
        }
    }
}

HandsOutput free_caught_hands(const Tick& tick, const BodyState& body, HandsState& hands) {
    HandsOutput output;
    for (const Side side : both_sides) {
        HandState& hand = hands[side];
        HandMemory& arm = hand.memory;
        const float behind = hand.hold.body || !tick.locomotion.solid_hands ? 0.0f : length(error_of(hand, body));
        arm.caught_time = behind > caught_distance ? arm.caught_time + tick.real_dt : 0.0f;
        if (behind < tick.settings.hand_separation_limit && arm.caught_time < caught_timeout) {
            continue;
        }
        if (const Vec3 reach = clear_reach(tick, body, arm.aim); length(arm.aim - reach) < behind - least_recovery) {
            carry_hand(tick, {side, {body.head.position + reach, arm.wrist}, body.velocity}, hands, output);
            arm.caught_time = 0.0f;
            arm.obstacle = {};
            tick.events.push({.type = EventType::hand_recovered, .hand = side, .part = part_of(side)});
        }
    }
    return output;
}

HandsOutput swing_hands(const Tick& tick, const BodyState& body, const Controllers& controllers, float angle,
                        HandsState& hands) {
    const Quat turn = from_axis_angle(tick.up.axis, angle);
    const Position& head = body.head.position;
    PerHand<Pose> poses;
    PerHand<bool> stays;
    for (const Side side : both_sides) {
        const HandState& hand = hands[side];
        const Vec3 reach = rotate(turn, hand.pose.position - head);
        poses[side] = {head + reach, normalized(turn * hand.pose.rotation)};
        stays[side] = hand.hold.anchored || hand.hold.mounted || load_is_blocked(tick, head, hand, poses[side]) ||
                      (tick.locomotion.solid_hands &&
                       tick.surroundings.sphere({head, reach}, swung_hand_radius, QueryKind::scenery));
    }
    HandsOutput output;
    for (const Side side : both_sides) {
        HandMemory& arm = hands[side].memory;
        if (stays[side] || (is_two_handed(hands) && stays[other(side)])) {
            // It goes round by its own motors instead, and is stopped by whatever is in the way.
            arm.slack += controllers[side].position - rotate(turn, controllers[side].position);
            continue;
        }
        const Vec3 velocity = body.velocity + rotate(turn, hands[side].velocity - body.velocity);
        const Vec3 aim = rotate(turn, arm.aim);
        carry_hand(tick, {side, poses[side], velocity, aim - arm.aim, turn}, hands, output);
        arm.aim = aim;
        arm.slack = rotate(turn, arm.slack);
    }
    return output;
}

HandsOutput gather_hands(const Tick& tick, const BodyState& body, HandsState& hands) {
    HandsOutput output;
    for (const Side side : both_sides) {
        const HandMemory& arm = hands[side].memory;
        carry_hand(tick, {side, {body.head.position + clear_reach(tick, body, arm.aim), arm.wrist}}, hands, output);
    }
    return output;
}

void update_hands(const Tick& tick, const BodyState& body, const Controllers& controllers,
                  const PerHand<HandResult>& result, HandsState& hands) {
    for (const Side side : both_sides) {
        HandState& hand = hands[side];
        hand.ghost = {body.head.position + controllers[side].position, controllers[side].rotation};
        hand.pose = result[side].pose;
        hand.velocity = result[side].velocity;
        hand.force = result[side].force;
        hand.memory.obstacle = result[side].obstacle;
        hand.hold.memory.slipped = slip_of(tick, hand);
    }
}

void end_passing(float dt, FunctionRef<bool(BodyId)> inside, HandsState& hands) {
    for (std::size_t index = hands.passing.size(); index-- > 0;) {
        Passing& passing = hands.passing[index];
        passing.apart_time = inside(passing.body) ? 0.0f : passing.apart_time + dt;
        if (passing.apart_time > passing_time) {
            hands.passing.erase_at(index);
        }
    }
}

}  // namespace detail

std::optional<Pose> drawn_load(const Hold& hold, const Pose& drawn_hand) {
    if (!detail::load_of(hold)) {
        return std::nullopt;
    }
    const Frame hand = hold.memory.slipped.value_or(hold.frame);
    const Quat rotation = drawn_hand.rotation * inverse(hand.rotation);
    return Pose{drawn_hand.position - rotate(rotation, hand.position), rotation};
}

}  // namespace gambol::vr
