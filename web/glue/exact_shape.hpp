#pragma once

// Rapier's shapes that a `StaticWorld` has no `Shape` for, as the solids that a `GeometrySink` takes.

#include <vector>

#include <gambol/world/world.hpp>

#include "channel.hpp"

namespace gambol::web {

/// The union of its parts, in the frame of its collider.
struct ExactShape {
    std::vector<Triangle> hull{};  ///< The faces of one convex solid, or none.
    std::vector<Triangle> surface{};
    std::vector<RoundSolid> capsules{};
    std::vector<CylinderSolid> cylinders{};

    void report(const Aabb& box, GeometrySink& sink) const;
};

/// Reads a shape as `writeExactShape` in src/rapier/shapes.ts writes it.
[[nodiscard]] ExactShape take_exact_shape(In& in);

}  // namespace gambol::web
