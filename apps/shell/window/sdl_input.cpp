#include "shell/window/sdl_input.hpp"

#include <algorithm>
#include <span>

#include <SDL3/SDL.h>

namespace gambol::app {
namespace {

using enum input::Control;

/// A range of controls that are consecutive in both SDL's list and ours.
struct Span {
    int first_code = 0;
    Control first = none;
    int count = 1;
};

constexpr Span keys[] = {
    {SDL_SCANCODE_A, key_a, 26},
    {SDL_SCANCODE_0, key_0},
    {SDL_SCANCODE_1, key_1, 9},
    {SDL_SCANCODE_F1, key_f1, 12},
    {SDL_SCANCODE_SPACE, key_space},
    {SDL_SCANCODE_RETURN, key_enter},
    {SDL_SCANCODE_ESCAPE, key_escape},
    {SDL_SCANCODE_TAB, key_tab},
    {SDL_SCANCODE_BACKSPACE, key_backspace},
    {SDL_SCANCODE_INSERT, key_insert},
    {SDL_SCANCODE_DELETE, key_delete},
    {SDL_SCANCODE_HOME, key_home},
    {SDL_SCANCODE_END, key_end},
    {SDL_SCANCODE_PAGEUP, key_page_up},
    {SDL_SCANCODE_PAGEDOWN, key_page_down},
    {SDL_SCANCODE_LEFT, key_left},
    {SDL_SCANCODE_RIGHT, key_right},
    {SDL_SCANCODE_UP, key_up},
    {SDL_SCANCODE_DOWN, key_down},
    {SDL_SCANCODE_LSHIFT, key_left_shift},
    {SDL_SCANCODE_RSHIFT, key_right_shift},
    {SDL_SCANCODE_LCTRL, key_left_ctrl},
    {SDL_SCANCODE_RCTRL, key_right_ctrl},
    {SDL_SCANCODE_LALT, key_left_alt},
    {SDL_SCANCODE_RALT, key_right_alt},
    {SDL_SCANCODE_CAPSLOCK, key_caps_lock},
    {SDL_SCANCODE_MINUS, key_minus, 5},
    {SDL_SCANCODE_SEMICOLON, key_semicolon, 6},
    {SDL_SCANCODE_KP_0, key_numpad_0},
    {SDL_SCANCODE_KP_1, key_numpad_1, 9},
    {SDL_SCANCODE_KP_PLUS, key_numpad_plus},
    {SDL_SCANCODE_KP_MINUS, key_numpad_minus},
    {SDL_SCANCODE_KP_MULTIPLY, key_numpad_multiply},
    {SDL_SCANCODE_KP_DIVIDE, key_numpad_divide},
    {SDL_SCANCODE_KP_PERIOD, key_numpad_period},
    {SDL_SCANCODE_KP_ENTER, key_numpad_enter},
};

constexpr Span mouse_buttons[] = {{SDL_BUTTON_LEFT, mouse_left},
                                  {SDL_BUTTON_RIGHT, mouse_right},
                                  {SDL_BUTTON_MIDDLE, mouse_middle},
                                  {SDL_BUTTON_X1, mouse_back, 2}};

constexpr Span pad_buttons[] = {
    {SDL_GAMEPAD_BUTTON_SOUTH, pad_south, 5},
    {SDL_GAMEPAD_BUTTON_START, pad_start},
    {SDL_GAMEPAD_BUTTON_GUIDE, pad_guide},
    {SDL_GAMEPAD_BUTTON_LEFT_STICK, pad_left_stick_press, 2},
    {SDL_GAMEPAD_BUTTON_LEFT_SHOULDER, pad_left_shoulder, 2},
    {SDL_GAMEPAD_BUTTON_DPAD_UP, pad_up, 4},
};

Control control_for(int code, std::span<const Span> table) {
    for (const Span& span : table) {
        if (code >= span.first_code && code < span.first_code + span.count) {
            return static_cast<Control>(static_cast<int>(span.first) + code - span.first_code);
        }
    }
    return none;
}

void move_axis(const SDL_GamepadAxisEvent& event, int gamepad, Devices& devices) {
    const float value = std::max(static_cast<float>(event.value) / SDL_JOYSTICK_AXIS_MAX, -1.0f);
    if (event.axis >= SDL_GAMEPAD_AXIS_LEFT_TRIGGER) {
        devices.set(event.axis == SDL_GAMEPAD_AXIS_LEFT_TRIGGER ? pad_left_trigger : pad_right_trigger, value, gamepad);
        return;
    }
    const Control stick = event.axis < SDL_GAMEPAD_AXIS_RIGHTX ? pad_left_stick : pad_right_stick;
    const Vec2 before = devices.value(stick, gamepad);
    const bool sideways = event.axis == SDL_GAMEPAD_AXIS_LEFTX || event.axis == SDL_GAMEPAD_AXIS_RIGHTX;
    devices.set(stick, sideways ? Vec2{value, before.y} : Vec2{before.x, 0.0f - value}, gamepad);
}

}  // namespace

SdlInput::SdlInput() { SDL_InitSubSystem(SDL_INIT_GAMEPAD); }

SdlInput::~SdlInput() { SDL_QuitSubSystem(SDL_INIT_GAMEPAD); }

void SdlInput::handle_gamepad(const SDL_Event& event, Devices& devices) {
    // Every gamepad event has `which` at the same offset as `gdevice` does.
    SDL_Gamepad* known = SDL_GetGamepadFromID(event.gdevice.which);
    auto* const slot = std::find(gamepads_.begin(), gamepads_.end(), known);
    const auto number = static_cast<int>(slot - gamepads_.begin());
    if (slot == gamepads_.end() || (known == nullptr) != (event.type == SDL_EVENT_GAMEPAD_ADDED)) {
        return;
    }
    if (event.type == SDL_EVENT_GAMEPAD_ADDED) {
        *slot = SDL_OpenGamepad(event.gdevice.which);
    } else if (event.type == SDL_EVENT_GAMEPAD_REMOVED) {
        SDL_CloseGamepad(std::exchange(*slot, nullptr));
        devices.release_all(number);
    } else if (event.type == SDL_EVENT_GAMEPAD_AXIS_MOTION) {
        move_axis(event.gaxis, number, devices);
        // Require half a deflection, which is more than an idle stick drifts.
        in_use_ = std::abs(event.gaxis.value) > SDL_JOYSTICK_AXIS_MAX / 2 ? number : in_use_;
    } else {
        in_use_ = event.gbutton.down ? number : in_use_;
        devices.set(control_for(event.gbutton.button, pad_buttons), event.gbutton.down ? 1.0f : 0.0f, number);
    }
    devices.gamepads = max_gamepads - static_cast<int>(std::count(gamepads_.begin(), gamepads_.end(), nullptr));
}

void SdlInput::handle(const SDL_Event& event, float hud_scale, Devices& devices) {
    switch (event.type) {
        case SDL_EVENT_KEY_DOWN:
        case SDL_EVENT_KEY_UP: devices.set(control_for(event.key.scancode, keys), event.key.down ? 1.0f : 0.0f); break;
        case SDL_EVENT_MOUSE_BUTTON_DOWN:
        case SDL_EVENT_MOUSE_BUTTON_UP:
            devices.set(control_for(event.button.button, mouse_buttons), event.button.down ? 1.0f : 0.0f);
            break;
        case SDL_EVENT_MOUSE_MOTION:
            devices.pointer = Vec2{event.motion.x, event.motion.y} * hud_scale;
            devices.set(mouse_motion, Vec2{event.motion.xrel, 0.0f - event.motion.yrel});
            break;
        case SDL_EVENT_MOUSE_WHEEL: devices.set(mouse_wheel, Vec2{event.wheel.x, event.wheel.y}); break;
        case SDL_EVENT_GAMEPAD_ADDED:
        case SDL_EVENT_GAMEPAD_REMOVED:
        case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
        case SDL_EVENT_GAMEPAD_BUTTON_UP: handle_gamepad(event, devices); break;
        default: break;
    }
}

void SdlInput::rumble(const Feedback::Rumble& rumble) const {
    const auto strength = [](float fraction) { return static_cast<Uint16>(saturate(fraction) * 65535.0f); };
    const int number = rumble.gamepad == any_gamepad ? in_use_ : rumble.gamepad;
    if (number >= 0 && number < max_gamepads && gamepads_[number] != nullptr) {
        SDL_RumbleGamepad(gamepads_[number], strength(rumble.low), strength(rumble.high),
                          static_cast<Uint32>(saturate(rumble.seconds / 10.0f) * 10000.0f));
    }
}

}  // namespace gambol::app
