// Sweeping the body, and clipping its velocity against what it meets.

#include <algorithm>

#include "character/pieces.hpp"

namespace gambol::character {

mover::MoveResult slide(Vec3 travel, Vec3 turn, Step& step, mover::Footing footing) {
    const mover::Move wanted = detail::move_of(travel, turn, footing, step);
    mover::MoveResult moved = detail::try_move(wanted, step);
    detail::accept(moved, wanted, step);
    return moved;
}

namespace detail {

mover::MoveResult try_move(const mover::Move& wanted, Step& step) {
    const Pose& from = step.state.pose;
    if (!step.settings.sweep) {
        const bool turns = wanted.turn != Vec3{};
        return {.pose = {from.position + wanted.travel,
                         turns ? normalized(from_rotation_vector(wanted.turn) * from.rotation) : from.rotation}};
    }
    if (step.settings.combined_pass || wanted.turn == Vec3{}) {
        return mover::move(step.body(), from, wanted, step.scene);
    }
    mover::MoveResult moved = try_move(move_of(wanted.travel, {}, wanted.footing, step), step);
    if (!moved.landed) {
        const mover::Move turn_alone = move_of({}, wanted.turn, mover::Footing::free, step);
        add_turn(mover::move(step.body(), moved.pose, turn_alone, step.scene), moved);
    }
    return moved;
}

mover::Move move_of(Vec3 travel, Vec3 turn, mover::Footing footing, const Step& step) {
    const Settings& settings = step.settings;
    const Vec3 in_plane = flatten(travel, step.plane_normal);
    const float least = square(settings.min_move);
    return {.travel = length_squared(in_plane) > least ? in_plane : Vec3{},
            .turn = length_squared(turn) > least ? turn : Vec3{},
            .max_slides = settings.max_slides,
            .turn_assist = settings.turn_assist,
            .footing = footing,
            .floor_cosine = step.floor_cosine,
            .plane_normal = step.plane_normal};
}

void clip_velocities(std::span<const mover::Contact> blockers, const mover::Move& wanted, Step& step) {
    State& state = step.state;
    if (!state.ground.body && state.base_velocity != Vec3{}) {
        state.base_velocity = mover::clip_velocity(state.base_velocity, {}, blockers, wanted, step.scene);
    }
    const Vec3 own = mover::clip_velocity(own_velocity(state), state.base_velocity, blockers, wanted, step.scene);
    state.velocity = state.base_velocity + (wanted.footing == mover::Footing::grounded ? flatten(own, state.up) : own);
}

void add_turn(const mover::MoveResult& turned, mover::MoveResult& moved) {
    moved.pose = turned.pose;
    moved.turn_fraction = turned.turn_fraction;
    moved.turn_blocker = turned.turn_blocker;
    for (const mover::Contact& blocker : turned.blockers) {
        moved.blockers.push_back(blocker);
    }
}

void accept(const mover::MoveResult& moved, const mover::Move& wanted, Step& step) {
    State& state = step.state;
    state.pose = moved.pose;
    if (moved.blockers.empty()) {
        return;
    }
    if (step.output.blockers.empty()) {
        step.output.fraction = moved.fraction;
    }
    for (const mover::Contact& blocker : moved.blockers) {
        step.output.blockers.push_back(blocker);
        if (blocker.motion == Motion::dynamic && !(moved.landed && &blocker == &moved.blockers.back()) &&
            !resolve_head_on_hit(blocker, step)) {
            push_blocker(blocker, wanted.turn, step);
        }
    }
    if (moved.turn_blocker) {
        step.events.push(event_at(EventType::turn_blocked, *moved.turn_blocker));
    }
    clip_velocities(moved.blockers, wanted, step);
}

Vec3 velocity_at(const mover::Contact& contact, const Step& step) {
    const std::optional<Collider> other =
        contact.motion == Motion::fixed ? std::nullopt : step.scene.collider(contact.body);
    return other ? gambol::velocity_at(*other, contact.point) : Vec3{};
}

}  // namespace detail
}  // namespace gambol::character
