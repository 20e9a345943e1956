#include "io/level/solids.hpp"

#include <algorithm>

#include "world/convex_hull.hpp"

namespace gambol::io {
namespace {

/// m. A flat zone is this thick, which a sprinting body does not cross within a step.
constexpr float sheet_thickness = 0.25f;
/// A solid that is thinner than this fraction of its width is flat but for rounding.
constexpr float flatness_tolerance = 1e-5f;
/// How far quantising may move a corner of a box, as a fraction of its diagonal.
constexpr float corner_tolerance = 1e-3f;

/// Whether the hull has an inside. The hull's own grid stretches to the points' box, and so takes rounding for depth.
bool has_volume(const MeshShape& hull) {
    float six_volumes = 0.0f;
    float two_areas = 0.0f;
    for (const auto& [a, b, c] : hull.triangles) {
        const Vec3 normal = area_normal({hull.vertices[a], hull.vertices[b], hull.vertices[c]});
        six_volumes += dot(hull.vertices[a] - hull.vertices[hull.triangles[0][0]], normal);
        two_areas += length(normal);
    }
    return six_volumes > flatness_tolerance * two_areas * std::sqrt(two_areas);
}

}  // namespace

Aabb box_of(std::span<const Vec3> points) {
    Aabb box = empty_aabb;
    for (const Vec3 point : points) {
        box = merged(box, point);
    }
    return box;
}

Aabb box_around(const MeshShape& mesh, Quat rotation) {
    Aabb box = empty_aabb;
    for (const Vec3 point : mesh.vertices) {
        box = merged(box, rotate(rotation, point));
    }
    return box;
}

Aabb box_around(const Shape& shape, Quat rotation) {
    const auto* mesh = std::get_if<MeshShape>(&shape);
    return mesh != nullptr ? box_around(*mesh, rotation) : box_around(tessellate(shape), rotation);
}

std::optional<ConvexShape> solid_hull(std::span<const Vec3> points) {
    const MeshShape hull = convex_hull(points);
    if (!has_volume(hull)) {
        return std::nullopt;
    }
    std::vector<bool> is_corner(points.size());
    for (const auto& [a, b, c] : hull.triangles) {
        is_corner[a] = is_corner[b] = is_corner[c] = true;
    }
    ConvexShape solid;
    for (std::size_t index = 0; index < points.size(); ++index) {
        if (is_corner[index]) {
            solid.points.push_back(points[index]);
        }
    }
    return solid;
}

std::optional<ConvexShape> zone_hull(const MeshShape& mesh) {
    if (std::optional<ConvexShape> solid = solid_hull(mesh.vertices)) {
        return solid;
    }
    const auto [a, b, c] = mesh.triangles.front();
    const Vec3 half =
        normalized(area_normal({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]})) * (0.5f * sheet_thickness);
    std::vector<Vec3> points;
    for (const Vec3 point : mesh.vertices) {
        points.insert(points.end(), {point + half, point - half});
    }
    return solid_hull(points);
}

std::optional<Shape> fitted(ColliderKind kind, Vec3 size) {
    const float radius = 0.5f * std::max(size.x, size.z);
    const auto if_above_zero = [](float least, Shape shape) {
        return least > 0.0f ? std::optional(std::move(shape)) : std::nullopt;
    };
    switch (kind) {
        case ColliderKind::sphere: {
            const float widest = std::max(radius, 0.5f * size.y);
            return if_above_zero(widest, SphereShape{widest});
        }
        case ColliderKind::capsule: return if_above_zero(radius, CapsuleShape{radius, std::max(size.y, 2.0f * radius)});
        case ColliderKind::cylinder: return if_above_zero(std::min(radius, size.y), CylinderShape{radius, size.y});
        default: return if_above_zero(std::min({size.x, size.y, size.z}), BoxShape{size});
    }
}

bool is_box(std::span<const Vec3> points) {
    const Aabb box = box_of(points);
    const float rounding = corner_tolerance * length(box.max - box.min);
    return std::ranges::all_of(
        points, [&](Vec3 point) { return length(min_each(point - box.min, box.max - point)) <= rounding; });
}

}  // namespace gambol::io
