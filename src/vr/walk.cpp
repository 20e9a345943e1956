// The velocity that the feet are asked for, the sphere that gives it, and the floor under them.

#include "vr/context.hpp"

namespace gambol::vr::detail {
namespace {

/// 1/s. How fast the feet close the gap to a head that has really moved.
constexpr float follow_rate = 8.0f;
/// Slip that is made up again, in metres and then in 1/s. Without it a body on a slope or a turntable creeps.
constexpr float max_owed = 0.03f;
constexpr float repay_rate = 10.0f;
/// s for which the body counts as grounded after its feet last touched.
constexpr float ground_grace = 0.1f;

Vec3 clear_of_walls(Vec3 velocity, const WalkState& walk) {
    for (const Vec3 wall : walk.walls) {
        velocity -= wall * std::min(dot(velocity, wall), 0.0f);
    }
    const auto still_into = [&](Vec3 wall) { return dot(velocity, wall) < -0.01f; };
    return std::ranges::any_of(walk.walls, still_into) ? Vec3{} : velocity;
}

/// m/s at full stick.
float top_speed(const Context& context) {
    const State& state = context.state;
    const Settings& settings = context.settings;
    if (!context.physical() && state.flags.crouching) {
        return settings.logical_crouch_speed * context.shape.pace;
    }
    const float upright = state.flags.sprinting ? settings.sprint_speed : settings.walk_speed;
    // The dip and the tuck of a jump are no reason to slow down.
    const float fraction =
        state.jump.stage == JumpStage::none
            ? state.crouch.fraction
            : saturate((context.shape.standing() - state.crouch.chosen) / context.shape.crouch_range());
    return upright * context.shape.pace * mix(1.0f, settings.crouch_speed_scale, fraction);
}

void read_stick(Context& context) {
    State& state = context.state;
    WalkState& walk = state.walk;
    const Settings& settings = context.settings;
    const Controls& controls = context.input.controls;
    const Vec2 stick = settings.movement_mode == MovementMode::teleport ? Vec2{} : controls.move;
    state.flags.moving = length(stick) > 0.05f;
    walk.full_stick_time = length(stick) > 0.95f ? walk.full_stick_time + context.dt : 0.0f;
    const bool automatic =
        !context.physical() && settings.logical_auto_sprint && walk.full_stick_time >= settings.auto_sprint_delay;
    walk.sprint_latched =
        state.flags.moving && settings.allow_sprinting && (walk.sprint_latched || controls.sprint || automatic);
    state.flags.sprinting = walk.sprint_latched;
    walk.wish = {};
    if (state.flags.moving) {
        walk.wish =
            rotate(yaw_rotation(heading_of(state.head.rotation)), {stick.x, 0.0f, -stick.y}) * top_speed(context);
    }
    if (state.floor.grounded) {
        const float climb = normalized(flatten(walk.wish, state.floor.normal)).y;
        walk.wish *= 1.0f - 0.6f * std::max(climb, 0.0f);
    }
}

/// m/s at which the feet give way to empty hands that push the body off a wall.
Vec3 shove_of_hands(const Context& context) {
    const State& state = context.state;
    Vec3 shove;
    for (const Side side : both_sides) {
        const HandState& hand = state.hands[side];
        const Vec3 out = level_part(hand.obstacle);
        const Vec3 reach = hand.pose.position - state.head.position;
        // A hand that is hooked behind something does not drag the body to it.
        if (!hand.hold.anchored && dot(out, reach) < 0.0f) {
            const Vec3 own = out * (10.0f * std::max(dot(reach - hand.aim, out) - 0.02f, 0.0f));
            shove = length_squared(own) > length_squared(shove) ? own : shove;
        }
    }
    return clamp_length(shove, 1.5f);
}

void follow_head(bool has_purchase, Context& context) {
    State& state = context.state;
    WalkState& walk = state.walk;
    if (!has_purchase || !context.settings.follow_head) {
        walk.follow = {};
        return;
    }
    const Vec3 open = clear_of_walls(state.neck.lean, walk);
    const Vec3 wanted = clamp_length(open * follow_rate, std::sqrt(10.0f * length(open)));
    walk.follow = clear_of_walls(move_toward(walk.follow, wanted, 8.0f * context.dt), walk);
    state.neck.lean -= walk.follow * context.dt;
}

/// The foot joint bears a stride, and off the ground gives what little steering there is.
JointDrive foot_drive(Vec3 velocity, const Context& context) {
    const State& state = context.state;
    JointDrive drive;
    float force = 0.0f;
    if (state.walk.stride.active) {
        force = sphere_grip * state.floor.surface.friction * state.mass * context.gravity;
        drive.velocity = state.floor.velocity + velocity + unit_y * state.walk.stride.rise_speed;
        drive.linear[1].max_force = 20.0f * state.mass * context.gravity;
    } else if ((!state.floor.grounded || state.flags.swimming) && !state.flags.climbing && state.flags.moving) {
        // It adds speed along the stick, and takes none away.
        const Vec3 own = level_part(state.walk.feet_velocity - state.floor.velocity);
        const Vec3 along = normalized(state.walk.wish);
        const float gain = std::clamp(length(state.walk.wish) - dot(own, along), 0.0f,
                                      context.settings.air_control * context.settings.acceleration * context.dt);
        force = state.mass * gain / context.dt;
        drive.velocity = state.walk.feet_velocity + along * gain;
    }
    drive.linear[0] = drive.linear[2] = {.min_force = -force, .max_force = force};
    return drive;
}

void read_walls(Context& context) {
    State& state = context.state;
    state.walk.walls.clear();
    for (const Part part : {Part::legs, Part::pelvis, Part::torso, Part::head, Part::sphere}) {
        if (part == Part::sphere && (state.walk.stride.active || state.floor.uneven)) {
            continue;
        }
        for (const Touch& touch : context.touches_of(part)) {
            if (touch.gap < touching_gap && touch.normal.y < context.shape.walkable_cosine && touch.normal.y > -0.9f &&
                !is_loose(touch.other, context)) {
                note_wall(touch.normal, state.walk);
            }
        }
    }
}

/// Finds the floor among the sphere's contacts. Returns whether there is one.
bool read_sphere(Context& context) {
    State& state = context.state;
    const Touch* best = nullptr;
    bool tilted = false;
    for (const Touch& touch : context.touches_of(Part::sphere)) {
        if (touch.normal.y > 0.05f && !passes_through(touch.other, state)) {
            tilted = tilted || touch.normal.y < 0.995f;
            best = best == nullptr || touch.normal.y > best->normal.y + 0.001f ? &touch : best;
        }
    }
    const std::optional<Hit> face = tilted ? ground_below(context) : std::nullopt;
    state.floor.uneven = face && std::ranges::any_of(context.touches_of(Part::sphere), [&](const Touch& touch) {
                             return touch.normal.y > 0.05f && dot(touch.normal, face->normal) < 0.98f &&
                                    !passes_through(touch.other, state);
                         });
    if (state.walk.stride.active) {
        return true;
    }
    const std::optional<Collider> ground = best != nullptr ? context.world.find(best->other) : std::nullopt;
    if (!ground || best->normal.y < context.shape.walkable_cosine ||
        dot(state.walk.feet_velocity - velocity_at(*ground, best->point), best->normal) > 0.5f) {
        return false;
    }
    // Under the sphere as it is now; the contact is a step old.
    const Position point = state.feet + (unit_y - best->normal) * context.shape.sphere_radius;
    set_floor(*ground, point, best->normal, context);
    state.floor.uneven = state.floor.uneven || is_light(*ground, context);
    return true;
}

}  // namespace

void note_wall(Vec3 normal, WalkState& walk) {
    const Vec3 wall = normalized(level_part(normal));
    if (std::ranges::none_of(walk.walls, [&](Vec3 known) { return dot(known, wall) > 0.99f; })) {
        walk.walls.push_back(wall);
    }
}

void plan_walk(Context& context) {
    State& state = context.state;
    WalkState& walk = state.walk;
    const Settings& settings = context.settings;
    read_stick(context);
    const bool on_foot = state.floor.grounded && !state.flags.swimming;
    follow_head(on_foot || state.flags.climbing || (state.flags.swimming && !context.physical()), context);

    const Vec3 actual = level_part(walk.feet_velocity - state.floor.velocity);
    if (!on_foot) {
        walk.command = actual;
        walk.asked = state.flags.swimming ? walk.wish : actual;
        walk.owed = {};
        return;
    }
    float rate = length_squared(walk.wish) < length_squared(walk.command) ? settings.braking : settings.acceleration;
    rate = std::min(rate, sphere_grip * state.floor.surface.friction * context.gravity);
    walk.command = clear_of_walls(move_toward(walk.command, walk.wish, rate * context.dt), walk);
    const Vec3 extra = walk.follow + shove_of_hands(context);
    // Feet that slip, or are held back, do not spin up.
    walk.command = move_toward(actual - walk.follow, walk.command, 1.0f + length(extra - walk.follow));
    walk.asked = clear_of_walls(walk.command + extra, walk);
}

void drive_sphere(Context& context) {
    const State& state = context.state;
    const Vec3 velocity = state.walk.asked + state.walk.owed * repay_rate;
    const Vec3 normal = state.floor.normal;
    const Vec3 along_ground = velocity - unit_y * (dot(velocity, normal) / normal.y);
    const Vec3 spin = cross(normal, along_ground) / context.shape.sphere_radius + unit_y * state.floor.turn_rate;
    const float torque = 5.0f * state.mass * context.shape.size;
    context.dynamics->drive(context.rig.axle,
                            {.angular_velocity = -spin, .angular = {.min_force = -torque, .max_force = torque}});
    context.dynamics->drive(context.rig.foot, foot_drive(velocity, context));
}

void set_floor(const Collider& ground, const Position& point, Vec3 normal, Context& context) {
    Floor& floor = context.state.floor;
    floor.body = ground.id;
    floor.point = point;
    floor.normal = normal;
    floor.surface = ground.surface;
    floor.surface.tags = tags_at(ground, point, context);
    floor.angle = degrees(portable::acos(normal.y));
    floor.velocity = velocity_at(ground, point);
    floor.turn_rate = ground.angular_velocity.y;
}

void read_floor(Context& context) {
    State& state = context.state;
    WalkState& walk = state.walk;
    const bool was_touching = state.floor.touching;
    const bool touching = !state.teleport.gliding && read_sphere(context);
    read_walls(context);
    if (touching && was_touching) {
        const Vec3 slip = walk.asked - level_part(walk.feet_velocity - state.floor.velocity);
        const Vec3 turned = walk.owed + cross(unit_y * (state.floor.turn_rate * context.dt), walk.owed);
        walk.owed = clear_of_walls(clamp_length(turned + slip * context.dt, max_owed), walk);
    }
    note_footing(touching, context);
}

void note_footing(bool touching, Context& context) {
    State& state = context.state;
    Floor& floor = state.floor;
    const bool was_airborne = floor.air_time > 0.0f;
    floor.touching = touching;
    if (!touching) {
        floor.air_time += context.dt;
        // The torso may have begun to slow by the time that the contact is known.
        floor.fall_speed = std::max(-state.velocity.y, floor.fall_speed - 10.0f * context.dt);
        const bool carried_off =
            is_leaping(state) || state.flags.climbing || state.flags.swimming || state.teleport.gliding;
        if (floor.grounded && (carried_off || floor.air_time > ground_grace)) {
            floor.grounded = false;
            if (!carried_off && state.velocity.y < floor.velocity.y) {
                context.send({.type = EventType::over_ledge, .body = floor.body, .point = floor.point});
            }
        }
        return;
    }
    if (was_airborne) {
        land(floor.fall_speed + floor.velocity.y, context);
    }
    floor.grounded = true;
    floor.air_time = floor.fall_speed = 0.0f;
    const Vec3 own = flatten(state.walk.feet_velocity - floor.velocity, floor.normal);
    floor.travel_direction = length(own) > 0.05f ? normalized(own) : Vec3{};
    floor.uphill = floor.travel_direction.y > 0.02f;
    if (std::abs(floor.angle - floor.reported_angle) > 1.0f) {
        floor.reported_angle = floor.angle;
        context.send({.type = EventType::slope_changed,
                      .body = floor.body,
                      .point = floor.point,
                      .vector = floor.normal,
                      .value = floor.angle});
    }
}

}  // namespace gambol::vr::detail
