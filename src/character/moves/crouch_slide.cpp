#include <gambol/character/moves/crouch_slide.hpp>

#include <algorithm>

namespace gambol::moves {
namespace {

/// Whether a layered move or a clip drives the body, or did in the last step. Its speed is not a runner's own.
bool is_driven(const character::CharacterView& body) {
    const character::Layers& layers = body.state.layers;
    const auto replaces = [](const character::LayeredMove& move) { return move.mixing != character::Mixing::add; };
    return body.input.root_motion || layers.replaced != character::Replaced::nothing ||
           std::ranges::any_of(layers.moves, replaces);
}

}  // namespace

bool CrouchSlide::prepare(const Settings& settings, const Input& /*input*/, const character::CharacterView& body,
                          State& state) {
    const bool crouches = body.input.crouch && is_grounded(body.state);
    state.spent = state.spent && crouches;
    return crouches && !state.spent && !is_driven(body) && length(own_velocity(body.state)) >= settings.min_speed;
}

bool CrouchSlide::start(character::ModeStep<CrouchSlide>& slide) {
    return is_grounded(slide.step.state) && slide.step.state.crouched;
}

character::Flow CrouchSlide::run(character::ModeStep<CrouchSlide>& slide) {
    const Settings& settings = slide.settings;
    character::Step& step = slide.step;
    character::State& body = step.state;
    Vec3 velocity = flatten(own_velocity(body), body.up);
    float speed = length(velocity);
    if (!slide.state.spent) {
        // The limit keeps a row of slides from adding up.
        speed = std::max(speed, std::min(speed, step.settings.sprint_speed) + settings.boost);
        slide.state.spent = true;
        slide.events.push(Event::started);
    }
    if (!body.crouched || !body.ground.body || speed <= step.settings.crouch_speed) {
        return character::Flow::pass_on;
    }

    const Vec3 stick = flatten(step.input.move, body.up);
    const float most_turn = radians(settings.turn_rate) * step.dt * length(stick);
    const float turn = std::clamp(signed_angle(velocity, stick, body.up), -most_turn, most_turn);
    velocity = rotate(from_axis_angle(body.up, turn), normalized(velocity)) * speed;
    const Vec3 downhill = flatten(flatten(step.gravity, body.ground.normal), body.up);
    velocity = move_toward(velocity + downhill * step.dt, {}, settings.friction * step.dt);
    velocity = clamp_length(velocity, settings.max_speed);

    // The basic walk does the rest: slopes, steps, edges and jumps.
    step.input.root_motion = velocity * step.dt;
    step.input.move = normalized(velocity);
    walk(step);
    return is_grounded(body) ? character::Flow::stay : character::Flow::leave;
}

void CrouchSlide::stop(character::ModeStep<CrouchSlide>& slide) { slide.events.push(Event::ended); }

void visit_fields(CrouchSlide::Settings& settings, FieldVisitor& field) {
    field({"min_speed", "m/s", above(0),
           "A slide starts only at this speed or more, and ends at the character's crouch_speed."},
          settings.min_speed);
    field({"boost", "m/s", between(0, 100),
           "A slide gains this much speed as it starts, but the boost never takes it beyond sprint_speed plus this "
           "amount."},
          settings.boost);
    field({"friction", "m/s²", between(0, 1000), "A slide loses speed at this rate."}, settings.friction);
    field({"max_speed", "m/s", between(0, 1000), "This is the top speed of a slide down a slope."}, settings.max_speed);
    field({"turn_rate", "degrees/s", between(0, 3600), "A slide turns toward the stick at this rate."},
          settings.turn_rate);
}

void visit_fields(CrouchSlide::State& state, FieldVisitor& field) { field({"spent"}, state.spent); }

}  // namespace gambol::moves
