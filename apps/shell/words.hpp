#pragma once

// Formats numbers and names for the player to read.

#include <string>
#include <string_view>

namespace gambol::app {

/// Formats `value` with that many digits after the point.
[[nodiscard]] std::string fixed_text(double value, int decimals = 0);
/// Formats a time, as in "1:07.3".
[[nodiscard]] std::string clock_text(double seconds);
/// Formats a count, as in "3/8".
[[nodiscard]] std::string count_text(std::size_t done, std::size_t all);
/// Turns a name such as "climb_down" into "Climb down".
[[nodiscard]] std::string title_of(std::string_view name);
/// Turns a title such as "Low road" into "low-road", which is safe in a file name.
[[nodiscard]] std::string slug_of(std::string_view title);

}  // namespace gambol::app
