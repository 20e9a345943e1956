// The game's cameras, picture and HUD.

#include <algorithm>

#include "games/ship/game.hpp"

namespace gambol::app::ship {
namespace {

constexpr std::array goal_texts{"Fly in through the slot",
                                "Roll to fit the upright slot",
                                "Roll to fit the tilted slot",
                                "Fold the wings for the door",
                                "Land on the pad",
                                "Walk the creature up the stairs",
                                "Squeeze it round the corner",
                                "Reach the nest",
                                "Home"};
static_assert(goal_texts.size() == static_cast<std::size_t>(Goal::done) + 1);

Pose drawn_pose(const Actor& actor, float blend) { return mix(actor.before, visual_pose(actor.state), blend); }

std::string hint_for(bool on_foot, const input::Mapper& mapper) {
    constexpr Hint outline{"outline", "one capsule"};
    return on_foot
               ? hint_text(mapper, {{"move", "walk"}, {"jump"}, outline, {"respawn"}}) + shell_hint(mapper)
               : hint_text(
                     mapper,
                     {{"fly"}, {"steer"}, {"roll"}, {"rise", "rise, sink"}, {"fold"}, {"land"}, outline, {"respawn"}});
}

}  // namespace

void ShipGame::follow(const FrameInfo& frame, float dt) {
    const Pose pose = drawn_pose(actor(), frame.blend);
    if (on_foot()) {
        controls_.follow(creature_.state, pose.position, world(), frame, dt);
        return;
    }
    constexpr camera::ChaseSettings chase{
        .orbit = {.distance = 8.5f, .pivot_height = 0.8f, .anchor_height = 0.0f, .target_radius = 2.2f},
        .mode = camera::ChaseMode::attitude,
        .top_speed = 16.0f};
    chase_shot_ = camera::update(chase, {.craft = pose, .aspect = frame.aspect}, world(), dt, chase_);
}

void ShipGame::draw(const FrameInfo& frame, Scene& scene, Hud& hud) const {
    const View view = this->view();
    scene.views.push_back(view);
    if (level_) {
        level_->look.draw(scene);
    } else {
        draw_station(station_, static_cast<std::size_t>(goal_), view.pose.position, actor().state.pose.position, scene);
    }
    if (is_present(ship_)) {
        // The ship fades when the camera is close to it, so that the player can still see ahead.
        const float opacity = on_foot() ? 1.0f : std::max(chase_shot_.target_opacity, 0.25f);
        draw_ship(drawn_pose(ship_, frame.blend), ship_.bend, thrust_, opacity, scene);
    }
    if (is_present(creature_)) {
        draw_creature(drawn_pose(creature_, frame.blend), creature_.bend, walked_, scene);
    }
    for (const Actor* body : {&ship_, &creature_}) {
        if (is_present(*body) && (body->uses_one_capsule || frame.debug)) {
            draw_parts(drawn_pose(*body, frame.blend), body->settings.parts,
                       body->uses_one_capsule ? palette::red : palette::green, scene);
        }
    }
    sparks_.draw(scene);
    draw_hud(view, hud);
}

void ShipGame::draw_goals(const View& view, Hud& hud) const {
    constexpr int goals = static_cast<int>(Goal::done);
    const int reached = static_cast<int>(goal_);
    hud.panel({{20.0f, 20.0f}, {330.0f, 76.0f}}, faded(palette::ink, 0.8f), 12.0f);
    hud.text({36.0f, 30.0f}, goal_texts[reached], {22.0f});
    for (int index = 0; index < goals; ++index) {
        hud.pip({44.0f + 24.0f * static_cast<float>(index), 74.0f}, index < reached,
                index < reached ? palette::green : palette::yellow);
    }
    hud.text({334.0f, 63.0f}, timer_.text(), {.size = 22.0f, .align = Align::right});

    if (goal_ == Goal::done) {
        if (timer_.just_won()) {
            hud.banner("Course complete", "From space to the nest in " + timer_.text());
        }
    } else if (const float range = distance(goal_place(), actor().state.pose.position); range > 7.0f) {
        draw_marker(view, goal_place(), fixed_text(range) + " m", palette::yellow, hud);
    }
}

void ShipGame::draw_hud(const View& view, Hud& hud) const {
    if (level_) {
        hud.note({36.0f, 31.0f}, on_foot() ? "Respawn to fly the ship again" : "Land to walk as the creature");
    } else {
        draw_goals(view, hud);
    }
    if (goal_ == Goal::done) {
        return;
    }
    const bool is_off_the_pad = !level_ && !on_foot() && ship_.state.mode != character::Mode::flying &&
                                ship_.state.ground.body != station_.pad &&
                                (ship_.state.ground.body || goal_ != Goal::landing);
    const std::string notice = timer_.seconds() < noticed_at_ + 2.0 && !notice_.empty() ? notice_
                               : is_off_the_pad
                                   ? with_buttons("This is not the pad. Press {land} to fly", controls_.mapper)
                                   : "";
    if (!notice.empty()) {
        hud.note({0.5f * hud.size.x, 120.0f}, notice, 24.0f, Align::center);
    }
    hud.hint(hint_for(on_foot(), controls_.mapper));
}

}  // namespace gambol::app::ship
