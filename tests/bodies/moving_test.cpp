#include "bodies/ship.hpp"

namespace gambol::test {
namespace {

using character::EventType;
using character::Mode;

using CompoundShape = ShipTest;
GAMBOL_ON_EVERY_BACKEND(CompoundShape);

TEST_P(CompoundShape, AShipFliesThroughASlotThatItsOutlineFits) {
    add_opening(6.2f, 0.6f);
    ship.settings.height = 2.0f;
    EXPECT_EQ(colliding_parts(ship.settings, 2.0f).size(), 2U);
    ship.input.move = -unit_z;
    run(2.0f);
    EXPECT_TRUE(within(tolerance, ship.position(), {0.0, 0.0, -11.1}));
}

TEST_P(CompoundShape, TheRootCapsuleStopsItThereOnlyIfAskedTo) {
    add_opening(6.2f, 0.6f);
    ship.settings.height = 2.0f;
    ship.settings.root_collides = true;
    move(unit_z * -10.0f);
    EXPECT_GT(ship.position().z, -5.0);
    ASSERT_FALSE(ship.output.blockers.empty());
    EXPECT_EQ(ship.output.blockers[0].part, 2);
}

TEST_P(CompoundShape, AWalkerRestsOnItsLowestPart) {
    add_wall(-unit_y, 1.0f);
    ship.settings = {
        .radius = 0.42f, .height = 1.92f, .parts = {moved(wing, unit_y)}, .root_collides = true, .skin = 0.001f};
    ship.input.mode = Mode::falling;
    run(1.0f);
    EXPECT_TRUE(ship.grounded());
    EXPECT_NEAR(center_of(ship.state).y, -1.0 + 0.96, tolerance);

    ship.settings.root_collides = false;
    run(1.0f);
    EXPECT_TRUE(ship.grounded());
    EXPECT_NEAR(ship.position().y, -1.75, tolerance);
}

TEST_P(CompoundShape, PartsThatOverlapEachOtherCauseNoDrift) {
    ship.settings.parts.push_back(moved(hull, unit_x * 0.1f));
    run(1.0f);
    EXPECT_EQ(ship.position(), Position{});
}

TEST_P(CompoundShape, EveryPartPassesAnIgnoredWall) {
    ship.input.filter.ignored = {add_wall(-unit_z, 5.0f)};
    move(unit_z * -20.0f);
    EXPECT_TRUE(ship.output.blockers.empty());
    EXPECT_NEAR(ship.position().z, -20.0, tolerance);
}

TEST_P(CompoundShape, WithNoPartsTheRootCapsuleIsSwept) {
    add_wall(-unit_z, 5.0f);
    ship.settings.parts.clear();
    ship.settings.radius = 0.42f;
    move(unit_z * -20.0f);
    EXPECT_NEAR(ship.position().z, -4.58, tolerance);
}

using CompoundMove = ShipTest;
GAMBOL_ON_EVERY_BACKEND(CompoundMove);

TEST_P(CompoundMove, TheEarliestHitLimitsItInEitherOrderOfParts) {
    add_wall(-unit_z, 5.0f);
    for (const mover::Parts& parts : {mover::Parts{hull, wing}, mover::Parts{wing, hull}}) {
        start_again();
        ship.settings.parts = parts;
        move(unit_z * -20.0f);
        EXPECT_TRUE(within(tolerance, ship.position(), {0.0, 0.0, -3.0}));
    }
}

TEST_P(CompoundMove, AHitHalfwayAllowsHalfOfBothMoveAndTurn) {
    add_wall(unit_y, 1.25f);
    ship.settings.max_slides = 0;
    move(unit_y * 2.0f, 40.0f);
    EXPECT_NEAR(ship.output.fraction, 0.5f, 0.003f);
    EXPECT_TRUE(within(tolerance, ship.position(), {0.0, 1.0, 0.0}));
    EXPECT_NEAR(yaw(), 20.0f, 0.1f);
}

TEST_P(CompoundMove, TheResultNamesThePartBodyPointNormalAndFraction) {
    const BodyId post = add_solid({2.0, 0.0, -4.1}, {0.2f, 4.0f, 0.2f});
    move(unit_z * -1.0f);
    EXPECT_EQ(ship.output.fraction, 1.0f);
    EXPECT_TRUE(ship.output.blockers.empty());

    move(unit_z * -5.0f);
    ASSERT_FALSE(ship.output.blockers.empty());
    const mover::Contact& hit = ship.output.blockers[0];
    EXPECT_EQ(hit.part, 1);
    EXPECT_EQ(hit.body, post);
    EXPECT_TRUE(within(0.101f, hit.point, {2.0, 0.0, -4.0}));
    EXPECT_TRUE(within(0.001f, hit.normal, unit_z));
    EXPECT_NEAR(ship.output.fraction, 2.75f / 5.0f, 0.001f);
}

TEST_P(CompoundMove, WhatIsLeftSlidesAlongTheSurface) {
    add_wall(-unit_z, 5.0f);
    ship.input.move = heading(-45.0f);
    run(2.0f);
    const Position before = ship.position();
    run(1.0f);
    EXPECT_TRUE(within(0.02f, ship.position() - before, {4.24f, 0.0f, 0.0f}));
    EXPECT_TRUE(within(0.02f, ship.state.velocity, {4.24f, 0.0f, 0.0f}));
}

TEST_P(CompoundMove, OnlyTheContactThatOpposesItBlocksInACorner) {
    const BodyId ahead = add_wall(-unit_z, 3.0f);
    add_wall(unit_x, 4.0f);
    move({5.0f, 0.0f, -5.0f});
    ASSERT_TRUE(within(tolerance, ship.position(), {1.0, 0.0, -1.0}));
    move({0.1f, 0.0f, -1.0f});
    ASSERT_FALSE(ship.output.blockers.empty());
    EXPECT_EQ(ship.output.blockers[0].body, ahead);

    move({-2.0f, 0.0f, 2.0f});
    EXPECT_EQ(ship.output.fraction, 1.0f);
    EXPECT_TRUE(within(tolerance, ship.position(), {-1.0, 0.0, 1.0}));
}

TEST_P(CompoundMove, AWingInTwoWallsOfACornerIsFreedByTheShortWay) {
    add_wall(unit_x, 2.9f);
    add_wall(unit_y, 0.15f);
    ASSERT_NEAR(depth(), 0.1, 1e-4);
    ship.run(3.0f * ship.dt);
    EXPECT_EQ(depth(), 0.0);
    EXPECT_TRUE(within(tolerance, ship.position(), {-0.1, -0.1, 0.0}));
}

TEST_P(CompoundMove, FreeingOnePartBuriesNoOther) {
    // The wing's shortest way out is down, where the hull has no room.
    add_solid({3.8, 1.2, 0.0}, {2.0f, 2.0f, 2.0f});
    add_solid({0.0, -0.76, 1.5}, {2.0f, 1.0f, 0.6f});
    ASSERT_GT(depth(), 0.04);
    ship.run(3.0f * ship.dt);
    EXPECT_EQ(depth(), 0.0);
    EXPECT_EQ(ship.state.freedom, mover::OverlapStatus::free);
    EXPECT_LT(distance(ship.position(), {}), 0.25f);
}

TEST_P(CompoundMove, NegligibleMotionMakesNoSweep) {
    add_wall(-unit_z, 2.001f);
    run(0.1f);
    EXPECT_EQ(ship.output.stats.sweeps, 0);
    move(unit_x * 3e-6f);
    EXPECT_EQ(ship.output.stats.sweeps, 0);
    move(unit_x * 1e-5f);
    EXPECT_EQ(ship.output.stats.sweeps, 1);
}

TEST_P(CompoundMove, WithSweepingOffItArrivesBeyondAWall) {
    add_wall(-unit_z, 5.0f);
    ship.settings.sweep = false;
    move(unit_z * -20.0f, 30.0f);
    EXPECT_TRUE(within(1e-5f, ship.position(), {0.0, 0.0, -20.0}));
    EXPECT_NEAR(yaw(), 30.0f, 0.001f);
}

TEST_P(CompoundMove, APlaneHoldsItThroughSlidesAndPushes) {
    // Both the slab that it starts in and the one that it meets lean out of the plane.
    add_solid({0.0, -1.0, 0.0}, {8.0f, 1.0f, 1.0f}, from_axis_angle(unit_x, 0.5f));
    add_solid({0.0, 6.0, 0.0}, {30.0f, 1.0f, 30.0f}, from_euler({0.4f, 0.0f, 0.4f}));
    ship.settings.constraint_plane = unit_z;
    ship.state.pose.position.y = -0.2;
    ASSERT_GT(depth(), 0.05);
    ship.input.move = {0.0f, 0.8f, 0.6f};
    run(3.0f);
    EXPECT_GT(ship.position().x, 1.0);
    EXPECT_NEAR(ship.position().z, 0.0, 1e-6);
}

TEST_P(CompoundMove, SixteenPartsInOpenSpaceNeedOneQueryAndNoPartSweep) {
    add_wall(-unit_y, 20.0f);
    while (ship.settings.parts.size() < 16) {
        ship.settings.parts.push_back(moved(hull, unit_x * (0.1f * static_cast<float>(ship.settings.parts.size()))));
    }
    ship.input.move = unit_x;
    ship.input.turn = unit_y;
    run(0.5f);
    EXPECT_EQ(ship.output.stats.broad_queries, 1);
    EXPECT_EQ(ship.output.stats.sweeps, 1);
    EXPECT_EQ(ship.output.stats.part_sweeps, 0);
}

TEST_P(CompoundMove, AWingPushesACrateUnlessPushingIsOff) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor(-0.5);
    const BodyId crate = add_crate({2.0, 0.0, -2.0}, splat(1.0f), 10.0f);
    ship.input.move = unit_z * -0.5f;
    ship.settings.push_bodies = false;
    ship.run(1.0f);
    EXPECT_NEAR(pose_of(crate).position.z, -2.0, tolerance);
    EXPECT_NEAR(ship.position().z, -1.25, 0.01);

