#include "shell/kit/figure.hpp"

#include <gambol/core/easing.hpp>

#include "shell/kit/skinned_model.hpp"

namespace gambol::app {
namespace {

using character::EventType;
using character::Mode;

constexpr float lean_lag = 12.0f;               ///< 1/s
constexpr float loudest_footstep_speed = 6.0f;  ///< m/s. Above this speed, footsteps also raise dust.

/// Makes a blob shadow: a dark disc of radius 1 that fades toward its rim.
Mesh make_blob() {
    constexpr std::uint32_t corners = 20;
    std::vector<Vertex> vertices{{{}, unit_y, palette::ink}};
    std::vector<std::uint32_t> indices;
    for (std::uint32_t corner = 0; corner < corners; ++corner) {
        const float angle = 2.0f * pi * static_cast<float>(corner) / corners;
        vertices.push_back({{std::sin(angle), 0.0f, std::cos(angle)}, unit_y, faded(palette::ink, 0.0f)});
        indices.insert(indices.end(), {0, corner + 1, (corner + 1) % corners + 1});
    }
    return MeshBuilder().add(vertices, indices).build();
}

Burst dust(int count, float spread, Vec3 up) {
    return {.count = count,
            .velocity = up * 0.5f,
            .spread = spread,
            .drag = 5.0f,
            .lifetime = 0.5f,
            .start_radius = 0.08f,
            .end_radius = 0.26f,
            .start_color = faded(palette::white, 0.5f)};
}

}  // namespace

Figure::Figure(Color color) : skin_(make_robot(color)), animator_(*skin_->rig), color_(color) {}

void Figure::set_model(std::shared_ptr<const SkinnedModel> skin) {
    skin_ = std::move(skin);
    animator_ = animation::Animator(*skin_->rig);
    last_joints_.clear();
}

void Figure::reset(const character::State& state) {
    pose_.reset(visual_pose(state));
    leaning_pose_.reset(pose_.current);
    lean_ = {};
    animator_.reset();
    last_joints_.clear();
}

void Figure::react(const character::State& state, const character::Event& event, Feedback& feedback) {
    const Position feet = state.pose.position;
    feedback.count(name_of(event.type));
    if (event.type == EventType::jumped) {
        feedback.play(sounds::jump, feet);
        particles_.emit(feet, dust(5, 1.5f, state.up));
    } else if (event.type == EventType::landed && event.speed > 2.0f) {
        const float force = saturate(event.speed / 16.0f);
        feedback.play(varied(sounds::land, 1.0f, 0.3f + force), feet);
        feedback.rumble(force * force, 0.2f * force, 0.12f);
        particles_.emit(feet, dust(4 + static_cast<int>(14.0f * force), 1.5f + 4.0f * force, state.up));
    } else if (event.type == EventType::entered_water) {
        feedback.play(sounds::splash, feet);
        particles_.emit(center_of(state), {.count = 26,
                                           .velocity = state.up * 3.5f,
                                           .spread = 2.5f,
                                           .acceleration = state.up * -10.0f,
                                           .drag = 0.5f,
                                           .start_radius = 0.12f,
                                           .end_radius = 0.05f,
                                           .start_color = rgb(0xe4f6ff, 0.9f)});
    }
}

void Figure::sound_footfalls(const character::State& state, Feedback& feedback) {
    const auto [left, right] = animator_.footfalls();
    const float speed = length(flatten(own_velocity(state), state.up));
    if (left || right) {
        feedback.play(varied(sounds::footstep, left ? 1.0f : 1.12f, saturate(speed / loudest_footstep_speed)),
                      state.pose.position);
        if (speed > loudest_footstep_speed) {
            particles_.emit(state.pose.position, dust(3, 0.8f, state.up));
        }
    }
}

void Figure::step(const character::Settings& settings, const character::State& state,
                  std::span<const character::Event> events, const World& world, float dt, Feedback& feedback,
                  const MoveAnimation& move_animation) {
    parts_ = settings.parts.empty() ? mover::Parts{} : colliding_parts(settings, state.height);
    scale_ = settings.height / animation::standard_height;
    pose_.push(visual_pose(state));
    lean_ = mix(lean_, move_animation.lean, lag_fraction(lean_lag, dt));
    const Quat tip = from_rotation_vector(lean_);
    const Vec3 to_middle = state.up * (0.5f * state.height);
    leaning_pose_.push({pose_.current.position + (to_middle - rotate(tip, to_middle)), tip * pose_.current.rotation});

    const bool floats = state.mode == Mode::swimming || state.mode == Mode::flying;
    animation::Input input{.pose = leaning_pose_.current,
                           .velocity = own_velocity(state),
                           .grounded = is_grounded(state),
                           .crouched = state.crouched,
                           .state = move_animation.state.empty() && floats ? "swim" : move_animation.state,
                           .progress = move_animation.progress,
                           .holds = move_animation.holds,
                           .look_at = move_animation.look_at,
                           .scale = scale_};
    input.filter.ignored.push_back(state.proxy);
    const bool is_first = last_joints_.empty();
    last_joints_.assign(animator_.pose().begin(), animator_.pose().end());
    animator_.step(input, world, dt);
    if (is_first) {
        last_joints_.assign(animator_.pose().begin(), animator_.pose().end());
    }

    sound_footfalls(state, feedback);
    for (const character::Event& event : events) {
        react(state, event, feedback);
    }
    particles_.step(dt);
}

void Figure::draw(const World& world, float blend, float opacity, Scene& scene) const {
    const Pose frame = pose(blend);
    if (parts_.empty()) {
        std::vector<animation::Transform> joints(animator_.pose().begin(), animator_.pose().end());
        if (!last_joints_.empty()) {
            animation::blend(last_joints_, 1.0f - blend, joints);
        }
        skin_->draw(leaning_pose_.at(blend), joints, opacity, scene);
    }
    const Material material =
        opacity > 0.0f ? Material{.color = faded(color_, opacity), .gloss = 0.45f} : Material{.views = 0};
    for (const Capsule& capsule : parts_) {
        scene.capsule(to_world(frame, capsule.a), to_world(frame, capsule.b), capsule.radius, material);
    }
    particles_.draw(scene);

    // A shadow straight below shows where a jump will land, in sun or shade.
    static const Mesh blob = make_blob();
    const Vec3 up = up_of(frame.rotation);
    if (const std::optional<Hit> below = world.cast_ray({frame.position + up * 0.3f, up * -8.0f}, {})) {
        scene.mesh(blob, {below->point + below->normal * 0.02f, rotation_between(unit_y, below->normal)},
                   {.color = faded(palette::white, 0.55f * (1.0f - below->fraction)), .gloss = 0.0f},
                   splat(0.5f * scale_));
    }
}

}  // namespace gambol::app
