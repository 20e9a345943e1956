// The gambol program itself: its commands, and its window under real keys and mouse.

#include <gtest/gtest.h>
#include <webp/demux.h>

#include <gambol/io/files.hpp>

#include "games/support/text.hpp"
#include "games/support/window_session.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::test {
namespace {

constexpr const char* scenario = R"(duration = 0.5
[[box]]
center = [0, -0.5, 0]
size = [400, 1, 400]
[character]
position = [0, 0, 0]
[[input]]
time = 0
move = [1, 0, 0]
)";

TEST(Commands, AutoplayPrintsItsReportAndSavesPictures) {
    const ScratchFolder folder;
    const ProgramRun run =
        run_without_display({"autoplay", "explore", "--screenshots", folder.path("new"), "--size", "160x90"});
    EXPECT_EQ(run.status, 0) << run.errors;
    EXPECT_TRUE(has(run.output, R"({"game":"explore","won":true,"seconds":)"));
    EXPECT_TRUE(has(run.output, R"("marker":6)"));
    const std::vector<std::string> pictures = io::list_files(folder.path("new"), ".png");
    ASSERT_EQ(pictures.size(), 12U);
    EXPECT_TRUE(io::read_file(pictures.front(), io::mebibyte)->starts_with("\x89PNG"));
}

TEST(Commands, AutoplayFilmsTheStretchThatIsAskedFor) {
    const ScratchFolder folder;
    const auto film_from = [&](const std::string& start) {
        return run_without_display({"autoplay", "explore", "--film", folder.path("run.webp"), "--film-from", start,
                                    "--film-for", "0.5", "--size", "160x90", "--quality", "low"});
    };
    const ProgramRun late = film_from("9000");
    EXPECT_EQ(late.status, 1);
    EXPECT_TRUE(has(late.errors, "run.webp: the run ended before --film-from"));
    EXPECT_FALSE(io::file_exists(folder.path("run.webp")));

    const ProgramRun run = film_from("2");
    ASSERT_EQ(run.status, 0) << run.errors;
    const std::string file = *io::read_file(folder.path("run.webp"), io::mebibyte);
    const std::vector<std::uint8_t> bytes(file.begin(), file.end());
    const WebPData data{bytes.data(), bytes.size()};
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> film(WebPDemux(&data), WebPDemuxDelete);
    ASSERT_TRUE(film);
    EXPECT_EQ(WebPDemuxGetI(film.get(), WEBP_FF_CANVAS_WIDTH), 160U);
    // The encoder merges frames that are alike, so this also shows that the picture moves.
    EXPECT_EQ(WebPDemuxGetI(film.get(), WEBP_FF_FRAME_COUNT), 10U);
}

TEST(Commands, WithoutADisplayTheLauncherHasEveryGamePlayItself) {
    if (std::getenv("GAMBOL_SOAK") == nullptr) {
        GTEST_SKIP() << "needs GAMBOL_SOAK=1";
    }
    const ScratchFolder folder;
    const ProgramRun run = run_without_display({"launch", "--screenshots", folder.path(), "--size", "160x90"});
    EXPECT_EQ(run.status, 0) << run.output << run.errors;
    EXPECT_TRUE(has(run.output, "explore: won in "));
    EXPECT_TRUE(io::file_exists(folder.path("explore/01-start.png")));
}

TEST(Commands, CheckExitsWith1OnlyIfItFindsSomething) {
    const ScratchFolder folder;
    const std::string floor = "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\n";
    const std::string walls = "v -1 3 -1\nv -1 3 1\nv 1 3 1\nv 1 3 -1\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n";
    const ProgramRun open =
        run_without_display({"check", folder.write("open.obj", floor), "--out", folder.path(), "--json", "--progress"});
    EXPECT_EQ(open.status, 1);
    EXPECT_TRUE(has(open.output, R"("findings":[{"type":"fall")"));
    EXPECT_TRUE(has(open.errors, "####]"));
    EXPECT_EQ(run_without_display({"sim", folder.path("1-fall.toml"), "--last"}).status, 0);
    EXPECT_TRUE(io::file_exists(folder.path("map.png")));

    const ProgramRun shut =
        run_without_display({"check", folder.write("shut.obj", floor + walls), "--out", folder.path()});
    EXPECT_EQ(shut.status, 0);
    EXPECT_TRUE(has(shut.output, "No findings"));
    EXPECT_EQ(shut.errors, "");
}

TEST(Commands, AutoplayFailsWhenItLoses) {
    const ProgramRun run = run_without_display({"autoplay", "explore", "--zero-inputs", "--time-limit", "2"});
    EXPECT_EQ(run.status, 1);
    EXPECT_TRUE(has(run.output, R"("won":false)"));
}

TEST(Commands, BadInputExitsWith2AndSaysWhy) {
    const ScratchFolder folder;
    const std::pair<std::vector<std::string>, std::string> cases[] = {
        {{"play", "explor"}, "did you mean"},
        {{"play", folder.path("gone.glb")}, "gone.glb"},
        {{"play", folder.write("wall.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")}, "no floor"},
        {{"play", folder.write("typo.toml", "duration = 1\nrat = 3\n")}, "typo.toml:2"},
        {{"play", "explore", "--size", "800"}, "--size"},
        {{"play", "explore", "--preset", "nimble"}, "no preset \"nimble\""},
        {{"autoplay", "explore", "--preset", folder.write("p.toml", "[character]\nradius = -1\n")}, "p.toml:2"},
        {{"replay", folder.write("notes.txt", "hello\n")}, "not a Gambol recording"}};
    for (const auto& [arguments, cause] : cases) {
        const ProgramRun run = run_without_display(arguments);
        EXPECT_EQ(run.status, 2) << arguments[1];
        EXPECT_EQ(run.output, "");
        EXPECT_TRUE(has(run.errors, cause));
    }
}

