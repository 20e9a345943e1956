// One update runs: blend the settings, turn, trail the target, place the pivot, fit the boom.

#include <gambol/camera/orbit.hpp>

#include <algorithm>
#include <utility>

#include <gambol/core/easing.hpp>

#include "camera/boom.hpp"
#include "camera/limits.hpp"

namespace gambol::camera {
namespace {

using detail::OrbitFraming;

/// m. Lag fades out as the camera comes nearer than this, so that a first-person view is at the eyes.
constexpr float third_person_distance = 1.0f;
/// m/s². Eyes follow falls, ramps and lifts, which gather speed more gently than this. A step is more sudden.
constexpr float eye_acceleration = 150.0f;
/// 1/s at which a pivot with no lag returns from where a wall has pushed it.
constexpr float pivot_return_speed = 14.0f;
/// s over which recentring sets in, and the m/s of travel from which it has its full rate.
constexpr float recenter_ramp = 0.5f;
constexpr float recenter_travel_speed = 3.0f;
/// Travel that leads more nearly at the camera than this does not recentre it, or it would never know which way to go.
constexpr float max_recenter_angle = radians(140.0f);
/// 1/s, for `OrbitInput::recenter_on`.
constexpr float asked_recenter_speed = 8.0f;
/// The fraction of the angle from the middle of the view to its edge within which the target and the crosshair are
/// held.
constexpr float held_fraction = 0.8f;

OrbitFraming framing_of(const OrbitSettings& settings, bool other_shoulder) {
    return {settings.distance,        settings.pivot_height, other_shoulder ? -settings.shoulder : settings.shoulder,
            settings.min_pitch,       settings.max_pitch,    settings.lens.fov,
            settings.lens.ortho_width};
}

/// Returns true if the framing jumped.
bool blend_framing(const OrbitFraming& goal, float blend_time, float dt, OrbitFraming& framing, OrbitFraming& speed) {
    bool changed = false;
    for (const auto part :
         {&OrbitFraming::distance, &OrbitFraming::pivot_height, &OrbitFraming::shoulder, &OrbitFraming::min_pitch,
          &OrbitFraming::max_pitch, &OrbitFraming::fov, &OrbitFraming::ortho_width}) {
        const float before = framing.*part;
        damp(goal.*part, blend_time, dt, framing.*part, speed.*part);
        changed = changed || framing.*part != before;
    }
    framing.distance = std::max(framing.distance, 0.0f);
    return changed && blend_time == 0.0f;
}

/// The fraction of the way behind the target's travel that the camera comes in this update.
float recenter_fraction(const OrbitSettings& settings, bool looked, float speed, float dt, OrbitState& state) {
    const float before = state.idle_time;
    const float after = looked ? 0.0f : before + dt;
    state.idle_time = std::min(after, settings.recenter_wait + recenter_ramp);
    // The integral of a rate that ramps from 0 to 1, so that the result does not depend on the frame rate.
    const auto time_at_full_rate = [&](float idle) {
        const float since = std::max(idle - settings.recenter_wait, 0.0f);
        return since < recenter_ramp ? square(since) / (2.0f * recenter_ramp) : since - 0.5f * recenter_ramp;
    };
    const float rate = settings.recenter_speed.value_or(0.0f) * saturate(speed / recenter_travel_speed);
    return looked ? 0.0f : lag_fraction(rate, time_at_full_rate(after) - time_at_full_rate(before));
}

void turn(const OrbitSettings& settings, const OrbitInput& input, Vec3 move, float dt, OrbitState& state) {
    const Vec3 old_up = up_of(state.heading);
    const Vec3 up = normalized(usable_or_zero(input.up), old_up);
    Vec2 look = usable_or_zero(input.look);

    const Vec3 way = flatten(input.recenter_on ? usable_or_zero(*input.recenter_on) : move, old_up);
    const float fraction =
        recenter_fraction(settings, look != Vec2{}, dt > shortest_update ? length(way) / dt : 0.0f, dt, state);
    if (way != Vec3{} && (input.recenter_on || fraction > 0.0f)) {
        const float angle = signed_angle(forward_of(state.heading), way, old_up);
        const Vec2 gap{-angle, settings.recenter_pitch ? radians(*settings.recenter_pitch) - state.pitch : 0.0f};
        if (input.recenter_on) {
            look += gap * lag_fraction(asked_recenter_speed, dt);
        } else if (std::abs(angle) < max_recenter_angle) {
            look += gap * fraction;
        }
    }
    const Quat yaw = from_axis_angle(unit_y, -portable::wrap_angle(look.x));
    state.heading = normalized(rotation_between(old_up, up) * state.heading * yaw);
    state.pitch =
        std::min(std::max(state.pitch + look.y, radians(state.framing->min_pitch)), radians(state.framing->max_pitch));
}

/// m of the target's `rise` that is too sudden for the eyes to follow.
float sudden_rise(float rise, float dt, float& eye_speed) {
    if (dt <= shortest_update) {
        return rise;
    }
    // Eyes slow down with the target at once, and only take time to gather speed.
    const float speed = rise / dt;
    const float start = std::clamp(eye_speed, std::min(speed, 0.0f), std::max(speed, 0.0f));
    eye_speed = move_toward(start, speed, eye_acceleration * dt);
    const float catching_up = std::abs(eye_speed - start) / eye_acceleration;
    return (speed - eye_speed) * dt + 0.5f * (eye_speed - start) * catching_up;
}

void trail(const OrbitSettings& settings, Vec3 move, float dt, OrbitState& state) {
    const Vec3 up = up_of(state.heading);
    const Vec3 step = up * sudden_rise(dot(move, up), dt, state.rise_speed);
    const float third_person = saturate(state.framing->distance / third_person_distance);
    const Vec3 lagging = third_person < 1.0f ? mix(step, move, third_person) : move;
    const Vec3 gap = lagged_gap(state.pivot_gap, settings.lag_speed ? lagging : Vec3{},
                                settings.lag_speed.value_or(pivot_return_speed), dt);
    state.pivot_gap =
        usable_or_zero(settings.max_lag_distance > 0.0f ? clamp_length(gap, settings.max_lag_distance) : gap);
}

/// Where the pivot would be with no lag.
Position rigid_pivot(const OrbitState& state) {
    return state.target + rotate(state.heading, {state.framing->shoulder, state.framing->pivot_height, 0.0f});
}

/// Radians: the player's pitch, or less where that would swing the camera below `min_height`.
float boom_pitch(const OrbitSettings& settings, const OrbitState& state) {
    const OrbitFraming& framing = *state.framing;
    if (!settings.min_height || framing.distance == 0.0f) {
        return state.pitch;
    }
    const float drop = std::max(framing.pivot_height - *settings.min_height, 0.0f);
    return std::min(state.pitch, portable::asin(drop / framing.distance));
}

/// The unit vector from the pivot to the camera, with no slide.
Vec3 boom_axis(const OrbitSettings& settings, const OrbitState& state) {
    return rotate(state.heading * from_axis_angle(unit_x, boom_pitch(settings, state)), unit_z);
}

Boom boom_of(const OrbitSettings& settings, const OrbitState& state) {
    const Position pivot = rigid_pivot(state) + state.pivot_gap;
    const Vec3 axis = boom_axis(settings, state);
    const float full = state.framing->distance;
    return {.pulled_in = full - state.boom,
            .pull_speed = -state.boom_speed,
            .slide = state.slide,
            .full_length = full,
            .wanted = pivot + axis * full,
            .eye = pivot + slid(axis, state.slide) * state.boom,
            .pivot = pivot,
            .detour_time = state.detour_time,
            .shift = state.shift};
}

/// Turns the view to the player's aim. Once the boom can swing no lower, it tilts only as far as keeps the target in
/// sight, and widens if the aim would otherwise leave the screen.
void aim_view(const OrbitSettings& settings, const OrbitState& state, Shot& shot) {
    shot.pose.rotation = aim_of(state);
    const float swing = boom_pitch(settings, state);
    if (swing == state.pitch || shot.lens.projection != Projection::perspective) {
        return;
    }
    const OrbitFraming& framing = *state.framing;
    const float to_target = portable::atan2(framing.distance * portable::sin(swing) - framing.pivot_height,
                                            framing.distance * portable::cos(swing));
    const float own_half = portable::atan(half_size_at(shot, 1.0f).y);
    const float half = std::clamp(0.5f * (state.pitch - to_target) / held_fraction, own_half, radians(89.9f));
    const float pitch = std::clamp(to_target + held_fraction * half, swing, state.pitch);
    const float wider = portable::tan(half) / portable::tan(own_half);
    shot.lens.fov = usable_fov(degrees(2.0f * portable::atan(portable::tan(0.5f * radians(shot.lens.fov)) * wider)));
    shot.pose.rotation = state.heading * from_axis_angle(unit_x, pitch);
    shot.crosshair.y = portable::tan(state.pitch - pitch) / portable::tan(half);
}

/// The pivot, kept on the target's side of any wall that lag, a low ceiling or a shoulder offset would put it beyond.
Position place_pivot(const Probe& probe, const Position& anchor, OrbitState& state) {
    const Position rigid = rigid_pivot(state);
    const Vec3 shoulder = right_of(state.heading) * state.framing->shoulder;
    // Up first and then across, so that a wall beside the shoulder does not lower the view.
    Position pivot = probe.reach(anchor, rigid + state.pivot_gap - shoulder);
    if (shoulder != Vec3{}) {
        pivot = probe.reach(pivot, pivot + shoulder);
    }
    state.pivot_gap = pivot - rigid;
    return pivot;
}

}  // namespace

OrbitState start_orbit(Vec3 forward, Vec3 up, float pitch) {
    up = normalized(up, unit_y);
    return {.heading = look_rotation(normalized(flatten(forward, up), any_perpendicular(up)), up), .pitch = pitch};
}

Quat aim_of(const OrbitState& state) { return state.heading * from_axis_angle(unit_x, state.pitch); }

Shot update(const OrbitSettings& settings, const OrbitInput& input, const World& world, float dt, OrbitState& state) {
    dt = usable_time(dt, longest_update);
    const Position target = usable_point(input.target, state.target);
    const bool restarts = !state.started || is_teleport(distance(target, state.target), dt);
    const OrbitFraming goal = framing_of(settings, input.other_shoulder);
    if (restarts) {
        state = {.heading = state.heading, .pitch = state.pitch, .target = target, .started = true};
    }
    state.framing = state.framing.value_or(goal);
    state.lock.reset();
    Boom boom = restarts ? Boom{} : boom_of(settings, state);
    const Boom before = boom;

    Shot shot;
    shot.cut = blend_framing(goal, settings.blend_time, dt, *state.framing, state.framing_speed) || restarts;
    shot.cut = std::exchange(state.projection, settings.lens.projection) != settings.lens.projection || shot.cut;
    const Vec3 move = target - std::exchange(state.target, target);
    turn(settings, input, move, dt, state);
    trail(settings, move, dt, state);

    shot.lens = settings.lens;
    shot.lens.fov = usable_fov(state.framing->fov);
    shot.lens.ortho_width = usable_width(state.framing->ortho_width);
    shot.aspect = usable_aspect(input.aspect);
    aim_view(settings, state, shot);

    const BoomSettings walls{settings.probe_radius, settings.thin_width, settings.return_time, settings.max_slide};
    const Probe probe(world, input.filter, shot, walls);
    const Vec3 reach = boom_axis(settings, state) * state.framing->distance;
    const Position unobstructed = rigid_pivot(state) + state.pivot_gap + reach;
    const Position anchor = target + up_of(state.heading) * settings.anchor_height;
    const Position pivot = place_pivot(probe, anchor, state);
    shot.pose.position = pivot + reach;
    shot.to_target = flatten(target - pivot, up_of(state.heading));
    fit_boom(walls, probe, Avoid::occlusion, {pivot, shot.to_target, anchor - pivot}, dt, boom, shot);
    state.boom = std::max(state.framing->distance - boom.pulled_in, 0.0f);
    state.boom_speed = 0.0f - boom.pull_speed;
    state.slide = boom.slide;
    state.detour_time = boom.detour_time;
    state.shift = boom.shift;

    // A wall may have moved the pivot as well as the boom.
    shot.cut = shot.cut ||
               is_jump(distance(shot.pose.position, shown_eye(before)), distance(unobstructed, *before.wanted), dt);
    shot.focus = pivot;
    const Capsule body{anchor - target, up_of(state.heading) * state.framing->pivot_height, settings.target_radius};
    shot.target_opacity = opacity_from(shot.pose.position - target, body);
    if (shot.target_opacity > 0.0f) {
        probe.add_occluders(shot.pose.position, pivot, shot.occluders);
        probe.add_occluders(shot.pose.position, anchor, shot.occluders);
    }
    return shot;
}

}  // namespace gambol::camera
