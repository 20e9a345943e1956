#include "shell/kit/third_person.hpp"

#include <algorithm>

#include <gambol/core/easing.hpp>
#include <gambol/world/zones.hpp>

namespace gambol::app {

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
    bind_directions("move", wasd_keys, context);
    context.bindings.insert(context.bindings.end(), {{"jump", key_space},
                                                     {"sprint", key_left_shift},
                                                     {"crouch", key_left_ctrl},
                                                     {"crouch", key_c},
                                                     {"look", mouse_motion},
                                                     {"zoom", mouse_wheel},
                                                     stick_binding("move", pad_left_stick),
                                                     stick_binding("look", pad_right_stick, 1.5f),
                                                     {"jump", pad_south},
                                                     {"sprint", pad_right_trigger},
                                                     {"crouch", pad_east},
                                                     {"zoom", pad_up, input::Part::up},
                                                     {"zoom", pad_down, input::Part::down}});
    bind_directions("look", arrow_keys, context);
    return map;
}

ThirdPerson::ThirdPerson(input::InputMap bindings) : mapper(std::move(bindings)) { camera.distance = 5.0f; }

void ThirdPerson::reset(const Pose& pose, float pitch) {
    orbit_ = camera::start_orbit(forward_of(pose.rotation), up_of(pose.rotation), pitch);
    turn_ = {};
}

void ThirdPerson::take_view_of(const ThirdPerson& other) {
    orbit_ = other.orbit_;
    zoom_ = other.zoom_;
}

void ThirdPerson::update(const Devices& devices, float dt) {
    devices.feed(mapper);
    turn_ += take_turn(look, dt, mapper);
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
    const float stance = tallest_ > 0.0f ? state.height / tallest_ : 1.0f;
    camera::OrbitSettings settings = aiming ? aim_camera : camera;
    settings.distance *= aiming ? 1.0f : zoom_;
    settings.pivot_height *= stance;
    settings.anchor_height *= stance;
    // Scale the turn by the field of view, so that the picture moves at the same speed when zoomed in.
    const Vec2 turn = std::exchange(turn_, {}) * (settings.lens.fov / camera.lens.fov);

    // Gravity can flip in one step, and the view should roll over rather than cut.
    const Vec3 up = up_of(orbit_.heading);
    const Quat roll = mix(Quat{}, rotation_between(up, state.up), lag_fraction(6.0f, dt));
    const camera::OrbitInput input{feet, normalized(rotate(roll, up)), turn, frame.aspect, filter, other_shoulder};
    shot_ = lock && !aiming ? camera::update(camera::LockOnSettings{settings}, {input, *lock}, world, dt, orbit_)
                            : camera::update(settings, input, world, dt, orbit_);
    view_ = view_of(shot_);
    view_.shadow_radius = 20.0f;
    view_.shadow_focus = 13.0f;
    flash_ = move_toward(flash_, 0.0f, 2.0f * dt);
    if (flash_ > 0.0f) {
        view_.tint = faded(palette::white, flash_);
    } else if (water_at(world, view_.pose.position, state.up)) {
        view_.tint = faded(palette::water, 0.75f);
    }
}

std::vector<Tunable> ThirdPerson::tunables(std::vector<Tunable> own) {
    own.insert(own.end(), {tunable("camera", camera), {"look", struct_ref(look)}});
    return own;
}

void ThirdPerson::steer(Vec3 move, VirtualInput& virtual_input) const {
    const Vec3 local = unrotate(orbit_.heading, move);
    push_stick(Control::pad_left_stick, {local.x, -local.z}, 0, virtual_input);
}

void ThirdPerson::look_along(Vec3 direction, float pitch, VirtualInput& virtual_input) const {
    const Vec3 local = unrotate(orbit_.heading, direction);
    const float rise = (pitch - orbit_.pitch) * (look.invert_y ? -1.0f : 1.0f);
    const Vec2 wanted{std::clamp(portable::atan2(local.x, -local.z), -0.7f, 0.7f),
                      std::clamp(rise * 1.5f, -0.5f, 0.5f)};
    push_stick(Control::pad_right_stick, wanted, 0, virtual_input);
}

}  // namespace gambol::app
