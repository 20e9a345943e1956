// One update runs: find the volume, follow the target, lag, blend, add extras and shake, keep out of walls. Closed
// sides are applied to the goal, so that lag cannot wind up against them, and again after each later stage.

#include <gambol/camera/camera.hpp>

#include <algorithm>
#include <utility>

#include "camera/boom.hpp"
#include "camera/crossing.hpp"
#include "camera/follow.hpp"
#include "camera/limits.hpp"
#include "camera/rig.hpp"

namespace gambol::camera {
namespace {

using detail::Blend;
using detail::Pushback;

/// m and degrees. A smaller change of the view is no jump.
constexpr float unnoticed_move = 0.01f;
constexpr float unnoticed_angle = 0.05f;

/// `input` with the last good value in place of each that is not finite.
Input sanitized(Input input, const State& state) {
    input.target = has_finite_length(to_vec3(input.target)) ? input.target : state.target;
    const Capsule& body = input.body;
    input.body = has_finite_length(body.a) && has_finite_length(body.b) && has_finite_length(splat(body.radius))
                     ? body
                     : Capsule{};
    input.up = normalized(usable_or_zero(input.up), up_of(state.heading));
    input.look = usable_or_zero(input.look);
    input.aspect = usable_aspect(input.aspect);
    return input;
}

void steer(const Settings& settings, const Input& input, State& state) {
    if (const Vec3 old_up = up_of(state.heading); length_squared(old_up - input.up) > 1e-12f) {
        // When gravity flips, a side-on camera rolls over and stays on its side of the level.
        const Quat flip{0.0f, 0.0f, 1.0f, 0.0f};
        constexpr float opposite_cosine = -0.999f;
        const Quat near = dot(old_up, input.up) < opposite_cosine ? state.heading * flip : state.heading;
        state.heading = normalized(rotation_between(up_of(near), input.up) * near);
    }
    Vec3& control = state.control_rotation;
    control = is_finite(control) ? control : Vec3{};
    if (input.look != Vec2{}) {
        control.x = std::clamp(control.x + input.look.y, std::min(radians(settings.min_pitch), control.x),
                               std::max(radians(settings.max_pitch), control.x));
        control.y = portable::wrap_angle(control.y - portable::wrap_angle(input.look.x));
    }
}

/// Moves all that the camera remembers along with its volume, so that only motion within the volume lags.
void carry(const Pose& frame, State& state) {
    if (frame == state.frame) {
        return;
    }
    const Quat turn = frame.rotation * inverse(state.frame.rotation);
    const auto move_point = [&](Position& point) { point = to_world(frame, to_local(state.frame, point)); };
    const auto move_view = [&](View& view) {
        move_point(view.pose.position);
        view.pose.rotation = normalized(turn * view.pose.rotation);
    };
    move_point(state.target);
    move_point(state.anchor);
    state.lead = rotate(turn, state.lead);
    move_view(state.goal);
    move_view(state.lagged);
    move_view(state.base);
    state.pushback.move = rotate(turn, state.pushback.move);
    if (state.blend) {
        move_view(state.blend->from);
        state.blend->pushback.move = rotate(turn, state.blend->pushback.move);
    }
}

/// What the crossings of one update add up to.
struct Change {
    bool crossed = false;
    bool cut = false;
    std::optional<Blend> blend{};
    float fraction = 0.0f;            ///< Of the update, at the last crossing.
    const Volume* decider = nullptr;  ///< Of the last crossing.
};

Blend blend_in(const Settings& settings, const Volume* decider) {
    return {.speed = overridden(decider, &Volume::smooth_speed, settings.smooth_speed),
            .easing = overridden(decider, &Volume::easing, settings.easing),
            .exponent = overridden(decider, &Volume::exponent, settings.exponent),
            .steps = overridden(decider, &Volume::steps, settings.steps)};
}

void add_crossing(const Settings& settings, const Crossing& crossing, const State& state, Change& change) {
    change.crossed = true;
    change.fraction = crossing.fraction;
    change.decider = crossing.decider;
    change.cut = change.cut || crossing.change.transition == Transition::cut;
    if (crossing.change.transition == Transition::smooth) {
        const PairBlend* pair = crossing.blend;
        Blend blend = blend_in(settings, crossing.decider);
        if (pair != nullptr) {
            blend.speed = pair->smooth_speed.value_or(blend.speed);
            blend.easing = pair->easing.value_or(blend.easing);
        }
        change.blend = blend;
    } else if (!change.blend) {
        // A blend whose end changed under it would jump, so it starts again.
        change.blend = state.blend;
    }
}

float eased_progress(const Blend& blend) { return ease(blend.easing, blend.progress, blend.exponent, blend.steps); }

/// `turn` as the rotation vector nearest to `last`. The short way round changes sides as a turn passes 180 degrees.
Vec3 continued_turn(Quat turn, Vec3 last) {
    const Vec3 short_way = to_rotation_vector(turn);
    const Vec3 axis = normalized(short_way, normalized(last, unit_y));
    return short_way + axis * (2 * pi * std::round(dot(last - short_way, axis) / (2 * pi)));
}

/// Advances the blend, if there is one, and returns the view part of the way from its start to `State::lagged`.
View blended(const Settings& settings, float dt, State& state) {
    View view = state.lagged;
    if (state.blend) {
        Blend& blend = *state.blend;
        blend.progress += blend.speed * dt;
        if (settings.coast_time > 0.0f) {
            const float slowed = lag_fraction(1.0f / settings.coast_time, dt);
            blend.from.pose.position += blend.velocity * (slowed * settings.coast_time);
            blend.velocity *= 1.0f - slowed;
        }
        if (blend.progress > 1.0f - 1e-5f) {
            state.blend.reset();
            return view;
        }
        const float fraction = eased_progress(blend);
        const Pose& from = blend.from.pose;
        blend.turn = continued_turn(inverse(from.rotation) * view.pose.rotation, blend.turn);
        view.pose = {mix(from.position, view.pose.position, fraction),
                     normalized(from.rotation * from_rotation_vector(blend.turn * fraction))};
        view.lens.fov = mix(blend.from.lens.fov, view.lens.fov, fraction);
        view.lens.ortho_width = mix(blend.from.lens.ortho_width, view.lens.ortho_width, fraction);
    }
    return view;
}

View with_extras(const Settings& settings, const Shake& shake, View view) {
    if (settings.use_extras) {
        view.pose = {view.pose.position + settings.extra_offset, view.pose.rotation * settings.extra_rotation};
        view.lens.fov = usable_fov(view.lens.fov + settings.extra_fov);
        view.lens.ortho_width = usable_width(view.lens.ortho_width + settings.extra_ortho_width);
    }
    view.pose = shaken(view.pose, shake, settings.shake_scale);
    return view;
}

/// Makes `State::view` from `State::base`. Closed sides do not hold a blend, but they do hold both its ends, so what
/// they correct in extras and shake is blended too.
void add_extras(const Settings& settings, const Rig& rig, float dt, State& state) {
    const Noise noise{overridden(rig.volume, &Volume::noise_move, settings.noise_move),
                      overridden(rig.volume, &Volume::noise_turn, settings.noise_turn),
                      overridden(rig.volume, &Volume::noise_frequency, settings.noise_frequency)};
    const Shake shake = update(noise, state.target, dt, state.shake);
    const View unblocked = with_extras(settings, shake, state.lagged);
    View& view = state.view;
    view = unblocked;
    if (!rig.aims && view != state.lagged) {
        confine(rig, view);
    }
    Pushback& pushback = state.pushback;
    pushback = {view.pose.position - unblocked.pose.position, view.lens.ortho_width - unblocked.lens.ortho_width};
    if (state.blend) {
        const float fraction = eased_progress(*state.blend);
        const Pushback& first = state.blend->pushback;
        pushback = {mix(first.move, pushback.move, fraction), mix(first.ortho_width, pushback.ortho_width, fraction)};
        view = with_extras(settings, shake, state.base);
        view.pose.position += pushback.move;
        view.lens.ortho_width = usable_width(view.lens.ortho_width + pushback.ortho_width);
    }
}

Avoid avoidance_in(const Settings& settings, const Rig& rig, const State& state) {
    if (rig.kind == Rig::Kind::fixed) {
        return state.blend ? Avoid::contact : Avoid::nothing;
    }
    if (overridden(rig.volume, &Volume::collision_test, settings.collision_test)) {
        return Avoid::occlusion;
    }
    // An orthographic picture is the same from any depth, so pulling in would only cut the foreground away.
    return rig.lens.projection == Projection::perspective ? Avoid::contact : Avoid::nothing;
}

/// Fits `State::view` between the walls, and returns true if they made it jump.
bool keep_out_of_walls(const Settings& settings, const Input& input, const Rig& rig, float dt, State& state,
                       Occluders& occluders) {
    const BoomSettings walls{settings.probe_radius, settings.thin_width, settings.return_time, settings.max_slide};
    const Avoid avoid = avoidance_in(settings, rig, state);
    Position& pivot = state.focus;
    pivot = state.target + rotate(rig.frame.rotation, rig.focal_point);
    std::optional<Probe> probe;
    if (input.world != nullptr) {
        probe.emplace(*input.world, settings.probe_filter, state.view, walls);
        const Position inside_body = state.target + mix(input.body.a, input.body.b, 0.5f);
        pivot = probe->reach(input.body.radius > 0.0f ? inside_body : pivot, pivot);
    }
    const bool jumped = fit_boom(walls, probe, avoid, {pivot}, dt, state.boom, state.view);
    if (state.boom.pulled_in > 0.0f && rig.closed != 0 && !state.blend && !rig.aims) {
        // Where a closed side and a wall disagree, the wall wins.
        confine(rig, state.view);
        if (Position& eye = state.view.pose.position; probe && eye != state.boom.eye) {
            eye = probe->reach(state.boom.eye, eye);
        }
    }
    if (probe && avoid == Avoid::occlusion) {
        probe->add_occluders(state.view.pose.position, pivot, occluders);
    }
    return jumped;
}

/// Whether two views differ in what closed sides change.
bool are_apart(const View& a, const View& b) {
    return distance(a.pose.position, b.pose.position) > unnoticed_move ||
           (a.lens.projection == Projection::orthographic &&
            std::abs(a.lens.ortho_width - b.lens.ortho_width) > unnoticed_move);
}

bool is_confined(const Rig& rig, const State& state) {
    return rig.closed != 0 && are_apart(state.goal, unconfined_view(rig, state.anchor));
}

/// A `normal` transition leaves the change to lag. This makes it a blend where closed sides take hold or let go, or
/// where a cap on lag would move the view at a stroke. It returns true if the view jumps for want of any lag.
bool ease_crossing(const Settings& settings, Input input, const Rig& rig, bool sides_step, const State& state,
                   Change& change) {
    State at_once = state;
    input.target = state.target;
    follow(settings, input, rig, 0.0f, at_once);
    const View& before = state.lagged;
    const View& after = at_once.lagged;
    const bool moves = are_apart(before, after);
    const bool lags = settings.position_lag_speed && (rig.volume == nullptr || rig.volume->position_lag);
    if (sides_step || (moves && (lags || rig.closed != 0))) {
        change.blend = blend_in(settings, change.decider);
        return false;
    }
    return moves || degrees(angle_between(before.pose.rotation, after.pose.rotation)) > unnoticed_angle ||
           std::abs(before.lens.fov - after.lens.fov) > unnoticed_angle;
}

Output output_of(const State& state) {
    return {.view = state.view,
            .base = state.base,
            .volume = state.volume,
            .blending = state.blend.has_value(),
            .focus = state.focus};
}

/// `update`, for a clean input and a camera that is not paused.
Output run(const Settings& settings, const Input& input, const VolumeSet& volumes, float dt, State& state,
           Events<VolumeChanged>& events) {
    steer(settings, input, state);
    const Parents parents{input.world, input.parent_poses};
    std::optional<PlacedVolume> active = volumes.place(state.volume, parents);
    if (active) {
        carry(active->pose, state);
    }
    const bool jumped =
        !state.started || input.teleported ||
        distance(input.target, state.target) > std::max(settings.teleport_distance, teleport_speed * dt);

    Change change{.cut = jumped};
    int lookups = 0;
    Projection last_projection = state.base.lens.projection;
    const auto cross = [&](Crossing crossing) {
        const Projection projection =
            overridden(volumes.find(crossing.change.to), &Volume::projection, settings.projection);
        if (std::exchange(last_projection, projection) != projection || jumped) {
            crossing.change.transition = Transition::cut;
        }
        add_crossing(settings, crossing, state, change);
        events.push(crossing.change);
        state.volume = crossing.change.to;
    };
    if (settings.process_volumes && settings.update_camera) {
        const Position start = jumped ? input.target : state.target;
        const Path path{start + mix(input.body.a, input.body.b, 0.5f), input.target - start,
                        (input.body.b - input.body.a) * 0.5f, std::max(input.body.radius, 0.0f)};
        lookups = trace(path, volumes, parents, settings.dimensions, state.volume, cross);
    } else if (state.volume && !active) {
        cross({.change = {.from = state.volume, .decided_by = state.volume}});
    }
    const bool was_confined = change.crossed && is_confined(make_rig(settings, active, state, input.aspect), state);
    active = change.crossed ? volumes.place(state.volume, parents) : active;
    const Rig rig = make_rig(settings, active, state, input.aspect);
    state.frame = rig.frame;

    const bool cut = change.cut || rig.lens.projection != state.base.lens.projection;
    bool steps = false;
    float blend_time = dt;
    if (cut) {
        snap_to_target(settings, input, rig, state);
        state.blend.reset();
        state.boom = {};
    } else {
        if (change.crossed) {
            const View old_goal = state.goal;
            change_goal(settings, input, rig, state);
            const bool sides_step = (was_confined || is_confined(rig, state)) && are_apart(old_goal, state.goal);
            steps = !change.blend && ease_crossing(settings, input, rig, sides_step, state, change);
        }
        if (change.blend) {
            state.lagged = state.goal;
            state.blend = change.blend;
            state.blend->from = state.base;
            state.blend->velocity = state.velocity;
            state.blend->progress = 0.0f;
            state.blend->turn = {};
            state.blend->pushback = state.pushback;
            blend_time *= 1.0f - change.fraction;
        }
        follow(settings, input, rig, dt, state);
    }

    const Position old_position = state.base.pose.position;
    state.base = blended(settings, blend_time, state);
    if (cut || dt > shortest_update) {
        state.velocity = cut ? Vec3{} : (state.base.pose.position - old_position) / dt;
    }
    add_extras(settings, rig, dt, state);
    Occluders occluders;
    const bool walls_cut = keep_out_of_walls(settings, input, rig, dt, state, occluders);
    if (settings.sync_control_rotation && rig.kind != Rig::Kind::orbit) {
        state.control_rotation = to_euler(inverse(state.heading) * state.base.pose.rotation);
    }
    state.started = true;

    Output output = output_of(state);
    output.cut = cut || steps || walls_cut;
    output.target_opacity = opacity_from(state.view.pose.position - state.target, input.body);
    output.occluders = occluders;
    output.lookups = lookups;
    return output;
}

}  // namespace

void detail::visit_fields(Pushback& pushback, FieldVisitor& field) {
    field({"move", "m"}, pushback.move);
    field({"ortho_width", "m"}, pushback.ortho_width);
}

void detail::visit_fields(Blend& blend, FieldVisitor& field) {
    field({"from"}, blend.from);
    field({"velocity", "m/s"}, blend.velocity);
    field({"progress"}, blend.progress);
    field({"speed", "1/s"}, blend.speed);
    field({"easing"}, blend.easing);
    field({"exponent"}, blend.exponent);
    field({"steps"}, blend.steps);
    field({"turn", "rad"}, blend.turn);
    field({"pushback"}, blend.pushback);
}

void visit_fields(State& state, FieldVisitor& field) {
    field({"control_rotation", "rad"}, state.control_rotation);
    field({"shake"}, state.shake);
    field({"started"}, state.started);
    field({"volume"}, state.volume.value);
    field({"frame"}, state.frame);
    field({"heading"}, state.heading);
    field({"target", "m"}, state.target);
    field({"anchor", "m"}, state.anchor);
    field({"lead", "m"}, state.lead);
    field({"goal"}, state.goal);
    field({"lagged"}, state.lagged);
    field({"base"}, state.base);
    field({"view"}, state.view);
    field({"velocity", "m/s"}, state.velocity);
    field({"blend"}, state.blend);
    visit_fields(state.boom, field);
    field({"pushback"}, state.pushback);
    field({"focus", "m"}, state.focus);
}

Output update(const Settings& settings, const Input& input, const VolumeSet& volumes, float dt, State& state,
              Events<VolumeChanged>& events) {
    if (!settings.update_camera && state.started) {
        state.view.aspect = state.base.aspect = usable_aspect(input.aspect);
        return output_of(state);
    }
    return run(settings, sanitized(input, state), volumes, usable_time(dt, longest_update), state, events);
}

Output update(const Settings& settings, const Input& input, const VolumeSet& volumes, float dt, State& state) {
    EventBuffer<VolumeChanged, 1> unread;
    return update(settings, input, volumes, dt, state, unread);
}

}  // namespace gambol::camera
