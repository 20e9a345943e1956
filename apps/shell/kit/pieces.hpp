#pragma once

// The pieces that levels are built of in code.

#include <span>

#include "common/moving_platform.hpp"
#include "shell/mesh.hpp"
#include "stage/stage.hpp"

namespace gambol::app {

/// Makes the box between two corners, which are given in `frame`.
[[nodiscard]] ColliderDescription block(Vec3 min, Vec3 max, const Surface& surface = {}, const Pose& frame = {});
/// Makes a ramp that fills the box between two corners, and rises along the horizontal axis `rise`.
[[nodiscard]] ColliderDescription wedge(Vec3 min, Vec3 max, Vec3 rise, const Pose& frame = {});

/// Adds a valid collider to the stage, and merges its shape into `look`, so that it needs no draw call of its own and
/// its grid is continuous.
BodyId add_fixed(const ColliderDescription& collider, Color color, Stage& stage, MeshBuilder& look);

/// Sets the velocities with which the next `stage.step(dt)` brings the platforms to where they are at `seconds`.
void move_platforms(std::span<const MovingPlatform> platforms, double seconds, float dt, Stage& stage);

}  // namespace gambol::app
