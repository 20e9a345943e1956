// The motors that take the hands to their aims, and the joints by which they hold.

#include <utility>

#include "vr/rig.hpp"

namespace gambol::vr::detail {
namespace {

/// N/m and N m/rad.
constexpr float arm_stiffness = 15000.0f;
constexpr float wrist_stiffness = 400.0f;
/// s: damping over stiffness. A hand closes a gap at about that gap over this time.
constexpr float response_time = 0.04f;
/// Of `hand_force`. Two empty hands cannot lift the body, so resting them on a table does not.
constexpr float empty_strength = 1.0f / 3.0f;
constexpr float empty_stiffness = 0.8f;
/// An arm has this fraction of its strength while it presses its load this far (m) into something.
constexpr float softened_strength = 0.4f;
constexpr float pressing_depth = 0.01f;
/// A door or a lever turns the wrist, and not the other way.
constexpr float mounted_wrist = 0.03f;
/// m. A hand that is farther behind comes no faster, so it flings nothing on its way back.
constexpr float max_pursuit = 0.15f;
/// rad/s at which a wrist's target turns at most.
constexpr float max_wrist_speed = 30.0f;
/// m. Hands that are nearer together on one thing cannot steer it by where they are.
constexpr float least_steering_span = 0.15f;
/// N for each kg of something that slides through the hand, and m that it can slide at least.
constexpr float sliding_friction = 3.0f;
constexpr float least_slide = 1e-3f;

/// Two hands on one thing turn it by where they are, and their wrists only twist it about the line between them.
Quat wrist_goal(const HandsState& hands, Side side) {
    const HandState& hand = hands[side];
    const HandState& partner = hands[other(side)];
    const Vec3 between = hand.pose.position - partner.pose.position;
    if (!is_two_handed(hands) || length(between) < least_steering_span) {
        return hand.memory.wrist;
    }
    const Vec3 axis = normalized(between);
    const Quat twist = twist_about(hand.memory.wrist * inverse(hand.pose.rotation), axis);
    return rotation_between(axis, normalized(hand.memory.aim - partner.memory.aim, axis)) * twist * hand.pose.rotation;
}

/// m to move the aim by, so that two hands on one thing do not try to stretch it.
Vec3 without_stretch(const HandsState& hands, Side side) {
    const HandState& hand = hands[side];
    const HandState& partner = hands[other(side)];
    if (!hand.hold.body || hand.hold.body != partner.hold.body || hand.hold.anchored || hand.hold.loose ||
        partner.hold.loose) {
        return {};
    }
    const Vec3 apart = partner.memory.aim - hand.memory.aim;
    return normalized(apart) * (0.5f * (length(apart) - distance(hand.pose.position, partner.pose.position)));
}

/// The arm's motors, apart from where they go.
JointDrive strength_of(const Tick& tick, const HandState& hand, Vec3 error) {
    const Hold& hold = hand.hold;
    const ObjectTraits& traits = tick.surroundings.traits_of(hold.body);
    float strength = tick.shape.strength * (hold.body ? 1.0f : empty_strength);
    if (hold.body && !hold.anchored && tick.settings.strength_switch &&
        dot(error, hand.memory.obstacle) < -pressing_depth) {
        strength *= softened_strength;
    }
    const float scale = tick.shape.mass_scale;
    const float time = response_time * (hold.anchored ? 1.0f : std::sqrt(limb_mass_scale(tick)));
    const float stiffness = arm_stiffness * scale * (hold.body ? traits.linear_strength : empty_stiffness);
    const float force = tick.settings.hand_force * strength * traits.linear_strength;
    const Motor arm{stiffness, stiffness * time, -force, force};

    const float wrist = traits.angular_strength * (hold.mounted ? mounted_wrist : 1.0f);
    const float torque = hold.anchored ? 0.0f : tick.settings.hand_torque * strength * wrist;
    const float twist = wrist_stiffness * scale * wrist;
    return {.linear = {arm, arm, arm}, .angular = {twist, twist * time, -torque, torque}};
}

/// A climber is made light, and a heavy load that was moved with an arm's whole strength would throw them about. So
/// beyond bearing its load, that arm is weakened as the body is lightened, to no less than an empty one.
void ease_for_climber(const Tick& tick, const BodyState& body, const Hold& hold, JointDrive& drive) {
    const float fraction = std::max(body.mass / (reference_mass * tick.shape.mass_scale), empty_strength);
    const float full = drive.linear[1].max_force;
    for (Motor& motor : drive.linear) {
        motor.min_force *= fraction;
        motor.max_force *= fraction;
    }
    drive.linear[1].max_force =
        std::min(drive.linear[1].max_force + hold.mass * limb_mass_scale(tick) * tick.gravity, full);
}

}  // namespace

JointDrive arm_drive(const Tick& tick, const Intent& intent, const BodyState& body, Side side, const Position& torso,
                     RigMemory& rig) {
    const HandState& hand = intent.hands[side];
    Frame& target = rig.arms[side];
    const Vec3 turn = clamp_length(to_rotation_vector(inverse(target.rotation) * wrist_goal(intent.hands, side)),
                                   max_wrist_speed * tick.real_dt);
    const Frame before =
        std::exchange(target, {rig.neck + hand.memory.aim, normalized(target.rotation * from_rotation_vector(turn))});
    const Vec3 moved = target.position - before.position;
    const Vec3 now = hand.pose.position - torso;
    const Vec3 error = target.position + without_stretch(intent.hands, side) - now;

    JointDrive drive = strength_of(tick, hand, error);
    if (intent.support.climbing && load_of(hand.hold)) {
        ease_for_climber(tick, body, hand.hold, drive);
    }
    const Motor& arm = drive.linear[0];
    drive.target = {now + clamp_length(error, max_pursuit + length(moved)), target.rotation};
    drive.velocity = moved / tick.dt;
    // With two hands the goal moves with the load, and leading it would undo the damping.
    drive.angular_velocity = is_two_handed(intent.hands) ? Vec3{} : turn / tick.dt;
    if (hand.hold.anchored || hand.hold.mounted || dot(error, hand.memory.obstacle) < 0.0f) {
        // The hand cannot move, so the body will: no faster than it may climb.
        const float limit = tick.settings.max_climb_speed * tick.shape.pace * (response_time + tick.dt);
        drive.target.position = now + clamp_length(error + drive.velocity * (arm.damping / arm.stiffness), limit);
        drive.velocity = {};
    } else if (!intent.support.swimming && body.floor.grounded) {
        const float own_mass =
            hand_settings(tick.settings, side).mass * body.mass / reference_mass * limb_mass_scale(tick);
        drive.target.position += tick.up * (own_mass * tick.gravity / arm.stiffness);
    }
    return in_upright_axes(tick.up, drive);
}

JointDescription grip_joint(const Tick& tick, const Hold& hold, BodyId hand) {
    if (!hold.body) {
        return {};
    }
    const Vec3 axis = normalized(tick.surroundings.traits_of(hold.body).loose_axis, unit_y);
    const Quat along = rotation_between(unit_x, axis);
    JointDescription joint{.first = hold.body,
                           .second = hand,
                           .first_frame = {hold.frame.position, along},
                           .second_frame = {{}, inverse(hold.frame.rotation) * along}};
    if (hold.loose) {
        // It slides as far as its ends.
        const float middle = dot((hold.memory.low + hold.memory.high) * 0.5f - hold.frame.position, axis);
        const float half = dot((hold.memory.high - hold.memory.low) * 0.5f, abs_each(axis));
        joint.travel[0] = {std::min(middle - half, -least_slide), std::max(middle + half, least_slide),
                           sliding_friction * hold.mass};
    }
    return joint;
}

Vec3 obstacle_among(const Tick& tick, const HandsState& hands, const Touches& touches, Vec3 error, Vec3 best) {
    // A climber is so light that a push on a dynamic body would throw them too.
    const auto is_firm = [&](BodyId body) {
        return is_climbing(hands)
                   ? tick.surroundings.links.part_of(body) == Part::object && !passes_through(body, hands)
                   : tick.surroundings.is_scenery(body);
    };
    for (const Touch& touch : touches) {
        if (touch.gap < touching_gap && dot(touch.normal, error) < dot(best, error) && is_firm(touch.other)) {
            best = touch.normal;
        }
    }
    return best;
}

}  // namespace gambol::vr::detail
