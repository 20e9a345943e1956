#pragma once

#include <cstddef>
#include <cstdint>

#include <gambol/core/fields.hpp>

namespace gambol::input {

// clang-format off
/// Something that a player presses or moves. The host translates its device library's events into these. Files hold
/// the names, so the numbers may change between versions.
enum class Control : std::uint8_t {
    none,

    // Keys are named for their place on a US keyboard, so WASD keeps its shape on any layout.
    key_a, key_b, key_c, key_d, key_e, key_f, key_g, key_h, key_i, key_j, key_k, key_l, key_m, key_n, key_o, key_p,
    key_q, key_r, key_s, key_t, key_u, key_v, key_w, key_x, key_y, key_z, key_0, key_1, key_2, key_3, key_4, key_5,
    key_6, key_7, key_8, key_9, key_f1, key_f2, key_f3, key_f4, key_f5, key_f6, key_f7, key_f8, key_f9, key_f10,
    key_f11, key_f12, key_space, key_enter, key_escape, key_tab, key_backspace, key_insert, key_delete, key_home,
    key_end, key_page_up, key_page_down, key_left, key_right, key_up, key_down, key_left_shift, key_right_shift,
    key_left_ctrl, key_right_ctrl, key_left_alt, key_right_alt, key_caps_lock, key_minus, key_equals,
    key_left_bracket, key_right_bracket, key_backslash, key_semicolon, key_apostrophe, key_grave, key_comma,
    key_period, key_slash, key_numpad_0, key_numpad_1, key_numpad_2, key_numpad_3, key_numpad_4, key_numpad_5,
    key_numpad_6, key_numpad_7, key_numpad_8, key_numpad_9, key_numpad_plus, key_numpad_minus, key_numpad_multiply,
    key_numpad_divide, key_numpad_period, key_numpad_enter,

    // Motion is in pixels and the wheel in notches, both with +Y up. They are relative: each report adds to the last.
    mouse_left, mouse_right, mouse_middle, mouse_back, mouse_forward, mouse_motion, mouse_wheel,

    // Face buttons are named for their place. Sticks run -1..1 with +Y forward; triggers run 0..1.
    pad_south, pad_east, pad_west, pad_north, pad_back, pad_start, pad_guide, pad_left_shoulder, pad_right_shoulder,
    pad_left_trigger, pad_right_trigger, pad_left_stick, pad_right_stick, pad_left_stick_press, pad_right_stick_press,
    pad_up, pad_down, pad_left, pad_right,

    // Tracked controllers. A and B are the lower and upper buttons of either hand.
    left_hand_stick, left_hand_stick_press, left_hand_grip, left_hand_trigger, left_hand_a, left_hand_b,
    left_hand_menu, left_hand_index_touch, left_hand_thumb_touch, left_hand_a_touch, right_hand_stick,
    right_hand_stick_press, right_hand_grip, right_hand_trigger, right_hand_a, right_hand_b, right_hand_menu,
    right_hand_index_touch, right_hand_thumb_touch, right_hand_a_touch,

    // For a game's own devices: wheels, pedals, touch zones.
    custom_0, custom_1, custom_2, custom_3, custom_4, custom_5, custom_6, custom_7,
};
// clang-format on

inline constexpr std::size_t control_count = static_cast<std::size_t>(Control::custom_7) + 1;

enum class Device : std::uint8_t { none, keyboard, mouse, gamepad, tracked_hand, custom };

[[nodiscard]] Names choice_names(Control control);
[[nodiscard]] Names choice_names(Device device);
[[nodiscard]] Device device_of(Control control);

/// Whether the control reports movement, as a mouse does, and not a position.
[[nodiscard]] constexpr bool is_relative(Control control) {
    return control == Control::mouse_motion || control == Control::mouse_wheel;
}

/// Whether the control has a Y axis as well as an X axis.
[[nodiscard]] constexpr bool is_2d(Control control) {
    return is_relative(control) || control == Control::pad_left_stick || control == Control::pad_right_stick ||
           control == Control::left_hand_stick || control == Control::right_hand_stick;
}

}  // namespace gambol::input
