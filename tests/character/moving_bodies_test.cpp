// Platforms, lifts, pistons and dynamic bodies.

#include <algorithm>
#include <cmath>

#include "support/walker.hpp"

namespace gambol::test {
namespace {

using character::EventType;
using character::Mode;

using Platforms = BackendTest;
GAMBOL_ON_EVERY_BACKEND(Platforms);

TEST_P(Platforms, ARotatingDiscCarriesAndTurnsTheBodyWithoutDrift) {
    const BodyId disc = add({.collider = {CylinderShape{5.0f, 0.4f}, {{0.0, -0.2, 0.0}}},
                             .motion = Motion::kinematic,
                             .angular_velocity = unit_y * radians(90.0f)});
    Walker walker(*this, {3.0, 0.0, 0.0});
    walker.step();
    const Vec3 place = to_local(pose_of(disc), walker.position());
    const Quat facing = inverse(pose_of(disc).rotation) * walker.state.pose.rotation;
    walker.run(60.0f, [&] { ASSERT_TRUE(walker.grounded()); });
    EXPECT_TRUE(within(0.01f, to_local(pose_of(disc), walker.position()), place));
    EXPECT_LT(degrees(angle_between(inverse(pose_of(disc).rotation) * walker.state.pose.rotation, facing)), 0.5f);
    EXPECT_NEAR(length(walker.state.velocity), 3.0f * radians(90.0f), 0.01f);

    walker.settings.turn_with_ground = false;
    const Quat kept = walker.state.pose.rotation;
    walker.run(1.0f);
    EXPECT_EQ(walker.state.pose.rotation, kept);
}

TEST_P(Platforms, ALiftNeitherSwallowsNorDropsTheBody) {
    const BodyId slab = add_platform({0.0, 4.9, 0.0}, {4.0f, 0.2f, 4.0f});
    Walker walker(*this, {0.0, 5.0, 0.0});
    Spread gap;
    for (int tick = 0; tick < 1800; ++tick) {
        stage().move_kinematic(slab, {{0.0, 4.9 + 2.0 * std::sin(1.5 * tick * walker.dt), 0.0}}, walker.dt);
        walker.step();
        ASSERT_TRUE(walker.grounded());
        gap.add(walker.position().y - pose_of(slab).position.y);
    }
    EXPECT_LT(gap.width(), 0.005);
    EXPECT_EQ(walker.count(EventType::landed), 0);
}

TEST_P(Platforms, AJumpInheritsThePlatformsVelocityAndLandsWhereItLeft) {
    const Vec3 velocity{6.0f, 1.0f, -2.0f};
    const BodyId platform = add_platform({0.0, -0.5, 0.0}, {4.0f, 1.0f, 4.0f}, velocity);
    Walker walker(*this);
    walker.run(0.5f);
    const Vec3 place = to_local(pose_of(platform), walker.position());
    EXPECT_TRUE(within(0.002f, place, {0.0f, 0.51f, 0.0f}));
    walker.input.jump = true;
    walker.step();
    EXPECT_TRUE(within(0.001f, walker.state.velocity, velocity + unit_y * (5.0f - 9.81f * walker.dt)));
    EXPECT_NEAR(walker.run_until(2.0f, [&] { return walker.grounded(); }), 1.0f, 0.04f);
    EXPECT_TRUE(within(0.005f, to_local(pose_of(platform), walker.position()), place));
    EXPECT_TRUE(within(1e-4f, walker.state.velocity, velocity));
}

TEST_P(Platforms, WalkingOffKeepsThePlatformsVelocity) {
    add_platform({0.0, -0.5, 0.0}, {2.0f, 1.0f, 2.0f}, {3.0f, 0.0f, 0.0f});
    Walker walker(*this);
    walker.input.move = unit_z;
    walker.run_until(2.0f, [&] { return !walker.grounded(); });
    walker.run(0.3f);
    EXPECT_NEAR(walker.state.velocity.x, 3.0f, 1e-4f);
    EXPECT_NEAR(walker.state.velocity.z, 4.0f, 1e-4f);
}

TEST_P(Platforms, APlatformDoesNotCarryTheBodyThroughAWall) {
    add_platform({0.0, -0.5, 0.0}, {40.0f, 1.0f, 4.0f}, {5.0f, 0.0f, 0.0f});
    add_quad({3.0f, 0.1f, -5.0f}, {3.0f, 0.1f, 5.0f}, {3.0f, 5.0f, 5.0f}, {3.0f, 5.0f, -5.0f});
    Walker walker(*this);
    walker.run(2.0f, [&] { ASSERT_TRUE(walker.grounded()); });
    EXPECT_NEAR(walker.position().x, 2.69, 0.002);
}

TEST_P(Platforms, ARisingLiftCatchesAFallingBody) {
    for (const float speed : {2.0f, 40.0f}) {
        const BodyId lift = add_platform({0.0, -2.0, 0.0}, {4.0f, 0.1f, 4.0f}, unit_y * speed);
        Walker walker(*this);
        walker.run(1.0f);
        EXPECT_TRUE(walker.grounded()) << speed;
        EXPECT_NEAR(walker.position().y - pose_of(lift).position.y, 0.06, 0.003) << speed;
        EXPECT_EQ(walker.count(EventType::landed), 1) << speed;
        stage().remove(lift);
    }
}

TEST_P(Platforms, ARemovedOrTeleportedPlatformDropsTheBody) {
    for (const bool remove : {true, false}) {
        const BodyId platform = add_platform({0.0, -0.5, 0.0}, {4.0f, 1.0f, 4.0f});
        Walker walker(*this);
        walker.run(0.1f);
        if (remove) {
            stage().remove(platform);
        } else {
            stage().teleport(platform, {{50.0, 0.0, 0.0}});
        }
        walker.run(0.5f);
        EXPECT_EQ(walker.state.mode, Mode::falling);
        EXPECT_TRUE(within(0.02f, walker.position(), {0.0, -1.22, 0.0}));
        EXPECT_EQ(walker.count(EventType::left_ground), 1);
    }
}

TEST_P(Platforms, AMovingWallPushesTheBodyAhead) {
    add_floor();
    for (const float speed : {1.0f, 25.0f}) {
        const BodyId wall = add_platform({-2.0, 1.6, 0.0}, {0.1f, 3.0f, 4.0f}, unit_x * speed);
        Walker walker(*this);
        walker.run(3.0f, [&] {
            ASSERT_GT(walker.position().x - pose_of(wall).position.x, 0.345) << speed;
            ASSERT_TRUE(walker.grounded());
        });
        EXPECT_NEAR(walker.position().x - pose_of(wall).position.x, 0.36, 0.01);
        stage().remove(wall);
    }
}

TEST_P(Platforms, ACrushIsReportedAndNeverForcesTheBodyThroughTheFloor) {
    add_quad({-9.0f, 0.0f, 9.0f}, {9.0f, 0.0f, 9.0f}, {9.0f, 0.0f, -9.0f}, {-9.0f, 0.0f, -9.0f});
    const BodyId slab = add_platform({0.0, 2.75, 0.0}, {4.0f, 0.5f, 4.0f}, -unit_y);
    Walker walker(*this);
    const auto stays_put = [&] {
        ASSERT_TRUE(within(0.021f, walker.position(), {}));
        ASSERT_LT(length(walker.state.velocity), 0.2f);
    };
    walker.run(0.75f, stays_put);
    EXPECT_EQ(walker.last(EventType::crushed).body, slab);
    walker.run(1.25f, stays_put);
    stage().set_velocity(slab, unit_y, {});
    walker.run(2.0f, stays_put);
    EXPECT_EQ(walker.count(EventType::crushed), 1);
    EXPECT_EQ(walker.count(EventType::freed), 1);

    walker.input.move = unit_x;
    walker.run(1.0f);
    EXPECT_NEAR(walker.position().x, 3.6, 0.01);
    EXPECT_TRUE(walker.grounded());
}

TEST_P(Platforms, ALiftThatCrushesTheBodyUnderACeilingGivesItBack) {
    add_block({-5.0, 2.3, -5.0}, {5.0, 2.4, 5.0});
    const BodyId lift = add_platform({0.0, -0.25, 0.0}, {4.0f, 0.5f, 4.0f}, unit_y);
    Walker walker(*this);
    walker.run(1.0f, [&] { ASSERT_LT(walker.position().y, 0.505); });
    EXPECT_EQ(walker.last(EventType::crushed).body, lift);
    stage().set_velocity(lift, -unit_y, {});
    walker.run(2.0f);
    EXPECT_TRUE(walker.grounded());
    EXPECT_NEAR(walker.position().y, -0.99, 0.003);
}

TEST_P(Platforms, AOneWayPlatformHoldsFromAboveAlone) {
    add_floor();
    const BodyId ledge = add_block({-2.0, 0.8, -2.0}, {2.0, 1.0, 2.0}, {.tags = tag::one_way});
    Walker walker(*this, {-3.0, 0.0, 0.0});
    walker.input.move = unit_x;
    walker.run(0.75f);
    walker.input.move = {};
    walker.run(0.3f);
    EXPECT_TRUE(within(0.01f, walker.position(), {0.0, 0.01, 0.0}));
    walker.input.jump = true;
    walker.run(1.5f);
    EXPECT_EQ(walker.state.ground.body, ledge);

    walker.input.drop_through = true;
    walker.step();
    walker.input.drop_through = false;
    walker.run(1.0f);
    EXPECT_NEAR(walker.position().y, 0.01, 0.002);
}

TEST_P(Platforms, ARisingOneWayPlatformCarriesTheBody) {
    const BodyId lift = add_platform({0.0, -2.0, 0.0}, {4.0f, 0.2f, 4.0f}, unit_y * 4.0f, {}, {.tags = tag::one_way});
    Walker walker(*this);
    walker.run(2.0f);
    EXPECT_EQ(walker.state.ground.body, lift);
    EXPECT_EQ(walker.count(EventType::landed), 1);
}

TEST_P(Platforms, TheWallsOfAFastVehicleHoldItsRiderIn) {
    const Vec3 velocity = unit_x * 25.0f;
    for (const float rate : {30.0f, 60.0f}) {
        for (const float push : {-1.0f, 0.0f, 1.0f}) {
            const BodyId bodies[] = {add_platform({0.0, -0.5, 0.0}, {6.0f, 1.0f, 4.0f}, velocity),
                                     add_platform({-0.6, 2.0, 0.0}, {0.05f, 4.0f, 4.0f}, velocity),
                                     add_platform({0.6, 2.0, 0.0}, {0.05f, 4.0f, 4.0f}, velocity)};
            Walker walker(*this);
            walker.dt = 1.0f / rate;
            walker.step();
            walker.input.move = unit_x * push;
            walker.run(0.5f);
            walker.input.jump = true;
            walker.run(1.5f, [&] {
                ASSERT_NEAR(walker.position().x - pose_of(bodies[0]).position.x, 0.265 * push, 0.01) << rate;
                ASSERT_NEAR(walker.state.velocity.x, 25.0f, 0.01f) << rate;
            });
            std::ranges::for_each(bodies, [&](BodyId body) { stage().remove(body); });
        }
    }
}

TEST_P(Platforms, AJumpInALiftIsAsOneOutsideIt) {
    for (const float speed : {-4.0f, 0.0f, 6.0f}) {
        for (const float rate : {30.0f, 60.0f}) {
            const BodyId floor = add_platform({0.0, -0.5, 0.0}, {4.0f, 1.0f, 4.0f}, unit_y * speed);
            const BodyId roof = add_platform({0.0, 2.3, 0.0}, {4.0f, 0.2f, 4.0f}, unit_y * speed);
            Walker walker(*this);
            walker.dt = 1.0f / rate;
            walker.run(0.2f, [&] { ASSERT_TRUE(walker.grounded()) << speed << " at " << rate; });
            walker.input.jump = true;
            EXPECT_NEAR(walker.run_until(1.0f, [&] { return walker.grounded(); }), 0.37f, 0.04f) << speed;
            stage().remove(floor);
            stage().remove(roof);
        }
    }
}

TEST_P(Platforms, TriggersAreFeltByHowTheyMovePastTheBody) {
    const Vec3 velocity = unit_x * 20.0f;
    const Surface trigger{.tags = tag::trigger};
    add_platform({0.0, -0.5, 0.0}, {8.0f, 1.0f, 4.0f}, velocity);
    const BodyId around = add_platform({0.7, 1.0, 0.0}, splat(1.0f), velocity, {}, trigger);
    add_platform({-0.85, 1.0, 0.0}, splat(1.0f), velocity, {}, trigger);
    Walker walker(*this);
    walker.run(1.0f);
    EXPECT_EQ(walker.count(EventType::entered_trigger), 1);
    EXPECT_EQ(walker.last(EventType::entered_trigger).body, around);
    EXPECT_EQ(walker.count(EventType::left_trigger), 0);

    const BodyId passing = add_platform(walker.position() + Vec3{0.0f, 1.0f, -2.5f}, {0.2f, 1.0f, 0.05f},
                                        velocity + unit_z * 60.0f, {}, trigger);
    walker.run(0.2f);
    EXPECT_EQ(walker.count(EventType::entered_trigger), 2);
    EXPECT_EQ(walker.last(EventType::left_trigger).body, passing);
}

using DynamicBodies = BackendTest;
GAMBOL_ON_DYNAMIC_BACKENDS(DynamicBodies);

TEST_P(DynamicBodies, ArePushedWithBoundedForce) {
    add_floor();
    const BodyId light = add_crate({1.5, 0.4, 0.0}, splat(0.8f), 10.0f);
    const BodyId heavy = add_crate({1.5, 0.4, 10.0}, splat(0.8f), 500.0f);
    for (const double z : {0.0, 10.0}) {
        Walker walker(*this, {0.0, 0.0, z});
        walker.input.move = unit_x;
        walker.run(1.5f, [&] {
            float total = 0.0f;
            for (const Impulse& impulse : walker.output.impulses) {
                total += length(impulse.impulse);
            }
            ASSERT_LE(total, 750.01f * walker.dt);
        });
    }
    EXPECT_GT(pose_of(light).position.x, 3.0);
    EXPECT_GT(up_of(pose_of(light).rotation).y, 0.99f);
    EXPECT_NEAR(pose_of(heavy).position.x, 1.5, 0.01);
}

TEST_P(DynamicBodies, ArePushedAsFarAtEveryTickRate) {
    add_floor();
    for (const float mass : {20.0f, 50.0f}) {
        Spread reached;
        for (const float rate : {30.0f, 60.0f, 120.0f, 240.0f}) {
            const BodyId crate = add_crate({1.5, 0.4, 0.0}, {1.2f, 0.8f, 1.2f}, mass);
            Walker walker(*this);
            walker.dt = 1.0f / rate;
            walker.input.move = unit_x;
            walker.run(2.0f);
            reached.add(pose_of(crate).position.x);
            stage().remove(crate);
        }
        EXPECT_GT(reached.min, 0.85 * reached.max) << mass;
    }
}

TEST_P(DynamicBodies, BlockLikeWallsWithPushingOff) {
    add_floor();
    const BodyId crate = add_crate({1.5, 0.4, 0.0}, splat(0.8f), 10.0f);
    Walker walker(*this);
    walker.settings.push_bodies = false;
    walker.input.move = unit_x;
    walker.run(1.5f);
    EXPECT_NEAR(pose_of(crate).position.x, 1.5, 0.002);
    EXPECT_NEAR(walker.position().x, 0.79, 0.005);
}

TEST_P(DynamicBodies, CanBeStoodOnAndFeelTheWeight) {
    add_floor();
    const BodyId crate = add_crate({0.0, 0.4, 0.0}, splat(0.8f), 40.0f);
    Walker walker(*this, {0.1, 1.2, 0.0});
    walker.run(3.0f);
    EXPECT_EQ(walker.state.ground.body, crate);
    EXPECT_TRUE(within(0.03f, walker.position(), {0.1, 0.81, 0.0}));
    ASSERT_EQ(walker.output.impulses.size(), 1U);
    EXPECT_TRUE(within(0.01f, walker.output.impulses[0].impulse, unit_y * (-80.0f * 9.81f * walker.dt)));
}

TEST_P(DynamicBodies, OneThatIsThrownAtTheBodyDoesNotGoThrough) {
    add_floor();
    const BodyId crate = add_crate({-1.5, 1.3, 0.0}, splat(0.4f), 3.0f);
    stage().set_velocity(crate, unit_x * 6.0f, {});
    Walker walker(*this);
    walker.run(2.0f);
    EXPECT_LT(pose_of(crate).position.x, walker.position().x);
    EXPECT_LT(walker.position().x, 0.3);
}

TEST_P(DynamicBodies, AReplayAfterARestoreIsTheSameBitForBit) {
    add_floor();
    std::vector<BodyId> crates;
    for (const double x : {5.0, 7.0, 11.5}) {
        crates.push_back(add_crate({x, 0.3, x == 7.0 ? -0.2 : 0.5}, splat(0.6f), 10.0f));
    }
    Walker walker(*this);
    walker.input.move = unit_x;
    walker.run(100.0f * walker.dt);
    const app::Stage::Snapshot saved_world = stage().save();
    const character::State saved_state = walker.state;

    const auto replay = [&] {
        walker.events.clear();
        std::vector<std::uint64_t> hashes;
        for (int tick = 100; tick < 220; ++tick) {
            walker.input.jump = tick == 110;
            walker.step();
            hashes.push_back(hash_fields(walker.state, hash_fields(pose_of(crates[1]))));
        }
        return std::pair{hashes, walker.events};
    };
    const auto first = replay();
    EXPECT_GT(distance(pose_of(crates[1]).position, {7.0, 0.3, -0.2}), 0.05f);
    for (int again = 0; again < 4; ++again) {
        stage().restore(saved_world);
        walker.state = saved_state;
        EXPECT_TRUE(replay() == first);
    }
}

}  // namespace
}  // namespace gambol::test
