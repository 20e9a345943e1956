#pragma once

#include <gambol/camera/chase.hpp>
#include <gambol/character/crowd.hpp>

#include "games/ship/bodies.hpp"
#include "games/ship/station.hpp"
#include "shell/kit/level_look.hpp"
#include "shell/kit/particles.hpp"
#include "shell/kit/props.hpp"
#include "shell/kit/third_person.hpp"
#include "shell/kit/timer.hpp"

namespace gambol::app {

[[nodiscard]] GameEntry ship_entry();

namespace ship {

/// What the player has to do next. The first four are the gates, in order.
enum class Goal : std::uint8_t { level_slot, upright_slot, tilted_slot, door, landing, stairs, corner, nest, done };

/// The ship or the creature. Both are members of a crowd, so they collide with each other.
struct Actor {
    character::Settings settings{};
    character::State state{};
    Pose before{};                  ///< Where the body was drawn a step ago.
    float bend = 0.0f;              ///< The ship's fold or the creature's pitch.
    bool uses_one_capsule = false;  ///< One capsule collides in place of its parts.
    std::unique_ptr<character::Cache> cache = std::make_unique<character::Cache>();
};

/// Fly a ship through a station's slots, land it, and walk a long creature to its nest. In a level from a file
/// there are no goals and one body at a time: the creature takes the ship's place wherever that lands.
class ShipGame final : public Game {
public:
    [[nodiscard]] static Result<std::unique_ptr<Game>> make(const GameOptions& options);
    ShipGame();

    void update(const Devices& devices, float dt) override { controls_.update(devices, dt); }
    void step(const Devices& devices, float dt, Feedback& feedback) override;
    void follow(const FrameInfo& frame, float dt) override;
    void draw(const FrameInfo& frame, Scene& scene, Hud& hud) const override;

    [[nodiscard]] Outcome outcome() const override { return timer_.outcome(); }
    [[nodiscard]] std::uint64_t state_hash() const override;
    [[nodiscard]] Autopilot autopilot() const override;
    [[nodiscard]] std::vector<Reading> readings() const override;
    [[nodiscard]] std::vector<Watched> watched() const override;
    [[nodiscard]] std::vector<Tunable> tunables() override;
    void carry_on_from(const Game& before) override;
    [[nodiscard]] input::Mapper* mapper() override { return &controls_.mapper; }

    [[nodiscard]] Goal goal() const { return goal_; }
    [[nodiscard]] Position goal_place() const;
    [[nodiscard]] bool on_foot() const { return goal_ > Goal::landing; }
    /// Returns the body that the player controls now.
    [[nodiscard]] const Actor& actor() const { return on_foot() ? creature_ : ship_; }
    /// rad/s about the ship's own axes.
    [[nodiscard]] Vec3 spin() const { return spin_; }
    [[nodiscard]] bool wants_folded() const { return wants_folded_; }
    [[nodiscard]] const ThirdPerson& controls() const { return controls_; }
    [[nodiscard]] View view() const { return on_foot() ? controls_.view() : view_of(chase_shot_); }
    [[nodiscard]] const World& world() const { return stage_->world(); }

private:
    [[nodiscard]] Actor& steered() { return on_foot() ? creature_ : ship_; }
    [[nodiscard]] BodyId self() const { return character::Crowd::id_of(on_foot() ? 1 : 0); }

    [[nodiscard]] character::Input read_flight(float dt);
    /// Gives the player's body new parts if there is room, and says whether there was.
    bool reshape(float bend, bool uses_one_capsule, float max_push);
    void fold_wings(float dt, Feedback& feedback);
    void follow_slope(float dt);
    void swap_outline(Feedback& feedback);
    void move(const character::Input& input, float dt, Feedback& feedback);
    [[nodiscard]] bool has_reached_goal() const;
    void take_next_goal(Feedback& feedback);
    void set_goal(Goal goal);
    void follow_level_rules(Feedback& feedback);
    void respawn();
    void notify(std::string text);
    [[nodiscard]] bool is_present(const Actor& body) const { return !level_ || &body == &actor(); }
    void draw_goals(const View& view, Hud& hud) const;
    void draw_hud(const View& view, Hud& hud) const;

    std::unique_ptr<Stage> stage_ = make_game_stage();
    Station station_;
    std::optional<StagedLevel> level_;  ///< If present, it replaces the station.
    character::Crowd crowd_{stage_->world()};
    Actor ship_{ship_settings()};
    Actor creature_{creature_settings()};
    ThirdPerson controls_;
    Goal goal_ = Goal::level_slot;
    Vec3 spin_;
    Vec2 mouse_turn_;  ///< The mouse's turn (rad) that has not been applied yet.
    bool wants_folded_ = false;
    Timer timer_;

    // The rest affects only picture and sound.
    camera::ChaseState chase_;
    camera::Shot chase_shot_;
    Particles sparks_;
    float thrust_ = 0.0f;
    float walked_ = 0.0f;
    double scraped_at_ = -1.0;  ///< s
    std::string notice_;
    double noticed_at_ = 0.0;  ///< s
};

}  // namespace ship
}  // namespace gambol::app
