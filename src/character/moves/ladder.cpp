#include <gambol/character/moves/ladder.hpp>

#include <algorithm>

namespace gambol::moves {
namespace {

using LadderStep = character::ModeStep<Ladder>;

constexpr float least_ladder_push = 0.5f;  ///< Of the stick, toward the ladder.
constexpr float ladder_delay = 0.4f;       ///< s: long enough for a leap to get out of reach.
constexpr float most_overhang = 0.35f;     ///< The sine of 20 degrees.
constexpr float leap_lift = 0.6f;          ///< The fraction of `jump_speed` that goes upward in a leap.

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

}  // namespace

bool Ladder::prepare(const Settings& /*settings*/, const Input& /*input*/, const character::CharacterView& body,
                     State& state) {
    state.delay_left = std::max(state.delay_left - body.dt, 0.0f);
    return state.delay_left == 0.0f && body.input.move != Vec3{} && body.state.mode != character::Mode::flying;
}

bool Ladder::start(LadderStep& ladder) {
    const character::Step& step = ladder.step;
    const std::optional<mover::Contact> rung = ladder_near(ladder);
    if (!rung || dot(rung->normal, step.state.up) >= step.floor_cosine) {
        return false;
    }
    const Vec3 normal = normalized(flatten(rung->normal, step.state.up));
    if (dot(step.input.move, normal) > -least_ladder_push) {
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
    const float step_down = 2.0f * step.settings.skin + (at_top ? ladder.settings.speed * step.dt : 0.0f);
    return (at_top || push < 0.0f) && stand(step_down, step) ? character::Flow::leave : character::Flow::stay;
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
