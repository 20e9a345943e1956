// From poses and sticks that may be anything to a head and two controllers that move smoothly.

#include <utility>

#include "vr/context.hpp"

namespace gambol::vr::detail {
namespace {

/// m/s. Nobody moves a head or a hand faster, so a pose that does has jumped.
constexpr float max_head_speed = 8.0f;
constexpr float max_hand_speed = 20.0f;
/// m. No play space is larger.
constexpr float max_tracked_distance = 1000.0f;

float safe(float value, float limit) { return std::isfinite(value) ? std::clamp(value, -limit, limit) : 0.0f; }
Vec3 safe(Vec3 v, float limit) { return {safe(v.x, limit), safe(v.y, limit), safe(v.z, limit)}; }

Vec2 safe(Vec2 stick) {
    const Vec2 boxed{safe(stick.x, 1.0f), safe(stick.y, 1.0f)};
    return boxed / std::max(length(boxed), 1.0f);
}

void make_safe(TrackedPose& pose) {
    const float norm = dot(pose.rotation, pose.rotation);
    pose.valid = pose.valid && length(pose.position) < max_tracked_distance && norm > 0.25f && norm < 4.0f;
    pose.rotation = pose.valid ? normalized(pose.rotation) : Quat{};
}

void make_safe(Commands& commands) {
    const auto drop_unless_finite = [](std::optional<float>& value) {
        value = value && std::isfinite(*value) ? value : std::nullopt;
    };
    drop_unless_finite(commands.turn);
    drop_unless_finite(commands.time_scale);
    if (commands.crouch_rate) {
        commands.crouch_rate->rate = safe(commands.crouch_rate->rate, 10.0f);
        drop_unless_finite(commands.crouch_rate->until_fraction);
    }
    if (commands.teleport) {
        drop_unless_finite(commands.teleport->yaw);
    }
    commands.shove = safe(commands.shove, 1e4f);
    commands.launch = safe(commands.launch, 100.0f);
}

/// Takes from the body the stick's axes that a handle has captured.
void capture_sticks(const Context& context, Controls& controls) {
    for (const Side side : both_sides) {
        const CaptureStick axes = captured_axes(context.state.hands[side].hold, context);
        if (axes == CaptureStick::x || axes == CaptureStick::both) {
            (side == Side::left ? controls.move.x : controls.turn) = 0.0f;
        }
        if (axes == CaptureStick::y || axes == CaptureStick::both) {
            (side == Side::left ? controls.move.y : controls.crouch) = 0.0f;
        }
    }
}

void calibrate(float real_height, Context& context) {
    State& state = context.state;
    const Settings& settings = context.settings;
    state.calibration.pending = false;
    if (!settings.seated && (real_height < settings.min_head_height || real_height > settings.max_head_height)) {
        context.send({.type = EventType::calibration_refused, .value = real_height});
        return;
    }
    const float offset = settings.height - real_height;
    state.neck.height_slack = state.started ? state.neck.height_slack + state.calibration.offset - offset : 0.0f;
    state.calibration.offset = offset;
    context.send({.type = EventType::calibrated, .value = real_height});
}

/// Returns whether the pose has jumped.
bool track_head(Context& context) {
    State& state = context.state;
    HeadState& neck = state.neck;
    const Tracking& tracking = context.input.tracking;
    const bool asked =
        context.input.commands.calibrate || (context.input.controls.calibrate && !state.last_controls.calibrate);
    state.calibration.pending = state.calibration.pending || asked || (tracking.worn && !state.calibration.worn);
    state.calibration.worn = tracking.worn;
    neck.height_slack = move_toward(neck.height_slack, 0.0f, context.real_dt);

    const bool seen = tracking.head.valid && tracking.worn;
    // A head under the floor is a fault of the tracking, not a crouch.
    const bool buried = tracking.head.position.y < 0.0f && !context.settings.seated && !tracking.recentered &&
                        tracking.head.position.y + state.calibration.offset < 0.0f;
    if (seen && buried && state.calibration.pending) {
        calibrate(tracking.head.position.y, context);
    }
    const bool was_valid = std::exchange(neck.valid, seen && !buried);
    if (!neck.valid) {
        if (was_valid) {
            context.send({.type = EventType::tracking_lost, .part = Part::head});
        }
        return false;
    }
    const Frame before = neck.tracked;
    const Vec3 moved = tracking.head.position - before.position;
    const bool jumped = !was_valid || tracking.recentered || length(moved) > max_head_speed * context.real_dt;
    neck.tracked = {tracking.head.position, tracking.head.rotation};
    if (tracking.recentered && state.started) {
        state.yaw = portable::wrap_angle(state.yaw + heading_of(before.rotation) - heading_of(neck.tracked.rotation));
        state.calibration.offset -= moved.y;
    } else if (jumped) {
        neck.height_slack -= moved.y;
    } else {
        neck.lean = clamp_length(neck.lean + rotate(yaw_rotation(state.yaw), level_part(moved)),
                                 context.settings.max_lean * context.shape.size);
    }
    if (state.calibration.pending) {
        calibrate(neck.tracked.position.y, context);
    }
    return jumped;
}

void track_hand(Side side, Quat old_yaw, bool head_jumped, Context& context) {
    State& state = context.state;
    HandState& hand = state.hands[side];
    const TrackedPose& pose = context.input.tracking.hands[side];
    const bool was_tracked = std::exchange(hand.tracked, pose.valid);
    if (was_tracked && !pose.valid) {
        context.send({.type = EventType::tracking_lost, .hand = side, .part = part_of(side)});
    }
    const Vec3 before = rotate(old_yaw, hand.controller.position);
    if (pose.valid && state.neck.valid) {
        hand.controller = {clamp_length(pose.position - state.neck.tracked.position, 3.0f), pose.rotation};
    }
    const Vec3 moved = controller_offset(hand, state) - before;
    const bool jumped = head_jumped || !was_tracked || length(moved) > max_hand_speed * context.real_dt;
    hand.stroke = jumped || !state.started ? Vec3{} : moved / context.real_dt;
    if (jumped && state.started) {
        hand.slack -= moved;
    }
}

}  // namespace

Input made_safe(const Input& input, const Context& context) {
    const Settings& settings = context.settings;
    Input result = input;
    Controls& controls = result.controls;
    make_safe(result.tracking.head);
    make_safe(result.commands);
    for (const Side side : both_sides) {
        make_safe(result.tracking.hands[side]);
        HandControls& hand = controls.hands[side];
        hand.stick = safe(hand.stick);
        hand.grip = saturate(hand.grip);
        hand.trigger = saturate(hand.trigger);
    }
    controls.move = settings.allow_moving ? safe(controls.move) : Vec2{};
    controls.turn = settings.allow_turning ? safe(controls.turn, 1.0f) : 0.0f;
    controls.crouch = settings.allow_crouching ? safe(controls.crouch, 1.0f) : 0.0f;
    controls.jump = controls.jump && settings.allow_jumping;
    capture_sticks(context, controls);
    return result;
}

void track(Context& context) {
    const Quat old_yaw = yaw_rotation(context.state.yaw);
    const bool head_jumped = track_head(context);
    for (const Side side : both_sides) {
        track_hand(side, old_yaw, head_jumped, context);
    }
}

}  // namespace gambol::vr::detail
