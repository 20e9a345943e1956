#pragma once

// What the commands that run games read from the command line.

#include "cli/command.hpp"
#include "shell/game.hpp"

namespace gambol::app {

/// A game, and how to start it.
struct GameChoice {
    GameEntry entry{};
    GameOptions options{};
    std::string source{};  ///< The name or absolute path that `find_game` takes.
};

/// `source` is a game's name or a scenario's path.
[[nodiscard]] Result<GameEntry> find_game(const std::string& source);

/// Reads the options of `game_options`, and the first operand, which names a game, a level or a scenario.
[[nodiscard]] Result<GameChoice> choose_game(const Arguments& arguments);

struct PictureChoice {
    int width = 1280;  ///< Pixels.
    int height = 720;
    std::optional<Quality> quality{};
    bool debug = false;

    /// Returns the size of the HUD in a picture of this shape.
    [[nodiscard]] Vec2 screen() const {
        return {hud_height * static_cast<float>(width) / static_cast<float>(height), hud_height};
    }
};

/// Reads the options of `picture_options`.
[[nodiscard]] Result<PictureChoice> choose_picture(const Arguments& arguments);

[[nodiscard]] std::vector<Option> game_options();
[[nodiscard]] std::vector<Option> picture_options();
[[nodiscard]] std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists);

/// Prints the error as `warn` does, and returns `exit_failure`.
[[nodiscard]] int fail(const Error& error);

/// Runs every game's autopilot offscreen, saves screenshots in a folder for each game, and prints the results.
[[nodiscard]] int autoplay_all(const std::string& folder, const PictureChoice& picture);

}  // namespace gambol::app
