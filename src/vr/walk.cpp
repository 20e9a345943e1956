// The velocity that the feet are asked for: by the stick, by real steps, and by hands that push on a wall.

#include "vr/hands.hpp"
#include "vr/legs.hpp"

namespace gambol::vr::detail {
namespace {

constexpr float move_dead_zone = 0.05f;
/// A stick that is pushed farther than this counts as pushed all the way.
constexpr float full_stick = 0.95f;
/// The fraction of speed that is lost for each unit of the sine of a climb.
constexpr float uphill_drag = 0.6f;
/// m/s by which the command may lead the feet. Feet that slip, or are held back, do not spin up.
constexpr float max_command_lead = 1.0f;
/// m/s into a wall that is taken for rounding.
constexpr float wall_tolerance = 0.01f;

/// The feet close the gap to a head that has really moved at this rate (1/s). They speed up and slow down no harder
/// than the next two (m/s²).
constexpr float follow_rate = 8.0f;
constexpr float follow_acceleration = 8.0f;
constexpr float follow_braking = 5.0f;

/// A hand that a wall holds back by more than this (m) moves the feet at this rate (1/s), up to this speed (m/s).
constexpr float shove_dead_zone = 0.02f;
constexpr float shove_rate = 10.0f;
constexpr float max_shove_speed = 1.5f;

/// m/s at full stick.
float top_speed(const Tick& tick, const LegsState& legs) {
    const Proportions& shape = tick.shape;
    if (tick.locomotion.crouched_speed && legs.crouch.memory.crouching) {
        return *tick.locomotion.crouched_speed * shape.pace;
    }
    const float upright = legs.walk.sprinting ? tick.settings.sprint_speed : tick.settings.walk_speed;
    // The dip and the tuck of a jump are no reason to slow down.
    const float fraction = legs.jump.stage == JumpStage::none
                               ? legs.crouch.fraction
                               : saturate((shape.standing() - legs.crouch.memory.chosen) / shape.crouch_range());
    return upright * shape.pace * mix(1.0f, tick.settings.crouch_speed_scale, fraction);
}

void read_stick(const Tick& tick, const LegsInput& input, LegsState& legs) {
    WalkMemory& walk = legs.walk;
    const Controls& controls = input.given.controls;
    const Vec2 stick = tick.settings.movement_mode == MovementMode::teleport ? Vec2{} : controls.move;
    walk.moving = length(stick) > move_dead_zone;
    walk.full_stick_time = length(stick) > full_stick ? walk.full_stick_time + tick.dt : 0.0f;
    const bool automatic =
        tick.locomotion.auto_sprint_delay && walk.full_stick_time >= *tick.locomotion.auto_sprint_delay;
    walk.sprinting = walk.moving && tick.settings.allow_sprinting && (walk.sprinting || controls.sprint || automatic);
    walk.desired_velocity = {};
    if (walk.moving) {
        const Vec3 way = rotate(tick.up.facing_as(input.body.head.rotation), Vec3{stick.x, 0.0f, -stick.y});
        const Floor& floor = input.body.floor;
        const float climb = floor.grounded ? tick.up.of(normalized(flatten(way, floor.normal))) : 0.0f;
        walk.desired_velocity = way * top_speed(tick, legs) * (1.0f - uphill_drag * std::max(climb, 0.0f));
    }
}

/// m/s at which the feet give way to hands that push the body off a wall.
Vec3 shove_of_hands(const Tick& tick, const LegsInput& input) {
    Vec3 shove;
    for (const Side side : both_sides) {
        const HandState& hand = input.hands[side];
        const Vec3 out = tick.up.level(hand.memory.obstacle);
        const Vec3 reach = hand.pose.position - input.body.head.position;
        // A hand that is hooked behind something does not drag the body to it.
        if (!hand.hold.anchored && dot(out, reach) < 0.0f) {
            const Vec3 own = out * (shove_rate * std::max(dot(reach - hand.memory.aim, out) - shove_dead_zone, 0.0f));
            shove = length_squared(own) > length_squared(shove) ? own : shove;
        }
    }
    return clamp_length(shove, max_shove_speed);
}

void follow_head(float dt, WalkMemory& walk) {
    const Vec3 open = clear_of_walls(walk.lean, walk.walls);
    const Vec3 wanted = clamp_length(open * follow_rate, std::sqrt(2.0f * follow_braking * length(open)));
    walk.follow = clear_of_walls(move_toward(walk.follow, wanted, follow_acceleration * dt), walk.walls);
    walk.lean -= walk.follow * dt;
}

}  // namespace

Vec3 clear_of_walls(Vec3 velocity, const Walls& walls) {
    for (const Vec3 wall : walls) {
        velocity -= wall * std::min(dot(velocity, wall), 0.0f);
    }
    const auto still_into = [&](Vec3 wall) { return dot(velocity, wall) < -wall_tolerance; };
    return std::ranges::any_of(walls, still_into) ? Vec3{} : velocity;
}

Onset plan_walk(const Tick& tick, const LegsInput& input, LegsState& legs) {
    WalkMemory& walk = legs.walk;
    const Settings& settings = tick.settings;
    const Floor& floor = input.body.floor;
    const Onset before{walk.moving, walk.sprinting};
    read_stick(tick, input, legs);
    const Onset onset{walk.moving && !before.moving, walk.sprinting && !before.sprinting};

    const bool swimming = input.support.swimming;
    const bool on_foot = floor.grounded && !swimming;
    if (settings.follow_head &&
        (on_foot || input.support.climbing || (swimming && tick.locomotion.follows_head_in_water))) {
        follow_head(tick.dt, walk);
    } else {
        walk.follow = {};
    }

    const Vec3 actual = tick.up.level(input.body.feet_velocity - floor.velocity);
    if (!on_foot) {
        walk.command = actual;
        walk.target_velocity = swimming ? walk.desired_velocity : actual;
        return onset;
    }
    const bool slows = length_squared(walk.desired_velocity) < length_squared(walk.command);
    const float rate = std::min(slows ? settings.braking : settings.acceleration,
                                traction(tick.shape, floor.surface.friction) * tick.gravity);
    walk.command = clear_of_walls(move_toward(walk.command, walk.desired_velocity, rate * tick.dt), walk.walls);
    const Vec3 shove = shove_of_hands(tick, input);
    walk.command = move_toward(actual - walk.follow, walk.command, max_command_lead + length(shove));
    walk.target_velocity = clear_of_walls(walk.command + walk.follow + shove, walk.walls);
    return onset;
}

}  // namespace gambol::vr::detail
