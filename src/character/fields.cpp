#include <gambol/character/character.hpp>

namespace gambol::character {

Names choice_names(Mode /*mode*/) {
    static constexpr std::string_view names[] = {"walking", "falling",  "flying",   "swimming", "climbing",
                                                 "hanging", "mantling", "vaulting", "hopping",  "custom"};
    return names;
}

Names choice_names(EventType /*type*/) {
    static constexpr std::string_view names[] = {
        "jumped",       "landed",        "left_ground",       "crouched",
        "stood_up",     "entered_water", "left_water",        "entered_trigger",
        "left_trigger", "turn_blocked",  "crushed",           "stuck",
        "freed",        "hit",           "too_many_triggers", "impulse_dropped"};
    return names;
}

void visit_fields(Ground& ground, FieldVisitor& field) {
    field({"body"}, ground.body);
    field({"point", "m"}, ground.point);
    field({"normal"}, ground.normal);
    field({"surface"}, ground.surface);
    field({"frame"}, ground.frame);
}

void visit_fields(State& state, FieldVisitor& field) {
    field({"pose"}, state.pose);
    field({"velocity", "m/s"}, state.velocity);
    field({"base_velocity", "m/s"}, state.base_velocity);
    field({"mode"}, state.mode);
    field({"height", "m", at_least(0)}, state.height);
    field({"crouched"}, state.crouched);
    field({"ground"}, state.ground);
    field({"up", "", between(-1.001, 1.001)}, state.up);
    field({"zone_gravity", "m/s²"}, state.zone_gravity);
    field({"visual_offset", "m"}, state.visual_offset);
    field({"immersion", "", between(0, 1)}, state.immersion);
    field({"grace_left", "s", at_least(0)}, state.coyote_time_left);
    field({"buffer_left", "s", at_least(0)}, state.buffer_left);
    field({"jump_rising"}, state.jump_rising);
    field({"freedom"}, state.freedom);
    field({"pushed"}, state.pushed);
    field({"crusher"}, state.crusher);
    field({"triggers"}, state.triggers);
    field({"last_position", "m"}, state.last_position);
    field({"started"}, state.started);
    field({"proxy"}, state.proxy);
    field({"tucked"}, state.tucked);
    field({"layers"}, state.layers);
}

void visit_fields(Input& input, FieldVisitor& field) {
    field({"move"}, input.move);
    field({"jump"}, input.jump);
    field({"jump_held"}, input.jump_held);
    field({"crouch"}, input.crouch);
    field({"sprint"}, input.sprint);
    field({"traverse"}, input.traverse);
    field({"drop_through"}, input.drop_through);
    field({"turn", "rad/s"}, input.turn);
    field({"control_rotation"}, input.control_rotation);
    field({"mode"}, input.mode);
    field({"up"}, input.up);
    field({"knock_back", "m/s"}, input.knock_back);
    field({"root_motion", "m"}, input.root_motion);
    field({"constraint_plane"}, input.constraint_plane);
    field({"filter"}, input.filter);
    field({"self"}, input.self);
}

void visit_fields(Event& event, FieldVisitor& field) {
    field({"type"}, event.type);
    field({"body"}, event.body);
    field({"point", "m"}, event.point);
    field({"normal"}, event.normal);
    field({"speed", "m/s"}, event.speed);
    field({"part"}, event.part);
}

}  // namespace gambol::character
