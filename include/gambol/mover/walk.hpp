#pragma once

#include <optional>

#include <gambol/mover/move.hpp>

namespace gambol::mover {

/// The steps that a walker can climb and descend.
struct StepLimits {
    float step_height = 0.35f;   ///< m, from the point that the body stands on to the point that it steps onto.
    float snap_distance = 0.3f;  ///< m. The body follows a drop of up to this or `step_height`; 0 follows none.
};

struct GroundHit {
    Pose pose{};  ///< Resting one skin from the ground.
    Contact ground{};
};

/// Lowers the body by at most `distance` (m) onto something that it can stand on: a floor, the edge of a floor, or a
/// crease between steep slopes. `floor_cosine` and `plane_normal` are as in `Move`.
[[nodiscard]] std::optional<GroundHit> find_ground(const Body& body, const Pose& from, float distance,
                                                   float floor_cosine, Scene& scene, Vec3 plane_normal = {});

struct WalkResult {
    MoveResult moved{};
    std::optional<Contact> ground{};  ///< Absent after walking off an edge.
    float stepped = 0.0f;             ///< m of height gained on steps, as opposed to slopes; negative going down.
};

/// Moves a body that stands on the point `standing_on` along the ground: over slopes, up and down steps, along walls.
/// `wanted.travel` is level, and `wanted.footing` is taken to be `grounded`.
[[nodiscard]] WalkResult walk(const Body& body, const Pose& from, const Position& standing_on, const Move& wanted,
                              const StepLimits& step_limits, Scene& scene);

}  // namespace gambol::mover
