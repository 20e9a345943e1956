
#include <gtest/gtest.h>

#include "games/parkour/game.hpp"
#include "games/support/play.hpp"
#include "games/support/window_session.hpp"
#include "shell/presets.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::test {
namespace {

using namespace app;
using enum input::Control;
using character::Mode;

class Attempt : public Play<rooftops::ParkourGame> {
public:
    explicit Attempt(const GameOptions& options = {}) : Play(parkour_entry(), options) {}

    [[nodiscard]] const rooftops::Runner& runner() const { return game().runner(); }
    [[nodiscard]] Mode mode() const { return runner().state.body.mode; }
};

TEST(Race, TheAutopilotFinishesByEveryMove) {
    Result<AutoplayReport> report = autoplay(parkour_entry());
    ASSERT_TRUE(succeeded(report));
    EXPECT_TRUE(report->won);
    for (const char* move : {"vault", "mantle", "climb", "hop", "climb_down", "jumped_off", "catch_ledge"}) {
        EXPECT_GE(report->events[move], 1) << move;
    }
    EXPECT_EQ(report->events["respawned"] + report->events["move_interrupted"] + report->events["stuck"], 0);
    Attempt again;
    EXPECT_TRUE(
        again.wins_watching([&] { return is_out_of_walls(again.runner().controls.view(), again.game().world()); }));
    EXPECT_EQ(again.game().state_hash(), report->state_hash);
    EXPECT_FALSE(autoplay(parkour_entry(), {}, {.zero_inputs = true})->won);
}

TEST(Race, TheOtherRoutesAreQuickerAndEachNeedsItsMoves) {
    const auto race = [](std::uint64_t seed, const std::string& preset, std::initializer_list<const char*> moves = {}) {
        Attempt attempt({.seed = seed});
        EXPECT_TRUE(succeeded(apply_preset_text(preset, attempt.run.game())));
        const bool ended = attempt.play_until(
            [&] { return attempt.game().outcome() == Outcome::won || attempt.count("respawned") > 0; }, 60.0);
        for (const char* move : moves) {
            EXPECT_GE(attempt.count(move), 1) << move;
        }
        return ended && attempt.count("respawned") == 0 ? attempt.run.seconds() : 1e9;
    };
    const double climber = race(1, "");
    ASSERT_LT(climber, 60);
    EXPECT_LT(race(2, "", {"crouch_slide", "wall_run", "ladder", "zip_line", "rope_swing"}), climber);
    EXPECT_LT(race(3, "", {"air_jump", "dash", "zip_line", "rope_swing"}), climber);
    EXPECT_GT(race(2, "[wall_run]\nduration = 0\n"), 60);
    EXPECT_GT(race(2, "[rope_swing]\nmax_length = 0\n"), 60);
    EXPECT_GT(race(3, "[dash]\ndistance = 0\n"), 60);
    EXPECT_GT(race(3, "[air_jump]\ncount = 0\n"), 60);
}

TEST(Race, TheGhostRunsTheBestRunAgain) {
    Attempt attempt({.seed = 2});
    EXPECT_FALSE(attempt.game().ghost());
    std::vector<Position> way;
    ASSERT_TRUE(attempt.play_until([&] {
        way.push_back(attempt.runner().feet());
        return attempt.game().outcome() == Outcome::won;
    }));
    EXPECT_TRUE(attempt.shows("your best"));
    attempt.hold({key_r}, 2);
    attempt.hold({key_s}, 10);
    attempt.wait(590);
    EXPECT_TRUE(within(0.3f, attempt.game().ghost().value().feet, way.at(600)));
}

TEST(Race, TheBestRunIsSavedAndADamagedFileIsNamed) {
    const ScratchFolder folder;
    const std::string path = folder.path("new/best.snapshot");
    const auto run_of = [](float seconds) {
        rooftops::TimedRun run;
        run.extend({.pose = {{seconds, 0, 0}}, .height = 1}, seconds);
        return run;
    };
    EXPECT_TRUE(rooftops::BestRun(path).offer(run_of(20)));
    EXPECT_FALSE(rooftops::BestRun(path).offer(run_of(30)));
    EXPECT_TRUE(rooftops::BestRun(path).offer(run_of(10)));
    const rooftops::BestRun stored(path);
    EXPECT_EQ(stored.error_message(), "");
    EXPECT_EQ(stored.run().value().seconds, 10);
    EXPECT_EQ(stored.run().value().at(5).value().feet.x, 10);

    rooftops::BestRun damaged(folder.write("damaged.snapshot", "no snapshot"));
    EXPECT_FALSE(damaged.run());
    EXPECT_NE(damaged.error_message().find("damaged.snapshot: "), std::string::npos);
    EXPECT_TRUE(damaged.offer(run_of(10)));
    EXPECT_EQ(*io::read_text(folder.path("damaged.snapshot"), 100), "no snapshot");

    rooftops::BestRun other_window(path);
    EXPECT_TRUE(rooftops::BestRun(path).offer(run_of(4)));
    EXPECT_FALSE(other_window.offer(run_of(6)));
    EXPECT_EQ(rooftops::BestRun(path).run().value().seconds, 4);
}

TEST(Race, ATunedRunSetsNoBestTime) {
    Attempt attempt({.seed = 2});
    ASSERT_TRUE(succeeded(apply_preset_text("[look]\ninvert_y = true\n", attempt.run.game())));
    ASSERT_TRUE(attempt.play_until([&] { return attempt.game().outcome() == Outcome::won; }));
    EXPECT_FALSE(attempt.game().best().run());
    EXPECT_FALSE(attempt.shows("your best"));
}

TEST(Race, WithAnyMoveSwitchedOffTheAutopilotFails) {
    for (const char* move : {"allow_vault", "allow_mantle", "allow_climb", "allow_hop", "allow_climb_down",
                             "allow_wall_jump", "allow_hang", "catch_ledges"}) {
        Attempt attempt;
        ASSERT_TRUE(succeeded(apply_preset_text("[moves]\n" + std::string(move) + " = false\n", attempt.run.game())));
        EXPECT_FALSE(attempt.play_until([&] { return attempt.game().outcome() == Outcome::won; }, 60.0)) << move;
    }
}

TEST(Race, KeysMoveRelativeToTheCameraAndStartTheClock) {
    Attempt attempt;
    attempt.wait(30);
    EXPECT_TRUE(attempt.shows("0:00.0"));
    attempt.virtual_input.hold(mouse_motion, Vec2{600, 0});
    attempt.wait(2);
    attempt.hold({key_w}, 40);
    EXPECT_TRUE(within(0.05f, attempt.runner().state.body.velocity, {5, 0, 0}));
    EXPECT_TRUE(within(0.01f, forward_of(attempt.runner().state.body.pose.rotation), unit_x));
    EXPECT_TRUE(attempt.shows("0:00.6"));
}

TEST(Race, PromptsForTheMoveOnOfferAndExplainsARefusal) {
    Attempt attempt;
    EXPECT_FALSE(attempt.shows("F:  Vault"));
    attempt.hold({key_w}, 100);
    EXPECT_TRUE(attempt.shows("F:  Vault"));
    ASSERT_TRUE(attempt.play_until([&] { return attempt.count("vault") == 2; }));
    for (int steps = 0; steps < 600 && attempt.runner().feet().z > -18.5; ++steps) {
        const Vec3 way = flatten(Position{4, 0, -19} - attempt.runner().feet(), unit_y);
        attempt.runner().controls.steer(std::abs(way.x) > 0.2f ? unit_x * way.x : -unit_z, attempt.virtual_input);
        attempt.wait(1);
    }
    attempt.hold({key_f}, 2);
    EXPECT_TRUE(attempt.shows("the surface is not climbable"));
    attempt.wait(150);
    EXPECT_FALSE(attempt.shows("the surface is not climbable"));
    attempt.run.debug = true;
    EXPECT_TRUE(attempt.shows("Climb: the surface is not climbable"));
}

TEST(Race, PromptsAndHintsNameTheKeysThatThePlayerHasChosen) {
    Attempt attempt;
    input::InputMap map = attempt.game().mapper()->map();
    std::ranges::find(map.contexts.front().bindings, key_f, &input::Binding::control)->control = key_g;
    attempt.game().mapper()->set_map(map);
    attempt.hold({key_w}, 100);
    EXPECT_TRUE(attempt.shows("G:  Vault"));
    EXPECT_TRUE(attempt.shows("WASD move    Space jump    G vault, mantle, climb"));
    attempt.press({pad_north});
    EXPECT_TRUE(attempt.shows("West:  Vault"));
}

TEST(Race, KeepsAPressThatIsALittleEarly) {
    for (const int run_up : {40, 60}) {
        Attempt attempt;
        attempt.hold({key_w}, run_up);
        ASSERT_FALSE(attempt.runner().offer());
        attempt.hold({key_w, key_f}, 1);
        attempt.hold({key_w}, 70);
        EXPECT_EQ(attempt.count("vault"), run_up == 60 ? 1 : 0);
    }
}

TEST(Race, TheSameKeysClimbAndHopOnAWallAndWalkAndJumpAfterIt) {
    Attempt attempt;
    ASSERT_TRUE(attempt.play_until([&] { return attempt.count("climb") == 1; }));
    const input::Mapper& mapper = attempt.runner().controls.mapper;
    EXPECT_TRUE(mapper.is_active("on_wall"));
    const Position mounted = attempt.runner().feet();
    const int jumps = attempt.count("jumped");
    attempt.hold({key_w}, 30);
    EXPECT_GT(attempt.runner().feet().y, mounted.y + 0.3);
    attempt.hold({key_d, key_space}, 35);
    EXPECT_EQ(attempt.count("hop"), 1);
    EXPECT_EQ(attempt.count("jumped"), jumps);

    attempt.hold({key_f}, 60);
    EXPECT_FALSE(mapper.is_active("on_wall"));
    EXPECT_EQ(attempt.count("entered_climb"), 1);
    EXPECT_EQ(attempt.count("left_climb"), 1);
    attempt.hold({key_s}, 20);
    EXPECT_GT(attempt.runner().feet().z, mounted.z + 0.5);
    attempt.hold({key_space}, 2);
    EXPECT_EQ(attempt.count("jumped"), jumps + 1);
}

TEST(Race, AWallBehindBringsTheCameraIn) {
    Attempt attempt;
    attempt.wait(60);
    EXPECT_NEAR(attempt.runner().controls.orbit().boom, 4, 0.01);
    ASSERT_TRUE(attempt.play_until([&] { return attempt.count("mantle") == 1; }));
    attempt.hold({key_w}, 30);
    attempt.virtual_input.hold(mouse_motion, Vec2{1200, 0});
    attempt.wait(60);
    ASSERT_LT(attempt.runner().feet().z, -36.0);
    EXPECT_LT(attempt.runner().controls.orbit().boom, 2);
}

TEST(Race, ThePushThatLedOverAnEdgeDoesNotClimbBackUp) {
    Attempt attempt;
    ASSERT_TRUE(attempt.play_until([&] { return attempt.runner().state.moves.move == parkour::Move::climb_down; }));
    attempt.hold({key_w}, 120);
    EXPECT_EQ(attempt.mode(), Mode::climbing);
    EXPECT_GT(forward_of(attempt.runner().controls.orbit().heading).z, 0.6f);  // The camera has come round.
    attempt.wait(2);
    attempt.hold({key_w}, 90);
    EXPECT_EQ(attempt.mode(), Mode::walking);
}

TEST(Race, AFallGoesBackToTheLastFootingAndAFinishCanBeRunAgain) {
    Attempt attempt;
    ASSERT_TRUE(attempt.play_until([&] { return attempt.game().reached() == 3; }));
    attempt.hold({key_f}, 130);
    EXPECT_EQ(attempt.count("respawned"), 1);
    EXPECT_EQ(attempt.game().reached(), 2U);
    EXPECT_TRUE(within(0.05f, attempt.runner().feet(), attempt.game().course().checkpoints[1].pose.position));
    ASSERT_TRUE(attempt.play_until([&] { return attempt.game().outcome() == Outcome::won; }));
    EXPECT_TRUE(attempt.shows("Course complete"));
    attempt.hold({key_r}, 2);
    EXPECT_TRUE(attempt.shows("0/2     0:00.0     best 0:"));
}

TEST(Race, PlaysInALevelFile) {
    const ScratchFolder folder;
    const std::string level =
        folder.write("yard.obj",
                     "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nv -9 4 -9\nv -9 4 9\nv 9 4 9\nv 9 4 -9\n"
                     "f 1 2 3 4\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n");
    Attempt attempt({.level = level});
    attempt.hold({key_w}, 240);
    attempt.hold({key_f}, 40);
    EXPECT_EQ(attempt.mode(), Mode::climbing);
    EXPECT_EQ(attempt.game().outcome(), Outcome::playing);
    EXPECT_TRUE(failed_with(start_game(parkour_entry(), {.level = level + ".obj"}), "yard.obj.obj"));
}

TEST(RaceFigure, HasItsHandsOnTheCableAndTheRope) {
    Play<rooftops::ParkourGame> race(parkour_entry(), {.seed = 2});
    const rooftops::Runner& runner = race.game().runner();
    const int wrist = find_humanoid(animation::standard_skeleton())->of(animation::Role::left_hand);
    const auto expect_grip = [&]<class Move>() {
        int steps = 0;
        ASSERT_TRUE(race.play_until([&] { return runner.all.is_in<Move>() && ++steps > 20; }));
        const Position hand = to_world(runner.figure.pose(1.0f), runner.figure.animator().pose()[wrist].translation);
        EXPECT_TRUE(within(0.07f, hand, runner.all.of<Move>().hands)) << Move::name;
    };
    expect_grip.operator()<moves::ZipLine>();
    expect_grip.operator()<moves::RopeSwing>();
}

TEST(RaceWindow, RealKeysRunAndVault) {
    GAMBOL_SKIP_WITHOUT_WINDOW();
    WindowSession window({"play", "parkour"});
    ASSERT_TRUE(window.wait_for("screen", "playing"));
    window.key_down("w");
    ASSERT_TRUE(window.wait_until([&] { return window.number("offer") == 1; }));
    window.press("f");
    EXPECT_TRUE(window.wait_until([&] { return window.number("events.vault") == 1; }));
    window.key_up("w");
    window.move_mouse_by(200, 0);
    EXPECT_TRUE(window.wait_until([&] { return window.number("yaw") < -20; }));
}

}  // namespace
}  // namespace gambol::test
