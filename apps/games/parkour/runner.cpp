#include "games/parkour/runner.hpp"

#include <algorithm>

#include <gambol/core/easing.hpp>
#include <gambol/core/random.hpp>

namespace gambol::app::rooftops {
namespace {

using character::Mode;
using parkour::EventType;
using parkour::Move;
using parkour::Reason;

constexpr const char* wall_context = "on_wall";

input::InputMap bindings() {
    using enum Control;
    input::InputMap map = player_bindings();
    add_button("traverse", key_f, pad_west, map);
    add_button("respawn", key_r, pad_back, map);
    map.actions.insert(map.actions.end(), {{"climb", input::ActionKind::axis_2d}, {"hop"}, {"leap"}});
    input::Context wall{.name = wall_context,
                        .priority = 1,
                        .active = false,
                        .bindings = {stick_binding("climb", pad_left_stick),
                                     {"hop", key_space},
                                     {"hop", pad_south},
                                     {"leap", key_left_shift},
                                     {"leap", pad_east}}};
    bind_directions("climb", wasd_keys, wall);
    map.contexts.push_back(std::move(wall));
    return map;
}

}  // namespace

Runner::Runner() : controls(bindings()) {
    settings.moves.catch_ledges = true;
    controls.camera.distance = 4.0f;
    controls.camera.pivot_height = 1.65f;
}

void Runner::spawn(const Pose& pose) {
    state = {.body = {.pose = pose}};
    offer_ = {};
    press_kept_ = 0.0f;
    awaits_release_ = leaping_ = false;
    controls.mapper.set_active(wall_context, false);
    controls.reset(pose);
    figure.reset(state.body);
}

character::Input Runner::read_input(float dt) {
    character::Input input = controls.read(state.body, dt);
    const input::Mapper& mapper = controls.mapper;
    // At a run an obstacle is in reach for a quarter of a second, so a press that comes a little early is kept.
    const bool pressed = mapper["traverse"].pressed();
    input.traverse = pressed || (press_kept_ > 0.0f && offer_);
    const bool is_early = pressed && !offer_ && !is_climbing(state);
    press_kept_ = is_early ? 0.3f : input.traverse ? 0.0f : std::max(press_kept_ - dt, 0.0f);
    input.crouch = input.crouch && state.body.mode == Mode::walking;
    if (is_climbing(state)) {
        Vec2 stick = mapper["climb"].value;
        awaits_release_ = awaits_release_ && stick.y > 0.0f;
        stick.y = awaits_release_ ? 0.0f : stick.y;
        const bool leaps = mapper["leap"].pressed();
        input.move = leaps ? state.moves.hold.normal : wall_relative(state, stick);
        input.jump = leaps || mapper["hop"].pressed();
    }
    return input;
}

void Runner::react(const parkour::Event& event, Feedback& feedback) {
    feedback.count(name_of(event.type));
    switch (event.type) {
        case EventType::entered_climb: controls.mapper.set_active(wall_context, true); break;
        case EventType::left_climb: controls.mapper.set_active(wall_context, false); break;
        case EventType::move_started:
            awaits_release_ = event.move == Move::climb_down;
            refusal_shown_ = 0.0f;
            feedback.play(varied(sounds::whoosh, event.move == Move::hop ? 1.3f : 1.0f, 0.7f), feet());
            break;
        case EventType::move_finished:
            feedback.count(name_of(event.move));
            feedback.play(varied(sounds::footstep, 1.3f), feet());
            break;
        case EventType::jumped_off:
            leaping_ = true;
            feedback.play(sounds::jump, feet());
            break;
        case EventType::move_interrupted:
        case EventType::move_refused:
            // A press may be refused by several moves, and the prompt has already picked the one that says most.
            refusal_ = state.body.mode == Mode::walking && offer_.refusal > Reason::busy
                           ? parkour::Event{event.type, offer_.move, offer_.refusal}
                           : event;
            refusal_shown_ = 2.0f;
            break;
    }
}

void Runner::step(float dt, Stage& stage, Feedback& feedback) {
    const World& world = stage.world();
    EventBuffer<character::Event> body_events;
    EventBuffer<parkour::Event> events;
    const parkour::Output output =
        parkour::step(settings, read_input(dt), world, dt, state, *cache_, body_events, events);
    for (const Impulse& impulse : output.body.impulses) {
        stage.apply(impulse);
    }

    refusal_shown_ = std::max(refusal_shown_ - dt, 0.0f);
    for (const parkour::Event& event : events) {
        react(event, feedback);
    }
    if (progress(state.moves) >= 0.5f) {
        feedback.moment(name_of(state.moves.move));
    }
    leaping_ = leaping_ && is_falling(state);
    offer_ = check_traverse(settings, {}, world, state, *cache_);
    figure.step(settings.body, state.body, body_events.all(), world, dt, feedback, act_of(settings, state, world));
}

void Runner::follow(const World& world, const FrameInfo& frame, float dt) {
    // A wall would hide the climber from a camera on its other side, and a leap should see where it lands.
    if (is_climbing(state) || leaping_) {
        const Vec3 wanted = leaping_ ? state.body.velocity : -state.moves.hold.normal;
        const float off = signed_angle(forward_of(controls.orbit().heading), wanted, state.body.up);
        const float allowed = leaping_ ? 0.0f : radians(50.0f);
        controls.swing((std::clamp(off, -allowed, allowed) - off) * lag_share(leaping_ ? 2.0f : 4.5f, dt));
    }
    // The camera takes the short capsule of a move for a crouch, and so stays level through a vault.
    character::State body = state.body;
    body.crouched = body.height < settings.body.height;
    controls.follow(body, figure.pose(frame.blend).position, world, frame, dt);
}

std::uint64_t Runner::hash(std::uint64_t seed) const {
    const std::uint64_t flags = (awaits_release_ ? 1U : 0U) | (leaping_ ? 2U : 0U) | (press_kept_ > 0.0f ? 4U : 0U);
    return hash_fields(controls.orbit(), hash_fields(state, hash_combine(seed, flags)));
}

std::vector<Tunable> Runner::tunables() {
    return controls.tunables({tunable("character", settings.body), tunable("moves", settings.moves)});
}

}  // namespace gambol::app::rooftops
