#pragma once

#include <gambol/core/events.hpp>
#include <gambol/vr/objects.hpp>
#include <gambol/vr/settings.hpp>

namespace gambol::vr {

enum class EventType : std::uint8_t {
    move_started,
    move_stopped,
    sprint_started,
    sprint_stopped,
    crouch_started,
    crouch_stopped,
    tiptoe_started,
    tiptoe_stopped,
    climb_started,
    climb_stopped,
    swim_started,
    swim_stopped,
    activity_changed,  ///< `index` is the new `Activity`.

    move_updated,    ///< On each step of moving. `vector` is the velocity and `value` the speed.
    turn_updated,    ///< `value` is this step's turn in degrees, positive to the left.
    crouch_updated,  ///< `value` is the crouch fraction.
    swim_updated,    ///< On each step of swimming. `vector` is the velocity and `value` the speed.
    slope_changed,   ///< `value` is the ground's angle in degrees and `vector` its normal.
    over_ledge,      ///< The feet left the ground with no jump, climb or teleport.
    fast_motion,     ///< Once, on passing `Settings::fast_speed`.

    jump_started,
    jumped,
    jump_stage_changed,  ///< `index` is the new `JumpStage`.
    jump_finished,
    landed,  ///< `value` is the speed of the impact and `vector` the normal; see `force` and `after_jump`.

    grabbed,   ///< `index` is the grab point, or -1.
    released,  ///< `vector` is the object's velocity.
    pull_started,
    button_pressed,  ///< For the held `body`, at grab point `index`.
    button_released,
    hand_recovered,  ///< A caught hand came back to its controller.
    contact,         ///< On each step. `part` touches `body` at speed `value`, with the normal `vector`.
    hard_contact,
    contact_ended,
    feedback,  ///< Asks for `feedback` in `hand`. `index` is the cause: `grabbed`, `released` or `hard_contact`.

    teleported,  ///< On arrival.
    teleport_refused,
    calibrated,
    calibration_refused,  ///< `value` is the head's height.
    tracking_lost,        ///< Of `part`.
    time_scale_changed,   ///< `value` is the new scale.
    menu_toggled,
    restart_requested,
};

enum class Button : std::uint8_t { trigger, a, b, stick_press };

/// Each `EventType` says which of the fields it fills. Points and vectors are in world space.
struct Event {
    EventType type = EventType::move_started;
    Side hand = Side::left;
    Part part = Part::object;
    BodyId body{};  ///< The other body, if there is one.
    Position point{};
    Vec3 vector{};
    float value = 0.0f;
    std::int32_t index = 0;
    Button button = Button::trigger;
    BodyId object{};     ///< In a contact whose `part` is `object`, the tracked one.
    float force = 0.0f;  ///< N, that the legs need to stop a landing.
    bool after_jump = false;
    Feedback feedback{};
};

[[nodiscard]] Names choice_names(EventType type);
[[nodiscard]] Names choice_names(Button button);
void visit_fields(Event& event, FieldVisitor& field);

}  // namespace gambol::vr
