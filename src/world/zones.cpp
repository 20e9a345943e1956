#include <gambol/world/zones.hpp>

#include <algorithm>
#include <tuple>

#include <gambol/world/queries.hpp>
#include <gambol/world/ray_caster.hpp>

namespace gambol {
namespace {

/// m. A zone's top and bottom are looked for from this far away.
constexpr float farthest_surface = 1000.0f;
/// m. Water zones with a gap thinner than this between them are one body of water.
constexpr float seam = 1e-3f;
constexpr int max_stacked_zones = 16;

/// The stretch of a line that lies in one zone, in metres up from the line's origin.
struct WaterSpan {
    float bottom = 0.0f;
    float top = 0.0f;
    Collider zone{};
};

/// A line along `up`, and the water zones on it.
struct Column {
    const World& world;
    Position foot;
    Vec3 up;
    QueryFilter filter;

    /// Where the line leaves `zone`, going up for a `direction` of 1 and down for -1.
    [[nodiscard]] std::optional<float> end_of(const Collider& zone, float direction) const {
        const Vec3 reach = up * (direction * farthest_surface);
        RayCaster caster({foot + reach, reach * -2.0f});
        caster.begin(zone);
        world.geometry(zone, caster.local_box(), caster);
        return caster.hit() ? std::optional{dot(caster.hit()->point - foot, up)} : std::nullopt;
    }

    /// The lowest water between two heights that reaches above the first; of equals, the one that reaches highest.
    [[nodiscard]] std::optional<WaterSpan> lowest_between(float from, float to) const {
        const auto key = [&](const WaterSpan& span) {
            return std::tuple{std::max(span.bottom, from), -span.top, span.zone.id};
        };
        std::optional<WaterSpan> lowest;
        const Aabb box = box_around(Capsule{up * from, up * to, seam});
        world.colliders(to_world({foot}, box), filter, [&](const Collider& zone) {
            const auto top = end_of(zone, 1.0f);
            const auto bottom = top && *top > from ? end_of(zone, -1.0f) : std::nullopt;
            if (bottom && *bottom <= to && (!lowest || key({*bottom, *top, zone}) < key(*lowest))) {
                lowest = WaterSpan{*bottom, *top, zone};
            }
        });
        return lowest;
    }
};

}  // namespace

std::optional<Gravity> gravity_at(const World& world, const Position& point, const QueryFilter& filter) {
    const auto rank = [](const Overlap& zone) {
        return std::pair{-std::int64_t{zone.surface.gravity.priority}, zone.body};
    };
    std::optional<Overlap> winner;
    overlap_capsule(world, point, {}, zone_filter(filter, tag::gravity), [&](const Overlap& zone) {
        if (!winner || rank(zone) < rank(*winner)) {
            winner = zone;
        }
    });
    const auto zone = winner ? world.find(winner->body) : std::nullopt;
    if (!zone) {
        return std::nullopt;
    }
    const GravityField& field = zone->surface.gravity;
    return Gravity{zone->id, rotate(zone->pose.rotation, field.acceleration) +
                                 normalized(zone->pose.position - point) * field.pull};
}

std::optional<Water> water_along(const World& world, const Position& foot, Vec3 up, float height,
                                 const QueryFilter& filter) {
    if (!is_finite(foot) || !is_finite(up) || !std::isfinite(height) || height < 0.0f) {
        return std::nullopt;
    }
    const Column column{world, foot, up, zone_filter(filter, tag::water)};
    std::optional<Water> water;
    float reached = 0.0f;
    float dry = 0.0f;
    for (int count = 0; count < max_stacked_zones; ++count) {
        const auto span = column.lowest_between(reached, std::max(height, water ? reached + seam : 0.0f));
        if (!span) {
            break;
        }
        dry += std::max(std::min(span->bottom, height) - reached, 0.0f);
        reached = span->top;
        water = Water{.zone = span->zone.id,
                      .depth = reached,
                      .immersion = height > 0.0f ? saturate((std::min(reached, height) - dry) / height) : 1.0f,
                      .velocity = velocity_at(span->zone, foot),
                      .surface = span->zone.surface};
    }
    return water;
}

}  // namespace gambol
