#pragma once

// An orbit that turns by itself, to keep its target and one other body in view. It shares the player's `OrbitState`, so
// locking on, changing the other body and letting go all blend.

#include <gambol/camera/orbit.hpp>

namespace gambol::camera {

struct LockOnSettings {
    OrbitSettings orbit{};
    float turn_speed = 6.0f;
    float side_angle = 15.0f;
    float pitch = -12.0f;
    float margin = 0.2f;
    float max_distance = 12.0f;
    float max_fov = 100.0f;
};

struct LockOnInput {
    OrbitInput orbit{};         ///< Its `look` and `recenter_on` are not used.
    Position other{};           ///< m, world space: the middle of the other body, as drawn.
    float other_radius = 1.0f;  ///< m
};

void visit_fields(LockOnSettings& settings, FieldVisitor& field);
/// Names the first field out of range. Call it when settings change; `update` assumes that it passed.
[[nodiscard]] Result<void> validate(const LockOnSettings& settings);

/// Advances by `dt` seconds (>= 0). Allocates nothing and only reads `world`.
[[nodiscard]] Shot update(const LockOnSettings& settings, const LockOnInput& input, const World& world, float dt,
                          OrbitState& state);

}  // namespace gambol::camera
