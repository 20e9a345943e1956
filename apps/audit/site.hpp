#pragma once

// Generated levels for property tests and benchmarks.

#include <optional>

#include <gambol/core/random.hpp>

#include "audit/audit.hpp"

namespace gambol::app {

struct Site {
    std::vector<ColliderDescription> colliders{};
    std::vector<Position> places{};  ///< Points on the ground that have room to stand.
    Bounds bounds{};                 ///< A body outside these has left the site.
};

/// Adds the triangles of `shape`, turned and then moved.
void append(const Shape& shape, Vec3 position, Quat rotation, MeshShape& mesh);

/// One closed mesh of `rooms` by `rooms` halls, each 12 m square and of about 600 triangles, with doors, uneven floors,
/// stairs, ramps and pillars.
[[nodiscard]] Site make_halls(int rooms = 4);

/// A closed yard full of solids at all angles: blocks, thin plates, poles and balls, each a collider of its own.
[[nodiscard]] Site make_box_yard(std::uint64_t seed);

[[nodiscard]] Audit audit_of(const Site& site);

/// Finds a pose at which `parts` overlap nothing, in sight of one of the site's places. `upright` keeps the pose level
/// and near the ground.
[[nodiscard]] std::optional<Pose> find_room(const Site& site, const Audit& audit, std::span<const Capsule> parts,
                                            bool upright, Random& random);

}  // namespace gambol::app
