#include "games/vr/desk.hpp"

#include <algorithm>

#include <gambol/core/random.hpp>
#include <gambol/vr/actions.hpp>

#include "shell/kit/controls.hpp"

namespace gambol::app::playground {
namespace {

using input::ActionKind;
using vr::Side;

/// m from the eyes.
constexpr float longest_reach = 1.0f;
constexpr float longest_sight = 30.0f;
/// m. A hand stops this far short of what it reaches for, so as not to knock it over.
constexpr float stand_off = 0.11f;
/// m/s
constexpr float hand_speed = 4.0f;
constexpr float haul_speed = 1.1f;
constexpr float throw_speed = 6.5f;
/// s
constexpr float throw_time = 0.09f;
constexpr float pull_stroke_time = 0.2f;
constexpr float stroke_time = 0.9f;

float sign_of(Side side) { return side == Side::left ? -1.0f : 1.0f; }
Vec3 rest_of(Side side) { return {0.22f * sign_of(side), -0.24f, -0.42f}; }

}  // namespace

const char* const desk_controls =
    "Move; swim or haul on a hold\t{move}\n"
    "Look\t{look}\n"
    "Reach and hold\t{left_reach}, {right_reach}\n"
    "Pull the trigger\t{fire}\n"
    "Throw\t{throw}\n"
    "Loosen the grip\t{loosen}\n"
    "Hold nearer or farther\t{extend}\n"
    "Jump; pull up on a hold\t{jump}\n"
    "Crouch, rise\t{crouch}\n"
    "Sprint\t{sprint}\n"
    "Teleport (hold)\t{right_stick_press}\n"
    "Slow time (tap)\t{slow_motion}\n"
    "Go to the next station\t{next_station}\n"
    "Menu in the world\t{menu}\n";

input::InputMap bindings() {
    input::InputMap map = vr::default_input_map();
    input::Context context{.name = "desk"};
    const auto bind = [&](const char* action, Control key, Control button, float scale = 1.0f) {
        context.bindings.push_back({.action = action, .control = key, .scale = {scale, scale}});
        context.bindings.push_back({.action = action, .control = button, .scale = {scale, scale}});
    };
    const auto add = [&](const char* action, Control key, Control button) {
        map.actions.push_back({action});
        bind(action, key, button);
    };
    input::bind_directions("move", wasd_keys, context);
    context.bindings.push_back(stick_binding("move", Control::pad_left_stick));
    bind("jump", Control::key_space, Control::pad_south);
    bind("sprint", Control::key_left_shift, Control::pad_left_stick_press);
    bind("crouch", Control::key_c, Control::pad_down, -1.0f);
    bind("crouch", Control::key_x, Control::pad_up);
    bind("menu", Control::key_m, Control::pad_north);
    bind("slow_motion", Control::key_t, Control::pad_right_stick_press);
    bind("right_stick_press", Control::key_t, Control::pad_right_stick_press);
    add("left_reach", Control::mouse_left, Control::pad_left_trigger);
    add("right_reach", Control::mouse_right, Control::pad_right_trigger);
    add("fire", Control::key_f, Control::pad_right_shoulder);
    add("throw", Control::key_q, Control::pad_west);
    add("loosen", Control::key_v, Control::pad_left_shoulder);
    add("next_station", Control::key_n, Control::pad_back);
    map.actions.push_back({"look", ActionKind::axis_2d});
    context.bindings.push_back({"look", Control::mouse_motion});
    context.bindings.push_back(stick_binding("look", Control::pad_right_stick, 1.6f));
    map.actions.push_back({"extend", ActionKind::axis_1d});
    context.bindings.push_back({.action = "extend", .control = Control::mouse_wheel, .from = input::Part::y});
    context.bindings.push_back({"extend", Control::pad_right});
    context.bindings.push_back({.action = "extend", .control = Control::pad_left, .scale = {-1.0f, -1.0f}});
    map.contexts.push_back(std::move(context));
    return map;
}

void Desk::look(input::Mapper& mapper, float dt) {
    const Vec2 turn = mapper.take_motion("look") * 0.0025f + mapper.live_value("look") * (2.6f * dt);
    yaw_ = portable::wrap_angle(yaw_ - turn.x);
    pitch_ = std::clamp(pitch_ + turn.y, -1.45f, 1.45f);
}

vr::Frame Desk::head() const { return {eyes, from_euler({pitch_, yaw_, 0.0f})}; }

float Desk::sight(const vr::Player& player, const World& world) {
    const vr::State& state = player.state();
    const Vec3 ahead = forward_of(state.play_space.rotation * head().rotation);
    if (const Vec3 normal = rotate(state.comfort.menu.rotation, unit_z);
        state.comfort.menu_open && dot(ahead, normal) < -0.3f) {
        const float range = dot(state.comfort.menu.position - state.head.position, normal) / dot(ahead, normal);
        if (range > 0.0f && range < longest_reach) {
            has_target_ = true;
            return range - 0.07f;
        }
    }
    QueryFilter filter;
    for (std::size_t part = 0; part < vr::part_count; ++part) {
        filter.ignored.push_back(player.body_of(static_cast<vr::Part>(part)));
    }
    filter.ignored.push_back(state.hands.left.hold.anchored ? BodyId{} : state.hands.left.hold.body);
    filter.ignored.push_back(state.hands.right.hold.anchored ? BodyId{} : state.hands.right.hold.body);
    const std::optional<Hit> hit = world.cast_ray({state.head.position, ahead * longest_sight}, filter);
    const float range = longest_sight * (hit ? hit->fraction : 1.0f);
    const bool in_reach = range - stand_off < longest_reach;
    aim_range_ = std::max(range, 2.0f);
    has_target_ = in_reach && (hit->surface.tags & tag::grab) != 0;
    return in_reach ? range - stand_off : 0.7f;
}

void Desk::decide(Side side, const input::Mapper& mapper, const vr::State& state, float range, float dt) {
    Hand& hand = hands_[side];
    const vr::Hold& hold = state.hands[side].hold;
    const Phase before = hand.phase;
    hand.time += dt;
    if (!mapper[side == Side::left ? "left_reach" : "right_reach"].down()) {
        hand.phase = Phase::resting;
    } else if (hand.phase == Phase::resting) {
        hand.phase = Phase::reaching;
    } else if (hand.phase == Phase::reaching && hand.time > 0.22f) {
        hand.phase = Phase::gripping;
        hand.in_view = unit_z * -range;
    } else if (hand.phase == Phase::gripping && mapper["throw"].pressed() && hold.body && !hold.anchored) {
        hand.phase = Phase::throwing;
    } else if (hand.phase == Phase::throwing && hand.time > throw_time) {
        hand.phase = Phase::spent;
    }
    hand.time = hand.phase == before ? hand.time : 0.0f;

    const input::ActionState& extend = mapper["extend"];
    hand.in_view.z =
        std::clamp(hand.in_view.z - 0.06f * extend.motion.x - 0.8f * extend.value.x * dt, -longest_reach, -0.3f);
    // A carried object moves out of the line of sight, and near enough to the body to be thrown.
    if (hold.body && !hold.anchored && !hold.mounted && hand.time < 0.8f) {
        hand.in_view = move_toward(hand.in_view, {0.12f * sign_of(side), -0.14f, -0.45f}, 1.5f * dt);
    }
}

void Desk::move_hand(Side side, const vr::State& state, Vec3 haul, float range, float dt) {
    Hand& hand = hands_[side];
    const Quat view = head().rotation;
    if (state.hands[side].hold.anchored && hand.phase == Phase::gripping) {
        hand.offset = clamp_length(hand.offset - haul * (haul_speed * dt), longest_reach);
        return;
    }
    if (hand.phase == Phase::throwing) {
        hand.offset += normalized(forward_of(view) + unit_y * 0.2f) * (throw_speed * dt);
        return;
    }
    Vec3 goal = rotate(view, rest_of(side));
    float speed = hand_speed;
    if (hand.phase == Phase::reaching) {
        goal = forward_of(view) * range;
    } else if (hand.phase == Phase::gripping) {
        goal = rotate(view, hand.in_view);
        speed = 2.0f * hand_speed;
    } else if (stroke_time_ > 0.0f) {
        // A swimming stroke is a quick pull against the direction of travel, and a slow return.
        const bool pulls = stroke_time_ < pull_stroke_time;
        goal = rotate(view, {0.4f * sign_of(side), -0.25f, -0.15f}) + normalized(haul) * (pulls ? -0.25f : 0.25f);
        speed = pulls ? 2.5f : 0.7f;
    } else if (state.flags.swimming) {
        speed = 0.4f;
    }
    hand.offset = move_toward(hand.offset, goal, speed * dt);
}

void Desk::step(const input::Mapper& mapper, const vr::Player& player, const World& world, float dt, vr::Input& input) {
    const vr::State& state = player.state();
    vr::Controls& controls = input.controls;
    const Quat view = head().rotation;
    const float range = sight(player, world);
    const float lift = (controls.jump ? 1.0f : 0.0f) + controls.crouch;
    const Vec3 haul = clamp_length(rotate(view, {controls.move.x, 0.0f, -controls.move.y}) + unit_y * lift, 1.0f);
    stroke_time_ = state.flags.swimming && haul != Vec3{} && stroke_time_ < stroke_time ? stroke_time_ + dt : 0.0f;
    controls.hands.left.stick = controls.move;
    if (state.flags.climbing || state.flags.swimming) {
        controls.crouch = 0.0f;
        controls.move = state.flags.climbing ? Vec2{} : controls.move * 0.4f;
    }
    time_ += dt;
    input.tracking.time = time_;
    input.tracking.head = {eyes, view};
    for (const Side side : vr::both_sides) {
        decide(side, mapper, state, range, dt);
        move_hand(side, state, haul, range, dt);
        // A hand that holds something points it at what the crosshair is on.
        const Vec3 way =
            state.hands[side].hold.body ? forward_of(view) * aim_range_ - hands_[side].offset : forward_of(view);
        input.tracking.hands[side] = {eyes + hands_[side].offset, look_rotation(way, up_of(view))};
        const bool closed = hands_[side].phase == Phase::gripping || hands_[side].phase == Phase::throwing;
        const bool loosened = mapper["loosen"].down();
        controls.hands[side].grip = closed && !loosened ? 1.0f : 0.0f;
        controls.hands[side].trigger = closed && (loosened || mapper["fire"].down()) ? 1.0f : 0.0f;
    }
}

std::uint64_t Desk::hash(std::uint64_t seed) const {
    seed = hash_fields(head(), seed);
    for (const Side side : vr::both_sides) {
        const Hand& hand = hands_[side];
        seed = hash_fields(
            vr::Frame{hand.offset, {hand.in_view.x, hand.in_view.y, hand.in_view.z, hand.time + stroke_time_}},
            hash_combine(seed, static_cast<std::uint64_t>(hand.phase)));
    }
    return seed;
}

}  // namespace gambol::app::playground
