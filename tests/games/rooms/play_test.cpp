#include <gambol/io/files.hpp>

#include <gambol/camera/layout.hpp>

#include "games/rooms/rooms_play.hpp"
#include "games/support/window_session.hpp"
#include "shell/editor/volume_editor.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::app::rooms {
namespace {

using enum Control;
using test::succeeded;
using test::within;

TEST(Rooms, IsWonByItsAutopilotThroughEveryRoomAndTransitionAndAlwaysAlike) {
    const Result<AutoplayReport> report = autoplay(rooms_entry());
    ASSERT_TRUE(succeeded(report));
    EXPECT_TRUE(report->won);
    for (const char* room :
         {"meadow", "cave", "shrine", "shaft", "gallery", "blueprint", "garden", "ferry", "tower", "outside"}) {
        EXPECT_EQ(std::ranges::count(report->moments, room), 1) << room;
    }
    for (const char* event : {"camera_normal", "camera_smooth", "camera_cut", "gem", "checkpoint"}) {
        EXPECT_TRUE(report->events.contains(event)) << event;
    }
    EXPECT_FALSE(report->events.contains("hurt"));
    test::Play<RoomsGame> again(rooms_entry());
    EXPECT_TRUE(again.wins_watching([&] {
        for (const Runner& runner : again.game().runners()) {
            if (auto clear = test::is_out_of_walls(view_of(runner.camera().view), again.game().course().stage->world());
                !clear) {
                return clear;
            }
        }
        return testing::AssertionSuccess();
    }));
    EXPECT_EQ(again.game().state_hash(), report->state_hash);
    EXPECT_FALSE(autoplay(rooms_entry(), {}, {.zero_inputs = true, .time_limit = 80})->won);
}

TEST(Rooms, KeepsThePlayerOnTheTrackAndInSightAndJumpsOnlyAtCuts) {
    RoomsPlay play;
    Position last = play.view().pose.position;
    float tower_turn = 0.0f;
    Vec3 facing = -unit_z;
    std::vector<int> jumps;
    ASSERT_TRUE(play.play_until([&] {
        const Vec2 seen = to_screen(play.view(), play.feet() + unit_y).value_or(Vec2{9, 9});
        EXPECT_LT(std::max(std::abs(seen.x), std::abs(seen.y)), 1.0f) << play.feet();
        if (const std::optional<Track> track = track_at(play.game().course(), play.feet() + unit_y * 0.3f)) {
            EXPECT_LT(std::abs(track->off_track), 0.35f) << play.feet();
        }
        if (distance(std::exchange(last, play.view().pose.position), play.view().pose.position) > 0.9f) {
            jumps.push_back(static_cast<int>(std::round(play.feet().x)));
        }
        const Vec3 forward = forward_of(play.view().pose.rotation);
        tower_turn += play.feet().x > 195.0 ? signed_angle(facing, forward, unit_y) : 0.0f;
        facing = forward;
        return play.game().outcome() == Outcome::won || testing::Test::HasFailure();
    }));
    EXPECT_EQ(jumps, (std::vector{74, 94, 126, 146}));
    EXPECT_NEAR(degrees(tower_turn), 360.0f, 5.0f);
}

TEST(Rooms, HasALayoutWithNoWarnings) {
    const RoomsPlay play;
    EXPECT_EQ(play.game().course().warnings, std::vector<std::string>{});
    for (const camera::LayoutWarning& warning :
         check_layout({}, play.game().layout().set(), {&play.game().course().stage->world()})) {
        ADD_FAILURE() << warning.message;
    }
}

TEST(Rooms, SendsAPlayerOnSpikesBackToTheCheckpointWithTheGems) {
    RoomsPlay play;
    ASSERT_TRUE(play.play_until([&] { return play.feet().x > 38.0; }));
    const int gems = play.count("gem");
    play.hold({key_d, key_w}, 30);
    EXPECT_EQ(play.count("hurt"), 1);
    EXPECT_EQ(play.feet().z, 0.0);
    play.wait(45);
    EXPECT_TRUE(within(0.05f, play.feet(), {36, 0, 0}));
    EXPECT_EQ(play.game().readings()[5].value, gems);
    EXPECT_TRUE(play.play_until([&] { return play.feet().x > 45.0; }));
}

TEST(Rooms, HasLedgesToJumpUpThroughAndDropDownThrough) {
    RoomsPlay play;
    ASSERT_TRUE(play.play_until([&] { return play.feet().x > 22.3 && is_grounded(play.game().runners()[0].body()); }));
    play.wait(20);
    EXPECT_NEAR(play.feet().y, 1.6, 0.03);
    play.hold({key_s}, 40);
    EXPECT_NEAR(play.feet().y, 0.0, 0.03);
    play.hold({key_space}, 60);
    EXPECT_NEAR(play.feet().y, 1.6, 0.03);
}

TEST(Rooms, SplitsTheScreenForASecondPlayerWithControlsOfTheirOwn) {
    RoomsPlay play;
    play.press({key_enter});
    ASSERT_EQ(play.game().runners().size(), 2U);
    play.hold({key_right, key_a}, 40);
    EXPECT_LT(play.feet(0).x, -3.0);
    EXPECT_GT(play.feet(1).x, 3.0);

    Scene scene;
    Hud hud;
    play.run.draw(scene, hud);
    ASSERT_EQ(scene.views.size(), 2U);
    for (std::size_t player = 0; player < 2; ++player) {
        const ScreenPoint spot = project(scene.views[player], hud.size, play.feet(player) + unit_y);
        EXPECT_TRUE(spot.visible);
        EXPECT_EQ(spot.point.x > 640.0f, player == 1);
        EXPECT_NEAR(scene.views[player].frustum.right / scene.views[player].frustum.top, 640.0 / 720.0, 1e-4);
    }
    EXPECT_TRUE(play.play_until([&] {
        for (const Runner& runner : play.game().runners()) {
            const Vec2 seen = to_screen(runner.camera().view, center_of(runner.body())).value_or(Vec2{9, 9});
            EXPECT_LT(std::max(std::abs(seen.x), std::abs(seen.y)), 1.0f) << center_of(runner.body());
        }
        return play.game().outcome() == Outcome::won || testing::Test::HasFailure();
    }));
    play.press({key_backspace});
    EXPECT_EQ(play.game().runners().size(), 1U);
}

TEST(RoomsWindow, IsPlayedAndEditedWithRealKeysAndAMouse) {
    GAMBOL_SKIP_WITHOUT_WINDOW();
    const test::ScratchFolder folder;
    const std::string level =
        folder.write("a.gltf", *io::read_text(asset_path("levels/first_room.gltf"), io::mebibyte));
    test::WindowSession window({"play", "rooms", "--level", level});
    ASSERT_TRUE(window.wait_for("screen", "playing"));
    window.key_down("d");
    EXPECT_TRUE(window.wait_until([&] { return window.number("x") > 1.0; }));
    window.key_up("d");
    window.press("space");
    EXPECT_TRUE(window.wait_for("events.jumped", "1"));
    window.press("Return");
    EXPECT_TRUE(window.wait_for("players", "2"));

    window.press("F2");
    const Vec2 add = center_of(VolumeEditor().bench.button_of(EditCommand::add));
    window.click_at(add.x, add.y);
    EXPECT_TRUE(window.wait_for("volumes", "3"));
    EXPECT_TRUE(window.wait_for("tuning", "true"));
    window.key_down("Control_L");
    window.press("s");
    window.key_up("Control_L");
    EXPECT_TRUE(window.wait_until([&] { return io::file_exists(folder.path("a.camera.toml")); }));
}

}  // namespace
}  // namespace gambol::app::rooms
