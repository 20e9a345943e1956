#include "vr/reach.hpp"

#include <tuple>

#include <gambol/world/zones.hpp>

namespace gambol::vr::detail {
namespace {

/// The tangent of the half angle of the cone in which a hand points at something to pull.
constexpr float pull_cone = 0.3f;
/// m, of the ball that is tested for being in a zone.
constexpr float zone_probe_radius = 0.01f;
/// m from its origin. Nothing that a hand moves is larger.
constexpr float largest_load = 100.0f;

class BoundsSink final : public GeometrySink {
public:
    Aabb box = empty_aabb;

    void triangles(std::span<const Triangle> triangles) override {
        for (const Triangle& triangle : triangles) {
            box = merged(box, box_around(triangle));
        }
    }
    void convex(std::span<const Triangle> faces) override { triangles(faces); }
    void round(const RoundSolid& solid) override {
        box = merged(box, box_around(Capsule{solid.a, solid.b, std::max(solid.radius_a, solid.radius_b)}));
    }
    void cylinder(const CylinderSolid& solid) override {
        const Vec3 axis = normalized(solid.b - solid.a);
        const Vec3 rim = (splat(1.0f) - multiply_each(axis, axis)) * std::max(solid.radius_a, solid.radius_b);
        box = merged(box, Aabb{min_each(solid.a, solid.b) - rim, max_each(solid.a, solid.b) + rim});
    }
};

/// Handles come first, and the id settles ties whatever order the world reports bodies in.
Candidate better_of(const Candidate& a, const Candidate& b) {
    const auto rank = [](const Candidate& c) {
        return std::tuple{!c.body, c.grab_point < 0, -std::int64_t{c.priority}, c.distance, c.body};
    };
    return rank(b) < rank(a) ? b : a;
}

}  // namespace

bool may_hold(const Settings& settings, const Collider& collider) {
    return collider.motion == Motion::dynamic || (collider.motion != Motion::character && settings.allow_climbing);
}

bool in_no_grab_zone(const Tick& tick, const Position& point) {
    const QueryFilter filter = zone_filter(tick.settings.filter, tick.settings.tags.no_grab);
    return filter.any_of != 0 && deepest_overlap(tick.surroundings.world, point, {.radius = zone_probe_radius}, filter);
}

Candidate best_handle(const Tick& tick, const Collider& collider, Side side, const Position& hand, float reach,
                      const Candidate& surface) {
    const auto& points = tick.surroundings.traits_of(collider.id).grab_points;
    const AllowedHands barred = side == Side::left ? AllowedHands::right : AllowedHands::left;
    Candidate best = surface;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const GrabPoint& handle = points[index];
        const Position point = to_world(collider.pose, handle.frame.position);
        const float apart = distance(point, hand);
        if (apart <= std::max(handle.max_distance, reach) && handle.allowed_hands != barred) {
            best = better_of(best, {collider.id, static_cast<std::int32_t>(index), handle.priority, apart, point});
        }
    }
    return best;
}

Candidate nearest_in_reach(const Tick& tick, Side side, const Position& hand) {
    const Surroundings& surroundings = tick.surroundings;
    Candidate best;
    for (const ObjectTraits& traits : surroundings.objects) {
        const std::optional<Collider> collider =
            traits.grab_points.empty() ? std::nullopt : surroundings.find(traits.body);
        if (collider && may_hold(tick.settings, *collider) && surroundings.links.part_of(traits.body) == Part::object) {
            best = best_handle(tick, *collider, side, hand, 0.0f, best);
        }
    }
    const float reach = tick.settings.grab_reach;
    const Tags wanted = tick.settings.tags.grab | tick.settings.tags.pull;
    overlap_capsule(surroundings.world, hand, {.radius = reach}, surroundings.filter(QueryKind::everything),
                    [&](const Overlap& found) {
                        const std::optional<Collider> collider = surroundings.find(found.body);
                        if (collider && may_hold(tick.settings, *collider) &&
                            (surroundings.tags_at(*collider, found.point) & wanted) != 0) {
                            best = better_of(
                                best, {.body = found.body, .distance = reach - found.depth, .point = found.point});
                        }
                    });
    return best;
}

BodyId pointed_at(const Tick& tick, const Pose& hand, BodyId taken) {
    const Surroundings& surroundings = tick.surroundings;
    const float range = tick.settings.pull_range;
    const Bounds near{hand.position - splat(range), hand.position + splat(range)};
    Candidate best;
    surroundings.world.colliders(near, surroundings.filter(QueryKind::everything), [&](const Collider& collider) {
        const Position middle = center_of_mass_of(collider);
        const Vec3 local = to_local(hand, middle);
        const float off_axis = length(Vec2{local.x, local.y});
        if (collider.motion != Motion::dynamic || collider.id == taken || off_axis >= pull_cone * -local.z ||
            length(local) > range || (surroundings.tags_at(collider, middle) & tick.settings.tags.pull) == 0) {
            return;
        }
        const std::optional<Hit> seen =
            surroundings.ray({hand.position, middle - hand.position}, QueryKind::everything);
        if ((!seen || seen->body == collider.id) && !in_no_grab_zone(tick, middle)) {
            best = better_of(best, {.body = collider.id, .distance = off_axis / -local.z});
        }
    });
    return best.body;
}

Aabb local_bounds(const World& world, const Collider& collider) {
    BoundsSink bounds;
    world.geometry(collider, {splat(-largest_load), splat(largest_load)}, bounds);
    return merged(bounds.box, collider.center_of_mass);
}

}  // namespace gambol::vr::detail
