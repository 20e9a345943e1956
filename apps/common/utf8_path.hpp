#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace gambol::app {

/// On Windows, a path that is made straight from a std::string is not read as UTF-8.
[[nodiscard]] inline std::filesystem::path utf8_path(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

}  // namespace gambol::app
