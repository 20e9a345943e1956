#pragma once

// Clips, and blends of them. Sampling keeps no state and allocates nothing.

#include <gambol/animation/skeleton.hpp>

namespace gambol::animation {

/// How far a clip carries its character.
struct RootMotion {
    Vec3 translation{};  ///< m, in the character's frame as it was at the start.
    float turn = 0.0f;   ///< rad about +Y, to the left.
};

/// Local poses at even intervals: the first at 0 s, and the last at `duration`.
struct Clip {
    std::string name{};
    float duration = 0.0f;  ///< s, >= 0.
    std::size_t joints = 0;
    std::vector<Transform> frames{};   ///< Pose after pose; at least one.
    std::vector<RootMotion> travel{};  ///< From the start to each frame. Empty until `extract_root_motion`.
};

/// Says why `clip` cannot be played on `skeleton`.
[[nodiscard]] Result<void> validate(const Clip& clip, const Skeleton& skeleton);

/// The local pose at `time` (s), which is held within the clip.
void sample(const Clip& clip, float time, std::span<Transform> pose);

/// Moves `pose` toward `other` by `weight` (0..1). To cross-fade, raise the weight over time.
void blend(std::span<const Transform> other, float weight, std::span<Transform> pose);

/// `sample` and `blend` in one pass.
void blend(const Clip& clip, float time, float weight, std::span<Transform> pose);

/// What counts as root motion beside level travel.
struct RootAxes {
    bool rise = false;
    bool turn = false;
};

/// Moves the travel of `joint`, which is the root or the hips, out of the clip's frames and into `Clip::travel`. The
/// clip then plays on the spot.
void extract_root_motion(const Skeleton& skeleton, int joint, RootAxes axes, Clip& clip);

/// The travel between two times (s). Those beyond the clip count as further loops of it.
[[nodiscard]] RootMotion root_motion(const Clip& clip, float from, float to);

}  // namespace gambol::animation
