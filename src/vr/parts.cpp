#include "vr/parts.hpp"

#include <utility>

#include "vr/comfort.hpp"
#include "vr/report.hpp"
#include "vr/safe_input.hpp"
#include "vr/teleport.hpp"
#include "vr/tracking.hpp"
#include "vr/water.hpp"

namespace gambol::vr::detail {
namespace {

/// s. Forces and speeds are found by dividing by the step, and a shorter one would overflow them.
constexpr float shortest_step = 1e-6f;
/// s. The motors are springs, which cannot be integrated across a longer step.
constexpr float longest_step = 0.05f;
/// rad/s at which the body turns toward a new up direction, and radians from it that are left alone.
constexpr float tilt_speed = radians(90.0f);
constexpr float least_tilt = 1e-4f;
/// m/s². Fainter gravity is a drift, or what rounding has left of none, and does not say which way is up.
constexpr float least_orienting_gravity = 0.1f;
/// The fraction of its mass that the body has at a `climb_strength` of 1.
constexpr float lightest_climb = 0.2f;
/// m/s upward. A greater push lifts the feet.
constexpr float take_off_speed = 0.5f;

}  // namespace

float Parts::before_physics(const Input& given, float real_dt, Events<Event>& events) {
    host_.clear_pushes();
    real_dt_ = 0.0f;
    if (!(real_dt >= shortest_step)) {
        return 0.0f;
    }
    replace_lost_links();
    const Tick tick = begin_tick(given, std::min(real_dt, longest_step), events);
    follow_tracking(tick);
    turn(tick);
    use_hands(tick);
    teleport(tick);
    push_body(tick);
    use_legs(tick);
    drive(tick);
    return tick.dt;
}

void Parts::after_physics(Events<Event>& events) {
    host_.clear_pushes();
    if (real_dt_ == 0.0f) {
        return;
    }
    replace_lost_links();
    const Tick tick = make_tick(events);
    host_.collect_touches();
    const StepResult result = locomotion_->sense(tick, intent(), state_);
    read_step(tick, result);
    show_view(tick);
    report(tick, result);
    state_.memory.last_controls = input_.controls;
    real_dt_ = 0.0f;
}

Tick Parts::begin_tick(const Input& given, float real_dt, Events<Event>& events) {
    const HandsState& hands = state_.hands;
    real_dt_ = real_dt;
    input_ = sanitized(given, settings_,
                       {captured_axes(hands.left.hold, surroundings_), captured_axes(hands.right.hold, surroundings_)});
    const TimeInput time{input_, state_.memory.last_controls, state_.time_scale, state_.teleport.memory.press_time};
    state_.time_scale = change_time(settings_, time, real_dt, state_.comfort, events);
    const std::optional<Quat> tilt = stand_up(real_dt);
    Tick tick = make_tick(events);
    tick.tilt = tilt;
    tick.last_time_scale = time.time_scale;
    return tick;
}

void Parts::follow_tracking(const Tick& tick) {
    HandsState& hands = state_.hands;
    PlayerMemory& memory = state_.memory;
    const TrackingInput input{
        .poses = input_.tracking,
        .calibrate = input_.commands.calibrate || (input_.controls.calibrate && !memory.last_controls.calibrate),
        .first = !memory.started,
        .was_tracked = {hands.left.tracked, hands.right.tracked}};
    const TrackingOutput output = track(settings_, input, tick.real_dt, memory.tracking, tick.events);
    face(state_.yaw + output.turn);
    const Quat facing = state_.play_space.rotation;
    const Vec3 step = rotate(facing, output.step);
    lean_head(tick, is_climbing(hands) ? clear_of_scenery(tick, state_.head.position, step) : step, state_);
    for (const Side side : both_sides) {
        hands[side].tracked = output.tracked[side];
        hands[side].memory.slack -= rotate(facing, output.jumps[side]);
    }
    // The body starts under the head, wherever in the play space that is.
    if (!std::exchange(memory.started, true)) {
        aim_hands(tick, state_, controllers_, hands);
        place(tick, spawn_.position + rotate(facing, flatten(memory.tracking.head.position, unit_y)));
    }
}

void Parts::turn(const Tick& tick) {
    const Turn turn = plan_turn(settings_, input_, tick.real_dt, state_.comfort, tick.events);
    if (turn.snap != 0.0f) {
        snap_turn(tick, turn.snap);
    }
    const Floor& floor = state_.floor;
    const bool on_turntable = floor.grounded && (floor.surface.tags & settings_.tags.rotate) != 0;
    if (const float angle = turn.smooth + (on_turntable ? floor.memory.turn_rate * tick.dt : 0.0f); angle != 0.0f) {
        face(state_.yaw + angle);
    }
}

void Parts::use_hands(const Tick& tick) {
    const GrabInput input{.body = state_,
                          .controllers = controllers_,
                          .controls = input_.controls.hands,
                          .last_controls = state_.memory.last_controls.hands,
                          .release = input_.commands.release,
                          .gliding = state_.teleport.gliding};
    apply(grab(tick, input, state_.hands));
}

void Parts::teleport(const Tick& tick) {
    const TeleportInput input{state_, controllers_, input_, state_.walk.lean, spawn_.position, rules_};
    const TeleportOutput output = plan_teleport(tick, input, state_.teleport);
    if (output.turn != 0.0f) {
        snap_turn(tick, output.turn);
    }
    if (output.departs) {
        const auto stays_behind = [&](const Hold& hold) {
            return output.respawns || !load_of(hold) ||
                   (settings_.use_mass_limit && hold.mass > settings_.max_teleport_mass);
        };
        HandsState& hands = state_.hands;
        apply(let_go(tick, state_, {stays_behind(hands.left.hold), stays_behind(hands.right.hold)}, hands));
        finish_jump(tick, state_, state_);
    }
    if (output.respawns) {
        face(radians(spawn_.yaw));
        aim_hands(tick, state_, controllers_, state_.hands);
    }
    if (output.glide) {
        state_.walk.lean *= output.lean_kept;
        carry(*output.glide);
    }
    if (output.arrival) {
        // There is room to stand, but maybe not on tiptoe.
        state_.crouch.memory.duck = std::max(state_.crouch.memory.chosen - shape_.standing(), 0.0f);
        state_.floor.velocity = {};
        place(tick, *output.arrival);
        add_velocity(tick, output.velocity);
    }
}

void Parts::push_body(const Tick& tick) {
    const Commands& commands = input_.commands;
    const Vec3 strokes =
        swim(tick, {state_, state_.hands, state_.memory.tracking.strokes, commands.swim}, state_.water);
    add_velocity(tick,
                 strokes + commands.launch + (tick.locomotion.has_inertia ? commands.shove / state_.mass : Vec3{}));
}

void Parts::use_legs(const Tick& tick) {
    const LegsInput input{.body = state_,
                          .hands = state_.hands,
                          .given = input_,
                          .last_controls = state_.memory.last_controls,
                          .support = support(),
                          .head_height = calibrated_height(state_.memory.tracking)};
    add_velocity(tick, step_legs(tick, input, state_));
}

void Parts::drive(const Tick& tick) {
    HandsState& hands = state_.hands;
    aim_hands(tick, state_, controllers_, hands);
    if (!state_.teleport.gliding) {
        apply(free_caught_hands(tick, state_, hands));
    }
    const float lightness = is_climbing(hands) ? mix(1.0f, lightest_climb, settings_.climb_strength) : 1.0f;
    state_.mass = reference_mass * shape_.mass_scale * lightness;
    host_.hold(hands);
    locomotion_->drive(tick, intent(), state_);
    swings_ = Swings(tick, state_, hands);
}

void Parts::read_step(const Tick& tick, const StepResult& result) {
    HandsState& hands = state_.hands;
    update_legs(tick, state_, result.legs, state_);
    update_hands(tick, state_, controllers_, result.hands, hands);
    complete_hits(tick, swings_, result.touches, host_, hands);
    const auto has_lost = [&](const HandState& hand) {
        const BodyId body = hand.pulling ? hand.pulling : hand.hold.body;
        return body && !surroundings_.find(body);
    };
    apply(let_go(tick, state_, {has_lost(hands.left), has_lost(hands.right)}, hands));
}

void Parts::show_view(const Tick& tick) {
    const Frame& head = state_.memory.tracking.head;
    state_.play_space.position = state_.head.position - rotate(state_.play_space.rotation, head.position);
    look_through_water(tick, state_.head.position, state_.water);
    // Real steps are felt as well as seen, and need no vignette.
    const Vec3 artificial_velocity =
        state_.feet_velocity - state_.walk.follow - (state_.floor.grounded ? state_.floor.velocity : Vec3{});
    const ViewInput input{
        .artificial_speed = std::max(length(artificial_velocity), length(state_.walk.desired_velocity)),
        .gliding = state_.teleport.gliding,
        .menu_pressed = input_.controls.menu && !state_.memory.last_controls.menu,
        .head = head,
        .play_space = state_.play_space};
    update_view(settings_, input, tick.real_dt, state_.comfort, tick.events);
}

void Parts::report(const Tick& tick, const StepResult& result) {
    report_contacts(tick, swings_, result.touches, state_.hands, host_, state_.memory.contacts);
    end_passing(tick.dt, [&](BodyId body) { return locomotion_->contains(tick, body); }, state_.hands);
    const CrouchMemory& crouch = state_.crouch.memory;
    const Flags now{.moving = state_.walk.moving,
                    .sprinting = state_.walk.sprinting,
                    .turning = state_.comfort.memory.turning,
                    .jumping = state_.jump.stage != JumpStage::none,
                    .crouching = crouch.crouching,
                    .stick_crouching = crouch.by_stick,
                    .tiptoeing = crouch.tiptoeing,
                    .climbing = is_climbing(state_.hands),
                    .climb_crouching = crouch.tucked,
                    .swimming = state_.water.memory.swimming};
    state_.activity = report_activity(tick, state_, now, state_.flags, state_.memory.activities);
}

std::optional<Quat> Parts::stand_up(float real_dt) {
    PlayerMemory& memory = state_.memory;
    const Vec3 up = up_of(state_.upright);
    const Vec3 gravity = dynamics_ != nullptr ? dynamics_->gravity() : Vec3{};
    const Vec3 wanted = input_.up.value_or(length(gravity) >= least_orienting_gravity ? normalized(-gravity) : up);
    // At the start and on a respawn the body is put in place anyway.
    if (!memory.started) {
        memory.spawn_upright = rotation_between(unit_y, wanted);
    }
    if (!memory.started || input_.commands.respawn || input_.commands.restart) {
        state_.upright = memory.spawn_upright;
        return std::nullopt;
    }
    if (length(wanted - up) < least_tilt) {
        return std::nullopt;
    }
    const Vec3 axis = normalized(cross(up, wanted), right_of(state_.upright));
    const Quat tilt = from_axis_angle(axis, std::min(angle_between(up, wanted), tilt_speed * real_dt));
    state_.upright = normalized(tilt * state_.upright);
    return tilt;
}

void Parts::face(float yaw) {
    const TrackingMemory& tracking = state_.memory.tracking;
    state_.yaw = portable::wrap_angle(yaw);
    const Quat facing = state_.upright * yaw_rotation(state_.yaw);
    state_.head.rotation = facing * tracking.head.rotation;
    state_.play_space = {state_.head.position - rotate(facing, tracking.head.position), facing};
    for (const Side side : both_sides) {
        const Frame& controller = tracking.controllers[side];
        controllers_[side] = {rotate(facing, controller.position), facing * controller.rotation};
    }
}

void Parts::snap_turn(const Tick& tick, float angle) {
    apply(swing_hands(tick, state_, controllers_, angle, state_.hands));
    face(state_.yaw + angle);
}

void Parts::place(const Tick& tick, const Position& feet) {
    rest_legs(shape_, state_);
    state_.feet = feet;
    state_.head.position = feet + tick.up * state_.crouch.height;
    state_.pelvis = feet + tick.up * shape_.posture_at(state_.crouch.height).pelvis_height;
    state_.velocity = state_.feet_velocity = {};
    FloorMemory& floor = state_.floor.memory;
    floor.touching = floor.uneven = false;
    floor.fall_speed = 0.0f;
    apply(gather_hands(tick, state_, state_.hands));
    locomotion_->place(tick, intent(), state_);
}

void Parts::carry(Vec3 offset) {
    locomotion_->shift(offset);
    for (const Side side : both_sides) {
        host_.shift(loads_of(state_.hands)[side], offset, {});
        state_.hands[side].pose.position += offset;
    }
    for (Position* position : {&state_.feet, &state_.head.position, &state_.pelvis}) {
        *position += offset;
    }
    state_.velocity = state_.feet_velocity = {};
}

void Parts::add_velocity(const Tick& tick, Vec3 change) {
    if (change == Vec3{}) {
        return;
    }
    const bool takes_off = tick.up.of(change) > take_off_speed;
    state_.velocity += change;
    state_.feet_velocity += change;
    state_.walk.command += tick.up.level(change);
    state_.floor.memory.touching = state_.floor.memory.touching && !takes_off;
    locomotion_->add_velocity(change, takes_off, state_.hands);
}

void Parts::apply(const HandsOutput& output) {
    for (const Push& push : output.pushes) {
        host_.push(push);
    }
    for (const HandMove& move : output.moves) {
        locomotion_->move_hand(move);
    }
}

Tick Parts::make_tick(Events<Event>& events) const {
    const Up up(state_.upright);
    const Vec3 host_gravity = dynamics_ != nullptr ? dynamics_->gravity() : up * -settings_.gravity;
    // A game that gives the up direction and has no gravity in its engine makes its own.
    const float gravity = input_.up && host_gravity == Vec3{} ? settings_.gravity : length(host_gravity);
    return {.settings = settings_,
            .shape = shape_,
            .surroundings = surroundings_,
            .events = events,
            .locomotion = locomotion_->traits(settings_),
            .up = up,
            .gravity = gravity,
            .host_gravity = host_gravity,
            .real_dt = real_dt_,
            .time_scale = state_.time_scale,
            .last_time_scale = state_.time_scale,
            .dt = real_dt_ * state_.time_scale};
}

Support Parts::support() const {
    return {is_climbing(state_.hands), state_.water.memory.swimming, state_.teleport.gliding};
}

}  // namespace gambol::vr::detail
