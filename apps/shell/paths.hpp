#pragma once

#include <string>
#include <string_view>

namespace gambol::app {

/// Returns the path of a user's file, under $XDG_CONFIG_HOME/gambol or ~/.config/gambol, or on Windows under
/// %APPDATA%/gambol. It creates nothing.
[[nodiscard]] std::string config_path(std::string_view name);

/// Returns the file's modification time, in arbitrary units, or 0 if the file is missing.
[[nodiscard]] long long file_stamp(const std::string& path);

}  // namespace gambol::app
