#pragma once

// Inverse kinematics on a model pose. Each solver carries along the descendants of the joints that it turns.

#include <optional>

#include <gambol/animation/skeleton.hpp>

namespace gambol::animation {

/// An arm or a leg. Each joint hangs from the one before; twist joints may lie between them.
struct Chain {
    int upper = no_joint;
    int middle = no_joint;
    int end = no_joint;
    /// Unit length, in the upper joint's axes: the way that the knee or elbow points. It decides for a straight limb.
    Vec3 bend{};
};

struct Reach {
    Vec3 target{};  ///< m, for the end joint.
    Vec3 pole{};    ///< The direction in which to point the middle joint. Zero keeps the pose's own.
    /// 0..1. Over this last fraction of its length the limb lags behind the target, and so never snaps straight.
    float softness = 0.0f;
    float weight = 1.0f;             ///< 0..1
    std::optional<Quat> rotation{};  ///< For the end joint. Without one it follows the middle joint.
};

/// Puts the end of the limb on the target, or as near as it reaches. The bones keep their lengths.
void solve_two_bone(Parents parents, const Chain& chain, const Reach& reach, std::span<Transform> model);

struct Gaze {
    Vec3 target{};                     ///< m
    Vec3 forward = -unit_z;            ///< Unit length, in the joint's axes: what is to point at the target.
    float max_angle = radians(70.0f);  ///< The most that the joint turns.
    float weight = 1.0f;               ///< 0..1
};

void look_at(Parents parents, int joint, const Gaze& gaze, std::span<Transform> model);

}  // namespace gambol::animation
