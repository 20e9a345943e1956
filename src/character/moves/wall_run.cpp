#include <gambol/character/moves/wall_run.hpp>

#include <algorithm>

#include <gambol/world/queries.hpp>

namespace gambol::moves {
namespace {

using WallRunStep = character::ModeStep<WallRun>;

constexpr float most_wall_lean = 0.26f;     ///< The sine of 15 degrees from upright.
constexpr float same_wall_cosine = 0.87f;   ///< Faces within 30 degrees of each other are one wall.
constexpr float least_run_push = 0.3f;      ///< Of the stick, along the wall.
constexpr float fastest_run_fall = 8.0f;    ///< m/s. Feet find no grip in a quicker fall.
constexpr float hardest_wall_pull = 30.0f;  ///< m/s²
constexpr float plane_tolerance = 0.1f;     ///< m. Pieces of one wall are flush to within this.
constexpr float longest_gap = 30.0f;        ///< m along a wall from one touch to the next, in one flight.

/// m/s, level, along `wall` and relative to it.
Vec3 speed_along(const mover::Contact& wall, const Collider& collider, const character::State& body) {
    const Vec3 along = normalized(cross(body.up, wall.normal));
    return along * dot(body.velocity - surface_velocity_at(collider, body.pose.position), along);
}

/// The nearest wall that the body is running along and is steered along.
std::optional<mover::Contact> wall_beside(WallRunStep& run) {
    character::Step& step = run.step;
    const character::State& body = step.state;
    std::optional<mover::Contact> nearest;
    step.scene.contacts(step.body(), body.pose, run.settings.reach, [&](const mover::Contact& wall) {
        const bool is_firm = wall.motion == Motion::fixed || wall.motion == Motion::kinematic;
        const std::optional<Collider> collider = step.scene.collider(wall.body);
        if (!collider || !is_firm || std::abs(dot(wall.normal, body.up)) > most_wall_lean) {
            return;
        }
        const Tags tags = collider->surface.tags;
        const Vec3 along = speed_along(wall, *collider, body);
        if ((tags & tag::no_climb) == 0 && (run.settings.tags == 0 || (tags & run.settings.tags) != 0) &&
            length(along) >= run.settings.min_speed && dot(step.input.move, normalized(along)) > least_run_push &&
            (!nearest || wall.gap < nearest->gap)) {
            nearest = wall;
        }
    });
    return nearest;
}

/// Whether `wall` is that of the latest run. A wall may be built of many bodies, so it is known by its plane.
bool is_last_wall(const mover::Contact& wall, const WallRunStep& run) {
    if (dot(wall.normal, run.state.normal) <= same_wall_cosine) {
        return false;
    }
    const std::optional<Collider> last = run.step.world.find(run.state.wall);
    if (!last || wall.body == run.state.wall) {
        return last.has_value();
    }
    // The last body is asked, and not a stored plane, because it may have moved since.
    const QueryFilter only_last{.accept = [](const Collider& collider,
                                             const void* id) { return collider.id == *static_cast<const BodyId*>(id); },
                                .context = &run.state.wall};
    const auto is_flush_along = [&](Vec3 line) {
        const auto touches = [&](float out) {
            return deepest_overlap(run.step.world, wall.point + wall.normal * out, {{}, line, plane_tolerance},
                                   only_last)
                .has_value();
        };
        return touches(0.0f) && !touches(2.0f * plane_tolerance);
    };
    // A box is found by its centre. A mesh's origin may be anywhere, so that is sought back along the way.
    const Vec3 back = -normalized(speed_along(wall, *last, run.step.state));
    return is_flush_along(flatten(last->pose.position - wall.point, wall.normal)) || is_flush_along(back * longest_gap);
}

/// Whether following `wall` would pull the body round an outside corner harder than it could lean.
bool bends_away(const mover::Contact& wall, const WallRunStep& run) {
    const Vec3 own = flatten(own_velocity(run.step.state), run.step.state.up);
    return run.state.elapsed > 0.0f && dot(own, wall.normal) > hardest_wall_pull * run.step.dt;
}

}  // namespace

bool WallRun::prepare(const Settings& settings, const Input& /*input*/, const character::CharacterView& body,
                      State& state) {
    const character::Mode mode = body.state.mode;
    if (mode != character::Mode::falling && mode != character::Mode::custom) {
        state = {};
    }
    return mode == character::Mode::falling && body.input.move != Vec3{} && settings.duration > 0.0f;
}

bool WallRun::start(WallRunStep& run) {
    const character::State& body = run.step.state;
    const bool has_grip = body.mode == character::Mode::falling && dot(own_velocity(body), body.up) > -fastest_run_fall;
    const std::optional<mover::Contact> wall = has_grip ? wall_beside(run) : std::nullopt;
    if (!wall) {
        return false;
    }
    if (is_last_wall(*wall, run)) {
        run.state.wall = wall->body;  // The piece to compare with stays near.
        return false;
    }
    run.state = {.normal = wall->normal, .wall = wall->body};
    run.events.push(Event::started);
    return true;
}

character::Flow WallRun::run(WallRunStep& run) {
    const Settings& settings = run.settings;
    character::Step& step = run.step;
    character::State& body = step.state;
    const std::optional<mover::Contact> wall = run.state.elapsed < settings.duration ? wall_beside(run) : std::nullopt;
    // Where the wall ends its normal swings away, and the body flies straight on.
    if (!wall || dot(wall->normal, run.state.normal) < same_wall_cosine || bends_away(*wall, run)) {
        return character::Flow::pass_on;
    }
    const bool is_first = run.state.elapsed == 0.0f;
    const Vec3 along = speed_along(*wall, *step.scene.collider(wall->body), body);
    const float gravity = settings.gravity_share * length(step.gravity);
    // The run is an arc that comes down no higher than it began.
    float rise = dot(own_velocity(body), body.up);
    rise = is_first ? std::clamp(rise, 0.0f, 0.5f * settings.duration * gravity) : rise;
    attach(*wall, step);  // From now on a moving wall carries the body.
    run.state = {wall->normal, run.state.elapsed + step.dt, wall->body};
    if (step.input.jump) {
        leap(along + wall->normal * settings.push_off + body.up * step.settings.jump_speed, step);
        run.events.push(Event::jumped);
        return character::Flow::pass_on;
    }

    body.mode = character::Mode::custom;
    body.velocity = body.base_velocity + along + body.up * (rise - gravity * step.dt);
    const Vec3 mean = along + body.up * (rise - 0.5f * gravity * step.dt) + body.base_velocity - step.carried_at;
    step.input.move = normalized(along);
    const Vec3 travel = mean * step.dt - wall->normal * std::max(wall->gap - step.settings.skin, 0.0f);
    const bool landed = slide(travel, wanted_turn(step), step, mover::Footing::airborne).landed;
    return landed ? character::Flow::leave : character::Flow::stay;
}

void WallRun::stop(WallRunStep& run) { run.events.push(Event::ended); }

void visit_fields(WallRun::Settings& settings, FieldVisitor& field) {
    field({"min_speed", "m/s", above(0), "A wall run needs at least this speed along the wall."}, settings.min_speed);
    field({"duration", "s", between(0, 60), "A wall run lasts at most this long. A value of 0 switches wall runs off."},
          settings.duration);
    field({"gravity_share", "", between(0, 1), "This fraction of gravity acts during a wall run."},
          settings.gravity_share);
    field({"reach", "m", between(0.02, 1), "The character runs on a wall that is within this distance of its capsule."},
          settings.reach);
    field({"push_off", "m/s", between(0, 100), "A jump off a wall run has this speed away from the wall."},
          settings.push_off);
    field({"tags", "", {}, "If any tags are given, the character runs only on walls that have one of them."},
          FlagsRef{&settings.tags, tag::names()});
}

void visit_fields(WallRun::State& state, FieldVisitor& field) {
    field({"normal", "", between(-1.001, 1.001)}, state.normal);
    field({"elapsed", "s", at_least(0)}, state.elapsed);
    field({"wall"}, state.wall);
}

}  // namespace gambol::moves
