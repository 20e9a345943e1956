#include <gambol/hover/craft.hpp>

#include <algorithm>

#include <gambol/core/portable_math.hpp>

#include "core/usable.hpp"
#include "world/filter_without.hpp"

namespace gambol::hover {
namespace {

/// s. A spring cannot be integrated across a longer step, so a hitch gets this much thrust and no more.
constexpr float longest_step = 0.1f;
/// Ground whose normal has a lower cosine with up, as the side of a rock or a wall has, is no guide to what is level.
constexpr float min_level_cosine = 0.6f;
/// Twice the damping ratio of the righting spring: a little under critical, so that it settles soonest.
constexpr float righting_damping = 1.4f;

/// s. How far ahead the hull looks for rising ground. The longer, the earlier and the more gently it is lifted.
constexpr float look_ahead_time = 0.25f;
/// The fraction of its clearance at rest that the hull keeps from ground that it meets too fast for the thrusters.
constexpr float kept_clearance_fraction = 0.25f;
/// A move or facing input with a smaller squared length counts as none.
constexpr float least_move_squared = 1e-6f;
constexpr float least_facing_squared = 1e-8f;
/// A turn rate that responds this many times as fast as the heading is critically damped.
constexpr float critical_response_ratio = 4.0f;
/// Thrust fades to nothing as the cosine of the tilt falls through this range, from about 37 to 57 degrees.
constexpr float no_thrust_cosine = 0.55f;
constexpr float thrust_fade_range = 0.25f;

/// The host's body, as the thrusters see it.
struct Body {
    Collider collider{};
    Position center{};
    Vec3 velocity{};  ///< m/s, of the centre of mass.
    Vec3 inertia{};   ///< kg m², about its own axes.

    [[nodiscard]] Vec3 angular_impulse_for(Vec3 spin_change) const {
        const Quat rotation = collider.pose.rotation;
        return rotate(rotation, multiply_each(inertia, unrotate(rotation, spin_change)));
    }
    [[nodiscard]] Vec3 spin_change_from(Vec3 angular_impulse) const {
        const Vec3 local = unrotate(collider.pose.rotation, angular_impulse);
        return rotate(collider.pose.rotation, {local.x / inertia.x, local.y / inertia.y, local.z / inertia.z});
    }
};

/// What the thrusters found, and their push.
struct Cushion {
    int contacts = 0;
    Vec3 normal{};           ///< Unit length: the ground's mean normal, or up.
    Vec3 ground_velocity{};  ///< m/s
    Vec3 force{};            ///< N
    Vec3 torque{};           ///< N m, about the centre of mass.

