#include <algorithm>

#include "parkour/runner.hpp"

namespace gambol::test {
namespace {

class Ledges : public ParkourTest {
public:
    Ledges() { add_floor(); }

    static parkour::Settings catching() {
        parkour::Settings settings = parkour::runner_preset();
        settings.moves.catch_ledges = true;
        return settings;
    }

    /// Jumps at the ledge ahead, and says whether the runner ends hanging from it.
    static bool jump_and_catch(Runner& runner) {
        runner.input = {.move = -unit_z, .jump = true};
        runner.run_until(2, [&] { return runner.mode() == "hanging"; });
        runner.input.move = {};
        runner.finish_move();
        return runner.mode() == "hanging";
    }
};
GAMBOL_ON_EVERY_BACKEND(Ledges);

TEST_P(Ledges, AClimberMantlesAsItsHandsReachTheTop) {
    add_wall(0.7, 4);
    Runner runner(*this);
    runner.traverse();
    runner.input.move = unit_y;
    ASSERT_TRUE(runner.run_until(4, [&] { return runner.mode() == "mantling"; }));
    EXPECT_NEAR(runner.center().y, 2.86, 0.03);
    runner.input.move = {};
    runner.finish_move();
    EXPECT_EQ(runner.mode(), "walking");
    EXPECT_NEAR(runner.feet().y, 4, 0.03);
    EXPECT_LT(runner.feet().z, -1.1);
    EXPECT_EQ(runner.count(EventType::entered_climb), 1);
    EXPECT_EQ(runner.count(EventType::left_climb), 1);
}

TEST_P(Ledges, AClimberMantlesOverAnOverhang) {
    for (const float lean : {10.0f, 20.0f, 30.0f, 34.0f, 38.0f, 40.0f}) {
        for (const parkour::Settings& settings : {parkour::Settings{}, parkour::runner_preset()}) {
            SCOPED_TRACE(testing::Message() << lean << " degrees, radius " << settings.body.radius);
            const float out = 4 * std::tan(radians(lean));
            const float clear_of_head = (settings.body.radius + 0.05f) / std::cos(radians(lean));
            const float foot = -clear_of_head - out * 1.5f / 4;
            ConvexShape cliff;
            for (const float x : {-5.0f, 5.0f}) {
                cliff.points.insert(cliff.points.end(), {{x, 0, foot}, {x, 4, foot + out}, {x, 4, -6}, {x, 0, -6}});
            }
            const BodyId body = add_shape(cliff);
            Runner runner(*this, {}, settings);
            ASSERT_EQ(runner.traverse(), Move::climb);
            runner.climb({0, 1}, 7.0f);
            EXPECT_EQ(runner.mode(), "walking") << runner.state.moves.ledge_refusal;
            EXPECT_NEAR(runner.feet().y, 4, 0.03);
            stage().remove(body);
        }
    }
}

TEST_P(Ledges, ProbesPassTheBodysOwnProxyThoughItsFilterIsFull) {
    add_wall(0.7, 1.2);
    Runner runner(*this);
    runner.input.self = add_platform({0, 1, 0}, {0.5f, 1.9f, 0.5f});
    runner.input.filter.ignored.resize(runner.input.filter.ignored.capacity());
    EXPECT_EQ(runner.check(Move::mantle).refusal, Reason::none);
}

TEST_P(Ledges, AnIdleClimberDoesNotMantle) {
    add_wall(0.7, 4);
    Runner runner(*this);
    runner.traverse();
    runner.lift_to(3);
    runner.run(1.0f);
    EXPECT_EQ(runner.mode(), "climbing");
    EXPECT_TRUE(runner.check(Move::mantle));
}

TEST_P(Ledges, ALowCeilingRefusesTheMantleOnceAndTheClimberWaits) {
    add_wall(0.7, 4);
    add_block({-5, 5, -5}, {5, 5.2, -0.7});
    Runner runner(*this);
    runner.traverse();
    runner.climb({0, 1}, 5.0f);
    EXPECT_EQ(runner.mode(), "climbing");
    EXPECT_EQ(runner.count(EventType::move_refused), 1);
    EXPECT_EQ(describe(runner.last(EventType::move_refused).reason), "no headroom at the landing");
    runner.climb({0, -1}, 4.0f);
    EXPECT_EQ(runner.mode(), "walking");
}

TEST_P(Ledges, WhatIsTooDeepToVaultAndTooLowToClimbIsMantled) {
    add_wall(0.8, 1.55, 6);
    Runner runner(*this);
    EXPECT_EQ(runner.traverse(), Move::mantle);
    EXPECT_EQ(runner.mode(), "walking");
    EXPECT_NEAR(runner.feet().y, 1.55, 0.03);
    EXPECT_EQ(runner.count(EventType::entered_climb), 0);
}

TEST_P(Ledges, AMantleEasesDownWhenWhatItWouldLandOnGoesAway) {
    add_wall(0.7, 1.4);
    const BodyId plank = add_block({-1, 1.4, -2}, {1, 1.55, -1});
    Runner runner(*this);
    ASSERT_EQ(runner.press(), Move::mantle);
    ASSERT_NEAR(runner.last(EventType::move_started).target.y, 1.55, 0.03);
    runner.run(0.2f);
    stage().remove(plank);
    double before = 0;
    while (runner.mode() == "mantling") {
        before = runner.feet().y;
        runner.step();
    }
    EXPECT_NEAR(runner.feet().y, 1.4, 0.03);
    EXPECT_NEAR(runner.feet().y, before, 0.01) << "the last step is no jolt";
    EXPECT_TRUE(within(0.03f, runner.feet(), runner.last(EventType::move_finished).target));
}

TEST_P(Ledges, ARunnerDoesNotStallAsItMantles) {
    add_wall(1.2, 1.5, 6);
    Runner runner(*this);
    runner.state.body.velocity = {0, 0, -5};
    ASSERT_EQ(runner.press(), Move::mantle);
    EXPECT_NEAR(length(runner.state.body.velocity), 5, 0.3);
}

TEST_P(Ledges, ALowBlockIsTooLowToClimbAndNotTooGentle) {
    add_wall(0.5, 0.4);
    const Runner runner(*this, {}, parkour::Settings{});
    EXPECT_EQ(runner.check(Move::climb).refusal, Reason::too_low);
}

TEST_P(Ledges, AMantleNeedsWalkableGround) {
    add_shape(ConvexShape{{{-5, 0, -0.7f},
                           {5, 0, -0.7f},
                           {-5, 1, -0.7f},
                           {5, 1, -0.7f},
                           {-5, 0, -4},
                           {5, 0, -4},
                           {-5, 5.4f, -4},
                           {5, 5.4f, -4}}});
    Runner runner(*this);
    EXPECT_FALSE(runner.check(Move::mantle));
    runner.settings.body.max_slope = 58;
    EXPECT_TRUE(runner.check(Move::mantle));
}

TEST_P(Ledges, NoMantleGoesThroughSlats) {
    add_block({1, 0, -5}, {5, 2.1, 5});
    std::vector<BodyId> slats;
    slats.reserve(6);
    for (int slat = 0; slat < 6; ++slat) {
        slats.push_back(add_block({-2 + 0.5 * slat, 2, -5}, {-1.9 + 0.5 * slat, 2.1, 5}));
    }
    Runner runner(*this, {0.6, 0, 0}, {.moves = {.allow_climb = false, .mantle_reach = 2.25f}});
    runner.state.body.pose.rotation = yawed(-90);
    const Pose before = runner.state.body.pose;
    EXPECT_EQ(runner.traverse(), Move::none);
    EXPECT_EQ(runner.state.body.pose, before);
    EXPECT_GE(runner.count(EventType::move_refused), 1);
    for (const BodyId slat : slats) {
        stage().remove(slat);
    }
    EXPECT_EQ(runner.traverse(), Move::mantle);
    EXPECT_NEAR(runner.feet().y, 2.1, 0.03);
}

TEST_P(Ledges, ASwimmerGetsOutOntoAQuay) {
    add_block({-9, 0, -0.7}, {9, 4, 9}, {.tags = tag::water});
    add_wall(0.7, 4.2);
    Runner runner(*this, {0, 2.6, 0});
    runner.run(1.0f);
    ASSERT_EQ(runner.mode(), "swimming");
    EXPECT_NE(runner.traverse(), Move::none);
    runner.climb({0, 1}, 2.0f);
    EXPECT_EQ(runner.mode(), "walking");
    EXPECT_NEAR(runner.feet().y, 4.2, 0.03);
}

TEST_P(Ledges, ClimbingDownEndsFacingTheWall) {
    add_block({-5, 0, -0.3}, {5, 5, 5});
    Runner runner(*this, {0, 5, 0});
    EXPECT_EQ(runner.traverse(), Move::climb_down);
    runner.run(1.0f);
    EXPECT_EQ(runner.mode(), "climbing");
    EXPECT_LT(degrees_between(runner.forward(), unit_z), 1);
    EXPECT_TRUE(within(0.03f, runner.center(), {0, 3.86, -0.73}));
}

TEST_P(Ledges, ClimbingDownIsRefusedForASmallDropAndAwayFromTheEdge) {
    add_block({-5, 0, -0.3}, {5, 1, 5});
    add_block({15, 0, -0.5}, {25, 5, 5});
    EXPECT_EQ(Runner(*this, {0, 1, 0}).check(Move::climb_down).refusal, Reason::drop_too_small);
    EXPECT_EQ(Runner(*this, {20, 5, 0}).check(Move::climb_down).refusal, Reason::nothing_there);
}

TEST_P(Ledges, ClimbingDownFromABridgeEndsHangingAndUpMantlesBack) {
    add_block({-5, 4.8, -0.3}, {5, 5, 2});
    Runner runner(*this, {0, 5, 0});
    EXPECT_EQ(runner.traverse(), Move::climb_down);
    runner.run(1.0f);
    EXPECT_EQ(runner.mode(), "hanging");
    runner.climb({0, 1}, 1.2f);
    EXPECT_EQ(runner.mode(), "walking");
    EXPECT_NEAR(runner.feet().y, 5, 0.03);
}

TEST_P(Ledges, AJumpCatchesALedgeOnlyIfThatIsSwitchedOn) {
    add_block({-5, 3.8, -4}, {5, 4, -1});
    Runner plain(*this);
    EXPECT_FALSE(jump_and_catch(plain));
    Runner runner(*this, {}, catching());
    ASSERT_TRUE(jump_and_catch(runner));
    runner.run(2.0f);
    EXPECT_TRUE(within(0.03f, runner.center(), {0, 2.86, -0.57}));
    runner.input.move = -unit_z;
    runner.press();
    runner.run(0.6f, [&] { ASSERT_EQ(runner.mode(), "falling"); });
}

TEST_P(Ledges, AHangingBodyShimmiesRoundACornerAndStopsAtAWall) {
    add_block({-5, 3.8, -4}, {1.5, 4, -1});
    add_block({-5, 0, -5}, {5, 8, -4}, {.tags = tag::no_climb});
    Runner runner(*this, {}, catching());
    ASSERT_TRUE(jump_and_catch(runner));
    runner.climb({1, 0}, 1.0f);
    EXPECT_TRUE(within(0.03f, runner.state.body.velocity, unit_x));
    runner.climb({1, 0}, 6.0f, [&] { ASSERT_EQ(runner.mode(), "hanging"); });
    EXPECT_TRUE(within(0.03f, runner.center(), {1.93, 2.86, -3.57}));
    EXPECT_LT(degrees_between(runner.forward(), -unit_x), 1);
}

TEST_P(Ledges, AHangingBodyClimbsDownAWallUnderItsLedge) {
    add_wall(1, 4);
    Runner runner(*this, {}, catching());
    ASSERT_TRUE(jump_and_catch(runner));
    runner.climb({0, -1}, 3.0f, [&] { ASSERT_NE(runner.mode(), "falling"); });
    EXPECT_EQ(runner.mode(), "walking");
}

TEST_P(Ledges, AHangingBodyShimmiesRoundAnInsideCorner) {
    add_block({-5, 3.8, -2}, {3, 4, -1});
    add_block({2, 3.8, -1}, {3, 4, 6});
    Runner runner(*this, {}, catching());
    ASSERT_TRUE(jump_and_catch(runner));
    runner.climb({1, 0}, 5.0f, [&] { ASSERT_EQ(runner.mode(), "hanging"); });
    EXPECT_NEAR(runner.center().x, 1.57, 0.03);
    EXPECT_GT(runner.center().z, 1);
    EXPECT_LT(degrees_between(runner.forward(), unit_x), 1);
}

TEST_P(Ledges, AHangingBodyHopsAlongUpAndDown) {
    add_block({-9, 0, -4}, {9, 9, -1.2}, {.tags = tag::no_climb});
    add_block({-5, 3.8, -1.2}, {5, 4, -1});
    add_block({-5, 4.8, -1.2}, {5, 5, -1});
    Runner runner(*this, {}, catching());
    runner.settings.body.jump_speed = 6.4f;
    ASSERT_TRUE(jump_and_catch(runner));
    for (const auto& [stick, end] : {std::pair{Vec2{1, 0}, Position{1.2, 2.86, -0.57}},
                                     {{0, 1}, {1.2, 3.86, -0.57}},
                                     {{-1, 0}, {0, 3.86, -0.57}},
                                     {{0, -1}, {0, 2.86, -0.57}}}) {
        ASSERT_EQ(runner.hop(stick), Move::hop) << end;
        EXPECT_EQ(runner.mode(), "hanging");
        EXPECT_TRUE(within(0.03f, runner.center(), end));
    }
}

TEST_P(Ledges, AHangingBodyLeapsOverAGapBesideItUnlessThatIsTooWide) {
    add_block({-0.5, 3.8, -2}, {0.5, 4, -1});
    add_block({2.2, 4.1, -2.2}, {5, 4.3, -1.2});
    add_block({-5, 3.8, -2}, {-3, 4, -1});
    Runner runner(*this, {}, catching());
    ASSERT_TRUE(jump_and_catch(runner));
    EXPECT_EQ(runner.hop({-1, 0}), Move::none);
    EXPECT_EQ(runner.last(EventType::move_refused).reason, Reason::no_wall);
    ASSERT_EQ(runner.hop({1, 0}), Move::hop);
    EXPECT_EQ(runner.mode(), "hanging");
    EXPECT_TRUE(within(0.1f, runner.center(), {2.4, 3.16, -0.77}));
}

TEST_P(Ledges, AHangingBodyLeapsToALedgeBehindItAndOtherwiseJumpsOff) {
    add_block({-5, 3.8, -2}, {5, 4, -1});
    const BodyId behind = add_platform({0, 3.7, 2.2}, {10, 0.2f, 1}, {0.5f, 0, 0});
    Runner runner(*this, {}, catching());
    ASSERT_TRUE(jump_and_catch(runner));
    runner.input = {.move = unit_z, .jump = true};
    runner.step();
    runner.input = {};
    ASSERT_EQ(runner.finish_move(), Move::hop);
    EXPECT_EQ(runner.state.moves.hold.body, behind);
    EXPECT_NEAR(runner.center().z, 1.27, 0.03);
    EXPECT_LT(degrees_between(runner.forward(), unit_z), 1);
    EXPECT_NEAR(runner.limbs().hands[0].point.y, 3.8, 0.01);

    runner.settings.moves.leap_distance = 1;
    runner.input = {.move = -unit_z, .jump = true};
    runner.step();
    EXPECT_EQ(runner.count(EventType::jumped_off), 1);
}

TEST_P(Ledges, AWallIsTakenHoldOfInTheAirUnlessThatIsSwitchedOff) {
    add_wall(1.5, 12);
    for (const bool allowed : {true, false}) {
        Runner runner(*this);
        runner.settings.moves.allow_air_grab = allowed;
        runner.input = {.move = -unit_z, .jump = true};
        runner.run(0.7f);
        EXPECT_EQ(runner.traverse(), allowed ? Move::climb : Move::none);
        runner.input = {};
        runner.run(1);
        EXPECT_EQ(runner.mode(), allowed ? "climbing" : "walking");
        EXPECT_NEAR(runner.center().y, allowed ? 3.46 : 0.97, 0.03);
    }
}

class Vaults : public ParkourTest {
public:
    Vaults() { add_floor(); }
};
GAMBOL_ON_EVERY_BACKEND(Vaults);

TEST_P(Vaults, PassOverTheHandPointToTheLanding) {
    add_wall(0.8, 1.2, 0.5);
    Runner runner(*this);
    ASSERT_EQ(runner.press(), Move::vault);
    const parkour::Event started = runner.last(EventType::move_started);
    EXPECT_TRUE(within(0.03f, started.hand, {0, 1.2, -1}));
    EXPECT_TRUE(within(0.03f, started.target, {0, 0, -2}));
    ASSERT_TRUE(runner.run_until(1, [&] { return runner.feet().z < -1; }));
    EXPECT_GT(runner.feet().y, 1.2);
    EXPECT_NEAR(progress(runner.state.moves), 0.5, 0.1);
    runner.finish_move();
    EXPECT_EQ(runner.mode(), "walking");
    EXPECT_TRUE(within(0.05f, runner.feet(), {0, 0, -2}));
}

TEST_P(Vaults, ClearAThinFenceAndADeepBox) {
    add_wall(0.55, 0.6, 0.1);
    add_wall(10.8, 1.2, 1.8);
    Runner fence(*this);
    EXPECT_EQ(fence.traverse(), Move::vault);
    EXPECT_LT(fence.feet().z, -1.07);
    Runner box(*this, {0, 0, -10});
    EXPECT_EQ(box.traverse(), Move::vault);
    EXPECT_LT(box.feet().z, -13.02);
    EXPECT_NEAR(box.feet().y, 0, 0.03);
}

TEST_P(Vaults, ClearARailingWithNoThickness) {
    add_quad({-5, 0, -0.8f}, {5, 0, -0.8f}, {5, 1, -0.8f}, {-5, 1, -0.8f});
    Runner runner(*this);
    EXPECT_EQ(runner.traverse(), Move::vault);
    EXPECT_LT(runner.feet().z, -1.22);
}

TEST_P(Vaults, AreRefusedWithNoFloorBeyond) {
    add_block({-5, 0, -1.3}, {5, 9, 5});
    add_block({-5, 9, -1.3}, {5, 10.2, -0.8});
    Runner runner(*this, {0, 9, 0});
    const Pose before = runner.state.body.pose;
    EXPECT_EQ(runner.traverse(), Move::none);
    EXPECT_EQ(runner.state.body.pose, before);
    EXPECT_EQ(runner.last(EventType::move_refused).reason, Reason::no_ground);
}

TEST_P(Vaults, AreRefusedByACrateOnTheLanding) {
    add_wall(0.8, 1.2, 0.5);
    add_box({0, 0.5, -2}, {1, 1, 1});
    Runner runner(*this);
    EXPECT_EQ(runner.check(Move::vault).refusal, Reason::no_room);
    EXPECT_EQ(runner.traverse(), Move::none);
}

TEST_P(Vaults, AreRefusedUnderALowBeam) {
    add_wall(0.8, 1.2, 0.5);
    add_block({-5, 1.9, -1.3}, {5, 5, -0.8});
    EXPECT_EQ(Runner(*this).check(Move::vault).refusal, Reason::path_blocked);
}

TEST_P(Vaults, AreInterruptedByABoxThatAppears) {
    add_wall(0.8, 1.2, 0.5);
    Runner runner(*this);
    runner.press();
    runner.run(0.2f);
    add_box({0, 1.5, -2.2}, {4, 3, 1.2f});
    runner.finish_move();
    EXPECT_EQ(runner.mode(), "falling");
    EXPECT_EQ(runner.count(EventType::move_interrupted), 1);
    EXPECT_EQ(runner.count(EventType::move_finished), 0);
    EXPECT_TRUE(runner.run_until(2, [&] { return is_grounded(runner.state.body); }));
}

TEST_P(Vaults, KeepARunnersSpeed) {
    add_wall(6, 0.9, 0.4);
    Runner runner(*this);
    runner.input.move = -unit_z;
    ASSERT_TRUE(runner.run_until(2, [&] { return static_cast<bool>(runner.check(Move::vault)); }));
    const double from = runner.feet().z;
    runner.press();
    const float duration = runner.state.moves.path.duration;
    runner.finish_move();
    EXPECT_NEAR(ground_speed(runner.state), 5, 0.03);
    EXPECT_NEAR((from - runner.feet().z) / duration, 5, 0.25);
}

TEST_P(Vaults, LandOnTheFloorBehindAnObstacleThatRisesOrSinks) {
    for (const float rise : {-0.6f, 0.15f, 0.6f, 1.0f}) {
        for (const float rate : {30.0f, 144.0f}) {
            SCOPED_TRACE(testing::Message() << rise << " m/s at " << rate << " Hz");
            const BodyId piston = add_platform({0, -0.5, -0.85}, {6, 3, 0.5f}, unit_y * rise);
            Runner runner(*this, {}, parkour::Settings{});
            runner.dt = 1 / rate;
            ASSERT_EQ(runner.traverse(), Move::vault);
            EXPECT_EQ(runner.mode(), "walking");
            EXPECT_TRUE(within(0.03f, runner.feet(), runner.last(EventType::move_finished).target));
            EXPECT_NEAR(runner.feet().y, 0, 0.03);
            EXPECT_NEAR(runner.state.body.velocity.y, 0, 0.03);
            stage().remove(piston);
        }
    }
}

TEST_P(Vaults, WarpAClipOfAnotherLengthOntoTheLanding) {
    add_wall(0.8, 1.2, 0.5);
    Runner runner(*this);
    runner.settings.moves.root_motion = {{Move::vault, 1.0f, {{0, 0, 0}, {0, 0, -0.15f}, {0, 0, -1.5f}}}};
    ASSERT_TRUE(succeeded(validate(runner.settings)));
    runner.press();
    runner.run(0.5f);
    EXPECT_GT(runner.feet().z, -0.3);  // The clip dwells for its first half.
    runner.run(0.45f);
    EXPECT_EQ(runner.finish_move(), Move::vault);
    EXPECT_TRUE(within(0.05f, runner.feet(), {0, 0, -2}));
    EXPECT_EQ(runner.count(EventType::move_started), 1);
    EXPECT_EQ(runner.count(EventType::move_finished), 1);
}

TEST_P(Vaults, FollowTheRunAndNotTheFacing) {
    add_wall(3, 1, 0.5);
    Runner runner(*this);
    runner.settings.body.facing = character::Facing::none;
    runner.state.body.pose.rotation = yawed(100);
    runner.input.move = normalized(Vec3{0.5f, 0, -1});
    ASSERT_TRUE(runner.run_until(2, [&] { return static_cast<bool>(runner.check(Move::vault)); }));
    const Position from = runner.feet();
    ASSERT_EQ(runner.traverse(), Move::vault);
    EXPECT_LT(degrees_between(runner.feet() - from, runner.input.move), 1);
    EXPECT_TRUE(within(0.05f, runner.state.body.velocity, runner.input.move * 5));
}

TEST_P(Vaults, PlayTheClipOfTheNearestHeightAndSpeed) {
    add_block({-2, 0, -1.3}, {2, 0.6, -0.8});
    add_block({8, 0, -1.3}, {12, 1.4, -0.8});
    const auto clip = [](float duration, float height, float speed) {
        return parkour::Clip{Move::vault, duration, {{}, -unit_z}, height, speed};
    };
    for (const auto& [x, speed, duration] : {std::tuple{0.0, 0.0f, 0.6f}, {10.0, 0.0f, 1.1f}, {0.0, 5.0f, 0.4f}}) {
        Runner runner(*this, {x, 0, 0});
        runner.settings.moves.root_motion = {clip(1.1f, 1.3f, 0), clip(0.6f, 0.7f, 0), clip(0.4f, 0.7f, 4)};
        ASSERT_TRUE(succeeded(validate(runner.settings)));
        runner.state.body.velocity = unit_z * -speed;
        ASSERT_EQ(runner.press(), Move::vault);
        EXPECT_EQ(playing_clip(runner.settings.moves, runner.state.moves)->duration, duration);
        runner.run(duration - 2.5f * runner.dt);
        EXPECT_EQ(runner.mode(), "vaulting");
        runner.run(4 * runner.dt);
        EXPECT_EQ(runner.mode(), "walking");
    }
}

TEST_P(Vaults, TuckABodyOfPartsThroughAnOpening) {
    add_wall(0.8, 1, 0.3);
    add_block({-20, 2.5, -1.1}, {20, 6, -0.8});
    Runner runner(*this);
    runner.settings.body.parts = {{{0, 0.4f, 0}, {0, 1.6f, 0}, 0.3f}, {{0, 0.9f, 0.5f}, {0, 1.7f, 0.5f}, 0.2f}};
    ASSERT_EQ(runner.press(), Move::vault);
    EXPECT_TRUE(runner.state.body.tucked);
    runner.finish_move();
    EXPECT_FALSE(runner.state.body.tucked);
    EXPECT_EQ(runner.mode(), "walking");
    EXPECT_LT(runner.feet().z, -1.8);
}

TEST_P(Vaults, ListTheirFiveRaysOnlyWhenAsked) {
    add_wall(0.8, 1.2, 0.5);
    Runner quiet(*this);
    quiet.press();
    EXPECT_TRUE(quiet.output.probes.empty());
    Runner runner(*this);
    runner.settings.moves.debug_probes = true;
    runner.press();
    for (int ray = 1; ray <= 5; ++ray) {
        const Position from{0, 1.97, -1.0 * ray};
        EXPECT_TRUE(std::ranges::any_of(runner.output.probes, [&](const parkour::Probe& probe) {
            return probe.kind == parkour::Probe::Kind::ray && distance(probe.from, from) < 0.01f &&
                   distance(probe.to, from - unit_y * static_cast<float>(ray)) < 0.01f;
        })) << ray;
    }
}

}  // namespace
}  // namespace gambol::test
