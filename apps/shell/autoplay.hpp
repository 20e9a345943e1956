#pragma once

#include "shell/run.hpp"

namespace gambol::app {

struct AutoplayOptions {
    bool zero_inputs = false;              ///< The autopilot runs, but its input does not reach the game.
    std::optional<float> time_limit = {};  ///< s. If absent, the game's own limit applies.
    Vec2 screen{1280.0f, hud_height};      ///< The HUD's size.
    bool debug = false;
    float moment_interval = 0.0f;  ///< s. If above 0, a moment is also marked at this interval.
    /// Called at each named moment, and at "start" and "end". A failure ends the run.
    std::function<Result<void>(const std::string& moment, const Run& run)> on_moment{};
    /// Called after each step. A failure ends the run.
    std::function<Result<void>(const Run& run)> on_step{};
};

struct AutoplayReport {
    bool won = false;
    double seconds = 0.0;  ///< s of game time.
    std::uint64_t state_hash = 0;
    std::map<std::string, int> events{};
    std::vector<Reading> readings{};
    std::vector<std::string> moments{};
};

/// Lets the game's autopilot play until it wins, loses or runs out of time.
[[nodiscard]] Result<AutoplayReport> autoplay(const GameEntry& entry, const GameOptions& game_options = {},
                                              const AutoplayOptions& options = {});

}  // namespace gambol::app
