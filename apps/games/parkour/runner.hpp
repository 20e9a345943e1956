#pragma once

#include <gambol/character/moves/air_jump.hpp>
#include <gambol/character/moves/crouch_slide.hpp>
#include <gambol/character/moves/dash.hpp>
#include <gambol/character/moves/ladder.hpp>
#include <gambol/character/moves/rope_swing.hpp>
#include <gambol/character/moves/wall_run.hpp>
#include <gambol/character/parkour.hpp>

#include "games/parkour/course.hpp"
#include "shell/kit/figure.hpp"
#include "shell/kit/third_person.hpp"
#include "stage/stage.hpp"

namespace gambol::app::rooftops {

using AllMoves = character::ModeSet<moves::Dash, moves::ZipLine, moves::RopeSwing, parkour::Parkour, moves::Ladder,
                                    moves::WallRun, moves::CrouchSlide, moves::AirJump>;

/// The zip line and the hook that the traverse key would grab.
struct RiggingInReach {
    std::optional<moves::ZipLine::Cable> cable{};
    std::optional<character::Anchor> hook{};
};

[[nodiscard]] RiggingInReach find_rigging(const Rigging& rigging, const AllMoves::Settings& settings,
                                          const character::State& body);

/// The player: a parkour character with its controls, its camera, its looks and its prompts.
class Runner {
public:
    Runner();

    /// Puts the runner at rest at `pose`, with the camera behind.
    void spawn(const Pose& pose);
    /// Call it after `Stage::step`.
    void step(float dt, Stage& stage, Feedback& feedback);
    /// The parts of `step` before and after the character's own step, for a game that steps `all` by itself.
    [[nodiscard]] AllMoves::Input read_input(float dt);
    void show(const AllMoves::Events& events, const World& world, float dt, Feedback& feedback);
    void follow(const World& world, const FrameInfo& frame, float dt);
    /// Adds the view, the figure, the prompt and any debug drawing.
    void draw(const World& world, const FrameInfo& frame, Scene& scene, Hud& hud) const;

    [[nodiscard]] const Position& feet() const { return state.body.pose.position; }
    /// What the traverse key would do now.
    [[nodiscard]] const parkour::Offer& offer() const { return offer_; }
    [[nodiscard]] std::uint64_t hash(std::uint64_t seed) const;
    [[nodiscard]] std::vector<Tunable> tunables();

    /// Whether the traverse key would take hold of a cable or a hook now.
    [[nodiscard]] bool has_rigging_in_reach() const { return in_reach_.cable || in_reach_.hook; }

    AllMoves::Settings all_settings;
    AllMoves::State all;
    /// These are copies of the parkour part of `all_settings` and `all`. They are refreshed after each step, for
    /// parkour's checks and for the figure.
    parkour::Settings settings = parkour::runner_preset();
    parkour::State state;
    Rigging rigging;
    ThirdPerson controls;
    Figure figure;

private:
    void react_to_moves(const AllMoves::Events& events, Feedback& feedback) const;
    void react(const parkour::Event& event, Feedback& feedback);
    void draw_prompt(Hud& hud) const;
    void draw_probes(const World& world, Scene& scene, Hud& hud) const;

    std::unique_ptr<parkour::Cache> cache_ = std::make_unique<parkour::Cache>();
    parkour::Offer offer_;
    RiggingInReach in_reach_;
    parkour::Event refusal_;
    float step_time_ = 0.0f;        ///< s
    float traverse_buffer_ = 0.0f;  ///< s left.
    float refusal_shown_ = 0.0f;    ///< s left.
    /// The stick is still held from going over an edge, and must not climb back up.
    bool awaits_release_ = false;
    bool leaping_ = false;
};

}  // namespace gambol::app::rooftops
