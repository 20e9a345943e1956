#pragma once

// A third-person player for any game. `Player` is the whole of it; a game that steps the character in its own way uses
// a `ThirdPerson` and a `Figure`, as `Player` does.

#include "common/explore_preset.hpp"
#include "shell/kit/figure.hpp"
#include "shell/kit/third_person.hpp"
#include "stage/stage.hpp"

namespace gambol::app {

/// A character, its looks, its camera and its controls.
class Player {
public:
    explicit Player(input::InputMap bindings = player_bindings()) : controls(std::move(bindings)) {}

    /// At rest at `pose`, with the camera behind.
    void spawn(const Pose& pose);
    /// For `Game::carry_on_from`: where `before` is, with its view, and still flying if it was.
    void carry_on_from(const Player& before);
    /// Call `controls.read`, change what the game wants to, and pass it here, after `Stage::step`. It applies the
    /// character's pushes to `stage`.
    void step(const character::Input& input, float dt, Stage& stage, Feedback& feedback);
    void follow(const World& world, const FrameInfo& frame, float dt);
    /// Adds the view, the figure and any debug drawing.
    void draw(const World& world, const FrameInfo& frame, Scene& scene, Hud& hud) const;

    [[nodiscard]] std::uint64_t hash(std::uint64_t seed = 0) const;
    /// "x", "y", "z", "speed", "grounded", and the camera's "yaw" and "pitch" in degrees.
    [[nodiscard]] std::vector<Reading> readings() const;
    [[nodiscard]] std::vector<Watched> watched() const;
    /// "character", "camera" and "look".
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
