#pragma once

// Slow motion, turning, the vignette and where the menu hangs. None of it looks at the world.

#include <gambol/vr/events.hpp>
#include <gambol/vr/state.hpp>

namespace gambol::vr::detail {

struct TimeInput {
    const Input& given;
    const Controls& last_controls;
    float time_scale = 1.0f;
    float teleport_press_time = 0.0f;  ///< Real seconds for which the teleport's button had been down.
};

/// Returns the time scale for this tick.
[[nodiscard]] float change_time(const Settings& settings, const TimeInput& input, float real_dt, ComfortState& comfort,
                                Events<Event>& events);

/// Radians to the left, about the head.
struct Turn {
    float snap = 0.0f;  ///< The hands and their loads jump round by this much.
    float smooth = 0.0f;
};

/// By the stick, and by `Commands::turn`.
[[nodiscard]] Turn plan_turn(const Settings& settings, const Input& input, float real_dt, ComfortState& comfort,
                             Events<Event>& events);

struct ViewInput {
    float artificial_speed = 0.0f;  ///< m/s at which the view moves, or is about to, without the player.
    bool gliding = false;
    bool menu_pressed = false;
    Frame head{};  ///< In the play space.
    Pose play_space{};
};

/// The vignette, the ghost hands and the menu.
void update_view(const Settings& settings, const ViewInput& input, float real_dt, ComfortState& comfort,
                 Events<Event>& events);

}  // namespace gambol::vr::detail
