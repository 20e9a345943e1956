#include "games/parkour/runner.hpp"

#include <algorithm>

#include <gambol/core/easing.hpp>
#include <gambol/core/random.hpp>

namespace gambol::app::rooftops {
namespace {

using character::Mode;
using parkour::EventType;
using parkour::Move;
using parkour::Parkour;
using parkour::Reason;

constexpr const char* wall_context = "on_wall";

input::InputMap bindings() {
    using enum Control;
    input::InputMap map = player_bindings();
    add_button("traverse", key_f, pad_west, map);
    add_button("dash", key_q, pad_right_shoulder, map);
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

/// Makes a tunable for a move whose settings need no check beyond their ranges.
template <class Move> Tunable tunable_of(AllMoves::Settings& settings) {
    return {std::string(Move::name), struct_ref(settings.of<Move>())};
}

}  // namespace

Runner::Runner() : controls(bindings()) {
    settings.moves.catch_ledges = true;
    all_settings.body = settings.body;
    all_settings.of<Parkour>() = settings.moves;
    controls.camera.distance = 4.0f;
    controls.camera.pivot_height = 1.65f;
}

void Runner::spawn(const Pose& pose) {
    all = AllMoves::State();
    all.body.pose = pose;
    state = parkour::state_in(all);
    in_reach_ = {};
    offer_ = {};
    traverse_buffer_ = 0.0f;
    awaits_release_ = leaping_ = false;
    controls.mapper.set_active(wall_context, false);
    controls.reset(pose);
    figure.reset(state.body);
}

RiggingInReach find_rigging(const Rigging& rigging, const AllMoves::Settings& settings, const character::State& body) {
    RiggingInReach found;
    if (body.mode != Mode::walking && body.mode != Mode::falling) {
        return found;
    }
    const moves::ZipLine::Settings& zip = settings.of<moves::ZipLine>();
    const Position hands = body.pose.position + unit_y * (body.height + zip.arm_length);
    for (const moves::ZipLine::Cable& cable : rigging.cables) {
        constexpr float last_fraction = 0.8f;  // Nearer the end than this, the ride is too short for a prompt.
        const Vec3 way = cable.to.point - cable.from.point;
        const float fraction =
            std::clamp(dot(hands - cable.from.point, way) / length_squared(way), 0.0f, last_fraction);
        found.cable = distance(hands, cable.from.point + way * fraction) < zip.reach ? cable : found.cable;
    }
    for (const Position& hook : rigging.hooks) {
        if (body.mode == Mode::falling && hook.y > hands.y &&
            distance(hands, hook) < settings.of<moves::RopeSwing>().max_length) {
            found.hook = {hook};
        }
    }
    return found;
}

AllMoves::Input Runner::read_input(float dt) {
    AllMoves::Input all_input;
    character::Input& input = all_input.body = controls.read(state.body, dt);
    const input::Mapper& mapper = controls.mapper;
    // At a run an obstacle is in reach for a quarter of a second, so an early press is buffered.
    const bool pressed = mapper["traverse"].pressed();
    input.traverse = pressed || (traverse_buffer_ > 0.0f && (offer_ || has_rigging_in_reach()));
    if (input.traverse) {
        all_input.of<moves::ZipLine>().grab = in_reach_.cable;
        all_input.of<moves::RopeSwing>().grab = in_reach_.hook;
    }
    all_input.of<moves::Dash>().pressed = mapper["dash"].pressed();
    const bool is_early = pressed && !offer_ && !has_rigging_in_reach() && !is_climbing(state);
    constexpr float buffer_time = 0.3f;  // s
    traverse_buffer_ = is_early ? buffer_time : input.traverse ? 0.0f : std::max(traverse_buffer_ - dt, 0.0f);
    input.crouch = input.crouch && state.body.mode == Mode::walking;
    if (is_climbing(state)) {
        Vec2 stick = mapper["climb"].value;
        awaits_release_ = awaits_release_ && stick.y > 0.0f;
        stick.y = awaits_release_ ? 0.0f : stick.y;
        const bool leaps = mapper["leap"].pressed();
        input.move = leaps ? state.moves.hold.normal : wall_relative(state, stick);
        input.jump = leaps || mapper["hop"].pressed();
    }
    return all_input;
}

void Runner::react_to_moves(const AllMoves::Events& events, Feedback& feedback) const {
    const auto announce = [&]<class Move>(typename Move::Event start, float pitch) {
        if (std::ranges::count(events.of<Move>(), start) > 0) {
            feedback.count(Move::name);
            feedback.play(varied(sounds::whoosh, pitch, 0.7f), feet());
        }
    };
    using namespace moves;
    announce.operator()<AirJump>(AirJump::Event::jumped, 1.5f);
    announce.operator()<Dash>(Dash::Event::dashed, 1.8f);
    announce.operator()<CrouchSlide>(CrouchSlide::Event::started, 0.7f);
    announce.operator()<WallRun>(WallRun::Event::started, 1.1f);
    announce.operator()<Ladder>(Ladder::Event::started, 1.3f);
    announce.operator()<ZipLine>(ZipLine::Event::started, 0.9f);
    announce.operator()<RopeSwing>(RopeSwing::Event::started, 0.8f);

    constexpr float well_along = 0.4f;  // How far along a move is when its screenshot is taken.
    if (all.is_in<WallRun>() && all.of<WallRun>().elapsed > well_along) {
        feedback.moment(WallRun::name);
    } else if (all.is_in<ZipLine>() && all.of<ZipLine>().progress > well_along) {
        feedback.moment(ZipLine::name);
    } else if (all.is_in<RopeSwing>() && vertical_speed(state) > 0.0f &&
               ground_speed(state) > settings.body.walk_speed) {
        feedback.moment(RopeSwing::name);
    } else if (all.is_in<Ladder>() && all.of<Ladder>().climbed > settings.body.height) {
        feedback.moment(Ladder::name);
    }
}

void Runner::react(const parkour::Event& event, Feedback& feedback) {
    feedback.count(name_of(event.type));
    switch (event.type) {
        case EventType::entered_climb:
        case EventType::left_climb: break;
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
            // Several moves may refuse one press. Show the reason that the prompt has already picked as the most
            // informative.
            refusal_ = state.body.mode == Mode::walking && offer_.refusal > Reason::busy
                           ? parkour::Event{event.type, offer_.move, offer_.refusal}
                           : event;
            refusal_shown_ = 2.0f;
            break;
    }
}

void Runner::step(float dt, Stage& stage, Feedback& feedback) {
    AllMoves::Events events;
    const character::Output output =
        AllMoves::step(all_settings, read_input(dt), stage.world(), dt, all, *cache_, events);
    for (const Impulse& impulse : output.impulses) {
        stage.apply(impulse);
    }
    show(events, stage.world(), dt, feedback);
}

void Runner::show(const AllMoves::Events& events, const World& world, float dt, Feedback& feedback) {
    const bool was_climbing = is_climbing(state);
    settings = parkour::settings_in(all_settings);
    state = parkour::state_in(all);
    if (is_climbing(state) != was_climbing) {
        controls.mapper.set_active(wall_context, is_climbing(state));
    }
    react_to_moves(events, feedback);
    in_reach_ = find_rigging(rigging, all_settings, state.body);
    step_time_ = dt;

    refusal_shown_ = std::max(refusal_shown_ - dt, 0.0f);
    for (const parkour::Event& event : events.of<Parkour>()) {
        react(event, feedback);
    }
    if (progress(state.moves) >= 0.5f) {
        feedback.moment(name_of(state.moves.move));
    }
    leaping_ = leaping_ && is_falling(state);
    offer_ = check_traverse(settings, {}, world, state, *cache_);
    figure.step(settings.body, state.body, events.body.all(), world, dt, feedback,
                animation_of(all_settings, all, world));
}

void Runner::follow(const World& world, const FrameInfo& frame, float dt) {
    // Swing the camera round, so that the wall does not hide the climber, and so that a leap shows where it will land.
    if (is_climbing(state) || leaping_) {
        const Vec3 wanted = leaping_ ? state.body.velocity : -state.moves.hold.normal;
        const float off = signed_angle(forward_of(controls.orbit().heading), wanted, state.body.up);
        const float allowed = leaping_ ? 0.0f : radians(50.0f);
        controls.swing((std::clamp(off, -allowed, allowed) - off) * lag_fraction(leaping_ ? 2.0f : 4.5f, dt));
    }
    // Tell the camera that the shortened capsule of a move is a crouch, so that it stays level through a vault.
    character::State body = state.body;
    body.crouched = body.height < settings.body.height;
    controls.follow(body, figure.pose(frame.blend).position, world, frame, dt);
}

std::uint64_t Runner::hash(std::uint64_t seed) const {
    const std::uint64_t flags =
        (awaits_release_ ? 1U : 0U) | (leaping_ ? 2U : 0U) | (traverse_buffer_ > 0.0f ? 4U : 0U);
    return hash_fields(controls.orbit(), hash_fields(all, hash_combine(seed, flags)));
}

std::vector<Tunable> Runner::tunables() {
    return controls.tunables({tunable("character", all_settings.body), tunable("moves", all_settings.of<Parkour>()),
                              tunable_of<moves::AirJump>(all_settings), tunable_of<moves::Dash>(all_settings),
                              tunable_of<moves::CrouchSlide>(all_settings), tunable_of<moves::WallRun>(all_settings),
                              tunable_of<moves::Ladder>(all_settings),
                              tunable("zip_line", all_settings.of<moves::ZipLine>()),
                              tunable_of<moves::RopeSwing>(all_settings)});
}

}  // namespace gambol::app::rooftops
