#include "animation/clearance.hpp"

#include <algorithm>

#include <gambol/world/queries.hpp>

namespace gambol::animation {
namespace {

constexpr float lightest_obstacle = 100.0f;  ///< kg. A body would push a lighter one aside.
constexpr int wall_pushes = 3;               ///< A corner takes one for each of its walls.
constexpr float swivel_step = radians(15.0f);
constexpr int swivel_steps = 8;  ///< To each side. An elbow does not go farther round.
constexpr int swivel_bisections = 5;
constexpr float depth_tolerance = 0.002f;    ///< m. A smaller gain is not worth a wider swivel.
constexpr float swivel_hysteresis = 0.005f;  ///< m. An elbow with no room stays where it is for a smaller gain.

bool is_obstacle(const Collider& collider, const void* filter) {
    const bool is_firm =
        collider.motion == Motion::dynamic ? collider.mass >= lightest_obstacle : collider.motion != Motion::character;
    return is_firm && admits(*static_cast<const QueryFilter*>(filter), collider);
}

float depth_in(const Capsule& capsule, Vec3 center, float radius) {
    const Vec3 axis = capsule.b - capsule.a;
    const Vec3 nearest = capsule.a + axis * saturate(dot(center - capsule.a, axis) / length_squared(axis));
    return capsule.radius + radius - length(center - nearest);
}

}  // namespace

Obstacles::Obstacles(const World& world, const QueryFilter& filter, const Pose& frame)
    : world_(&world), filter_{.accept = is_obstacle, .context = &filter}, frame_(frame) {}

float Obstacles::depth(Vec3 center, float radius) const {
    const std::optional<Overlap> overlap =
        deepest_overlap(*world_, to_world(frame_, center), {.radius = radius}, filter_);
    return overlap ? overlap->depth : 0.0f;
}

Vec3 Obstacles::push_from_walls(Vec3 center, float radius) const {
    const Vec3 to_axis = flatten(-center, unit_y);
    if (!deepest_overlap(*world_, to_world(frame_, center), {{}, rotate(frame_.rotation, to_axis), radius}, filter_)) {
        return {};
    }
    // The nearest way out may be through the top of a ledge or the back of a mesh, so the sphere comes from the axis.
    Vec3 total = to_axis * (1.0f - sweep(center + to_axis, center, radius));
    for (int round = 0; round < wall_pushes; ++round) {
        Vec3 longest;
        overlap_capsule(
            *world_, to_world(frame_, center + total), {.radius = radius}, filter_, [&](const Overlap& overlap) {
                const Vec3 push = flatten(unrotate(frame_.rotation, overlap.normal), unit_y) * overlap.depth;
                longest = length_squared(push) > length_squared(longest) ? push : longest;
            });
        total += longest;
        if (length(longest) < depth_tolerance) {
            break;
        }
    }
    return total;
}

float Obstacles::sweep(Vec3 from, Vec3 to, float radius) const {
    const Ray ray{to_world(frame_, from), rotate(frame_.rotation, to - from)};
    const std::optional<Hit> hit = from == to ? std::nullopt : cast_sphere(*world_, ray, radius, filter_);
    return hit ? hit->fraction : 1.0f;
}

float clear_swivel(const Elbow& elbow, const Capsule& trunk, const Obstacles& obstacles, float last) {
    const auto depth_at = [&](float swivel) {
        const Vec3 center =
            elbow.shoulder + rotate(from_axis_angle(elbow.axis, swivel), elbow.position - elbow.shoulder);
        return std::max(obstacles.depth(center, elbow.radius), depth_in(trunk, center, elbow.radius));
    };
    const auto first_clear_between = [&](float blocked, float clear) {
        for (int bisection = 0; bisection < swivel_bisections; ++bisection) {
            const float middle = 0.5f * (blocked + clear);
            (depth_at(middle) > 0.0f ? blocked : clear) = middle;
        }
        return clear;
    };

    float best = 0.0f;
    float least_depth = depth_at(0.0f);
    for (int index = 0; least_depth > 0.0f && index < 2 * swivel_steps; ++index) {
        // With no side to keep to, the two are tried by turns.
        const int steps = 1 + (last == 0.0f ? index / 2 : index % swivel_steps);
        const bool other_side = last == 0.0f ? index % 2 == 1 : index >= swivel_steps;
        const float step = (last < 0.0f) == other_side ? swivel_step : -swivel_step;
        const float swivel = step * static_cast<float>(steps);
        const float depth = depth_at(swivel);
        if (depth == 0.0f) {
            return first_clear_between(swivel - step, swivel);
        }
        if (depth < least_depth - depth_tolerance) {
            best = swivel;
            least_depth = depth;
        }
    }
    // Hysteresis: without it, a tremor of the hand would flick the elbow between two swivels that overlap alike.
    return least_depth > 0.0f && depth_at(last) < least_depth + swivel_hysteresis ? last : best;
}

}  // namespace gambol::animation
