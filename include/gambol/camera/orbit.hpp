#pragma once

// A camera that the player swings round a target, in the third or the first person. Update it once a drawn frame, with
// the target's interpolated position.

#include <gambol/camera/detail/blends.hpp>
#include <gambol/camera/shot.hpp>

namespace gambol::camera {

/// Any of these may change between updates, and the view blends to the new values. docs/settings.md describes them.
struct OrbitSettings {
    float distance = 4.5f;
    float pivot_height = 1.5f;
    float shoulder = 0.0f;
    float anchor_height = 0.5f;
    float min_pitch = -80.0f;
    float max_pitch = 70.0f;
    std::optional<float> lag_speed = 14.0f;
    float max_lag_distance = 2.0f;
    float probe_radius = 0.2f;
    float return_time = 0.35f;
    float thin_width = 0.45f;
    Lens lens{};
    float max_slide = 35.0f;
    float blend_time = 0.15f;
    float target_radius = 0.3f;
    std::optional<float> min_height{};
    std::optional<float> recenter_speed{};
    float recenter_wait = 1.5f;
    std::optional<float> recenter_pitch{};
};

/// All that the next update depends on. Start it with `start_orbit`, and again after a teleport.
struct OrbitState {
    Quat heading{};           ///< +Y is up and -Z is the level direction of the view. Move the player relative to it.
    float pitch = -0.3f;      ///< Radians; negative looks down.
    float boom = 0.0f;        ///< m from the pivot to the camera.
    float boom_speed = 0.0f;  ///< m/s
    Position target{};        ///< As of the last update.
    Vec3 pivot_gap{};         ///< m by which the pivot trails.
    bool started = false;     ///< False until the first update.
    Vec3 slide{};             ///< As in `Boom`.
    std::optional<detail::OrbitFraming> framing{};  ///< The blended values, which approach the settings.
    detail::OrbitFraming framing_speed{};           ///< The rate of change of each, per second.
    Projection projection = Projection::perspective;
    float rise_speed = 0.0f;     ///< m/s at which first-person eyes follow the target upward.
    float idle_time = 0.0f;      ///< s since the player last turned the view.
    std::optional<Vec3> lock{};  ///< m from the target to the body that it is locked on to.
    float detour_time = 0.0f;    ///< As in `Boom`.
    Vec3 shift{};                ///< As in `Boom`.
};

struct OrbitInput {
    Position target{};  ///< m, world space: the feet, as drawn.
    Vec3 up = unit_y;   ///< May change from frame to frame. The heading is carried along, with no pole to spin at.
    Vec2 look{};        ///< Radians to turn in this update: +X to the right, +Y upward.
    float aspect = 16.0f / 9.0f;  ///< The viewport's width over its height.
    QueryFilter filter{};  ///< Should exclude the target's own body. Characters and `tag::no_camera` never block.
    bool other_shoulder = false;  ///< Mirrors `OrbitSettings::shoulder` for as long as it is true.
    /// A direction to come round to now, such as the way that the body faces while a button is held.
    std::optional<Vec3> recenter_on{};
};

void visit_fields(OrbitSettings& settings, FieldVisitor& field);
void visit_fields(OrbitState& state, FieldVisitor& field);
/// Names the first field out of range. Call it when settings change; `update` assumes that it passed.
[[nodiscard]] Result<void> validate(const OrbitSettings& settings);

/// A camera that looks along `forward`, levelled against `up`, and then pitched by `pitch` radians.
[[nodiscard]] OrbitState start_orbit(Vec3 forward, Vec3 up = unit_y, float pitch = -0.3f);

/// The way that the player aims. The view has this rotation, except where `OrbitSettings::min_height` holds it back.
[[nodiscard]] Quat aim_of(const OrbitState& state);

/// Advances by `dt` seconds (>= 0). Allocates nothing and only reads `world`.
[[nodiscard]] Shot update(const OrbitSettings& settings, const OrbitInput& input, const World& world, float dt,
                          OrbitState& state);

}  // namespace gambol::camera
