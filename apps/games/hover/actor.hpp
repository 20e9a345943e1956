#pragma once

#include <memory>

#include <gambol/core/clock.hpp>

#include "games/hover/rules.hpp"

namespace gambol::app::shooter {

class Battle;

/// Each role uses the part of this that it needs.
struct ActorState {
    Pose pose{};      ///< The middle of the body, where missiles aim.
    Vec3 velocity{};  ///< m/s
    combat::HealthState health{};
    bool active = false;   ///< An active actor acts, and can be locked on to and hurt if it is mortal.
    bool gone = false;     ///< Dead, or removed by a stage.
    bool engaged = false;  ///< The actor is attacking the player.
    combat::TurretState turret{};
    combat::WeaponState weapon{};
    float timer = 0.0f;   ///< s
    float charge = 0.0f;  ///< The progress (0..1) of a laser's charge or a bomb's fall, or 0 if there is none.
    Position goal{};      ///< Where the laser or the bomb will strike.
    Random random{};
};

void visit_fields(ActorState& state, FieldVisitor& field);

/// Any entity on the map other than the player. The battle manages each one's body, health, targeting and activation,
/// so a new enemy only has to define its shape and its behaviour.
class Actor {
public:
    /// The actor stands on `ground`.
    Actor(Kind its_kind, const Position& ground, float middle_height);
    Actor(const Actor&) = delete;
    Actor& operator=(const Actor&) = delete;
    virtual ~Actor() = default;

    /// Returns the collision shape, centred on the actor's pose, or nothing if the actor does not collide.
    [[nodiscard]] virtual std::optional<Shape> shape() const = 0;
    /// An actor that moves is absent while it is dormant. Its body follows `state.pose`.
    [[nodiscard]] virtual bool moves() const { return false; }
    /// It is called once, after all the fixed colliders have been added.
    virtual void build_navigation(const Moon& /*moon*/, std::span<const ColliderDescription> /*obstacles*/) {}
    /// Called each step while it is active.
    virtual void act(float /*dt*/, Battle& /*battle*/) {}
    [[nodiscard]] virtual std::uint64_t hash(std::uint64_t seed) const { return hash_fields(state, seed); }

    [[nodiscard]] const Position& position() const { return state.pose.position; }
    [[nodiscard]] bool present() const { return !state.gone && (state.active || !moves()); }

    const Kind kind;
    const Position home;  ///< On the ground.
    ActorState state;

    // The battle sets these.
    combat::EntityId id;
    BodyId body;
    std::vector<combat::EntityId> guards;
    std::vector<combat::EntityId> power_sources;
    std::vector<combat::EntityId> wakes_after;  ///< The actor wakes when the last of these is gone.
    Interpolated<Pose> drawn;
};

/// Makes an actor for one of the built-in roles.
[[nodiscard]] std::unique_ptr<Actor> make_actor(const Kind& kind, const Position& ground);

}  // namespace gambol::app::shooter
