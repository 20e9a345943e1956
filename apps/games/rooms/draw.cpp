#include <algorithm>

#include "games/rooms/game.hpp"
#include "shell/kit/debug_drawing.hpp"

namespace gambol::app::rooms {
namespace {

void draw_flag(const Position& foot, float height, Color color, float time, Scene& scene) {
    static const Mesh cloth = MeshBuilder().triangle({}, {0.0f, -0.7f, 0.0f}, {1.0f, -0.35f, 0.0f}).two_sided().build();
    const Position top = foot + unit_y * height;
    scene.cylinder(foot, top, 0.05f, {palette::chalk});
    scene.mesh(cloth, {top, from_axis_angle(unit_y, 0.25f * std::sin(3.0f * time))}, {.color = color, .glow = 0.4f});
}

}  // namespace

void RoomsGame::draw_views(Scene& scene, Hud& hud) const {
    const Vec2 fraction{1.0f / static_cast<float>(runners_.size()), 1.0f};
    Vec2 corner;
    for (const Runner& runner : runners_) {
        View view = view_of(runner.camera().view);
        view.area = {corner, fraction};
        view.shadow_radius = 20.0f;
        view.shadow_focus = distance(view.pose.position, runner.camera().target);
        scene.views.push_back(view);
        const Rect frame{{corner.x * hud.size.x, corner.y * hud.size.y},
                         {fraction.x * hud.size.x, fraction.y * hud.size.y}};
        if (runners_.size() > 1) {
            hud.panel(frame, palette::ink, 0.0f, 4.0f);
        }
        if (const std::string room = room_of(runner); !room.empty()) {
            hud.note(frame.corner + Vec2{frame.size.x - 34.0f, 31.0f}, room, 22.0f, Align::right);
        }
        corner.x += fraction.x;
    }
}

void RoomsGame::draw_things(const FrameInfo& frame, Scene& scene) const {
    static const Mesh jewel =
        MeshBuilder().segments(5).cone({}, unit_y * 0.4f, 0.28f).cone({}, unit_y * -0.4f, 0.28f).build();
    const auto time = static_cast<float>(frame.time);
    for (const Place& gem : course_->gems) {
        if (!taken_.contains(key_of(gem))) {
            const Position place = gem.position + unit_y * (0.1f * std::sin(2.0f * time));
            scene.mesh(jewel, {place, from_axis_angle(unit_y, 2.0f * time)},
                       {.color = palette::yellow, .glow = 0.6f, .gloss = 0.8f});
            scene.sprite(place, 0.8f, faded(palette::yellow, 0.35f));
        }
    }
    for (const Place& flag : course_->checkpoints) {
        const bool is_reached = std::ranges::count(runners_, flag.position, &Runner::checkpoint) != 0;
        draw_flag(flag.position - unit_z, 2.2f, is_reached ? palette::green : palette::stone, time, scene);
    }
    for (const Place& goal : course_->goals) {
        draw_flag(goal.position, 3.2f, palette::orange, time, scene);
        scene.plume(goal.position, goal.position + unit_y * 16.0f, {0.5f, 0.5f}, faded(palette::yellow, 0.6f),
                    Blend::cover);
    }
    for (const Sign& sign : course_->signs) {
        scene.lettering(sign.pose, with_buttons(sign.text, runners_.front().mapper), 0.5f);
    }
    scene.mesh(course_->spikes, {}, {.gloss = 0.5f});
    for (const auto& [node, index] : course_->platform_of_node) {
        const MovingPlatform& platform = course_->platforms[index];
        course_->look.draw_node(node, course_->props.pose(platform.body, frame.blend).position - platform.home.position,
                                scene);
    }
    sparks_.draw(scene);
}

void RoomsGame::draw_hud(Hud& hud) const {
    const std::string gems = count_text(gems_taken(), course_->gems.size());
    hud.panel({{20.0f, 20.0f}, {190.0f, 44.0f}}, faded(palette::ink, 0.7f), 12.0f);
    hud.disc({42.0f, 42.0f}, 8.5f, palette::yellow);
    hud.text({60.0f, 31.0f}, gems + "   " + timer_.text(), {22.0f});
    if (timer_.just_won()) {
        hud.banner("You made it", gems + " gems in " + timer_.text());
    } else if (timer_.seconds() < 15.0) {
        hud.hint(runners_.size() == 1
                     ? with_buttons("{move} run    {jump} jump    {move:down} drop", runners_.front().mapper) +
                           "    Enter second player    F2 camera volumes    Esc menu"
                     : "Second player:    Arrows run    Enter jump    Backspace leave");
    }
    const auto notice = [&](const std::string& text, Color color) {
        hud.text({0.4f * hud.size.x, 190.0f}, text,
                 {18.0f, color, Align::center, 0.5f * hud.size.x, faded(palette::ink, 0.92f)});
    };
    const bool is_fresh = timer_.seconds() < loaded_at_ + (course_->warnings.empty() ? 2.0 : 10.0);
    if (!load_error_.empty()) {
        notice(load_error_ + "\nThe last good level is still running.", rgb(0xff8a80));
    } else if (is_fresh && !course_->warnings.empty()) {
        notice(course_->warnings.front(), palette::yellow);
    } else if (is_fresh && loads_ > 1) {
        notice("Reloaded " + io::stem_of(path_), palette::green);
    }
}

void RoomsGame::draw(const FrameInfo& frame, Scene& scene, Hud& hud) const {
    const World& world = course_->stage->world();
    course_->look.draw(scene);
    // The sun stands low and in front, so that it shines into rooms that have a roof.
    scene.sky = {
        .sun_direction = normalized(Vec3{-0.3f, 0.5f, 0.8f}), .sun = rgb(0xeadcc0), .sky_light = rgb(0xb8c4dc)};
    draw_views(scene, hud);
    draw_things(frame, scene);
    for (const Runner& runner : runners_) {
        runner.draw(world, frame.blend, scene);
    }
    if (const Runner& first = runners_.front(); frame.debug) {
        draw_character_debug(tuning_.character, first.body(), first.figure().pose(frame.blend), world, scene, hud);
    }
    draw_hud(hud);
}

}  // namespace gambol::app::rooms