    ship.settings.push_bodies = true;
    ship.run(1.5f);
    EXPECT_LT(pose_of(crate).position.z, -2.5);
}

TEST_P(CompoundMove, AWingTipEntersAndLeavesATriggerOnce) {
    const BodyId trigger = add_box({3.3, 0.0, -4.0}, splat(1.0f), {}, {tag::trigger});
    add_box({3.6, 0.0, -7.0}, splat(1.0f), {}, {tag::trigger});  // Just out of reach.
    ship.input.move = -unit_z;
    run(2.0f);
    EXPECT_EQ(ship.count(EventType::entered_trigger), 1);
    EXPECT_EQ(ship.count(EventType::left_trigger), 1);
    EXPECT_EQ(ship.last(EventType::entered_trigger).body, trigger);
}

TEST_P(CompoundMove, APodOnTheWingTipAloneGetsWet) {
    ship.settings.parts.push_back(moved(hull, unit_x * 2.75f));
    add_box({3.0, 0.0, 0.0}, splat(2.0f), {}, {tag::water});
    ship.step();
    EXPECT_GT(ship.state.immersion, 0.0f);
    EXPECT_LT(ship.state.immersion, 0.5f);
    move(unit_x * -2.0f);
    EXPECT_EQ(ship.state.immersion, 0.0f);
}

using CompoundModes = ShipTest;
GAMBOL_ON_EVERY_BACKEND(CompoundModes);

TEST_P(CompoundModes, AFlyerHoldsItsHeight) {
    ship.input.move = unit_x;
    run(1.0f);
    EXPECT_GT(ship.position().x, 4.0);
    EXPECT_EQ(ship.position().y, 0.0);
}

TEST_P(CompoundModes, AJumpPeaksAsACapsulesDoes) {
    add_wall(-unit_y, 0.25f);
    ship.settings.jump_speed = 6.0f;
    ship.settings.gravity = 9.8f;
    ship.input.mode = Mode::walking;
    run(0.2f);
    ship.input.jump = true;
    Spread height;
    ship.run(1.5f, [&] { height.add(ship.position().y); });
    EXPECT_NEAR(height.width(), 1.84, 0.05);
    EXPECT_TRUE(ship.grounded());
}

TEST_P(CompoundModes, AFallingWingCatchesOnALedge) {
    const BodyId ledge = add_solid({4.5, -3.0, 0.0}, {4.0f, 2.0f, 4.0f});
    ship.input.mode = Mode::falling;
    run(2.0f);
    EXPECT_EQ(ship.state.ground.body, ledge);
    EXPECT_EQ(ship.last(EventType::landed).part, 1);
    EXPECT_TRUE(within(tolerance, ship.position(), {0.0, -1.75, 0.0}));
}

TEST_P(CompoundModes, ASwimmerFloatsAndIsStoppedByItsWing) {
    add_box({0.0, -6.0, 0.0}, {40.0f, 10.0f, 40.0f}, {}, {tag::water});
    add_solid({2.0, 0.0, -4.1}, {0.2f, 20.0f, 0.2f});
    ship.input.mode = Mode::falling;
    run(5.0f);
    EXPECT_EQ(ship.state.mode, Mode::swimming);
    EXPECT_NEAR(ship.position().y, -1.0, 0.25);
    ship.input.move = -unit_z;
    run(3.0f);
    EXPECT_NEAR(ship.position().z, -3.75, tolerance);
}

/// Three balls in a row under a spine 3 m long, standing on the floor and facing -Z.
class LongWalker : public ShipTest {
protected:
    LongWalker() {
        add_wall(-unit_y, 0.0f);
        ship.settings = {
            .parts = {{{0, 0.7f, -1.2f}, {0, 0.7f, 1.2f}, 0.3f}}, .walk_speed = 3.0f, .step_height = 0.45f};
        for (const float z : {-1.0f, 0.0f, 1.0f}) {
            ship.settings.parts.push_back({{0, 0.2f, z}, {0, 0.6f, z}, 0.2f});
        }
        ship.state = {};
    }

