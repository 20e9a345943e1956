#include <gambol/rollback/smoothing.hpp>

#include <gambol/character/character.hpp>
#include <gambol/core/easing.hpp>
#include <gambol/mover/move.hpp>
#include <gambol/mover/recover.hpp>

namespace gambol::rollback {
namespace {

constexpr float negligible_offset = 1e-4f;  // m
constexpr float negligible_turn = 1e-4f;    // rad

/// Leaves out dynamic bodies and characters, which are not drawn where they are simulated either. The result borrows
/// `filter`.
QueryFilter walls_of(const QueryFilter& filter, BodyId proxy) {
    QueryFilter walls{.context = &filter};
    walls.ignored.push_back(proxy);
    walls.accept = [](const Collider& collider, const void* context) {
        return (collider.motion == Motion::fixed || collider.motion == Motion::kinematic) &&
               admits(*static_cast<const QueryFilter*>(context), collider);
    };
    return walls;
}

}  // namespace

bool hide_correction(const SmoothingSettings& settings, const Pose& before, const Pose& after, VisibleError& error) {
    const Vec3 offset = error.offset + (before.position - after.position);
    if (!is_finite(before) || !is_finite(after) || length(offset) > settings.snap_distance) {
        error = {};
        return false;
    }
    error.offset = offset;
    if (before.rotation != after.rotation) {
        const Quat turn = normalized(error.turn * before.rotation * inverse(after.rotation));
        error.turn = angle_between(turn, Quat{}) > radians(settings.snap_angle) ? Quat{} : turn;
    }
    return true;
}

void fade(const SmoothingSettings& settings, float dt, VisibleError& error) {
    if (!(dt > 0.0f)) {
        return;
    }
    const float kept = 1.0f - lag_fraction(settings.speed, dt);
    const Vec3 offset = error.offset * kept;
    const Vec3 turn = to_rotation_vector(error.turn) * kept;
    error.offset = length(offset) > negligible_offset ? offset : Vec3{};
    error.turn = length(turn) > negligible_turn ? from_rotation_vector(turn) : Quat{};
}

VisibleError clear_of_walls(const VisibleError& error, const character::Settings& settings,
                            const character::State& state, const World& world, const QueryFilter& filter) {
    if (error == VisibleError{}) {
        return error;
    }
    const mover::Parts parts = colliding_parts(settings, state);
    const mover::Body body{parts, settings.skin};
    const QueryFilter walls = walls_of(filter, state.proxy);
    mover::Cache cache;
    // A body that is drawn partway through a one-way platform looks as it does when it jumps through one.
    mover::Scene scene(world, walls, {body, state.pose, state.up, length(error.offset), state.proxy, true}, cache);

    // Depenetration changes the pose least, so the drawn body glides over stairs and round corners.
    const mover::Recovery freed = recover(body, drawn_pose(state.pose, error),
                                          {.came_from = state.pose.position, .search_distance = 0.0f}, scene);
    const Vec3 offset = freed.deepest ? freed.position - state.pose.position : error.offset;
    if (freed.status == mover::OverlapStatus::free && !world.cast_ray({center_of(state), offset}, walls)) {
        return {offset, error.turn};
    }
    // That place is behind a wall, or inside a mesh, so the body goes only as far toward it as it could have moved.
    const Pose swept =
        mover::move(body, state.pose, {.travel = error.offset, .turn = to_rotation_vector(error.turn)}, scene).pose;
    return {swept.position - state.pose.position, normalized(swept.rotation * inverse(state.pose.rotation))};
}

}  // namespace gambol::rollback
