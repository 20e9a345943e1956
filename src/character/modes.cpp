// The four basic modes. Each finds a velocity and a travel, and hands the travel to the mover.

#include <algorithm>

#include <gambol/core/portable_math.hpp>
#include <gambol/mover/walk.hpp>

#include "character/pieces.hpp"
#include "core/compiler.hpp"

namespace gambol::character {
namespace {

using detail::event_of;
using detail::wanted_velocity;
using mover::Footing;

/// The fraction of its acceleration that a walker keeps on any ice, so that it can always get off.
constexpr float least_grip = 0.02f;
/// A jump leaves rising ground with at least this fraction of its speed over and above the ground's own rise.
constexpr float min_jump_fraction = 0.6f;

/// Where a change of velocity ends, and the way covered meanwhile.
struct Progress {
    Vec3 velocity{};
    Vec3 travel{};
};

/// Accelerates toward `target` at `rate` (m/s²). The travel is exact, so it is the same at any tick rate.
Progress approach(Vec3 velocity, Vec3 target, float rate, float dt) {
    if (target == velocity) {
        return {target, target * dt};
    }
    const float gap = length(target - velocity);
    if (gap <= rate * dt) {
        const float time = gap > 0.0f ? gap / rate : 0.0f;
        return {target, target * dt + (velocity - target) * (0.5f * time)};
    }
    const Vec3 end = velocity + (target - velocity) * (rate * dt / gap);
    return {end, (velocity + end) * (0.5f * dt)};
}

/// Speeds up toward `target`, or brakes toward it. `grip` weakens both.
Progress drive(Vec3 velocity, Vec3 target, float grip, float dt, const Step& step) {
    const bool slowing = target == Vec3{} || length_squared(velocity) > 1.02f * length_squared(target);
    const Vec3 in_plane = flatten(velocity, step.plane_normal);
    return approach(in_plane, target, (slowing ? step.settings.braking : step.settings.acceleration) * grip, dt);
}

/// What is left of a unit pull downward, on the ground and among all else that is near. In a hollow it runs along the
/// bottom, so that a body comes to rest there.
[[GAMBOL_NOINLINE]] Vec3 way_down_on_ice(float grip, Step& step) {
    constexpr float near = 4.0f;  // Skins.
    const State& state = step.state;
    const Vec3 on_ground = flatten(flatten(-state.up, state.ground.normal), step.plane_normal);
    if (length(on_ground) <= grip * dot(state.ground.normal, state.up) || !step.settings.sweep) {
        return on_ground;
    }
    FixedVector<mover::Contact, 8> around{{.normal = state.ground.normal}};
    step.scene.contacts(step.body(), state.pose, near * step.settings.skin, [&](const mover::Contact& contact) {
        if (dot(contact.normal, on_ground) < 0.0f && dot(contact.normal, state.up) >= step.floor_cosine) {
            around.push_back({.normal = contact.normal});
        }
    });
    return mover::clip_velocity(-state.up, {}, around, {.plane_normal = step.plane_normal}, step.scene);
}

/// The stick's work on the ground, and on ice that of gravity too.
Progress drive_on_ground(float dt, Step& step) {
    const State& state = step.state;
    const Vec3 velocity = flatten(own_velocity(state), state.up);
    Vec3 target = wanted_velocity(flatten(step.input.move, state.up), step);
    if (state.ground.surface.friction >= step.settings.grip_friction) {
        return drive(velocity, target, 1.0f, dt, step);
    }
    // The grip is the tangent of the steepest slope that holds the body, so a full one holds it at 45 degrees.
    const float grip = std::max(state.ground.surface.friction / step.settings.grip_friction, least_grip);
    const Vec3 way_down = way_down_on_ice(grip, step);
    const float sine = length(way_down);
    const float cosine = std::sqrt(std::max(1.0f - square(sine), 0.0f));
    const float pull = length(step.gravity) * std::max(sine - grip * cosine, 0.0f) * cosine;  // m/s², level.
    const Vec3 downhill = normalized(flatten(way_down, state.up));
    const float sliding = dot(velocity, downhill);
    if (const float asked = dot(target, downhill); pull > 0.0f && sliding > std::max(asked, 0.0f)) {
        // The pull is what is left after friction has braked, so only a stick that points uphill brakes any more.
        const float resisted = saturate(-dot(step.input.move, downhill));
        target += downhill * (sliding - resisted * step.settings.braking * grip * dt - asked);
    }
    const Progress driven = drive(velocity, target, grip, dt, step);
    const Vec3 gained = downhill * (sliding < step.settings.max_fall_speed ? pull * dt : 0.0f);
    return {driven.velocity + gained, driven.travel + gained * (0.5f * dt)};
}

/// What an animation asks for over `dt` of the step, without its part along `fixed_axis`.
Progress animated(Vec3 fixed_axis, float dt, const Step& step) {
    const Vec3 velocity = flatten(flatten(*step.input.root_motion, fixed_axis), step.plane_normal) / step.dt;
    return {velocity, velocity * dt};
}

bool wants_jump(const Step& step) {
    return (step.input.jump || step.state.buffer_left > 0.0f) && step.settings.jump_speed > 0.0f;
}

/// Adds `speed` (m/s) to what the ground gave, or in the air to whatever rise is left.
void take_off(float speed, Step& step) {
    State& state = step.state;
    const float rise = dot(own_velocity(state), state.up);
    state.velocity += state.up * (state.ground.body || rise > 0.0f ? speed : speed - rise);
    Event jumped = event_of(EventType::jumped, state, state.ground.body);
    jumped.speed = speed;
    step.events.push(jumped);
    detach(step);
    state.coyote_time_left = state.buffer_left = 0.0f;
    state.jump_rising = true;
}

void leave_ground(Step& step) {
    State& state = step.state;
    const bool dropping = step.input.drop_through && (state.ground.surface.tags & tag::one_way) != 0;
    step.events.push(event_of(EventType::left_ground, state, state.ground.body));
    detach(step);
    state.coyote_time_left = dropping ? 0.0f : step.settings.jump_grace;
    if (dropping) {
        // Far enough that the platform does not take the body back when the button is let go.
        slide(state.up * (-4.0f * step.settings.skin), {}, step);
    }
}

mover::StepLimits step_limits_of(const Step& step) { return {step.settings.step_height, step.settings.snap_distance}; }

/// m/s at which walking on would lift the body, up a ramp or a flight of stairs. It is 0 where that is too slow to
/// matter.
float ground_rise(Step& step) {
    constexpr float time_ahead = 0.25f;  // s
    constexpr float farthest = 0.9f;     // m: a few treads.
    const State& state = step.state;
    const Vec3 velocity = flatten(own_velocity(state), state.up);
    const float slope_rise = -dot(velocity, state.ground.normal) / dot(state.ground.normal, state.up);
    // What is underfoot may be a pebble, so a rise that matters is measured by walking on. Stairs show in the view's
    // offset.
    const float smoothing = step.settings.step_smoothing;
    const float rise_that_matters = (1.0f - min_jump_fraction) * step.settings.jump_speed;
    const bool on_stairs = smoothing == 0.0f || -state.visual_offset * smoothing > 0.5f * rise_that_matters;
    if ((!on_stairs && slope_rise <= rise_that_matters) || velocity == Vec3{} || !step.settings.sweep) {
        return 0.0f;
    }
    const float time = std::min(time_ahead, farthest / length(velocity));
    const mover::WalkResult ahead =
        mover::walk(step.body(), state.pose, state.ground.point,
                    detail::move_of(velocity * time, {}, Footing::grounded, step), step_limits_of(step), step.scene);
    return dot(ahead.moved.pose.position - state.pose.position, state.up) / time;
}

/// Walks, and only then turns.
[[GAMBOL_NOINLINE]] mover::WalkResult walk_in_two_passes(const mover::Move& wanted, Step& step) {
    mover::WalkResult walked =
        mover::walk(step.body(), step.state.pose, step.state.ground.point,
                    detail::move_of(wanted.travel, {}, Footing::grounded, step), step_limits_of(step), step.scene);
    if (walked.ground) {
        const mover::WalkResult turned =
            mover::walk(step.body(), walked.moved.pose, walked.ground->point,
                        detail::move_of({}, wanted.turn, Footing::grounded, step), step_limits_of(step), step.scene);
        detail::add_turn(turned.moved, walked.moved);
        walked.ground = turned.ground;
        walked.stepped += turned.stepped;
    }
    return walked;
}

/// Walks for the last `fraction` of the step.
void stride(float fraction, Step& step) {
    const Settings& settings = step.settings;
    State& state = step.state;
    const float dt = fraction * step.dt;
    const Progress own = step.input.root_motion ? animated(state.up, dt, step) : drive_on_ground(dt, step);
    state.velocity = state.base_velocity + own.velocity;
    // A belt, or ground that the body has only just reached, has not carried it yet.
    const Vec3 travel = own.travel + flatten(state.base_velocity - step.carried_at, state.up) * dt;
    const Vec3 turn = wanted_turn(step) * fraction;
    if (!settings.sweep) {
        slide(travel, turn, step);
        return;
    }

    const mover::Move wanted = detail::move_of(travel, turn, Footing::grounded, step);
    const mover::WalkResult walked =
        settings.combined_pass || wanted.turn == Vec3{}
            ? mover::walk(step.body(), state.pose, state.ground.point, wanted, step_limits_of(step), step.scene)
            : walk_in_two_passes(wanted, step);
    detail::accept(walked.moved, wanted, step);
    if (!walked.ground) {
        leave_ground(step);
        return;
    }
    attach(*walked.ground, step);
    const float most = 1.5f * std::max(settings.step_height, settings.snap_distance);
    state.visual_offset = std::clamp(state.visual_offset - walked.stepped, -most, most);
}

/// What a walker would step over does not stop a body in the air. Where `moved` has been held back near the ground,
/// this walks the same way from the ground below, and takes that in its place if it goes farther.
[[GAMBOL_NOINLINE]] void clear_kerb(const mover::Move& wanted, mover::MoveResult& moved, Step& step) {
    const State& state = step.state;
    const float step_height = step.settings.step_height;
    const auto is_low = [&](const mover::Contact& blocker) {
        return blocker.motion != Motion::character &&
               dot(blocker.point - state.pose.position, state.up) <= step_height + step.settings.skin;
    };
    const bool is_capsule = step.settings.parts.empty();  // Any other body's feet may be anywhere.
    if (step_height <= 0.0f ||
        (is_capsule && std::none_of(moved.blockers.begin(), moved.blockers.end() - (moved.landed ? 1 : 0), is_low))) {
        return;
    }
    const mover::Move down = detail::move_of(state.up * -step_height, {}, Footing::airborne, step);
    const mover::MoveResult below = mover::move(step.body(), state.pose, down, step.scene);
    if (!below.landed) {
        return;
    }
    mover::Move level = wanted;
    level.travel = flatten(state.pose.position + wanted.travel - below.pose.position, state.up);
    const mover::WalkResult walked =
        mover::walk(step.body(), below.pose, below.blockers.back().point, level, step_limits_of(step), step.scene);
    const auto shortfall = [&](const Pose& end) {
        return length(flatten(end.position - state.pose.position - wanted.travel, state.up));
    };
    // A landing leaves some of the way for the walk that follows.
    const float missed = length(
        flatten(moved.pose.position - state.pose.position - wanted.travel * (1.0f - moved.fraction_left), state.up));
    if (!walked.ground || !(shortfall(walked.moved.pose) < 0.5f * missed)) {
        return;
    }
    const float below_flight = dot(state.pose.position + wanted.travel - walked.moved.pose.position, state.up);
    moved = walked.moved;
    step.state.visual_offset -= std::clamp(-below_flight, 0.0f, std::max(walked.stepped, 0.0f));
    if (below_flight > 0.0f) {
        const mover::Move back_up = detail::move_of(state.up * below_flight, {}, Footing::airborne, step);
        moved.pose = mover::move(step.body(), moved.pose, back_up, step.scene).pose;
    } else if (dot(wanted.travel, state.up) <= 0.0f) {
        moved.blockers.resize(std::min(moved.blockers.size(), moved.blockers.capacity() - 1));
        moved.landed = moved.blockers.push_back(*walked.ground);
        moved.blockers.back().normal = walked.ground->face_normal;  // However steep its rim, it is no wall.
    }
}

/// Gravity's work on the upward speed `rise`, along `up`.
Progress drop(float rise, const Step& step) {
    const Settings& settings = step.settings;
    const float gravity = length(step.gravity);
    float height = 0.0f;
    float time_left = step.dt;
    // Changes the speed at `rate` (m/s²) until it is down to `target` or the time is up.
    const auto pull = [&](float target, float rate) {
        const bool reached = rise - target <= rate * time_left;
        const float time = reached && rate > 0.0f ? std::min((rise - target) / rate, time_left) : time_left;
        const float end = reached ? target : rise - rate * time;
        height += 0.5f * (rise + end) * time;
        time_left -= time;
        rise = end;
    };
    if (rise > 0.0f) {
        pull(0.0f, gravity);
    }
    pull(std::min(-settings.max_fall_speed, rise), gravity * settings.fall_gravity_scale);
    return {step.state.up * rise, step.state.up * (height + rise * time_left)};
}

/// The air never brakes a body: input turns it, and speeds it up as far as the ground would.
Progress steer_in_air(Vec3 velocity, const Step& step) {
    const Vec3 wanted = wanted_velocity(flatten(step.input.move, step.state.up), step);
    if (wanted == Vec3{}) {
        return {velocity, velocity * step.dt};
    }
    const Vec3 direction = normalized(wanted);
    return approach(velocity, direction * std::max(length(wanted), dot(velocity, direction)),
                    step.settings.acceleration * step.settings.air_control, step.dt);
}

}  // namespace

Vec3 detail::wanted_velocity(Vec3 move, const Step& step) {
    const Settings& settings = step.settings;
    float top = step.input.sprint ? std::max(settings.sprint_speed, settings.walk_speed) : settings.walk_speed;
    top = step.state.crouched ? std::min(settings.crouch_speed, settings.walk_speed) : top;
    const Vec3 in_plane = flatten(move, step.plane_normal);
    const float push = length(in_plane);
    return push > 1e-6f ? in_plane * (std::max(top * push, std::min(settings.min_analog_speed, top)) / push) : Vec3{};
}

void walk(Step& step) {
    State& state = step.state;
    if (!state.ground.body && !stand(2.0f * step.settings.skin, step)) {
        leave_ground(step);
        fall(step);
    } else if (wants_jump(step)) {
        const float speed = step.settings.jump_speed;
        take_off(std::max(speed, ground_rise(step) + min_jump_fraction * speed), step);
        fall(step);
    } else {
        stride(1.0f, step);
    }
}

void fall(Step& step) {
    const Settings& settings = step.settings;
    State& state = step.state;
    if (state.coyote_time_left > 0.0f && wants_jump(step)) {
        take_off(settings.jump_speed, step);
    }
    state.velocity = flatten(state.velocity, step.plane_normal);
    float rise = dot(own_velocity(state), state.up);
    if (state.jump_rising && settings.variable_jump && !step.input.jump_held && !step.input.jump) {
        rise *= rise > 0.0f ? settings.jump_cut : 1.0f;
        state.jump_rising = false;
    }

    const Progress level = step.input.root_motion ? animated(state.up, step.dt, step)
                                                  : steer_in_air(flatten(own_velocity(state), state.up), step);
    const Vec3 lift = step.lifted ? state.up * dot(*step.input.root_motion, state.up) : Vec3{};
    const Progress vertical = step.lifted ? Progress{lift / step.dt, lift} : drop(rise, step);
    state.velocity = state.base_velocity + level.velocity + vertical.velocity;
    const Vec3 travel = level.travel + vertical.travel + (state.base_velocity - step.carried_at) * step.dt;
    const mover::Move wanted = detail::move_of(travel, wanted_turn(step), Footing::airborne, step);
    mover::MoveResult moved = detail::try_move(wanted, step);
    if (moved.blockers.size() > (moved.landed ? 1U : 0U)) {
        clear_kerb(wanted, moved, step);
    }
    detail::accept(moved, wanted, step);
    state.jump_rising = state.jump_rising && dot(own_velocity(state), state.up) > 0.0f;

    if (moved.landed) {
        detail::land(moved.blockers.back(), step);
        if (moved.fraction_left > 0.0f) {
            stride(std::min(moved.fraction_left, 0.999f), step);
        }
    }
}

void fly(Step& step) {
    State& state = step.state;
    state.ground = {};
    state.base_velocity = {};
    const Progress flight = step.input.root_motion
                                ? animated({}, step.dt, step)
                                : drive(state.velocity, wanted_velocity(step.input.move, step), 1.0f, step.dt, step);
    state.velocity = flight.velocity;
    slide(flight.travel, wanted_turn(step), step);
}

void swim(Step& step) {
    const Settings& settings = step.settings;
    State& state = step.state;
    const detail::WaterContact water = detail::measure_water(step);
    const float afloat = std::min(settings.swim_immersion + detail::immersion_margin, 0.99f);
    if (wants_jump(step) && water.immersion < std::min(afloat + 2.0f * detail::immersion_margin, 1.0f)) {
        // Enough to get the feet about as far over the surface as a jump gets them over the ground.
        const float depth = water.immersion * water.height;
        step.events.push(event_of(EventType::left_water, state, water.zone));
        state.velocity = flatten(state.velocity, state.up);
        take_off(std::sqrt(square(settings.jump_speed) + length(step.gravity) * depth), step);
        fall(step);
        return;
    }

    Vec3 target = flatten(step.input.move, step.plane_normal) * settings.swim_speed;
    const float asked_rise = dot(target, state.up);
    float rise = std::abs(asked_rise) > 0.05f * settings.swim_speed ? asked_rise : settings.float_speed;
    if (water.immersion < 1.0f) {
        const float settling = std::min(4.0f, 0.5f / step.dt);  // 1/s
        rise = std::min(rise, (water.immersion - afloat) * water.height * settling);
    }
    target += state.up * (rise - asked_rise);

    Vec3 through = state.velocity - water.velocity;
    if (const float speed = length(through); speed > settings.swim_speed) {
        through *= mix(settings.swim_speed, speed, portable::exp(-settings.water_drag * step.dt)) / speed;
    }
    const Progress stroke = step.input.root_motion ? animated({}, step.dt, step)
                                                   : approach(through, target, settings.swim_acceleration, step.dt);
    state.velocity = flatten(water.velocity + stroke.velocity, step.plane_normal);
    slide(stroke.travel + water.velocity * step.dt, wanted_turn(step), step);
}

}  // namespace gambol::character
