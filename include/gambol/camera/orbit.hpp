#pragma once

// A third-person camera that the player swings round a target. Update it once a drawn frame, with the target's
// interpolated position.

#include <gambol/camera/view.hpp>
#include <gambol/world/world.hpp>

namespace gambol::camera {

struct OrbitSettings {
    float distance = 4.5f;      ///< m from the pivot, where nothing is in the way. 0 is a first-person view.
    float pivot_height = 1.5f;  ///< m above the target: what the camera circles and looks at.
    float shoulder = 0.0f;      ///< m that the pivot lies to the right of the target.
    /// m above the target: a point inside its body, never parted from the pivot by a wall.
    float anchor_height = 0.5f;
    float min_pitch = -80.0f;                ///< Degrees; negative looks down.
    float max_pitch = 70.0f;                 ///< Degrees.
    std::optional<float> lag_speed = 14.0f;  ///< 1/s at which the pivot catches up; none follows rigidly.
    float max_lag_distance = 2.0f;           ///< m; 0 is no limit.
    float probe_radius = 0.2f;  ///< m kept from walls where there is room. The near plane is always kept out.
    float return_time = 0.35f;  ///< s to cover most of the way back out, once a wall is gone.
    float thin_width = 0.45f;   ///< m. Posts and rails up to this wide pass in front of the target; 0 lets none.
    Lens lens{};
};

/// All that the next update depends on. Start it with `start_orbit`, and again after a teleport.
struct OrbitState {
    Quat heading{};           ///< +Y is up and -Z is the level direction of the view. Move the player relative to it.
    float pitch = -0.3f;      ///< Radians; negative looks down.
    float boom = 0.0f;        ///< m from the pivot to the camera. When it is short, fade the character out.
    float boom_speed = 0.0f;  ///< m/s
    Position target{};        ///< As of the last update.
    Vec3 pivot_gap{};         ///< m by which the pivot trails.
    bool started = false;     ///< False until the first update.
};

struct OrbitInput {
    Position target{};  ///< m, world space: the feet, as drawn.
    Vec3 up = unit_y;   ///< May change from frame to frame. The heading is carried along, with no pole to spin at.
    Vec2 look{};        ///< Radians to turn in this update: +X to the right, +Y upward.
    float aspect = 16.0f / 9.0f;  ///< The viewport's width over its height.
    QueryFilter filter{};  ///< Should exclude the target's own body. Characters and `tag::no_camera` never block.
};

void visit_fields(OrbitSettings& settings, FieldVisitor& field);
void visit_fields(OrbitState& state, FieldVisitor& field);
/// Names the first field out of range. Call it when settings change; `update` assumes that it passed.
[[nodiscard]] Result<void> validate(const OrbitSettings& settings);

/// A camera that looks along `forward`, levelled against `up`, and then pitched by `pitch` radians.
[[nodiscard]] OrbitState start_orbit(Vec3 forward, Vec3 up = unit_y, float pitch = -0.3f);

/// Advances by `dt` seconds (>= 0) and returns the view. Allocates nothing and only reads `world`.
[[nodiscard]] View update(const OrbitSettings& settings, const OrbitInput& input, const World& world, float dt,
                          OrbitState& state);

}  // namespace gambol::camera
