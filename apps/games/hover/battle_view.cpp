#include "games/hover/battle_view.hpp"

#include <algorithm>

#include "games/hover/models.hpp"
#include "shell/kit/controls.hpp"
#include "shell/kit/debug_drawing.hpp"

namespace gambol::app::shooter {
namespace {

/// m. Nearer than this, an objective's guards have markers too.
constexpr float guard_marker_range = 130.0f;

/// Returns the hint that teaches the controls in the first seconds, or empty text after that.
std::string tutorial_hint(double time, const input::Mapper& mapper) {
    if (time < 6.0) {
        return hint_text(mapper, {{"move", "fly"}, {"look", "aim"}, {"jump"}});
    }
    return time < 14.0 ? "Hold " + button_of(mapper, "missiles") + " to lock on, and let go to fire missiles" : "";
}

}  // namespace

BattleView::BattleView(const Rules& rules, MissionFile mission, std::uint64_t seed, const Options& options,
                       const input::Mapper& mapper)
    : options_(&options),
      mapper_(&mapper),
      battle_(rules, std::move(mission), seed),
      display_(rules.display, player_id, battle_.bus()) {
    battle_.bus().subscribe([this](const combat::BusEvent& event) { advise(event); });
    follow({}, 0.0f);
}

void BattleView::advise(const combat::BusEvent& event) {
    const auto* hit = std::get_if<combat::Damaged>(&event);
    if (hit != nullptr && hit->victim != player_id && battle_.is_guarded(battle_.actor(hit->victim))) {
        battle_.bus().publish(combat::PlayerMessage{"It is protected. Destroy the guards that are linked to it."});
    }
}

void BattleView::look(Vec2 mouse_pixels, Vec2 stick, float dt) {
    // Aim assist: a stick is less precise than a mouse, so it turns more slowly over a target.
    const combat::Cone reticle{eye().position, forward_of(eye().rotation), radians(4.0f), 150.0f};
    look_ += look_of(*options_, mouse_pixels, battle_.targets().most_central(reticle) ? stick * 0.55f : stick, dt);
}

void BattleView::step(float dt, Feedback& feedback) {
    const input::Mapper& actions = *mapper_;
    const std::uint32_t stage = battle_.progress().stage;
    const bool was_alive = battle_.player().alive();
    battle_.damage_taken = damage_taken(options_->difficulty);
    display_.step(dt);
    battle_.step({.move = camera::view_relative(eye().rotation, unit_y, actions["move"].value),
                  .eye = eye().position,
                  .forward = forward_of(eye().rotation),
                  .jump = actions["jump"].down(),
                  .gun = actions["gun"].down(),
                  .shotgun = actions["shotgun"].down(),
                  .lock = actions["missiles"].down()},
                 dt);
    effects_.step(battle_, dt, feedback);

    for (const Cue& cue : battle_.cues()) {
        if (cue.type == Cue::Type::wound) {
            feedback.count("wounds");
        }
    }
    if (was_alive && !battle_.player().alive()) {
        feedback.count("deaths");
    }
    if (battle_.progress().stage != stage) {
        feedback.moment("stage-" + std::to_string(battle_.progress().stage + 1));
    }
    if (battle_.player().state().lock.locks.size() >= 2) {
        feedback.moment("locks");
    }
}

void BattleView::follow(const FrameInfo& frame, float dt) {
    const Player& player = battle_.player();
    if (std::exchange(spawns_, player.state().spawns) != player.state().spawns) {
        chase_ = camera::start_chase(player.start().rotation, -0.06f);
    }
    const camera::ChaseInput input{.craft = player.drawn_pose(frame.blend),
                                   .look = std::exchange(look_, {}),
                                   .aspect = frame.aspect,
                                   .filter = {.layers = layer::scenery_bit}};
    camera_ = camera::update(player.settings().camera, input, battle_.world(), dt, chase_);
}

void BattleView::draw_world(View view, const FrameInfo& frame, Scene& scene) const {
    view.shadow_radius = 55.0f;
    view.shadow_focus = 40.0f;
    scene.views.push_back(view);
    if (!scenery_) {
        scenery_.emplace(battle_.moon(), battle_.boulders());
    }
    scenery_->draw(view.pose.position, frame.quality, scene);
    draw_models(battle_, frame, view.pose.position, scene);
    effects_.draw(battle_, frame, scene);
    battle_.objectives([&](const Actor& objective) {
        const Color color = color_of(objective.kind);
        if (const Position& foot = objective.position(); !objective.moves()) {
            scene.plume(foot, foot + unit_y * 170.0f, {1.6f, 2.5f}, faded(color, 0.5f));
        }
    });
}

void BattleView::draw(const FrameInfo& frame, Scene& scene) const {
    View view = view_of(camera_);
    view.pose = effects_.shaken(view.pose, frame.time, options_->shake);
    view.tint = faded(palette::red, 0.14f * square(display_.damage_flash()));
    draw_world(view, frame, scene);
    if (frame.debug) {
        draw_colliders(battle_.world(), battle_.player().position(), 14.0f, scene);
        for (const hover::ThrusterContact& contact : battle_.player().thrusters()) {
            scene.arrow(contact.point, unit_y * contact.clearance, palette::green);
        }
    }
}

void BattleView::draw_overview(const FrameInfo& frame, Scene& scene) const {
    const float sway = 7.0f * static_cast<float>(std::sin(frame.time * 0.08));
    const Position place = battle_.moon().ground_at(to_position(bearing(176.0f + sway) * 165.0f)) + unit_y * 16.0f;
    camera::View overview = camera_;
    if (battle_.moon().level() != nullptr) {
        // A level file has no known landmarks, so use the craft's own view.
        draw_world(view_of(overview), frame, scene);
        return;
    }
    overview.pose = {place, look_rotation(bearing(sway - 28.0f) + unit_y * 0.03f, unit_y)};
    draw_world(view_of(overview), frame, scene);
}

std::vector<Marker> BattleView::markers() const {
    std::vector<Marker> markers;
    // A marker rises with distance, so that its label never hides the actor.
    const auto above = [this](const Actor& actor) {
        const float top = (actor.kind.role == Role::crystal ? 8.0f : 4.0f) * actor.kind.size;
        return actor.position() + unit_y * (top + 0.055f * distance(actor.position(), eye().position));
    };
    battle_.objectives([&](const Actor& objective) {
        markers.push_back({above(objective), "", palette::yellow});
        for (const combat::EntityId id : objective.wakes_after.empty() ? objective.guards : objective.wakes_after) {
            const Actor& guard = battle_.actor(id);
            if (guard.present() && battle_.player().distance_from(objective.position()) < guard_marker_range) {
                markers.push_back({above(guard), "Guard", palette::orange});
            }
        }
    });
    // Mark where bombs will land, since a craft that strafes cannot see where it is going.
    for (const std::unique_ptr<Actor>& actor : battle_.actors()) {
        if (actor->kind.role == Role::cannon && actor->present() && actor->state.charge > 0.0f) {
            markers.push_back({actor->state.goal + unit_y * 4.0f, "Bomb", palette::red});
        }
    }
    // Sort by distance, so that the nearest marker keeps its place where labels would overlap.
    std::ranges::stable_sort(markers, {},
                             [this](const Marker& marker) { return distance(marker.position, eye().position); });
    return markers;
}

Instruments BattleView::instruments() const {
    const Player& player = battle_.player();
    const PlayerSettings& settings = player.settings();
    const PlayerState& state = player.state();
    const std::vector<combat::StagePlan>& stages = battle_.mission().plan.stages;
    const float reload = std::max(settings.shotgun.cooldown, 1.0f / settings.shotgun.rate);
    const bool locking = (*mapper_)["missiles"].down() && player.alive();
    const auto locks = static_cast<float>(state.lock.locks.size());
    const float lock_progress =
        (locks + state.lock.waited / settings.lock.lock_interval) / static_cast<float>(settings.lock.max_locks);
    const std::string missiles = "Missiles " + fixed_text(locks) + "/" + std::to_string(settings.lock.max_locks);
    return {.view = view_of(camera_),
            .craft = player.position(),
            .task = stages.empty() ? battle_.mission().title
                                   : stages[std::min<std::size_t>(battle_.progress().stage, stages.size() - 1)].title,
            .lives = battle_.progress().lives,
            .locks = state.lock.locks,
            .lock_cone = locking ? std::optional(radians(settings.lock.lock_half_angle)) : std::nullopt,
            .weapons = {{"Guns", button_of(*mapper_, "gun")},
                        {"Shotgun", button_of(*mapper_, "shotgun"), 1.0f - state.shotgun.wait / reload},
                        {missiles, button_of(*mapper_, "missiles"), saturate(lock_progress)}},
            .markers = markers(),
            .crosshair = camera_.crosshair};
}

void BattleView::draw_display(Hud& hud) const {
    display_.draw(instruments(), battle_.targets(), hud);
    const combat::MissionState& progress = battle_.progress();
    if (!battle_.player().alive() && progress.outcome == combat::Outcome::playing) {
        hud.banner("Craft lost", progress.lives == 1 ? "One life left" : std::to_string(progress.lives) + " lives left",
                   palette::red);
    } else if (progress.outcome == combat::Outcome::victory) {
        hud.banner("Mission complete");
    } else if (const std::string words = tutorial_hint(battle_.time(), *mapper_); !words.empty()) {
        hud.hint(words);
    }
}

}  // namespace gambol::app::shooter
