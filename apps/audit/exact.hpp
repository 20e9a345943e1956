#pragma once

// Reference distance functions in doubles, written for simplicity. They check the mover, so they share no code with it.

#include <array>

#include <gambol/core/math.hpp>

namespace gambol::app::exact {

struct Point {
    double x = 0.0;
    double y = 0.0;
    double z = 0.0;

    [[nodiscard]] double operator[](int axis) const { return std::array{x, y, z}[axis]; }
};

[[nodiscard]] inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
[[nodiscard]] inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
[[nodiscard]] inline Point operator*(Point a, double scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
[[nodiscard]] inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
[[nodiscard]] inline double length(Point a) { return std::sqrt(dot(a, a)); }
[[nodiscard]] inline Point cross(Point a, Point b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

[[nodiscard]] inline Point point_of(Vec3 v) { return {v.x, v.y, v.z}; }
[[nodiscard]] inline Point point_of(const Position& p) { return {p.x, p.y, p.z}; }

[[nodiscard]] Point to_world(const Pose& frame, Point local);
[[nodiscard]] Point to_local(const Pose& frame, Point world);

struct Segment {
    Point a{};
    Point b{};
};

using Face = std::array<Point, 3>;

[[nodiscard]] double distance(const Segment& first, const Segment& second);
/// Returns 0 if the segment passes through the face.
[[nodiscard]] double distance(const Segment& segment, const Face& face);

}  // namespace gambol::app::exact
