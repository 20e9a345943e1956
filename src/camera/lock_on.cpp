// Lock-on stands in for the player: it gives the orbit a turn, a distance and a lens, and the orbit blends to them.

#include <gambol/camera/lock_on.hpp>

#include <algorithm>

#include <gambol/core/easing.hpp>

#include "camera/limits.hpp"

namespace gambol::camera {
namespace {

/// m. The turn slows as the bodies come nearer than this, so that passing by or under the other does not whirl the
/// view.
constexpr float close_quarters = 3.0f;
/// Of `turn_speed`, where one body is right over the other.
constexpr float slowest_turn = 0.05f;

/// Radians to the right of `heading` and upward: where to look for a body that lies along `way` from the target.
Vec2 lock_angles(const LockOnSettings& settings, bool other_shoulder, Quat heading, Vec3 way) {
    const Vec3 local = unrotate(heading, way);
    const float range = length(Vec2{local.x, local.z}) + settings.orbit.distance;
    const float side = radians(other_shoulder ? -settings.side_angle : settings.side_angle);
    return {portable::atan2(local.x, -local.z) - side,
            portable::atan2(local.y - settings.orbit.pivot_height, range) + radians(settings.pitch)};
}

/// Radians to turn by in this update.
Vec2 lock_turn(const LockOnSettings& settings, bool other_shoulder, Vec3 way, float dt, const OrbitState& state) {
    const Vec2 goal = lock_angles(settings, other_shoulder, state.heading, way);
    const Vec2 old_goal = lock_angles(settings, other_shoulder, state.heading, state.lock.value_or(way));
    const float apart = length(flatten(way, up_of(state.heading)));
    const float yaw_speed = settings.turn_speed * std::max(saturate(apart / close_quarters), slowest_turn);
    const float yaw_gap =
        lagged_gap(portable::wrap_angle(-old_goal.x), portable::wrap_angle(goal.x - old_goal.x), yaw_speed, dt);
    const float pitch_gap = lagged_gap(state.pitch - old_goal.y, goal.y - old_goal.y, settings.turn_speed, dt);
    return {portable::wrap_angle(goal.x + yaw_gap), goal.y + pitch_gap - state.pitch};
}

/// Backs `orbit` off until both bodies fit the view. Where walls or `max_distance` prevent that, it widens the lens.
void frame_both(const LockOnSettings& settings, const LockOnInput& input, Vec3 way, Vec2 turn, const OrbitState& state,
                OrbitSettings& orbit) {
    const Quat rotation = from_axis_angle(unit_y, -turn.x) * from_axis_angle(unit_x, state.pitch + turn.y);
    const Vec3 pivot{input.orbit.other_shoulder ? -orbit.shoulder : orbit.shoulder, orbit.pivot_height, 0.0f};
    const float other_radius = std::isfinite(input.other_radius) ? std::clamp(input.other_radius, 0.0f, 1e4f) : 0.0f;
    const std::array bodies{std::pair(unrotate(rotation, unrotate(state.heading, way) - pivot), other_radius),
                            std::pair(unrotate(rotation, unit_y * orbit.anchor_height - pivot), orbit.target_radius)};
    const Vec2 half = half_size_at({.lens = orbit.lens, .aspect = input.orbit.aspect}, 1.0f) * (1.0f - settings.margin);
    // m ahead of the camera that a body must be to fit.
    const auto depth_for = [&](Vec3 center, float radius) {
        return std::max((std::abs(center.x) + radius) / half.x, (std::abs(center.y) + radius) / half.y);
    };
    if (orbit.lens.projection == Projection::orthographic) {
        float wider = 1.0f;
        for (const auto& [center, radius] : bodies) {
            wider = std::max(wider, depth_for(center, radius));
        }
        orbit.lens.ortho_width *= wider;
        return;
    }
    const float farthest = std::max(settings.max_distance, orbit.distance);
    for (const auto& [center, radius] : bodies) {
        orbit.distance = std::clamp(depth_for(center, radius) + center.z, orbit.distance, farthest);
    }
    const bool is_held = state.framing && state.boom < state.framing->distance;
    const float boom = is_held ? std::min(state.boom, orbit.distance) : orbit.distance;
    float wider = 1.0f;
    for (const auto& [center, radius] : bodies) {
        wider = std::max(wider, depth_for(center, radius) / std::max(boom - center.z, orbit.lens.near_plane));
    }
    const float fov = degrees(2.0f * portable::atan(portable::tan(0.5f * radians(orbit.lens.fov)) * wider));
    orbit.lens.fov = std::max(std::min(fov, settings.max_fov), orbit.lens.fov);
}

}  // namespace

void visit_fields(LockOnSettings& settings, FieldVisitor& field) {
    field({"orbit",
           "",
           {},
           "The lock-on camera is an orbit camera with these settings. It increases their distance and field of view "
           "as needed to keep both bodies in view."},
          settings.orbit);
    field({"turn_speed", "1/s", {0, 1e4, true}, "The view turns to the locked body at this rate."},
          settings.turn_speed);
    field({"side_angle", "degrees", between(-90, 90),
           "The camera stands this far to the right of the line from the target to the locked body, so that neither "
           "hides the other."},
          settings.side_angle);
    field(
        {"pitch", "degrees", between(-90, 90), "The view has this pitch when the locked body is level with the pivot."},
        settings.pitch);
    field({"margin", "", between(0, 0.9),
           "This fraction of the view is kept clear around the target and the locked body."},
          settings.margin);
    field({"max_distance", "m", between(0, 1000),
           "The camera backs off no farther than this distance to keep both bodies in view."},
          settings.max_distance);
    field({"max_fov", "degrees", strictly_between(0, 180),
           "Where the camera cannot back off, the field of view widens up to this angle."},
          settings.max_fov);
}

Result<void> validate(const LockOnSettings& settings) {
    const Result<void> ranges = check_ranges(settings);
    return ranges ? within_table("orbit", validate(settings.orbit)) : ranges;
}

Shot update(const LockOnSettings& settings, const LockOnInput& input, const World& world, float dt, OrbitState& state) {
    dt = usable_time(dt, longest_update);
    OrbitInput steered = input.orbit;
    steered.target = usable_point(steered.target, state.target);
    const Position last_other = steered.target + state.lock.value_or(forward_of(state.heading));
    const Vec3 way = usable_point(input.other, last_other) - steered.target;
    // A first update starts on the other body.
    steered.look = lock_turn(settings, steered.other_shoulder, way, state.started ? dt : longest_update, state);
    steered.recenter_on.reset();

    OrbitSettings orbit = settings.orbit;
    orbit.recenter_speed.reset();
    frame_both(settings, input, way, steered.look, state, orbit);
    const Shot shot = update(orbit, steered, world, dt, state);
    state.lock = way;
    return shot;
}

}  // namespace gambol::camera
