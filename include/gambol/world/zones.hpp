#pragma once

// What gravity and water zones mean at a place. A zone needs a solid shape, since a mesh has no inside. Each function
// looks at the zones of its own kind that `filter` would admit as solids, and none allocates.

#include <optional>

#include <gambol/world/world.hpp>

namespace gambol {

/// `filter`, changed to see only the zones that have one of `tags`.
[[nodiscard]] inline QueryFilter zone_filter(QueryFilter filter, Tags tags) {
    filter.include = Include::zones;
    filter.any_of = tags;
    return filter;
}

struct Gravity {
    BodyId zone{};
    Vec3 acceleration{};  ///< m/s², world axes. Zero in a weightless zone.
};

/// The gravity of the zone around `point`: of several, the one with the highest priority, and then the lowest id.
[[nodiscard]] std::optional<Gravity> gravity_at(const World& world, const Position& point,
                                                const QueryFilter& filter = {});

struct Water {
    BodyId zone{};           ///< The zone at the surface.
    float depth = 0.0f;      ///< m, >= 0: from the point or the column's foot up to the surface. At most 1 km a zone.
    float immersion = 0.0f;  ///< The fraction of the column that is under water, 0..1. For a point, 1.
    Vec3 velocity{};         ///< m/s, of that zone at the point or the foot.
    Surface surface{};
};

/// The water in the column that rises `height` (m, >= 0) from `foot` along the unit vector `up`; nothing if it is dry.
/// Zones that touch or overlap count as one body of water.
[[nodiscard]] std::optional<Water> water_along(const World& world, const Position& foot, Vec3 up, float height,
                                               const QueryFilter& filter = {});

/// The water around `point`, if it is under water.
[[nodiscard]] inline std::optional<Water> water_at(const World& world, const Position& point, Vec3 up,
                                                   const QueryFilter& filter = {}) {
    return water_along(world, point, up, 0.0f, filter);
}

}  // namespace gambol
