#pragma once

// A branch is a joint with all its descendants. Depth-first order makes it one run of a pose.

#include <gambol/animation/skeleton.hpp>

namespace gambol::animation {

/// One past the last descendant of `joint`.
[[nodiscard]] int end_of_branch(Parents parents, int joint);

/// Rotates a branch of a model pose about its first joint.
void turn_branch(Parents parents, int joint, Quat turn, std::span<Transform> model);
/// Translates a branch of a model pose.
void move_branch(Parents parents, int joint, Vec3 offset, std::span<Transform> model);

}  // namespace gambol::animation
