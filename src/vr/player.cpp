#include <gambol/vr/player.hpp>

#include <utility>

#include "vr/context.hpp"

namespace gambol::vr {
namespace {

using detail::Context;

/// s. Forces and speeds are found by dividing by the step, and a shorter one would overflow them.
constexpr float shortest_step = 1e-6f;
/// s. The motors are springs, which cannot be integrated across a longer step.
constexpr float longest_step = 0.05f;

Result<void> check(const Settings& settings, const Dynamics* dynamics) {
    if (settings.locomotion_mode == LocomotionMode::physical && dynamics == nullptr) {
        return field_error("locomotion_mode",
                           "must be \"logical\" on a back end that has no joints for a physical body");
    }
    return validate(settings);
}

bool needs_new_rig(const Settings& a, const Settings& b) {
    return a.locomotion_mode != b.locomotion_mode || a.height != b.height || a.left_hand.size != b.left_hand.size ||
           a.right_hand.size != b.right_hand.size || a.tiptoe_max_offset != b.tiptoe_max_offset ||
           a.levels.standing.height != b.levels.standing.height || a.levels.max.height != b.levels.max.height;
}

void publish_play_space(State& state) {
    const Quat yaw = detail::yaw_rotation(state.yaw);
    state.head.rotation = yaw * state.neck.tracked.rotation;
    state.play_space = {state.head.position - rotate(yaw, state.neck.tracked.position), yaw};
}

/// The body starts under the head, wherever in the play space that is.
void start(Context& context) {
    State& state = context.state;
    state.neck.height_slack = 0.0f;
    detail::aim_hands(context);
    const Vec3 offset = rotate(detail::yaw_rotation(state.yaw), detail::level_part(state.neck.tracked.position));
    detail::place_body(context.spawn.position + offset, context);
    state.started = true;
}

void apply_pushes(Context& context) {
    const Commands& commands = context.input.commands;
    const Vec3 change = commands.launch + (context.physical() ? commands.shove / context.state.mass : Vec3{});
    if (change != Vec3{}) {
        detail::add_velocity(change, context);
    }
}

}  // namespace

Player::Player(std::unique_ptr<Context> context) : context_(std::move(context)) {}
Player::Player(Player&& other) noexcept = default;
Player& Player::operator=(Player&& other) noexcept = default;
Player::~Player() = default;

Result<Player> Player::create(const Settings& settings, const World& world, Dynamics* dynamics, const Spawn& spawn) {
    if (auto checked = check(settings, dynamics); !checked) {
        return checked.error();
    }
    if (!is_finite(spawn.position) || !std::isfinite(spawn.yaw)) {
        return field_error(std::isfinite(spawn.yaw) ? "position" : "yaw", "must be finite");
    }
    auto context = std::make_unique<Context>(world, dynamics);
    context->settings = settings;
    context->shape = detail::proportions_of(settings);
    context->spawn = spawn;
    State& state = context->state;
    const Tracking at_rest;
    state.feet = spawn.position;
    state.yaw = portable::wrap_angle(radians(spawn.yaw));
    state.crouch.stance = state.crouch.chosen = settings.height;
    state.neck.tracked.position = at_rest.head.position;
    state.calibration.offset = settings.height - at_rest.head.position.y;
    for (const Side side : both_sides) {
        state.hands[side].controller.position = at_rest.hands[side].position - at_rest.head.position;
    }
    if (context->physical()) {
        if (auto built = detail::build_rig(*context); !built) {
            return built.error();
        }
    }
    publish_play_space(state);
    detail::aim_hands(*context);
    detail::place_body(spawn.position, *context);
    detail::weigh_rig(*context);
    publish_play_space(state);
    return Player(std::move(context));
}

float Player::before_physics(const Input& input, float real_dt, Events<Event>& events) {
    using namespace detail;
    Context& context = *context_;
    context.pushes.clear();
    context.dt = 0.0f;
    if (!(real_dt >= shortest_step)) {
        return 0.0f;
    }
    context.events = &events;
    context.real_dt = std::min(real_dt, longest_step);
    context.input = made_safe(input, context);
    context.gravity =
        context.dynamics != nullptr ? std::max(-context.dynamics->gravity().y, 0.0f) : context.settings.gravity;

    change_time(context);
    track(context);
    if (!context.state.started) {
        start(context);
    }
    turn(context);
    grab(context);
    teleport(context);
    swim(context);
    apply_pushes(context);
    plan_walk(context);
    jump(context);
    crouch(context);
    aim_hands(context);
    sync_holds(context);
    if (context.physical()) {
        plan_stride(context);
        weigh_rig(context);
        drive_sphere(context);
        drive_spine(context);
        drive_arms(context);
    } else {
        weigh_rig(context);
        carry_loads(context);
    }
    return context.dt;
}

void Player::after_physics(Events<Event>& events) {
    using namespace detail;
    Context& context = *context_;
    context.pushes.clear();
    if (context.dt == 0.0f) {
        return;
    }
    context.events = &events;
    for (const Side side : both_sides) {
        if (side == Side::right && context.watched.right == context.watched.left) {
            context.load_touches.right = context.load_touches.left;
        } else if (context.dynamics != nullptr) {
            context.dynamics->take_touches(context.watched[side], context.load_touches[side]);
        }
    }
    if (context.physical()) {
        read_rig(context);
        read_floor(context);
    } else {
        move_capsule(context);
    }
    publish_play_space(context.state);
    read_hands(context);
    look_through_water(context);
    update_comfort(context);
    track_contacts(context);
    report_activity(context);
    context.state.last_controls = context.input.controls;
    context.dt = 0.0f;
}

std::span<const Push> Player::pushes() const { return {context_->pushes.data(), context_->pushes.size()}; }

const State& Player::state() const { return context_->state; }

void Player::restore(const State& state) {
    context_->state = state;
    context_->dt = 0.0f;
    detail::sync_holds(*context_);
    detail::weigh_rig(*context_);
}

const Settings& Player::settings() const { return context_->settings; }

Result<void> Player::set_settings(const Settings& settings) {
    Context& context = *context_;
    if (auto checked = check(settings, context.dynamics); !checked) {
        return checked;
    }
    const Settings before = std::exchange(context.settings, settings);
    context.shape = detail::proportions_of(settings);
    if (!needs_new_rig(before, settings)) {
        return {};
    }
    // The old rig goes only once there is a new one.
    detail::Rig rig = std::exchange(context.rig, {});
    if (auto built = context.physical() ? detail::build_rig(context) : Result<void>{}; !built) {
        context.rig = rig;
        context.settings = before;
        context.shape = detail::proportions_of(before);
        return built;
    }
    std::swap(context.rig, rig);
    detail::remove_rig(context);
    context.rig = rig;

    State& state = context.state;
    state.calibration.offset += settings.height - before.height;
    state.crouch.stance = state.crouch.chosen = settings.height;
    state.crouch.driver = CrouchDriver::none;
    state.crouch.duck = settings.height * (1.0f - state.crouch.height / before.height);
    state.jump = {};
    state.flags.jumping = false;
    detail::place_body(state.feet, context);
    detail::sync_holds(context);
    detail::weigh_rig(context);
    return {};
}

Result<void> Player::describe(const ObjectTraits& traits) {
    if (auto checked = check_ranges(traits); !checked) {
        return checked;
    }
    if (!traits.body) {
        return field_error("body", "must name a body");
    }
    forget(traits.body);
    std::vector<ObjectTraits>& objects = context_->objects;
    objects.insert(std::ranges::lower_bound(objects, traits.body, {}, &ObjectTraits::body), traits);
    if (traits.track_contacts && context_->dynamics != nullptr) {
        context_->dynamics->watch(traits.body, true);
    }
    return {};
}

void Player::forget(BodyId body) {
    if (detail::traits_of(body, *context_).track_contacts && context_->dynamics != nullptr) {
        context_->dynamics->watch(body, false);
    }
    std::erase_if(context_->objects, [&](const ObjectTraits& traits) { return traits.body == body; });
}

void Player::set_teleport_rules(const TeleportRules* rules) { context_->rules = rules; }

BodyId Player::body_of(Part part) const { return part == Part::object ? BodyId{} : context_->rig[part]; }

}  // namespace gambol::vr
