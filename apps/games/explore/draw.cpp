#include "games/explore/game.hpp"

namespace gambol::app::explore {
namespace {

/// The slats that show the belt moving.
void draw_belt(double time, Scene& scene) {
    using namespace island;
    constexpr int slats = 12;
    constexpr float width = 0.14f;
    static const Mesh slat = MeshBuilder().box({}, {width, belt_size.y + 0.01f, belt_size.z - 0.15f}).build();
    const double run = belt_size.x - width;
    for (int index = 0; index < slats; ++index) {
        const double along = std::fmod(belt_speed * time + run * index / slats, run) - 0.5 * run;
        scene.mesh(slat, {belt_center + unit_x * static_cast<float>(along)}, {palette::yellow});
    }
}

}  // namespace

void ExploreGame::draw_markers(const FrameInfo& frame, Scene& scene) const {
    static const Mesh gem =
        MeshBuilder()
            .shape(ConvexShape{
                {{0.36f, 0, 0}, {-0.36f, 0, 0}, {0, 0.55f, 0}, {0, -0.55f, 0}, {0, 0, 0.36f}, {0, 0, -0.36f}}})
            .build();
    const auto time = static_cast<float>(frame.time);
    for (const Marker& marker : course_.markers) {
        if (marker.reached) {
            continue;
        }
        const Position place = marker.place + unit_y * (0.12f * std::sin(2.0f * time));
        scene.mesh(gem, {place, from_axis_angle(unit_y, 1.5f * time)},
                   {.color = marker.color, .glow = 0.55f, .gloss = 0.8f});
        scene.sprite(place, 1.0f, faded(marker.color, 0.4f), Blend::cover);
        scene.plume(place, place + unit_y * 14.0f, {0.22f, 0.22f}, faded(marker.color, 0.8f), Blend::cover);
        const float range = distance(place, scene.views.front().pose.position);
        const bool is_sunk = !course_.level && place.y < 0.0;
        // The label fades out nearby, where it would cover the player and the HUD.
        constexpr float nearest_label = 6.0f;  // m
        scene.label(place + unit_y * (is_sunk ? 4.2f : 1.0f + 0.02f * range), marker.name, 0.3f + 0.02f * range,
                    faded(palette::white, saturate(0.5f * (range - nearest_label))));
    }
}

void ExploreGame::draw_hud(Hud& hud) const {
    if (const std::size_t count = course_.markers.size(); count > 0) {
        const std::size_t pips = count <= 8 ? count : 0;
        hud.panel({{20.0f, 20.0f}, {150.0f + 24.0f * static_cast<float>(pips), 44.0f}}, faded(palette::ink, 0.7f),
                  12.0f);
        hud.text({36.0f, 31.0f}, count_text(markers_reached(), count) + "   " + timer_.text(), {22.0f});
        for (std::size_t index = 0; index < pips; ++index) {
            const Marker& marker = course_.markers[index];
            hud.pip({172.0f + 24.0f * static_cast<float>(index), 42.0f}, marker.reached, marker.color);
        }
    }
    if (timer_.just_won()) {
        hud.banner("Course complete", "Every marker in " + timer_.text());
    } else if (range_ && player_.state.pose.position.z > Range::entrance_z) {
        hud.hint(hint_text(player_.controls.mapper,
                           {{"aim"}, {"fire"}, {"shoulder", "swap shoulders"}, {"lock", "lock on"}}));
    } else if (timer_.seconds() < 20.0) {
        const input::Mapper& mapper = player_.controls.mapper;
        const std::string flight = course_.level ? "    " + hint_text(mapper, {{"fly"}}) : "";
        hud.hint(hint_text(mapper, {{"move"}, {"jump"}, {"sprint"}, {"crouch"}, {"respawn"}}) + flight +
                 shell_hint(mapper));
    }
}

void ExploreGame::draw(const FrameInfo& frame, Scene& scene, Hud& hud) const {
    player_.draw(world(), frame, scene, hud);
    if (course_.level) {
        course_.level->draw(scene);
    } else {
        draw_belt(frame.time, scene);
        range_->draw(player_, frame, scene, hud);
    }
    scene.mesh(course_.gridded, {}, gridded(palette::white));
    scene.mesh(course_.plain, {});
    for (const Lettering& lettering : course_.lettering) {
        scene.lettering(lettering.pose, lettering.text, lettering.height);
    }
    for (const Pad& pad : course_.pads) {
        static const Mesh ring = MeshBuilder().segments(32).torus({}, unit_y, 0.8f, 0.07f).build();
        for (const double lead : {0.0, 1.0 / 3.0, 2.0 / 3.0}) {
            const auto rise = static_cast<float>(std::fmod(0.6 * frame.time + lead, 1.0));
            scene.mesh(ring, {to_world(pad.pose, unit_y * (2.2f * rise)), pad.pose.rotation},
                       glowing(faded(palette::violet, 0.99f - rise)));
        }
    }
    props_.draw(frame.blend, scene);
    draw_markers(frame, scene);
    sparks_.draw(scene);
    draw_hud(hud);
}

}  // namespace gambol::app::explore
