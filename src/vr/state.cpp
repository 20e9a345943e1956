#include <gambol/vr/state.hpp>

#include <gambol/vr/events.hpp>

namespace gambol::vr {

static_assert(std::is_trivially_copyable_v<State>);

Names choice_names(Activity /*activity*/) {
    static constexpr std::string_view names[] = {"standing",  "walking", "sprinting", "crouching",
                                                 "tiptoeing", "jumping", "climbing",  "swimming"};
    return names;
}

Names choice_names(JumpStage /*stage*/) {
    static constexpr std::string_view names[] = {"none", "jump_crouch", "jumping", "in_air", "landing"};
    return names;
}

Names choice_names(FingerPose /*pose*/) {
    static constexpr std::string_view names[] = {"idle", "open", "grasping", "grabbed", "loose"};
    return names;
}

Names choice_names(EventType /*type*/) {
    static constexpr std::string_view names[] = {"move_started",
                                                 "move_stopped",
                                                 "sprint_started",
                                                 "sprint_stopped",
                                                 "crouch_started",
                                                 "crouch_stopped",
                                                 "tiptoe_started",
                                                 "tiptoe_stopped",
                                                 "climb_started",
                                                 "climb_stopped",
                                                 "swim_started",
                                                 "swim_stopped",
                                                 "activity_changed",
                                                 "move_updated",
                                                 "turn_updated",
                                                 "crouch_updated",
                                                 "swim_updated",
                                                 "slope_changed",
                                                 "over_ledge",
                                                 "fast_motion",
                                                 "jump_started",
                                                 "jumped",
                                                 "jump_stage_changed",
                                                 "jump_finished",
                                                 "landed",
                                                 "grabbed",
                                                 "released",
                                                 "pull_started",
                                                 "button_pressed",
                                                 "button_released",
                                                 "hand_recovered",
                                                 "contact",
                                                 "hard_contact",
                                                 "contact_ended",
                                                 "feedback",
                                                 "teleported",
                                                 "teleport_refused",
                                                 "calibrated",
                                                 "calibration_refused",
                                                 "tracking_lost",
                                                 "time_scale_changed",
                                                 "menu_toggled",
                                                 "restart_requested"};
    return names;
}

Names choice_names(Button /*button*/) {
    static constexpr std::string_view names[] = {"trigger", "a", "b", "stick_press"};
    return names;
}

void visit_fields(Event& event, FieldVisitor& field) {
    field({"type"}, event.type);
    field({"hand"}, event.hand);
    field({"part"}, event.part);
    field({"body"}, event.body);
    field({"point"}, event.point);
    field({"vector"}, event.vector);
    field({"value"}, event.value);
    field({"index"}, event.index);
    field({"button"}, event.button);
    field({"object"}, event.object);
    field({"force"}, event.force);
    field({"after_jump"}, event.after_jump);
    field({"feedback"}, event.feedback);
}

}  // namespace gambol::vr
