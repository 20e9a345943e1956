#pragma once

#include <gambol/camera/volume.hpp>
#include <gambol/world/collider.hpp>

namespace gambol::camera {

/// How a camera follows outside any volume, and inside one that says nothing else. Offsets are in the volume's axes,
/// or outside in axes whose Y is `Input::up`. Any of it may change between updates.
struct Settings {
    // The shot
    Vec3 offset{0.0f, 1.0f, 10.0f};      ///< m from the target to the camera.
    Vec3 focal_point{0.0f, 1.0f, 0.0f};  ///< m from the target to what the camera faces.
    float roll = 0.0f;                   ///< Degrees.
    Projection projection = Projection::perspective;
    float fov = 60.0f;  ///< Degrees along `fov_axis`.
    FovAxis fov_axis = FovAxis::vertical;
    float ortho_width = 5.12f;  ///< m
    float near_plane = 0.05f;   ///< m
    float far_plane = 1000.0f;  ///< m

    // Following
    Vec2 dead_zone{};                 ///< Shares of the view's width and height in which the target moves freely.
    std::optional<Vec2> soft_zone{};  ///< Shares of the view out of which lag never lets the target go.
    Vec3 look_ahead{};                ///< s along each axis: the camera leads by the target's travel in this time.
    float look_ahead_speed = 2.0f;    ///< 1/s at which the lead follows a change of velocity.
    float max_look_ahead = 4.0f;      ///< m
    float group_margin = 0.15f;       ///< The share of the view that is kept clear around a group.
    float max_group_zoom = 3.0f;      ///< How many times farther or wider the view may go to hold a group.

    // Lag: each gap decays as exp(-speed t). Speeds are in 1/s, and an absent one is no lag.
    std::optional<float> position_lag_speed{};
    std::optional<float> rotation_lag_speed{};
    std::optional<float> fov_lag_speed{};
    std::optional<float> ortho_width_lag_speed{};
    float max_lag_distance = 0.0f;  ///< m; 0 is no limit.
    /// s. A longer update is split into at most 64 parts. Lag is exact without it for as long as the shot moves
    /// steadily; this helps where a long update meets a closed side or goes round a tower.
    std::optional<float> max_step{};

    // Volumes
    Dimensions dimensions = Dimensions::two_and_a_half;
    bool blocking_enabled = true;  ///< Off, no closed side stops the view.
    float smooth_speed = 1.0f;     ///< 1/s: a smooth transition takes its inverse.
    Easing easing = Easing::sine_in_out;
    float exponent = 2.0f;    ///< For the power curves.
    std::int32_t steps = 2;   ///< For the step curve.
    float coast_time = 0.0f;  ///< s in which the view that a smooth transition leaves comes to rest.
    /// m. A move this long in one update, at over 100 m/s, crosses nothing on the way and cuts.
    float teleport_distance = 5.0f;

    // Orbit
    bool use_control_rotation = false;  ///< Outside volumes, `State::control_rotation` swings the camera.
    bool inherit_pitch = true;          ///< Off, that angle stays as `offset` and `roll` give it.
    bool inherit_yaw = true;
    bool inherit_roll = true;
    bool sync_control_rotation = true;  ///< When not orbiting, the control rotation copies the camera's.
    float min_pitch = -89.0f;           ///< Degrees to which `Input::look` may turn the view down.
    float max_pitch = 89.0f;            ///< Degrees to which it may turn the view up.

    // Collision
    bool collision_test = false;  ///< Keeps a movable camera on the focal point's side of walls.
    float probe_radius = 0.12f;   ///< m
    QueryFilter probe_filter{};   ///< Characters and `tag::no_camera` never block.
    float thin_width = 0.45f;     ///< m. Posts and rails up to this wide may pass in front of the target.
    float return_time = 0.35f;    ///< s to come most of the way back out, once a wall is gone.

    // Added to the result
    bool use_extras = false;
    Vec3 extra_offset{};             ///< m, world axes.
    Quat extra_rotation{};           ///< About the camera's own axes.
    float extra_fov = 0.0f;          ///< Degrees.
    float extra_ortho_width = 0.0f;  ///< m
    float noise_move = 0.0f;         ///< m of endless shake.
    float noise_turn = 0.0f;         ///< Degrees of endless shake.
    float noise_frequency = 1.0f;    ///< Hz
    float shake_scale = 1.0f;        ///< Multiplies noise and impulses alike: the player's comfort setting.

    // Pausing
    bool update_camera = true;    ///< Off, the view holds still.
    bool process_volumes = true;  ///< Off, the active volume stays active.

    float max_slide = 35.0f;
};

void visit_fields(Settings& settings, FieldVisitor& field);

/// Names the first field out of range. Call it when settings change; `update` assumes that it passed.
[[nodiscard]] Result<void> validate(const Settings& settings);

}  // namespace gambol::camera
