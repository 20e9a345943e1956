// Drawing the playground, and what the body asks to have shown.

#include <gambol/core/random.hpp>
#include <gambol/world/zones.hpp>

#include "games/vr/game.hpp"
#include "shell/kit/controls.hpp"
#include "shell/kit/debug_drawing.hpp"

namespace gambol::app::playground {
namespace {

using vr::Side;

/// The row of the menu at `menu` that lies straight ahead of `view`.
std::optional<vr::MenuItem> item_in_sight(const Pose& menu, const Pose& view) {
    const Vec3 eye = to_local(menu, view.position);
    const Vec3 sight = unrotate(menu.rotation, forward_of(view.rotation));
    if (eye.z <= 0.0f || sight.z >= 0.0f) {
        return std::nullopt;
    }
    const Vec3 point = eye - sight * (eye.z / sight.z);
    for (std::size_t index = 0; index < vr::menu_item_count; ++index) {
        const auto item = static_cast<vr::MenuItem>(index);
        if (std::abs(point.x) < 0.5f * menu_size.x && std::abs(point.y - menu_row(item).y) <= 0.5f * menu_row_height) {
            return item;
        }
    }
    return std::nullopt;
}

/// Specks that hang in the water around the eye, and show how it moves.
void draw_motes(const Position& eye, const Underwater& water, Scene& scene) {
    constexpr int count = 90;
    constexpr double period = 3.0;  // m after which the pattern repeats.
    Random random;
    for (int mote = 0; mote < count; ++mote) {
        const auto nearest = [&](double to) {
            return static_cast<float>(std::remainder(period * random.unit() - to, period));
        };
        const Vec3 offset{nearest(eye.x), nearest(eye.y), nearest(eye.z)};
        if (dot(eye + offset - water.surface, water.up) < 0.0f) {
            const float nearness = saturate(1.0f - length(offset) / static_cast<float>(0.5 * period));
            scene.sprite(eye + offset, 0.005f, faded(palette::white, nearness), Blend::cover);
        }
    }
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

void VrGame::draw_ghost_hands(float blend, Scene& scene) const {
    for (const Side side : vr::both_sides) {
        const vr::HandState& hand = state().hands[side];
        const Pose ghost = mix(before_.ghosts[side], hand.ghost, blend);
        if (distance(mix(before_.hands[side], hand.pose, blend).position, ghost.position) > 0.015f) {
            draw_ghost_hand(ghost, side == Side::left ? 0 : 1,
                            animation::curled(hand.fingers.thumb, hand.fingers.index, hand.fingers.others), scene);
        }
    }
}

void VrGame::draw_menu(const Pose& view, Scene& scene) const {
    const Pose menu = to_world(link_->play_space, state().comfort.menu_frame);
    constexpr float units = 1000.0f;  // HUD units per metre.
    Hud face{menu_size * units};
    face.panel({{}, face.size}, faded(palette::ink, 0.9f), 18.0f);
    face.text({0.5f * face.size.x, 14.0f}, "Body", {34.0f, palette::yellow, Align::center});
    for (std::size_t index = 0; index < vr::menu_item_count; ++index) {
        const auto item = static_cast<vr::MenuItem>(index);
        const float top = (0.5f * menu_size.y - menu_row(item).y - 0.5f * menu_row_height) * units;
        // At a desk a hand moves to the crosshair when it reaches, so highlight the row under the crosshair.
        const bool hovered =
            in_headset_ ? hovered_.left == item || hovered_.right == item : item_in_sight(menu, view) == item;
        face.panel({{12.0f, top + 2.0f}, {face.size.x - 24.0f, menu_row_height * units - 10.0f}},
                   faded(hovered ? palette::blue : palette::slate, 0.6f));
        face.text({28.0f, top + 12.0f}, title_of(name_of(item)), {30.0f});
        face.text({face.size.x - 28.0f, top + 12.0f}, std::string(vr::menu_value(item, settings_)),
                  {30.0f, palette::yellow, Align::right});
    }
    scene.sign(menu, menu_size.x, std::move(face));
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

View VrGame::view_from_head(float aspect) const {
    const vr::State& body = state();
    View view{.pose = to_world(link_->play_space, vr::Frame{to_vec3(latest_head_.position), latest_head_.rotation}),
              .frustum = perspective(radians(75.0f), aspect),
              .vignette = body.comfort.vignette * (in_headset_ ? 0.35f : 0.1f),
              .shadow_radius = 12.0f,
              .shadow_focus = 6.0f};
    view.frustum.near_plane = 0.04f;
    const Vec3 up = up_of(link_->play_space.rotation);
    if (body.water.underwater_effect) {
        const std::optional<Water> water = water_at(stage_->world(), view.pose.position, up);
        view.underwater = Underwater{view.pose.position + up * (water ? water->depth : 0.0f), up};
    } else if (body.water.colour_overlay) {
        view.tint = faded(from_linear(body.water.look.overlay_colour), body.water.look.overlay_opacity);
    }
    return view;
}

void VrGame::draw(const FrameInfo& frame, Scene& scene, Hud& hud) const {
    const vr::State& body = state();
    const View view = view_from_head(frame.aspect);
    if (level_) {
        level_->look.draw(scene);
    }
    scene.views.push_back(view);
    scene.time_scale = body.time_scale;
    if (view.underwater) {
        draw_motes(view.pose.position, *view.underwater, scene);
    }
    scene.mesh(playground_.scenery, {}, {.casts_shadow = false});
    props_.draw(frame.blend, scene);
    sparks_.draw(scene);
    if (!level_) {
        draw_signs(frame.blend, scene);
        const Pose bay = frame_of(Station::menu);
        scene.mirrors.push_back({{to_world(bay, mirror_place), bay.rotation}, mirror_size});
    }
    body_.draw(scene);
    if (body.comfort.ghost_hands) {
        draw_ghost_hands(frame.blend, scene);
    }
    if (body.teleport.aiming) {
        draw_arc(body.teleport, scene);
    }
    if (body.comfort.menu_open) {
        draw_menu(view.pose, scene);
    }
    if (frame.debug) {
        draw_colliders(stage_->world(), body.feet, 3.0f, scene);
    }
    draw_hud(hud);
}

}  // namespace gambol::app::playground
