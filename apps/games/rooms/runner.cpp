#include "games/rooms/runner.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <gambol/camera/orbit.hpp>

#include "common/explore_preset.hpp"

namespace gambol::app::rooms {
namespace {

input::InputMap bindings_of(int player) {
    using enum Control;
    using input::ActionKind;
    input::InputMap map{.actions = {{"move", ActionKind::axis_2d}, {"look", ActionKind::axis_2d}, {"jump"}},
                        .contexts = {{.name = "on_foot",
                                      .bindings = {{"jump", player == 0 ? key_space : key_enter},
                                                   {"jump", pad_south},
                                                   stick_binding("move", pad_left_stick),
                                                   stick_binding("look", pad_right_stick)}}}};
    input::Context& context = map.contexts.front();
    if (player == 0) {
        bind_directions("move", wasd_keys, context);
        context.bindings.push_back({"look", mouse_motion});
        map.contexts.push_back({.name = "alone"});
        bind_directions("move", arrow_keys, map.contexts.back());
    } else {
        bind_directions("move", arrow_keys, context);
        context.bindings.push_back({"look", key_comma, input::Part::left});
        context.bindings.push_back({"look", key_period, input::Part::right});
    }
    return map;
}

}  // namespace

Tuning::Tuning()
    : character(explore_preset()),
      camera{.offset = {0.0f, 2.2f, 11.0f},
             .focal_point = {0.0f, 1.4f, 0.0f},
             .fov = 50.0f,
             .near_plane = 0.2f,
             .soft_zone = Vec2{0.6f, 0.6f},
             .position_lag_speed = 6.0f,
             .smooth_speed = 1.3f,
             .coast_time = 0.25f,
             .min_pitch = -75.0f,
             .max_pitch = 20.0f,
             .probe_radius = 0.35f} {
    character.walk_speed = 6.5f;
    character.acceleration = character.braking = 50.0f;
    character.air_control = 0.8f;
    character.gravity = 24.0f;
    character.jump_speed = 10.0f;
}

Runner::Runner(int player, const Position& start)
    : mapper(bindings_of(player)),
      checkpoint(start),
      player_(player),
      figure_(player == 0 ? palette::orange : palette::teal),
      camera_{.shake = {.seed = static_cast<unsigned>(player)}} {
    spawn();
}

void Runner::spawn() {
    body_ = {.pose = {checkpoint, from_axis_angle(unit_y, -0.5f * pi)}};
    change_stage();
    figure_.reset(body_);
    camera_.started = false;
}

void Runner::change_stage() {
    body_ = {.pose = body_.pose, .velocity = own_velocity(body_), .mode = body_.mode};
    cache_ = std::make_unique<character::Cache>();
}

void Runner::update(const LookSettings& look, const Devices& devices, float dt) {
    devices.feed(mapper, {.gamepad = player_});
    const Vec2 turn = take_turn(look, dt, mapper);
    turn_ += track_ ? Vec2{} : turn;
}

character::Input Runner::read_input() const {
    const Vec2 stick = mapper["move"].value;
    character::Input input{.jump = mapper["jump"].pressed(), .jump_held = mapper["jump"].down()};
    if (!track_) {
        input.move = camera::view_relative(camera_.base.pose.rotation, unit_y, stick);
        return input;
    }
    // The constraint plane is angled toward the track, so that the body walks back onto the track. Moving it there
    // directly could put it inside a collider.
    const float speed = dot(own_velocity(body_), track_->right);
    const float way = std::copysign(1.0f, std::abs(speed) > 0.5f ? speed : stick.x);
    const Vec3 toward_camera = cross(track_->right, unit_y);
    const Vec3 along = normalized(track_->right - toward_camera * (way * std::clamp(track_->off_track, -0.7f, 0.7f)));
    input.constraint_plane = cross(along, unit_y);
    input.move = along * stick.x;
    input.drop_through = stick.y < -0.6f;
    return input;
}

void Runner::step(const Tuning& tuning, const Course& course, float dt, Feedback& feedback) {
    mapper.step(dt);
    for (const camera::VolumeChanged& change : changes_) {
        feedback.count("camera_" + std::string(name_of(change.transition)));
    }
    changes_.clear();
    was_hurt_ = false;
    if (is_down()) {
        down_for_ -= dt;
        if (!is_down()) {
            spawn();
        }
        return;
    }
    const float radius = tuning.character.radius;
    shape_ = {unit_y * radius, unit_y * (tuning.character.height - radius), radius};
    track_ = track_at(course, body_.pose.position + unit_y * radius);
    EventBuffer<character::Event> events;
    character::step(tuning.character, read_input(), course.stage->world(), dt, body_, *cache_, events);
    const std::size_t others = feedback.rumbles.size();
    figure_.step(tuning.character, body_, events.all(), course.stage->world(), dt, feedback);
    for (Feedback::Rumble& landing : std::span(feedback.rumbles).subspan(others)) {
        landing.gamepad = player_;
    }

    // Hazards are tested with a smaller radius than the body's, so that a graze is forgiven.
    was_hurt_ = body_.freedom == mover::OverlapStatus::crushed ||
                std::ranges::any_of(std::array{0.0f, 0.5f, 1.0f}, [&](float up) {
                    return is_deadly(course, body_.pose.position + mix(shape_.a, shape_.b, up), 0.6f * radius);
                });
    if (was_hurt_) {
        down_for_ = 0.6f;
        figure_.reset(body_);
        feedback.rumble(0.8f, 0.4f, 0.3f, player_);
    }
}

void Runner::follow(const Tuning& tuning, camera::Input input, const camera::VolumeSet& volumes, float blend,
                    float dt) {
    camera::Settings settings = tuning.camera;
    // Off the track and outside every volume, the player orbits the camera, so it must avoid walls.
    settings.use_control_rotation = !track_;
    settings.collision_test = settings.collision_test || (!track_ && !camera_.volume);
    input.target = figure_.pose(blend).position;
    input.body = shape_;
    input.look = std::exchange(turn_, {});
    const camera::VolumeId before = camera_.volume;
    opacity_ = camera::update(settings, input, volumes, dt, camera_, changes_).target_opacity;
    time_in_room_ = camera_.volume == before ? time_in_room_ + dt : 0.0f;
}

void Runner::draw(const World& world, float blend, Scene& scene) const {
    if (!is_down()) {
        figure_.draw(world, blend, opacity_, scene);
    }
}

std::uint64_t Runner::hash(std::uint64_t seed) const {
    seed = hash_combine(hash_fields(Pose{checkpoint}, seed), std::bit_cast<std::uint32_t>(down_for_));
    return hash_fields(camera_, hash_fields(body_, seed));
}

void Runner::steer(Vec3 move, VirtualInput& virtual_input) const {
    const auto along = [&](Vec2 stick) {
        return dot(move, camera::view_relative(camera_.base.pose.rotation, unit_y, stick));
    };
    const Vec2 wanted = track_ ? Vec2{dot(move, track_->right), 0.0f} : Vec2{along({1.0f, 0.0f}), along({0.0f, 1.0f})};
    push_stick(Control::pad_left_stick, wanted, player_, virtual_input);
}

}  // namespace gambol::app::rooms
