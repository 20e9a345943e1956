// Layered moves, and root motion, which is one that the game renews in each step.

#include <algorithm>

#include <gambol/mover/walk.hpp>

#include "character/pieces.hpp"

namespace gambol::character {
namespace {

/// m/s. Root motion that rises more slowly is taken for a level clip's noise.
constexpr float min_clip_rise = 0.1f;
/// m/s. A slower rise or descent is none.
constexpr float least_rise = 1e-3f;
/// A move with less than this fraction of a step left is over: its time is a sum of rounded steps.
constexpr float time_tolerance = 1e-3f;
constexpr float longest_move = 3600.0f;  ///< s
/// A body that was held back on its way to a target catches up at this multiple of its first speed, at most.
constexpr float catch_up_factor = 1.5f;
/// m/s. An anchored mode holds the body against a steady additive move, such as wind, up to this speed.
constexpr float max_resisted_speed = 2.0f;

bool replaces(const LayeredMove& move) { return move.mixing != Mixing::add; }

float duration_of(const LayeredMove& move, float dt) { return move.duration > 0.0f ? move.duration : dt; }

Vec3 velocity_after(float time, const LayeredMove& move, float dt) {
    return move.velocity * (1.0f - move.fade * saturate(time / duration_of(move, dt)));
}

/// m that `move` asks for in this step. It is exact, so the whole is the same at any tick rate.
Vec3 travel_of(LayeredMove& move, const Step& step) {
    const float time_left = std::max(duration_of(move, step.dt) - move.elapsed, 0.0f);
    const float time = std::min(step.dt, time_left);
    if (!move.seeks_target) {
        return velocity_after(move.elapsed + 0.5f * time, move, step.dt) * time;
    }
    const std::optional<AnchorPose> target = locate(move.target, step.world);
    if (!target || time == 0.0f) {
        move.velocity = {};
        move.elapsed = duration_of(move, step.dt);
        return {};
    }
    // Aimed at where the target will be, as seen from what carries the body, so that the speed is steady.
    const State& state = step.state;
    const Vec3 to_come = (state.base_velocity - step.carried_at) * step.dt;
    const Vec3 target_velocity = target->velocity - state.base_velocity;
    Vec3 closing = (target->pose.position - state.pose.position - to_come - target_velocity * time) / time_left;
    // What the move cannot change must not use up its speed.
    const bool is_level =
        move.mixing == Mixing::replace_level && (state.mode == Mode::walking || state.mode == Mode::falling);
    closing = flatten(is_level ? flatten(closing, state.up) : closing, step.plane_normal);
    // The closing speed stays the same however the target accelerates, and grows only if the body is held back.
    if (move.max_speed == 0.0f) {
        move.max_speed = std::min(std::max(catch_up_factor * length(closing), step.settings.walk_speed), speed_limit);
    }
    move.velocity = clamp_length(target_velocity + clamp_length(closing, move.max_speed), 0.5f * speed_limit);
    return move.velocity * time;
}

/// Of the moves that replace the stick, the one that counts, or null.
LayeredMove* strongest_replacement(Layers& layers) {
    LayeredMove* strongest = nullptr;
    for (LayeredMove& move : layers.moves) {
        if (replaces(move) && (strongest == nullptr || move.priority >= strongest->priority)) {
            strongest = &move;
        }
    }
    return strongest;
}

/// Lets the knock-backs run down as a body with no stick would, and returns the distance (m) that they cover.
Vec3 decay_knock_back(Step& step) {
    State& state = step.state;
    Vec3& knock = state.layers.knock;
    knock = clamp_length(knock + flatten(step.input.knock_back, step.plane_normal), speed_limit);
    const bool under_gravity = state.mode == Mode::walking || state.mode == Mode::falling;
    if (under_gravity && !step.lifted) {
        knock = flatten(knock, state.up);  // The fall has its upward part already.
    }
    const Vec3 before = knock;
    if (state.mode == Mode::falling) {
        const float rise = dot(knock, state.up);
        knock -= state.up * std::clamp(length(step.gravity) * step.dt, 0.0f, std::max(rise, 0.0f));
        return (before + knock) * (0.5f * step.dt);
    }
    const float rate = state.mode == Mode::swimming ? step.settings.swim_acceleration : step.settings.braking;
    knock = move_toward(knock, {}, rate * step.dt);
    return (before + knock) * (0.5f * (knock == Vec3{} && rate > 0.0f ? length(before) / rate : step.dt));
}

/// Gives the body back to the stick, at `left` (m/s) and what remains of its knock-backs. `all` sets the rise too.
void return_to_stick(Vec3 left, bool all, Step& step) {
    State& state = step.state;
    const Vec3 own = flatten(left + state.layers.knock, step.plane_normal);
    const bool keeps_rise = state.mode == Mode::walking || (state.mode == Mode::falling && !all);
    const Vec3 rise = state.up * dot(own_velocity(state), state.up);
    state.velocity = state.base_velocity + (keeps_rise ? flatten(own, state.up) + rise : own);
    state.layers.replaced = Replaced::nothing;
    state.layers.knock = {};
}

/// m/s. As much of the last step's velocity as the stick would keep up, so that a run goes on without a hitch.
Vec3 velocity_asked_for(const Step& step) {
    const Vec3 wanted = detail::wanted_velocity(step.input.move, step);
    const Vec3 own = own_velocity(step.state) - step.state.layers.knock - step.input.knock_back;
    return normalized(wanted) * std::clamp(dot(own, normalized(wanted)), 0.0f, length(wanted));
}

/// Whether the body keeps the speed of a clip that has ended. One that only ran off an edge does not.
bool keeps_clip_speed(const Step& step) {
    const State& state = step.state;
    if (state.mode != Mode::falling) {
        return state.mode == Mode::walking && step.input.jump;
    }
    // A jump uses up the coyote time, which a body that has just left a ramp still has.
    const bool jumps =
        state.coyote_time_left > 0.0f ? step.input.jump : dot(own_velocity(state), state.up) > least_rise;
    return jumps || state.layers.replaced == Replaced::by_lifting_root_motion;
}

void lift_off(Step& step) {
    step.events.push(detail::event_of(EventType::left_ground, step.state, step.state.ground.body));
    detach(step);
}

/// Moves the body by `travel` (m) after its mode has, and leaves what the mode did as it is.
void shift(Vec3 travel, Step& step) {
    State& state = step.state;
    if (state.mode == Mode::walking && dot(travel, state.up) > least_rise * step.dt) {
        lift_off(step);
    }
    if (!is_grounded(state) || !step.settings.sweep) {
        const bool falls = state.mode == Mode::falling;
        const mover::MoveResult moved =
            slide(travel, {}, step, falls ? mover::Footing::airborne : mover::Footing::free);
        if (moved.landed) {
            detail::land(moved.blockers.back(), step);
        }
        return;
    }
    const mover::Move wanted = detail::move_of(flatten(travel, state.up), {}, mover::Footing::grounded, step);
    const mover::WalkResult walked = mover::walk(step.body(), state.pose, state.ground.point, wanted,
                                                 {step.settings.step_height, step.settings.snap_distance}, step.scene);
    detail::accept(walked.moved, wanted, step);
    if (walked.ground) {
        attach(*walked.ground, step);
    } else {
        lift_off(step);
    }
}

/// Leaves the body with what `move`, whose time is up, lets it keep.
void apply_exit_velocity(const LayeredMove& move, Step& step) {
    State& state = step.state;
    const Vec3 left = clamp_length(velocity_after(move.elapsed, move, step.dt), move.speed_left);
    if (replaces(move)) {
        return_to_stick(left, move.mixing == Mixing::replace_all, step);
    } else {
        state.velocity += flatten(state.mode == Mode::walking ? flatten(left, state.up) : left, step.plane_normal);
    }
    detail::clip_velocities(step.output.blockers, {.plane_normal = step.plane_normal}, step);
}

}  // namespace

void detail::take_layers(Step& step) {
    State& state = step.state;
    Layers& layers = state.layers;
    LayeredMove* move = strongest_replacement(layers);
    move = move != nullptr && step.input.root_motion && move->priority < 0 ? nullptr : move;
    if (move == nullptr && !step.input.root_motion) {
        // A move has been cancelled, or a clip is over.
        if (layers.replaced == Replaced::by_move || (layers.replaced != Replaced::nothing && !keeps_clip_speed(step))) {
            return_to_stick(velocity_asked_for(step) + step.input.knock_back, false, step);
        }
        layers.replaced = Replaced::nothing;
        layers.knock = {};
        return;
    }

    Vec3 travel = move != nullptr ? travel_of(*move, step) : *step.input.root_motion;
    const float rise = dot(travel, state.up) / step.dt;
    const bool under_gravity = state.mode == Mode::walking || state.mode == Mode::falling;
    if (move != nullptr) {
        layers.replaced = Replaced::by_move;
        step.lifted = move->mixing == Mixing::replace_all;
    } else {
        const bool aloft = layers.replaced == Replaced::by_lifting_root_motion && state.mode == Mode::falling;
        const bool lifts = under_gravity && (aloft || rise > min_clip_rise);
        layers.replaced = lifts ? Replaced::by_lifting_root_motion : Replaced::by_root_motion;
        step.lifted = lifts && std::abs(rise) > least_rise;
    }
    if (step.lifted && state.mode == Mode::walking && rise > least_rise) {
        lift_off(step);
    }
    // A body on the ground has no rise to replace, and may jump.
    step.lifted = step.lifted && state.mode == Mode::falling;
    // A launch takes no time, so gravity acts in its step too, and its arc is the same at any tick rate.
    if (step.lifted && move != nullptr && move->duration == 0.0f && !move->seeks_target) {
        travel += step.gravity * (0.5f * step.dt * step.dt);
        move->velocity += step.gravity * step.dt;
    }
    const bool knocked = layers.knock != Vec3{} || step.input.knock_back != Vec3{};
    step.input.root_motion = knocked ? travel + decay_knock_back(step) : travel;
}

void detail::finish_layers(Step& step) {
    State& state = step.state;
    Layers& layers = state.layers;
    const bool can_move =
        state.freedom != mover::OverlapStatus::stuck && state.freedom != mover::OverlapStatus::crushed;
    if (layers.knock != Vec3{}) {
        layers.knock = mover::clip_velocity(layers.knock, state.base_velocity, step.output.blockers, {}, step.scene);
    }
    Vec3 added;
    for (LayeredMove& move : layers.moves) {
        added += replaces(move) ? Vec3{} : travel_of(move, step);
    }
    if (can_move && !step.anchored && added != Vec3{}) {
        shift(added, step);
    }

    const LayeredMove* strongest = layers.replaced == Replaced::by_move ? strongest_replacement(layers) : nullptr;
    const auto is_over = [&](const LayeredMove& move) {
        return move.elapsed + time_tolerance * step.dt >= duration_of(move, step.dt);
    };
    for (LayeredMove& move : layers.moves) {
        move.elapsed += step.dt;
    }
    // The one that replaces sets the velocity, so it goes before those that add to it.
    if (can_move && strongest != nullptr && is_over(*strongest)) {
        apply_exit_velocity(*strongest, step);
    }
    for (std::size_t index = layers.moves.size(); index-- > 0;) {
        if (is_over(layers.moves[index])) {
            if (can_move && !replaces(layers.moves[index])) {
                apply_exit_velocity(layers.moves[index], step);
            }
            layers.moves.erase_at(index);
        }
    }
}

bool detail::has_new_replacement(const Layers& layers) {
    return std::ranges::any_of(layers.moves,
                               [](const LayeredMove& move) { return replaces(move) && move.elapsed == 0.0f; });
}

bool detail::breaks_grip(const Layers& layers) {
    return std::ranges::any_of(layers.moves, [](const LayeredMove& move) {
        const float resisted = move.fade > 0.0f ? 0.0f : max_resisted_speed;
        return !replaces(move) && (move.seeks_target || length(move.velocity) > resisted);
    });
}

Vec3 detail::velocity_without_replacement(Step& step) {
    State& state = step.state;
    const LayeredMove* move =
        state.layers.replaced == Replaced::by_move ? strongest_replacement(state.layers) : nullptr;
    if (move == nullptr) {
        return state.velocity;
    }
    const Vec3 own = own_velocity(state) - state.layers.knock;
    const Vec3 replaced = move->mixing == Mixing::replace_all ? own : flatten(own, state.up);
    return state.velocity - replaced + clamp_length(replaced, move->speed_left);
}

void detail::drop_replacements(Layers& layers) {
    for (std::size_t index = layers.moves.size(); index-- > 0;) {
        if (replaces(layers.moves[index])) {
            layers.moves.erase_at(index);
        }
    }
    layers.replaced = Replaced::nothing;
    layers.knock = {};
}

std::optional<AnchorPose> locate(const Anchor& anchor, const World& world) {
    if (!is_finite(to_vec3(anchor.point))) {
        return std::nullopt;
    }
    if (!anchor.body) {
        return AnchorPose{{anchor.point}};
    }
    const std::optional<Collider> body = world.find(anchor.body);
    if (!body) {
        return std::nullopt;
    }
    const Position point = to_world(body->pose, to_vec3(anchor.point));
    return AnchorPose{{point, body->pose.rotation}, velocity_at(*body, point)};
}

bool add_move(const LayeredMove& move, Layers& layers) {
    const auto is_within = [](float value, float most) { return value >= 0.0f && value <= most; };
    const bool valid = is_within(length(move.velocity), speed_limit) && is_within(move.duration, longest_move) &&
                       is_within(move.fade, 1.0f) && is_within(move.speed_left, speed_limit) &&
                       is_within(move.elapsed, move.duration) && is_finite(move.target.point) &&
                       is_within(move.max_speed, speed_limit);
    if (valid && move.id != 0) {
        cancel_move(move.id, layers);
    }
    return valid && layers.moves.push_back(move);
}

bool cancel_move(std::uint32_t id, Layers& layers) {
    const std::size_t before = layers.moves.size();
    for (std::size_t index = before; index-- > 0;) {
        if (layers.moves[index].id == id) {
            layers.moves.erase_at(index);
        }
    }
    return layers.moves.size() < before;
}

const LayeredMove* find_move(std::uint32_t id, const Layers& layers) {
    const LayeredMove* found = std::ranges::find(layers.moves, id, &LayeredMove::id);
    return found == layers.moves.end() ? nullptr : found;
}

Names choice_names(Mixing /*mixing*/) {
    static constexpr std::string_view names[] = {"add", "replace_level", "replace_all"};
    return names;
}

Names choice_names(Replaced /*replaced*/) {
    static constexpr std::string_view names[] = {"nothing", "by_move", "by_root_motion", "by_lifting_root_motion"};
    return names;
}

void visit_fields(Anchor& anchor, FieldVisitor& field) {
    field({"point", "m"}, anchor.point);
    field({"body"}, anchor.body);
}

void visit_fields(LayeredMove& move, FieldVisitor& field) {
    field({"velocity", "m/s", between(-speed_limit, speed_limit)}, move.velocity);
    field({"duration", "s", between(0, longest_move)}, move.duration);
    field({"mixing"}, move.mixing);
    field({"seeks_target"}, move.seeks_target);
    field({"priority"}, move.priority);
    field({"fade", "", between(0, 1)}, move.fade);
    field({"speed_left", "m/s", between(0, speed_limit)}, move.speed_left);
    field({"id"}, move.id);
    field({"elapsed", "s", between(0, longest_move)}, move.elapsed);
    field({"target"}, move.target);
    field({"max_speed", "m/s", between(0, speed_limit)}, move.max_speed);
}

void visit_fields(Layers& layers, FieldVisitor& field) {
    field({"replaced"}, layers.replaced);
    field({"knock", "m/s", between(-speed_limit, speed_limit)}, layers.knock);
    field({"moves"}, layers.moves);
}

}  // namespace gambol::character
