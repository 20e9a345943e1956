// The trunk hangs from the head, the legs reach for the feet that stepping.cpp has placed, and the arms for the hands.

#include <gambol/animation/avatar.hpp>

#include <algorithm>

#include <gambol/core/easing.hpp>

#include "animation/branches.hpp"
#include "animation/clearance.hpp"
#include "animation/postures.hpp"
#include "animation/rigging.hpp"
#include "animation/stepping.hpp"

namespace gambol::animation {
namespace {

// No joint marks the eyes. These are fractions of the head's height above its own joint.
constexpr float eye_rise = 0.5f;
constexpr float eye_depth = 0.45f;
constexpr float deepest_eyes = 0.14f;  ///< m, so that a body with a very large head stays under its eyes.

constexpr float free_glance = radians(25.0f);    ///< A standing body does not follow its head this far.
constexpr float widest_glance = radians(60.0f);  ///< It is never farther than this from its head.
constexpr float body_turn_lag = 8.0f;            ///< 1/s
constexpr float walking_speed = 0.5f;            ///< m/s at which the body faces with the head, and the hips turn.
constexpr float widest_leg_yaw = radians(50.0f);
constexpr float retreat_angle = radians(110.0f);      ///< From ahead. Beyond it the legs walk backward.
constexpr float chest_glance_fraction = 0.5f;         ///< Of the head's turn from the body.
constexpr float widest_reach_twist = radians(25.0f);  ///< Of the chest, with one arm out and the other in.
constexpr float spine_curl_fraction = 0.5f;           ///< Of the trunk's lean: how much the back rounds.
constexpr float crouch_lean = 1.2f;                   ///< The tangent of the lean with the head at the ground.
constexpr float sink_release_lag = 6.0f;              ///< 1/s at which the body rises again after a long step.
constexpr float knee_splay = radians(8.0f);
constexpr float swing_heel_raise = radians(30.0f);
constexpr float highest_heel_raise = radians(45.0f);
constexpr float widest_shrug = radians(25.0f);  ///< Of the collarbone toward a far hand.
constexpr float wrist_pull = 0.35f;             ///< < 0.7: how much the hand's own turn steers the elbow.
constexpr float forearm_roll = 0.8f;            ///< rad that the forearm takes of a quarter turn of the hand.
constexpr float finger_speed = 12.0f;           ///< Curls a second.
constexpr float seating_lag = 30.0f;            ///< 1/s
constexpr float swivel_speed = 8.0f;            ///< rad/s at which an elbow turns aside.
constexpr float give_way_speed = 8.0f;          ///< Whole leans a second, at which the trunk gives way and comes back.
constexpr float trunk_thickness = 0.3f;         ///< The trunk's radius, over the width between the shoulders' joints.
constexpr float waist_fraction = 0.6f;          ///< Of the way from the neck to the hips.

// Fractions of a limb's length.
constexpr float elbow_thickness = 0.08f;    ///< The radius of an elbow.
constexpr float straightest_limb = 0.995f;  ///< A straighter knee or elbow would pop.
constexpr float shrug_start = 0.7f;
constexpr float lowest_hips = 0.22f;          ///< Above a leg that is folded flat.
constexpr float longest_stance_lead = 0.25f;  ///< Of the feet ahead of the hips, under a trunk that leans.
constexpr float longest_level_reach = 0.9f;
constexpr float hanging_leg = 0.92f;

constexpr float balance_fraction = 0.4f;  ///< Of the way from the hips to the neck: what the feet stand under.
constexpr float squat_lead = 0.2f;        ///< m by which the feet go ahead for each that the hips are low.
constexpr float foot_per_arch = 1.7f;     ///< A foot's length, over that from its ankle to its ball.

/// rad to the left of -Z. It holds for a head that looks straight up or down, too.
float heading_of(Quat rotation) { return signed_angle(-unit_z, forward_of(twist_about(rotation, unit_y)), unit_y); }

Vec3 hips_of(const Rig& rig, std::span<const Transform> model) {
    return mix(model[rig.legs[0].chain.upper].translation, model[rig.legs[1].chain.upper].translation, 0.5f);
}

/// m above the ground. Lower hips would leave the legs no room to fold.
float least_hip_height(const Leg& leg, std::span<const Transform> model) {
    const float full = length_of(leg.chain, model);
    const float thigh = length(model[leg.chain.middle].translation - model[leg.chain.upper].translation);
    const float folded = std::abs(2.0f * thigh - full);
    return leg.ankle_height * model[leg.chain.end].scale + folded + lowest_hips * full;
}

bool is_usable(const AvatarInput& input) {
    const auto is_good_hand = [](const Grasp& hand) {
        float sum = 0.0f;
        for (const Curls& curls : hand.authored.value_or(hand.curls)) {
            sum += curls[0] + curls[1] + curls[2];
        }
        return is_finite(hand.pose) && is_finite(hand.held_pose.value_or(Pose{})) && std::isfinite(sum);
    };
    return is_finite(input.head) && std::ranges::all_of(input.hands, is_good_hand) && is_finite(input.ground) &&
           is_finite(input.pelvis.value_or(Position{})) && is_finite(input.up) && is_finite(input.velocity) &&
           std::isfinite(input.eye_height + input.time_scale + input.world_lead) && input.eye_height > 0.0f;
}

/// The way from the neck to the hips, which is `wanted` unless that would put them lower than `lowest`.
Vec3 clear_of_ground(Vec3 wanted, Vec3 back, float neck_height, float trunk_length, float lowest) {
    const float least_y = std::min((lowest - neck_height) / trunk_length, 0.0f);
    if (wanted.y >= least_y) {
        return wanted;
    }
    // A trunk that is upright has no side to fall to, so it is given one.
    constexpr float backward_bias = 0.05f;
    const Vec3 level = normalized(flatten(wanted, unit_y) + back * backward_bias, back);
    return level * std::sqrt(1.0f - square(least_y)) + unit_y * least_y;
}

/// From the hips to between the shoulders.
Capsule trunk_of(const Rig& rig, std::span<const Transform> model) {
    const Vec3 left = model[rig.arms[0].chain.upper].translation;
    const Vec3 right = model[rig.arms[1].chain.upper].translation;
    return {hips_of(rig, model), mix(left, right, 0.5f), trunk_thickness * length(right - left)};
}

/// The way from the neck to hips that are over the model's origin. The player's body stands there, so it has room.
Vec3 over_origin(Vec3 neck, float trunk_length) {
    const Vec3 level = clamp_length(flatten(-neck, unit_y) / trunk_length, 1.0f);
    return level - unit_y * std::sqrt(std::max(1.0f - length_squared(level), 0.0f));
}

/// One foot at rest, measured from the middle of its sole.
struct FootShape {
    FootShape(const Leg& leg, std::span<const Transform> rest, float scale) {
        const Vec3 ankle_at_rest = rest[leg.chain.end].translation * scale;
        const Vec3 ball_at_rest = leg.toe == no_joint ? ankle_at_rest : rest[leg.toe].translation * scale;
        middle = flatten(mix(ankle_at_rest, ball_at_rest, 0.5f), unit_y);
        ankle = ankle_at_rest - middle;
        ball = ball_at_rest - middle;
        arch = length(flatten(ankle - ball, unit_y));
    }

