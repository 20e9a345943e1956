#pragma once

#include "games/explore/course.hpp"
#include "games/explore/range.hpp"
#include "shell/kit/player.hpp"
#include "shell/kit/timer.hpp"

namespace gambol::app {

[[nodiscard]] GameEntry explore_entry();

namespace net {
class ExploreMatch;
}

namespace explore {

/// Run, jump and swim about a course, and reach all of its markers.
class ExploreGame final : public Game {
public:
    [[nodiscard]] static Result<std::unique_ptr<Game>> make(const GameOptions& options);
    ExploreGame();

    void update(const Devices& devices, float dt) override { player_.controls.update(devices, dt); }
    void step(const Devices& devices, float dt, Feedback& feedback) override;
    void follow(const FrameInfo& frame, float dt) override;
    void draw(const FrameInfo& frame, Scene& scene, Hud& hud) const override;

    [[nodiscard]] Outcome outcome() const override { return timer_.outcome(); }
    [[nodiscard]] std::uint64_t state_hash() const override;
    [[nodiscard]] Autopilot autopilot() const override;
    [[nodiscard]] std::vector<Reading> readings() const override;
    [[nodiscard]] std::vector<Watched> watched() const override { return player_.watched(); }
    [[nodiscard]] std::vector<Figure*> figures() override { return {&player_.figure}; }
    [[nodiscard]] std::vector<Tunable> tunables() override;
    void carry_on_from(const Game& before) override {
        player_.carry_on_from(static_cast<const ExploreGame&>(before).player_);
    }
    [[nodiscard]] input::Mapper* mapper() override { return &player_.controls.mapper; }
    [[nodiscard]] std::optional<CameraSubject> camera_subject(float blend) override {
        return CameraSubject{player_.figure.pose(blend).position, player_.state.up, &world(), &player_.controls};
    }

    [[nodiscard]] const World& world() const { return stage_->world(); }
    [[nodiscard]] const Course& course() const { return course_; }
    [[nodiscard]] const Player& player() const { return player_; }
    /// A level from a file has no shooting range.
    [[nodiscard]] const std::optional<Range>& range() const { return range_; }

private:
    friend net::ExploreMatch;

    void move_bodies(float dt);
    [[nodiscard]] character::Input read_input(float dt, Feedback& feedback);
    void reach_markers(Feedback& feedback);
    void collect(Marker& marker, Feedback& feedback);
    [[nodiscard]] std::size_t markers_reached() const;
    void draw_markers(const FrameInfo& frame, Scene& scene) const;
    void draw_hud(Hud& hud) const;

    std::unique_ptr<Stage> stage_ = make_game_stage();
    Props props_{*stage_};
    Course course_;
    std::optional<Range> range_;
    Player player_;
    Particles sparks_;
    Timer timer_;
};

}  // namespace explore
}  // namespace gambol::app
