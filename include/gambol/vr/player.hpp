#pragma once

// A tracked player with a body. Each fixed step, around the game's own physics step:
//
//     const float dt = player.before_physics(input, real_dt, events);
//     physics.step(dt);
//     player.after_physics(events);
//
// The game may add, move and destroy its own bodies at any point between those calls.

#include <memory>
#include <span>

#include <gambol/vr/events.hpp>
#include <gambol/vr/state.hpp>

namespace gambol::vr {

/// Lets a game decide where teleports may go. It is called within a step, so it must give the same answers in a replay.
class TeleportRules {
public:
    virtual ~TeleportRules() = default;

    /// Replaces the thrown arc from `hand`, and says whether it did. The body still checks the target for room.
    [[nodiscard]] virtual bool search(const Pose& /*hand*/, Arc& /*arc*/) const { return false; }
    /// Vetoes a target, as by a navigation mesh.
    [[nodiscard]] virtual bool allows(const Position& /*target*/) const { return true; }
};

/// Where the player starts, and returns to on `Commands::respawn`.
struct Spawn {
    Position position{};  ///< Of the play space's origin.
    float yaw = 0.0f;     ///< Degrees about the up direction. With +Y up, 0 faces -Z.
    /// What each link gives as Jolt's `GetUserData` or Bullet's `getUserPointer`.
    std::uint64_t user_data = 0;
};

/// What a player without `Dynamics` asks the game to do to a dynamic body that it holds, pulls or walks into.
struct Push {
    BodyId body{};
    Vec3 velocity{};             ///< m/s, to give its centre of mass.
    Vec3 angular_velocity{};     ///< rad/s, world axes.
    std::optional<Pose> pose{};  ///< Where to put it first, after a teleport or a snap turn.
};

namespace detail {
class Parts;
}

/// Owns the rig's bodies and joints, and removes them when destroyed. `World` and `Dynamics` must outlive it.
class Player {
public:
    /// Physical mode needs `dynamics`. Logical mode uses it, if given, in place of `pushes`.
    [[nodiscard]] static Result<Player> create(const Settings& settings, const World& world, Dynamics* dynamics,
                                               const Spawn& spawn = {});
    Player(Player&& other) noexcept;
    Player& operator=(Player&& other) noexcept;
    ~Player();

    /// Reads the input and sets the motors for a step of `real_dt` seconds. Returns the seconds that the game should
    /// then step its world by: `real_dt` times the time scale. A `real_dt` below 1e-6 changes nothing and
    /// gives 0, and one above 0.05 counts as 0.05. Only taking hold and letting go allocate.
    float before_physics(const Input& input, float real_dt, Events<Event>& events);
    /// Reads what the physics step did. Allocates nothing.
    void after_physics(Events<Event>& events);

    /// For the game to apply after each of those two calls. Always empty with `Dynamics`.
    [[nodiscard]] std::span<const Push> pushes() const;

    [[nodiscard]] const State& state() const;
    /// Rolls back to a state saved after `after_physics`. Then restore the physics engine's snapshot of that moment.
    void restore(const State& state);

    [[nodiscard]] const Settings& settings() const;
    /// Applies from the next step. A new mode or size rebuilds the rig, which older snapshots then do not fit.
    [[nodiscard]] Result<void> set_settings(const Settings& settings);

    /// Adds or replaces what is known of `traits.body`.
    [[nodiscard]] Result<void> describe(const ObjectTraits& traits);
    void forget(BodyId body);
    /// The player keeps the pointer, and does not own the rules. Null removes them.
    void set_teleport_rules(const TeleportRules* rules);

    /// The body of one part of the rig; null in logical mode.
    [[nodiscard]] BodyId body_of(Part part) const;
    /// Which link `body` is, or `Part::object`. It may be called from a contact listener, on any thread.
    [[nodiscard]] Part part_of(BodyId body) const;
    /// Rebuilds the rig with a dynamic body of the game's own, of any shape, as `part`. The settings give its mass. The
    /// built-in link returns when `body` is null, or is destroyed.
    [[nodiscard]] Result<void> set_link(Part part, BodyId body);

private:
    explicit Player(std::unique_ptr<detail::Parts> parts);

    std::unique_ptr<detail::Parts> parts_;
};

}  // namespace gambol::vr
