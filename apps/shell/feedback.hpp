#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gambol/core/math.hpp>

#include "shell/devices.hpp"
#include "shell/sound.hpp"

namespace gambol::app {

/// The pages of the shell's own menu that a game may open.
enum class ShellPage : std::uint8_t { none, pause, options, bindings };

/// All that a step tells the outside: the player's ears and hands, and an autoplay run's report.
struct Feedback {
    struct Voice {
        Sound sound{};
        std::optional<Position> place{};  ///< A sound without a place plays in both ears.
        std::uint32_t channel = 0;        ///< 0 unless held.
    };
    struct Rumble {
        float low = 0.0f;
        float high = 0.0f;
        float seconds = 0.0f;
        int gamepad = any_gamepad;
    };
    /// A run against the clock that has just been won.
    struct Finish {
        double seconds = 0.0;
        std::string course{};  ///< Names the course in a game that has several, such as missions.
    };

    std::vector<Voice> voices{};
    std::vector<Rumble> rumbles{};
    std::vector<std::string> events{};
    std::vector<std::string> moments{};
    bool quit = false;     ///< Leaves the game.
    bool restart = false;  ///< Makes the game anew.
    /// Pauses on that page. Leaving the page goes back to the game.
    ShellPage open = ShellPage::none;
    /// The shell keeps the best of these for each game, level and course.
    std::optional<Finish> finish{};

    void play(const Sound& sound, std::optional<Position> place = {}) { voices.push_back({sound, place}); }
    /// Keeps a sound such as an engine going on `channel` (> 0) for as long as it is called every step. Pitch, volume
    /// and place may change from call to call.
    void hold(std::uint32_t channel, const Sound& sound, std::optional<Position> place = {}) {
        voices.push_back({sound, place, channel});
    }
    /// A short rising tune.
    void fanfare();
    /// Counts `event`, with a note that is higher the more have been `taken`.
    void collect(std::string_view event, std::size_t taken);
    /// Counts "respawned", with a chime.
    void respawn();
    /// `low` and `high` are the two motors' strengths, 0..1. By default it shakes the gamepad that was last used.
    void rumble(float low, float high, float seconds, int gamepad = any_gamepad) {
        rumbles.push_back({low, high, seconds, gamepad});
    }
    /// Adds one to the report's count of this event, such as "jumped".
    void count(std::string_view event) { events.emplace_back(event); }
    /// Marks this step as worth a screenshot, the first time that `name` (letters, digits, - and _) is given.
    void moment(std::string_view name) { moments.emplace_back(name); }
};

}  // namespace gambol::app
