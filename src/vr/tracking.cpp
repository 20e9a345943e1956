#include "vr/tracking.hpp"

#include <utility>

#include "vr/frame_pacing.hpp"
#include "vr/tick.hpp"

namespace gambol::vr::detail {
namespace {

/// m/s. Nobody moves a head or a hand faster, so a pose that does has jumped.
constexpr float max_head_speed = 8.0f;
constexpr float max_hand_speed = 20.0f;
/// m, from the head.
constexpr float max_controller_distance = 3.0f;
/// m/s at which a hidden jump in the head's height fades.
constexpr float height_slack_speed = 1.0f;

/// How much faster than the ticks playback runs while it is behind. A throw is too fast by no more than this.
constexpr double catch_up_rate = 1.02;
/// s. Poses that are farther ahead of playback follow a pause, and playback skips to them.
constexpr double longest_lag = 0.1;

/// Moves playback on by one tick, and returns the fraction of the way to the newest poses that it has gone. Empty where
/// it has skipped to them.
///
/// The ticks' own times are not known. But a game ticks until it is within one tick of its frame, and never past it. So
/// a clock that is held to those two bounds is the game's own, and adds no delay.
std::optional<float> advance_playback(double newest, float real_dt, Playback& playback) {
    const double last_newest = std::exchange(playback.newest, newest);
    const std::optional<double> last = std::exchange(playback.time, newest);
    if (!last || newest < last_newest || newest - *last > longest_lag + real_dt) {
        playback.behind = false;
        return std::nullopt;
    }
    if (newest > last_newest) {
        playback.behind = last_newest - *last > real_dt;
    }
    const double step = real_dt * (playback.behind ? catch_up_rate : 1.0);
    if (*last + step >= newest) {
        return 1.0f;
    }
    playback.time = *last + step;
    return static_cast<float>(step / (newest - *last));
}

/// Takes the poses of `playback` to this tick. Returns whether they have skipped some time.
bool resample(const Tracking& given, float real_dt, Playback& playback) {
    const bool was_timed = playback.time.has_value();
    std::optional<float> fraction;
    if (given.time) {
        fraction = advance_playback(*given.time, real_dt, playback);
        playback.pacing = {};
    } else {
        playback.time.reset();
        fraction = pace_untimed_poses(given, real_dt, playback.pacing);
    }
    const auto follow = [&](const TrackedPose& newest, TrackedPose& pose) {
        const bool blends = fraction && *fraction < 1.0f && pose.valid && newest.valid && !given.recentered;
        pose = blends ? TrackedPose{mix(pose.position, newest.position, *fraction),
                                    normalized(mix(pose.rotation, newest.rotation, *fraction))}
                      : newest;
    };
    follow(given.head, playback.head);
    follow(given.hands.left, playback.hands.left);
    follow(given.hands.right, playback.hands.right);
    return was_timed && given.time && !fraction;
}

void calibrate(const Settings& settings, float real_height, bool first, TrackingMemory& tracking,
               Events<Event>& events) {
    tracking.calibration.pending = false;
    if (!settings.seated && (real_height < settings.min_head_height || real_height > settings.max_head_height)) {
        events.push({.type = EventType::calibration_refused, .value = real_height});
        return;
    }
    const float offset = settings.height - real_height;
    tracking.height_slack = first ? 0.0f : tracking.height_slack + tracking.calibration.offset - offset;
    tracking.calibration.offset = offset;
    events.push({.type = EventType::calibrated, .value = real_height});
}

/// Whether the headset gives a pose that can be believed.
bool has_valid_head(const Settings& settings, const TrackingInput& input, TrackingMemory& tracking,
                    Events<Event>& events) {
    const TrackedPose& head = tracking.playback.head;
    Calibration& calibration = tracking.calibration;
    const bool put_on = !std::exchange(calibration.worn, input.poses.worn) && input.poses.worn;
    calibration.pending = calibration.pending || input.calibrate || put_on;

    const bool seen = head.valid && input.poses.worn;
    // A head under the floor is a fault of the tracking, not a crouch.
    const bool below_floor = head.position.y < 0.0f && !settings.seated && !input.poses.recentered &&
                             head.position.y + calibration.offset < 0.0f;
    if (seen && below_floor && calibration.pending) {
        calibrate(settings, head.position.y, input.first, tracking, events);
    }
    return seen && !below_floor;
}

/// Takes the head's new pose, and hides a jump in it.
void follow_headset(const TrackingInput& input, bool jumped, TrackingMemory& tracking, TrackingOutput& output) {
    const TrackedPose& head = tracking.playback.head;
    const Frame before = std::exchange(tracking.head, {head.position, head.rotation});
    const Vec3 moved = head.position - before.position;
    if (input.poses.recentered && !input.first) {
        output.turn = heading_of(before.rotation) - heading_of(head.rotation);
        tracking.calibration.offset -= moved.y;
    } else if (jumped) {
        tracking.height_slack -= moved.y;
    } else {
        output.step = flatten(moved, unit_y);
    }
}

void follow_controller(Side side, const TrackingInput& input, bool head_jumped, float real_dt, TrackingMemory& tracking,
                       TrackingOutput& output) {
    const TrackedPose& pose = tracking.playback.hands[side];
    Frame& controller = tracking.controllers[side];
    const Vec3 before =
        output.turn == 0.0f ? controller.position : unrotate(yaw_rotation(output.turn), controller.position);
    if (pose.valid && tracking.head_valid) {
        controller = {clamp_length(pose.position - tracking.head.position, max_controller_distance), pose.rotation};
    }
    const Vec3 moved = controller.position - before;
    const bool jumped = head_jumped || !input.was_tracked[side] || length(moved) > max_hand_speed * real_dt;
    tracking.strokes[side] = jumped || input.first ? Vec3{} : moved / real_dt;
    output.jumps[side] = jumped && !input.first ? moved : Vec3{};
    output.tracked[side] = pose.valid;
}

}  // namespace

TrackingMemory tracking_at_rest(const Settings& settings) {
    const Tracking rest;
    return {.calibration = {.offset = settings.height - rest.head.position.y},
            .head = {rest.head.position},
            .controllers = {{rest.hands.left.position - rest.head.position},
                            {rest.hands.right.position - rest.head.position}}};
}

TrackingOutput track(const Settings& settings, const TrackingInput& input, float real_dt, TrackingMemory& tracking,
                     Events<Event>& events) {
    TrackingOutput output;
    const bool skipped = resample(input.poses, real_dt, tracking.playback);
    tracking.height_slack = move_toward(tracking.height_slack, 0.0f, height_slack_speed * real_dt);

    const bool was_valid = std::exchange(tracking.head_valid, has_valid_head(settings, input, tracking, events));
    bool head_jumped = false;
    if (tracking.head_valid) {
        head_jumped = skipped || !was_valid || input.poses.recentered ||
                      length(tracking.playback.head.position - tracking.head.position) > max_head_speed * real_dt;
        follow_headset(input, head_jumped, tracking, output);
        if (tracking.calibration.pending) {
            calibrate(settings, tracking.head.position.y, input.first, tracking, events);
        }
    } else if (was_valid) {
        events.push({.type = EventType::tracking_lost, .part = Part::head});
    }
    tracking.height_slack = input.first ? 0.0f : tracking.height_slack;

    for (const Side side : both_sides) {
        follow_controller(side, input, head_jumped, real_dt, tracking, output);
        if (input.was_tracked[side] && !output.tracked[side]) {
            events.push({.type = EventType::tracking_lost, .hand = side, .part = part_of(side)});
        }
    }
    return output;
}

}  // namespace gambol::vr::detail
