// Turning the play space: smoothly, by snaps, at the game's command and with a floor that rotates.

#include "vr/context.hpp"

namespace gambol::vr::detail {
namespace {

/// Less stick than this does not turn.
constexpr float smooth_dead_zone = 0.1f;
/// The stick snaps on passing the first, and must come back within the second before it snaps again.
constexpr float snap_push = 0.6f;
constexpr float snap_release = 0.3f;
/// Degrees.
constexpr float max_scripted_turn = 3600.0f;

/// Whether scenery stands between the head and any corner of a load that is moved with its hand to `pose`.
bool load_is_blocked(const HandState& hand, const Pose& pose, const Context& context) {
    const std::optional<Collider> load = context.world.find(load_of(hand));
    if (!load) {
        return false;
    }
    const Pose moved = to_world(pose, to_local(hand.pose, load->pose));
    const Position& head = context.state.head.position;
    for (unsigned corner = 0; corner < 8; ++corner) {
        Vec3 local = hand.hold.low;
        for (int axis = 0; axis < 3; ++axis) {
            local[axis] = mix(hand.hold.low[axis], hand.hold.high[axis], (corner >> axis & 1U) != 0 ? 0.98f : 0.02f);
        }
        if (context.world.cast_ray({head, to_world(moved, local) - head}, filter_for(Sees::scenery, context))) {
            return true;
        }
    }
    return false;
}

}  // namespace

void snap_turn(float angle, Context& context) {
    State& state = context.state;
    const Quat turn = yaw_rotation(angle);
    const Position& head = state.head.position;
    PerHand<Pose> poses;
    PerHand<bool> stays;
    for (const Side side : both_sides) {
        const HandState& hand = state.hands[side];
        const Vec3 reach = rotate(turn, hand.pose.position - head);
        poses[side] = {head + reach, normalized(turn * hand.pose.rotation)};
        stays[side] = hand.hold.anchored || hand.hold.mounted || load_is_blocked(hand, poses[side], context) ||
                      (context.physical() &&
                       cast_sphere(context.world, {head, reach}, 0.03f, filter_for(Sees::scenery, context)));
    }
    const bool shared = state.hands.left.hold.body && state.hands.left.hold.body == state.hands.right.hold.body;
    for (const Side side : both_sides) {
        HandState& hand = state.hands[side];
        if (stays[side] || (shared && stays[other(side)])) {
            // It goes round by its own motors instead, and is stopped by whatever is in the way.
            const Vec3 controller = controller_offset(hand, state);
            hand.slack += controller - rotate(turn, controller);
            continue;
        }
        const Vec3 velocity = state.velocity + rotate(turn, hand.velocity - state.velocity);
        move_hand(side, poses[side], shared && side == Side::right ? BodyId{} : load_of(hand), velocity, context);
        hand.slack = rotate(turn, hand.slack);
        hand.target = {state.neck.target + rotate(turn, hand.target.position - state.neck.target),
                       normalized(turn * hand.target.rotation)};
    }
    state.yaw = portable::wrap_angle(state.yaw + angle);
}

void turn(Context& context) {
    State& state = context.state;
    const Settings& settings = context.settings;
    TurnState& turning = state.turn;
    const float stick = context.input.controls.turn;
    float smooth = 0.0f;
    float snap = 0.0f;
    if (settings.turn_mode == TurnMode::smooth) {
        smooth = std::abs(stick) > smooth_dead_zone ? -stick * radians(settings.turn_speed) * context.real_dt : 0.0f;
    } else if (turning.snap_ready && std::abs(stick) > snap_push) {
        snap = std::copysign(radians(settings.snap_angle), -stick);
        snap_turn(snap, context);
    }
    turning.snap_ready = snap == 0.0f && (turning.snap_ready || std::abs(stick) < snap_release);

    const auto done = [&] { return ease(Easing::sine_in_out, turning.scripted_progress); };
    if (const std::optional<float> angle = context.input.commands.turn) {
        turning.scripted_angle = turning.scripted_angle * (1.0f - done()) +
                                 radians(std::clamp(*angle, -max_scripted_turn, max_scripted_turn));
        turning.scripted_progress = 0.0f;
    }
    if (turning.scripted_progress < 1.0f) {
        const float before = done();
        turning.scripted_progress = saturate(turning.scripted_progress + context.real_dt / settings.scripted_turn_time);
        smooth += turning.scripted_angle * (done() - before);
    }
    state.flags.turning = smooth != 0.0f || snap != 0.0f;
    if (state.flags.turning) {
        context.send({.type = EventType::turn_updated, .value = degrees(smooth + snap)});
    }
    if (state.floor.grounded && (state.floor.surface.tags & settings.tags.rotate) != 0) {
        smooth += state.floor.turn_rate * context.dt;
    }
    state.yaw = portable::wrap_angle(state.yaw + smooth);
    state.head.rotation = yaw_rotation(state.yaw) * state.neck.tracked.rotation;
}

}  // namespace gambol::vr::detail
