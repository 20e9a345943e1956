#pragma once

#include <span>

#include "shell/run.hpp"

namespace gambol::app {

/// The list of games. Behind it, the autopilot plays the one that has the focus.
class Launcher {
public:
    explicit Launcher(std::span<const GameEntry> games) : games_(games) {}

    [[nodiscard]] bool empty() const { return games_.empty(); }
    /// Adds an item for each game to `menu`, and returns the one that was chosen, if any.
    [[nodiscard]] const GameEntry* list(Menu& menu) const;
    /// Plays on for `seconds`, changing to the game whose title is `focused` once the focus has rested on it.
    void animate(const std::string& focused, Vec2 screen, double seconds);
    void draw(Scene& scene, Hud& hud) const;
    /// Lets go of the game that it shows.
    void stop();

private:
    void show(const GameEntry& entry);

    std::span<const GameEntry> games_;
    const GameEntry* shown_ = nullptr;
    std::unique_ptr<Run> run_;
    Autopilot autopilot_;
    Hands hands_;
    std::string focused_;
    double focus_time_ = 0.0;   ///< s for which the focus has not moved.
    double time_behind_ = 0.0;  ///< s that the game is behind.
};

}  // namespace gambol::app
