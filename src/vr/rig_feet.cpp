// The sphere and the foot joint, which give the feet their velocity, and the floor and the walls that they meet.

#include "vr/rig.hpp"

namespace gambol::vr::detail {
namespace {

// The feet integrate their slip and correct it. Otherwise a body on a slope or a turntable would creep.
constexpr float max_slip_error = 0.03f;        ///< m
constexpr float slip_correction_rate = 10.0f;  ///< 1/s
/// N m for each kg of the body.
constexpr float axle_torque = 5.0f;
/// The multiple of the body's weight that a planted foot can bear. It stands in for solid ground, so it is no weaker
/// where gravity is less than this (m/s²).
constexpr float foot_strength = 20.0f;
constexpr float ordinary_gravity = 9.8f;

// These are compared with the upward part of a contact's normal.
constexpr float bearing_normal = 0.05f;     ///< Above this, the contact supports the sphere.
constexpr float flat_normal = 0.995f;       ///< Above this, the contact is level.
constexpr float normal_tolerance = 0.001f;  ///< A contact replaces the best so far only if it is this much higher.
/// The cosine between a contact's normal and the face below, under which the sphere is on an edge.
constexpr float edge_cosine = 0.98f;
/// m past a steep contact at which a step has its tread.
constexpr float tread_inset = 0.05f;
/// m/s. Feet that leave a contact faster do not stand on it.
constexpr float parting_speed = 0.5f;
/// A normal that points down by more than this is no wall's, and two walls are one above this cosine.
constexpr float overhead_normal = 0.9f;
constexpr float same_wall_cosine = 0.99f;

Vec3 wanted_velocity(const WalkMemory& walk, Vec3 slip_error) {
    return walk.target_velocity + slip_error * slip_correction_rate;
}

/// Whether `touch` is on scenery that goes on being too steep, and so is no step to stride over.
bool is_cliff(const Tick& tick, const Touch& touch, const Position& feet) {
    const Vec3 beyond = tick.up.level(touch.point - feet) - normalized(tick.up.level(touch.normal)) * tread_inset;
    return tick.up.of(touch.normal) < tick.shape.walkable_cosine && tick.surroundings.is_scenery(touch.other) &&
           !ground_below(tick, feet + beyond);
}

}  // namespace

JointDrive axle_drive(const Tick& tick, const WalkMemory& walk, const BodyState& body, Vec3 slip_error) {
    const Vec3 velocity = wanted_velocity(walk, slip_error);
    // In the air the last floor may be at any angle to an up direction that has turned since.
    const Vec3 normal = tick.up.of(body.floor.normal) > bearing_normal ? body.floor.normal : tick.up.axis;
    const Vec3 along_ground = velocity - tick.up * (dot(velocity, normal) / tick.up.of(normal));
    const Vec3 spin = cross(normal, along_ground) / tick.shape.sphere_radius + tick.up * body.floor.memory.turn_rate;
    const float torque = axle_torque * body.mass * tick.shape.size;
    return {.angular_velocity = unrotate(tick.up.rotation, -spin),
            .angular = {.min_force = -torque, .max_force = torque}};
}

JointDrive foot_drive(const Tick& tick, const Intent& intent, const BodyState& body, const RigMemory& rig) {
    const WalkMemory& walk = intent.legs.walk;
    const float weight = body.mass * tick.gravity;
    Vec3 velocity;
    float level_force = 0.0f;
    float lift = 0.0f;
    if (rig.stride.active) {
        velocity = body.floor.velocity + wanted_velocity(walk, rig.slip_error) + tick.up * rig.stride.rise_speed;
        level_force = traction(tick.shape, body.floor.surface.friction) * weight;
        lift = foot_strength * std::max(weight, body.mass * ordinary_gravity);
    } else if ((!body.floor.grounded || intent.support.swimming) && !intent.support.climbing && walk.moving) {
        // Off the ground it adds a little speed along the stick, and takes none away.
        const Vec3 along = normalized(walk.desired_velocity);
        const float gain =
            std::clamp(length(walk.desired_velocity) - dot(body.feet_velocity - body.floor.velocity, along), 0.0f,
                       tick.settings.air_control * tick.settings.acceleration * tick.dt);
        velocity = body.feet_velocity + along * gain;
        level_force = body.mass * gain / tick.dt;
    }
    // The legs are the joint's first body, so that its axes stand upright. So it drives the world the other way.
    const Motor level{.min_force = -level_force, .max_force = level_force};
    return in_upright_axes(tick.up, {.velocity = -velocity, .linear = {level, Motor{.min_force = -lift}, level}});
}

bool read_sphere(const Tick& tick, const Touches& touches, const HandsState& hands, bool striding, BodyState& body) {
    const auto rise_of = [&](const Touch& touch) { return tick.up.of(touch.normal); };
    const auto bears = [&](const Touch& touch) {
        return rise_of(touch) > bearing_normal && !passes_through(touch.other, hands);
    };
    const Touch* best = nullptr;
    bool tilted = false;
    for (const Touch& touch : touches) {
        if (bears(touch)) {
            tilted = tilted || rise_of(touch) < flat_normal;
            best = best == nullptr || rise_of(touch) > rise_of(*best) + normal_tolerance ? &touch : best;
        }
    }
    const std::optional<Hit> face = tilted ? ground_below(tick, body.feet) : std::nullopt;
    bool& uneven = body.floor.memory.uneven;
    uneven =
        face && std::ranges::any_of(touches, [&](const Touch& touch) {
            return bears(touch) && dot(touch.normal, face->normal) < edge_cosine && !is_cliff(tick, touch, body.feet);
        });
    if (striding) {
        return true;
    }
    const std::optional<Collider> ground = best != nullptr ? tick.surroundings.find(best->other) : std::nullopt;
    if (!ground || rise_of(*best) < tick.shape.walkable_cosine ||
        dot(body.feet_velocity - velocity_at(*ground, best->point), best->normal) > parting_speed) {
        return false;
    }
    // Under the sphere as it is now; the contact is a step old.
    const Position point = body.feet + (tick.up.axis - best->normal) * tick.shape.sphere_radius;
    set_floor(tick, *ground, point, best->normal, body.floor);
    uneven = uneven || is_light(tick.shape, *ground);
    return true;
}

Walls read_walls(const Tick& tick, const LinkTouches& touches, bool sphere_rolls) {
    Walls walls;
    for (const Part part : {Part::legs, Part::pelvis, Part::torso, Part::head, Part::sphere}) {
        for (const Touch& touch : touches[static_cast<std::size_t>(part)]) {
            const float rise = tick.up.of(touch.normal);
            if ((part == Part::sphere && !sphere_rolls) || touch.gap >= touching_gap ||
                rise >= tick.shape.walkable_cosine || rise <= -overhead_normal ||
                !tick.surroundings.is_scenery(touch.other)) {
                continue;
            }
            const Vec3 wall = normalized(tick.up.level(touch.normal));
            if (std::ranges::none_of(walls, [&](Vec3 known) { return dot(known, wall) > same_wall_cosine; })) {
                walls.push_back(wall);
            }
        }
    }
    return walls;
}

Vec3 add_slip(const Tick& tick, Vec3 target_velocity, const Walls& walls, const BodyState& body, Vec3 slip_error) {
    const Vec3 slip = target_velocity - tick.up.level(body.feet_velocity - body.floor.velocity);
    const Vec3 turned = slip_error + cross(tick.up * (body.floor.memory.turn_rate * tick.dt), slip_error);
    return clear_of_walls(clamp_length(turned + slip * tick.dt, max_slip_error), walls);
}

}  // namespace gambol::vr::detail
