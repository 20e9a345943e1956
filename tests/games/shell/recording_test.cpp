#include <algorithm>
#include <sstream>

#include "games/registry.hpp"
#include "games/shell/slider_game.hpp"
#include "shell/replay.hpp"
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

/// The same game from a build whose simulation differs.
GameEntry faster_slider() {
    GameEntry changed = slider_entry();
    changed.make = [](const GameOptions&) -> Result<std::unique_ptr<Game>> {
        auto faster = std::make_unique<SliderGame>();
        faster->settings.speed = 6.0001f;
        return std::unique_ptr<Game>(std::move(faster));
    };
    return changed;
}

/// `text` is as in "[1,2,3]".
Position position_in(const std::string& text) {
    std::istringstream in(text);
    Position position;
    char mark = 0;
    EXPECT_TRUE(in >> mark >> position.x >> mark >> position.y >> mark >> position.z) << text;
    return position;
}

class Recordings : public SessionTest {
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

TEST_F(Recordings, ReplaysToTheSameStateWhileItIsStillOpen) {
    record();
    const Result<Replay> replay = replayed(path);
    ASSERT_TRUE(succeeded(replay));
    EXPECT_FALSE(replay->divergence());
    EXPECT_EQ(replay->run().game().state_hash(), game().state_hash());
}

TEST_F(Recordings, OfEveryGameReplayExactlyAtAnUnevenFrameRate) {
    for (const GameEntry& entry : registered_games()) {
        SCOPED_TRACE(entry.name);
        session = std::make_unique<Session>(SessionOptions{.record = path, .source = entry.name});
        ASSERT_TRUE(succeeded(session->start(entry, {})));
        devices = {};
        const Autopilot autopilot = session->game()->autopilot();
        VirtualInput virtual_input;
        for (int frame = 0; frame < 120; ++frame) {
            autopilot(virtual_input);
            virtual_input.apply(devices);
            wait(1, frame % 3 == 0 ? 0.04 : 0.007);
        }
        const Result<Replay> replay = replayed(path, entry);
        ASSERT_TRUE(succeeded(replay));
        EXPECT_FALSE(replay->divergence()) << replay->divergence()->field;
        EXPECT_GT(replay->steps_played(), 120U);
        EXPECT_EQ(replay->run().game().state_hash(), session->game()->state_hash());
    }
}

TEST_F(Recordings, ADivergenceNamesTheFirstStepAndField) {
    open({.record = path, .source = "slider"});
    wait(4);
    hold(key_d, 5);
    const Result<Replay> replay = replayed(path, faster_slider());
    ASSERT_TRUE(succeeded(replay));
    ASSERT_TRUE(replay->divergence());
    EXPECT_EQ(replay->divergence()->step, 6U);
    EXPECT_EQ(replay->divergence()->field, "slider.x");
}

TEST_F(Recordings, AFileCutAnywhereReplaysUpToTheCut) {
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

TEST_F(Recordings, ReadsTheSameWithAByteOrderMarkAndWindowsLineEnds) {
    record();
    std::string saved = "\xEF\xBB\xBF";
    for (const char letter : text()) {
        saved += letter == '\n' ? "\r\n" : std::string(1, letter);
    }
    const Result<Replay> replay = replayed(folder.write("é.JSONL", saved + "\r\n"));
    ASSERT_TRUE(succeeded(replay));
    EXPECT_EQ(replay->run().game().state_hash(), game().state_hash());
}

TEST_F(Recordings, BadFilesAreRefusedWithTheLineAndTheCause) {
    const std::string header = R"({"gambol_recording":1,"source":"slider","seed":1,"level":""})"
                               "\n";
    const std::pair<std::string, std::string> cases[] = {
        {"", "empty"},
        {"duration = 4\n", ":1: this is not a Gambol recording"},
        {R"({"gambol_recording":3})"
         "\n",
         "versions 1 to 2, not 3"},
        {header + "{\"frame\":\n{}\n", ":2: this line is no part"},
        {header + R"({"frame":"long","controls":[]})"
                  "\n",
         ":2: frame needs a number"},
        {header + R"({"frame":-1,"controls":[]})"
                  "\n",
         ":2: frame needs a number from 0"},
        {header + R"({"frame":0,"controls":[["key_dd",[1,0],0]]})"
                  "\n",
         "no control \"key_dd\""},
        {header + R"({"frame":0,"controls":[["mouse_motion",[1,0],9]]})"
                  "\n",
         "controls needs a number from 0 to 3"},
        {header + R"({"screen":[0,0],"pointer":[0,0],"gamepads":0,"debug":false})"
                  "\n",
         "screen needs a number from 0.001"},
        {header + R"({"frame":0,"controls":[["key_d",[1e300,0],0]]})"
                  "\n",
         "controls needs a number"},
        {header + "\n\n" + header, ":4: a recording has one header"},
        {header + std::string(2 * io::mebibyte, '[') + "\n", ":2: this line is longer than the limit"},
        {header + R"({"preset":"[slider]\nspeed = 0"})"
                  "\n"
                  R"({"frame":0,"controls":[]})"
                  "\n",
         "speed"}};
    for (const auto& [contents, cause] : cases) {
        EXPECT_TRUE(failed_with(replayed(folder.write("bad.jsonl", contents)), cause)) << contents;
    }
}

TEST_F(Recordings, NeverOverwritesAnotherKindOfFile) {
    folder.write("run.jsonl", "v 0 0 0\n");
    EXPECT_TRUE(failed_with(Recorder::open(path, "slider", {}), "not overwritten"));
    EXPECT_EQ(text(), "v 0 0 0\n");
}

TEST_F(Recordings, FindsALevelThatWasMovedWithIt) {
    ASSERT_TRUE(succeeded(Recorder::open(path, "slider", {.level = folder.path("gone/yard.obj")})));
    const std::string level = folder.write("yard.obj", "");
    EXPECT_EQ(Replay::load(path)->recording().options().level, level);
}

TEST_F(Recordings, VersionOneStillReplays) {
    const Result<Replay> replay = replayed(RECORDINGS "/version-1.jsonl");
    ASSERT_TRUE(succeeded(replay));
    EXPECT_FALSE(replay->divergence());
    EXPECT_GT(replay->steps_played(), 25U);
    EXPECT_TRUE(replay->compares_hashes());
}

TEST_F(Recordings, OfAnEarlierVersionGoByTheirFieldsIfTheirHashesDoNotFit) {
    const std::string stored = *io::read_text(RECORDINGS "/version-1.jsonl", io::mebibyte);
    const auto with = [](std::string text, const std::string& old, const std::string& fresh) {
        return text.replace(text.find(old), old.size(), fresh);
    };
    const std::string other_hashes = with(stored, R"("step":"1)", R"("step":"2)");
    EXPECT_FALSE(replayed(folder.write("old.jsonl", other_hashes))->divergence());
    EXPECT_EQ(replayed(folder.path("old.jsonl"), faster_slider())->divergence().value().field, "slider.x");
    const std::string current = with(other_hashes, ":1,", ":" + std::to_string(recording_version) + ",");
    EXPECT_EQ(replayed(folder.write("new.jsonl", current))->divergence().value().step, 1U);
}

// The first release wrote these. Never write them again.
TEST_F(Recordings, OfVersionOneGamesPlayToTheirEndAndLoseNoField) {
    const std::vector<std::string> files = io::list_files(RECORDINGS "/version-1-games", ".jsonl");
    ASSERT_EQ(files.size(), 5U);
    const std::vector<GameEntry>& games = registered_games();
    for (const std::string& file : files) {
        SCOPED_TRACE(file);
        const auto entry = std::ranges::find(games, io::stem_of(file), &GameEntry::name);
        ASSERT_NE(entry, games.end());
        const Result<Replay> replay = replayed(file, *entry);
        ASSERT_TRUE(succeeded(replay));
        const Recording& recording = replay->recording();
        EXPECT_EQ(replay->steps_played(), recording.count(Recording::Kind::step));
        // The walker has been rebuilt since. These games match until it first walks, and then differ in the last bits.
        constexpr std::size_t first_walking_step = 13;
        constexpr float last_bits = 1e-6f;  // m
        const bool may_drift = entry->name == "explore" || entry->name == "parkour";
        if (const auto& divergence = replay->divergence()) {
            ASSERT_TRUE(may_drift) << divergence->field << ": " << divergence->recorded << ", " << divergence->replayed;
            EXPECT_GE(divergence->step, first_walking_step);
            EXPECT_TRUE(within(last_bits, position_in(divergence->replayed), position_in(divergence->recorded)));
        }

        std::map<std::string, std::string> last;
        for (std::size_t index = recording.size(); index > 0; --index) {
            last.merge(recording.line(index - 1).fields);
        }
        for_each_watched(replay->run().game(), [&](const std::string& field, const std::string& now) {
            const auto recorded = last.extract(field);
            if (recorded && field.ends_with("pose.position")) {
                EXPECT_TRUE(within(0.02f, position_in(now), position_in(recorded.mapped()))) << field;
            }
        });
        std::erase_if(last, [](const auto& field) { return field.first.find('[') != std::string::npos; });
        EXPECT_TRUE(last.empty()) << last.begin()->first;
    }
}

TEST_F(Recordings, TheViewerPausesStepsAndScrubsBothWays) {
    record();
    const std::uint64_t last = game().state_hash();
    session = std::make_unique<Session>(SessionOptions{});
    ASSERT_TRUE(succeeded(session->start(replay_viewer_entry(path, slider_entry()), {})));
    const auto step = [this] { return session->game()->readings().back().value; };
    press(key_space);
    // The first frames hold two steps each, and later ones fewer than one.
    std::vector<std::uint64_t> hashes;
    const double paused_at = step();
    for (int count = 0; count < 20; ++count) {
        ASSERT_EQ(step(), paused_at + count);
        hashes.push_back(session->game()->state_hash());
        press(key_period);
    }
    wait(5);
    EXPECT_EQ(step(), paused_at + 20);
    EXPECT_NE(hashes[3], hashes[4]);
    for (; !hashes.empty(); hashes.pop_back()) {
        press(key_comma);
        EXPECT_EQ(session->game()->state_hash(), hashes.back());
    }

    devices.pointer = {1270.0f, 650.0f};
    press(mouse_left);
    EXPECT_EQ(session->game()->state_hash(), last);
    devices.pointer.x = 10.0f;
    press(mouse_left);
    EXPECT_EQ(session->game()->readings().front().value, 1.0) << "it is not at the end of the first frame";
}

TEST_F(Recordings, OneThatDivergesStillShowsToItsEndAndSaysSo) {
    open({.record = path, .source = "slider"});
    wait(4);
    hold(key_d, 5);
    session = std::make_unique<Session>(SessionOptions{});
    ASSERT_TRUE(succeeded(session->start(replay_viewer_entry(path, faster_slider()), {})));
    wait(20);
    EXPECT_EQ(session->game()->readings().back().value, Recording::load(path)->count(Recording::Kind::step));
    Scene scene;
    Hud hud;
    session->draw(scene, hud);
    EXPECT_TRUE(std::ranges::any_of(hud.items, [](const auto& item) {
        const auto* shown = std::get_if<Hud::Text>(&item);
        return shown != nullptr && shown->text == "Differs from the recording from step 6, in slider.x";
    }));
}

TEST_F(Recordings, KeepTheSignOfZero) {
    devices.set(pad_left_stick, {0.5f, -0.0f});
    Result<std::unique_ptr<Recorder>> recorder = Recorder::open(path, "slider", {});
    (*recorder)->frame(devices, 0.01, app::Run(nullptr));
    ASSERT_TRUE(succeeded((*recorder)->flush()));
    EXPECT_TRUE(std::signbit(Recording::load(path)->line(2).changes.at(0).value.y));
}

}  // namespace
}  // namespace gambol::test
