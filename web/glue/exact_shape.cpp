#include "exact_shape.hpp"

#include <gambol/core/portable_math.hpp>

#include "shapes.hpp"
#include "world/convex_hull.hpp"

namespace gambol::web {
namespace {

/// m. A rounded rim is a ring of capsules, which falls short of the true torus by at most this much.
constexpr float rim_tolerance = 0.001f;
constexpr float fewest_rim_segments = 8.0f;
constexpr float most_rim_segments = 4096.0f;

enum class ExactKind : std::uint8_t { rounded_hull, revolved, soft_mesh };

std::vector<Triangle> faces_of(const MeshShape& mesh) {
    std::vector<Triangle> faces(mesh.triangles.size());
    for (std::size_t index = 0; index < faces.size(); ++index) {
        const auto [a, b, c] = mesh.triangles[index];
        faces[index] = {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]};
    }
    return faces;
}

/// The points' hull, inflated by `border`. Each face is moved outward, and a capsule runs along each edge.
ExactShape rounded_hull(const std::vector<Vec3>& points, float border) {
    const MeshShape core = points.size() == 3 ? MeshShape{points, {{0, 1, 2}, {0, 2, 1}}} : convex_hull(points);
    ExactShape shape;
    std::vector<Vec3> moved;
    for (const auto& corners : core.triangles) {
        const auto corner = [&](std::size_t index) { return core.vertices[corners[index % 3]]; };
        const Vec3 normal = normalized(cross(corner(1) - corner(0), corner(2) - corner(0)));
        for (std::size_t index = 0; index < 3; ++index) {
            moved.push_back(corner(index) + normal * border);
            // Two faces share each edge, and run along it in opposite directions.
            if (border > 0.0f && corners[index] < corners[(index + 1) % 3]) {
                shape.capsules.push_back({corner(index), corner(index + 1), border, border});
            }
        }
    }
    shape.hull = faces_of(convex_hull(moved, moved.size()));
    return shape;
}

/// Adds a horizontal disc at the height `y`, inflated by `border`.
void add_rounded_disc(float radius, float y, float border, ExactShape& shape) {
    if (radius == 0.0f) {
        shape.capsules.push_back({unit_y * y, unit_y * y, border, border});
        return;
    }
    shape.cylinders.push_back({unit_y * (y - border), unit_y * (y + border), radius, radius});
    // A chord of a circle that spans the angle a lies at most radius * a² / 8 inside it.
    const float wanted = std::ceil(2.0f * pi / std::sqrt(8.0f * rim_tolerance / radius));
    const auto segments = static_cast<int>(std::clamp(wanted, fewest_rim_segments, most_rim_segments));
    const auto point = [&](int index) {
        const float angle = 2.0f * pi * static_cast<float>(index % segments) / static_cast<float>(segments);
        return Vec3{radius * portable::cos(angle), y, radius * portable::sin(angle)};
    };
    for (int index = 0; index < segments; ++index) {
        shape.capsules.push_back({point(index), point(index + 1), border, border});
    }
}

/// An upright cylinder or cone, inflated by `border`.
ExactShape revolved(float bottom_radius, float top_radius, float half_height, float border) {
    const Vec3 side = normalized(Vec3{2.0f * half_height, bottom_radius - top_radius, 0.0f}) * border;
    ExactShape shape;
    shape.cylinders.push_back({unit_y * (side.y - half_height), unit_y * (side.y + half_height), bottom_radius + side.x,
                               top_radius + side.x});
    if (border > 0.0f) {
        add_rounded_disc(bottom_radius, -half_height, border, shape);
        add_rounded_disc(top_radius, half_height, border, shape);
    }
    return shape;
}

/// The vertices come in world space. A face whose third index is no vertex is a segment of a rope.
ExactShape take_soft_mesh(In& in) {
    const Pose frame = in.pose();
    const float rope_radius = in.real();
    const std::vector<Vec3> vertices = in.list([&] { return to_local(frame, in.position()); });
    ExactShape shape;
    for (std::uint32_t left = in.integer(); left > 0; --left) {
        const std::array corners{in.integer(), in.integer(), in.integer()};
        if (corners[2] < vertices.size()) {
            shape.surface.push_back({vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]});
        } else {
            shape.capsules.push_back({vertices[corners[0]], vertices[corners[1]], rope_radius, rope_radius});
        }
    }
    return shape;
}

}  // namespace

void ExactShape::report(const Aabb& box, GeometrySink& sink) const {
    if (!hull.empty()) {
        sink.convex(hull);
    }
    for (const Triangle& triangle : surface) {
        const Aabb around{min_each(min_each(triangle.a, triangle.b), triangle.c),
                          max_each(max_each(triangle.a, triangle.b), triangle.c)};
        if (overlaps(box, around)) {
            sink.triangles({&triangle, 1});
        }
    }
    for (const RoundSolid& capsule : capsules) {
        if (overlaps(box, grown({min_each(capsule.a, capsule.b), max_each(capsule.a, capsule.b)}, capsule.radius_a))) {
            sink.round(capsule);
        }
    }
    for (const CylinderSolid& cylinder : cylinders) {
        sink.cylinder(cylinder);
    }
}

ExactShape take_exact_shape(In& in) {
    const auto kind = static_cast<ExactKind>(in.integer());
    if (kind == ExactKind::soft_mesh) {
        return take_soft_mesh(in);
    }
    const float border = in.real();
    if (kind == ExactKind::rounded_hull) {
        return rounded_hull(take_points(in), border);
    }
    const std::array sizes{in.real(), in.real(), in.real()};
    return revolved(sizes[0], sizes[1], sizes[2], border);
}

}  // namespace gambol::web
