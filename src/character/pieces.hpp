#pragma once

// What the files of this folder fraction beyond the public pieces in modes.hpp.

#include <gambol/character/modes.hpp>

namespace gambol::character::detail {

[[nodiscard]] constexpr bool is_basic(Mode mode) { return mode <= Mode::swimming; }

/// Whether the game has put the body where it is: on the first step, and after a teleport.
[[nodiscard]] constexpr bool was_placed(const State& state) {
    return !state.started || state.pose.position != state.last_position;
}

[[nodiscard]] constexpr Event event_at(EventType type, const mover::Contact& contact, float speed = 0.0f) {
    return {type, contact.body, contact.point, contact.normal, speed, contact.part};
}

/// An event at the body's origin.
[[nodiscard]] constexpr Event event_of(EventType type, const State& state, BodyId body = {}) {
    return {type, body, state.pose.position, state.up};
}

// step.cpp

/// Takes up the wanted mode, knock-back and layered moves, for a body that an added mode held until after `begin`.
void take_orders(Step& step);

// layered.cpp

/// Whether a layered move or root motion has a part in this step.
[[nodiscard]] inline bool is_layered(const Input& input, const State& state) {
    return input.root_motion || state.layers.replaced != Replaced::nothing || !state.layers.moves.empty();
}
/// Before a basic mode: puts the travel of the move that replaces the stick, if one does, in `input.root_motion`.
void take_layers(Step& step);
/// After any mode: moves the body by the moves that add, and ends those whose time is up.
void finish_layers(Step& step);
/// Whether a move that replaces the stick has yet to have its first step.
[[nodiscard]] bool has_new_replacement(const Layers& layers);
/// Whether an additive move is strong enough to knock the body out of an anchored mode.
[[nodiscard]] bool breaks_grip(const Layers& layers);
/// m/s that the body would have if the move that replaces the stick ended now.
[[nodiscard]] Vec3 velocity_without_replacement(Step& step);
/// Ends the moves that replace the stick, and leaves the velocity as it is.
void drop_replacements(Layers& layers);

// modes.cpp

/// m/s that pushing the stick to `move` asks for, on the ground or in flight.
[[nodiscard]] Vec3 wanted_velocity(Vec3 move, const Step& step);

// slide.cpp

/// A move by the settings, in which a negligible travel or turn is none.
[[nodiscard]] mover::Move move_of(Vec3 travel, Vec3 turn, mover::Footing footing, const Step& step);
/// Sweeps the body as the settings say, and changes nothing.
[[nodiscard]] mover::MoveResult try_move(const mover::Move& wanted, Step& step);
/// Takes on the result of `wanted`: its pose, its pushes on dynamic blockers, and the clipped velocity.
void accept(const mover::MoveResult& moved, const mover::Move& wanted, Step& step);
/// Clips the body's own velocity and its base velocity against `blockers`.
void clip_velocities(std::span<const mover::Contact> blockers, const mover::Move& wanted, Step& step);
/// Adds the turn of a second pass to the result of the first.
void add_turn(const mover::MoveResult& turned, mover::MoveResult& moved);
/// m/s, of the other body at `contact`.
[[nodiscard]] Vec3 velocity_at(const mover::Contact& contact, const Step& step);

// hits.cpp

/// Exchanges momentum with the dynamic bodies that have run into the character, or right through it.
void resolve_hits(Step& step);
/// Does the same for a dynamic `blocker` of the character's own move, if that is flying at it, and says whether it was.
bool resolve_head_on_hit(const mover::Contact& blocker, Step& step);

// dynamic_bodies.cpp

/// Adds `impulse` to the output, or reports that there is no room for it.
void add_impulse(const Impulse& impulse, Step& step);
/// Pushes `blocker` as hard as the character's motion and `turn` (axis times radians) ask.
void push_blocker(const mover::Contact& blocker, Vec3 turn, Step& step);
/// Pushes the body of `contact`, if it is dynamic, out of the way of a character that moves at `velocity`.
void push(const mover::Contact& contact, Vec3 velocity, Step& step);
/// Goes on pushing a dynamic body that is no longer quite in the way. At a high tick rate most ticks are like that.
void keep_pushing(Step& step);
/// Puts the character's weight on dynamic ground.
void apply_weight(Step& step);

// ground.cpp

/// Moves the body as its ground has moved since the last step.
void follow_ground(Step& step);
/// At the end of a step, takes from a walker's base velocity what walls have kept it from following.
void clip_base_velocity(Step& step);
/// Starts to walk on `ground`, and reports the landing.
void land(const mover::Contact& ground, Step& step);
/// Finds the ground under a walker that the game has placed.
void find_initial_ground(Step& step);

// zones.cpp

struct WaterContact {
    BodyId zone{};
    float immersion = 0.0f;  ///< 0..1, the mean over the parts by their volumes.
    float height = 0.0f;     ///< m, the mean height of the parts by their volumes.
    Vec3 velocity{};         ///< m/s, of the water.
};

[[nodiscard]] WaterContact measure_water(const Step& step);
/// Starts or stops swimming.
void update_swimming(Step& step);
/// Reports the triggers entered and left on the way from the step's start.
void update_triggers(Step& step);
[[nodiscard]] std::optional<Vec3> zone_gravity_at(const Position& point, const World& world, const QueryFilter& filter);

/// A swimmer floats this much deeper than the immersion at which it starts to swim, and wades again this much
/// shallower.
inline constexpr float immersion_margin = 0.05f;

}  // namespace gambol::character::detail
