#pragma once

#include <map>

#include "shell/game.hpp"

namespace gambol::app {

class JsonWriter;

/// A game and its clock: turns frames of devices into updates and steps, and keeps the score. It needs no window.
class Run {
public:
    explicit Run(std::unique_ptr<Game> game) : game_(std::move(game)) {}

    [[nodiscard]] Game& game() { return *game_; }
    [[nodiscard]] const Game& game() const { return *game_; }

    /// One frame of `seconds` real time. It adds to `feedback`.
    void frame(const Devices& devices, double seconds, Feedback& feedback);
    /// The same in pieces, to stop between the steps of a frame. `next_step` is false if no more are due, and
    /// `end_frame` takes those that still are.
    void begin_frame(const Devices& devices, double seconds);
    bool next_step(Feedback& feedback);
    void end_frame(Feedback& feedback);
    /// One frame that is exactly one step long, with what `hands` hold.
    void step(Hands& hands, Feedback& feedback, Vec2 screen = Hud{}.size);
    /// Tells the game that every control was let go, as when it is paused.
    void release_controls();
    /// Replaces what `scene` and `hud` hold. `with_debug` adds debug drawing without the game's steps knowing.
    void draw(Scene& scene, Hud& hud, bool with_debug = false) const;

    /// s of game time.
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
    Devices by_hands_;
    std::map<std::string, int> events_;
};

/// Adds the objects "events" and "readings".
void write_score(const std::map<std::string, int>& events, const std::vector<Reading>& readings, JsonWriter& json);

/// Makes the game, and applies `options.preset` to it.
[[nodiscard]] Result<std::unique_ptr<Game>> start_game(const GameEntry& entry, const GameOptions& options);

}  // namespace gambol::app
