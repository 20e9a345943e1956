#include <gambol/input/control.hpp>

namespace gambol::input {

Names choice_names(Control /*control*/) {
    // clang-format off
    static constexpr std::string_view names[] = {
        "none", "key_a", "key_b", "key_c", "key_d", "key_e", "key_f", "key_g", "key_h", "key_i", "key_j", "key_k",
        "key_l", "key_m", "key_n", "key_o", "key_p", "key_q", "key_r", "key_s", "key_t", "key_u", "key_v", "key_w",
        "key_x", "key_y", "key_z", "key_0", "key_1", "key_2", "key_3", "key_4", "key_5", "key_6", "key_7", "key_8",
        "key_9", "key_f1", "key_f2", "key_f3", "key_f4", "key_f5", "key_f6", "key_f7", "key_f8", "key_f9", "key_f10",
        "key_f11", "key_f12", "key_space", "key_enter", "key_escape", "key_tab", "key_backspace", "key_insert",
        "key_delete", "key_home", "key_end", "key_page_up", "key_page_down", "key_left", "key_right", "key_up",
        "key_down", "key_left_shift", "key_right_shift", "key_left_ctrl", "key_right_ctrl", "key_left_alt",
        "key_right_alt", "key_caps_lock", "key_minus", "key_equals", "key_left_bracket", "key_right_bracket",
        "key_backslash", "key_semicolon", "key_apostrophe", "key_grave", "key_comma", "key_period", "key_slash",
        "key_numpad_0", "key_numpad_1", "key_numpad_2", "key_numpad_3", "key_numpad_4", "key_numpad_5", "key_numpad_6",
        "key_numpad_7", "key_numpad_8", "key_numpad_9", "key_numpad_plus", "key_numpad_minus", "key_numpad_multiply",
        "key_numpad_divide", "key_numpad_period", "key_numpad_enter", "mouse_left", "mouse_right", "mouse_middle",
        "mouse_back", "mouse_forward", "mouse_motion", "mouse_wheel", "pad_south", "pad_east", "pad_west", "pad_north",
        "pad_back", "pad_start", "pad_guide", "pad_left_shoulder", "pad_right_shoulder", "pad_left_trigger",
        "pad_right_trigger", "pad_left_stick", "pad_right_stick", "pad_left_stick_press", "pad_right_stick_press",
        "pad_up", "pad_down", "pad_left", "pad_right", "left_hand_stick", "left_hand_stick_press", "left_hand_grip",
        "left_hand_trigger", "left_hand_a", "left_hand_b", "left_hand_menu", "left_hand_index_touch",
        "left_hand_thumb_touch", "left_hand_a_touch", "right_hand_stick", "right_hand_stick_press", "right_hand_grip",
        "right_hand_trigger", "right_hand_a", "right_hand_b", "right_hand_menu", "right_hand_index_touch",
        "right_hand_thumb_touch", "right_hand_a_touch", "custom_0", "custom_1", "custom_2", "custom_3", "custom_4",
        "custom_5", "custom_6", "custom_7"};
    // clang-format on
    static_assert(std::size(names) == control_count);
    return names;
}

Names choice_names(Device /*device*/) {
    static constexpr std::string_view names[] = {"none", "keyboard", "mouse", "gamepad", "tracked_hand", "custom"};
    return names;
}

Device device_of(Control control) {
    if (control >= Control::custom_0) {
        return Device::custom;
    }
    if (control >= Control::left_hand_stick) {
        return Device::tracked_hand;
    }
    if (control >= Control::pad_south) {
        return Device::gamepad;
    }
    if (control >= Control::mouse_left) {
        return Device::mouse;
    }
    return control == Control::none ? Device::none : Device::keyboard;
}

}  // namespace gambol::input
