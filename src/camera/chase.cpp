#include <gambol/camera/chase.hpp>

#include <gambol/core/easing.hpp>

#include "camera/limits.hpp"

namespace gambol::camera {
namespace {

/// The heading behind a craft with the horizon level. One that points straight up or down keeps `last`.
Quat level_heading(Quat craft, Vec3 up, Quat last) {
    const Vec3 kept = normalized(flatten(forward_of(last), up), any_perpendicular(up));
    constexpr float steep = 0.05f;
    const Vec3 forward = flatten(forward_of(craft), up);
    return look_rotation(length(forward) > steep ? forward : kept, up);
}

}  // namespace

Names choice_names(ChaseMode /*mode*/) {
    static constexpr std::string_view names[] = {"level", "attitude", "aim"};
    return names;
}

void visit_fields(ChaseSettings& settings, FieldVisitor& field) {
    visit_fields(settings.orbit, field);
    field({"mode",
           "",
           {},
           "This chooses whether the camera follows only the craft's heading, its pitch and roll as well, or the "
           "player's aim."},
          settings.mode);
    field({"turn_speed", "1/s", {0, 1e4, true}, "The camera swings round behind the craft at this rate."},
          settings.turn_speed);
    field({"speed_fov", "degrees", between(0, 90),
           "The field of view is wider by this angle when the craft moves at top_speed."},
          settings.speed_fov);
    field(
        {"top_speed", "m/s", above(0), "The field of view widens as the craft speeds up, and is widest at this speed."},
        settings.top_speed);
}

void visit_fields(ChaseState& state, FieldVisitor& field) {
    field({"orbit"}, state.orbit);
    field({"goal"}, state.goal);
}

Result<void> validate(const ChaseSettings& settings) {
    const Result<void> ranges = check_ranges(settings);
    return ranges ? validate(settings.orbit) : ranges;
}

ChaseState start_chase(Quat craft, float pitch) { return {start_orbit(forward_of(craft), up_of(craft), pitch), craft}; }

Shot update(const ChaseSettings& settings, const ChaseInput& input, const World& world, float dt, ChaseState& state) {
    dt = usable_time(dt, longest_update);
    OrbitState& orbit = state.orbit;
    OrbitInput steered{usable_point(input.craft.position, orbit.target), input.up, usable_or_zero(input.look),
                       input.aspect, input.filter};
    Quat goal = orbit.heading;
    if (settings.mode != ChaseMode::aim) {
        const Quat craft = std::isfinite(dot(input.craft.rotation, input.craft.rotation))
                               ? normalized(input.craft.rotation)
                               : state.goal;
        const Vec3 up = normalized(usable_or_zero(input.up), up_of(orbit.heading));
        goal = settings.mode == ChaseMode::level ? level_heading(craft, up, state.goal) : craft;
        const Quat undo = inverse(state.goal);
        const Vec3 gap = lagged_gap(to_rotation_vector(orbit.heading * undo), to_rotation_vector(goal * undo),
                                    settings.turn_speed, dt);
        const Quat heading = orbit.started ? from_rotation_vector(gap) * goal : goal;
        // The orbit is told of the turn as a new up and a look, so that it does not take the turn for a jump.
        steered.up = up_of(heading);
        const Quat tipped = rotation_between(up_of(orbit.heading), steered.up) * orbit.heading;
        steered.look.x -= signed_angle(forward_of(tipped), forward_of(heading), steered.up);
    }
    OrbitSettings framing = settings.orbit;
    if (orbit.started && dt > shortest_update) {
        const float speed = distance(steered.target, orbit.target) / dt;
        framing.lens.fov = usable_fov(framing.lens.fov + settings.speed_fov * saturate(speed / settings.top_speed));
    }
    const Shot shot = update(framing, steered, world, dt, orbit);
    state.goal = settings.mode == ChaseMode::aim ? orbit.heading : goal;
    return shot;
}

}  // namespace gambol::camera
