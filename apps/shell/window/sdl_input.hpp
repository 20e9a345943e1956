#pragma once

#include <array>

#include "shell/devices.hpp"
#include "shell/feedback.hpp"

union SDL_Event;
struct SDL_Gamepad;

namespace gambol::app {

/// Turns SDL's keyboard, mouse and gamepad events into `Devices`. Gamepads may come and go.
class SdlInput {
public:
    SdlInput();
    SdlInput(const SdlInput&) = delete;
    SdlInput& operator=(const SdlInput&) = delete;
    ~SdlInput();

    /// `hud_scale` converts the window's coordinates to HUD units.
    void handle(const SDL_Event& event, float hud_scale, Devices& devices);
    /// `any_gamepad` is the one that was last used.
    void rumble(const Feedback::Rumble& rumble) const;

private:
    void handle_gamepad(const SDL_Event& event, Devices& devices);

    std::array<SDL_Gamepad*, max_gamepads> gamepads_{};
    int in_use_ = 0;
};

}  // namespace gambol::app
