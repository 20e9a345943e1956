#pragma once

#include <memory>
#include <span>

#include "games/hover/moon.hpp"

class dtNavMesh;       // NOLINT(readability-identifier-naming): Detour's own name.
class dtNavMeshQuery;  // NOLINT(readability-identifier-naming): Detour's own name.

namespace gambol::app::shooter {

/// The corners of a path, nearest first.
using Path = FixedVector<Position, 16>;

/// A Recast navigation mesh of one round patrol area. A mesh for each is far quicker to build than one of the whole
/// moon, and no path can leave its area.
class PatrolArea {
public:
    /// `walker` is the shape that must fit; `radius` is in metres.
    PatrolArea(const Moon& moon, std::span<const ColliderDescription> obstacles, const CapsuleShape& walker,
               const Position& center, float radius);

    /// Returns a path that ends as near to `to` as possible. It is empty if there is no walkable ground.
    [[nodiscard]] Path find_path(const Position& from, const Position& to);

private:
    std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)> mesh_;
    std::unique_ptr<dtNavMeshQuery, void (*)(dtNavMeshQuery*)> query_;
};

}  // namespace gambol::app::shooter
