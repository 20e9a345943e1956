#pragma once

#include <optional>

#include <gambol/character/settings.hpp>
#include <gambol/character/state.hpp>
#include <gambol/core/events.hpp>
#include <gambol/mover/cache.hpp>

namespace gambol::character {

using mover::Cache;

/// What the player and the game want of one step. A value that is not finite counts as not given.
struct Input {
    Vec3 move{};  ///< The wanted direction in world axes, of length 0..1. Its upward part counts in flight and water.
    bool jump = false;       ///< True on the one step in which the button went down.
    bool jump_held = false;  ///< For `Settings::variable_jump`.
    bool crouch = false;
    bool sprint = false;
    bool traverse = false;      ///< True on the one step in which the button for added modes went down.
    bool drop_through = false;  ///< Lets go of one-way platforms.

    std::optional<Vec3> turn{};              ///< rad/s about the world axes. If given, it replaces `Settings::facing`.
    std::optional<Quat> control_rotation{};  ///< For `Facing::control`.
    std::optional<Mode> mode{};              ///< Switches to flying, or from it with walking or falling.
    Vec3 up = unit_y;                        ///< Against gravity, outside any gravity zone.
    Vec3 knock_back{};                       ///< m/s, added to the velocity once.
    std::optional<Vec3> root_motion{};       ///< m, world axes: this step's travel by an animation, in place of `move`.
    std::optional<Vec3> constraint_plane{};  ///< Replaces the setting for this step; zero lifts it.

    QueryFilter filter{};  ///< What the body collides with, and which zones it feels.
    BodyId self{};         ///< Its own proxy in the world or in a crowd, if it has one.
};

void visit_fields(Input& input, FieldVisitor& field);

enum class EventType : std::uint8_t {
    jumped,
    landed,       ///< `speed` is that of the impact.
    left_ground,  ///< Other than by a jump.
    crouched,
    stood_up,
    entered_water,  ///< Began to swim.
    left_water,
    entered_trigger,
    left_trigger,
    turn_blocked,  ///< On each step in which a turn is cut short; `part` is the one in the way.
    crushed,       ///< Once, as the squeeze begins; `body` is the one that moves.
    stuck,         ///< Once; `body` is the one that it is in.
    freed,         ///< No longer crushed or stuck.
    hit,           ///< A moving body has run into the character; `speed` is that at which the two closed.
    /// On each step in which the body is in more than `max_triggers`; `body` is the first that is not tracked.
    too_many_triggers,
    /// `Output::impulses` had no room for a push on `body`, at `point` along `normal`; `speed` holds its size in N s.
    impulse_dropped,
};

[[nodiscard]] Names choice_names(EventType type);

struct Event {
    EventType type = EventType::jumped;
    BodyId body{};  ///< The other body, if there is one.
    Position point{};
    Vec3 normal{};
    float speed = 0.0f;     ///< m/s
    std::int32_t part = 0;  ///< An index into `colliding_parts`.

    friend bool operator==(const Event&, const Event&) = default;
};

void visit_fields(Event& event, FieldVisitor& field);

/// The capsules that collide now, in the body's frame.
[[nodiscard]] mover::Parts colliding_parts(const Settings& settings, const State& state);

struct Output {
    FixedVector<Impulse, 8> impulses{};         ///< For the host to apply to dynamic bodies.
    FixedVector<mover::Contact, 8> blockers{};  ///< What got in the way of the body's own motion, in order.
    float fraction = 1.0f;                      ///< The fraction of that motion made before the first of them.
    mover::Stats stats{};
};

/// Advances by `dt` seconds, after the host has moved its world. A `dt` that is not above 0 changes nothing, and one
/// above 1 counts as 1. Allocates nothing and only reads `world`, so separate characters may step in parallel.
Output step(const Settings& settings, const Input& input, const World& world, float dt, State& state, Cache& cache,
            Events<Event>& events);

}  // namespace gambol::character
