#pragma once

#include <gambol/combat/bus.hpp>

#include "games/hover/actor.hpp"
#include "games/hover/player.hpp"

namespace gambol::app::shooter {

/// A projectile's `style`.
enum class Shot : std::uint8_t { bullet, pellet, missile, enemy };

/// An event for the visual and sound effects. Cues never affect the simulation.
struct Cue {
    enum class Type : std::uint8_t {
        shot,       ///< `offset` is its direction.
        impact,     ///< `offset` is the surface's normal.
        deflected,  ///< An impact on something that cannot be hurt.
        laser,      ///< `offset` reaches to the beam's end.
        bomb,       ///< The cannon fires.
        blast,      ///< `size` is the radius.
        wreck,      ///< `size` is the radius.
        warp,       ///< Something appears or vanishes; `size` is its radius.
        wound,      ///< `size` is the damage to the player.
        repair,
        lock,  ///< `size` is the number of locks.
        jump,
        landing,  ///< `size` is the speed.
        objective,
    };

    Type type = Type::shot;
    Position position{};
    Vec3 offset{};
    float size = 0.0f;
    Shot shot = Shot::bullet;
};

/// The simulation of one mission or of free roam, without any rendering or input handling.
class Battle {
public:
    /// `rules` must outlive it. `mission` has passed `check_mission`, or has no stages.
    Battle(const Rules& rules, MissionFile mission, std::uint64_t seed = 1, Backend backend = default_backend());
    Battle(const Battle&) = delete;
    Battle& operator=(const Battle&) = delete;

    void step(const Controls& controls, float dt);

    /// Puts an actor in play, and wakes it unless it is to be `dormant`.
    Actor& add(std::unique_ptr<Actor> actor, bool dormant = false);

    // Actors and the player call these to affect the battle.
    void fire(const combat::WeaponSettings& weapon, const combat::WeaponInput& input, float dt,
              combat::WeaponState& state);
    void launch(const combat::ProjectileSettings& projectile, const combat::Shooter& shooter, const Position& muzzle,
                Vec3 direction, combat::EntityId target);
    void hurt(combat::EntityId victim, combat::Damage damage);
    void repair_player(float amount);
    void announce(const Cue& cue) { cues_.push_back(cue); }

    [[nodiscard]] combat::EventBus& bus() { return bus_; }
    [[nodiscard]] Stage& stage() { return *stage_; }
    [[nodiscard]] const World& world() const { return stage_->world(); }
    [[nodiscard]] const Moon& moon() const { return moon_; }
    [[nodiscard]] std::span<const ColliderDescription> boulders() const { return boulders_; }
    [[nodiscard]] const MissionFile& mission() const { return file_; }
    [[nodiscard]] const combat::MissionState& progress() const { return progress_; }
    [[nodiscard]] const Player& player() const { return player_; }
    [[nodiscard]] std::span<const std::unique_ptr<Actor>> actors() const { return actors_; }
    [[nodiscard]] const Actor& actor(combat::EntityId id) const { return *actors_[id.value - entity_id(0).value]; }
    /// Returns the entities that can be locked on to, which are those that can be hurt now.
    [[nodiscard]] const combat::TargetRegistry& targets() const { return targets_; }
    [[nodiscard]] const combat::ProjectilePool& projectiles() const { return projectiles_; }
    /// The cues of the last step.
    [[nodiscard]] std::span<const Cue> cues() const { return cues_; }
    /// Returns the time since the battle began, in seconds.
    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] std::uint64_t hash() const;

    /// Reports the current stage's objectives that still stand.
    void objectives(FunctionRef<void(const Actor&)> report) const;
    [[nodiscard]] bool is_guarded(const Actor& actor) const { return any_left(actor.guards); }

    float damage_taken = 1.0f;  ///< The difficulty's multiplier on damage to the player.

private:
    [[nodiscard]] Actor& actor_to_change(combat::EntityId id) { return *actors_[id.value - entity_id(0).value]; }
    [[nodiscard]] bool any_left(const std::vector<combat::EntityId>& ids) const;
    [[nodiscard]] bool can_be_hurt(const Actor& actor) const;
    void give_body(Actor& actor);
    void wake(Actor& actor);
    void take_away(Actor& actor);
    void step_actors(float dt);
    void step_projectiles(float dt);
    void follow_mission();

    MissionFile file_;
    Moon moon_;
    std::unique_ptr<Stage> stage_;
    std::vector<ColliderDescription> boulders_;
    std::vector<ColliderDescription> obstacles_;  ///< The boulders, and the bodies of actors that never move.
    Player player_;
    std::vector<std::unique_ptr<Actor>> actors_;
    combat::EventBus bus_;
    combat::TargetRegistry targets_;
    combat::ProjectilePool projectiles_;
    EventBuffer<combat::ProjectileHit, 512> hits_;
    std::optional<combat::Mission> mission_;
    combat::MissionState progress_;
    EventBuffer<combat::MissionEvent, 8 * combat::max_mission_entities> mission_events_;
    std::vector<Cue> cues_;
    Random random_;
    double time_ = 0.0;
};

}  // namespace gambol::app::shooter
