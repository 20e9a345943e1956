#include "games/parkour/game.hpp"

#include <algorithm>

#include <gambol/core/easing.hpp>

#include "shell/paths.hpp"

namespace gambol::app {
namespace rooftops {
namespace {

constexpr float crossing_time = 5.5f;  ///< s that the ferry takes to cross.

}  // namespace

Result<std::unique_ptr<Game>> ParkourGame::make(const GameOptions& options) {
    auto game = std::make_unique<ParkourGame>();
    const character::Settings& body = game->runner_.settings.body;
    Result<Course> course = options.level.empty()
                                ? build_rooftops(game->props_)
                                : load_course(options.level, {body.radius, body.height}, *game->stage_);
    if (!course) {
        return course.error();
    }
    game->course_ = std::move(*course);
    game->runner_.rigging = game->course_.rigging;
    game->route_ = std::array{Route::flyer, Route::climber, Route::runner}.at(options.seed % 3);
    if (options.interactive && options.level.empty()) {
        game->best_ = BestRun(config_path("parkour-best.snapshot"));
    }
    game->runner_.spawn(game->course_.start);
    return std::unique_ptr<Game>(std::move(game));
}

void ParkourGame::carry_on_from(const Game& before) {
    const Runner& last = static_cast<const ParkourGame&>(before).runner_;
    runner_.spawn(last.state.body.pose);
    runner_.controls.take_view_of(last.controls);
}

void ParkourGame::move_ferry(float dt) {
    const Ferry& ferry = *course_.ferry;
    if (const BodyId carrier = runner_.state.body.ground.body) {
        ferry_crossing_ = carrier == ferry.body;
    }
    ferry_progress_ = move_toward(ferry_progress_, ferry_crossing_ ? 1.0f : 0.0f, dt / crossing_time);
    stage_->move_kinematic(ferry.body, {mix(ferry.from, ferry.to, smooth_step(ferry_progress_))}, dt);
}

std::optional<GhostSample> ParkourGame::ghost(float blend) const {
    const bool racing = best_.run() && run_.seconds > 0.0 && !is_finished();
    return racing ? best_.run()->at(run_.seconds - (1.0f - blend) * step_time_) : std::nullopt;
}

void ParkourGame::reach_checkpoint(std::size_t index, Feedback& feedback) {
    reached_ = index + 1;
    feedback.collect("checkpoint", reached_);
    feedback.moment("checkpoint-" + std::to_string(reached_));
    sparks_.emit(course_.checkpoints[index].ring_center(), sparkle(palette::green));
    if (is_finished()) {
        is_record_ = !is_tuned_ && best_.offer(run_);
        feedback.fanfare();
        // The built-in course stores its best time with its ghost, so only a level file's time goes to the shell.
        if (course_.level) {
            feedback.finish = Feedback::Finish{run_.seconds};
        }
    }
}

void ParkourGame::respawn() {
    if (is_finished() || reached_ == 0) {
        reached_ = 0;
        run_ = {};
    }
    reached_ = fall_back(course_, reached_);
    runner_.spawn(reached_ > 0 ? course_.checkpoints[reached_ - 1].pose : course_.start);
    runner_.controls.flash();
    since_spawn_ = 0.0f;
    ferry_crossing_ = false;
    ferry_progress_ = 0.0f;
    if (course_.ferry) {
        stage_->teleport(course_.ferry->body, {course_.ferry->from});
    }
}

void ParkourGame::step(const Devices& /*devices*/, float dt, Feedback& feedback) {
    if (course_.ferry) {
        move_ferry(dt);
    }
    stage_->step(dt);
    props_.follow();
    runner_.step(dt, *stage_, feedback);
    sparks_.step(dt);
    since_spawn_ += dt;
    step_time_ = dt;
    if (reached_ < course_.checkpoints.size()) {
        if (run_.seconds > 0.0 || ground_speed(runner_.state) > 0.1f) {
            run_.extend(runner_.state.body, dt);
        }
        if (const std::size_t reached = pass_checkpoints(course_, reached_, runner_.state); reached > reached_) {
            reach_checkpoint(reached - 1, feedback);
        }
    }
    if (runner_.controls.mapper["respawn"].pressed() || is_lost(course_, runner_.state.body)) {
        respawn();
        feedback.respawn();
    }
}

std::uint64_t ParkourGame::state_hash() const {
    return runner_.hash(props_.hash(2 * reached_ + (ferry_crossing_ ? 1 : 0)));
}

std::vector<Reading> ParkourGame::readings() const {
    return readings_at(runner_.feet(), {{"grounded", is_grounded(runner_.state.body)},
                                        {"climbing", is_climbing(runner_.state)},
                                        {"offer", static_cast<bool>(runner_.offer())},
                                        {"yaw", runner_.controls.yaw()},
                                        {"checkpoints", reached_},
                                        {"time", run_.seconds}});
}

std::vector<Watched> ParkourGame::watched() const {
    return {{"runner", read_only_ref(runner_.state)},
            {"modes", read_only_ref(runner_.all)},
            {"camera", read_only_ref(runner_.controls.orbit())}};
}

}  // namespace rooftops

GameEntry parkour_entry() {
    return {.name = "parkour",
            .title = "Parkour",
            .summary = "Vault, climb, wall-run and swing across the rooftops, against your own ghost.",
            .controls = std::string(player_controls)
                            .append("Vault, climb, grab, let go\t{traverse}\nDash\t{dash}\n"
                                    "Air jump\t{jump}\nMove on a wall\t{climb}\nHop along a wall\t{hop}\n"
                                    "Leap from a wall\t{leap}\nRespawn\t{respawn}\n"),
            .make = rooftops::ParkourGame::make,
            .time_limit = 120.0f,
            .takes_level = true};
}

}  // namespace gambol::app
