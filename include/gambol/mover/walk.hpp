#pragma once

#include <algorithm>
#include <optional>

#include <gambol/mover/move.hpp>

namespace gambol::mover {

/// What a walker can get over.
struct Gait {
    float step_height = 0.35f;   ///< m, from the point that the body stands on to the point that it steps onto.
    float snap_distance = 0.3f;  ///< m. See `deepest_drop`.
};

/// m. The body follows ground that drops away by no more than this: whatever it can walk up, unless it snaps to
/// nothing.
[[nodiscard]] constexpr float deepest_drop(const Gait& gait) {
    return gait.snap_distance > 0.0f ? (std::max)(gait.snap_distance, gait.step_height) : 0.0f;
}

struct Footfall {
    Pose pose{};  ///< Resting one skin from the ground.
    Contact ground{};
};

/// Lowers the body by at most `distance` (m) onto something that it can stand on: a floor, the edge of a floor, or a
/// crease between steep slopes. `floor_cosine` and `plane_normal` are as in `Move`.
[[nodiscard]] std::optional<Footfall> find_ground(const Body& body, const Pose& from, float distance,
                                                  float floor_cosine, Scene& scene, Vec3 plane_normal = {});

struct WalkResult {
    MoveResult moved{};
    std::optional<Contact> ground{};  ///< Absent after walking off an edge.
    float stepped = 0.0f;             ///< m of height gained on steps, as opposed to slopes; negative going down.
};

/// Moves a body that stands on the point `standing_on` along the ground: over slopes, up and down steps, along walls.
/// `wanted.travel` is level, and `wanted.footing` is taken to be `grounded`.
[[nodiscard]] WalkResult walk(const Body& body, const Pose& from, const Position& standing_on, const Move& wanted,
                              const Gait& gait, Scene& scene);

}  // namespace gambol::mover