    Vec3 middle;  ///< m, in the model's frame.
    Vec3 ankle;
    Vec3 ball;
    float arch = 0.0f;  ///< m, level, from the ankle to the ball.
};

/// The way that an elbow points, in the chest's axes, for an arm along the unit vector `arm`. It is down and outward
/// for an arm held ahead, and is carried from there by the shortest turn. So it changes smoothly everywhere but
/// straight behind the shoulder, where no hand goes.
Vec3 elbow_direction(Vec3 arm, Quat hand, float outward) {
    const Vec3 ahead = normalized(Vec3{0.2f * outward, 0.0f, -1.0f});
    const Vec3 hanging = normalized(flatten({0.6f * outward, -1.0f, 0.0f}, ahead));
    return rotate(rotation_between(ahead, arm), hanging) + rotate(hand, unit_z - unit_y) * wrist_pull;
}

/// Brings the shoulder toward a far target, and then lengthens the arm by what is still missing: a hand that leaves
/// what it holds looks worse than a long arm.
void extend_arm(const Rig& rig, const Chain& arm, Vec3 target, std::span<Transform> model) {
    const Parents parents = rig.skeleton.parents;
    const float span = straightest_limb * length_of(arm, model);
    const auto extension = [&] { return length(target - model[arm.upper].translation) / span; };
    if (const int collarbone = parents[arm.upper]; !hangs_from(parents, rig.humanoid.of(Role::head), collarbone)) {
        const Transform& joint = model[collarbone];
        const Vec3 along =
            unrotate(joint.rotation, normalized(model[arm.upper].translation - joint.translation, unit_x));
        look_at(parents, collarbone, {target, along, widest_shrug, smooth_step(extension(), shrug_start, 1.0f)}, model);
    }
    const float growth = std::max(extension() - 1.0f, 0.0f);
    move_branch(parents, arm.end, (model[arm.end].translation - model[arm.middle].translation) * growth, model);
    move_branch(parents, arm.middle, (model[arm.middle].translation - model[arm.upper].translation) * growth, model);
}

/// Gives the forearm part of the hand's roll, so that the skin of the wrist is not wrung. `relaxed` is the hand's
/// rotation with the wrist at rest.
void roll_forearm(Parents parents, const Chain& arm, Quat relaxed, Quat wanted, std::span<Transform> model) {
    const Vec3 axis = normalized(model[arm.end].translation - model[arm.middle].translation, unit_x);
    // The sine of the twist, which fades where the twist itself would jump from one way round to the other.
    const Quat turn = wanted * inverse(relaxed);
    const float sine = 2.0f * turn.w * dot(Vec3{turn.x, turn.y, turn.z}, axis);
    turn_branch(parents, arm.middle, from_axis_angle(axis, forearm_roll * sine), model);
}

}  // namespace

Avatar::Avatar(const Rig& rig)
    : rig_(&rig),
      rest_(rest_pose(rig.skeleton)),
      model_(rest_),
      shapes_{measure_hand(rig.skeleton, rig.arms[0], 0), measure_hand(rig.skeleton, rig.arms[1], 1)} {
    const float head = std::max(standard_height - rest_[rig.humanoid.of(Role::head)].translation.y, 0.0f);
    eyes_ = {0.0f, eye_rise * head, -std::min(eye_depth * head, deepest_eyes)};
}

bool Avatar::is_head(int joint) const {
    const int head = rig_->humanoid.of(Role::head);
    return joint == head || hangs_from(rig_->skeleton.parents, joint, head);
}

void Avatar::face(const AvatarInput& input, float dt) {
    const Quat upright = rotation_between(up_of(frame_.rotation), input.up) * frame_.rotation;
    const float glance = heading_of(inverse(upright) * input.head.rotation);
    const float purpose = saturate(length(flatten(input.velocity, input.up)) / walking_speed);
    const float slack = free_glance * (1.0f - purpose);
    const float eased = (glance - std::clamp(glance, -slack, slack)) * lag_fraction(body_turn_lag, dt);
    const float turn = started_ ? std::clamp(eased, glance - widest_glance, glance + widest_glance) : glance;
    frame_ = {input.ground, normalized(upright * from_axis_angle(unit_y, turn))};

    const float travel = signed_angle(-unit_z, unrotate(frame_.rotation, input.velocity), unit_y);
    const float stride = std::abs(travel) > retreat_angle ? portable::wrap_angle(travel + pi) : travel;
    const float wanted = input.grounded ? std::clamp(stride, -widest_leg_yaw, widest_leg_yaw) * purpose : 0.0f;
    leg_yaw_ = started_ ? mix(leg_yaw_, wanted, lag_fraction(body_turn_lag, dt * input.time_scale)) : 0.0f;
}

Quat Avatar::pose_trunk(const AvatarInput& input, const World& world, float scale, float dt) {
    const Parents parents = rig_->skeleton.parents;
    const int hips = rig_->humanoid.of(Role::hips);
    const int head = rig_->humanoid.of(Role::head);
    const Quat gaze = inverse(frame_.rotation) * input.head.rotation;
    const Vec3 neck = to_local(frame_, input.head.position) - rotate(gaze, eyes_ * scale);
    const auto trunk = [&] { return hips_of(*rig_, model_) - model_[head].translation; };

    const float crouch = saturate(1.0f - neck.y / model_[head].translation.y);
    const Vec3 guess = normalized(trunk()) + unit_z * (crouch_lean * crouch);
    const Vec3 wanted = normalized(input.pelvis ? to_local(frame_, *input.pelvis) - neck : guess, -unit_y);
    const float lowest = least_hip_height(rig_->legs[0], model_);
    const auto lifted = [&](Vec3 way) { return clear_of_ground(way, unit_z, neck.y, length(trunk()), lowest); };

    // The trunk swings out from over the feet toward its lean, until the waist or the hips meet something.
    const Obstacles obstacles(world, input.filter, frame_);
    const Vec3 safe = lifted(over_origin(neck, length(trunk())));
    float room = 1.0f;
    for (const float lever : {waist_fraction * length(trunk()), length(trunk())}) {
        room = std::min(
            room, obstacles.sweep(neck + safe * lever, neck + lifted(wanted) * lever, trunk_of(*rig_, model_).radius));
    }
    free_lean_ = started_ ? move_toward(free_lean_, room, give_way_speed * dt) : room;
    const Vec3 allowed = free_lean_ == 1.0f ? wanted : normalized(mix(safe, lifted(wanted), free_lean_), safe);
    const auto downward = [&] { return lifted(allowed); };

    const float lead =
        (to_local(frame_, input.hands[0].pose.position) - to_local(frame_, input.hands[1].pose.position)).z;
    const float reach = std::clamp(lead / length_of(rig_->arms[0].chain, model_), -1.0f, 1.0f);
    const float chest_yaw = chest_glance_fraction * heading_of(gaze) + widest_reach_twist * reach;
    const Quat legs = from_axis_angle(unit_y, leg_yaw_);
    const Quat chest =
        from_axis_angle(unit_x, -spine_curl_fraction * downward().z) * from_axis_angle(unit_y, chest_yaw);

    // The joints of the back share the turn from the hips to the chest.
    const int spine = rig_->humanoid.of(Role::spine);
    const auto is_in_back = [&](int joint) {
        return hangs_from(parents, head, joint) && hangs_from(parents, rig_->arms[0].chain.upper, joint);
    };
    int back_joints = 0;
    for (int joint = spine; joint < head; ++joint) {
        back_joints += is_in_back(joint) ? 1 : 0;
    }
    const Quat fraction = mix(Quat{}, chest * inverse(legs), 1.0f / static_cast<float>(std::max(back_joints, 1)));
    turn_branch(parents, hips, legs, model_);
    for (int joint = spine; joint < head; ++joint) {
        if (is_in_back(joint)) {
            turn_branch(parents, joint, fraction, model_);
        }
    }

    const Quat lean = rotation_between(normalized(trunk(), -unit_y), downward());
    turn_branch(parents, hips, lean, model_);
    move_branch(parents, hips, neck - model_[head].translation, model_);
    turn_branch(parents, head, gaze * rest_[head].rotation * inverse(model_[head].rotation), model_);
    return lean * chest;
}

void Avatar::pose_legs(const AvatarInput& input, const World& world, float scale, float dt) {
    const Parents parents = rig_->skeleton.parents;
    const std::array shapes{FootShape(rig_->legs[0], rest_, scale), FootShape(rig_->legs[1], rest_, scale)};
    const float leg_length = length_of(rig_->legs[0].chain, model_);
    const Vec3 hips = hips_of(*rig_, model_);
    const Vec3 neck = model_[rig_->humanoid.of(Role::head)].translation;
    // Feet that went behind low hips would put the knees in the ground.
    const Vec3 overhang{neck.x - hips.x, 0.0f, std::min(neck.z - hips.z, 0.0f)};
    const Vec3 lead = overhang * balance_fraction - unit_z * (squat_lead * std::max(leg_length - hips.y, 0.0f));
    const Vec3 balance = hips + clamp_length(lead, longest_stance_lead * leg_length);
    const auto home = [&](std::size_t side) {
        return flatten(balance, unit_y) + rotate(from_axis_angle(unit_y, leg_yaw_), shapes[side].middle);
    };
    const Stance stance{.frame = frame_,
                        .homes = {home(0), home(1)},
                        .yaw = leg_yaw_,
                        .velocity = flatten(unrotate(frame_.rotation, input.velocity), unit_y),
                        .hanging_height = std::max(hips.y - hanging_leg * leg_length - shapes[0].ankle.y, 0.0f),
                        .hip_height = hips.y,
                        .leg_length = leg_length,
                        .foot_length = foot_per_arch * shapes[0].arch};
    if (!started_) {
        plant_feet(stance, input, world, legs_);
        sink_ = 0.0f;
    }
    step_feet(stance, input, world, dt, legs_);

    // Eyes that are higher than when standing raise the heels.
    const float rise = to_local(frame_, input.head.position).y - input.eye_height;
    std::array<Reach, 2> reaches;
    std::array<float, 2> heels{};
    float shortfall = 0.0f;
    for (std::size_t side = 0; side < 2; ++side) {
        const detail::SteppingFoot& foot = legs_.feet[side];
        const FootShape& shape = shapes[side];
        const Chain& chain = rig_->legs[side].chain;
        const float stride = foot.arc * swing_height(foot);
        const float tiptoe = rise > 0.0f && shape.arch > 0.0f ? rise / shape.arch : 0.0f;
        heels[side] =
            std::min(tiptoe + (foot.arc > 0.0f ? swing_heel_raise * swing_height(foot) : 0.0f), highest_heel_raise);
        const Quat tip = from_axis_angle(unit_x, -heels[side]);
        const Vec3 ankle = shape.ball + rotate(tip, shape.ankle - shape.ball);
        reaches[side] = {.target = foot.place + unit_y * stride + rotate(foot.rotation, ankle),
                         .rotation = foot.rotation * tip * rest_[chain.end].rotation};

        const Vec3 leg = model_[chain.upper].translation - reaches[side].target;
        const float span = straightest_limb * length_of(chain, model_);
        const float level = std::min(length(flatten(leg, unit_y)), longest_level_reach * span);
        shortfall = std::max(shortfall, leg.y - std::sqrt(square(span) - square(level)));
    }
    const float lingering =
        std::min(sink_ * (1.0f - lag_fraction(sink_release_lag, dt)), hips.y - least_hip_height(rig_->legs[0], model_));
    sink_ = std::max(lingering, input.grounded ? shortfall : 0.0f);
    move_branch(parents, rig_->humanoid.of(Role::hips), unit_y * -sink_, model_);

    for (std::size_t side = 0; side < 2; ++side) {
        const Leg& leg = rig_->legs[side];
        const Quat sole = legs_.feet[side].rotation;
        // A knee is a hinge, whose axis lies between the hips' and the foot's.
        const float yaw = 0.5f * (heading_of(sole) + leg_yaw_) - side_signs[side] * knee_splay;
        reaches[side].pole =
            cross(right_of(from_axis_angle(unit_y, yaw)), reaches[side].target - model_[leg.chain.upper].translation);
        solve_two_bone(parents, leg.chain, reaches[side], model_);
        if (leg.toe != no_joint) {
            turn_branch(parents, leg.toe, from_axis_angle(right_of(sole), heels[side]), model_);
        }
    }
}

void Avatar::pose_hand(std::size_t side, const AvatarInput& input, const World& world, Quat chest, float scale,
                       float dt) {
    const Grasp& grasp = input.hands[side];
    const Parents parents = rig_->skeleton.parents;
    const Hand shape = scaled(shapes_[side], scale);
    HandState& hand = hands_[side];
    Grasp seated = grasp;
    seated.pose = seat_palm(shape, grasp, world);
    const float fraction = started_ ? lag_fraction(seating_lag, dt) : 1.0f;
    hand.shift = mix(hand.shift, to_local(grasp.pose, seated.pose.position), fraction);
    hand.turn = mix(hand.turn, inverse(grasp.pose.rotation) * seated.pose.rotation, fraction);
    const FingerPose closed = close_fingers(shape, seated, world);
    for (std::size_t finger = 0; finger < finger_count; ++finger) {
        for (std::size_t joint = 0; joint < finger_joints; ++joint) {
            float& curl = hand.fingers[finger][joint];
            curl = started_ ? move_toward(curl, closed[finger][joint], finger_speed * dt) : closed[finger][joint];
        }
    }

    const Chain& arm = rig_->arms[side].chain;
    const Quat rotation = inverse(frame_.rotation) * grasp.pose.rotation * hand.turn;
    const Vec3 wrist = to_local(frame_, to_world(grasp.pose, hand.shift)) + rotate(rotation, shape.wrist.translation);
    extend_arm(*rig_, arm, wrist, model_);
    const Vec3 along = unrotate(chest, normalized(wrist - model_[arm.upper].translation, -unit_y));
    const Vec3 pole = rotate(chest, elbow_direction(along, inverse(chest) * rotation, side_signs[side]));
    solve_two_bone(parents, arm, {.target = wrist, .pole = pole}, model_);
    const Elbow elbow{model_[arm.middle].translation, model_[arm.upper].translation, rotate(chest, along),
                      elbow_thickness * length_of(arm, model_)};
    const float swivel = clear_swivel(elbow, trunk_of(*rig_, model_), {world, input.filter, frame_}, hand.swivel);
    hand.swivel = started_ ? move_toward(hand.swivel, swivel, swivel_speed * dt) : swivel;
    turn_branch(parents, arm.upper, from_axis_angle(elbow.axis, hand.swivel), model_);

    const Quat wanted = rotation * shape.wrist.rotation;
    roll_forearm(parents, arm, model_[arm.end].rotation, wanted, model_);
    turn_branch(parents, arm.end, wanted * inverse(model_[arm.end].rotation), model_);
    move_branch(parents, arm.end, wrist - model_[arm.end].translation, model_);
    curl_fingers(parents, shape, hand.fingers, rotation, model_);
}

void Avatar::step(const AvatarInput& input, const World& world, float dt) {
    if (!is_usable(input) || !std::isfinite(dt) || dt < 0.0f) {
        return;
    }
    const float scale = input.eye_height / (rest_[rig_->humanoid.of(Role::head)].translation.y + eyes_.y);
    std::ranges::transform(rest_, model_.begin(),
                           [&](const Transform& joint) { return combined({.scale = scale}, joint); });
    face(input, dt);
    const Quat chest = pose_trunk(input, world, scale, dt);
    pose_legs(input, world, scale, dt * input.time_scale);
    for (std::size_t side = 0; side < 2; ++side) {
        pose_hand(side, input, world, chest, scale, dt);
    }
    started_ = true;
}

}  // namespace gambol::animation
