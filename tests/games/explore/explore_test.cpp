#include "games/explore/game.hpp"

#include <gtest/gtest.h>

#include <gambol/io/toml.hpp>

#include "games/support/play.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::test {
namespace {

using namespace app;
using enum input::Control;

class Visit : public Play<explore::ExploreGame> {
public:
    explicit Visit(const GameOptions& options = {}) : Play(explore_entry(), options) {}

    [[nodiscard]] const character::State& body() const { return game().player().state; }
    /// Heads for `place` for up to ten seconds, holding `also`, and says whether it got there.
    bool go(const Position& place, Control also = none) {
        for (int steps = 0; steps < 600; ++steps) {
            const Vec3 way = flatten(place - body().pose.position, unit_y);
            if (length(way) < 0.3f) {
                return true;
            }
            game().player().controls.steer(normalized(way), virtual_input);
            hold({also}, 1);
        }
        return false;
    }
};

TEST(Explore, TheAutopilotReachesEveryMarkerByTheMeansThatItStandsFor) {
    Result<AutoplayReport> report = autoplay(explore_entry());
    ASSERT_TRUE(succeeded(report));
    EXPECT_TRUE(report->won);
    EXPECT_EQ(report->events["marker"], 6);
    EXPECT_EQ(report->events["launched"], 2);
    EXPECT_GE(report->events["jumped"], 2);
    EXPECT_GE(report->events["entered_water"], 1);
    EXPECT_EQ(report->events["respawned"] + report->events["stuck"] + report->events["crushed"], 0);
    EXPECT_EQ(report->events["target"], 3);
    EXPECT_EQ(report->events["shot_blocked"], 1);
    EXPECT_EQ(report->events["locked_on"], 1);

    Visit again;
    const explore::ExploreGame& game = again.game();
    EXPECT_TRUE(again.wins_watching([&] { return is_out_of_walls(view_of(game.range()->shot()), game.world()); }));
    EXPECT_EQ(game.state_hash(), report->state_hash);
}

TEST(Explore, TheCameraStaysWithThePlayerInTheCaveUnderTheHill) {
    Visit visit;
    ASSERT_TRUE(visit.go({-5, 0, 11.5}) && visit.go({-23, 0, 11.5}) && visit.go({-23, 0, 3}) && visit.go({-29, 0, 2}));
    ASSERT_TRUE(visit.go(explore::island::cave_center));
    for (int step = 0; step < 120; ++step) {
        visit.hold({key_left}, 1);
        const View& view = visit.game().player().controls.view();
        ASSERT_TRUE(is_out_of_walls(view, visit.game().world()));
        ASSERT_LT(view.pose.position.y, 2.3);
    }
}

TEST(Explore, OnTheRangeALowWallStopsAShotThatTheCrosshairSeesOver) {
    using explore::Range;
    Visit visit;
    const Range& range = *visit.game().range();
    const ThirdPerson& controls = visit.game().player().controls;
    const auto shoot = [&] {
        for (int step = 0; step < 90; ++step) {
            const Vec3 seen = to_local(controls.shot().pose, range.place_of(range.targets()[1]));
            visit.virtual_input.hold(mouse_motion, Vec2{std::atan2(seen.x, -seen.z), seen.y / length(seen)} * 100.0f);
            visit.hold({mouse_right}, 1);
        }
        visit.hold({mouse_right, mouse_left}, 1);
    };
    ASSERT_TRUE(visit.go(Range::firing_point) && visit.go(Range::cover_point));
    shoot();
    EXPECT_EQ(visit.count("shot_blocked"), 1);
    EXPECT_EQ(visit.count("target"), 0);
    EXPECT_TRUE(visit.shows("swap shoulders"));

    ASSERT_TRUE(visit.go(Range::firing_point));
    const auto side = [&] { return to_screen(controls.shot(), center_of(visit.body())).value().x; };
    shoot();
    EXPECT_EQ(visit.count("target"), 1);
    EXPECT_LT(side(), -0.2f);
    visit.hold({mouse_right, key_q}, 60);
    EXPECT_GT(side(), 0.2f);
}

TEST(Explore, TheRailCameraShowsABodyThatThePlayersOwnCameraHides) {
    Visit visit;
    const ThirdPerson& controls = visit.game().player().controls;
    for (const Tunable& each : visit.game().tunables()) {
        if (each.name == "camera") {
            ASSERT_TRUE(succeeded(io::parse_toml("distance = 0", "preset")->read_in_place(each.settings, {})));
        }
    }
    visit.wait(60);
    EXPECT_EQ(controls.body_opacity(), 0.0f);
    ASSERT_TRUE(visit.play_until([&] { return visit.count("target") == 3; }));
    visit.wait(90);
    EXPECT_EQ(controls.body_opacity(), 1.0f);
}

TEST(Explore, WithItsInputsZeroedTheAutopilotLoses) {
    Result<AutoplayReport> report = autoplay(explore_entry(), {}, {.zero_inputs = true});
    ASSERT_TRUE(succeeded(report));
    EXPECT_FALSE(report->won);
    EXPECT_EQ(report->events["marker"], 0);
}

TEST(Explore, TheAutopilotStillWinsWhenItsStickIsJogged) {
    Visit visit;
    const Autopilot autopilot = visit.game().autopilot();
    Random random{5};
    for (Vec3 jog; visit.game().outcome() == Outcome::playing && visit.run.seconds() < 400.0; visit.step()) {
        autopilot(visit.virtual_input);
        if (visit.run.steps() % 400 < 20) {
            visit.virtual_input.hold(pad_left_stick, Vec2{jog.x, jog.y});
        } else {
            jog = random.direction();
        }
    }
    EXPECT_EQ(visit.game().outcome(), Outcome::won);
}

TEST(Explore, TheLedgeIsTooHighWithoutTheCrate) {
    Visit visit;
    ASSERT_TRUE(visit.go({4, 0, -14}) && visit.go({15, 0, -15}));
    for (int jumps = 0; jumps < 4; ++jumps) {
        visit.hold({key_w, key_left_shift, key_space}, 50);
        visit.step();
    }
    EXPECT_EQ(visit.count("jumped"), 4);
    EXPECT_LT(visit.body().pose.position.y, 0.1);
    EXPECT_NEAR(visit.body().pose.position.z, explore::island::ledge_z + 0.3, 0.05);
}

TEST(Explore, TheTunnelTakesACrouchAndTheRedRampCannotBeWalked) {
    Visit visit;
    ASSERT_TRUE(visit.go({-9.5, 0, 11}));
    EXPECT_FALSE(visit.go({-9.5, 0, 4}));
    EXPECT_TRUE(visit.go({-9.5, 0, 4}, key_c));
    ASSERT_TRUE(visit.go({-6, 0, 3}) && visit.go({-8, 0, -15}));
    EXPECT_FALSE(visit.go({-8, 0, -23}));
}

TEST(Explore, TheBeltCarriesThePlayerAndTheSeeSawTipsUnderIt) {
    using namespace explore::island;
    Visit visit;
    ASSERT_TRUE(visit.go(belt_center - unit_x * 4.0f));
    visit.wait(30);
    const Position before = visit.body().pose.position;
    visit.wait(60);
    EXPECT_TRUE(within(0.05f, visit.body().pose.position, before + unit_x * belt_speed));

    const auto lean = [&] { return up_of(visit.game().world().find(visit.game().course().see_saw)->pose.rotation).z; };
    EXPECT_GT(lean(), 0.1f);
    ASSERT_TRUE(visit.go({19.8, 0, 10}) && visit.go({19.8, 0, 4.2}) && visit.go({see_saw_pivot.x, 0, 4.2}, key_space));
    ASSERT_TRUE(visit.go(see_saw_pivot - unit_z * 2.3f));
    visit.wait(120);
    EXPECT_LT(lean(), -0.1f);
}

TEST(Explore, TheCaveLeadsUnderTheHill) {
    using explore::island::cave_center;
    Visit visit;
    ASSERT_TRUE(visit.go({-12, 0, 13}) && visit.go({-12.5, 0, 3.5}) && visit.go({-23, 0, 3.5}));
    for (const float along : {10.0f, 0.0f, -8.0f}) {
        ASSERT_TRUE(visit.go(cave_center + unit_x * along));
        EXPECT_LT(visit.body().pose.position.y, 0.1);
    }
}

TEST(Explore, ASwimmerCanJumpOutAtThePoolsEdge) {
    Visit visit;
    ASSERT_TRUE(visit.go({5, 0, 3}) && visit.go({12, 0, 2}));
    visit.wait(240);
    ASSERT_EQ(visit.body().mode, character::Mode::swimming);
    visit.hold({key_w}, 120);
    visit.hold({key_w, key_space}, 70);
    EXPECT_LT(visit.body().pose.position.z, -2.5);
}

TEST(Explore, FallingOffTheIslandLeadsBackToTheStart) {
    Visit visit;
    ASSERT_TRUE(visit.go({12, 0, 15}));
    visit.hold({key_s}, 110);
    visit.wait(120);
    EXPECT_EQ(visit.count("respawned"), 1);
    EXPECT_TRUE(within(0.05f, visit.body().pose.position, visit.game().course().start.position));
}

TEST(Explore, RespawningPutsACrateBack) {
    Visit visit;
    const auto crate = [&] { return visit.game().world().find(visit.game().course().crate)->pose.position; };
    const Position home = crate();
    ASSERT_TRUE(visit.play_until([&] { return distance(crate(), home) > 3.0f; }));
    visit.press({key_r});
    EXPECT_TRUE(within(0.05f, crate(), home));
}

TEST(Explore, InALevelFileThePlayerStandsFliesAndFallsBack) {
    const ScratchFolder folder;
    Visit visit({.level = folder.write("yard.obj", "v -9 3 -9\nv -9 3 9\nv 9 3 9\nv 9 3 -9\nf 1 2 3 4\n")});
    EXPECT_FALSE(visit.game().autopilot());
    visit.wait(30);
    EXPECT_TRUE(is_grounded(visit.body()));
    visit.hold({key_f, key_space}, 60);
    visit.wait(60);
    EXPECT_GT(visit.body().pose.position.y, 7.0);
    visit.hold({key_f}, 90);
    EXPECT_NEAR(visit.body().pose.position.y, 3.0, 0.05);
}

TEST(Explore, RunningWildInOtherPeoplesLevelsNeverSticksOrLosesSightOfThePlayer) {
    const char* folder = std::getenv("GAMBOL_LEVELS");
    if (folder == nullptr) {
        GTEST_SKIP() << "needs GAMBOL_LEVELS";
    }
    for (const char* name : {"/zdm2.glb", "/dungeon.obj", "/nav_test.obj"}) {
        Visit visit({.level = folder + std::string(name)});
        Random random{3};
        float farthest = 0.0f;
        int hidden = 0;
        for (int turn = 0; turn < 120; ++turn) {
            visit.virtual_input.hold(mouse_motion, Vec2{random.between(-500, 500), random.between(-100, 100)});
            visit.hold({key_w, random.chance(0.5f) ? key_space : none, random.chance(0.2f) ? key_c : key_left_shift},
                       30);
            const Position eye = visit.game().player().controls.view().pose.position;
            hidden += visit.game().world().cast_ray(
                          {eye, to_world(visit.body().pose, unit_y * (0.8f * visit.body().height)) - eye}, {})
                          ? 1
                          : 0;
            farthest = std::max(farthest, distance(visit.body().pose.position, visit.game().course().start.position));
        }
        EXPECT_EQ(visit.count("stuck"), 0) << name;
        EXPECT_GT(farthest, 10.0f) << name;
        // Thin posts and the corners that the camera lags round may pass in front.
        EXPECT_LT(hidden, 12) << name;
    }
}

}  // namespace
}  // namespace gambol::test
