#pragma once

// A platformer that shows what camera volumes do, and the place to try out and edit one's own.

#include <set>

#include "games/rooms/runner.hpp"
#include "shell/editor/volume_layout.hpp"
#include "shell/kit/timer.hpp"

namespace gambol::app {

[[nodiscard]] GameEntry rooms_entry();

namespace rooms {

class RoomsGame final : public Game {
public:
    explicit RoomsGame(const GameOptions& options);
    [[nodiscard]] static Result<std::unique_ptr<Game>> make(const GameOptions& options);

    void update(const Devices& devices, float dt) override;
    void step(const Devices& devices, float dt, Feedback& feedback) override;
    void follow(const FrameInfo& frame, float dt) override;
    void draw(const FrameInfo& frame, Scene& scene, Hud& hud) const override;

    [[nodiscard]] Outcome outcome() const override { return timer_.outcome(); }
    [[nodiscard]] std::uint64_t state_hash() const override;
    [[nodiscard]] Autopilot autopilot() const override;
    [[nodiscard]] std::vector<Reading> readings() const override;
    [[nodiscard]] std::vector<Watched> watched() const override;
    /// A second player stays the robot, so that the two can be told apart.
    [[nodiscard]] std::vector<Figure*> figures() override { return {&runners_.front().figure()}; }
    [[nodiscard]] std::vector<Tunable> tunables() override;
    [[nodiscard]] bool has_unsaved_changes() const override { return layout_.has_unsaved_changes(); }
    [[nodiscard]] std::optional<CameraSubject> camera_subject(float blend) override;
    [[nodiscard]] input::Mapper* mapper() override { return &runners_.front().mapper; }
    bool pause_items(Menu& menu) override;

    [[nodiscard]] const Course& course() const { return *course_; }
    [[nodiscard]] const VolumeLayout& layout() const { return layout_; }
    [[nodiscard]] const std::vector<Runner>& runners() const { return runners_; }
    /// Returns the error from the last reload, or empty text if it succeeded.
    [[nodiscard]] const std::string& load_error() const { return load_error_; }

private:
    /// Loads the level. If the files have an error, the current course is kept.
    [[nodiscard]] Result<void> load();
    void reload_if_saved();
    void set_players(std::size_t count);
    void touch_things(Runner& runner, Feedback& feedback);
    [[nodiscard]] std::string room_of(const Runner& runner) const;
    [[nodiscard]] std::size_t gems_taken() const;

    void draw_views(Scene& scene, Hud& hud) const;
    void draw_things(const FrameInfo& frame, Scene& scene) const;
    void draw_hud(Hud& hud) const;

    std::string path_;
    bool is_own_level_;
    bool interactive_;
    long long level_stamp_ = 0;  ///< The level's file stamp at the last attempt to load it.
    std::string load_error_;
    int loads_ = 0;

    Tuning tuning_;
    std::unique_ptr<Course> course_;
    VolumeLayout layout_;
    std::vector<camera::ParentPose> parent_poses_;  ///< The poses at which the moving platforms are drawn.
    std::vector<Runner> runners_;
    /// The collected gems, keyed by position so that they stay collected after a reload.
    std::set<std::array<double, 3>> taken_;
    Particles sparks_;
    Timer timer_;
    double loaded_at_ = 0.0;  ///< s
};

[[nodiscard]] inline std::array<double, 3> key_of(const Place& gem) {
    return {gem.position.x, gem.position.y, gem.position.z};
}

}  // namespace rooms
}  // namespace gambol::app
