#pragma once

// What the library and its file readers use to measure a skeleton and to prepare a rig.

#include <gambol/animation/fingers.hpp>
#include <gambol/animation/rig.hpp>

namespace gambol::animation {

inline constexpr std::size_t max_states = 256;  ///< In a `RigMap`.

/// Whether `joint` is a descendant of `ancestor`.
[[nodiscard]] bool hangs_from(Parents parents, int joint, int ancestor);

/// m, from the upper joint to the end of the straight limb.
[[nodiscard]] float length_of(const Chain& chain, std::span<const Transform> model);

/// Whether the clip ends in the pose that it starts in.
[[nodiscard]] bool is_loop(const Clip& clip);

/// The same hand, `factor` (> 0) times as large.
[[nodiscard]] Hand scaled(Hand hand, float factor);

/// Rigify holds its limbs to its spine by constraints, which no exported file has. This makes them the spine's
/// children, and leaves each pose looking as it did. It returns the new index of each joint, and changes no other
/// skeleton. The skeleton and the clips must be valid.
[[nodiscard]] std::vector<int> join_rigify_limbs(Skeleton& skeleton, std::span<Clip> clips);

}  // namespace gambol::animation
