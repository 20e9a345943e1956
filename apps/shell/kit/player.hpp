#pragma once

// A third-person player for any game. A game that steps the character in its own way can use a `ThirdPerson` and a
// `Figure` directly, as `Player` does.

#include "common/explore_preset.hpp"
#include "shell/kit/figure.hpp"
#include "shell/kit/third_person.hpp"
#include "stage/stage.hpp"

namespace gambol::app {

/// A character, its looks, its camera and its controls.
class Player {
public:
    explicit Player(input::InputMap bindings = player_bindings()) : controls(std::move(bindings)) {}

    /// Puts the player at rest at `pose`, with the camera behind.
    void spawn(const Pose& pose);
    /// For `Game::carry_on_from`: copies the position and the view of `before`, and whether it was flying.
    void carry_on_from(const Player& before);
    /// Steps the character, and applies its impulses to `stage`. Call it after `Stage::step`, with the input from
    /// `controls.read`, which the game may change first.
    void step(const character::Input& input, float dt, Stage& stage, Feedback& feedback);
    void follow(const World& world, const FrameInfo& frame, float dt);
    /// Adds the view, the figure and any debug drawing.
    void draw(const World& world, const FrameInfo& frame, Scene& scene, Hud& hud) const;

    [[nodiscard]] std::uint64_t hash(std::uint64_t seed = 0) const;
    /// Returns "x", "y", "z", "speed", "grounded", and the camera's "yaw" and "pitch" in degrees.
    [[nodiscard]] std::vector<Reading> readings() const;
    [[nodiscard]] std::vector<Watched> watched() const;
    /// Returns the tunables "character", "camera" and "look".
    [[nodiscard]] std::vector<Tunable> tunables();

    character::Settings settings = explore_preset();
    character::State state;
    EventBuffer<character::Event> events;  ///< The events of the last step.
    ThirdPerson controls;
    Figure figure;

private:
    character::Output output_;  ///< The output of the last step.
    std::unique_ptr<character::Cache> cache_ = std::make_unique<character::Cache>();
};

}  // namespace gambol::app
