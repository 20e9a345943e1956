#include <gambol/character/moves/air_jump.hpp>

#include <algorithm>

#include <gambol/mover/walk.hpp>

namespace gambol::moves {

bool AirJump::prepare(const Settings& settings, const Input& /*input*/, const character::CharacterView& body,
                      State& state) {
    if (body.state.mode != character::Mode::falling) {
        state.used = 0;
        return false;
    }
    return body.input.jump && state.used < settings.count;
}

bool AirJump::start(character::ModeStep<AirJump>& jump) {
    character::Step& step = jump.step;
    const character::State& body = step.state;
    if (body.mode != character::Mode::falling || body.coyote_time_left > 0.0f) {
        return false;
    }
    // A press just before a landing is kept for a jump from the ground, which costs none of these.
    const float fall = -dot(own_velocity(body), body.up) * step.settings.jump_buffer;
    return fall <= 0.0f || !mover::find_ground(step.body(), body.pose, fall, step.floor_cosine, step.scene);
}

character::Flow AirJump::run(character::ModeStep<AirJump>& jump) {
    character::Step& step = jump.step;
    const Vec3 up = step.state.up;
    const Vec3 own = own_velocity(step.state);
    const Vec3 level = flatten(own, up);
    const Vec3 stick = flatten(step.input.move, up);
    const Vec3 steered = mix(level, normalized(stick) * length(level), jump.settings.steering * length(stick));
    leap(steered + up * std::max(dot(own, up), jump.settings.speed_share * step.settings.jump_speed), step);
    ++jump.state.used;
    jump.events.push(Event::jumped);
    return character::Flow::pass_on;
}

void visit_fields(AirJump::Settings& settings, FieldVisitor& field) {
    field({"count", "", between(0, 1000), "The character can jump this many times in the air before it lands."},
          settings.count);
    field({"speed_share", "", between(0, 10),
           "The upward speed of an air jump is this fraction of the character's jump_speed."},
          settings.speed_share);
    field(
        {"steering", "", between(0, 1), "An air jump turns the horizontal velocity toward the stick by this fraction."},
        settings.steering);
}

void visit_fields(AirJump::State& state, FieldVisitor& field) { field({"used", "", at_least(0)}, state.used); }

}  // namespace gambol::moves
