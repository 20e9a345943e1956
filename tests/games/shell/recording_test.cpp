#include "games/shell/slider_game.hpp"
#include "shell/replay_viewer.hpp"

namespace gambol::test {
namespace {

using namespace app;
using enum input::Control;

Result<Replay> replayed(const std::string& path, const GameEntry& entry = slider_entry()) {
    Result<Replay> replay = Replay::load(path);
    if (const Result<void> started = replay ? replay->start(entry) : replay.error(); !started) {
        return started.error();
    }
    while (!replay->finished()) {
        Feedback feedback;
        if (const Result<double> played = replay->advance(feedback); !played) {
            return played.error();
        }
    }
    return replay;
}

class Recording : public SessionTest {
protected:
    /// Uneven frames, a pause, a restart, tuning and a new binding.
    void record() {
        open({.record = path, .source = "slider"});
        hold(key_d, 7, 0.031);
        press(key_escape);
        choose("Restart");
        hold(key_d, 9, 0.007);
        ASSERT_TRUE(session->tune("[slider]\nspeed = 2.5\n"));
        press(key_escape);
        choose("Controls");
        choose("Change bindings");
        choose("Slide");
        press(key_k);
        for (int page = 0; page < 3; ++page) {
            press(key_escape);
        }
        hold(key_k, 12);
        ASSERT_EQ(game().state.presses, 2);
    }
    [[nodiscard]] std::string text() const { return *io::read_text(path, io::mebibyte); }

    std::string path = folder.path("run.jsonl");
};

TEST_F(Recording, ReplaysToTheSameStateWhileItIsStillOpen) {
    record();
    const Result<Replay> replay = replayed(path);
    ASSERT_TRUE(succeeded(replay));
    EXPECT_FALSE(replay->divergence());
    EXPECT_EQ(replay->run().game().state_hash(), game().state_hash());
}

TEST_F(Recording, ADivergenceNamesTheFirstStepAndField) {
    open({.record = path, .source = "slider"});
    wait(4);
    hold(key_d, 5);
    GameEntry changed = slider_entry();
    changed.make = [](const GameOptions&) -> Result<std::unique_ptr<Game>> {
        auto faster = std::make_unique<SliderGame>();
        faster->settings.speed = 6.0001f;
        return std::unique_ptr<Game>(std::move(faster));
    };
    const Result<Replay> replay = replayed(path, changed);
    ASSERT_TRUE(succeeded(replay));
    ASSERT_TRUE(replay->divergence());
    EXPECT_EQ(replay->divergence()->step, 6U);
    EXPECT_EQ(replay->divergence()->field, "slider.x");
}

TEST_F(Recording, AFileCutAnywhereReplaysUpToTheCut) {
    record();
    const std::string whole = text();
    std::size_t frames = 0;
    for (std::size_t size = whole.find('\n'); size < whole.size(); size += 97) {
        const Result<Replay> replay = replayed(folder.write("cut.jsonl", whole.substr(0, size)));
        ASSERT_TRUE(succeeded(replay)) << size;
        EXPECT_FALSE(replay->divergence()) << size;
        EXPECT_GE(replay->frames(), std::exchange(frames, replay->frames()));
    }
    EXPECT_GT(frames, 25U);
}

TEST_F(Recording, ReadsTheSameWithAByteOrderMarkAndWindowsLineEnds) {
    record();
    std::string saved = "\xEF\xBB\xBF";
    for (const char letter : text()) {
        saved += letter == '\n' ? "\r\n" : std::string(1, letter);
    }
    const Result<Replay> replay = replayed(folder.write("é.JSONL", saved + "\r\n"));
    ASSERT_TRUE(succeeded(replay));
    EXPECT_EQ(replay->run().game().state_hash(), game().state_hash());
}

TEST_F(Recording, BadFilesAreRefusedWithTheLineAndTheCause) {
    const std::string header = R"({"gambol_recording":1,"source":"slider","seed":1,"level":""})"
                               "\n";
    const std::pair<std::string, std::string> cases[] = {
        {"", "empty"},
        {"duration = 4\n", ":1: this is not a Gambol recording"},
        {R"({"gambol_recording":2})"
         "\n",
         "version 1, not 2"},
        {header + "{\"frame\":\n{}\n", ":2: this line is no part"},
        {header + R"({"frame":"long","controls":[]})"
                  "\n",
         ":2: type must be number"},
        {header + R"({"frame":-1,"controls":[]})"
                  "\n",
         "negative"},
        {header + R"({"frame":0,"controls":[["key_dd",[1,0],0]]})"
                  "\n",
         "no control \"key_dd\""},
        {header + R"({"frame":0,"controls":[["mouse_motion",[1,0],9]]})"
                  "\n",
         "gamepad's number"},
        {header + R"({"screen":[0,0],"pointer":[0,0],"gamepads":0,"debug":false})"
                  "\n",
         "screen's size"},
        {header + R"({"preset":"[slider]\nspeed = 0"})"
                  "\n"
                  R"({"frame":0,"controls":[]})"
                  "\n",
         "speed"}};
    for (const auto& [contents, cause] : cases) {
        EXPECT_TRUE(failed_with(replayed(folder.write("bad.jsonl", contents)), cause)) << contents;
    }
}

TEST_F(Recording, NeverOverwritesAnotherKindOfFile) {
    folder.write("run.jsonl", "v 0 0 0\n");
    EXPECT_TRUE(failed_with(Recorder::open(path, "slider", {}), "not overwritten"));
    EXPECT_EQ(text(), "v 0 0 0\n");
}

TEST_F(Recording, FindsALevelThatWasMovedWithIt) {
    ASSERT_TRUE(succeeded(Recorder::open(path, "slider", {.level = folder.path("gone/yard.obj")})));
    const std::string level = folder.write("yard.obj", "");
    EXPECT_EQ(Replay::load(path)->header().options.level, level);
}

TEST_F(Recording, VersionOneStillReplays) {
    const Result<Replay> replay = replayed(RECORDINGS "/version-1.jsonl");
    ASSERT_TRUE(succeeded(replay));
    EXPECT_FALSE(replay->divergence());
    EXPECT_GT(replay->steps_played(), 25U);
}

TEST_F(Recording, TheViewerPausesStepsAndScrubsBothWays) {
    record();
    const std::uint64_t last = game().state_hash();
    session = std::make_unique<Session>(SessionOptions{});
    ASSERT_TRUE(succeeded(session->start(replay_viewer_entry(path, slider_entry()), {})));
    const auto frame = [this] { return session->game()->readings().front().value; };
    wait(8);
    press(key_space);
    const double paused_at = frame();
    const std::uint64_t paused_hash = session->game()->state_hash();
    wait(5);
    EXPECT_EQ(frame(), paused_at);
    press(key_period);
    EXPECT_EQ(frame(), paused_at + 1);
    EXPECT_NE(session->game()->state_hash(), paused_hash);
    press(key_comma);
    EXPECT_EQ(session->game()->state_hash(), paused_hash);

    devices.pointer = {1270.0f, 650.0f};
    press(mouse_left);
    EXPECT_EQ(session->game()->state_hash(), last);
    devices.pointer.x = 10.0f;
    press(mouse_left);
    EXPECT_EQ(frame(), 1.0);
}

}  // namespace
}  // namespace gambol::test
