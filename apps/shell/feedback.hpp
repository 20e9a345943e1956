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

/// The side effects of a step: sounds, rumble, requests to the shell, and events for an autoplay run's report.
struct Feedback {
    struct Voice {
        Sound sound{};
        std::optional<Position> place{};  ///< A sound without a position is not spatialised.
        std::uint32_t channel = 0;        ///< It is 0 except for a sound from `hold`.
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
    bool restart = false;  ///< Restarts the game.
    /// Pauses the game and opens this page. Leaving the page resumes the game.
    ShellPage open = ShellPage::none;
    /// The shell keeps the best of these for each game, level and course.
    std::optional<Finish> finish{};

    void play(const Sound& sound, std::optional<Position> place = {}) { voices.push_back({sound, place}); }
    /// Keeps a continuous sound, such as an engine, playing on `channel` (> 0) for as long as this is called every
    /// step. The pitch, volume and position may change from call to call.
    void hold(std::uint32_t channel, const Sound& sound, std::optional<Position> place = {}) {
        voices.push_back({sound, place, channel});
    }
    /// Plays a short rising tune.
    void fanfare();
    /// Counts `event`, and plays a note whose pitch rises with `taken`.
    void collect(std::string_view event, std::size_t taken);
    /// Counts the event "respawned", and plays a chime.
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
