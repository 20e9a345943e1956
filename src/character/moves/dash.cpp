#include <gambol/character/moves/dash.hpp>

#include <algorithm>

namespace gambol::moves {

bool Dash::prepare(const Settings& settings, const Input& input, const character::CharacterView& body, State& state) {
    const bool falls = body.state.mode == character::Mode::falling;
    state.cooldown_left = std::max(state.cooldown_left - body.dt, 0.0f);
    state.used_in_air = falls ? state.used_in_air : 0;
    return input.pressed && state.cooldown_left == 0.0f && (!falls || state.used_in_air < settings.air_count);
}

bool Dash::start(character::ModeStep<Dash>& dash) {
    return dash.settings.distance > 0.0f && !dash.step.state.layers.moves.full();
}

character::Flow Dash::run(character::ModeStep<Dash>& dash) {
    const Settings& settings = dash.settings;
    character::Step& step = dash.step;
    character::State& body = step.state;
    const auto level = [&](Vec3 way) { return flatten(flatten(way, body.up), step.plane_normal); };
    const Vec3 direction = normalized(level(step.input.move), normalized(level(forward_of(body.pose.rotation))));
    const bool falls = body.mode == character::Mode::falling;
    add_move({.velocity = direction * (settings.distance / settings.duration),
              .duration = settings.duration,
              .mixing = falls ? character::Mixing::replace_all : character::Mixing::replace_level,
              .speed_left = step.input.move == Vec3{} ? 0.0f : step.settings.walk_speed,
              .id = move_id},
             body.layers);
    dash.state.cooldown_left = settings.cooldown;
    dash.state.used_in_air += falls ? 1 : 0;
    dash.events.push(Event::dashed);
    return character::Flow::pass_on;
}

void visit_fields(Dash::Settings& settings, FieldVisitor& field) {
    field({"distance", "m", between(0, 90), "A dash covers this distance. A value of 0 switches dashes off."},
          settings.distance);
    field({"duration", "s", between(0.01, 60), "A dash lasts this long."}, settings.duration);
    field({"cooldown", "s", between(0, 3600),
           "This is the shortest time from the start of one dash to the start of the next."},
          settings.cooldown);
    field({"air_count", "", between(0, 1000), "The character can dash this many times in the air before it lands."},
          settings.air_count);
}

void visit_fields(Dash::Input& input, FieldVisitor& field) { field({"pressed"}, input.pressed); }

void visit_fields(Dash::State& state, FieldVisitor& field) {
    field({"cooldown_left", "s", at_least(0)}, state.cooldown_left);
    field({"used_in_air", "", at_least(0)}, state.used_in_air);
}

}  // namespace gambol::moves
