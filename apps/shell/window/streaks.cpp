#include "shell/window/streaks.hpp"

#include <algorithm>
#include <array>

namespace gambol::app {
namespace {

Color premultiplied(Color color, Blend blend) {
    return {color.r * color.a, color.g * color.a, color.b * color.a, blend == Blend::add ? 0.0f : color.a};
}

/// Streaks that join end to end get no round caps there, which would show as beads.
bool continues(const Scene::Streak& first, const Scene::Streak& second) {
    return first.b == second.a && first.a != first.b && second.a != second.b && first.radius_b == second.radius_a &&
           first.color_b == second.color_a;
}

}  // namespace

std::vector<StreakVertex> streak_triangles(std::span<const Scene::Streak> streaks, const View& view) {
    const Position& eye = view.pose.position;
    std::vector<std::pair<float, std::size_t>> order;
    for (std::size_t index = 0; index < streaks.size(); ++index) {
        const float range = length(streaks[index].a - eye) + length(streaks[index].b - eye);
        if (std::isfinite(range) && std::max(streaks[index].radius_a, streaks[index].radius_b) > 0.0f) {
            order.emplace_back(-range, index);
        }
    }
    std::sort(order.begin(), order.end());

    std::vector<StreakVertex> vertices;
    vertices.reserve(order.size() * 6);
    for (const auto& [nearness, index] : order) {
        const Scene::Streak& streak = streaks[index];
        const Vec3 a = streak.a - eye;
        const Vec3 b = streak.b - eye;
        const float span = length(b - a) / std::max(streak.radius_a, streak.radius_b);
        // `outward` is -1 at the first end and 1 at the second.
        const auto end = [&](Vec3 point, float radius, Color color, float outward, const Scene::Streak* joined) {
            const Vec3 ahead = forward_of(view.pose.rotation);
            const Vec3 sight = view.frustum.orthographic ? ahead : normalized(point, ahead);
            const Vec3 run = (b - a) + (joined != nullptr ? joined->b - joined->a : Vec3{});
            const Vec3 across = normalized(cross(sight, run), any_perpendicular(sight));
            const float cap = joined != nullptr ? 0.0f : outward;
            const Vec3 tip = point + cross(across, sight) * (radius * cap);
            const float along = std::max(outward, 0.0f) * span + cap;
            const Color tint = premultiplied(color, streak.blend);
            return std::array<StreakVertex, 2>{{{tip - across * radius, {-1.0f, along, span}, tint},
                                                {tip + across * radius, {1.0f, along, span}, tint}}};
        };
        const bool follows = index > 0 && continues(streaks[index - 1], streak);
        const bool leads = index + 1 < streaks.size() && continues(streak, streaks[index + 1]);
        const auto from = end(a, streak.radius_a, streak.color_a, -1.0f, follows ? &streaks[index - 1] : nullptr);
        const auto to = end(b, streak.radius_b, streak.color_b, 1.0f, leads ? &streaks[index + 1] : nullptr);
        vertices.insert(vertices.end(), {from[0], from[1], to[1], from[0], to[1], to[0]});
    }
    return vertices;
}

std::vector<StreakVertex> line_ends(std::span<const Scene::Line> lines, const View& view) {
    std::vector<StreakVertex> vertices;
    vertices.reserve(lines.size() * 2);
    for (const Scene::Line& line : lines) {
        for (const Position& end : {line.a, line.b}) {
            // A line is moved slightly toward the eye, so that it shows when it lies on a surface.
            const Vec3 point = end - view.pose.position;
            const Vec3 nearer = view.frustum.orthographic ? forward_of(view.pose.rotation) * 0.02f : point * 0.004f;
            vertices.push_back({point - nearer, {}, premultiplied(line.color, Blend::cover)});
        }
    }
    return vertices;
}

}  // namespace gambol::app
