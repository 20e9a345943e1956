#include "io/level/water.hpp"

#include <algorithm>

#include "io/level/solids.hpp"
#include "world/bvh.hpp"
#include "world/each_triangle.hpp"

namespace gambol::io {
namespace {

constexpr float open_water_depth = 10.0f;    ///< m, where there is no ground below.
constexpr float depth_margin = 0.5f;         ///< m, for hollows that lie between the samples.
constexpr float min_depth = 0.001f;          ///< m. Ground that lies in the surface is its rim.
constexpr double max_depth_samples = 1e6;    ///< Of all surfaces together.
constexpr double max_samples_across = 64.0;  ///< Of one surface.
constexpr float nowhere = -4.0f * max_shape_extent;

/// A vertical line.
struct DepthSample {
    std::size_t surface = 0;
    Vec3 top{};  ///< Its Y is `nowhere` where the line misses the surface.
    float ground = nowhere;
};

/// Where the vertical line through `point` meets the triangle.
std::optional<float> height_at(const Triangle& triangle, Vec3 point) {
    const float whole = area_normal(triangle).y;
    const float a = area_normal({point, triangle.b, triangle.c}).y / whole;
    const float b = area_normal({triangle.a, point, triangle.c}).y / whole;
    const float c = area_normal({triangle.a, triangle.b, point}).y / whole;
    const bool is_inside = whole != 0.0f && a >= 0.0f && b >= 0.0f && c >= 0.0f;
    return is_inside ? std::optional(a * triangle.a.y + b * triangle.b.y + c * triangle.c.y) : std::nullopt;
}

}  // namespace

bool is_water_surface(const MeshShape& mesh, Quat rotation) {
    const Vec3 up = unrotate(rotation, unit_y);
    float area = 0.0f;
    float upward = 0.0f;
    for (const auto& [a, b, c] : mesh.triangles) {
        const Vec3 normal = area_normal({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]});
        area += length(normal);
        upward += dot(normal, up);
    }
    const auto [lowest, highest] = std::ranges::minmax(mesh.vertices, {}, [&](Vec3 point) { return dot(point, up); });
    // The faces of a solid cancel out, and so do those of a plane that has two sides.
    return std::abs(upward) > 0.7f * area || dot(highest - lowest, up) < min_depth;
}

std::vector<float> measure_depths(std::span<const ColliderDescription* const> surfaces,
                                  std::span<const LevelCollider> colliders) {
    if (surfaces.empty()) {
        return {};
    }
    const Position origin = surfaces.front()->pose.position;
    const auto across = static_cast<int>(
        std::clamp(std::sqrt(max_depth_samples / static_cast<double>(surfaces.size())), 2.0, max_samples_across));
    std::vector<DepthSample> samples;
    std::vector<Aabb> lines;
    for (std::size_t surface = 0; surface < surfaces.size(); ++surface) {
        Aabb box = empty_aabb;
        for_each_triangle(*surfaces[surface], origin,
                          [&](const Triangle& each) { box = merged(box, box_around(each)); });
        const auto fraction = [&](int index) {
            return (static_cast<float>(index) + 0.5f) / static_cast<float>(across);
        };
        for (int index = 0; index < across * across; ++index) {
            const Vec3 foot{mix(box.min.x, box.max.x, fraction(index % across)), nowhere,
                            mix(box.min.z, box.max.z, fraction(index / across))};
            samples.push_back({surface, foot});
            lines.push_back({foot, {foot.x, box.max.y, foot.z}});
        }
    }
    const Bvh tree(lines);
    const auto cross = [&](const ColliderDescription& collider, FunctionRef<void(DepthSample&, float height)> visit) {
        for_each_triangle(collider, origin, [&](const Triangle& triangle) {
            tree.query(box_around(triangle), [&](std::uint32_t index) {
                if (const std::optional<float> height = height_at(triangle, samples[index].top)) {
                    visit(samples[index], *height);
                }
            });
        });
    };
    for (std::size_t surface = 0; surface < surfaces.size(); ++surface) {
        cross(*surfaces[surface],
              [&](DepthSample& line, float height) { line.top.y = line.surface == surface ? height : line.top.y; });
    }
    for (const LevelCollider& collider : colliders) {
        if (!is_zone(collider.description.surface)) {
            cross(collider.description, [](DepthSample& line, float height) {
                line.ground = height < line.top.y - min_depth ? std::max(line.ground, height) : line.ground;
            });
        }
    }
    std::vector<float> depths(surfaces.size(), depth_margin);
    for (const DepthSample& line : samples) {
        const float depth = line.ground == nowhere ? open_water_depth : line.top.y - line.ground + depth_margin;
        depths[line.surface] = std::max(depths[line.surface], line.top.y == nowhere ? 0.0f : depth);
    }
    return depths;
}

std::optional<ConvexShape> water_body(const MeshShape& surface, Quat rotation, float depth) {
    const Vec3 down = unrotate(rotation, unit_y * -depth);
    std::vector<Vec3> points = surface.vertices;
    for (const Vec3 point : surface.vertices) {
        points.push_back(point + down);
    }
    return solid_hull(points);
}

}  // namespace gambol::io
