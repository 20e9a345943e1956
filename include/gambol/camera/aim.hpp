#pragma once

// Aiming over the shoulder. Update the player's orbit with `aim_preset()` while they aim, and the view blends in and
// out.

#include <gambol/camera/orbit.hpp>

namespace gambol::camera {

/// Close behind the right shoulder of a person, with a narrow view and little lag.
[[nodiscard]] constexpr OrbitSettings aim_preset() {
    return {.distance = 2.2f, .pivot_height = 1.55f, .shoulder = 0.65f, .lag_speed = 30.0f, .lens = {.fov = 45.0f}};
}

struct AimInput {
    Position muzzle{};     ///< m, world space: where a shot starts.
    float range = 500.0f;  ///< m
    QueryFilter filter{};  ///< What stops a shot. It should exclude the shooter's own body.
};

struct Aim {
    Position point{};  ///< Under the crosshair: the first surface beyond the shooter, or the end of the range.
    BodyId body{};     ///< What `point` lies on; null at the end of the range.
    /// What a shot from the muzzle to `point` strikes on the way. A muzzle that pokes through a wall is blocked by it.
    std::optional<Hit> blocked{};
};

/// What the crosshair of any camera's shot is on, and whether the muzzle can reach it. Allocates nothing.
[[nodiscard]] Aim find_aim(const Shot& shot, const AimInput& input, const World& world);

}  // namespace gambol::camera
