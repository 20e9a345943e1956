// Drawing the playground, the hands and what the body asks to have shown.

#include "games/vr/game.hpp"
#include "shell/kit/controls.hpp"
#include "shell/kit/debug_drawing.hpp"

namespace gambol::app::playground {
namespace {

using vr::Side;

/// A right hand has its thumb up and its palm to the left. `mirror` is -1 for a left one.
void draw_hand(const Pose& pose, float mirror, const vr::Fingers& fingers, const Material& glove, Scene& scene) {
    static const Mesh palm = MeshBuilder()
                                 .segments(14)
                                 .ellipsoid(unit_z * 0.012f, {0.02f, 0.044f, 0.052f})
                                 .color(palette::orange)
                                 .cone(unit_z * 0.055f, unit_z * 0.085f, 0.026f, 0.03f)
                                 .build();
    scene.mesh(palm, pose, glove);
    const auto digit = [&](Vec3 joint, Vec3 way, Vec3 axis, float bone, float bend) {
        for (int index = 0; index < 3; ++index) {
            way = rotate(from_axis_angle(axis, bend), way);
            const Vec3 next = joint + way * bone;
            scene.capsule(to_world(pose, joint), to_world(pose, next), 0.0095f, glove);
            joint = next;
            bone *= 0.8f;
        }
    };
    for (int finger = 0; finger < 4; ++finger) {
        const float curl = finger == 0 ? fingers.index : fingers.others;
        digit({0.0f, 0.029f - 0.0195f * static_cast<float>(finger), -0.026f}, -unit_z, unit_y * mirror,
              finger == 3 ? 0.024f : 0.03f, mix(0.14f, 1.25f, curl));
    }
    digit({-0.008f * mirror, 0.03f, 0.025f}, normalized(Vec3{-0.45f * mirror, 0.9f, -0.6f}), -unit_x, 0.024f,
          mix(0.1f, 0.6f, fingers.thumb));
}

void draw_arc(const vr::TeleportState& teleport, Scene& scene) {
    const vr::Arc& arc = teleport.arc;
    const Color color = arc.valid ? palette::green : palette::red;
    for (std::size_t index = 1; index < arc.points.size(); ++index) {
        scene.capsule(arc.points[index - 1], arc.points[index], 0.008f, glowing(color));
    }
    if (arc.valid) {
        static const Mesh ring = MeshBuilder().segments(32).torus({}, unit_y, 1.0f, 0.1f).build();
        scene.mesh(ring, {arc.target, rotation_between(unit_y, arc.normal)}, glowing(color),
                   splat(teleport.area_radius));
    }
    if (teleport.clearance) {
        scene.wire_capsule({arc.target}, *teleport.clearance, color);
    }
}

}  // namespace

void VrGame::draw_hands(float blend, Scene& scene) const {
    for (const Side side : vr::both_sides) {
        const vr::HandState& hand = state().hands[side];
        const float mirror = side == Side::left ? -1.0f : 1.0f;
        const Pose pose = mix(before_.hands[side], hand.pose, blend);
        const Pose ghost = mix(before_.ghosts[side], hand.ghost, blend);
        draw_hand(pose, mirror, hand.fingers, {.color = palette::chalk, .gloss = 0.3f}, scene);
        if (state().comfort.ghost_hands && distance(pose.position, ghost.position) > 0.015f) {
            draw_hand(ghost, mirror, hand.fingers, glowing(faded(palette::blue, 0.35f)), scene);
        }
    }
}

void VrGame::draw_menu(Scene& scene) const {
    constexpr float units = 1000.0f;  // In a metre.
    Hud face{menu_size * units};
    face.panel({{}, face.size}, faded(palette::ink, 0.9f), 18.0f);
    face.text({0.5f * face.size.x, 14.0f}, "Body", {34.0f, palette::yellow, Align::center});
    for (std::size_t index = 0; index < vr::menu_item_count; ++index) {
        const auto item = static_cast<vr::MenuItem>(index);
        const float top = (0.5f * menu_size.y - menu_row(item).y - 0.5f * menu_row_height) * units;
        const bool hovered = hovered_.left == item || hovered_.right == item;
        face.panel({{12.0f, top + 2.0f}, {face.size.x - 24.0f, menu_row_height * units - 10.0f}},
                   faded(hovered ? palette::blue : palette::slate, 0.6f));
        face.text({28.0f, top + 12.0f}, title_of(name_of(item)), {30.0f});
        face.text({face.size.x - 28.0f, top + 12.0f}, std::string(vr::menu_value(item, settings_)),
                  {30.0f, palette::yellow, Align::right});
    }
    scene.sign(to_world(link_->play_space, state().comfort.menu_frame), menu_size.x, std::move(face));
}

void VrGame::draw_signs(float blend, Scene& scene) const {
    for (std::size_t index = 0; index < station_count; ++index) {
        const auto station = static_cast<Station>(index);
        const StationInfo& info = info_of(station);
        const Position place = to_world(frame_of(station), info.sign);
        const Vec3 away = flatten(place - state().head.position, unit_y);
        Hud face{{440.0f, 120.0f}};
        face.panel({{}, face.size}, faded(is_done(station) ? shaded(palette::green, 0.5f) : palette::ink, 0.85f),
                   20.0f);
        face.text({220.0f, 12.0f}, std::string(info.name), {54.0f, palette::white, Align::center});
        face.text({220.0f, 76.0f}, std::string(is_done(station) ? "Done" : info.task),
                  {26.0f, palette::yellow, Align::center});
        scene.sign({place, station == Station::pool ? look_rotation(away, unit_y) : frame_of(station).rotation}, 1.5f,
                   std::move(face));
    }
    for (std::size_t index = 0; index < playground_.weights.size(); ++index) {
        const Pose pose = props_.drawn_pose(playground_.weights[index], blend);
        const float side = weight_side(index);
        scene.lettering({to_world(pose, unit_z * (0.5f * side + 0.002f)), pose.rotation},
                        fixed_text(weight_masses[index]) + " kg", 0.36f * side);
    }
}

void VrGame::draw_hud(Hud& hud) const {
    const std::string slowed = state().time_scale < 1.0f ? "    Time 1/" + fixed_text(1.0 / state().time_scale) : "";
    const std::string score = level_ ? "" : count_text(done_.count(), station_count) + " stations   ";
    hud.note({36.0f, 31.0f}, score + timer_.text() + slowed);
    if (timer_.just_won()) {
        hud.banner("Playground complete", "Every station in " + timer_.text());
    }
    if (in_headset_) {
        return;
    }
    hud.ring(hud.size * 0.5f, desk_.has_target() ? 9.0f : 3.0f, desk_.has_target() ? palette::yellow : palette::white);
    const std::string reach = button_of(mapper_, "left_reach") + " or " + button_of(mapper_, "right_reach");
    if (state().flags.climbing) {
        hud.hint(hint_text(mapper_, {{"jump", "pull up"}, {"move", "haul toward the view"}}) + "    " + reach +
                 " next hold");
    } else if (state().hands.left.hold.body || state().hands.right.hold.body) {
        hud.hint(hint_text(mapper_, {{"throw"}, {"fire", "trigger"}, {"loosen"}, {"extend", "nearer, farther"}}));
    } else {
        hud.hint(reach + " reach and hold    " +
                 hint_text(mapper_, {{"move"}, {"jump"}, {"crouch"}, {"right_stick_press", "teleport"}, {"menu"}}));
    }
}

void VrGame::draw(const FrameInfo& frame, Scene& scene, Hud& hud) const {
    const vr::State& body = state();
    View view{.pose = to_world(link_->play_space, vr::Frame{to_vec3(latest_head_.position), latest_head_.rotation}),
              .frustum = perspective(radians(75.0f), frame.aspect),
              .vignette = body.comfort.vignette * (in_headset_ ? 0.35f : 0.1f),
              .shadow_radius = 12.0f,
              .shadow_focus = 6.0f};
    view.frustum.near_plane = 0.04f;
    if (level_) {
        level_->look.draw(scene);
    }
    if (body.water.underwater_effect) {
        view.tint = faded(palette::water, 0.6f);
        scene.sky.horizon = scene.sky.below = rgb(0x1d6f9e);
        scene.sky.fog_distance = 14.0f;
    } else if (body.water.colour_overlay) {
        view.tint = faded(from_linear(body.water.look.overlay_colour), body.water.look.overlay_opacity);
    }
    scene.views.push_back(view);
    scene.mesh(playground_.scenery, {}, {.casts_shadow = false});
    props_.draw(frame.blend, scene);
    sparks_.draw(scene);
    if (!level_) {
        draw_signs(frame.blend, scene);
    }
    draw_hands(frame.blend, scene);
    if (body.teleport.aiming) {
        draw_arc(body.teleport, scene);
    }
    if (body.comfort.menu_open) {
        draw_menu(scene);
    }
    if (frame.debug) {
        draw_colliders(stage_->world(), body.feet, 3.0f, scene);
    }
    draw_hud(hud);
}

}  // namespace gambol::app::playground
