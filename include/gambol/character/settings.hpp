#pragma once

#include <optional>

#include <gambol/core/fields.hpp>
#include <gambol/mover/scene.hpp>

namespace gambol::character {

/// What the body turns toward, unless the input gives a turn of its own.
enum class Facing : std::uint8_t {
    movement,  ///< The direction of `Input::move`.
    control,   ///< `Input::control_rotation`.
    none,      ///< It keeps its heading.
};

[[nodiscard]] Names choice_names(Facing facing);

/// The body's frame has its origin at the lowest point of the root capsule, +Y up and -Z forward.
struct Settings {
    // Shape
    float radius = 0.3f;         ///< m, of the root capsule.
    float height = 1.8f;         ///< m, of the root capsule, tip to tip.
    float crouch_height = 1.0f;  ///< m. Held between twice the radius and `height`.
    mover::Parts parts{};        ///< If there are any, they collide in place of the root capsule.
    bool root_collides = false;  ///< The root capsule collides beside the parts, and comes after them in indices.
    float skin = 0.01f;          ///< m. The gap kept to the world.

    // On the ground
    float walk_speed = 4.0f;        ///< m/s, measured horizontally. Also the top speed in flight.
    float sprint_speed = 6.5f;      ///< m/s. Never slower than walking.
    float crouch_speed = 2.0f;      ///< m/s. Never faster than walking.
    float min_analog_speed = 0.0f;  ///< m/s, for the slightest push of a stick.
    float acceleration = 20.0f;     ///< m/s²
    float braking = 20.0f;          ///< m/s²
    float grip_friction = 0.2f;     ///< Ground with less friction than this weakens both in proportion.
    float step_height = 0.35f;      ///< m
    float max_slope = 45.0f;        ///< Degrees.
    float snap_distance = 0.3f;     ///< m. A drop of up to this, or `step_height`, is followed; 0 follows none.
    float step_smoothing = 14.0f;   ///< 1/s. How fast `State::visual_offset` fades; 0 turns it off.

    // In the air
    float gravity = 9.81f;            ///< m/s², outside any gravity zone.
    float fall_gravity_scale = 1.0f;  ///< Multiplies gravity on the way down.
    float max_fall_speed = 60.0f;     ///< m/s
    float jump_speed = 5.0f;          ///< m/s
    float jump_grace = 0.1f;          ///< s after walking off an edge in which a jump still works.
    float jump_buffer = 0.1f;         ///< s before landing in which a press is kept.
    bool variable_jump = false;       ///< Letting go of the button cuts the jump short.
    float jump_cut = 0.45f;           ///< The share of upward speed that is then kept.
    float air_control = 0.35f;        ///< The share of `acceleration` that works in the air.

    // In water
    float swim_speed = 2.5f;         ///< m/s
    float swim_acceleration = 8.0f;  ///< m/s²
    float swim_immersion = 0.65f;    ///< The share of the body's height under water at which it swims.
    float float_speed = 0.5f;        ///< m/s at which an idle swimmer rises; negative sinks.
    float water_drag = 4.0f;         ///< 1/s, on speed above `swim_speed`.

    // Turning
    Facing facing = Facing::movement;
    float turn_rate = 540.0f;            ///< Degrees/s of yaw toward the facing.
    float pitch_rate = 0.0f;             ///< Degrees/s
    float roll_rate = 0.0f;              ///< Degrees/s
    std::optional<bool> stay_upright{};  ///< If absent, in every mode but flight.
    float upright_rate = 360.0f;         ///< Degrees/s at which a tilted body rights itself.
    bool turn_assist = true;             ///< A contact in the way of a turn pushes the body aside.
    bool turn_with_ground = true;        ///< A rotating platform turns the body too.

    // Other bodies
    float mass = 80.0f;         ///< kg, for the weight on loose bodies and for stopping those that hit it.
    bool push_bodies = true;    ///< Otherwise loose bodies block like walls and feel nothing.
    float push_force = 750.0f;  ///< N, at most.

    // Sweeping
    bool sweep = true;                       ///< Off, the body passes through everything.
    bool combined_pass = true;               ///< Moves and turns at once. Off, it turns after moving.
    std::int32_t max_slides = 8;             ///< Changes of direction in one move.
    float min_move = 0.000004f;              ///< m. A smaller motion is dropped.
    std::optional<Vec3> constraint_plane{};  ///< The normal of a plane to hold the body to, as in a 2.5D game.

    friend bool operator==(const Settings&, const Settings&) = default;
};

void visit_fields(Settings& settings, FieldVisitor& field);

/// Names the first field out of range. Call it when settings change; `step` assumes that it passed.
[[nodiscard]] Result<void> validate(const Settings& settings);

/// The capsules that collide, in the body's frame, when the root capsule is `height` (m) tall.
[[nodiscard]] mover::Parts colliding_parts(const Settings& settings, float height);
/// Likewise, with each part drawn into the root capsule.
[[nodiscard]] mover::Parts tucked_parts(const Settings& settings, float height);

}  // namespace gambol::character
