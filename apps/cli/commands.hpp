#pragma once

#include "cli/command.hpp"

namespace gambol::app {

// Only in a build with the tools.
[[nodiscard]] Command bench_command();
[[nodiscard]] Command check_command();
[[nodiscard]] Command fit_command();
[[nodiscard]] Command settings_command();
[[nodiscard]] Command sim_command();

// Only in a build with the games.
[[nodiscard]] Command launch_command();
[[nodiscard]] Command play_command();
[[nodiscard]] Command autoplay_command();
[[nodiscard]] Command replay_command();
[[nodiscard]] Command body_command();

// Only in a build with both.
[[nodiscard]] Command host_command();
[[nodiscard]] Command join_command();

}  // namespace gambol::app
