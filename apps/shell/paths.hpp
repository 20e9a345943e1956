#pragma once

#include <string>
#include <string_view>

namespace gambol::app {

/// A file of the user's own, under $XDG_CONFIG_HOME/gambol or ~/.config/gambol, or on Windows under %APPDATA%/gambol.
/// Nothing is created.
[[nodiscard]] std::string config_path(std::string_view name);

/// Changes whenever the file is saved; 0 if it is missing.
[[nodiscard]] long long file_stamp(const std::string& path);

}  // namespace gambol::app
