#pragma once

#include <gambol/io/character.hpp>

#include "io/gltf/meshes.hpp"

namespace gambol::io::gltf {

/// The nearest that a joint's transform comes to `affine`, which may stretch, shear or mirror.
[[nodiscard]] animation::Transform joint_transform(const Affine& affine);

/// `joint_of` has the joint of each node, or `no_joint`.
[[nodiscard]] Result<std::vector<animation::Clip>> read_clips(const File& file, const animation::Skeleton& skeleton,
                                                              std::span<const int> joint_of, Load& load);

/// The materials, images and warnings are left in `load`.
[[nodiscard]] Result<SkinnedModel> read_skinned_model(const File& file, Load& load);

}  // namespace gambol::io::gltf
