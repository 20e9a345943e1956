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

/// The body's frame has its origin at the lowest point of the root capsule, +Y up and -Z forward. The fields are
/// described in docs/settings.md.
struct Settings {
    // Shape
    float radius = 0.3f;         ///< m
    float height = 1.8f;         ///< m
    float crouch_height = 1.0f;  ///< m
    mover::Parts parts{};
    bool root_collides = false;
    float skin = 0.01f;  ///< m

    // On the ground
    float walk_speed = 4.0f;        ///< m/s
    float sprint_speed = 6.5f;      ///< m/s
    float crouch_speed = 2.0f;      ///< m/s
    float min_analog_speed = 0.0f;  ///< m/s
    float acceleration = 20.0f;     ///< m/s²
    float braking = 20.0f;          ///< m/s²
    float grip_friction = 0.2f;
    float step_height = 0.35f;     ///< m
    float max_slope = 45.0f;       ///< degrees
    float snap_distance = 0.3f;    ///< m
    float step_smoothing = 14.0f;  ///< 1/s

    // In the air
    float gravity = 9.81f;  ///< m/s²
    float fall_gravity_scale = 1.0f;
    float max_fall_speed = 60.0f;  ///< m/s
    float jump_speed = 5.0f;       ///< m/s
    float jump_grace = 0.1f;       ///< s
    float jump_buffer = 0.1f;      ///< s
    bool variable_jump = false;
    float jump_cut = 0.45f;
    float air_control = 0.35f;

    // In water
    float swim_speed = 2.5f;         ///< m/s
    float swim_acceleration = 8.0f;  ///< m/s²
    float swim_immersion = 0.65f;
    float float_speed = 0.5f;  ///< m/s
    float water_drag = 4.0f;   ///< 1/s

    // Turning
    Facing facing = Facing::movement;
    float turn_rate = 540.0f;  ///< degrees/s
    float pitch_rate = 0.0f;   ///< degrees/s
    float roll_rate = 0.0f;    ///< degrees/s
    std::optional<bool> stay_upright{};
    float upright_rate = 360.0f;  ///< degrees/s
    bool turn_assist = true;
    bool turn_with_ground = true;

    // Other bodies
    float mass = 80.0f;  ///< kg
    bool push_bodies = true;
    float push_force = 750.0f;  ///< N

    // Sweeping
    bool sweep = true;
    bool combined_pass = true;
    std::int32_t max_slides = 8;
    float min_move = 0.000004f;  ///< m
    std::optional<Vec3> constraint_plane{};

    friend bool operator==(const Settings&, const Settings&) = default;
};

void visit_fields(Settings& settings, FieldVisitor& field);

/// Names the first field out of range. Call it when settings change; `step` assumes that it passed.
[[nodiscard]] Result<void> validate(const Settings& settings);

/// The capsules that collide, in the body's frame, when the root capsule is `height` (m) tall.
[[nodiscard]] mover::Parts colliding_parts(const Settings& settings, float height);
/// As `colliding_parts`, with each part retracted into the root capsule.
[[nodiscard]] mover::Parts tucked_parts(const Settings& settings, float height);

}  // namespace gambol::character
