#include "shell/player.hpp"

#include <algorithm>

#include <gambol/core/easing.hpp>
#include <gambol/world/zones.hpp>

namespace gambol::app {
namespace {

constexpr float stick_dead_zone = 0.15f;

/// How far to push a stick for it to read `value` past its dead zone.
Vec2 past_dead_zone(Vec2 value) {
    const float size = length(value);
    return size > 1e-3f ? value * (mix(stick_dead_zone, 1.0f, saturate(size)) / size) : Vec2{};
}

}  // namespace

input::InputMap player_bindings() {
    using enum Control;
    using input::ActionKind;
    input::InputMap map{.actions = {{"move", ActionKind::axis_2d},
                                    {"look", ActionKind::axis_2d},
                                    {"zoom", ActionKind::axis_2d},
                                    {"jump"},
                                    {"sprint"},
                                    {"crouch"}},
                        .contexts = {{.name = "on_foot"}}};
    input::Context& context = map.contexts.front();
    bind_directions("move", {key_w, key_a, key_s, key_d}, context);
    context.bindings.insert(
        context.bindings.end(),
        {{"jump", key_space},
         {"sprint", key_left_shift},
         {"crouch", key_left_ctrl},
         {"crouch", key_c},
         {"look", mouse_motion},
         {"zoom", mouse_wheel},
         {.action = "move", .control = pad_left_stick, .dead_zone = stick_dead_zone},
         {.action = "look", .control = pad_right_stick, .dead_zone = stick_dead_zone, .exponent = 1.5f},
         {"jump", pad_south},
         {"sprint", pad_right_trigger},
         {"crouch", pad_east},
         {"zoom", pad_up, input::Part::up},
         {"zoom", pad_down, input::Part::down}});
    bind_directions("look", {key_up, key_left, key_down, key_right}, context);
    return map;
}

void add_button(const std::string& action, Control key, Control button, input::InputMap& map) {
    map.actions.push_back({action});
    map.contexts.front().bindings.push_back({action, key});
    map.contexts.front().bindings.push_back({action, button});
}

void visit_fields(LookSettings& settings, FieldVisitor& field) {
    field({"mouse_speed", "degrees/pixel", between(0.001, 10), "How far the mouse turns the camera."},
          settings.mouse_speed);
    field({"stick_speed", "degrees/s", between(1, 2000), "How fast a stick at full tilt turns it."},
          settings.stick_speed);
    field({"invert_y", "", {}, "Pushing forward looks down."}, settings.invert_y);
}

ThirdPerson::ThirdPerson(input::InputMap bindings) : mapper(std::move(bindings)) { camera.distance = 5.0f; }

void ThirdPerson::reset(const Pose& pose, float pitch) {
    orbit_ = camera::start_orbit(forward_of(pose.rotation), up_of(pose.rotation), pitch);
    turn_ = {};
}

void ThirdPerson::update(const Devices& devices, float dt) {
    devices.feed(mapper);
    const Vec2 turn = mapper.take_motion("look") * radians(look.mouse_speed) +
                      mapper.live_value("look") * (radians(look.stick_speed) * dt);
    turn_ += {turn.x, look.invert_y ? -turn.y : turn.y};
    const float closer = 0.12f * mapper.take_motion("zoom").y + 1.2f * dt * mapper.live_value("zoom").y;
    zoom_ = std::clamp(zoom_ * portable::exp(-closer), 0.3f, 3.0f);
}

character::Input ThirdPerson::read(const character::State& state, float dt) {
    mapper.step(dt);
    const Vec2 stick = mapper["move"].value;
    character::Input input{.move = clamp_length(camera::view_relative(orbit_.heading, state.up, stick), 1.0f),
                           .jump = mapper["jump"].pressed(),
                           .jump_held = mapper["jump"].down(),
                           .crouch = mapper["crouch"].down(),
                           .sprint = mapper["sprint"].down(),
                           .control_rotation = orbit_.heading};
    if (state.mode == character::Mode::swimming || state.mode == character::Mode::flying) {
        const float rise = (input.jump_held ? 1.0f : 0.0f) - (std::exchange(input.crouch, false) ? 1.0f : 0.0f);
        input.move = clamp_length(input.move + state.up * rise, 1.0f);
    }
    input.drop_through = input.crouch;
    return input;
}

void ThirdPerson::follow(const character::State& state, const Position& feet, const World& world,
                         const FrameInfo& frame, float dt) {
    tallest_ = state.crouched ? std::max(tallest_, state.height) : state.height;
    stance_ = mix(stance_, tallest_ > 0.0f ? state.height / tallest_ : 1.0f, lag_share(10.0f, dt));
    camera::OrbitSettings settings = camera;
    settings.distance *= zoom_;
    settings.pivot_height *= stance_;
    settings.anchor_height *= stance_;

    // Gravity can flip in one step, and the view should roll over rather than cut.
    const Vec3 up = up_of(orbit_.heading);
    const Quat roll = mix(Quat{}, rotation_between(up, state.up), lag_share(6.0f, dt));
    const camera::OrbitInput input{feet, normalized(rotate(roll, up)), std::exchange(turn_, {}), frame.aspect, filter};
    view_ = view_of(camera::update(settings, input, world, dt, orbit_));
    view_.shadow_radius = 20.0f;
    view_.shadow_focus = 13.0f;
    if (water_at(world, view_.pose.position, state.up)) {
        view_.tint = faded(palette::water, 0.75f);
    }
}

std::vector<Tunable> ThirdPerson::tunables() {
    return {{"camera", struct_ref(camera), [this] { return validate(camera); }}, {"look", struct_ref(look)}};
}

void ThirdPerson::steer(Vec3 move, Hands& hands) const {
    const Vec3 local = unrotate(orbit_.heading, move);
    hands.hold(Control::pad_left_stick, past_dead_zone({local.x, -local.z}));
}

void ThirdPerson::look_along(Vec3 direction, Hands& hands, float pitch) const {
    const Vec3 local = unrotate(orbit_.heading, direction);
    const float rise = (pitch - orbit_.pitch) * (look.invert_y ? -1.0f : 1.0f);
    const Vec2 wanted{std::clamp(portable::atan2(local.x, -local.z), -0.7f, 0.7f),
                      std::clamp(rise * 1.5f, -0.5f, 0.5f)};
    hands.hold(Control::pad_right_stick, past_dead_zone(wanted));
}

void Player::spawn(const Pose& pose) {
    state = {.pose = pose, .up = up_of(pose.rotation)};
    controls.reset(pose);
    figure.reset(state);
}

void Player::step(const character::Input& input, Stage& stage, float dt, Feedback& feedback) {
    events.clear();
    const character::Output output = character::step(settings, input, stage.world(), dt, state, *cache_, events);
    for (const Impulse& impulse : output.impulses) {
        stage.apply(impulse);
    }
    figure.step(settings, state, events.all(), dt, feedback);
}

void Player::follow(const World& world, const FrameInfo& frame, float dt) {
    controls.follow(state, figure.pose(frame.blend).position, world, frame, dt);
}

void Player::draw(const World& world, const FrameInfo& frame, Scene& scene, Hud& hud) const {
    scene.views.push_back(controls.view());
    figure.draw(frame.blend, world, scene, controls.body_opacity() * (frame.debug ? 0.55f : 1.0f));
    if (frame.debug) {
        draw_character_debug(settings, state, figure.pose(frame.blend), world, scene, hud);
    }
}

std::uint64_t Player::hash(std::uint64_t seed) const { return hash_fields(controls.orbit(), hash_fields(state, seed)); }

std::vector<Reading> Player::readings() const {
    const Position& at = state.pose.position;
    return {{"x", at.x},
            {"y", at.y},
            {"z", at.z},
            {"speed", length(state.velocity)},
            {"grounded", is_grounded(state) ? 1.0 : 0.0},
            {"yaw", degrees(to_euler(controls.orbit().heading).y)},
            {"pitch", degrees(controls.orbit().pitch)}};
}

std::vector<Watched> Player::watched() const {
    return {{"character", read_only_ref(state)}, {"camera", read_only_ref(controls.orbit())}};
}

std::vector<Tunable> Player::tunables() {
    std::vector<Tunable> all = controls.tunables();
    all.insert(all.begin(), {"character", struct_ref(settings), [this] { return validate(settings); }});
    return all;
}

}  // namespace gambol::app
