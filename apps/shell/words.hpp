#pragma once

// Numbers and names as a player reads them.

#include <string>
#include <string_view>

namespace gambol::app {

/// `value` with that many digits after the point.
[[nodiscard]] std::string fixed_text(double value, int decimals = 0);
/// "1:07.3"
[[nodiscard]] std::string clock_text(double seconds);
/// "3/8"
[[nodiscard]] std::string count_text(std::size_t done, std::size_t all);
/// "climb_down" gives "Climb down".
[[nodiscard]] std::string title_of(std::string_view name);
/// "Low road" gives "low-road", which any file's name may hold.
[[nodiscard]] std::string slug_of(std::string_view title);

}  // namespace gambol::app
