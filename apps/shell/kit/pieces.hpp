#pragma once

// The pieces that levels are built of in code.

#include <span>

#include "shell/mesh.hpp"
#include "stage/stage.hpp"

namespace gambol::app {

/// The box between two corners, which are in `frame`.
[[nodiscard]] ColliderDescription block(Vec3 min, Vec3 max, const Surface& surface = {}, const Pose& frame = {});
/// A ramp that fills such a box, and is full height along the side that `rise` (a level axis) points to.
[[nodiscard]] ColliderDescription wedge(Vec3 min, Vec3 max, Vec3 rise, const Pose& frame = {});

/// Puts a valid collider on the stage, and merges its shape into `look`: one draw, and a grid that runs on.
BodyId add_fixed(const ColliderDescription& collider, Color color, Stage& stage, MeshBuilder& look);

/// A kinematic body that goes to and fro, and perhaps spins.
struct Shuttle {
    BodyId body{};
    Pose home{};
    Vec3 travel{};        ///< m to the far end.
    float period = 8.0f;  ///< s, there and back.
    float rest = 0.15f;   ///< The share of the period that it waits at each end.
    float spin = 0.0f;    ///< rad/s about +Y.
};

/// `seconds` after the start.
[[nodiscard]] Pose pose_at(const Shuttle& shuttle, double seconds);
/// Sets them moving, so that the next `stage.step(dt)` brings them to where they are at `seconds`.
void move_shuttles(std::span<const Shuttle> shuttles, double seconds, float dt, Stage& stage);

}  // namespace gambol::app
