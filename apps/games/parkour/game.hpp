#pragma once

#include "games/parkour/best_run.hpp"
#include "games/parkour/course.hpp"
#include "games/parkour/runner.hpp"
#include "shell/kit/particles.hpp"

namespace gambol::app {

[[nodiscard]] GameEntry parkour_entry();

namespace net {
class Race;
}

namespace rooftops {

/// The ways through the course that the autopilot knows. The seeds 1, 2 and 3 choose them.
enum class Route : std::uint8_t { climber, runner, flyer };

/// A race against the clock and the ghost of the best run, from gate to gate by any route.
class ParkourGame final : public Game {
public:
    [[nodiscard]] static Result<std::unique_ptr<Game>> make(const GameOptions& options);

    void update(const Devices& devices, float dt) override { runner_.controls.update(devices, dt); }
    void step(const Devices& devices, float dt, Feedback& feedback) override;
    void follow(const FrameInfo& frame, float dt) override { runner_.follow(stage_->world(), frame, dt); }
    void draw(const FrameInfo& frame, Scene& scene, Hud& hud) const override;

    [[nodiscard]] Outcome outcome() const override { return is_finished() ? Outcome::won : Outcome::playing; }
    [[nodiscard]] std::uint64_t state_hash() const override;
    [[nodiscard]] Autopilot autopilot() const override;
    [[nodiscard]] std::vector<Reading> readings() const override;
    [[nodiscard]] std::vector<Watched> watched() const override;
    [[nodiscard]] std::vector<Tunable> tunables() override { return runner_.tunables(); }
    [[nodiscard]] std::vector<Figure*> figures() override { return {&runner_.figure}; }
    void retune() override { is_tuned_ = true; }
    void carry_on_from(const Game& before) override;
    [[nodiscard]] input::Mapper* mapper() override { return &runner_.controls.mapper; }
    [[nodiscard]] std::optional<CameraSubject> camera_subject(float blend) override {
        return CameraSubject{runner_.figure.pose(blend).position, unit_y, &stage_->world(), &runner_.controls};
    }

    [[nodiscard]] const Runner& runner() const { return runner_; }
    [[nodiscard]] const World& world() const { return stage_->world(); }
    [[nodiscard]] const Course& course() const { return course_; }
    /// How many checkpoints are behind the runner.
    [[nodiscard]] std::size_t reached() const { return reached_; }
    [[nodiscard]] const BestRun& best() const { return best_; }
    /// Where the best run was at this time on the clock.
    [[nodiscard]] std::optional<GhostSample> ghost(float blend = 1.0f) const;

private:
    friend net::Race;

    [[nodiscard]] std::size_t next_gate() const { return rooftops::next_gate(course_, reached_); }
    [[nodiscard]] bool is_finished() const { return reached_ > 0 && reached_ == course_.checkpoints.size(); }
    void move_ferry(float dt);
    void reach_checkpoint(std::size_t index, Feedback& feedback);
    void respawn();
    void draw_checkpoint(std::size_t index, const FrameInfo& frame, Scene& scene) const;
    void draw_hud(Hud& hud) const;

    std::unique_ptr<Stage> stage_ = make_game_stage();
    Props props_{*stage_};
    Course course_;
    Runner runner_;
    Particles sparks_;

    std::size_t reached_ = 0;
    TimedRun run_;  ///< The run's clock starts with the first move.
    BestRun best_;
    bool is_record_ = false;
    bool is_tuned_ = false;  ///< A run under changed settings sets no best time.
    Route route_ = Route::climber;
    float since_spawn_ = 0.0f;     ///< s
    float step_time_ = 0.0f;       ///< s
    float ferry_progress_ = 0.0f;  ///< 0..1 of its crossing.
    bool ferry_crossing_ = false;
};

}  // namespace rooftops
}  // namespace gambol::app
