#include "shell/replay_viewer.hpp"

#include <algorithm>

#include "shell/replay.hpp"

namespace gambol::app {
namespace {

/// A long seek is spread over several frames, so that the window stays responsive.
constexpr int seek_steps_per_frame = 600;
/// s. A recorded frame that is longer than this was a stall, such as a level loading, and is shortened in playback.
constexpr double longest_wait = 0.25;

Rect timeline_on(Vec2 screen) { return {{40.0f, screen.y - 76.0f}, {screen.x - 80.0f, 10.0f}}; }

class ReplayViewer final : public Game {
public:
    /// `replay` has been started.
    ReplayViewer(Replay replay, GameEntry recorded)
        : replay_(std::move(replay)),
          recorded_(std::move(recorded)),
          steps_(static_cast<double>(replay_.recording().count(Recording::Kind::step))) {
        play_first_frame();
    }

    void update(const Devices& devices, float /*dt*/) override {
        const auto either = [&](Control key, Control button) {
            return devices.pressed(key) || devices.pressed(button) ? 1 : 0;
        };
        const int nudge = either(Control::key_period, Control::pad_right_shoulder) -
                          either(Control::key_comma, Control::pad_left_shoulder);
        const int leap = either(Control::key_right, Control::pad_right) - either(Control::key_left, Control::pad_left);
        paused_ = nudge != 0 || paused_ != (either(Control::key_space, Control::pad_south) != 0);

        const Rect timeline = timeline_on(devices.screen);
        const bool on_timeline = std::abs(devices.pointer.y - center_of(timeline).y) < 24.0f;
        const bool grabs = devices.pressed(Control::mouse_left) && on_timeline;
        dragging_ = grabs || (dragging_ && devices.down(Control::mouse_left));
        if (dragging_) {
            seek(std::round(steps_ * (devices.pointer.x - timeline.corner.x) / timeline.size.x));
        } else if (nudge != 0 || leap != 0) {
            seek(static_cast<double>(position()) + nudge + leap * std::ceil(steps_ / 20.0));
        }
        continue_seeking();
    }

    void step(const Devices& /*devices*/, float dt, Feedback& feedback) override {
        time_behind_ = paused_ || dragging_ || seek_target_ || replay_.finished() ? 0.0 : time_behind_ + dt;
        while (time_behind_ > 0.0 && can_advance()) {
            time_behind_ -= std::min(advance(feedback), longest_wait);
        }
        feedback.quit = feedback.restart = false;
        feedback.open = ShellPage::none;
        feedback.finish.reset();
    }

    void draw(const FrameInfo& frame, Scene& scene, Hud& hud) const override {
        if (!failure_.empty()) {
            scene.views.emplace_back();
            hud.banner("The replay stopped", failure_, palette::red);
            return;
        }
        const Vec2 screen = hud.size;
        replay_.run().draw(scene, hud, frame.debug);
        hud.size = screen;
        const Rect timeline = timeline_on(hud.size);
        hud.panel({{0.0f, hud.size.y - 116.0f}, {hud.size.x, 116.0f}}, faded(palette::ink, 0.95f), 0.0f);
        hud.panel(timeline, palette::slate, 5.0f);
        hud.panel({timeline.corner, {timeline.size.x * fraction_of(replay_.steps_played()), timeline.size.y}},
                  palette::yellow, 5.0f);
        if (const std::optional<Divergence>& divergence = replay_.divergence()) {
            const float from = timeline.size.x * fraction_of(divergence->step);
            hud.panel({timeline.corner + Vec2{from, 0.0f}, {timeline.size.x - from, timeline.size.y}}, palette::red,
                      5.0f);
            hud.text(timeline.corner + Vec2{timeline.size.x, -30.0f},
                     "Differs from the recording from step " + std::to_string(divergence->step) +
                         (divergence->field.empty() ? "" : ", in " + divergence->field),
                     {20.0f, palette::red, Align::right});
        }
        hud.disc(timeline.corner + Vec2{timeline.size.x * fraction_of(position()), 5.0f}, 10.0f, palette::white);
        const std::string doing = seek_target_ ? "Seeking" : (paused_ ? "Paused" : "Replay");
        hud.text(timeline.corner - Vec2{0.0f, 30.0f}, doing + "   step " + std::to_string(replay_.steps_played()) +
                                                          "   " + clock_text(replay_.run().seconds()));
        hud.hint("Space pause    , . one step    ← → or drag to scrub");
    }

    [[nodiscard]] std::uint64_t state_hash() const override {
        return failure_.empty() ? replay_.run().game().state_hash() : 0;
    }
    [[nodiscard]] std::vector<Reading> readings() const override {
        return {{"replay_frame", static_cast<double>(replay_.frames_played())},
                {"replay_step", static_cast<double>(replay_.steps_played())}};
    }
    [[nodiscard]] Focus focus() const override { return Focus::pointer; }

private:
    [[nodiscard]] bool can_advance() const { return failure_.empty() && !replay_.finished(); }
    /// Returns the step that is shown, or the target of a seek that is in progress.
    [[nodiscard]] std::uint64_t position() const { return seek_target_.value_or(replay_.steps_played()); }
    [[nodiscard]] float fraction_of(std::uint64_t step) const {
        return saturate(static_cast<float>(static_cast<double>(step) / std::max(steps_, 1.0)));
    }

    double advance(Feedback& feedback) {
        const Result<double> seconds = replay_.advance(feedback);
        failure_ = seconds ? "" : seconds.error().message;
        return seconds ? *seconds : 0.0;
    }

    /// A game must run one frame before it can be drawn.
    void play_first_frame() {
        Feedback discarded;
        advance(discarded);
    }

    /// A game cannot run backward, so seeking back replays it from the start.
    void seek(double step) {
        seek_target_ = static_cast<std::uint64_t>(std::clamp(step, 0.0, steps_));
        if (*seek_target_ >= replay_.steps_played()) {
            return;
        }
        if (const Result<void> started = replay_.start(recorded_); started) {
            play_first_frame();
        } else {
            failure_ = started.error().message;
        }
    }

    void continue_seeking() {
        for (int count = 0; count < seek_steps_per_frame && replay_.steps_played() < position() && can_advance();
             ++count) {
            Feedback discarded;
            const Result<void> stepped = replay_.step(discarded);
            failure_ = stepped ? "" : stepped.error().message;
        }
        if (replay_.steps_played() >= position() || !can_advance()) {
            seek_target_.reset();
        }
    }

    Replay replay_;
    GameEntry recorded_;
    double steps_;  ///< The number of steps in the whole recording.
    std::optional<std::uint64_t> seek_target_;
    std::string failure_;
    double time_behind_ = 0.0;  ///< The time (s) of the recording that is due to be played.
    bool paused_ = false;
    bool dragging_ = false;
};

}  // namespace

GameEntry replay_viewer_entry(const std::string& path, const GameEntry& recorded) {
    const auto make = [path, recorded](const GameOptions&) -> Result<std::unique_ptr<Game>> {
        Result<Replay> replay = Replay::load(path);
        if (const Result<void> started = replay ? replay->start(recorded) : replay.error(); !started) {
            return started.error();
        }
        return std::unique_ptr<Game>(std::make_unique<ReplayViewer>(std::move(*replay), recorded));
    };
    return {"replay", "Replay", "Shows a recording.",
            "Pause\tSpace\tSouth\nOne step\t, and .\tShoulders\nScrub\tLeft, Right or drag\tD-pad\n", make};
}

}  // namespace gambol::app
