#include <algorithm>

#include <gambol/core/portable_math.hpp>
#include <gambol/world/shape.hpp>

#include "world/convex_hull.hpp"
#include "world/precise.hpp"

namespace gambol {
namespace {

/// Turns an outline of (radius, y) points, listed from the bottom up, about Y.
MeshShape lathe(const std::vector<Vec2>& outline, std::uint32_t segments) {
    MeshShape mesh;
    for (const Vec2 point : outline) {
        for (std::uint32_t segment = 0; segment < segments; ++segment) {
            const float angle = 2.0f * pi * static_cast<float>(segment) / static_cast<float>(segments);
            mesh.vertices.push_back({point.x * portable::sin(angle), point.y, point.x * portable::cos(angle)});
        }
    }
    for (std::uint32_t low = 0; low + segments < mesh.vertices.size(); low += segments) {
        for (std::uint32_t segment = 0; segment < segments; ++segment) {
            const std::uint32_t here = low + segment;
            const std::uint32_t next = low + (segment + 1) % segments;
            mesh.triangles.push_back({here, next, next + segments});
            mesh.triangles.push_back({here, next + segments, here + segments});
        }
    }
    return mesh;
}

struct Tessellator {
    std::uint32_t segments;

    MeshShape operator()(const BoxShape& box) const {
        MeshShape mesh;
        // Bits 0, 1 and 2 of a corner's index choose its side along X, Y and Z.
        for (unsigned corner = 0; corner < 8; ++corner) {
            const auto side = [&](unsigned bit) { return (corner & bit) != 0 ? 0.5f : -0.5f; };
            mesh.vertices.push_back(multiply_each(box.size, {side(1), side(2), side(4)}));
        }
        mesh.triangles = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}, {0, 1, 5}, {0, 5, 4},
                          {2, 6, 7}, {2, 7, 3}, {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};
        return mesh;
    }

    MeshShape operator()(const SphereShape& sphere) const {
        return (*this)(CapsuleShape{sphere.radius, 2.0f * sphere.radius});
    }

    MeshShape operator()(const CapsuleShape& capsule) const {
        const std::uint32_t rings = (segments + 3) / 4;
        const float half_axis = 0.5f * capsule.height - capsule.radius;
        std::vector<Vec2> outline;
        for (std::uint32_t ring = 0; ring <= rings; ++ring) {
            const float angle = 0.5f * pi * static_cast<float>(ring) / static_cast<float>(rings);
            const float drop = ring == rings ? 0.0f : capsule.radius * portable::cos(angle);
            outline.push_back({capsule.radius * portable::sin(angle), -half_axis - drop});
        }
        for (std::size_t ring = half_axis > 0.0f ? rings + 1 : rings; ring-- > 0;) {
            outline.push_back({outline[ring].x, -outline[ring].y});
        }
        return lathe(outline, segments);
    }

    MeshShape operator()(const CylinderShape& cylinder) const {
        const float top = 0.5f * cylinder.height;
        return lathe({{0.0f, -top}, {cylinder.radius, -top}, {cylinder.radius, top}, {0.0f, top}}, segments);
    }

    MeshShape operator()(const MeshShape& mesh) const { return mesh; }

    MeshShape operator()(const ConvexShape& convex) const { return convex_hull(convex.points); }

    MeshShape operator()(const HeightFieldShape& field) const {
        MeshShape mesh;
        const auto is_hole = [&](std::uint32_t sample) { return field.heights[sample] == HeightFieldShape::hole; };
        const auto add = [&](const std::array<std::uint32_t, 3>& corners) {
            if (std::ranges::none_of(corners, is_hole)) {
                mesh.triangles.push_back(corners);
            }
        };
        for (std::uint32_t z = 0; z < field.side; ++z) {
            for (std::uint32_t x = 0; x < field.side; ++x) {
                const std::uint32_t here = z * field.side + x;
                mesh.vertices.push_back({static_cast<float>(x) * field.spacing,
                                         is_hole(here) ? 0.0f : field.heights[here],
                                         static_cast<float>(z) * field.spacing});
                if (x + 1 < field.side && z + 1 < field.side) {
                    add({here, here + field.side, here + field.side + 1});
                    add({here, here + field.side + 1, here + 1});
                }
            }
        }
        return mesh;
    }
};

/// So thin that rounding alone decides which way it faces.
bool is_degenerate(const Precise& a, const Precise& b, const Precise& c) {
    const double longest_squared = std::max({dot(b - a, b - a), dot(c - b, c - b), dot(a - c, a - c)});
    return length(cross(b - a, c - a)) <= std::max(2e-7 * longest_squared, 1e-12);
}

void remove_degenerate_triangles(MeshShape& mesh) {
    const bool has_materials = !mesh.triangle_materials.empty();
    std::size_t kept = 0;
    for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
        const auto vertex = [&](int corner) { return precise(mesh.vertices[mesh.triangles[index][corner]]); };
        if (!is_degenerate(vertex(0), vertex(1), vertex(2))) {
            if (has_materials) {
                mesh.triangle_materials[kept] = mesh.triangle_materials[index];
            }
            mesh.triangles[kept++] = mesh.triangles[index];
        }
    }
    mesh.triangles.resize(kept);
    mesh.triangle_materials.resize(has_materials ? kept : 0);
}

}  // namespace

MeshShape tessellate(const Shape& shape, Vec3 scale, int segments) {
    MeshShape mesh = std::visit(Tessellator{static_cast<std::uint32_t>(std::clamp(segments, 4, 1024))}, shape);
    for (Vec3& vertex : mesh.vertices) {
        vertex = multiply_each(vertex, scale);
    }
    remove_degenerate_triangles(mesh);
    const bool mirrored = ((scale.x < 0.0f) != (scale.y < 0.0f)) != (scale.z < 0.0f);
    if (mirrored) {
        for (auto& corners : mesh.triangles) {
            std::swap(corners[1], corners[2]);
        }
    }
    return mesh;
}

}  // namespace gambol
