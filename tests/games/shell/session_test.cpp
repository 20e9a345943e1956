#include <filesystem>

#include "games/shell/slider_game.hpp"
#include "games/support/text.hpp"
#include "shell/presets.hpp"

namespace gambol::test {
namespace {

using namespace app;
using enum input::Control;
using Screen = Session::Screen;

TEST_F(SessionTest, APressShorterThanAStepStillCounts) {
    open();
    devices.set(key_d, 1.0f);
    devices.set(key_d, 0.0f);
    wait(20, 0.002);
    EXPECT_EQ(game().state.presses, 1);
}

TEST_F(SessionTest, TheGameRunsAtOneSpeedWhateverTheFrameRate) {
    for (const int rate : {20, 60, 144}) {
        open();
        hold(key_d, rate, 1.0 / rate);
        EXPECT_NEAR(game().state.x, 6.0f, 0.11f) << rate;
    }
}

TEST_F(SessionTest, PausingStopsTheGameAndLetsGoOfItsControls) {
    open();
    devices.set(key_d, 1.0f);
    wait(10);
    press(key_escape);
    ASSERT_EQ(session->screen(), Screen::paused);
    EXPECT_FALSE(session->captures_mouse());
    const float paused_at = game().state.x;
    devices.set(key_d, 0.0f);
    wait(10);
    press(key_escape);
    wait(10);
    EXPECT_EQ(session->screen(), Screen::playing);
    EXPECT_EQ(game().state.x, paused_at);
}

TEST_F(SessionTest, AGamepadAloneGoesFromTheLauncherToAGameAndBack) {
    open({.games = {&slider_entry(), 1}});
    press(pad_south);
    ASSERT_EQ(session->screen(), Screen::playing);
    press(pad_start);
    press(pad_up);
    EXPECT_EQ(session->menu().focused(), "Back to the games");
    press(pad_south);
    EXPECT_EQ(session->screen(), Screen::launcher);
    press(pad_up);
    press(pad_south);
    EXPECT_EQ(session->screen(), Screen::ended);
}

TEST_F(SessionTest, TheMouseWorksTheMenu) {
    open();
    hold(key_d, 10);
    press(key_escape);
    click("Restart");
    EXPECT_EQ(session->screen(), Screen::playing);
    EXPECT_EQ(game().state.x, 0.0f);
}

TEST_F(SessionTest, OptionsAreKeptForTheNextSession) {
    open();
    press(key_escape);
    choose("Options");
    press(key_left);
    choose("Rumble");
    open();
    EXPECT_FLOAT_EQ(session->preferences().volume, 0.75f);
    EXPECT_FALSE(session->preferences().rumble);
}

TEST_F(SessionTest, DamagedOptionsAreReportedAndNeverOverwritten) {
    const std::string path = folder.path("gambol/options.toml");
    ASSERT_TRUE(succeeded(io::write_file(path, "volume = \"loud\"\n")));
    open();
    EXPECT_NE(session->status().find("options.toml:1"), std::string::npos) << session->status();
    press(key_escape);
    choose("Options");
    press(key_left);
    EXPECT_EQ(*io::read_text(path, 100), "volume = \"loud\"\n");
}

TEST_F(SessionTest, ANewBindingWorksAtOnceAndIsKept) {
    open();
    press(key_escape);
    choose("Controls");
    choose("Change bindings");
    choose("Slide");
    press(key_k);
    for (int page = 0; page < 3; ++page) {
        press(key_escape);
    }
    for (int visit = 0; visit < 2; ++visit) {
        press(key_d);
        EXPECT_EQ(game().state.presses, 0);
        press(key_k);
        EXPECT_EQ(game().state.presses, 1);
        open();
    }
}

TEST_F(SessionTest, APresetIsReadAgainWhenItIsSavedAndOutlastsARestart) {
    const std::string path = folder.write("fast.toml", "[slider]\nspeed = 9\n");
    open({}, {.preset = path});
    EXPECT_EQ(game().settings.speed, 9.0f);
    folder.write("fast.toml", "[slider]\nspeed = 12\n");
    std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) + std::chrono::seconds(1));
    wait(1);
    EXPECT_EQ(game().settings.speed, 12.0f);

    ASSERT_TRUE(session->tune("[slider]\nspeed = 15\n"));
    press(key_escape);
    choose("Restart");
    EXPECT_EQ(game().settings.speed, 15.0f);
}

class Racing : public SessionTest {
protected:
    /// Starts anew, dawdles for that many frames, wins, and returns what the shell then says.
    std::string race(int dawdle, const GameOptions& options = {}) {
        open({}, options);
        wait(dawdle);
        hold(key_d, 110);
        return session->status();
    }

    const std::string path = folder.path("gambol/best-times.toml");
};

TEST_F(Racing, TheBestTimeIsKeptForEachLevelFromOneSessionToTheNext) {
    EXPECT_TRUE(has(race(62), "New best time: 0:02.7"));
    EXPECT_TRUE(has(race(122), "Your best time is 0:02.7"));
    EXPECT_TRUE(has(race(122, {.level = "other"}), "New best time: 0:03.7"));
    EXPECT_TRUE(has(race(2), "New best time: 0:01.7. The last was 0:02.7"));
    open();
    press(key_escape);
    EXPECT_TRUE(session->menu().place_of("Best time 0:01.7"));
}

TEST_F(Racing, AGameThatOthersShareSetsNoTime) {
    open({.is_networked = true});
    hold(key_d, 110);
    ASSERT_EQ(game().outcome(), Outcome::won);
    EXPECT_FALSE(io::file_exists(path));
}

TEST_F(Racing, ATunedGameSetsNoTimeAndADamagedFileIsLeftAlone) {
    (void)race(0, {.preset = folder.write("fast.toml", "[slider]\nspeed = 9\n")});
    EXPECT_FALSE(io::file_exists(path));
    ASSERT_TRUE(succeeded(io::write_file(path, "[[time]]\nseconds = 'soon'\n")));
    EXPECT_TRUE(has(race(0), "best-times.toml:2"));
    EXPECT_EQ(*io::read_text(path, 100), "[[time]]\nseconds = 'soon'\n");
}

TEST(Presets, ARefusedPresetNamesItsFaultAndChangesNothing) {
    SliderGame game;
    EXPECT_TRUE(failed_with(apply_preset_text("[slider]\nbrake = 2\nsped = 3\n", game), "preset:3"));
    EXPECT_TRUE(failed_with(apply_preset_text("[slider]\nbrake = 2\nspeed = -1\n", game), "speed"));
    EXPECT_TRUE(failed_with(apply_preset_text("[slider]\nbrake = 2\nspeed = 200\n", game), "above top_speed"));
    EXPECT_TRUE(failed_with(apply_preset_text("version = 2\n", game), "version"));
    EXPECT_EQ(first_difference(game.settings, SliderGame::Settings{}), std::nullopt);
}

TEST(Presets, ASavedPresetRestoresEveryValueEvenAnAbsentOne) {
    SliderGame game;
    game.settings.speed = 0.1f + 0.2f;
    const SliderGame::Settings saved = game.settings;
    const std::string text = preset_text(game);
    game.settings = {1.0f, 2.0f, 3.0f};
    ASSERT_TRUE(succeeded(apply_preset_text(text, game)));
    EXPECT_EQ(first_difference(game.settings, saved), std::nullopt);
}

}  // namespace
}  // namespace gambol::test
