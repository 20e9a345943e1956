#include "shell/editor/body_trial.hpp"

#include <algorithm>

#include "shell/kit/debug_drawing.hpp"
#include "shell/kit/pieces.hpp"

namespace gambol::app {
namespace {

input::InputMap trial_bindings() {
    input::InputMap map = player_bindings();
    add_button("fly", Control::key_f, Control::pad_north, map);
    add_button("respawn", Control::key_r, Control::pad_back, map);
    return map;
}

}  // namespace

BodyTrial::BodyTrial() : player(trial_bindings()) {}

void BodyTrial::build_yard(Vec3 size) {
    constexpr int stairs = 6;
    constexpr float riser = 0.18f;  // m
    // Everything else is measured in the body's own size, so that the yard suits a mouse or a lorry.
    const float unit = std::max({size.x, size.y, size.z, 0.5f});
    const float edge = 8.0f * unit;
    MeshBuilder look;
    const auto add = [&](const ColliderDescription& piece, Color color) { add_fixed(piece, color, *stage_, look); };
    add(block({-edge, -1.0f, -edge}, {edge, 0.0f, edge}), palette::sand);

    // Ahead is a wall with three doorways: too narrow for the model, just wide enough, and roomy.
    const float near = -2.5f * unit;
    const float far = near - 0.2f * unit;
    const float height = size.y + 0.3f * unit;
    float from = -3.5f * unit;
    for (const auto& [middle, fraction] : {std::pair(-2.0f, 0.8f), std::pair(0.0f, 1.15f), std::pair(2.0f, 1.6f)}) {
        const float half_width = 0.5f * fraction * size.x;
        add(block({from, 0.0f, far}, {middle * unit - half_width, height, near}), palette::stone);
        from = middle * unit + half_width;
    }
    add(block({from, 0.0f, far}, {3.5f * unit, height, near}), palette::stone);

    // To the left, stairs and a ramp lead to a terrace. To the right, posts stand where a long body has to turn.
    const float tread = std::max(0.35f, 0.2f * unit);
    const float foot = -2.0f * unit;
    const float terrace = foot - stairs * tread;
    for (int step = 0; step < stairs; ++step) {
        const auto number = static_cast<float>(step);
        add(block({terrace - 2.0f * unit, riser * number, -1.5f * unit},
                  {foot - tread * number, riser * (number + 1.0f), 0.5f * unit}),
            palette::chalk);
    }
    add(wedge({terrace - 2.0f * unit, 0.0f, 0.5f * unit},
              {terrace, riser * stairs, 0.5f * unit + std::max(3.0f * unit, 3.0f)}, -unit_z),
        palette::orange);
    for (const Vec2 post : {Vec2{2.5f, -0.8f}, Vec2{2.5f, 0.8f}, Vec2{3.7f, 0.0f}}) {
        const Vec3 base = Vec3{post.x, 0.0f, post.y} * unit;
        const Vec3 half = Vec3{0.08f, 0.0f, 0.08f} * unit;
        add(block(base - half, base + half + unit_y * height), palette::teal);
    }
    yard_ = look.build();
    level_.kill_height = -edge;
}

Result<void> BodyTrial::build(const std::string& level, const Aabb& bounds) {
    const Vec3 size = bounds.max - bounds.min;
    player.controls.camera.distance = std::max(1.6f * length(size), 1.5f);
    player.controls.camera.pivot_height = std::max(bounds.max.y, 0.0f);
    player.controls.camera.anchor_height = std::max(center_of(bounds).y, 0.0f);
    if (level.empty()) {
        build_yard(size);
        return {};
    }
    const float radius = 0.5f * std::min(size.x, size.z);
    Result<StagedLevel> staged = stage_level(level, {radius, std::max(size.y, 2.0f * radius)}, *stage_);
    if (!staged) {
        return staged.error();
    }
    level_ = *std::move(staged);
    return {};
}

Result<void> BodyTrial::start(const mover::Parts& parts) {
    character::Settings settings = player.settings;
    settings.parts = parts;
    if (Result<void> valid = validate(settings); !valid) {
        return valid;
    }
    player.settings = settings;
    player.controls.mapper.release_all();
    respawn();
    return {};
}

void BodyTrial::respawn() {
    // A flyer's origin is at its centre, so its parts may reach below the origin.
    float lowest = 0.0f;
    for (const Capsule& part : player.settings.parts) {
        lowest = std::min(lowest, std::min(part.a.y, part.b.y) - part.radius);
    }
    player.spawn({level_.start.position + unit_y * (2.0f * player.settings.skin - lowest), level_.start.rotation});
}

void BodyTrial::step(float dt, Feedback& feedback) {
    using character::Mode;
    const input::Mapper& mapper = player.controls.mapper;
    character::Input input = player.controls.read(player.state, dt);
    if (mapper["fly"].pressed()) {
        input.mode = player.state.mode == Mode::flying ? Mode::falling : Mode::flying;
    }
    stage_->step(dt);
    player.step(input, dt, *stage_, feedback);
    if (mapper["respawn"].pressed() || player.state.pose.position.y < level_.kill_height) {
        respawn();
    }
}

void BodyTrial::draw(const FrameInfo& frame, Scene& scene, Hud& hud) const {
    scene.views.push_back(player.controls.view());
    if (yard_) {
        scene.mesh(yard_, {}, gridded(palette::white));
    } else {
        level_.look.draw(scene);
    }
    if (frame.debug) {
        draw_character_debug(player.settings, player.state, player.figure.pose(frame.blend), world(), scene, hud);
    }
    hud.hint(hint_text(player.controls.mapper, {{"move"}, {"jump"}, {"fly"}, {"respawn"}}) +
             "    F1 tune    F3 contacts    T back to editing");
}

}  // namespace gambol::app
