#pragma once

// A player's bindings as a TOML file.

#include <gambol/input/input_map.hpp>
#include <gambol/io/toml.hpp>

namespace gambol::io {

[[nodiscard]] Result<input::InputMap> load_bindings(const std::string& path);

/// Writes atomically. Refuses a map that could not be loaded again.
[[nodiscard]] Result<void> save_bindings(const std::string& path, const input::InputMap& map);

}  // namespace gambol::io
