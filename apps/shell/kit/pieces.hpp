#pragma once

// The pieces that levels are built of in code.

#include <span>

#include "common/moving_platform.hpp"
#include "shell/mesh.hpp"
#include "stage/stage.hpp"

namespace gambol::app {

/// The box between two corners, which are in `frame`.
[[nodiscard]] ColliderDescription block(Vec3 min, Vec3 max, const Surface& surface = {}, const Pose& frame = {});
/// A ramp that fills such a box, and is full height along the side that `rise` (a level axis) points to.
[[nodiscard]] ColliderDescription wedge(Vec3 min, Vec3 max, Vec3 rise, const Pose& frame = {});

/// Puts a valid collider on the stage, and merges its shape into `look`: one draw, and a grid that runs on.
BodyId add_fixed(const ColliderDescription& collider, Color color, Stage& stage, MeshBuilder& look);

/// Sets the velocities with which the next `stage.step(dt)` brings the platforms to where they are at `seconds`.
void move_platforms(std::span<const MovingPlatform> platforms, double seconds, float dt, Stage& stage);

}  // namespace gambol::app
