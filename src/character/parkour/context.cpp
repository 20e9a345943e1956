#include "character/parkour/context.hpp"

#include <algorithm>

#include <gambol/world/queries.hpp>

namespace gambol::parkour {
namespace {

Vec3 turn_between(Quat from, Quat to) { return from == to ? Vec3{} : to_rotation_vector(to * inverse(from)); }

std::optional<Position> point_of(const std::optional<Hit>& hit) {
    return hit ? std::optional(hit->point) : std::nullopt;
}

}  // namespace

FilterWithout filter_of(const Input& input) {
    QueryFilter solids = input.filter;
    solids.include = Include::solids;
    return {solids, input.self};
}

Context::Context(const MoveSettings& move_settings, character::Step& character_step, MoveState& move_state,
                 Events<Event>& move_events, Probes* probe_list)
    : settings(move_settings),
      step(character_step),
      body(step.state),
      state(move_state),
      events(move_events),
      up(body.up),
      radius(character::detail::size_of(step.settings).radius),
      height(character::detail::size_of(step.settings).height),
      scale(height / reference_height),
      standoff(radius + step.settings.skin),
      tucked_root_height(std::min(
          std::max(step.settings.height / reference_height * settings.climb_height, 2.0f * step.settings.radius),
          step.settings.height)),
      tucked_height(character::detail::tucked_height_of(step.settings, tucked_root_height)),
      tucked_parts_(tucked_parts(step.settings, tucked_root_height)),
      filter_(filter_of(step.input)),
      probes_(probe_list) {}

Position Context::center() const {
    return state.on_wall ? center_at(body.pose) : body.pose.position + up * (0.5f * height);
}

Pose Context::centered_on(const Position& middle, Quat rotation) const {
    return {middle - up_of(rotation) * (0.5f * tucked_height), rotation};
}

Vec3 Context::heading() const { return normalized(flatten(forward_of(body.pose.rotation), up), any_perpendicular(up)); }

Vec3 Context::approach() const {
    const Vec3 run = flatten(own_velocity(body), up);
    return length(run) > least_run_speed ? normalized(run) : level(step.input.move);
}

float Context::lead(Vec3 direction) const {
    const Vec3 local = unrotate(body.pose.rotation, direction);
    float extent = radius;
    for (const Capsule& part : step.parts) {
        extent = std::max(extent, std::max(dot(part.a, local), dot(part.b, local)) + part.radius);
    }
    return step.settings.parts.empty() ? 0.0f : extent - radius;
}

std::optional<Pose> Context::tucked_pose() const {
    if (body.tucked || step.settings.parts.empty()) {
        return body.pose;
    }
    const mover::Recovery freed =
        mover::recover(tucked(), body.pose, {.search_distance = 0.0f, .plane_normal = step.plane_normal}, step.scene);
    const bool fits =
        freed.status == mover::OverlapStatus::free && distance(freed.position, body.pose.position) < radius;
    return fits ? std::optional(Pose{freed.position, body.pose.rotation}) : std::nullopt;
}

bool Context::is_steady(const Collider& collider) const {
    return collider.motion == Motion::dynamic ? collider.mass >= settings.min_hold_mass
                                              : collider.motion != Motion::character;
}

bool Context::can_carry(BodyId other) const {
    const std::optional<Collider> collider = other ? step.scene.collider(other) : std::nullopt;
    return collider && is_steady(*collider);
}

Reason Context::refuse_touch(BodyId other, const Position& point) const {
    const std::optional<Collider> collider = step.scene.collider(other);
    if (!collider || collider->motion == Motion::character || (collider->surface.tags & tag::no_climb) != 0) {
        return Reason::not_climbable;
    }
    const bool carried_by_it = other == body.ground.body;
    return !carried_by_it && length(velocity_at(*collider, point) - body.base_velocity) > settings.max_hold_speed
               ? Reason::too_fast
               : Reason::none;
}

Reason Context::refuse_hold(BodyId other, const Position& point) const {
    if (const Reason reason = refuse_touch(other, point); reason != Reason::none) {
        return reason;
    }
    const Collider collider = *step.scene.collider(other);
    if (!admits(settings.climbable_filter, collider)) {
        return Reason::not_climbable;
    }
    return is_steady(collider) ? Reason::none : Reason::too_loose;
}

std::optional<Hit> Context::ray(const Position& origin, Vec3 travel) const {
    const std::optional<Hit> hit = step.world.cast_ray({origin, travel}, filter_.get());
    note({Probe::Kind::ray, origin, origin + travel, 0.0f, point_of(hit)});
    return hit;
}

std::optional<Hit> Context::sweep(const Position& origin, Vec3 travel, float sphere_radius, Vec3 axis) const {
    const std::optional<Hit> hit = cast_capsule(step.world, origin, {{}, axis, sphere_radius}, travel, filter_.get());
    note({Probe::Kind::sweep, origin, origin + travel, sphere_radius, point_of(hit)});
    return hit;
}

Pose Context::slide_tucked(const Pose& from, const Pose& to) const {
    const mover::Move wanted{.travel = to.position - from.position,
                             .turn = turn_between(from.rotation, to.rotation),
                             .plane_normal = step.plane_normal};
    return mover::move(tucked(), from, wanted, step.scene).pose;
}

void Context::note(const Probe& probe) const {
    if (probes_ != nullptr) {
        probes_->push_back(probe);
    }
}

void report_refusal(const Offer& offer, Context& context) {
    if (is_reportable(offer.refusal)) {
        context.events.push({EventType::move_refused, offer.move, offer.refusal});
    }
}

void slide_to(const Pose& pose, Context& context) {
    const Pose& from = context.body.pose;
    character::slide(pose.position - from.position, turn_between(from.rotation, pose.rotation), context.step);
}

void ride(BodyId other, const Position& point, Vec3 normal, Context& context) {
    character::attach({.body = other, .point = point, .normal = normal, .face_normal = normal}, context.step);
}

void set_on_wall(bool on_wall, Context& context) {
    MoveState& state = context.state;
    if (state.on_wall != on_wall) {
        context.events.push({on_wall ? EventType::entered_climb : EventType::left_climb});
    }
    state.on_wall = on_wall;
    state.wall_velocity = {};
    state.climbed = {};
    state.ledge_refusal = Reason::none;
    if (!on_wall) {
        state.hold = {};
    }
}

void straighten(Context& context) {
    const Quat upright = look_rotation(context.heading(), context.up);
    slide_to(context.centered_on(context.center_at(context.body.pose), upright), context);
    // Growing from the feet keeps the origin still. With no room, the basic modes go on trying.
    character::resize(context.step.settings.height, 0.0f, context.step);
}

void let_go(Context& context) {
    straighten(context);
    context.body.velocity = context.body.base_velocity;
    character::detach(context.step);
    set_on_wall(false, context);
    context.state.catch_delay = catch_delay;
}

}  // namespace gambol::parkour
