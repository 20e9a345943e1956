// The parts of a step that come before and after its mode.

#include <algorithm>
#include <iterator>

#include <gambol/core/portable_math.hpp>

#include "character/pieces.hpp"
#include "character/reshape.hpp"
#include "character/rest.hpp"
#include "core/compiler.hpp"
#include "mover/kinematic_push.hpp"
#include "mover/soft_collision.hpp"
#include "mover/sweep.hpp"

namespace gambol::character {
namespace {

using detail::event_at;
using detail::event_of;
using mover::OverlapStatus;

constexpr float max_turn_speed = 100.0f * pi;  ///< rad/s
constexpr float max_root_motion = 1000.0f;     ///< m in one step.
constexpr float min_dt = 1e-6f;  ///< s. Speeds are found by dividing by `dt`, and a shorter one would overflow them.
constexpr float unit_tolerance = 1e-4f;     ///< Of a rotation's squared length. Beyond it, the rotation is normalised.
constexpr float min_launch_speed = 1e-3f;   ///< m/s upward. A weaker knock-back leaves a walker on the ground.
constexpr float min_visual_offset = 1e-4f;  ///< m. A smaller one has faded out.
/// Of a cosine. It makes a slope of exactly the limit a floor, whichever way its normal was rounded.
constexpr float slope_tolerance = 1e-4f;

/// `v`, no longer than `limit`; zero if it is not finite.
Vec3 bounded(Vec3 v, float limit) {
    if (length_squared(v) <= limit * limit) {
        return v;
    }
    const Vec3 size = abs_each(v);
    return is_finite(v) ? normalized(v / std::max({size.x, size.y, size.z})) * limit : Vec3{};
}

Vec3 direction_of(Vec3 v, Vec3 fallback) { return v == fallback ? v : normalized(bounded(v, 1.0f), fallback); }

void drop_unless_finite(std::optional<Vec3>& value, float limit) {
    if (value) {
        value = is_finite(*value) ? std::optional{bounded(*value, limit)} : std::nullopt;
    }
}

Input sanitized(const Input& given, BodyId proxy) {
    Input input = given;
    if (!input.self) {
        input.self = proxy;
    } else if (proxy && proxy != input.self) {
        input.filter.ignored.push_back(proxy);
    }
    input.move = bounded(input.move, 1.0f);
    input.up = direction_of(input.up, unit_y);
    input.knock_back = bounded(input.knock_back, speed_limit);
    drop_unless_finite(input.turn, max_turn_speed);
    drop_unless_finite(input.root_motion, max_root_motion);
    drop_unless_finite(input.constraint_plane, 1.0f);
    if (const std::optional<Quat> rotation = input.control_rotation) {
        const bool usable = std::isfinite(dot(*rotation, *rotation));
        input.control_rotation = usable ? std::optional{normalized(*rotation)} : std::nullopt;
    }
    return input;
}

/// Repairs invalid values that the game may have assigned, and sets the height and up direction for this step.
State& prepared(State& state, const Settings& settings, const Input& input, const World& world, float dt) {
    if (!is_finite(state.pose.position)) {
        state.pose.position = state.last_position;
    }
    if (const float squared = dot(state.pose.rotation, state.pose.rotation);
        !(std::abs(squared - 1.0f) < unit_tolerance)) {
        state.pose.rotation = std::isfinite(squared) ? normalized(state.pose.rotation) : Quat{};
    }
    if (dt == 0.0f) {
        return state;
    }
    state.velocity = bounded(state.velocity, speed_limit);
    state.height = state.height > 0.0f ? std::max(state.height, 2.0f * settings.radius) : settings.height;
    if (detail::was_placed(state)) {
        state.zone_gravity = detail::zone_gravity_at(center_of(state), world, input.filter);
    }
    state.up = state.zone_gravity ? normalized(-*state.zone_gravity, state.up) : input.up;
    return state;
}

/// m. About how far any point of the body will go in this step.
float likely_travel(const Step& step) {
    const Settings& settings = step.settings;
    const Input& input = step.input;
    const State& state = step.state;
    float speed = length(state.velocity + input.knock_back);
    if (input.move != Vec3{}) {
        const float top = std::max(settings.walk_speed, input.sprint ? settings.sprint_speed : 0.0f);
        speed = std::clamp(top, speed, speed + settings.acceleration * step.dt);
    }
    speed += state.mode == Mode::falling ? settings.gravity * step.dt : 0.0f;
    speed = input.jump ? std::sqrt(square(speed) + square(settings.jump_speed)) : speed;
    const float travel = speed * step.dt + (input.root_motion ? length(*input.root_motion) : 0.0f);
    return settings.parts.empty()
               ? travel
               : travel + mover::detail::turn_travel(step.body(), state.pose.rotation, wanted_turn(step));
}

void take_stance(Step& step) {
    const Settings& settings = step.settings;
    State& state = step.state;
    const bool can_crouch = settings.parts.empty() || settings.root_collides;
    const bool crouch = step.input.crouch && can_crouch && (state.mode == Mode::walking || state.mode == Mode::falling);
    const float height =
        crouch ? std::clamp(settings.crouch_height, 2.0f * settings.radius, settings.height) : settings.height;
    if (((height == state.height && !state.tucked) || resize(height, 0.0f, step)) && crouch != state.crouched) {
        state.crouched = crouch;
        step.events.push(event_of(crouch ? EventType::crouched : EventType::stood_up, state));
    }
}

void take_mode(Step& step) {
    State& state = step.state;
    const Mode wanted = step.input.mode.value_or(state.mode);
    if (wanted == Mode::flying && state.mode != Mode::flying) {
        if (state.mode == Mode::swimming) {
            step.events.push(event_of(EventType::left_water, state));
        }
        detach(step);
        state.base_velocity = {};
        state.mode = Mode::flying;
    } else if (state.mode == Mode::flying && (wanted == Mode::walking || wanted == Mode::falling)) {
        state.mode = Mode::falling;
    }
}

void take_knock_back(Step& step) {
    State& state = step.state;
    if (step.input.knock_back == Vec3{}) {
        return;
    }
    const Vec3 knock = flatten(step.input.knock_back, step.plane_normal);
    state.velocity += knock;
    if (dot(knock, state.up) > min_launch_speed) {
        state.jump_rising = false;
        if (state.mode == Mode::walking) {
            step.events.push(event_of(EventType::left_ground, state, state.ground.body));
            detach(step);
        }
    }
}

/// What a moving body that has run into the character does to it, beyond moving it.
void respond_to_push(const mover::Contact& contact, Step& step) {
    State& state = step.state;
    if (contact.body == state.ground.body) {
        return;
    }
    if (std::ranges::find(step.output.impulses, contact.body, &Impulse::body) == step.output.impulses.end()) {
        detail::push(contact, state.velocity, step);
    }
    const bool lifted = dot(contact.normal, state.up) >= step.floor_cosine &&
                        dot(state.velocity - detail::velocity_at(contact, step), contact.normal) < 0.0f;
    if (state.mode == Mode::falling && lifted) {
        detail::land(contact, step);
    } else if (state.mode == Mode::falling && contact.motion == Motion::kinematic) {
        detail::clip_velocities({&contact, 1}, {.plane_normal = step.plane_normal}, step);
    }
}

void set_overlap_status(OverlapStatus status, const std::optional<mover::Contact>& culprit, Step& step) {
    State& state = step.state;
    const auto is_trapped = [](OverlapStatus f) { return f == OverlapStatus::crushed || f == OverlapStatus::stuck; };
    if (status != state.freedom && is_trapped(status) && culprit) {
        step.events.push(event_at(status == OverlapStatus::crushed ? EventType::crushed : EventType::stuck, *culprit));
    } else if (is_trapped(state.freedom) && !is_trapped(status)) {
        step.events.push(event_of(EventType::freed, state));
    }
    state.freedom = status;
}

/// Moves the body by `pushed` (m), away from the characters that are pressing into it.
void separate_from_characters(Vec3 pushed, mover::detail::Surroundings& scene, Step& step) {
    State& state = step.state;
    const bool walks = state.mode == Mode::walking;
    const mover::Move move = detail::move_of(walks ? flatten(pushed, state.up) : pushed, {},
                                             walks ? mover::Footing::grounded : mover::Footing::free, step);
    const Pose end = mover::move(step.body(), state.pose, move, step.scene).pose;
    scene.separation_offset = end.position - state.pose.position;
    state.pose = end;
}

/// Resolves hits and overlaps. A crusher is ignored until the two are apart again: once it is halfway through the body,
/// the shortest way out would be on its other side.
void depenetrate(bool placed, Step& step) {
    State& state = step.state;
    if (state.crusher && step.scene.fits(step.body(), state.pose, state.crusher)) {
        state.crusher = {};
    }
    mover::detail::Surroundings& scene = mover::detail::Surroundings::of(step.scene);
    mover::RecoveryOptions options{.plane_normal = step.plane_normal, .except = state.ground.body};
    if (!placed && !state.crusher) {
        if (scene.has(Motion::dynamic) || scene.has_fast_dynamic()) {
            detail::resolve_hits(step);
        }
        const Vec3 carried = state.pose.position - step.start.position;
        const mover::Recovery pushed =
            mover::detail::push_by_kinematic(step.body(), state.pose, carried, options, step.dt, step.scene);
        state.pose.position = pushed.position;
        if (pushed.deepest) {
            respond_to_push(*pushed.deepest, step);
        }
    } else if (placed && state.started && distance(state.last_position, state.pose.position) < 2.0f * state.height) {
        options.came_from = state.last_position;
    }
    const Vec3 pressed =
        scene.has(Motion::character) ? mover::detail::separation_push(step.settings.mass, scene) : Vec3{};
    options.except = state.crusher;
    const mover::Recovery recovery = mover::recover(step.body(), state.pose, options, step.scene);
    state.pose.position = recovery.position;

    if (recovery.status == OverlapStatus::crushed && !state.crusher) {
        state.crusher = recovery.deepest->body;
    }
    const bool still_crushed = state.crusher && recovery.status != OverlapStatus::stuck;
    set_overlap_status(still_crushed ? OverlapStatus::crushed : recovery.status, recovery.deepest, step);
    if (recovery.deepest && recovery.deepest->motion != Motion::fixed && !state.crusher && !placed) {
        respond_to_push(*recovery.deepest, step);
    }
    if (pressed != Vec3{}) {
        separate_from_characters(pressed, scene, step);
    }
}

/// A crushed body may still creep out sideways.
void crawl(Step& step) {
    State& state = step.state;
    const float speed = std::min(step.settings.crouch_speed, step.settings.walk_speed);
    mover::Move move =
        detail::move_of(flatten(step.input.move, state.up) * (speed * step.dt), {}, mover::Footing::grounded, step);
    move.except = state.crusher;
    state.pose = mover::move(step.body(), state.pose, move, step.scene).pose;
}

/// On the way down a step the body is drawn higher than it is. This keeps its head out of a ceiling meanwhile.
[[GAMBOL_NOINLINE]] void limit_offset_to_headroom(Step& step) {
    constexpr float ceiling_rise = -0.05f;  // Of a normal. Anything more upright is a wall that the body is touching.
    State& state = step.state;
    const mover::MoveResult raised =
        mover::move(step.body(), state.pose, {.travel = state.up * state.visual_offset, .max_slides = 0}, step.scene);
    if (!raised.blockers.empty() && dot(raised.blockers[0].normal, state.up) < ceiling_rise) {
        state.visual_offset *= raised.fraction;
    }
}

Output run(Step& step) {
    if (begin(step)) {
        run_mode(step);
    }
    return finish(step);
}

/// Passes events on, and notes whether there were any.
class WatchedEvents final : public Events<Event> {
public:
    explicit WatchedEvents(Events<Event>& events) : events_(events) {}