    /// One thruster alone cannot hold a craft up.
    [[nodiscard]] bool supports() const { return contacts >= 2; }
};

/// The fraction of a gap that closes in `dt` at `rate`. Exponential, so that every tick rate agrees.
float decay_fraction(float rate, float dt) { return 1.0f - portable::exp(-rate * dt); }

Body body_from(const CraftSettings& settings, const Collider& collider) {
    const Vec3 squares = multiply_each(settings.size, settings.size);
    const Vec3 box_inertia =
        Vec3{squares.y + squares.z, squares.x + squares.z, squares.x + squares.y} * (collider.mass / 12.0f);
    const Position center = to_world(collider.pose, collider.center_of_mass);
    return {collider, center, velocity_at(collider, center), settings.inertia.value_or(box_inertia)};
}

Cushion probe_ground(const CraftSettings& settings, const CraftInput& input, const World& world, const Body& body,
                     Vec3 up, CraftOutput& output) {
    const FilterWithout filter(input.filter, input.body);
    Cushion cushion;
    const Vec3 lift_direction = up_of(body.collider.pose.rotation);
    for (const Vec3 local : settings.thrusters) {
        const Position nozzle = to_world(body.collider.pose, local);
        const std::optional<Hit> hit =
            world.cast_ray({nozzle, lift_direction * -settings.thruster_range}, filter.get());
        // A craft on its side or back would otherwise cling to walls and ceilings.
        if (!hit || dot(lift_direction, up) <= 0.0f) {
            output.thrusters.push_back({});
            continue;
        }
        output.thrusters.push_back({true, hit->fraction * settings.thruster_range, hit->point});
        const Vec3 force = lift_direction * (settings.thruster_force * (1.0f - hit->fraction));
        ++cushion.contacts;
        cushion.force += force;
        cushion.torque += cross(nozzle - body.center, force);
        cushion.normal += dot(hit->normal, up) > min_level_cosine ? hit->normal : up;
        if (const std::optional<Collider> ground = world.find(hit->body)) {
            cushion.ground_velocity += velocity_at(*ground, hit->point);
        }
    }
    const bool supported = cushion.supports();
    cushion.normal = supported ? normalized(cushion.normal, up) : up;
    cushion.ground_velocity = supported ? cushion.ground_velocity / static_cast<float>(cushion.contacts) : Vec3{};
    return cushion;
}

/// m/s. A host that splits its step applies our impulse at once and gravity in parts, so a craft that hovers still ends
/// each step sinking. Damping that would change the ride height with the tick rate. This returns the body's mean
/// vertical speed over the last step minus its final one. More than gravity can explain is a bump or a teleport, and
/// gives zero.
float split_step_bias(const CraftSettings& settings, const Body& body, const CraftState& state, Vec3 up, float dt) {
    const float bias = state.last_center ? dot((body.center - *state.last_center) / dt - body.velocity, up) : 0.0f;
    return bias > 0.0f && bias < 0.5f * settings.gravity * dt ? bias : 0.0f;
}

/// Moves the level part of `velocity`, which is relative to the ground, toward what the pilot asks for.
Vec3 drive(const CraftSettings& settings, Vec3 move, bool supported, Vec3 up, float dt, Vec3 velocity) {
    const Vec3 level = flatten(velocity, up);
    const bool coasting = length_squared(move) < least_move_squared;
    const float on_ground = coasting ? settings.braking : settings.acceleration;
    const float in_air = coasting ? 0.0f : settings.acceleration * settings.air_control;
    return velocity - level + move_toward(level, move * settings.max_speed, (supported ? on_ground : in_air) * dt);
}

/// Ground that a point of the hull's underside is closing on.
struct GroundAhead {
    Vec3 normal{};
    Vec3 velocity{};   ///< m/s
    float gap = 0.0f;  ///< m along the normal.
};

/// Nothing for a wall, which is to be crashed into, nor for what the craft would simply knock aside.
std::optional<GroundAhead> find_ground_ahead(const World& world, const QueryFilter& filter, const Ray& ray, Vec3 up,
                                             float own_mass) {
    const std::optional<Hit> hit = world.cast_ray(ray, filter);
    const std::optional<Collider> ground =
        hit && hit->fraction > 0.0f && dot(hit->normal, up) > min_level_cosine ? world.find(hit->body) : std::nullopt;
    if (!ground || ground->motion == Motion::character ||
        (ground->motion == Motion::dynamic && ground->mass < own_mass)) {
        return std::nullopt;
    }
    return GroundAhead{hit->normal, velocity_at(*ground, hit->point), dot(ray.origin - hit->point, hit->normal)};
}

/// Thrusters are soft springs that look only down, so a fast craft would strike the foot of a ramp. Wherever they could
/// not stop the hull in time, this brakes its approach evenly over the gap that is left. `velocity` is that of the
/// centre, relative to the cushion's ground, and is returned with the change.
Vec3 clear_ground_ahead(const CraftSettings& settings, const CraftInput& input, const World& world, const Body& body,
                        const Cushion& cushion, Vec3 up, Vec3 spin, float dt, Vec3 velocity) {
    const FilterWithout filter(input.filter, input.body);
    const Pose& pose = body.collider.pose;
    const float kept = kept_clearance_fraction * std::max(0.0f, ride_height(settings) - 0.5f * settings.size.y);
    const float full_lift = settings.thruster_force * static_cast<float>(settings.thrusters.size());
    const float spare_lift = full_lift / body.collider.mass - settings.gravity;  // m/s²
    const float horizon = std::max(look_ahead_time, 2.0f * dt);
    // The corners of the underside and the middles of its edges.
    for (const Vec2 rim : {Vec2{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}) {
        const Position point = to_world(pose, multiply_each({rim.x, -1.0f, rim.y}, settings.size) * 0.5f);
        const Vec3 own = velocity + cross(spin, point - body.center) - up * (settings.gravity * dt);
        const Ray ahead{point, own * horizon - up * (2.0f * kept)};
        const std::optional<GroundAhead> ground = find_ground_ahead(world, filter.get(), ahead, up, body.collider.mass);
        if (!ground) {
            continue;
        }
        const float closing = dot(ground->velocity - cushion.ground_velocity - own, ground->normal);
        const float room = ground->gap - kept;
        if (room <= 0.0f) {
            velocity += ground->normal * std::max(0.0f, closing - room / horizon);
        } else if (const float braking = square(closing) / (2.0f * room); closing > 0.0f && braking > spare_lift) {
            velocity += ground->normal * std::clamp(braking * dt, closing - room / dt, closing);
        }
    }
    return velocity;
}

/// Turns the craft's own up toward `level`, by the keel's weight and the righting spring together.
Vec3 right_the_hull(const CraftSettings& settings, const Body& body, Vec3 level, float dt, Vec3 spin) {
    const Quat rotation = body.collider.pose.rotation;
    const float tilt = angle_between(up_of(rotation), level);
    // Exactly upside down, any way would do; rolling over the narrow side takes the least.
    const Vec3 axis = normalized(cross(up_of(rotation), level), forward_of(rotation));
    const float keel_depth = std::max(0.0f, body.collider.center_of_mass.y - settings.mass_offset_y);
    const float keel_torque = body.collider.mass * settings.gravity * keel_depth;
    const float keel = keel_torque / dot(axis, body.angular_impulse_for(axis));
    const float acceleration = settings.righting * tilt + keel * portable::sin(std::min(tilt, pi / 2));

    // An implicit spring and damper, which no stiffness or tick rate can make unstable.
    const float stiffness = settings.righting + keel;
    const float resistance = righting_damping * std::sqrt(stiffness) * dt + stiffness * dt * dt;
    const Vec3 rocking = flatten(spin, level);
    return spin - rocking + (rocking + axis * (acceleration * dt)) / (1.0f + resistance);
}

Vec3 steer(const CraftSettings& settings, const CraftInput& input, const Body& body, Vec3 up, Vec3 level, float dt,
           Vec3 spin) {
    float wanted_rate = dot(usable_or_zero(input.turn), up);
    const Vec3 facing = flatten(usable_or_zero(input.facing), up);
    if (length_squared(facing) > least_facing_squared) {
        wanted_rate += signed_angle(forward_of(body.collider.pose.rotation), facing, up) * settings.turn_response;
    }
    return spin + level * ((wanted_rate - dot(spin, level)) *
                           decay_fraction(critical_response_ratio * settings.turn_response, dt));
}

}  // namespace

CraftOutput step(const CraftSettings& settings, const CraftInput& input, const World& world, float dt,
                 CraftState& state, Events<CraftEvent>& events) {
    CraftOutput output{.body = input.body};
    const std::optional<Collider> collider = world.find(input.body);
    if (!collider || !(collider->mass > 0.0f) || !(dt > 0.0f)) {
        return output;
    }
    dt = std::min(dt, longest_step);
    const Body body = body_from(settings, *collider);
    const Vec3 up = normalized(usable_or_zero(input.up), unit_y);
    const Cushion cushion = probe_ground(settings, input, world, body, up, output);

    Vec3 velocity = body.velocity - cushion.ground_velocity;
    const float rising = dot(velocity + up * split_step_bias(settings, body, state, up, dt), cushion.normal);
    state.last_center = body.center;
    const bool supported = cushion.supports();
    if (supported != state.supported) {
        events.push(supported ? CraftEvent{CraftEvent::Type::landed, std::max(0.0f, -rising)}
                              : CraftEvent{CraftEvent::Type::left_ground, std::max(0.0f, rising)});
    }
    state.supported = supported;
    state.jumping = state.jumping && rising > 0.0f;

    const float damping = supported && !state.jumping ? settings.ground_damping : settings.air_damping;
    const float damped = decay_fraction(damping, dt);
    velocity += cushion.force * (dt / collider->mass) - cushion.normal * (rising * damped);
    const Vec3 move = clamp_length(flatten(usable_or_zero(input.move), up), 1.0f);
    // Thrust fades with tilt, or it would pin a tipped craft flat against a wall.
    const float upright = saturate((dot(up_of(collider->pose.rotation), up) - no_thrust_cosine) / thrust_fade_range);
    velocity = mix(velocity, drive(settings, move, supported, up, dt, velocity), upright);

    if (input.jump && !state.jump_held && !state.jumping && cushion.contacts >= settings.jump_contacts) {
        velocity += up * std::max(0.0f, settings.jump_speed - rising);
        state.jumping = true;
        events.push({CraftEvent::Type::jumped, settings.jump_speed});
    }
    state.jump_held = input.jump;

    Vec3 spin = collider->angular_velocity;
    spin += body.spin_change_from(cushion.torque * dt) - flatten(spin, cushion.normal) * damped;
    spin = right_the_hull(settings, body, cushion.normal, dt, spin);
    spin = steer(settings, input, body, up, cushion.normal, dt, spin);

    if (cushion.contacts > 0) {
        velocity = clear_ground_ahead(settings, input, world, body, cushion, up, spin, dt, velocity);
    }

    output.center = body.center;
    output.linear_impulse = (velocity + cushion.ground_velocity - body.velocity) * collider->mass;
    output.angular_impulse = body.angular_impulse_for(spin - collider->angular_velocity);
    return output;
}

std::array<Impulse, 3> point_impulses(const CraftOutput& output) {
    // Equal and opposite pushes, a metre either side of the centre, turn the body without moving it.
    const Vec3 arm = any_perpendicular(normalized(output.angular_impulse, unit_y));
    const Vec3 push = cross(output.angular_impulse, arm) * 0.5f;
    return {{{output.body, output.center, output.linear_impulse},
             {output.body, output.center + arm, push},
             {output.body, output.center - arm, -push}}};
}

}  // namespace gambol::hover
