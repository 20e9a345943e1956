// Where the hands are to be, and the motors that take them there.

#include "vr/context.hpp"

namespace gambol::vr::detail {
namespace {

/// N/m and N m/rad, for a body of 75 kg.
constexpr float arm_stiffness = 15000.0f;
constexpr float wrist_stiffness = 400.0f;
/// s: damping over stiffness. A hand closes a gap at about that gap over this time.
constexpr float response_time = 0.04f;
/// Of `hand_force`. Two empty hands cannot lift the body, so resting them on a table does not.
constexpr float empty_strength = 1.0f / 3.0f;
constexpr float softened_strength = 0.4f;
/// m. A hand that is farther behind comes no faster, so it flings nothing on its way back.
constexpr float max_pursuit = 0.15f;
/// m/s at which slack fades, and rad/s at which a wrist's target turns at most.
constexpr float slack_speed = 2.5f;
constexpr float max_wrist_speed = 30.0f;

/// m, from the hand to where it should be.
Vec3 error_of(const HandState& hand, const State& state) {
    return hand.aim - (hand.pose.position - state.head.position);
}

Vec3 within_reach(Side side, Vec3 aim, const Context& context) {
    const State& state = context.state;
    // A person's own arms are as long in a small body as in a large one.
    const float size = std::max(context.shape.size, 1.0f);
    const Vec3 shoulder =
        rotate(yaw_rotation(heading_of(state.head.rotation)), {side == Side::left ? -0.18f : 0.18f, -0.22f, 0.0f});
    const float shoulder_travel = 0.3f;
    aim = shoulder + clamp_length(aim - shoulder, (context.settings.arm_length + shoulder_travel) * size);
    // A stick crouch would take the controllers under the floor.
    if (state.floor.grounded && !state.hands[side].hold.anchored) {
        aim.y = std::max(aim.y, 0.03f - eye_height(state));
    }
    return aim;
}

/// Brings back an empty hand that is caught behind something, as near to its controller as the head can see.
void recover(Side side, Context& context) {
    State& state = context.state;
    HandState& hand = state.hands[side];
    const float behind = length(error_of(hand, state));
    hand.caught_time = behind > 0.2f && !hand.hold.body ? hand.caught_time + context.real_dt : 0.0f;
    if (hand.hold.body || (behind < context.settings.hand_separation_limit && hand.caught_time < 1.0f)) {
        return;
    }
    const std::optional<Hit> hit =
        cast_sphere(context.world, {state.head.position, hand.aim}, hand_radius, filter_for(Sees::obstacles, context));
    const Vec3 reach = hand.aim * (hit ? hit->fraction : 1.0f);
    if (length(hand.aim - reach) < behind - 0.15f) {
        move_hand(side, {state.head.position + reach, hand.target.rotation}, {}, state.velocity, context);
        hand.caught_time = 0.0f;
        hand.obstacle = {};
        context.send({.type = EventType::hand_recovered, .hand = side, .part = part_of(side)});
    }
}

/// Two hands on one thing turn it by where they are, and their wrists only twist it about the line between them.
Quat wrist_goal(Side side, const State& state) {
    const HandState& hand = state.hands[side];
    const HandState& partner = state.hands[other(side)];
    const Quat own = yaw_rotation(state.yaw) * hand.controller.rotation;
    const Vec3 between = hand.pose.position - partner.pose.position;
    if (!load_of(hand) || hand.hold.body != partner.hold.body || length(between) < 0.15f) {
        return own;
    }
    const Vec3 axis = normalized(between);
    const Quat twist = twist_about(own * inverse(hand.pose.rotation), axis);
    return rotation_between(axis, normalized(hand.aim - partner.aim, axis)) * twist * hand.pose.rotation;
}

/// The arm's motors, apart from where they go.
JointDrive strength_of(Side side, Vec3 error, const Context& context) {
    const State& state = context.state;
    const HandState& hand = state.hands[side];
    const ObjectTraits& traits = traits_of(hand.hold.body, context);
    float strength = context.shape.strength * (hand.hold.body ? 1.0f : empty_strength);
    if (hand.hold.body && !hand.hold.anchored && context.settings.strength_switch &&
        dot(error, hand.obstacle) < -0.01f) {
        strength *= softened_strength;
    }
    const float scale = mass_scale(context);
    const float time = response_time * (hand.hold.anchored ? 1.0f : std::sqrt(quick_share(state)));
    const float stiffness = arm_stiffness * scale * (hand.hold.body ? traits.linear_strength : 0.8f);
    const float force = context.settings.hand_force * strength * traits.linear_strength;
    const Motor arm{stiffness, stiffness * time, -force, force};

    // A door or a lever turns the wrist, and not the other way.
    const float wrist = traits.angular_strength * (hand.hold.mounted ? 0.03f : 1.0f);
    const float torque = hand.hold.anchored ? 0.0f : context.settings.hand_torque * strength * wrist;
    const float twist = wrist_stiffness * scale * wrist;
    return {.linear = {arm, arm, arm}, .angular = {twist, twist * time, -torque, torque}};
}

void drive_arm(Side side, Vec3 correction, const Position& torso, Context& context) {
    State& state = context.state;
    HandState& hand = state.hands[side];
    const Quat wanted = wrist_goal(side, state);
    const Vec3 turn =
        clamp_length(to_rotation_vector(inverse(hand.target.rotation) * wanted), max_wrist_speed * context.real_dt);
    const Frame target{state.neck.target + hand.aim, normalized(hand.target.rotation * from_rotation_vector(turn))};
    const Vec3 moved = target.position - hand.target.position;
    const Vec3 now = hand.pose.position - torso;
    const Vec3 error = target.position + correction - now;
    hand.target = target;

    JointDrive drive = strength_of(side, error, context);
    drive.target = {now + clamp_length(error, max_pursuit + length(moved)), target.rotation};
    drive.velocity = moved / context.dt;
    // With two hands the goal moves with the load, and leading it would undo the damping.
    const bool shared = load_of(hand) && hand.hold.body == state.hands[other(side)].hold.body;
    drive.angular_velocity = shared ? Vec3{} : turn / context.dt;
    if (hand.hold.anchored || hand.hold.mounted || dot(error, hand.obstacle) < 0.0f) {
        // The hand cannot move, so the body will: no faster than it may climb.
        const float time = drive.linear[0].damping / drive.linear[0].stiffness;
        const float limit = context.settings.max_climb_speed * context.shape.pace * (response_time + context.dt);
        drive.target.position = now + clamp_length(error + drive.velocity * time, limit);
        drive.velocity = {};
    } else if (!state.flags.swimming && state.floor.grounded) {
        const float own_mass =
            hand_settings(context.settings, side).mass * state.mass / reference_mass * quick_share(state);
        drive.target.position.y += own_mass * context.gravity / drive.linear[1].stiffness;
    }
    context.dynamics->drive(context.rig.arms[side], drive);
}

/// The normal of the scenery that is most in the way of the hand, or zero.
Vec3 obstacle_among(const Touches& touches, Vec3 error, Vec3 best, const Context& context) {
    for (const Touch& touch : touches) {
        if (touch.gap < touching_gap && dot(touch.normal, error) < dot(best, error) &&
            !is_loose(touch.other, context)) {
            best = touch.normal;
        }
    }
    return best;
}

}  // namespace

BodyId load_of(const HandState& hand) { return hand.hold.anchored || hand.hold.mounted ? BodyId{} : hand.hold.body; }

void move_hand(Side side, const Pose& pose, BodyId load, Vec3 velocity, Context& context) {
    HandState& hand = context.state.hands[side];
    if (const std::optional<Collider> collider = load ? context.world.find(load) : std::nullopt) {
        push({load, velocity, {}, to_world(pose, to_local(hand.pose, collider->pose))}, context);
    }
    if (context.physical()) {
        push({context.rig[part_of(side)], velocity, {}, pose}, context);
    }
    hand.pose = pose;
    hand.velocity = velocity;
}

void aim_hands(Context& context) {
    State& state = context.state;
    for (const Side side : both_sides) {
        HandState& hand = state.hands[side];
        if (!hand.hold.anchored) {
            hand.slack = move_toward(hand.slack, {}, slack_speed * context.real_dt);
        }
        hand.aim = within_reach(side, controller_offset(hand, state) + hand.slack, context);
    }
    // Two holds share what they disagree on. Otherwise the arms would fight, and letting go would throw the body.
    if (state.hands.left.hold.anchored && state.hands.right.hold.anchored) {
        const Vec3 half = (error_of(state.hands.left, state) - error_of(state.hands.right, state)) * 0.5f;
        for (const auto& [hand, change] : {std::pair{&state.hands.left, -half}, {&state.hands.right, half}}) {
            hand->slack += change;
            hand->aim += change;
        }
    }
}

void drive_arms(Context& context) {
    const State& state = context.state;
    const HandState& left = state.hands.left;
    const HandState& right = state.hands.right;
    // Nor do two hands on one thing try to stretch it.
    Vec3 stretch;
    if (left.hold.body && left.hold.body == right.hold.body && !left.hold.anchored && !left.hold.loose &&
        !right.hold.loose) {
        const Vec3 between = left.pose.position - right.pose.position;
        const Vec3 apart = left.aim - right.aim;
        stretch = normalized(apart) * (0.5f * (length(apart) - length(between)));
    }
    const Position torso = context.dynamics->motion(context.rig[Part::torso]).pose.position;
    for (const Side side : both_sides) {
        if (!state.teleport.gliding) {
            recover(side, context);
        }
        drive_arm(side, side == Side::left ? -stretch : stretch, torso, context);
    }
}

void read_hands(Context& context) {
    State& state = context.state;
    for (const Side side : both_sides) {
        HandState& hand = state.hands[side];
        hand.ghost = {state.head.position + controller_offset(hand, state),
                      yaw_rotation(state.yaw) * hand.controller.rotation};
        if (!context.physical()) {
            const std::optional<Collider> anchor =
                hand.hold.anchored ? context.world.find(hand.hold.body) : std::nullopt;
            const Pose pose = anchor ? to_world(anchor->pose, hand.hold.frame)
                                     : Pose{state.head.position + hand.aim, hand.ghost.rotation};
            hand.velocity = (pose.position - hand.pose.position) / context.dt;
            hand.pose = pose;
            continue;
        }
        const BodyMotion motion = context.dynamics->motion(context.rig[part_of(side)]);
        hand.pose = motion.pose;
        hand.velocity = motion.velocity;
        hand.force = context.dynamics->motor_impulse(context.rig.arms[side]) / context.dt;
        const Vec3 error = error_of(hand, state);
        hand.obstacle = obstacle_among(context.touches_of(part_of(side)), error, {}, context);
        hand.obstacle = obstacle_among(context.load_touches[side], error, hand.obstacle, context);
    }
}

}  // namespace gambol::vr::detail
