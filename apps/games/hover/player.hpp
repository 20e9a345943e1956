#pragma once

#include <gambol/core/clock.hpp>

#include "games/hover/rules.hpp"
#include "stage/stage.hpp"

namespace gambol::app::shooter {

class Battle;

/// What the pilot asks for in one step.
struct Controls {
    Vec3 move{};             ///< World axes, length 0..1.
    Position eye{};          ///< The position of the camera.
    Vec3 forward = -unit_z;  ///< The unit direction of the reticle.
    bool jump = false;
    bool gun = false;
    bool shotgun = false;
    bool lock = false;
};

struct PlayerState {
    Pose pose{};
    Vec3 velocity{};  ///< m/s
    hover::CraftState craft{};
    combat::HealthState health{};
    std::array<combat::TurretState, 2> turrets{};
    combat::WeaponState gun{};
    combat::WeaponState shotgun{};
    combat::LockState lock{};
    Position aim{};            ///< The point under the reticle.
    float since_hurt = 0.0f;   ///< s
    std::uint32_t spawns = 0;  ///< How often it has been put at the start.
};

void visit_fields(PlayerState& state, FieldVisitor& field);

/// Where the craft's two turrets pivot, in metres in its own frame.
inline constexpr std::array<Vec3, 2> turret_mounts{{{-0.85f, 0.55f, -0.3f}, {0.85f, 0.55f, -0.3f}}};

/// The player's craft: a rigid body on the stage, with its weapons and its health.
class Player {
public:
    /// `settings` and `stage` must outlive it. `start` is on the ground.
    Player(const PlayerSettings& settings, const Pose& start, Stage& stage);

    /// Call it after the stage has stepped.
    void step(const Controls& controls, float dt, Battle& battle);
    void hurt(const combat::Damage& damage, Battle& battle);
    void repair(float amount, Battle& battle);

    [[nodiscard]] const PlayerSettings& settings() const { return *settings_; }
    [[nodiscard]] const PlayerState& state() const { return state_; }
    [[nodiscard]] const Pose& start() const { return start_; }
    /// Null while the player is dead.
    [[nodiscard]] BodyId body() const { return body_; }
    [[nodiscard]] bool alive() const { return !state_.health.dead; }
    [[nodiscard]] const Position& position() const { return state_.pose.position; }
    [[nodiscard]] Vec3 velocity() const { return state_.velocity; }
    [[nodiscard]] float health_ratio() const { return combat::health_ratio(health_settings(), state_.health); }
    /// Returns the distance in metres. It is infinite while the player is dead, so that no enemy is in range.
    [[nodiscard]] float distance_from(const Position& point) const;

    // Returns the interpolated pose, for drawing.
    [[nodiscard]] Pose drawn_pose(float blend) const { return drawn_.at(blend); }
    [[nodiscard]] std::span<const hover::ThrusterContact> thrusters() const { return output_.thrusters; }

private:
    [[nodiscard]] combat::HealthSettings health_settings() const;
    void spawn();
    void fly(const Controls& controls, float dt, Battle& battle);
    void shoot(const Controls& controls, float dt, Battle& battle);
    void lock_on(const Controls& controls, float dt, Battle& battle);

    const PlayerSettings* settings_;
    Stage* stage_;
    Pose start_;
    BodyId body_;
    PlayerState state_;
    hover::CraftOutput output_;
    Interpolated<Pose> drawn_;
};

}  // namespace gambol::app::shooter
