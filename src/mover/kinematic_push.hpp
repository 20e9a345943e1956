#pragma once

#include <gambol/mover/recover.hpp>

namespace gambol::mover::detail {

/// Where `body` ends up when the kinematic bodies that swept over `pose` in the last `dt` seconds push it ahead of
/// them. This stops the tunnelling of bodies that are too fast for `recover`, which sees only where they are now.
/// `options.except` does not push. `carried` (m) is how far the ground has carried the body to `pose` in that time. The
/// result's `deepest` is the last body to have pushed.
[[nodiscard]] Recovery push_by_kinematic(const Body& body, const Pose& pose, Vec3 carried,
                                         const RecoveryOptions& options, float dt, Scene& scene);

}  // namespace gambol::mover::detail