TEST(Commands, WithoutADisplayPlaySaysSoAndCanStillTakeAPicture) {
    const ScratchFolder folder;
    const std::string file = folder.write("floor.toml", scenario);
    const ProgramRun run = run_without_display({"play", file});
    EXPECT_EQ(run.status, 1);
    EXPECT_TRUE(has(run.errors, "no display"));
    EXPECT_EQ(run_without_display({"play", file, "--screenshot", folder.path("a.png"), "--size", "160x90"}).status, 0);
    EXPECT_TRUE(io::file_exists(folder.path("a.png")));
}

class RealWindow : public testing::Test {
protected:
    void SetUp() override { GAMBOL_SKIP_WITHOUT_WINDOW(); }

    ScratchFolder folder;
};

TEST_F(RealWindow, KeysAndMousePlayAndTheRecordingOutlivesAKill) {
    const std::string recording = folder.path("run.jsonl");
    const std::string sound = folder.path("sound.raw");
    WindowSession window({"play", "explore", "--record", recording},
                         {"SDL_AUDIO_DRIVER=disk", "SDL_AUDIO_DISK_OUTPUT_FILE=" + sound});
    ASSERT_TRUE(window.wait_for("screen", "playing"));
    window.key_down("w");
    EXPECT_TRUE(window.wait_until([&] { return window.number("z") < 13.0; }));
    window.key_up("w");
    window.press("space");
    EXPECT_TRUE(
        window.wait_until([&] { return window.number("events.jumped") == 1 && window.number("grounded") == 1; }));
    const double yaw = window.number("yaw");
    window.move_mouse_by(100, 0);
    EXPECT_NEAR(window.number("yaw") - yaw, -15.0, 0.5);
    window.kill();
    EXPECT_NE(io::read_file(sound, 256 * io::mebibyte)->find_first_not_of('\0'), std::string::npos)
        << "it made no sound";

    const ProgramRun replay = run_without_display({"replay", recording});
    EXPECT_EQ(replay.status, 0) << replay.errors;
    EXPECT_TRUE(has(replay.output, R"("matches":true)"));
    EXPECT_TRUE(has(replay.output, R"("jumped":1)"));

    std::string edited = *io::read_file(recording, 256 * io::mebibyte);
    edited.replace(edited.find("[\"key_w\""), 8, "[\"key_s\"");
    const ProgramRun other = run_without_display({"replay", folder.write("edited.jsonl", edited)});
    EXPECT_EQ(other.status, 1);
    EXPECT_TRUE(has(other.errors, ", in character.pose."));

    WindowSession viewer({"replay", recording, "--show"});
    EXPECT_TRUE(viewer.wait_until([&] { return viewer.number("replay_frame") > 3; }));
}

TEST_F(RealWindow, TheLauncherStartsAGameAndTheMenusLeadOut) {
    WindowSession window({"launch"});
    ASSERT_TRUE(window.wait_for("screen", "launcher"));
    ASSERT_TRUE(window.choose("Explore"));
    ASSERT_TRUE(window.wait_for("game", "explore"));
    window.press("F3");
    EXPECT_EQ(window.text("debug"), "true");
    window.press("Escape");
    ASSERT_TRUE(window.choose("Back to the games"));
    ASSERT_TRUE(window.wait_for("screen", "launcher"));
    ASSERT_TRUE(window.choose("Quit"));
    EXPECT_EQ(window.wait_for_exit(), 0);
}

TEST_F(RealWindow, TheTuningPanelChangesASettingAndSavesAPreset) {
    WindowSession window({"play", "explore"});
    window.press("F1");
    window.click_at(520, 156);
    for (const char* key : {"w", "a", "l", "k", "Return"}) {
        window.press(key);
    }
    EXPECT_EQ(window.number("z"), 15.0) << "typing moved the player";
    window.click_at(520, 266);
    window.press("2");
    window.press("Return");
    window.click_at(860, 102);
    const Result<std::string> preset =
        io::read_text(window.config_folder() + "/presets/explore/mine.toml", io::mebibyte);
    ASSERT_TRUE(preset) << window.log();
    EXPECT_TRUE(has(*preset, "\nwalk_speed = 2"));

    window.press("F1");
    window.key_down("w");
    ASSERT_TRUE(window.wait_until([&] { return window.number("z") < 14.0; }));
    EXPECT_NEAR(window.number("speed"), 2.0, 0.01);
}

TEST_F(RealWindow, AScenarioFollowsItsInputAndThenThePlayer) {
    WindowSession window({"play", folder.write("floor.toml", scenario)});
    ASSERT_TRUE(window.wait_for("scripted", "0"));
    EXPECT_GT(window.number("x"), 1.5);
    window.key_down("w");
    EXPECT_TRUE(window.wait_until([&] { return window.number("z") < -1.0; }));
}

}  // namespace
}  // namespace gambol::test
