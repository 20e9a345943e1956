#pragma once

#include <gambol/world/shape.hpp>

#include "channel.hpp"

namespace gambol::web {

/// A convex hull with more corners is reduced to this many.
inline constexpr std::size_t max_hull_points = 256;

/// A collider's settings.
struct LayeredSurface {
    Surface surface{};
    std::uint32_t layer = 0;

    friend void visit_fields(LayeredSurface& settings, FieldVisitor& field) {
        visit_fields(settings.surface, field);
        field({"layer", "", between(0, 31),
               "The collision layer: a filter admits or ignores the collider by this number."},
              settings.layer);
    }
};

[[nodiscard]] inline std::vector<Vec3> take_points(In& in) {
    return in.list([&] { return in.vec3(); });
}

/// Its index in `Shape`, and then its fields, as src/shapes.ts writes them.
[[nodiscard]] inline Shape take_shape(In& in) {
    const auto corners = [&] { return std::array{in.integer(), in.integer(), in.integer()}; };
    switch (in.integer()) {
        case 0: return BoxShape{in.vec3()};
        case 1: return SphereShape{in.real()};
        case 2: return CapsuleShape{in.real(), in.real()};
        case 3: return CylinderShape{in.real(), in.real()};
        case 4: return MeshShape{take_points(in), in.list(corners)};
        case 5: return ConvexShape{take_points(in)};
        default: return HeightFieldShape{in.integer(), in.real(), in.list([&] { return in.real(); })};
    }
}

}  // namespace gambol::web
