#include "vr/water.hpp"

#include <gambol/world/zones.hpp>

#include "vr/hands.hpp"

namespace gambol::vr::detail {
namespace {

/// m below the eyes. The body swims once its chest is under, and until its waist is out, so it does not flicker at the
/// surface.
constexpr float chest_depth = 0.45f;
constexpr float waist_depth = 0.65f;
/// m above the feet, which is as low as water is felt for.
constexpr float ankle_height = 0.1f;
/// m/s² that one hand gives at 1 m/s, for each unit of `swim_strength`.
constexpr float stroke_gain = 0.25f;
constexpr float max_stroke_acceleration = 15.0f;

std::optional<Water> water_around(const Tick& tick, const Position& point) {
    return water_at(tick.surroundings.world, point, tick.up.axis, tick.settings.filter);
}

}  // namespace

Vec3 swim(const Tick& tick, const WaterInput& input, WaterState& water) {
    const BodyState& body = input.body;
    WaterMemory& memory = water.memory;
    const float depth =
        std::min((water.zone ? waist_depth : chest_depth) * tick.shape.size, eye_height(body) - ankle_height);
    const std::optional<Water> found = water_around(tick, body.head.position - tick.up * depth);
    if (found.has_value() != static_cast<bool>(water.zone)) {
        memory.wants_to_swim = found.has_value();
    }
    water.zone = found ? found->zone : BodyId{};
    memory.wants_to_swim = input.command.value_or(memory.wants_to_swim);
    memory.swimming = memory.wants_to_swim && tick.settings.allow_swimming;
    if (!memory.swimming || is_climbing(input.hands)) {
        return {};
    }
    // Drag grows with the square of speed, so a quick stroke and a slow return make headway.
    Vec3 acceleration;
    for (const Side side : both_sides) {
        if (const Vec3 stroke = input.strokes[side]; !found || water_around(tick, input.hands[side].pose.position)) {
            acceleration -= stroke * (length(stroke) * stroke_gain * tick.settings.swim_strength);
        }
    }
    return rotate(tick.up.facing(body.yaw), clamp_length(acceleration, max_stroke_acceleration)) * tick.dt;
}

void look_through_water(const Tick& tick, const Position& head, WaterState& water) {
    const std::optional<Water> found = water.zone ? water_around(tick, head) : std::nullopt;
    if (found) {
        water.look = tick.surroundings.traits_of(found->zone).water;
    }
    water.colour_overlay = found && water.look.colour_overlay;
    water.underwater_effect = found && water.look.underwater_effect && !water.colour_overlay;
}

}  // namespace gambol::vr::detail
