#pragma once

#include <algorithm>

#include <gambol/mover/walk.hpp>

#include "mover/sweep.hpp"

namespace gambol::mover::detail {

/// m. The longest stride that `find_foothold` may take. Two places that are this near, and each half a skin clear of
/// everything, have nothing between them.
[[nodiscard]] float longest_stride(const Body& body);

/// m. The body snaps to ground that drops away by no more than this.
[[nodiscard]] constexpr float deepest_drop(const StepLimits& limits) {
    return limits.snap_distance > 0.0f ? std::max(limits.snap_distance, limits.step_height) : 0.0f;
}

/// A short level motion of a body that is clear of everything.
struct Stride {
    Pose from{};
    Vec3 travel{};
    Quat rotation{};    ///< At its end.
    float arc = 0.0f;   ///< m, as `arc_of` its turn.
    float rise = 0.0f;  ///< m: a guess at how much higher the ground is at its end.
};

/// Puts the body where `stride` would end, and corrects that by what a probe finds there: up or down onto its support,
/// and sideways out of all else. One probe is nearly always enough. If no support is near, the body stays level and
/// `result` has no ground. False, with `result` as it was, where probes cannot settle it and the stride has to be
/// swept.
[[nodiscard]] bool find_foothold(const Body& body, const Stride& stride, const Move& wanted, const GroundRules& rules,
                                 Surroundings& scene, WalkResult& result);

}  // namespace gambol::mover::detail
