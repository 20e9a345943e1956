#include "world/shape_frame.hpp"

#include <array>

namespace gambol {

void report_box(const ShapeFrame& frame, Vec3 half_size, GeometrySink& sink) {
    // Bits 0, 1 and 2 of a corner's index choose its side along X, Y and Z.
    constexpr int sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    // A box is its own mirror image, so swapping two sides keeps the faces counter-clockwise.
    half_size.x = frame.mirrors() ? -half_size.x : half_size.x;
    std::array<Vec3, 8> corners;
    for (unsigned index = 0; index < corners.size(); ++index) {
        const auto sign = [&](unsigned bit) { return (index & bit) != 0 ? 1.0f : -1.0f; };
        corners[index] = frame.point(multiply_each(half_size, {sign(1), sign(2), sign(4)}));
    }
    FixedVector<Triangle, 12> faces;
    for (const auto& side : sides) {
        faces.push_back({corners[side[0]], corners[side[1]], corners[side[2]]});
        faces.push_back({corners[side[0]], corners[side[2]], corners[side[3]]});
    }
    sink.convex(faces);
}

void report_thick_triangle(const Triangle& triangle, float radius, GeometrySink& sink) {
    if (radius <= 0.0f) {
        sink.triangles({&triangle, 1});
        return;
    }
    const auto& [a, b, c] = triangle;
    const Vec3 lift = normalized(area_normal(triangle)) * radius;
    FixedVector<Triangle, 8> slab{{a + lift, b + lift, c + lift}, {a - lift, c - lift, b - lift}};
    for (const auto& [from, to] : {std::pair{a, b}, std::pair{b, c}, std::pair{c, a}}) {
        sink.round({from, to, radius, radius});
        slab.push_back({from - lift, to - lift, to + lift});
        slab.push_back({from - lift, to + lift, from + lift});
    }
    if (lift != Vec3{}) {
        sink.convex(slab);
    }
}

void GeometrySink::listed_convex(std::size_t count, FunctionRef<Triangle(std::size_t)> face) {
    assert(count <= max_listed_faces);
    FixedVector<Triangle, max_listed_faces> faces;
    for (std::size_t index = 0; index < count; ++index) {
        faces.push_back(face(index));
    }
    convex(faces);
}

void GeometrySink::box(Vec3 center, Quat rotation, Vec3 half_size) {
    report_box(ShapeFrame::rigid(rotation, center), half_size, *this);
}

}  // namespace gambol
