#pragma once

#include <gambol/camera/volume.hpp>
#include <gambol/world/collider.hpp>

namespace gambol::camera {

/// How a camera follows outside any volume, and inside one that says nothing else. Offsets are in the volume's axes,
/// or outside in axes whose Y is `Input::up`. Any field may change between updates. docs/settings.md describes them.
struct Settings {
    // The shot
    Vec3 offset{0.0f, 1.0f, 10.0f};
    Vec3 focal_point{0.0f, 1.0f, 0.0f};
    float roll = 0.0f;
    Projection projection = Projection::perspective;
    float fov = 60.0f;
    FovAxis fov_axis = FovAxis::vertical;
    float ortho_width = 5.12f;
    float near_plane = 0.05f;
    float far_plane = 1000.0f;

    // Following
    Vec2 dead_zone{};
    std::optional<Vec2> soft_zone{};
    Vec3 look_ahead{};
    float look_ahead_speed = 2.0f;
    float max_look_ahead = 4.0f;
    float group_margin = 0.15f;
    float max_group_zoom = 3.0f;

    // Lag
    std::optional<float> position_lag_speed{};
    std::optional<float> rotation_lag_speed{};
    std::optional<float> fov_lag_speed{};
    std::optional<float> ortho_width_lag_speed{};
    float max_lag_distance = 0.0f;
    std::optional<float> max_step{};

    // Volumes
    Dimensions dimensions = Dimensions::two_and_a_half;
    bool blocking_enabled = true;
    float smooth_speed = 1.0f;
    Easing easing = Easing::sine_in_out;
    float exponent = 2.0f;
    std::int32_t steps = 2;
    float coast_time = 0.0f;
    float teleport_distance = 5.0f;

    // Orbit
    bool use_control_rotation = false;
    bool inherit_pitch = true;
    bool inherit_yaw = true;
    bool inherit_roll = true;
    bool sync_control_rotation = true;
    float min_pitch = -89.0f;
    float max_pitch = 89.0f;

    // Collision
    bool collision_test = false;
    float probe_radius = 0.12f;
    QueryFilter probe_filter{};
    float thin_width = 0.45f;
    float return_time = 0.35f;

    // Added to the result
    bool use_extras = false;
    Vec3 extra_offset{};
    Quat extra_rotation{};
    float extra_fov = 0.0f;
    float extra_ortho_width = 0.0f;
    float noise_move = 0.0f;
    float noise_turn = 0.0f;
    float noise_frequency = 1.0f;
    float shake_scale = 1.0f;

    // Pausing
    bool update_camera = true;
    bool process_volumes = true;

    float max_slide = 35.0f;
};

void visit_fields(Settings& settings, FieldVisitor& field);

/// Names the first field out of range. Call it when settings change; `update` assumes that it passed.
[[nodiscard]] Result<void> validate(const Settings& settings);

}  // namespace gambol::camera
