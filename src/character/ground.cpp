// How a character gets, follows and leaves what carries it.

#include <algorithm>

#include <gambol/mover/walk.hpp>

#include "character/pieces.hpp"
#include "mover/surroundings.hpp"
#include "world/precise.hpp"

namespace gambol::character {
namespace {

/// Ground was teleported if it moved more than this many times as far as its velocity explains, plus the margin.
constexpr float teleport_factor = 3.0f;
constexpr float teleport_margin = 0.25f;      ///< m
constexpr float max_placing_distance = 0.1f;  ///< m
constexpr float max_platform_drop = 0.5f;     ///< m that a platform may have sunk in the tick of a placement.
constexpr float min_rising_speed = 1e-3f;     ///< m/s. A walker that is placed with more is taken to be jumping.

/// Where `point` goes as its frame moves. In doubles, or a ride of minutes would add up the rounding.
Position carried(const Position& point, const Pose& from, const Pose& to) {
    return to.position + rotate(to.rotation, precise_local(from, point));
}

/// As `Scene::collider`, without a copy of one that is nearby. False if there is none.
template <class Use> bool with_collider(BodyId body, const Step& step, const Use& use) {
    if (const Collider* nearby = mover::detail::Surroundings::of(step.scene).nearby(body)) {
        use(*nearby);
        return true;
    }
    const std::optional<Collider> found = step.world.find(body);
    if (found) {
        use(*found);
    }
    return found.has_value();
}

void change_base(Vec3 base_velocity, State& state) {
    if (base_velocity != state.base_velocity) {
        state.velocity = own_velocity(state) + base_velocity;
        state.base_velocity = base_velocity;
    }
}

/// Sweeps the body along with its ground, against the level alone: whatever else moves may be part of the same
/// vehicle, and is left to `push_by_kinematic`. False if the ground has been put elsewhere rather than moved there.
bool ride(const Collider& carrier, Step& step) {
    State& state = step.state;
    Ground& ground = state.ground;
    const Vec3 travel = carried(state.pose.position, ground.frame, carrier.pose) - state.pose.position;
    const float speed = std::max(length(velocity_at(carrier, state.pose.position)), length(state.base_velocity));
    if (!(length(travel) <= teleport_factor * speed * step.dt + teleport_margin)) {
        return false;
    }
    mover::Move move{.travel = travel,
                     .turn_assist = step.settings.turn_assist,
                     .plane_normal = step.plane_normal,
                     .except = carrier.id,
                     .fixed_only = true};
    if (carrier.pose.rotation != ground.frame.rotation) {
        const Quat turn = normalized(carrier.pose.rotation * inverse(ground.frame.rotation));
        ground.normal = normalized(rotate(turn, ground.normal), state.up);
        if (step.settings.turn_with_ground && carrier.motion != Motion::character) {
            move.turn = to_rotation_vector(twist_about(turn, state.up));
        }
    }
    ground.point = carried(ground.point, ground.frame, carrier.pose);
    ground.frame = carrier.pose;
    if (carrier.motion != Motion::character) {
        step.scene.shift_characters(travel);
    }
    if (!step.settings.sweep) {
        state.pose = {state.pose.position + travel, normalized(from_rotation_vector(move.turn) * state.pose.rotation)};
        return true;
    }
    const mover::MoveResult moved = mover::move(step.body(), state.pose, move, step.scene);
    state.pose = moved.pose;
    for (const mover::Contact& blocker : moved.blockers) {
        if (dot(blocker.normal, state.up) < step.floor_cosine) {
            mover::detail::Surroundings::of(step.scene).ride_walls.push_back(blocker.normal);
        }
    }
    return true;
}

/// False if `carrier` can carry the body no more.
bool follow(const Collider& carrier, Step& step) {
    State& state = step.state;
    if (!admits(step.input.filter, carrier)) {
        return false;
    }
    const Surface before = state.ground.surface;
    state.ground.surface =
        carrier.surface_varies ? with_material(carrier.surface, {before.friction, before.material}) : carrier.surface;
    // Ground that has a velocity and stays in place is a belt. The walk adds its velocity to the travel.
    if (carrier.pose != state.ground.frame) {
        const Collider moving = carrier;  // The ride asks for the neighbours again.
        if (!ride(moving, step)) {
            return false;
        }
        step.carried_at = flatten(velocity_at(moving, state.pose.position), step.plane_normal);
        change_base(flatten(surface_velocity_at(moving, state.pose.position), step.plane_normal), state);
    } else if (has_velocity(carrier) || carrier.surface.velocity != Vec3{}) {
        change_base(flatten(surface_velocity_at(carrier, state.pose.position), step.plane_normal), state);
    } else {
        change_base({}, state);
    }
    return true;
}

/// In the air, the body goes on with the ground that it left, so that a jump in a lift or a train is as one outside it.
/// Where the level is in the way of that, the fall has to deal with it.
void coast(Step& step) {
    State& state = step.state;
    mover::Move move = detail::move_of(state.base_velocity * step.dt, {}, mover::Footing::free, step);
    move.max_slides = 0;
    move.fixed_only = true;
    const mover::MoveResult moved = mover::move(step.body(), state.pose, move, step.scene);
    if (moved.blockers.empty() && moved.fraction_left == 0.0f) {
        step.scene.shift_characters(move.travel);
        state.pose = moved.pose;
        step.carried_at = state.base_velocity;
    }
}

/// Walks on `ground` from now on, with no upward speed of its own.
void start_walking(const mover::Contact& ground, Step& step) {
    State& state = step.state;
    state.velocity = flatten(own_velocity(state), state.up) + state.base_velocity;
    attach(ground, step);
    state.mode = Mode::walking;
    state.coyote_time_left = 0.0f;
    state.jump_rising = false;
}

std::optional<mover::GroundHit> ground_within(float distance, Step& step) {
    return mover::find_ground(step.body(), step.state.pose, distance, step.floor_cosine, step.scene, step.plane_normal);
}

/// m. A walker that the game places this near to the ground is standing on it.
float placing_distance(const Settings& settings) {
    return std::clamp(settings.snap_distance, settings.skin, max_placing_distance);
}

/// The world moves before its characters, so a walker that the game has placed on a platform is one tick behind it.
void catch_up(Step& step) {
    State& state = step.state;
    const float near = placing_distance(step.settings);
    const std::optional<mover::GroundHit> foot = ground_within(near + max_platform_drop, step);
    const Vec3 velocity = foot ? detail::velocity_at(foot->ground, step) : Vec3{};
    if (velocity != Vec3{} && dot(state.pose.position - foot->pose.position + velocity * step.dt, state.up) <= near) {
        mover::Move move = detail::move_of(velocity * step.dt, {}, mover::Footing::free, step);
        move.fixed_only = true;
        state.pose = mover::move(step.body(), state.pose, move, step.scene).pose;
        step.carried_at = velocity;
    }
}

}  // namespace

void attach(const mover::Contact& contact, Step& step) {
    State& state = step.state;
    Ground& ground = state.ground;
    // `follow_ground` has brought the rest up to date if the body is the same.
    const bool is_new = contact.body != ground.body || contact.motion != Motion::fixed;
    const bool found = with_collider(contact.body, step, [&](const Collider& carrier) {
        if (is_new) {
            ground.surface = carrier.surface;
            ground.frame = carrier.pose;
            change_base(flatten(surface_velocity_at(carrier, state.pose.position), step.plane_normal), state);
        }
        if (carrier.surface_varies) {
            ground.surface = step.world.surface_at(carrier, contact.point);
        }
    });
    if (!found) {
        return;
    }
    const bool face_is_floor = dot(contact.face_normal, state.up) >= step.floor_cosine;
    ground.body = contact.body;
    ground.point = contact.point;
    ground.normal = face_is_floor ? contact.face_normal : contact.normal;
}

void detach(Step& step) {
    State& state = step.state;
    state.ground = {};
    state.mode = Mode::falling;
}

bool stand(float distance, Step& step) {
    const std::optional<mover::GroundHit> foot = ground_within(distance, step);
    if (foot) {
        step.state.pose = foot->pose;
        start_walking(foot->ground, step);
    }
    return foot.has_value();
}

namespace detail {

void follow_ground(Step& step) {
    State& state = step.state;
    const bool placed = was_placed(state);
    if (placed && state.ground.body && !(distance(state.pose.position, state.last_position) < 2.0f * state.height)) {
        change_base({}, state);
        state.ground = {};
    }
    if (!state.ground.body) {
        if (placed && state.mode == Mode::walking) {
            catch_up(step);
        } else if (state.mode == Mode::falling && state.base_velocity != Vec3{} && step.settings.sweep) {
            coast(step);
        }
        return;
    }
    bool follows = false;
    with_collider(state.ground.body, step, [&](const Collider& carrier) { follows = follow(carrier, step); });
    if (!follows) {
        state.ground = {};
        return;
    }
    if (state.mode == Mode::walking) {
        step.scene.expect_floor({.normal = state.ground.normal});
    }
}

void clip_base_velocity(Step& step) {
    State& state = step.state;
    FixedVector<mover::Contact, 8> walls;
    for (const mover::Contact& blocker : step.output.blockers) {
        if (dot(blocker.normal, state.up) < step.floor_cosine && blocker.body != state.ground.body) {
            walls.push_back(blocker);
        }
    }
    for (const Vec3 normal : mover::detail::Surroundings::of(step.scene).ride_walls) {
        walls.push_back({.normal = normal});
    }
    if (walls.empty()) {
        return;
    }
    // The body's own velocity is left as it is, so that its feet slip on a belt and are not shown to walk.
    const mover::Move rules = move_of({}, {}, mover::Footing::grounded, step);
    const Vec3 total =
        state.base_velocity + mover::clip_velocity(own_velocity(state), state.base_velocity, walls, rules, step.scene);
    const Vec3 level = total - mover::clip_velocity(total, {}, walls, rules, step.scene);
    const Vec3 along_ground = level - state.up * (dot(level, state.ground.normal) / dot(state.ground.normal, state.up));
    change_base(state.base_velocity - along_ground, state);
}

void land(const mover::Contact& ground, Step& step) {
    const float speed = dot(velocity_at(ground, step) - step.state.velocity, ground.face_normal);
    step.events.push(event_at(EventType::landed, ground, std::max(speed, 0.0f)));
    start_walking(ground, step);
}

void find_initial_ground(Step& step) {
    State& state = step.state;
    state.visual_offset = 0.0f;
    const bool rising = dot(own_velocity(state), state.up) > min_rising_speed;
    if (state.mode == Mode::walking && (rising || !stand(placing_distance(step.settings), step))) {
        detach(step);
    }
}

}  // namespace detail
}  // namespace gambol::character
