#pragma once

// Which controls drive which actions. Plain data, which gambol::io stores as TOML:
//
//     InputMap map{.actions = {{"move", ActionKind::axis_2d}, {"jump"}},
//                  .contexts = {{.name = "ground", .bindings = {{"jump", Control::key_space}}}}};
//     bind_directions("move", {Control::key_w, Control::key_a, Control::key_s, Control::key_d}, map.contexts[0]);

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gambol/input/control.hpp>

namespace gambol::input {

enum class ActionKind : std::uint8_t { button, axis_1d, axis_2d };

/// The gesture that sets `ActionState::triggered`.
enum class Trigger : std::uint8_t {
    press,
    release,
    tap,         ///< On release, sooner than `time` after the press.
    hold,        ///< Once, when held for `time`.
    repeat,      ///< On the press, and every `time` while held.
    double_tap,  ///< On a second press within `time` of the first.
};

/// Something that the player can ask for.
struct Action {
    std::string name{};
    ActionKind kind = ActionKind::button;
    Trigger trigger = Trigger::press;
    float time = 0.25f;
    float threshold = 0.5f;

    friend bool operator==(const Action&, const Action&) = default;
};

/// A part of a 2D value: all of it, one axis, or one half of an axis, which then counts as positive.
enum class Part : std::uint8_t { whole, x, y, left, right, down, up };

/// Feeds one control to one action. The modifiers apply in the order `from`, dead zone, `exponent`, `to`, `scale`.
struct Binding {
    std::string action{};
    Control control = Control::none;
    Part to = Part::whole;
    Part from = Part::whole;
    float dead_zone = 0.0f;
    float saturation = 1.0f;
    float exponent = 1.0f;
    Vec2 scale{1.0f, 1.0f};
    Control chord = Control::none;

    friend bool operator==(const Binding&, const Binding&) = default;
};

/// What a context keeps from those of lower priority.
enum class Consume : std::uint8_t { bound_controls, nothing, everything };

/// The bindings of one situation: on foot, on a wall, in a menu.
struct Context {
    std::string name{};
    std::int32_t priority = 0;
    bool active = true;
    Consume consumes = Consume::bound_controls;
    std::vector<Binding> bindings{};

    friend bool operator==(const Context&, const Context&) = default;
};

struct InputMap {
    std::vector<Action> actions{};
    std::vector<Context> contexts{};

    friend bool operator==(const InputMap&, const InputMap&) = default;
};

[[nodiscard]] Names choice_names(ActionKind kind);
[[nodiscard]] Names choice_names(Trigger trigger);
[[nodiscard]] Names choice_names(Part part);
[[nodiscard]] Names choice_names(Consume consume);
void visit_fields(Action& action, FieldVisitor& field);
void visit_fields(Binding& binding, FieldVisitor& field);
void visit_fields(Context& context, FieldVisitor& field);
void visit_fields(InputMap& map, FieldVisitor& field);

/// Names the first field that is out of range, repeats a name, binds an action that the map lacks, or
/// makes a binding that could never act.
[[nodiscard]] Result<void> validate(const InputMap& map);

/// What `binding` makes of its control's value. Relative controls skip the dead zone and the exponent.
[[nodiscard]] Vec2 apply_modifiers(const Binding& binding, Vec2 value);

/// Binds four buttons, given as up, left, down, right (the order of WASD), to a 2D action.
void bind_directions(std::string_view action, const std::array<Control, 4>& buttons, Context& context);

/// A control that the player chose, and the half axis if it is a 2D one.
struct Capture {
    Control control = Control::none;
    Part from = Part::whole;
};

/// Gives binding number `index` of `context` a new control. Any other action of the context that was on that control
/// takes the old one, so that rebinding never leaves two actions on one button, or one with none.
void rebind(std::size_t index, const Capture& choice, Context& context);
/// The same. Between two 2D controls, the binding goes on reading the same part.
void rebind(std::size_t index, Control control, Context& context);

/// Rebinds `action` wherever it is on `old_control`. Fails, changing nothing, if it is nowhere.
[[nodiscard]] Result<void> rebind(std::string_view action, Control old_control, Control new_control, InputMap& map);

}  // namespace gambol::input
