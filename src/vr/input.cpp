#include <gambol/vr/input.hpp>

namespace gambol::vr {

Controls default_controls(const HandControls& left, const HandControls& right) {
    return {.move = left.stick,
            .turn = right.stick.x,
            .crouch = right.stick.y,
            .jump = right.a,
            .sprint = left.stick_press,
            .menu = left.b,
            .slow_motion = right.stick_press,
            .hands = {left, right}};
}

Names choice_names(Side /*side*/) {
    static constexpr std::string_view names[] = {"left", "right"};
    return names;
}

Names choice_names(CrouchLevel /*level*/) {
    static constexpr std::string_view names[] = {"tiptoe", "standing", "slight", "medium", "deep", "max"};
    return names;
}

void visit_fields(TrackedPose& pose, FieldVisitor& field) {
    field({"position"}, pose.position);
    field({"rotation"}, pose.rotation);
    field({"valid"}, pose.valid);
}

void visit_fields(Tracking& tracking, FieldVisitor& field) {
    field({"head"}, tracking.head);
    field({"hands"}, tracking.hands);
    field({"worn"}, tracking.worn);
    field({"recentered"}, tracking.recentered);
    field({"time"}, tracking.time);
}

void visit_fields(HandControls& controls, FieldVisitor& field) {
    field({"stick"}, controls.stick);
    field({"grip"}, controls.grip);
    field({"trigger"}, controls.trigger);
    field({"a"}, controls.a);
    field({"b"}, controls.b);
    field({"stick_press"}, controls.stick_press);
    field({"index_touch"}, controls.index_touch);
    field({"thumb_touch"}, controls.thumb_touch);
    field({"a_touch"}, controls.a_touch);
}

void visit_fields(Controls& controls, FieldVisitor& field) {
    field({"move"}, controls.move);
    field({"turn"}, controls.turn);
    field({"crouch"}, controls.crouch);
    field({"jump"}, controls.jump);
    field({"sprint"}, controls.sprint);
    field({"calibrate"}, controls.calibrate);
    field({"menu"}, controls.menu);
    field({"slow_motion"}, controls.slow_motion);
    field({"hands"}, controls.hands);
}

void visit_fields(CrouchRate& rate, FieldVisitor& field) {
    field({"rate"}, rate.rate);
    field({"until_fraction"}, rate.until_fraction);
}

void visit_fields(TeleportCommand& command, FieldVisitor& field) {
    field({"feet"}, command.feet);
    field({"yaw"}, command.yaw);
    field({"force"}, command.force);
}

void visit_fields(Commands& commands, FieldVisitor& field) {
    field({"turn"}, commands.turn);
    field({"crouch_to"}, commands.crouch_to);
    field({"crouch_rate"}, commands.crouch_rate);
    field({"cancel_crouch"}, commands.cancel_crouch);
    field({"teleport"}, commands.teleport);
    field({"aim_teleport"}, commands.aim_teleport);
    field({"swim"}, commands.swim);
    field({"time_scale"}, commands.time_scale);
    field({"shove"}, commands.shove);
    field({"launch"}, commands.launch);
    field({"release"}, commands.release);
    field({"calibrate"}, commands.calibrate);
    field({"respawn"}, commands.respawn);
    field({"restart"}, commands.restart);
}

void visit_fields(Input& input, FieldVisitor& field) {
    field({"tracking"}, input.tracking);
    field({"controls"}, input.controls);
    field({"commands"}, input.commands);
    field({"up"}, input.up);
}

}  // namespace gambol::vr
