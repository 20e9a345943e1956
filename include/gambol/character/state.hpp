#pragma once

#include <optional>

#include <gambol/character/layered.hpp>
#include <gambol/core/fields.hpp>
#include <gambol/mover/recover.hpp>

namespace gambol::character {

enum class Mode : std::uint8_t {
    walking,
    falling,
    flying,
    swimming,
    climbing,  ///< This and the rest only say what an added mode is doing. A plain step takes each for a fall.
    hanging,
    mantling,
    vaulting,
    hopping,
    custom,  ///< Anything else.
};

[[nodiscard]] Names choice_names(Mode mode);

/// What carries the body: the ground when it walks, or a wall that it climbs.
struct Ground {
    BodyId body{};  ///< Null in the air.
    Position point{};
    Vec3 normal{};  ///< Unit length, of the face.
    Surface surface{};
    Pose frame{};  ///< The pose of `body` as the step ended. The next step follows it from there.
};

/// The triggers that a body can be known to be in at once. An event says when it is in more.
inline constexpr std::size_t max_triggers = 32;

/// All that the next step depends on. Copy it to roll back. To teleport, assign `pose`.
struct State {
    Pose pose{};
    Vec3 velocity{};  ///< m/s, world space, including `base_velocity`. Slopes and steps add nothing to it.
    /// m/s at which the ground carries the body, or in the air what was inherited from it. A wall clips it too.
    Vec3 base_velocity{};
    Mode mode = Mode::walking;
    float height = 0.0f;  ///< m, of the root capsule now. The first step sets it.
    bool crouched = false;
    Ground ground{};
    Vec3 up = unit_y;                    ///< Unit length, against gravity.
    std::optional<Vec3> zone_gravity{};  ///< m/s², of the gravity zone that the last step ended in.
    /// m along `up`. Draw the body and aim the camera this far from `pose`, and stairs look smooth.
    float visual_offset = 0.0f;
    float immersion = 0.0f;  ///< The fraction of the body's height that is under water.

    float coyote_time_left = 0.0f;  ///< s in which a jump still works without ground. It is stored as "grace_left".
    float buffer_left = 0.0f;       ///< s for which a press of jump is still buffered.
    bool jump_rising = false;       ///< In a jump that letting go of the button would cut short.

    mover::OverlapStatus freedom = mover::OverlapStatus::free;  ///< The result of the last depenetration.
    BodyId pushed{};                                            ///< The dynamic body that it pushed in the last step.
    BodyId crusher{};                              ///< The body that is crushing it, until the two are apart again.
    FixedVector<BodyId, max_triggers> triggers{};  ///< The triggers that it overlaps, in order of id.
    Position last_position{};  ///< Where the last step ended, to tell when the game has moved the body.
    bool started = false;      ///< False until the first step.
    BodyId proxy{};            ///< Its own body in the world, which it never meets. A `CharacterProxy` sets this.
    bool tucked = false;       ///< Its parts are retracted into the root capsule until there is room for them.
    Layers layers{};           ///< See `add_move`.
};

void visit_fields(Ground& ground, FieldVisitor& field);
void visit_fields(State& state, FieldVisitor& field);

[[nodiscard]] constexpr bool is_grounded(const State& state) {
    return state.mode == Mode::walking && state.ground.body;
}

/// m/s, relative to the ground.
[[nodiscard]] constexpr Vec3 own_velocity(const State& state) { return state.velocity - state.base_velocity; }

/// The centre of the root capsule.
[[nodiscard]] constexpr Position center_of(const State& state) {
    return to_world(state.pose, Vec3{0.0f, 0.5f * state.height, 0.0f});
}

/// `pose` with the steps of stairs smoothed out, for drawing and for cameras.
[[nodiscard]] constexpr Pose visual_pose(const State& state) {
    return {state.pose.position + state.up * state.visual_offset, state.pose.rotation};
}

}  // namespace gambol::character
