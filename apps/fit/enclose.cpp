#include "fit/enclose.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace gambol::app {
namespace {

Vec3 mean_of(std::span<const Vec3> points) {
    Vec3 sum;
    for (const Vec3 point : points) {
        sum += point;
    }
    return sum / static_cast<float>(points.size());
}

/// The directions in which the points spread most, less and least.
std::array<Vec3, 3> principal_axes(std::span<const Vec3> points, Vec3 mean) {
    std::array<Vec3, 3> covariance{};
    for (const Vec3 point : points) {
        for (int row = 0; row < 3; ++row) {
            covariance[row] += (point - mean) * (point - mean)[row];
        }
    }
    const auto strongest = [&](Vec3 axis, Vec3 without) {
        for (int iteration = 0; iteration < 32; ++iteration) {
            const Vec3 spread{dot(covariance[0], axis), dot(covariance[1], axis), dot(covariance[2], axis)};
            const Vec3 across = flatten(spread, without);
            axis = length(across) > 1e-4f * length(spread) ? normalized(across, axis) : axis;
        }
        return axis;
    };
    const Vec3 first = strongest(normalized(Vec3{0.6f, 0.5f, 0.7f}), {});
    const Vec3 second = strongest(any_perpendicular(first), first);
    return {first, second, cross(first, second)};
}

/// The centre of nearly the smallest circle around the points, by stepping ever less far toward the farthest.
Vec2 circle_center(std::span<const Vec2> points) {
    Vec2 low = points[0];
    Vec2 high = points[0];
    for (const Vec2 point : points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    Vec2 center = mix(low, high, 0.5f);
    Vec2 best = center;
    float best_radius = 3e38f;
    for (int iteration = 0; iteration < 12; ++iteration) {
        const Vec2 farthest = *std::max_element(points.begin(), points.end(), [&](Vec2 a, Vec2 b) {
            return dot(a - center, a - center) < dot(b - center, b - center);
        });
        if (length(farthest - center) < best_radius) {
            best_radius = length(farthest - center);
            best = center;
        }
        center = mix(center, farthest, 0.3f / static_cast<float>(iteration + 2));
    }
    return best;
}

Capsule enclose_along(std::span<const Vec3> points, Vec3 axis, float min_radius) {
    const Vec3 u = any_perpendicular(axis);
    const Vec3 v = cross(axis, u);
    std::vector<Vec2> across(points.size());
    std::transform(points.begin(), points.end(), across.begin(), [&](Vec3 p) { return Vec2{dot(p, u), dot(p, v)}; });
    const Vec2 center = circle_center(across);
    float least_radius = min_radius;
    for (const Vec2 point : across) {
        least_radius = std::max(least_radius, length(point - center));
    }

    // A slightly fatter capsule may be much shorter, as its caps then hold the corners.
    Capsule best{{}, {}, 3e12f};
    for (const float widening : {1.0f, 1.02f, 1.06f, 1.15f, 1.3f}) {
        const float radius = least_radius * widening;
        float low = 3e38f;
        float high = -3e38f;
        for (std::size_t index = 0; index < points.size(); ++index) {
            const Vec2 offset = across[index] - center;
            const float cap = std::sqrt(std::max(square(radius) - dot(offset, offset), 0.0f));
            low = std::min(low, dot(points[index], axis) + cap);
            high = std::max(high, dot(points[index], axis) - cap);
        }
        const float middle = 0.5f * (low + high);
        const Vec3 base = u * center.x + v * center.y;
        const Capsule tried{base + axis * std::min(low, middle), base + axis * std::max(high, middle), radius};
        best = volume_of(tried) < volume_of(best) ? tried : best;
    }
    return best;
}

}  // namespace

float volume_of(const Capsule& capsule) {
    return pi * square(capsule.radius) * (length(capsule.b - capsule.a) + capsule.radius * (4.0f / 3.0f));
}

float height_over(const Capsule& capsule, Vec3 point) {
    const Vec3 axis = capsule.b - capsule.a;
    const float fraction = saturate(dot(point - capsule.a, axis) / dot(axis, axis));
    return length(point - capsule.a - axis * fraction) - capsule.radius;
}

Capsule typical_capsule(std::span<const Vec3> points) {
    const Vec3 mean = mean_of(points);
    const Vec3 axis = principal_axes(points, mean)[0];
    float radius = 0.0f;
    float low = 0.0f;
    float high = 0.0f;
    for (const Vec3 point : points) {
        radius += length(flatten(point - mean, axis)) / static_cast<float>(points.size());
        low = std::min(low, dot(point - mean, axis));
        high = std::max(high, dot(point - mean, axis));
    }
    return {mean + axis * std::min(low + radius, 0.0f), mean + axis * std::max(high - radius, 0.0f), radius};
}

Capsule enclosing_capsule(std::span<const Vec3> points, float min_radius, int refinements) {
    const std::array<Vec3, 3> principal = principal_axes(points, mean_of(points));
    Vec3 best_axis = principal[0];
    Capsule best = enclose_along(points, best_axis, min_radius);
    const auto try_axis = [&](Vec3 axis) {
        if (const Capsule tried = enclose_along(points, axis, min_radius); volume_of(tried) < volume_of(best)) {
            best = tried;
            best_axis = axis;
        }
    };
    if (refinements > 0) {
        // Models are mostly built along their own axes.
        for (const Vec3 axis : {principal[1], unit_x, unit_y, unit_z}) {
            try_axis(axis);
        }
    }
    float tilt = 0.16f;
    for (int round = 0; round < refinements; ++round, tilt *= 0.55f) {
        const Vec3 u = any_perpendicular(best_axis);
        const Vec3 v = cross(best_axis, u);
        for (const Vec3 aside : {u, -u, v, -v}) {
            try_axis(normalized(best_axis + aside * tilt));
        }
    }
    return best;
}

}  // namespace gambol::app
