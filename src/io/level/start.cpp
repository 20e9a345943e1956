// Where a player starts in a level.

#include <gambol/io/level.hpp>

#include "world/standing.hpp"

namespace gambol::io {

std::vector<Position> find_places_to_stand(const Level& level, const World& world, std::size_t count,
                                           const Stance& stance) {
    StandingQuery query{.bounds = level.bounds, .radius = stance.radius, .height = stance.height, .count = count};
    for (const LevelCollider& collider : level.colliders) {
        if (!is_zone(collider.description.surface)) {
            query.solids.push_back(&collider.description);
        }
    }
    return find_standing_places(query, world);
}

Result<Pose> find_start(const Level& level, const World& world, const Stance& stance) {
    if (!level.spawns.empty()) {
        const Pose& spawn = level.spawns.front().pose;
        const Vec3 heading = normalized(flatten(forward_of(spawn.rotation), unit_y), -unit_z);
        return Pose{spawn.position, look_rotation(heading, unit_y)};
    }
    const std::vector<Position> places = find_places_to_stand(level, world, 1, stance);
    if (places.empty()) {
        return Error{"the level has no spawn point, and no floor with room for a body " + number_text(stance.height) +
                     " m tall; levels are in metres, with +Y up"};
    }
    constexpr int headings = 16;
    constexpr float eye_height_fraction = 0.8f;
    constexpr float sight_range = 200.0f;  // m
    // Open sky shows less of a level than a far wall does, so a ray that hits nothing counts as short.
    constexpr Hit open_sky{.fraction = 0.05f};
    Pose start{places.front()};
    float longest = 0.0f;
    for (int index = 0; index < headings; ++index) {
        const Quat heading = from_axis_angle(unit_y, static_cast<float>(index) * 2.0f * pi / headings);
        const Ray sight{start.position + unit_y * (eye_height_fraction * stance.height),
                        forward_of(heading) * sight_range};
        const float view = world.cast_ray(sight, {}).value_or(open_sky).fraction;
        if (view > longest) {
            longest = view;
            start.rotation = heading;
        }
    }
    return start;
}

}  // namespace gambol::io
