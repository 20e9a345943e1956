#pragma once

#include <gambol/character/parkour_settings.hpp>
#include <gambol/character/state.hpp>

namespace gambol::parkour {

/// Why a move was refused or interrupted.
enum class Reason : std::uint8_t {
    none,
    // These four mean that the move does not apply, and raise no event.
    nothing_there,
    switched_off,
    in_the_air,
    busy,

    not_climbable,
    too_loose,
    too_fast,
    too_far,
    too_low,
    too_high,
    too_deep,
    too_flat,
    drop_too_small,
    no_wall,
    no_ground,
    too_steep,
    no_room,
    no_headroom,
    path_blocked,
    hold_lost,
    overridden,
};

[[nodiscard]] Names choice_names(Reason reason);
/// For a designer to read, such as "no headroom at the landing".
[[nodiscard]] std::string_view describe(Reason reason);

/// The way that a move goes. Points and rotations are in `frame`, which rides on `carrier`.
struct Path {
    Pose frame{};
    BodyId carrier{};  ///< Null where the path stays still.
    Pose carrier_pose{};
    FixedVector<Vec3, 16> points{};  ///< m, of the centre of the capsule's lower sphere.
    Quat start_rotation{};
    Quat end_rotation{};
    Vec3 hand{};            ///< m: where the hands go.
    Vec3 normal{};          ///< Unit length, out of the wall or the obstacle's face.
    Vec3 target{};          ///< m: where the body's origin ends.
    Vec3 exit_velocity{};   ///< m/s
    float duration = 0.0f;  ///< s
    character::Mode ends_in = character::Mode::walking;
    float turn_span = 1.0f;   ///< The fraction of the way by which the body has made its turn.
    float entry_pace = 0.0f;  ///< 0..2: the speed at the start of a move that eases out, over its mean speed.
    /// Which of its move's clips paces it, counting only those, in the order of `MoveSettings::root_motion`.
    std::uint32_t clip = 0;
};

/// What the hands hold, in world space as the step ended.
struct Hold {
    BodyId body{};
    Position point{};  ///< The mean of the contacts with a wall, or the point on a ledge's edge.
    Vec3 normal{};     ///< Unit length, out of the wall.
    float gap = 0.0f;  ///< m that the body has yet to close.
};

struct MoveState {
    Move move = Move::none;  ///< The one under way.
    float elapsed = 0.0f;    ///< s of it.
    Path path{};

    bool on_wall = false;  ///< Between the events `entered_climb` and `left_climb`.
    Hold hold{};
    Vec2 wall_velocity{};  ///< m/s to the right and up that the climber tries for.
    Vec2 climbed{};        ///< m to the right and up, since the last move. It drives the cycle of hands and feet.
    Reason ledge_refusal = Reason::none;  ///< Why the ledge that the climber is pressing up to cannot be mantled.
    float catch_delay = 0.0f;             ///< s before a ledge can be caught again.
};

/// All that the next step depends on. Copy it to roll back.
struct State {
    character::State body{};
    MoveState moves{};
};

/// The clip that paces the move under way, or null.
[[nodiscard]] const Clip* playing_clip(const MoveSettings& settings, const MoveState& state);

void visit_fields(Path& path, FieldVisitor& field);
void visit_fields(Hold& hold, FieldVisitor& field);
void visit_fields(MoveState& state, FieldVisitor& field);
void visit_fields(State& state, FieldVisitor& field);

/// On a wall or a ledge, which includes getting onto it and hopping along it.
[[nodiscard]] constexpr bool is_climbing(const State& state) { return state.moves.on_wall; }
[[nodiscard]] constexpr bool is_falling(const State& state) { return state.body.mode == character::Mode::falling; }

/// 0..1 of the time of the move under way; 0 if there is none.
[[nodiscard]] constexpr float progress(const MoveState& state) {
    return state.move == Move::none ? 0.0f : saturate(state.elapsed / state.path.duration);
}
[[nodiscard]] constexpr Position hand_point(const Path& path) { return to_world(path.frame, path.hand); }
[[nodiscard]] constexpr Position target_point(const Path& path) { return to_world(path.frame, path.target); }

/// m/s, level and relative to what carries the body.
[[nodiscard]] inline float ground_speed(const State& state) {
    return length(flatten(own_velocity(state.body), state.body.up));
}
/// m/s, upward and relative to what carries the body.
[[nodiscard]] constexpr float vertical_speed(const State& state) {
    return dot(own_velocity(state.body), state.body.up);
}
/// m/s in the body's axes: climbing up any wall gives +Y.
[[nodiscard]] constexpr Vec3 climb_velocity(const State& state) {
    return unrotate(state.body.pose.rotation, own_velocity(state.body));
}
/// Whether to play a walk and not an idle: the body is on the ground, is asked to `move`, and does.
[[nodiscard]] inline bool should_move(const State& state, Vec3 move) {
    return is_grounded(state.body) && move != Vec3{} && ground_speed(state) > 0.05f;
}

/// The `Input::move` that takes a climber where `stick` points: +X to its right and +Y up the wall.
[[nodiscard]] inline Vec3 wall_relative(const State& state, Vec2 stick) {
    return normalized(cross(state.body.up, state.moves.hold.normal)) * stick.x + state.body.up * stick.y;
}

}  // namespace gambol::parkour
