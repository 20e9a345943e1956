#pragma once

#include <vector>

#include <gambol/world/shape.hpp>
#include <gambol/world/world.hpp>

namespace gambol {

struct StandingQuery {
    std::vector<const ColliderDescription*> solids{};  ///< Whose surfaces may be floors.
    Bounds bounds{};                                   ///< Around them.
    float radius = 0.0f;                               ///< m, of the upright capsule that must fit.
    float height = 0.0f;                               ///< m
    std::size_t count = 1;                             ///< How many places are wanted.
};

/// Places for the feet in the largest area that a body can walk around in. The first has the most room, and the rest
/// are spread out. `world` holds the solids; +Y is up.
[[nodiscard]] std::vector<Position> find_standing_places(const StandingQuery& query, const World& world);

}  // namespace gambol
