#pragma once

// A preset is a TOML file with a table for each of a game's tunables. It need give only what it changes.

#include <gambol/io/document.hpp>

#include "shell/game.hpp"

namespace gambol::app {

/// Returns a preset that holds every tunable.
[[nodiscard]] std::string preset_text(Game& game);

/// Names the first tunable field that is out of range or that its `validate` refuses.
[[nodiscard]] Result<void> check_tunables(Game& game);

/// On failure the game keeps the values that it had.
[[nodiscard]] Result<void> apply_preset(const io::Document& preset, Game& game);
[[nodiscard]] Result<void> apply_preset_text(const std::string& text, Game& game);
[[nodiscard]] Result<void> load_preset(const std::string& path, Game& game);

/// Where the tuning panel keeps a game's presets.
[[nodiscard]] std::string preset_folder(const std::string& game);

/// Returns `name` if it is a file, or else the path of the preset that the panel saved under that name.
[[nodiscard]] Result<std::string> find_preset(const std::string& name, const std::string& game);

}  // namespace gambol::app
