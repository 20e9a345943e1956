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
    /// Advances the background game by `seconds`. It switches to the game whose title is `focused` once the focus has
    /// stayed there for a moment.
    void animate(const std::string& focused, Vec2 screen, double seconds);
    void draw(Scene& scene, Hud& hud) const;
    /// Destroys the background game.
    void stop();

private:
    void show(const GameEntry& entry);

    std::span<const GameEntry> games_;
    const GameEntry* shown_ = nullptr;
    std::unique_ptr<Run> run_;
    Autopilot autopilot_;
    VirtualInput virtual_input_;
    std::string focused_;
    double focus_time_ = 0.0;   ///< s for which the focus has not moved.
    double time_behind_ = 0.0;  ///< The time (s) that the game has yet to simulate.
};

}  // namespace gambol::app
