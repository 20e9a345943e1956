#include <gambol/character/moves/ladder.hpp>

#include <algorithm>

#include <gambol/mover/walk.hpp>

namespace gambol::moves {
namespace {

using LadderStep = character::ModeStep<Ladder>;

constexpr float least_ladder_push = 0.5f;  ///< Of the stick, toward the ladder.
constexpr float ladder_delay = 0.4f;       ///< s: long enough for a leap to get out of reach.
constexpr float most_overhang = 0.35f;     ///< The sine of 20 degrees.
constexpr float leap_lift = 0.6f;          ///< The fraction of `jump_speed` that goes upward in a leap.
constexpr float least_edge_tilt = 0.01f;   ///< The sine of the tilt at which a normal is on an edge and not on the top.
constexpr float fastest_top_fall = 2.0f;   ///< m/s. A body that falls faster has jumped over the top.
constexpr float top_standoff = 1.25f;      ///< Radii out from the top edge, at which a ladder that leans leaves room.

/// The nearest contact with a ladder. At its top that is the edge, and the normal tips upward.
std::optional<mover::Contact> ladder_near(LadderStep& ladder) {
    character::Step& step = ladder.step;
    std::optional<mover::Contact> nearest;
    step.scene.contacts(step.body(), step.state.pose, ladder.settings.reach, [&](const mover::Contact& contact) {
        const std::optional<Collider> collider = step.scene.collider(contact.body);
        if (collider && (collider->surface.tags & ladder.settings.tags) != 0 &&
            dot(contact.normal, step.state.up) > -most_overhang && (!nearest || contact.gap < nearest->gap)) {
            nearest = contact;
        }
    });
    return nearest;
}

/// Whether the body is walking off the ladder's top `edge`, with room to climb down. `outward` is level.
bool walks_off_top(const mover::Contact& edge, Vec3 outward, character::Step& step) {
    const character::State& body = step.state;
    const float rise = dot(own_velocity(body), body.up);
    const bool has_just_left = body.mode == character::Mode::falling && rise <= 0.0f && rise > -fastest_top_fall;
    if ((!is_grounded(body) && !has_just_left) || step.input.jump ||
        body.layers.replaced != character::Replaced::nothing || dot(edge.normal, body.up) < most_overhang ||
        dot(edge.normal, outward) < least_edge_tilt || dot(step.input.move, outward) < least_ladder_push) {
        return false;
    }
    const float radius = step.parts[static_cast<std::size_t>(edge.part)].radius;
    const Vec3 over_edge = outward * (top_standoff * radius) - edge.normal * (radius + edge.gap);
    return step.scene.fits(step.body(), {body.pose.position + over_edge, look_rotation(-outward, body.up)});
}

/// Stands a descending body on the ground, unless that is the top which it is climbing down from.
bool step_off_foot(const mover::Contact& rung, character::Step& step) {
    const float margin = 2.0f * step.settings.skin;
    const std::optional<mover::GroundHit> floor =
        mover::find_ground(step.body(), step.state.pose, margin, step.floor_cosine, step.scene, step.plane_normal);
    return floor && dot(rung.point - floor->ground.point, step.state.up) > margin && stand(margin, step);
}

}  // namespace

bool Ladder::prepare(const Settings& /*settings*/, const Input& /*input*/, const character::CharacterView& body,
                     State& state) {
    state.delay_left = std::max(state.delay_left - body.dt, 0.0f);
    return state.delay_left == 0.0f && body.input.move != Vec3{} && body.state.mode != character::Mode::flying;
}

bool Ladder::start(LadderStep& ladder) {
    character::Step& step = ladder.step;
    const std::optional<mover::Contact> rung = ladder_near(ladder);
    if (!rung) {
        return false;
    }
    const Vec3 normal = normalized(flatten(rung->normal, step.state.up));
    const bool walks_into =
        dot(rung->normal, step.state.up) < step.floor_cosine && dot(step.input.move, normal) <= -least_ladder_push;
    if (!walks_into && !walks_off_top(*rung, normal, step)) {
        return false;
    }
    ladder.state = {.normal = normal};
    ladder.events.push(Event::started);
    return true;
}

character::Flow Ladder::run(LadderStep& ladder) {
    character::Step& step = ladder.step;
    character::State& body = step.state;
    State& state = ladder.state;
    const std::optional<mover::Contact> rung = ladder_near(ladder);
    if (!rung) {
        return character::Flow::pass_on;
    }
    if (body.mode == character::Mode::swimming) {
        step.events.push({.type = character::EventType::left_water, .point = body.pose.position});
    }
    const bool is_first = body.mode != character::Mode::custom;
    body.mode = character::Mode::custom;
    attach(*rung, step);
    state.normal = normalized(flatten(rung->normal, body.up), state.normal);
    if (step.input.jump && !is_first) {
        leap(state.normal * ladder.settings.push_off + body.up * (leap_lift * step.settings.jump_speed), step);
        state.delay_left = ladder_delay;
        ladder.events.push(Event::jumped);
        return character::Flow::pass_on;
    }

    // Square to the normal, the way up follows a ladder that leans, and rolls the round foot over its top.
    const Vec3 upward = cross(rung->normal, normalized(cross(body.up, state.normal)));
    const float push = std::clamp(dot(step.input.move, body.up - state.normal), -1.0f, 1.0f);
    const Vec3 velocity = upward * (push * ladder.settings.speed);
    const Position before = body.pose.position;
    body.velocity = body.base_velocity + velocity;
    step.input.move = -state.normal;
    const Vec3 travel = (velocity + body.base_velocity - step.carried_at) * step.dt -
                        rung->normal * std::max(rung->gap - step.settings.skin, 0.0f);
    slide(travel, wanted_turn(step), step);
    state.climbed += dot(body.pose.position - before, body.up);

    const bool at_top = push > 0.0f && dot(rung->normal, body.up) >= step.floor_cosine;
    const bool stands = at_top ? stand(2.0f * step.settings.skin + ladder.settings.speed * step.dt, step)
                               : push < 0.0f && step_off_foot(*rung, step);
    return stands ? character::Flow::leave : character::Flow::stay;
}

void Ladder::stop(LadderStep& ladder) { ladder.events.push(Event::ended); }

void visit_fields(Ladder::Settings& settings, FieldVisitor& field) {
    field({"tags", "", {}, "A collider is a ladder if it has one of these tags."},
          FlagsRef{&settings.tags, tag::names()});
    field({"speed", "m/s", between(0, 50), "The character climbs up and down a ladder at this speed."}, settings.speed);
    field({"reach", "m", between(0.02, 1), "The character grabs a ladder that is within this distance of its capsule."},
          settings.reach);
    field({"push_off", "m/s", between(0, 100), "A jump off a ladder has this speed away from the ladder."},
          settings.push_off);
}

void visit_fields(Ladder::State& state, FieldVisitor& field) {
    field({"normal", "", between(-1.001, 1.001)}, state.normal);
    field({"climbed", "m"}, state.climbed);
    field({"delay_left", "s", at_least(0)}, state.delay_left);
}

}  // namespace gambol::moves