    /// It starts at z = -3 and rises toward -Z.
    void add_ramp(float angle) {
        const Quat tilt = from_axis_angle(unit_x, radians(angle));
        add_solid(to_world({{0.0, 0.0, -3.0}, tilt}, Vec3{0.0f, -0.5f, -10.0f}), {10.0f, 1.0f, 20.0f}, tilt);
    }
    void walk_ahead(float seconds) {
        run(0.1f);
        ship.input.move = -unit_z;
        ship.run(seconds, [&] {
            ASSERT_LT(depth(), tolerance) << "at " << ship.position();
            ASSERT_TRUE(ship.grounded()) << "at " << ship.position();
        });
    }
};
GAMBOL_ON_EVERY_BACKEND(LongWalker);

TEST_P(LongWalker, ClimbsAStepAndNotOneOverItsLimit) {
    add_solid({0.0, 0.15, -13.0}, {10.0f, 0.3f, 20.0f});
    add_solid({0.0, 0.4, -18.0}, {10.0f, 0.8f, 20.0f});
    walk_ahead(4.0f);
    EXPECT_NEAR(ship.position().y, 0.31, tolerance);
    EXPECT_NEAR(ship.position().z, -6.5, 0.1);
}

TEST_P(LongWalker, ClimbsStairs) {
    for (int stair = 0; stair < 8; ++stair) {
        add_solid({0.0, 0.09 + 0.18 * stair, -13.0 - 0.3 * stair}, {10.0f, 0.18f, 20.0f});
    }
    walk_ahead(3.5f);
    EXPECT_NEAR(ship.position().y, 8 * 0.18 + 0.01, tolerance);
    EXPECT_LT(ship.position().z, -9.0);
}

TEST_P(LongWalker, ClimbsAGentleRamp) {
    add_ramp(30.0f);
    walk_ahead(3.0f);
    EXPECT_LT(ship.position().z, -8.5);
    EXPECT_GT(ship.position().y, 3.0);
}

TEST_P(LongWalker, IsStoppedByASteepRamp) {
    add_ramp(60.0f);
    walk_ahead(3.0f);
    EXPECT_GT(ship.position().z, -2.0);
    EXPECT_NEAR(ship.position().y, 0.01, 0.01);
}

TEST_P(LongWalker, RidesAPlatformThatMovesAndTurns) {
    const BodyId deck = add_platform({0.0, 2.0, 0.0}, {10.0f, 0.2f, 10.0f}, {1.0f, 0.3f, 0.5f}, unit_y);
    ship.state.pose.position = {2.0, 2.15, 1.0};
    ship.run(0.5f);
    const Vec3 nose{0.0f, 0.0f, -1.5f};
    const Vec3 place = to_local(pose_of(deck), to_world(ship.state.pose, nose));
    ship.run(10.0f, [&] { ASSERT_EQ(ship.state.ground.body, deck); });
    EXPECT_TRUE(within(0.02f, to_local(pose_of(deck), to_world(ship.state.pose, nose)), place));
}

}  // namespace
}  // namespace gambol::test
