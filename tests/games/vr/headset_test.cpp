// The real program in a window: through the OpenXR loader and its validation layer to our own runtime, and with none.

#include <gambol/io/files.hpp>

#include "games/support/text.hpp"
#include "games/support/window_session.hpp"
#include "shell/replay.hpp"
#include "support/checks.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::test {
namespace {

class InWindow : public testing::Test {
protected:
    void SetUp() override { GAMBOL_SKIP_WITHOUT_WINDOW(); }

    void TearDown() override {
        EXPECT_FALSE(has(log(), "VIOLATION"));
        const Result<std::string> report = io::read_file(folder_.path("validation"), io::mebibyte);
        EXPECT_EQ(report ? *report : "", "");
    }

    /// Changes the runtime's script.
    void set(const std::map<std::string, float>& changes) {
        std::string text;
        for (const auto& [name, value] : changes) {
            script_[name] = value;
        }
        for (const auto& [name, value] : script_) {
            text += name + " " + number_text(value) + "\n";
        }
        ASSERT_TRUE(succeeded(io::write_file(folder_.path("script"), text)));
    }

    void put_on(const std::map<std::string, float>& changes, std::vector<std::string> arguments = {"play", "vr"}) {
        set(changes);
        window_.emplace(std::move(arguments),
                        std::vector<std::string>{std::string("SDL_OPENGL_LIBRARY=") + GAMBOL_XR_LIBRARY,
                                                 std::string("XR_RUNTIME_JSON=") + GAMBOL_XR_MANIFEST,
                                                 "GAMBOL_XR_FOLDER=" + folder_.path(""),
                                                 "XR_ENABLE_API_LAYERS=XR_APILAYER_LUNARG_core_validation",
                                                 "XR_CORE_VALIDATION_EXPORT_TYPE=text",
                                                 "XR_CORE_VALIDATION_FILE_NAME=" + folder_.path("validation")});
    }

    std::string log() {
        const Result<std::string> text = io::read_file(folder_.path("log"), io::mebibyte);
        return text ? *text : "";
    }

    testing::AssertionResult soon(const std::function<bool()>& condition) {
        return window_->wait_until(condition, 40.0) << log();
    }
    testing::AssertionResult reads(const std::string& name, double value, double tolerance = 0.01) {
        return soon([&] { return std::abs(window_->number(name) - value) <= tolerance; });
    }
    testing::AssertionResult logs(const std::string& words) {
        return soon([&] { return static_cast<bool>(has(log(), words)); });
    }
    void pass_seconds(double seconds) {
        const double until = window_->number("seconds") + seconds;
        ASSERT_TRUE(soon([&] { return window_->number("seconds") > until; }));
    }

    void pass_frames(double frames) {
        const double until = window_->number("frame") + frames;
        ASSERT_TRUE(soon([&] { return window_->number("frame") > until; }));
    }
    /// Presses a control of the right hand until `condition` holds, and lets go.
    void press_until(const std::string& input, float value, const std::function<bool()>& condition) {
        set({{"/user/hand/right/input/" + input, value}});
        ASSERT_TRUE(soon(condition)) << input;
        set({{"/user/hand/right/input/" + input, 0.0f}});
        pass_frames(3.0);
    }
    std::function<bool()> says(const std::string& name, const std::string& value) {
        return [=, this] { return window_->text(name) == value; };
    }

