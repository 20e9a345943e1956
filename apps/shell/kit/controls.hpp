#pragma once

// Bindings that the games share, and their names on screen.

#include <gambol/input/mapper.hpp>

#include "shell/virtual_input.hpp"

namespace gambol::app {

inline constexpr std::array wasd_keys{Control::key_w, Control::key_a, Control::key_s, Control::key_d};
inline constexpr std::array arrow_keys{Control::key_up, Control::key_left, Control::key_down, Control::key_right};

/// Binds a stick with the usual dead zone.
[[nodiscard]] input::Binding stick_binding(const std::string& action, Control stick, float exponent = 1.0f);
/// For an autopilot: pushes a stick from `stick_binding` far enough past the dead zone that its action reads `value`.
void push_stick(Control stick, Vec2 value, int gamepad, VirtualInput& virtual_input);

/// Adds a button action, on a key and on a gamepad's button, to the first context of `map`.
void add_button(const std::string& action, Control key, Control button, input::InputMap& map);

struct LookSettings {
    float mouse_speed = 0.15f;   ///< Degrees/pixel
    float stick_speed = 190.0f;  ///< Degrees/s
    bool invert_y = false;
};

void visit_fields(LookSettings& settings, FieldVisitor& field);

/// The turn that the action "look" asks for in a frame of `dt` seconds, in radians to the right and upward.
[[nodiscard]] Vec2 take_turn(const LookSettings& settings, float dt, input::Mapper& mapper);

[[nodiscard]] inline bool uses_gamepad(const input::Mapper& mapper) {
    return mapper.last_device() == input::Device::gamepad;
}
/// Returns the name of the control that is bound to `action` on the device that was used last, such as "Shift", "WASD"
/// or "Left stick".
[[nodiscard]] std::string button_of(const input::Mapper& mapper, std::string_view action);

/// Replaces each "{action}" in `text` with all of that action's bindings on the gamepad, or else on the keyboard and
/// mouse, as in "Ctrl or C". "{move:down}" names one direction. Braces around anything else are left alone.
[[nodiscard]] std::string with_bound_controls(std::string_view text, const input::Mapper& mapper, bool on_gamepad);
/// Works like `with_bound_controls`, but names only the first binding on the device that was used last.
[[nodiscard]] std::string with_buttons(std::string_view text, const input::Mapper& mapper);

struct Hint {
    std::string_view action{};
    std::string_view words{};  ///< The text to show, if the action's name is not clear enough.
};

/// Makes a line for `Hud::hint`, such as "WASD move    Space jump".
[[nodiscard]] std::string hint_text(const input::Mapper& mapper, std::initializer_list<Hint> hints);
/// Returns a hint for the shell's own keys, to append to `hint_text`.
[[nodiscard]] const char* shell_hint(const input::Mapper& mapper);

}  // namespace gambol::app
