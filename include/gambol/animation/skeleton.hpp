#pragma once

// A pose is a plain array of transforms, one for each joint. In a local pose each is relative to the joint's parent. In
// a model pose all are in the character's own frame: feet at the origin, +Y up and -Z forward.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <gambol/core/error.hpp>
#include <gambol/core/math.hpp>

namespace gambol::animation {

/// Scales, turns and then moves.
struct Transform {
    Vec3 translation{};  ///< m
    float scale = 1.0f;  ///< > 0, the same along every axis.
    Quat rotation{};
};

[[nodiscard]] constexpr Vec3 transformed(const Transform& transform, Vec3 point) {
    return transform.translation + rotate(transform.rotation, point) * transform.scale;
}
/// `inner`, followed by `outer`.
[[nodiscard]] constexpr Transform combined(const Transform& outer, const Transform& inner) {
    return {transformed(outer, inner.translation), outer.scale * inner.scale, outer.rotation * inner.rotation};
}
[[nodiscard]] constexpr Transform inverted(const Transform& transform) {
    return {unrotate(transform.rotation, transform.translation) / -transform.scale, 1.0f / transform.scale,
            inverse(transform.rotation)};
}

inline constexpr int no_joint = -1;

/// The parent of each joint, or `no_joint`. Joints are in depth-first order: each is followed by all its descendants.
using Parents = std::span<const int>;

/// The three lists have an item for each joint.
struct Skeleton {
    std::vector<std::string> names{};
    std::vector<int> parents{};     ///< As `Parents` says.
    std::vector<Transform> rest{};  ///< A local pose.
    Transform root{};               ///< Stands for the parent of each joint that has none.
};

/// Names the first joint that is out of order or not finite.
[[nodiscard]] Result<void> validate(const Skeleton& skeleton);

/// The first joint of that name, or `no_joint`.
[[nodiscard]] int find_joint(const Skeleton& skeleton, std::string_view name);

void to_model_pose(Parents parents, const Transform& root, std::span<const Transform> local,
                   std::span<Transform> model);
void to_local_pose(Parents parents, const Transform& root, std::span<const Transform> model,
                   std::span<Transform> local);
/// The model pose at rest.
[[nodiscard]] std::vector<Transform> rest_pose(const Skeleton& skeleton);

}  // namespace gambol::animation
