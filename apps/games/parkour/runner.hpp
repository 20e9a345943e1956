#pragma once

#include "games/parkour/acts.hpp"
#include "shell/kit/third_person.hpp"
#include "stage/stage.hpp"

namespace gambol::app::rooftops {

/// The player: a parkour character with its controls, its camera, its looks and its prompts.
class Runner {
public:
    Runner();

    /// At rest at `pose`, with the camera behind.
    void spawn(const Pose& pose);
    /// After `Stage::step`.
    void step(float dt, Stage& stage, Feedback& feedback);
    void follow(const World& world, const FrameInfo& frame, float dt);
    /// Adds the view, the figure, the prompt and any debug drawing.
    void draw(const World& world, const FrameInfo& frame, Scene& scene, Hud& hud) const;

    [[nodiscard]] const Position& feet() const { return state.body.pose.position; }
    /// What the traverse key would do now.
    [[nodiscard]] const parkour::Offer& offer() const { return offer_; }
    [[nodiscard]] std::uint64_t hash(std::uint64_t seed) const;
    [[nodiscard]] std::vector<Tunable> tunables();

    parkour::Settings settings = parkour::runner_preset();
    parkour::State state;
    ThirdPerson controls;
    Figure figure;

private:
    [[nodiscard]] character::Input read_input(float dt);
    void react(const parkour::Event& event, Feedback& feedback);
    void draw_prompt(Hud& hud) const;
    void draw_probes(const World& world, Scene& scene, Hud& hud) const;

    std::unique_ptr<parkour::Cache> cache_ = std::make_unique<parkour::Cache>();
    parkour::Offer offer_;
    parkour::Event refusal_;
    float press_kept_ = 0.0f;      ///< s left.
    float refusal_shown_ = 0.0f;   ///< s left.
    bool awaits_release_ = false;  ///< The push that led over an edge is still held, and must not climb back up.
    bool leaping_ = false;
};

}  // namespace gambol::app::rooftops
