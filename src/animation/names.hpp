#pragma once

// Names of joints and clips, as different tools write them.

#include <string>
#include <string_view>
#include <vector>

namespace gambol::animation {

/// In lower case, without any prefix that ends in ':' or '|'. "mixamorig:LeftUpLeg2" gives left, up, leg and 2.
[[nodiscard]] std::vector<std::string> words_of(std::string_view name);

/// Where `word` comes in `list`, whose words have blanks between them; `npos` if it is not there.
[[nodiscard]] std::size_t place_among(std::string_view word, std::string_view list);

/// Some of `names` in quotes, for a message.
[[nodiscard]] std::string some_names(const std::vector<std::string>& names);

}  // namespace gambol::animation
