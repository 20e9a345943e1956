#include <gambol/camera/orbit.hpp>

#include <algorithm>

#include <gambol/core/easing.hpp>

#include "camera/boom.hpp"
#include "core/usable.hpp"

namespace gambol::camera {
namespace {

void turn(const OrbitSettings& settings, const OrbitInput& input, OrbitState& state) {
    const Vec3 old_up = up_of(state.heading);
    const Vec3 up = normalized(usable_or_zero(input.up), old_up);
    const Vec2 look = usable_or_zero(input.look);
    const Quat yaw = from_axis_angle(unit_y, -portable::wrap_angle(look.x));
    state.heading = normalized(rotation_between(old_up, up) * state.heading * yaw);
    state.pitch = std::clamp(state.pitch + look.y, radians(settings.min_pitch), radians(settings.max_pitch));
}

void trail(const OrbitSettings& settings, const Position& target, float dt, OrbitState& state) {
    Vec3 gap;
    if (state.started && settings.lag_speed) {
        gap = lagged_gap(state.pivot_gap, target - state.target, *settings.lag_speed, dt);
        gap = settings.max_lag_distance > 0.0f ? clamp_length(gap, settings.max_lag_distance) : gap;
    }
    state.pivot_gap = usable_or_zero(gap);
    state.target = target;
}

/// The pivot, kept on the target's side of any wall that lag, a shoulder offset or a low ceiling would put it beyond.
Position place_pivot(const OrbitSettings& settings, const World& world, const QueryFilter& filter, const Probe& probe,
                     OrbitState& state) {
    const Position wanted = state.target + rotate(state.heading, {settings.shoulder, settings.pivot_height, 0.0f});
    const Position anchor = state.target + up_of(state.heading) * settings.anchor_height;
    const Position pivot = reach_toward(world, filter, probe, anchor, wanted + state.pivot_gap);
    state.pivot_gap = pivot - wanted;
    return pivot;
}

}  // namespace

void visit_fields(OrbitSettings& settings, FieldVisitor& field) {
    field({"distance", "m", between(0, 1000), "From the pivot, where nothing is in the way; 0 is a first-person view."},
          settings.distance);
    field({"pivot_height", "m", between(-100, 100), "Above the target: what the camera circles."},
          settings.pivot_height);
    field({"shoulder", "m", between(-100, 100), "How far the pivot lies to the right."}, settings.shoulder);
    field({"anchor_height", "m", between(-100, 100),
           "Above the target: a point inside its body, which no wall parts from the pivot."},
          settings.anchor_height);
    field({"min_pitch", "degrees", between(-90, 90), "How far the view may look down."}, settings.min_pitch);
    field({"max_pitch", "degrees", between(-90, 90), "How far the view may look up."}, settings.max_pitch);
    field({"lag_speed", "1/s", above(0), "How fast the pivot catches up; absent follows rigidly."}, settings.lag_speed);
    field({"max_lag_distance", "m", at_least(0), "The most that the pivot trails; 0 is no limit."},
          settings.max_lag_distance);
    field({"probe_radius", "m", between(0, 10), "The distance kept from walls."}, settings.probe_radius);
    field({"return_time", "s", at_least(0), "To come most of the way back out, once a wall is gone."},
          settings.return_time);
    field({"thin_width", "m", between(0, 10), "Posts up to this wide may pass in front."}, settings.thin_width);
    field({"lens", "", {}, "The projection."}, settings.lens);
}

void visit_fields(OrbitState& state, FieldVisitor& field) {
    field({"heading"}, state.heading);
    field({"pitch", "rad"}, state.pitch);
    field({"boom", "m"}, state.boom);
    field({"boom_speed", "m/s"}, state.boom_speed);
    field({"target", "m"}, state.target);
    field({"pivot_gap", "m"}, state.pivot_gap);
    field({"started"}, state.started);
}

Result<void> validate(const OrbitSettings& settings) {
    if (Result<void> ranges = check_ranges(settings); !ranges) {
        return ranges;
    }
    if (settings.max_pitch < settings.min_pitch) {
        return field_error("max_pitch", "must be at least min_pitch");
    }
    if (const Result<void> lens = validate(settings.lens); !lens) {
        return Error{"lens." + lens.error().message, "lens." + lens.error().field};
    }
    return {};
}

OrbitState start_orbit(Vec3 forward, Vec3 up, float pitch) {
    up = normalized(up, unit_y);
    return {.heading = look_rotation(normalized(flatten(forward, up), any_perpendicular(up)), up), .pitch = pitch};
}

View update(const OrbitSettings& settings, const OrbitInput& input, const World& world, float dt, OrbitState& state) {
    dt = usable_time(dt);
    turn(settings, input, state);
    trail(settings, is_finite(input.target) ? input.target : state.target, dt, state);

    View view{.lens = settings.lens, .aspect = usable_aspect(input.aspect)};
    view.pose.rotation = state.heading * from_axis_angle(unit_x, state.pitch);
    const Vec3 backward = rotate(view.pose.rotation, unit_z);
    const QueryFilter filter = camera_filter(input.filter);
    const Probe probe = probe_for(view, settings.probe_radius, settings.thin_width);
    const Position pivot = place_pivot(settings, world, filter, probe, state);

    // The boom springs toward its full length, and a wall cuts it short at once.
    const float old_boom = state.started ? state.boom : settings.distance;
    float wanted = old_boom;
    damp(settings.distance, settings.return_time, dt, wanted, state.boom_speed);
    state.boom = free_length(world, filter, probe, pivot, backward, std::max(wanted, 0.0f));
    if (state.boom < wanted) {
        state.boom_speed = dt > 1e-6f ? std::max(state.boom - old_boom, 0.0f) / dt : 0.0f;
    }
    state.started = true;
    view.pose.position = pivot + backward * state.boom;
    return view;
}

}  // namespace gambol::camera