    ScratchFolder folder_;
    std::map<std::string, float> script_{{"head.y", 1.5f},  {"left.x", -0.2f}, {"left.y", 1.1f},  {"left.z", -0.3f},
                                         {"right.x", 0.2f}, {"right.y", 1.1f}, {"right.z", -0.3f}};
    std::optional<WindowSession> window_;
};

TEST_F(InWindow, AHeadsetShowsTheGameAndPlaysItThroughEverySessionState) {
    put_on({});
    ASSERT_TRUE(logs("stereo picture"));
    for (const char* kind : {"touch_controller", "index_controller", "vive_controller", "simple_controller",
                             "microsoft/motion_controller", "hp/mixed_reality_controller"}) {
        EXPECT_TRUE(has(log(), kind));
    }
    EXPECT_TRUE(has(log(), "under the validation layer"));
    EXPECT_TRUE(has(log(), "empty frame")) << "before the session is visible";
    ASSERT_TRUE(reads("headset", 1.0));
    set({{"head.y", 1.2f}});
    ASSERT_TRUE(reads("eye_height", 1.4));
    set({{"recenterings", 1.0f}, {"head.y", 1.5f}, {"head.x", 0.05f}});
    pass_seconds(0.5);
    EXPECT_NEAR(window_->number("eye_height"), 1.4, 0.02) << "recentring leaves the view as it was";

    set({{"/user/hand/left/input/thumbstick/y", 0.4f}});
    ASSERT_TRUE(soon([&] { return window_->number("z") < -6.7; }));
    set({{"unfocused", 1.0f}});
    pass_seconds(0.6);
    const double stopped_at = window_->number("z");
    pass_seconds(0.3);
    EXPECT_NEAR(window_->number("z"), stopped_at, 0.005) << "the stick counts only with the focus";

    set({{"taken_off", 1.0f}});
    ASSERT_TRUE(reads("headset", 0.0));
    set({{"taken_off", 0.0f},
         {"unfocused", 0.0f},
         {"head.y", 1.8f},
         {"right.y", 1.15f},
         {"right.x", 0.0f},
         {"/user/hand/left/input/thumbstick/y", 0.0f}});
    ASSERT_TRUE(reads("headset", 1.0));
    ASSERT_TRUE(reads("eye_height", 1.7));
    // The blocks on the table ahead include light ones that fly to a hand.
    set({{"right.x", -0.55f}});
    pass_seconds(0.5);
    set({{"/user/hand/right/input/squeeze/value", 1.0f}});
    ASSERT_TRUE(logs("pulse /user/hand/right/output/haptic"));
    EXPECT_EQ(window_->number("events.grabbed"), 1.0);

    press_until("b/click", 1.0f, says("screen", "paused"));
    press_until("a/click", 1.0f, says("screen", "playing"));
    pass_seconds(0.1);
    EXPECT_EQ(window_->number("events.released"), 0.0) << "a pause drops nothing";

    set({{"exit", 1.0f}});
    ASSERT_TRUE(logs("instance destroyed"));
    ASSERT_TRUE(reads("headset", 0.0));
    EXPECT_TRUE(has(window_->log(), "the headset has left the game"));
}

TEST_F(InWindow, AHeadsetWithNoStageAndAWandWorksUntilItIsLost) {
    put_on({{"no_stage", 1.0f}, {"profile", 2.0f}, {"no_reverb", 1.0f}, {"gl_major", 3.0f}});
    ASSERT_TRUE(reads("headset", 1.0));
    ASSERT_TRUE(reads("eye_height", 1.7));
    set({{"head.position_lost", 1.0f}});
    ASSERT_TRUE(logs("stereo picture with no position"));
    set({{"/user/hand/right/input/trackpad/x", 1.0f}, {"head.lost", 1.0f}});
    ASSERT_TRUE(soon([&] { return window_->number("yaw") < -20.0; }));
    EXPECT_TRUE(has(log(), "empty frame with no tracking"));
    EXPECT_EQ(window_->number("headset"), 1.0) << "lost tracking is not the end of the session";
    set({{"lost", 1.0f}});
    ASSERT_TRUE(reads("headset", 0.0));
    EXPECT_TRUE(has(window_->log(), "the headset was lost"));
}

TEST_F(InWindow, WindowsMixedRealityControllersWorkThePauseMenuInTheHeadset) {
    put_on({{"profile", 4.0f}});
    ASSERT_TRUE(reads("headset", 1.0));
    EXPECT_FALSE(has(log(), "a panel"));
    press_until("menu/click", 1.0f, says("screen", "paused"));
    ASSERT_TRUE(logs("a panel ahead, with clear corners"));
    press_until("thumbstick/y", -1.0f, [&] { return window_->text("focus") != "Resume"; });
    press_until("menu/click", 1.0f, says("screen", "playing"));
    press_until("trackpad/click", 1.0f, [&] { return window_->number("eye_height") < 1.6; });
    EXPECT_TRUE(reads("events.jumped", 1.0));
}

TEST_F(InWindow, AReverbsPosesReachTheGameWithTheirDisplayTimes) {
    const std::string recording = folder_.path("run.jsonl");
    put_on({{"profile", 5.0f}, {"rate", 72.0f}}, {"play", "vr", "--record", recording});
    ASSERT_TRUE(reads("headset", 1.0));
    press_until("thumbstick/x", 1.0f, [&] { return window_->number("yaw") < -10.0; });
    window_->kill();

    Result<app::Replay> replay = app::Replay::load(recording);
    ASSERT_TRUE(succeeded(replay));
    std::vector<double> times;
    for (std::size_t line = 0; line < replay->recording().size(); ++line) {
        if (const std::optional<double> time = replay->recording().line(line).setting.tracked.time) {
            times.push_back(*time);
        }
    }
    ASSERT_GT(times.size(), 3U);
    for (std::size_t frame = 1; frame < times.size(); ++frame) {
        ASSERT_NEAR(times[frame] - times[frame - 1], 1.0 / 72.0, 1e-8);
    }
}

TEST_F(InWindow, AGameChosenFromTheListGetsAContextForItsHeadset) {
    put_on({}, {"launch"});
    ASSERT_TRUE(window_->choose("VR playground"));
    EXPECT_TRUE(logs("stereo picture"));
}

TEST_F(InWindow, ARuntimeThatNeedsANewerOpenGlThanTheDriversLeavesTheGameAtTheDesk) {
    put_on({{"gl_major", 9.0f}, {"gl_minor", 1.0f}});
    ASSERT_TRUE(logs("instance destroyed"));
    pass_seconds(0.1);
    EXPECT_TRUE(has(window_->log(), "needs OpenGL 9.1"));
}

TEST_F(InWindow, ARuntimeWithNoHeadsetLeavesTheGameAtTheDesk) {
    put_on({{"unplugged", 1.0f}});
    ASSERT_TRUE(logs("instance destroyed"));
    pass_seconds(0.1);
    EXPECT_TRUE(has(window_->log(), "has no headset connected"));
}

TEST_F(InWindow, WithNoRuntimeOneLineSaysSoAndMouseAndKeysPlay) {
    window_.emplace(std::vector<std::string>{"play", "vr"},
                    std::vector{"XR_RUNTIME_JSON=" + folder_.path("none.json")});
    ASSERT_TRUE(window_->wait_for("screen", "playing"));
    window_->key_down("w");
    ASSERT_TRUE(soon([&] { return window_->number("z") < -10.05; }));
    window_->key_up("w");
    EXPECT_TRUE(has(window_->log(), "gambol: no OpenXR runtime was found; the mouse"));
    EXPECT_FALSE(has(window_->log(), "OpenXR-Loader"));
    window_->move_mouse_by(0, 390);
    window_->button_down(3);
    ASSERT_TRUE(reads("held_kg", 10.0));
    window_->button_up(3);
    ASSERT_TRUE(reads("held_kg", 0.0));
    window_->press("m");
    EXPECT_TRUE(reads("events.menu_toggled", 1.0));
}

}  // namespace
}  // namespace gambol::test
