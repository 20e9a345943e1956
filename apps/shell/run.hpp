#pragma once

#include <map>

#include "shell/game.hpp"

namespace gambol::app {

class JsonWriter;

/// Runs a game on its fixed-step clock: it turns each frame's input into an update and steps, and counts the events. It
/// needs no window.
class Run {
public:
    explicit Run(std::unique_ptr<Game> game) : game_(std::move(game)) {}

    [[nodiscard]] Game& game() { return *game_; }
    [[nodiscard]] const Game& game() const { return *game_; }

    /// Runs one frame of `seconds` real time, and adds its side effects to `feedback`.
    void frame(const Devices& devices, double seconds, Feedback& feedback);
    /// These run a frame in parts, so that the caller can stop between its steps. `next_step` returns false if no more
    /// steps are due, and `end_frame` runs any that remain.
    void begin_frame(const Devices& devices, double seconds);
    bool next_step(Feedback& feedback);
    void end_frame(Feedback& feedback);
    /// Runs one frame that is exactly one step long, with the controls that `virtual_input` holds.
    void step(VirtualInput& virtual_input, Feedback& feedback, Vec2 screen = Hud{}.size);
    /// Tells the game that every control was let go, as when it is paused.
    void release_controls();
    /// Replaces the contents of `scene` and `hud`. `with_debug` adds debug drawing, and does not affect the game's
    /// steps.
    void draw(Scene& scene, Hud& hud, bool with_debug = false) const;

    /// Returns the game time in seconds.
    [[nodiscard]] double seconds() const { return clock_.time - due_.steps * double{due_.dt}; }
    [[nodiscard]] FrameInfo frame_info() const;
    [[nodiscard]] std::uint64_t frames() const { return frames_; }
    [[nodiscard]] std::uint64_t steps() const { return clock_.steps - due_.steps; }
    [[nodiscard]] const std::map<std::string, int>& events() const { return events_; }

    bool debug = false;
    std::function<void(const Game& game)> after_step{};
    Quality quality = Quality::high;

private:
    void update(const Devices& devices, float seconds);

    std::unique_ptr<Game> game_;
    ClockState clock_;
    ClockFrame due_;  ///< What is left to do in this frame.
    std::uint64_t frames_ = 0;
    float blend_ = 1.0f;
    double drawn_time_ = 0.0;
    Devices since_frame_;
    Devices since_step_;
    Devices virtual_devices_;
    std::map<std::string, int> events_;
};

/// Writes the JSON objects "events" and "readings".
void write_score(const std::map<std::string, int>& events, const std::vector<Reading>& readings, JsonWriter& json);

/// Makes the game, and applies `options.preset` to it.
[[nodiscard]] Result<std::unique_ptr<Game>> start_game(const GameEntry& entry, const GameOptions& options);

}  // namespace gambol::app
