#include "audit/exact.hpp"

#include <algorithm>

namespace gambol::app::exact {
namespace {

Point turned(Quat rotation, Point v) {
    const Point axis{rotation.x, rotation.y, rotation.z};
    const double w = rotation.w;
    return v + (cross(axis, v) * w + cross(axis, cross(axis, v))) * (2.0 / (dot(axis, axis) + w * w));
}

double distance(Point point, const Segment& segment) {
    const Point along = segment.b - segment.a;
    const double squared = dot(along, along);
    const double fraction = squared > 0.0 ? std::clamp(dot(point - segment.a, along) / squared, 0.0, 1.0) : 0.0;
    return length(point - (segment.a + along * fraction));
}

/// Whether `point` lies straight above or below the face.
bool is_over(Point point, const Face& face, Point normal) {
    return dot(cross(face[1] - face[0], point - face[0]), normal) >= 0.0 &&
           dot(cross(face[2] - face[1], point - face[1]), normal) >= 0.0 &&
           dot(cross(face[0] - face[2], point - face[2]), normal) >= 0.0;
}

}  // namespace

Point to_world(const Pose& frame, Point local) { return point_of(frame.position) + turned(frame.rotation, local); }

Point to_local(const Pose& frame, Point world) {
    return turned(inverse(frame.rotation), world - point_of(frame.position));
}

double distance(const Segment& first, const Segment& second) {
    // The nearest points are either within both segments, or one of them is an end.
    const Point u = first.b - first.a;
    const Point v = second.b - second.a;
    const Point normal = cross(u, v);
    const double squared = dot(normal, normal);
    if (squared > 1e-16 * dot(u, u) * dot(v, v)) {
        const Point between = second.a - first.a;
        const double s = dot(cross(between, v), normal) / squared;
        const double t = dot(cross(between, u), normal) / squared;
        if (s >= 0.0 && s <= 1.0 && t >= 0.0 && t <= 1.0) {
            return std::abs(dot(between, normal)) / std::sqrt(squared);
        }
    }
    return std::min(
        {distance(first.a, second), distance(first.b, second), distance(second.a, first), distance(second.b, first)});
}

double distance(const Segment& segment, const Face& face) {
    double nearest =
        std::min({distance(segment, Segment{face[0], face[1]}), distance(segment, Segment{face[1], face[2]}),
                  distance(segment, Segment{face[2], face[0]})});
    const Point normal = cross(face[1] - face[0], face[2] - face[0]);
    const double size = length(normal);
    if (size == 0.0) {
        return nearest;
    }
    const double height_a = dot(segment.a - face[0], normal) / size;
    const double height_b = dot(segment.b - face[0], normal) / size;
    if (height_a * height_b < 0.0 &&
        is_over(segment.a + (segment.b - segment.a) * (height_a / (height_a - height_b)), face, normal)) {
        return 0.0;
    }
    if (is_over(segment.a, face, normal)) {
        nearest = std::min(nearest, std::abs(height_a));
    }
    if (is_over(segment.b, face, normal)) {
        nearest = std::min(nearest, std::abs(height_b));
    }
    return nearest;
}

}  // namespace gambol::app::exact
