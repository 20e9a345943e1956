#include "vr/floor.hpp"

#include <gambol/character/settings.hpp>

#include "vr/hands.hpp"

namespace gambol::vr::detail {
namespace {

/// The feet's friction is at least this multiple of the ground's.
constexpr float least_traction = 3.0f;
/// How much more friction the feet have than just holds them on the steepest walkable slope.
constexpr float slope_margin = 1.25f;
/// The fraction of the body's mass below which a dynamic floor is light.
constexpr float light_mass_fraction = 0.05f;
/// m/s. Weight comes onto a dynamic floor so gradually that no tick could throw it faster, and a light one that is
/// faster has given way.
constexpr float giving_speed = 0.5f;

/// s. The body still counts as grounded, and so can jump, for this long after its feet last touched.
constexpr float coyote_time = 0.1f;
/// m/s². The torso may have begun to slow by the time that a landing is known, so its speed is forgotten only slowly.
constexpr float fall_speed_decay = 10.0f;
/// m/s. Slower feet have no direction of travel.
constexpr float resting_speed = 0.05f;
/// The sine of the gentlest climb that is uphill.
constexpr float least_uphill = 0.02f;
/// Degrees.
constexpr float least_slope_change = 1.0f;

void update_in_air(const Tick& tick, bool carried_off, BodyState& body) {
    Floor& floor = body.floor;
    floor.memory.air_time += tick.dt;
    floor.memory.load = 0.0f;
    floor.memory.fall_speed =
        std::max(-tick.up.of(body.velocity), floor.memory.fall_speed - fall_speed_decay * tick.dt);
    if (floor.grounded && (carried_off || floor.memory.air_time > coyote_time)) {
        floor.grounded = false;
        if (!carried_off && tick.up.of(body.velocity - floor.velocity) < 0.0f) {
            tick.events.push({.type = EventType::over_ledge, .body = floor.body, .point = floor.point});
        }
    }
}

void update_on_ground(const Tick& tick, BodyState& body) {
    Floor& floor = body.floor;
    floor.grounded = true;
    floor.memory.air_time = floor.memory.fall_speed = 0.0f;
    const Vec3 own = flatten(body.feet_velocity - floor.velocity, floor.normal);
    floor.travel_direction = length(own) > resting_speed ? normalized(own) : Vec3{};
    floor.uphill = tick.up.of(floor.travel_direction) > least_uphill;
    if (std::abs(floor.angle - floor.memory.reported_angle) > least_slope_change) {
        floor.memory.reported_angle = floor.angle;
        tick.events.push({.type = EventType::slope_changed,
                          .body = floor.body,
                          .point = floor.point,
                          .vector = floor.normal,
                          .value = floor.angle});
    }
}

}  // namespace

float traction(const Proportions& shape, float friction) {
    // As with the walker, ground of ordinary friction holds on every walkable slope, and ice in proportion.
    static const float ordinary_friction = character::Settings{}.grip_friction;
    if (friction < ordinary_friction) {
        return friction / ordinary_friction;
    }
    const float steepest = std::sqrt(1.0f - square(shape.walkable_cosine)) / shape.walkable_cosine;
    return std::max({least_traction * friction, slope_margin * steepest, 1.0f});
}

bool is_light(const Proportions& shape, const Collider& collider) {
    return collider.motion == Motion::dynamic &&
           collider.mass < light_mass_fraction * reference_mass * shape.mass_scale;
}

void set_floor(const Tick& tick, const Collider& ground, const Position& point, Vec3 normal, Floor& floor) {
    floor.memory.load = ground.id == floor.body ? floor.memory.load : 0.0f;
    floor.body = ground.id;
    floor.point = point;
    floor.normal = normal;
    floor.surface = ground.surface;
    floor.surface.tags = tick.surroundings.tags_at(ground, point);
    floor.angle = degrees(portable::acos(std::min(tick.up.of(normal), 1.0f)));
    floor.velocity = velocity_at(ground, point);
    floor.memory.turn_rate = tick.up.of(ground.angular_velocity);
}

std::optional<Landing> update_footing(const Tick& tick, bool touching, bool carried_off, BodyState& body) {
    Floor& floor = body.floor;
    floor.memory.touching = touching;
    if (!touching) {
        update_in_air(tick, carried_off, body);
        return std::nullopt;
    }
    const bool lands = floor.memory.air_time > 0.0f;
    const Landing landing{floor.memory.fall_speed + tick.up.of(floor.velocity), floor.grounded};
    update_on_ground(tick, body);
    return lands ? std::optional{landing} : std::nullopt;
}

std::optional<Impulse> weigh_on_floor(const Tick& tick, const HandsState& hands, BodyState& body) {
    Floor& floor = body.floor;
    const std::optional<Collider> ground = tick.surroundings.find(floor.body);
    if (!ground || ground->motion != Motion::dynamic ||
        (is_light(tick.shape, *ground) && length(velocity_at(*ground, floor.point) - floor.velocity) > giving_speed)) {
        floor.memory.load = 0.0f;
        return std::nullopt;
    }
    float mass = body.mass;
    for (const Side side : both_sides) {
        mass += loads_of(hands)[side] ? hands[side].hold.mass : 0.0f;
    }
    floor.memory.load = std::min(mass * tick.gravity, floor.memory.load + ground->mass * giving_speed / tick.dt);
    return Impulse{floor.body, floor.point, tick.up * (-floor.memory.load * tick.dt)};
}

}  // namespace gambol::vr::detail
