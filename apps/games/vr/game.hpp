#pragma once

#include <bitset>

#include <gambol/vr/actions.hpp>
#include <gambol/vr/menu.hpp>

#include "games/vr/body.hpp"
#include "games/vr/desk.hpp"
#include "games/vr/playground.hpp"
#include "shell/kit/level_look.hpp"
#include "shell/kit/particles.hpp"
#include "shell/kit/timer.hpp"
#include "shell/xr/headset.hpp"

namespace gambol::app {

[[nodiscard]] GameEntry vr_entry();

namespace playground {

/// m. The menu is a title and a row for each item.
inline constexpr Vec2 menu_size{0.5f, 0.54f};
inline constexpr float menu_row_height = 0.06f;
/// The middle of an item's row, in the menu's frame.
[[nodiscard]] constexpr Vec3 menu_row(vr::MenuItem item) {
    return unit_y * (0.5f * menu_size.y - (1.5f + static_cast<float>(item)) * menu_row_height);
}
/// m, in a hand's frame.
inline constexpr Vec3 fingertip{0.0f, 0.0f, -0.09f};

class VrGame final : public Game {
public:
    [[nodiscard]] static Result<std::unique_ptr<Game>> make(const GameOptions& options);
    VrGame();

    [[nodiscard]] ClockSettings clock() const override { return {.rate = 90.0f}; }
    void update(const Devices& devices, float dt) override;
    void step(const Devices& devices, float dt, Feedback& feedback) override;
    void follow(const FrameInfo& frame, float dt) override;
    void draw(const FrameInfo& frame, Scene& scene, Hud& hud) const override;

    [[nodiscard]] Outcome outcome() const override { return timer_.outcome(); }
    [[nodiscard]] std::uint64_t state_hash() const override;
    [[nodiscard]] Autopilot autopilot() const override;
    [[nodiscard]] std::vector<Reading> readings() const override;
    [[nodiscard]] std::vector<Watched> watched() const override { return {{"body", read_only_ref(state())}}; }
    [[nodiscard]] std::vector<Tunable> tunables() override { return {tunable("vr", settings_)}; }
    void retune() override;
    bool set_model(const std::shared_ptr<const SkinnedModel>& skin) override;
    void carry_on_from(const Game& before) override;
    [[nodiscard]] input::Mapper* mapper() override { return &mapper_; }
    [[nodiscard]] std::unique_ptr<ExternalDisplay> open_display() override { return open_headset(link_); }

    [[nodiscard]] const vr::State& state() const { return player_->state(); }
    [[nodiscard]] const World& world() const { return stage_->world(); }
    [[nodiscard]] View view_from_head(float aspect) const;
    [[nodiscard]] const Playground& playground() const { return playground_; }
    [[nodiscard]] Pose pose_of(BodyId body) const { return props_.pose(body, 1.0f); }
    [[nodiscard]] bool is_done(Station station) const { return done_[static_cast<std::size_t>(station)]; }

private:
    /// The poses that are interpolated between two steps for drawing.
    struct Poses {
        Pose play_space{};
        vr::PerHand<Pose> hands{};
        vr::PerHand<Pose> ghosts{};
    };

    [[nodiscard]] Poses poses_now() const;
    [[nodiscard]] vr::Input read_input(const Devices& devices, float dt);
    /// A teleport to the next bay clockwise, which faces that bay if `apply_rotation` is on.
    [[nodiscard]] vr::TeleportCommand next_station() const;
    void press_menu(vr::Commands& commands, Feedback& feedback);
    void respond(const vr::Event& event, Feedback& feedback);
    void fire(vr::Side hand, Feedback& feedback);
    void watch_stations(float dt, Feedback& feedback);
    void finish(Station station, Feedback& feedback);
    [[nodiscard]] bool is_being_done(Station station) const;

    /// All that the drawn body takes from the simulated one.
    [[nodiscard]] animation::AvatarInput avatar_input(float blend) const;
    void draw_ghost_hands(float blend, Scene& scene) const;
    void draw_menu(const Pose& view, Scene& scene) const;
    void draw_signs(float blend, Scene& scene) const;
    void draw_hud(Hud& hud) const;

    std::unique_ptr<Stage> stage_ = make_game_stage();
    std::unique_ptr<vr::Dynamics> dynamics_;
    Props props_{*stage_};
    Playground playground_;
    std::optional<StagedLevel> level_;            ///< If present, it replaces the playground.
    std::optional<vr::TeleportCommand> arrival_;  ///< Where the next step puts the player.
    vr::Settings settings_;
    std::optional<vr::Player> player_;
    input::Mapper mapper_{bindings()};
    Desk desk_;
    std::shared_ptr<HeadsetLink> link_ = std::make_shared<HeadsetLink>();
    bool in_headset_ = false;
    Pose latest_head_{{0.0, 1.7, 0.0}};  ///< In the play space, as of this frame.
    Poses before_;
    Particles sparks_;
    Body body_;

    std::bitset<station_count> done_;
    vr::PerHand<bool> pressing_;  ///< A finger is in the menu.
    vr::PerHand<std::optional<vr::MenuItem>> hovered_;
    float turntable_time_ = 0.0f;  ///< s
    float dive_length_ = 0.0f;     ///< m swum with the head under.
    Timer timer_;
};

}  // namespace playground
}  // namespace gambol::app