    bool any = false;

private:
    bool store(const Event& event) override {
        events_.push(event);
        any = true;
        return true;
    }

    Events<Event>& events_;
};

}  // namespace

Step::Step(const Settings& step_settings, const Input& step_input, const World& step_world, float step_dt,
           State& step_state, Cache& cache, Events<Event>& step_events)
    : settings(step_settings),
      input(sanitized(step_input, step_state.proxy)),
      world(step_world),
      dt(step_dt > 0.0f ? std::clamp(step_dt, min_dt, 1.0f) : 0.0f),
      state(prepared(step_state, settings, input, world, dt)),
      events(step_events),
      parts(colliding_parts(settings, state)),
      floor_cosine(portable::cos(radians(settings.max_slope)) - slope_tolerance),
      plane_normal(direction_of(input.constraint_plane.value_or(settings.constraint_plane.value_or(Vec3{})), {})),
      gravity(state.zone_gravity.value_or(state.up * -settings.gravity)),
      start(state.pose),
      scene(world, input.filter, {body(), start, state.up, likely_travel(*this), input.self, input.drop_through, dt},
            cache) {}

bool begin(Step& step) {
    State& state = step.state;
    if (step.dt == 0.0f) {
        return false;
    }
    state.coyote_time_left = std::max(state.coyote_time_left - step.dt, 0.0f);
    state.buffer_left = step.input.jump ? step.settings.jump_buffer : std::max(state.buffer_left - step.dt, 0.0f);

    const bool placed = detail::was_placed(state);
    detail::follow_ground(step);
    if (detail::is_basic(state.mode)) {
        take_stance(step);
    }
    if (step.settings.sweep) {
        depenetrate(placed, step);
    } else {
        state.crusher = {};
        set_overlap_status(OverlapStatus::free, {}, step);
    }
    if (state.freedom == OverlapStatus::stuck || state.freedom == OverlapStatus::crushed) {
        if (state.ground.body && state.ground.body == state.crusher) {
            detach(step);  // Following it down again would keep the body in it for good.
        }
        state.velocity = state.base_velocity = {};
        if (state.freedom == OverlapStatus::crushed) {
            crawl(step);
        }
        return false;
    }

    if (detail::is_basic(state.mode)) {
        take_mode(step);
        if (placed) {
            detail::find_initial_ground(step);
            detail::update_swimming(step);
        }
        take_knock_back(step);
        if (detail::is_layered(step.input, state)) {
            detail::take_layers(step);
        }
    }
    return true;
}

void detail::take_orders(Step& step) {
    take_mode(step);
    take_knock_back(step);
    take_layers(step);
}

void run_mode(Step& step) {
    if (!detail::is_basic(step.state.mode)) {
        detach(step);
    }
    switch (step.state.mode) {
        case Mode::walking: walk(step); break;
        case Mode::flying: fly(step); break;
        case Mode::swimming: swim(step); break;
        default: fall(step); break;
    }
}

Output finish(Step& step) {
    State& state = step.state;
    if (step.dt > 0.0f) {
        if (state.layers.replaced != Replaced::nothing || !state.layers.moves.empty()) {
            detail::finish_layers(step);
        }
        detail::update_swimming(step);
        detail::update_triggers(step);
        detail::keep_pushing(step);
        detail::apply_weight(step);
        if (state.base_velocity != Vec3{} && is_grounded(state)) {
            detail::clip_base_velocity(step);
        }
        state.zone_gravity = step.scene.has_zones()
                                 ? detail::zone_gravity_at(center_of(state), step.world, step.input.filter)
                                 : std::nullopt;
        if (state.visual_offset != 0.0f) {
            state.visual_offset *= portable::exp(-step.settings.step_smoothing * step.dt);
            const bool faded =
                !(std::abs(state.visual_offset) > min_visual_offset) || step.settings.step_smoothing == 0.0f;
            state.visual_offset = faded ? 0.0f : state.visual_offset;
        }
        state.last_position = state.pose.position;
        state.started = true;
        mover::detail::Surroundings::of(step.scene).pass_on_clearance(step.body(), state.pose);
        if (state.visual_offset > step.settings.skin && step.settings.sweep) {
            limit_offset_to_headroom(step);
        }
    }
    // Item by item, since the lists are large and mostly empty.
    Output output;
    std::ranges::copy(step.output.impulses, std::back_inserter(output.impulses));
    std::ranges::copy(step.output.blockers, std::back_inserter(output.blockers));
    output.fraction = step.output.fraction;
    output.stats = step.scene.stats();
    return output;
}

bool resize(float height, float anchor, Step& step) {
    State& state = step.state;
    const float new_height = std::max(height, 2.0f * step.settings.radius);
    const mover::Parts parts = colliding_parts(step.settings, new_height);
    const Pose pose{to_world(state.pose, unit_y * ((state.height - new_height) * anchor)), state.pose.rotation};
    const bool grows = (new_height > state.height || state.tucked) && parts != step.parts;
    if (grows && step.settings.sweep && !step.scene.fits({parts, step.settings.skin}, pose)) {
        return false;
    }
    if (state.tucked && step.settings.sweep &&
        detail::first_part_to_tunnel(step.parts, parts, state.pose, pose.position - state.pose.position,
                                     step.input.filter, step.input.self, step.world)) {
        return false;
    }
    step.parts = parts;
    state.pose = pose;
    state.height = new_height;
    state.tucked = false;
    return true;
}

Output step(const Settings& settings, const Input& input, const World& world, float dt, State& state, Cache& cache,
            Events<Event>& events) {
    if (!detail::may_rest(input, state)) {
        Step step(settings, input, world, dt, state, cache, events);
        return run(step);
    }
    if (detail::repeats_rest(settings, input, world, dt, state, cache)) {
        Output output;
        output.stats = {.broad_queries = 1, .skipped_steps = 1};
        return output;
    }
    const State before = state;
    WatchedEvents watched(events);
    Step step(settings, input, world, dt, state, cache, watched);
    Output output = run(step);
    if (!watched.any) {
        detail::remember_rest(step, input, dt, before, cache);
    }
    return output;
}

}  // namespace gambol::character
