#include "shell/kit/figure.hpp"

#include <algorithm>

#include <gambol/core/easing.hpp>

namespace gambol::app {
namespace {

using character::EventType;
using character::Mode;

constexpr float model_height = 1.8f;
constexpr float hip_height = 0.8f;
constexpr float leg_bone = 0.375f;  ///< m, of thigh and of shin.
constexpr float arm_bone = 0.27f;
constexpr Color joint_color = rgb(0x39445a);

constexpr Posture climbing{{0.0f, 0.74f, 0.0f},
                           {-0.15f, 0.0f, 0.0f},
                           {{{-0.26f, 1.55f, -0.3f}, {0.26f, 1.45f, -0.3f}}},
                           {{{-0.14f, 0.16f, -0.14f}, {0.14f, 0.34f, -0.2f}}}};

/// A dark disc that fades toward its rim, of radius 1.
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

Figure::Figure(Color color) : color_(color) {
    MeshBuilder builder;
    builder.segments(20).color(joint_color).ellipsoid({0.0f, 0.03f, 0.0f}, {0.18f, 0.14f, 0.14f});
    builder.color(color)
        .place({}, {}, {1.0f, 1.0f, 0.78f})
        .capsule({0, 0.22f, 0}, {0, 0.36f, 0}, 0.17f, 0.225f)
        .place({});
    builder.color(palette::chalk).box({0.0f, 0.33f, 0.19f}, {0.28f, 0.32f, 0.13f});
    chest_ = builder.color(rgb(0x6fe3ff), 1.0f).box({0.0f, 0.4f, 0.255f}, {0.18f, 0.04f, 0.01f}).build();

    builder.color(palette::white).ellipsoid({0.0f, 0.2f, 0.0f}, {0.225f, 0.2f, 0.215f});
    builder.color(palette::ink).ellipsoid({0.0f, 0.2f, -0.085f}, {0.18f, 0.125f, 0.15f});
    builder.color(color).cylinder({-0.24f, 0.2f, 0.0f}, {0.24f, 0.2f, 0.0f}, 0.07f);
    builder.segments(10).color(rgb(0x6fe3ff), 1.0f);
    for (const float side : sides) {
        builder.ellipsoid({0.065f * side, 0.21f, -0.218f}, {0.025f, 0.04f, 0.015f});
    }
    head_ = builder.build();

    // A limb runs from its origin to +Y, and is scaled to its bone.
    upper_limb_ = builder.segments(12).color(joint_color).capsule({}, unit_y, 0.22f, 0.18f).build();
    lower_limb_ = builder.color(palette::white).capsule(unit_y * 0.1f, unit_y * 0.85f, 0.2f, 0.22f).build();
    hand_ = builder.color(color).sphere({}, 0.078f).build();
    foot_ = builder.ellipsoid({0.0f, -0.01f, -0.05f}, {0.09f, 0.075f, 0.16f}).build();
    posture_.reset(on_foot());
}

void Figure::reset(const character::State& state) {
    pose_.reset(visual_pose(state));
    velocity_ = {};
}

Posture Figure::on_foot() const {
    const Vec3 level{velocity_.x, 0.0f, velocity_.z};
    const float speed = length(level);
    const float pace = saturate(speed / 1.5f);
    const float run = saturate(speed / 7.0f);
    const float swing = std::cos(2.0f * pi * phase_) * pace;
    const float bounce = 0.045f * pace * std::cos(4.0f * pi * phase_) + 0.008f * std::sin(time_ * 2.2f);

    Posture posture;
    posture.hips = {0.0f, mix(hip_height - 0.05f * pace + bounce - squash_, 0.33f, shares_.crouch),
                    0.16f * shares_.crouch};
    posture.bend = {-0.3f * run - 0.95f * shares_.crouch - 1.2f * squash_, 0.2f * swing,
                    std::clamp(0.05f * turning_ * run, -0.25f, 0.25f)};
    const Vec3 ahead = normalized(level, -unit_z) * (pace * mix(0.22f, 0.46f, run));
    for (std::size_t side = 0; side < 2; ++side) {
        const float angle = 2.0f * pi * phase_ + pi * static_cast<float>(side);
        const float lift = std::max(-std::sin(angle + 0.45f), 0.0f) * pace * mix(0.12f, 0.36f, run);
        posture.feet[side] = Vec3{0.125f * sides[side], ankle_height + lift, 0.08f * run} + ahead * std::cos(angle);
        const float reach = swing * sides[side];
        const Vec3 hand{0.31f * sides[side], -0.07f + 0.26f * run + 0.12f * std::max(reach, 0.0f),
                        -0.04f - 0.14f * run};
        posture.hands[side] = posture.hips + hand + Vec3{0.0f, 0.0f, -0.33f * reach - 0.4f * shares_.crouch};
    }
    return posture;
}

Posture Figure::in_the_air() const {
    const float falling = saturate(0.4f - velocity_.y / 10.0f);
    const float split = saturate(std::abs(velocity_.z) / 4.0f);
    Posture posture{{0.0f, hip_height, 0.0f}, {mix(-0.15f, 0.05f, falling), 0.0f, 0.0f}};
    for (std::size_t side = 0; side < 2; ++side) {
        const float lead = sides[side] * (phase_ < 0.5f ? 1.0f : -1.0f);
        posture.feet[side] = {0.14f * sides[side], mix(0.32f + 0.1f * lead, 0.16f, falling),
                              0.06f - 0.26f * lead * split};
        posture.hands[side] = {sides[side] * mix(0.42f, 0.62f, falling), mix(1.0f, 1.42f, falling),
                               0.22f * lead * split};
    }
    return posture;
}

Posture Figure::in_water() const {
    const float prone = saturate(length(Vec3{velocity_.x, 0.0f, velocity_.z}) / 2.5f);
    const Quat tilt = from_axis_angle(unit_x, -1.15f * prone);
    Posture posture{{0.0f, hip_height + 0.2f * prone, 0.2f * prone}, {-1.15f * prone, 0.0f, 0.0f}};
    for (std::size_t side = 0; side < 2; ++side) {
        const float stroke = time_ * 5.0f;
        const Vec3 hand{sides[side] * (0.42f + 0.2f * std::sin(stroke)), 0.4f + 0.35f * prone * std::cos(stroke),
                        -0.25f};
        posture.hands[side] = posture.hips + rotate(tilt, hand);
        posture.feet[side] =
            posture.hips + rotate(tilt, {0.12f * sides[side], -0.68f, 0.16f * sides[side] * std::sin(stroke * 1.6f)});
    }
    return posture;
}

void Figure::react(const character::State& state, const character::Event& event, Feedback& feedback) {
    const Position feet = state.pose.position;
    feedback.count(name_of(event.type));
    if (event.type == EventType::jumped) {
        feedback.play(sounds::jump, feet);
        particles_.emit(feet, dust(5, 1.5f, state.up));
    } else if (event.type == EventType::landed && event.speed > 2.0f) {
        const float force = saturate(event.speed / 16.0f);
        squash_ = 0.1f + 0.25f * force;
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

void Figure::stride(const character::State& state, float dt, Feedback& feedback) {
    if (!is_grounded(state)) {
        return;
    }
    const float speed = length(Vec3{velocity_.x, 0.0f, velocity_.z});
    const float share = speed * dt / (scale_ * (0.9f + 0.36f * speed));
    if (take_stride(state.pose.position, speed, share, phase_, feedback) && speed > 6.0f) {
        particles_.emit(state.pose.position, dust(3, 0.8f, state.up));
    }
}

void Figure::step(const character::Settings& settings, const character::State& state,
                  std::span<const character::Event> events, float dt, Feedback& feedback) {
    parts_ = settings.parts.empty() ? mover::Parts{} : colliding_parts(settings, state.height);
    scale_ = settings.height / model_height;
    time_ = std::fmod(time_ + dt, 1000.0f * pi);
    pose_.push(visual_pose(state));
    const Pose& frame = pose_.current;

    const float share = lag_share(14.0f, dt);
    const bool on_wall = state.mode >= Mode::climbing;
    const auto approach = [share](float& value, bool on) { value = mix(value, on ? 1.0f : 0.0f, share); };
    approach(shares_.air, state.mode == Mode::falling && !state.crouched);
    approach(shares_.crouch, state.crouched);
    approach(shares_.swim, state.mode == Mode::swimming || state.mode == Mode::flying);
    approach(shares_.climb, on_wall);
    velocity_ = mix(velocity_, unrotate(frame.rotation, own_velocity(state)), share);
    const float turn = signed_angle(forward_of(pose_.previous.rotation), forward_of(frame.rotation), state.up);
    turning_ = mix(turning_, dt > 0.0f ? turn / dt : 0.0f, 0.5f * share);
    squash_ = mix(squash_, 0.0f, 0.7f * share);
    stride(state, dt, feedback);
    for (const character::Event& event : events) {
        react(state, event, feedback);
    }
    particles_.step(dt);

    posture_.push(
        mix(mix(mix(on_foot(), in_the_air(), shares_.air), in_water(), shares_.swim), climbing, shares_.climb));
}

void Figure::draw_robot(const Pose& frame, const Posture& posture, const Material& material, Scene& scene) const {
    const auto part = [&](const Mesh& mesh, Vec3 place, Quat rotation, float size = 1.0f) {
        scene.mesh(mesh, {to_world(frame, place * scale_), frame.rotation * rotation}, material, splat(size * scale_));
    };
    // Returns where the limb really ends.
    const auto limb = [&](Vec3 root, Vec3 target, float bone, Vec3 hint) {
        const auto [joint, end] = solve_limb(root, target, bone, hint);
        part(upper_limb_, root, rotation_between(unit_y, normalized(joint - root, unit_y)), bone);
        part(lower_limb_, joint, rotation_between(unit_y, normalized(end - joint, unit_y)), bone);
        return end;
    };
    const Quat chest = from_euler(posture.bend);
    part(chest_, posture.hips, chest);
    part(head_, posture.hips + rotate(chest, {0.0f, 0.57f, 0.0f}), from_euler(posture.bend * 0.3f));
    for (std::size_t side = 0; side < 2; ++side) {
        const Vec3 shoulder = posture.hips + rotate(chest, {0.245f * sides[side], 0.44f, 0.0f});
        part(hand_, limb(shoulder, posture.hands[side], arm_bone, {0.5f * sides[side], -0.4f, 1.0f}), {});
        const Vec3 hip = posture.hips + Vec3{0.105f * sides[side], 0.0f, 0.0f};
        const Vec3 ankle = limb(hip, posture.feet[side], leg_bone, {0.15f * sides[side], 0.1f, -1.0f});
        const float tiptoe = saturate((ankle.y - ankle_height) * 3.0f) * saturate(0.5f + 2.5f * ankle.z);
        part(foot_, ankle, from_axis_angle(unit_x, -1.2f * tiptoe));
    }
}

void Figure::draw(const World& world, float blend, float opacity, Scene& scene) const {
    const Pose frame = pose(blend);
    Material material{.color = faded(parts_.empty() ? palette::white : color_, opacity), .gloss = 0.45f};
    if (opacity <= 0.0f) {
        material = {.views = 0};
    }
    if (parts_.empty()) {
        draw_robot(frame, posture_.at(blend), material, scene);
    }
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
