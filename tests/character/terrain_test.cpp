// Faults that character controllers commonly have on ground that stands still.

#include <algorithm>
#include <cmath>

#include "support/walker.hpp"

namespace gambol::test {
namespace {

using character::EventType;
using character::Mode;

class Terrain : public BackendTest {
protected:
    /// A floor and a wall at z = 0, of flush cubes.
    void add_seams(const Position& origin, bool as_one_mesh) {
        MeshShape mesh;
        for (int index = 0; index < 20; ++index) {
            const float x = static_cast<float>(index) + 0.5f;
            for (const Vec3 center : {Vec3{x, -0.5f, 0.5f}, Vec3{x, 0.5f, -0.5f}}) {
                if (as_one_mesh) {
                    append_box(center, splat(1.0f), mesh);
                } else {
                    add_box(origin + center, splat(1.0f));
                }
            }
        }
        if (as_one_mesh) {
            add_mesh(mesh, {origin});
        }
    }

    /// Two walls that meet at `apex` and open toward +X.
    void add_corner(const Position& apex, float angle) {
        add_box(apex + Vec3{0.0f, -0.5f, 0.0f}, {30.0f, 1.0f, 30.0f});
        for (const float side : {-1.0f, 1.0f}) {
            const Vec3 along = heading(side * angle / 2.0f);
            const Vec3 outward = heading(side * (angle / 2.0f + 90.0f));
            add_box(apex + (along * 4.0f + outward * 0.25f + unit_y), {10.0f, 4.0f, 0.5f},
                    from_axis_angle(unit_y, radians(-side * angle / 2.0f)));
        }
    }

    /// The plane y = x * tan(angle), through `origin`.
    void add_slope(float angle, const Position& origin = {}) {
        const Quat tilt = from_axis_angle(unit_z, radians(angle));
        add_box(origin - up_of(tilt) * 0.5f, {80.0f, 1.0f, 80.0f}, tilt);
    }

    /// Ten steps going up from x = 0, and a landing.
    void add_stairs() {
        add_floor();
        for (int index = 0; index < 10; ++index) {
            add_block({0.28 * index, 0.0, -2.0}, {8.0, 0.18 * (index + 1), 2.0});
        }
    }

    /// Walks along the wall of `add_seams`, and returns how far.
    double walk_along_seams(const Position& origin, double steadiness) {
        Walker walker(*this, origin + Vec3{0.5f, 0.0f, 0.31f});
        walker.input.move = heading(-20.0f);
        walker.run(0.5f);
        Spread height;
        Spread gap;
        double last_x = walker.position().x;
        walker.run(3.5f, [&] {
            ASSERT_TRUE(walker.grounded());
            ASSERT_NEAR((walker.position().x - last_x) / walker.dt, 3.76, 0.075);
            last_x = walker.position().x;
            height.add(walker.position().y);
            gap.add(walker.position().z);
        });
        EXPECT_LT(height.width(), steadiness);
        EXPECT_LT(gap.width(), steadiness);
        return walker.position().x - origin.x;
    }

    void press_into_corner(const Position& apex, float aim, double nearest, double farthest, double jitter) {
        Walker walker(*this, apex + Vec3{3.0f, 0.0f, 0.0f});
        walker.input.move = heading(180.0f + aim);
        walker.run(3.0f);
        EXPECT_GE(length(flatten(walker.position() - apex, unit_y)), nearest);
        EXPECT_LE(length(flatten(walker.position() - apex, unit_y)), farthest);
        double moved = 0.0;
        Position last = walker.position();
        walker.run(3.0f, [&] {
            ASSERT_TRUE(walker.grounded());
            moved += distance(walker.position(), last);
            last = walker.position();
        });
        EXPECT_LT(moved, jitter);
        walker.input.move = unit_x;
        walker.run(0.2f);
        EXPECT_NEAR(walker.position().x - last.x, 0.4, 0.01);
    }
};
GAMBOL_ON_EVERY_BACKEND(Terrain);

TEST_P(Terrain, SeamsBetweenBodiesAreNotFelt) {
    add_seams({}, false);
    walk_along_seams({}, 0.002);
}

TEST_P(Terrain, SeamsInAMeshAreNotFelt) {
    add_seams({}, true);
    walk_along_seams({}, 0.002);
}

TEST_P(Terrain, ACornerHoldsTheBodyStill) {
    add_corner({}, 30.0f);
    add_corner({0.0, 0.0, 50.0}, 120.0f);
    for (const float aim : {0.0f, 10.0f}) {
        press_into_corner({}, aim, 1.15, 1.24, 0.001);
        press_into_corner({0.0, 0.0, 50.0}, aim, 0.34, 0.38, 0.001);
    }
}

TEST_P(Terrain, FarFromTheOriginIsAsNearIt) {
    std::vector<Position> places{{5000.0, 5000.0, 5000.0}};
    if (GetParam() == app::Backend::static_world) {
        places.push_back({0.0, 0.0, 500000.0});
    }
    add_seams({}, false);
    const double near = walk_along_seams({}, 0.002);
    for (const Position& place : places) {
        for (const bool as_one_mesh : {false, true}) {
            const Position origin = place + unit_y * (as_one_mesh ? 20.0f : 10.0f);
            add_seams(origin, as_one_mesh);
            EXPECT_NEAR(walk_along_seams(origin, 0.002), near, 0.01 * near);
        }
        add_corner(place, 30.0f);
        press_into_corner(place, 10.0f, 1.15, 1.24, 0.002);
    }
}

TEST_P(Terrain, StairsTakeAsLongAtEveryTickRate) {
    add_stairs();
    Spread times;
    for (const float rate : {30.0f, 60.0f, 144.0f, 300.0f}) {
        SCOPED_TRACE(rate);
        Walker walker(*this, {-0.285, 0.0, 0.0});
        walker.dt = 1.0f / rate;
        walker.settings.walk_speed = 1.5f;
        walker.settings.step_height = 0.3f;
        walker.input.move = unit_x;
        times.add(walker.run_until(4.0f, [&] { return !walker.grounded() || walker.position().y >= 1.8; }));
        walker.run(0.5f);
        EXPECT_NEAR(walker.position().y, 1.81, 0.002);
        walker.input.move = -unit_x;
        walker.run(3.5f, [&] { ASSERT_TRUE(walker.grounded()) << walker.position(); });
        EXPECT_NEAR(walker.position().y, 0.01, 0.002);
        EXPECT_EQ(walker.count(EventType::left_ground), 0);
    }
    EXPECT_LT(times.max, 1.1 * times.min);
    EXPECT_LT(times.max, 2.2);
}

TEST_P(Terrain, StairsLookSmootherThanTheyAre) {
    add_floor();
    add_block({0.0, 0.0, -2.0}, {8.0, 0.33, 2.0});
    Walker walker(*this, {-2.0, 0.0, 0.0});
    walker.input.move = unit_x;
    walker.step();
    character::State last = walker.state;
    Spread real;
    Spread drawn;
    walker.run(1.5f, [&] {
        real.add(walker.position().y - last.pose.position.y);
        drawn.add(visual_pose(walker.state).position.y - visual_pose(last).position.y);
        last = walker.state;
    });
    EXPECT_LT(drawn.max, 0.5 * real.max);
    EXPECT_GE(drawn.min, -1e-4);
    EXPECT_NEAR(visual_pose(walker.state).position.y, 0.34, 0.002);
}

TEST_P(Terrain, TheRoundFootAddsNothingToTheStepLimit) {
    add_floor(0.0, 400.0f);
    for (const Vec3 place : {Vec3{}, Vec3{100.0f, 0.0f, 37.0f}}) {
        for (const float height : {0.43f, 0.5f, 0.8f}) {
            MeshShape mesh;
            append_box(place + Vec3{10.0f, height / 2.0f, 0.0f}, {20.0f, height, 40.0f}, mesh);
            const BodyId block = add_mesh(mesh);
            for (const float aim : {0.0f, 45.0f}) {
                Walker walker(*this, to_position(place - unit_x * 2.0f));
                walker.settings.radius = walker.settings.step_height = 0.45f;
                walker.input.move = heading(aim);
                walker.run(3.0f);
                EXPECT_NEAR(walker.position().y, height < 0.45f ? height + 0.01f : 0.01f, 0.002)
                    << height << " high at " << aim << " degrees near " << place;
            }
            stage().remove(block);
        }
    }
}

TEST_P(Terrain, ASillUnderALintelIsSteppedOverWhereTheBodyFits) {
    add_floor();
    double z = 0.0;
    for (const double sill : {0.1, 0.2, 0.33}) {
        for (const double clearance : {1.78, 1.85, 1.95}) {
            z += 5.0;
            add_block({2.0, 0.0, z - 2.0}, {2.2, sill, z + 2.0});
            add_block({2.0, sill + clearance, z - 2.0}, {2.2, 4.0, z + 2.0});
            for (const float rate : {30.0f, 60.0f, 144.0f}) {
                Walker walker(*this, {0.0, 0.0, z});
                walker.dt = 1.0f / rate;
                walker.input.move = unit_x;
                walker.run(1.2f);
                EXPECT_EQ(walker.position().x > 4.0, clearance > 1.8) << sill << ", " << clearance << " at " << rate;
            }
        }
    }
}

TEST_P(Terrain, ALongBodyThatTurnsAgainstAStepGetsUpItAndStaysInPlace) {
    add_floor();
    add_block({0.6, 0.0, -5.0}, {5.0, 0.18, 5.0});
    Walker walker(*this);
    walker.settings.parts = {{{0.0f, 0.3f, -1.2f}, {0.0f, 0.3f, 1.2f}, 0.3f}};
    walker.input.turn = unit_y * radians(90.0f);
    walker.run(1.0f);
    EXPECT_TRUE(within(0.02f, walker.position(), {0.0, 0.19, 0.0}));
}

TEST_P(Terrain, NothingCreepsDownAWalkableSlope) {
    add_slope(30.0f);
    Walker walker(*this, {0.0, 0.06, 0.0});
    walker.step();
    const Position start = walker.position();
    walker.run(60.0f, [&] {
        ASSERT_TRUE(walker.grounded());
        ASSERT_EQ(walker.state.velocity, Vec3{});
    });
    EXPECT_TRUE(within(0.001f, walker.position(), start));
}

TEST_P(Terrain, ASlopeChangesNeitherSpeedNorHeading) {
    add_slope(30.0f);
    Walker walker(*this, {0.0, 0.06, 0.0});
    for (const float aim : {45.0f, 225.0f}) {
        walker.input.move = heading(aim);
        walker.run(0.5f);
        Position last = walker.position();
        walker.run(2.5f, [&] {
            const Vec3 level = flatten(walker.position() - last, unit_y);
            last = walker.position();
            ASSERT_TRUE(walker.grounded());
            ASSERT_LT(degrees(angle_between(level, walker.input.move)), 0.5f);
            ASSERT_NEAR(length(level) / walker.dt, 4.0f, 0.04f);
            ASSERT_EQ(walker.state.visual_offset, 0.0f);
        });
    }
}

TEST_P(Terrain, ASteepSlopeIsAWall) {
    add_floor();
    add_slope(60.0f);
    for (const float aim : {0.0f, 45.0f}) {
        Walker walker(*this, {-1.0, 0.0, 0.0});
        walker.input.move = heading(aim);
        walker.run(3.0f, [&] {
            ASSERT_TRUE(walker.grounded());
            ASSERT_LT(walker.position().y, 0.02);
        });
        EXPECT_NEAR(walker.position().z, 2.9f * 4.0f * heading(aim).z, 0.2);
    }
}

TEST_P(Terrain, JumpingAtASteepSlopeNeverClimbsIt) {
    add_floor();
    add_slope(55.0f);
    Walker walker(*this, {-1.0, 0.0, 0.0});
    walker.input.move = unit_x;
    walker.run(6.0f, [&] {
        walker.input.jump = true;
        ASSERT_LT(walker.position().y, 1.3);
    });
    EXPECT_GT(walker.count(EventType::landed), 3);
}

TEST_P(Terrain, ACreaseBetweenSteepSlopesIsGround) {
    add_slope(60.0f);
    add_slope(-60.0f);
    Walker walker(*this, {0.5, 3.0, 0.0});
    walker.run(2.0f);
    EXPECT_TRUE(walker.grounded());
    walker.input.move = unit_z;
    walker.run(1.0f, [&] { ASSERT_TRUE(walker.grounded()); });
    EXPECT_GT(walker.position().z, 3.5);
}

TEST_P(Terrain, NoSpeedGetsThroughAThinWallOrPastAThinTrigger) {
    add_floor();
    const BodyId trigger = add_box({5.0, 1.0, 0.0}, {0.1f, 4.0f, 4.0f}, {}, {.tags = tag::trigger});
    add_quad({10.0f, -1.0f, -5.0f}, {10.0f, -1.0f, 5.0f}, {10.0f, 5.0f, 5.0f}, {10.0f, 5.0f, -5.0f});
    for (const Mode mode : {Mode::walking, Mode::flying}) {
        for (const auto& [speed, dt] : {std::pair{200.0f, 1.0f / 60.0f}, std::pair{60.0f, 0.25f}}) {
            Walker walker(*this);
            walker.dt = dt;
            walker.settings.walk_speed = speed;
            walker.state.mode = mode;
            walker.state.velocity = unit_x * speed;
            walker.input.move = unit_x;
            walker.run(0.25f);
            EXPECT_NEAR(walker.position().x, 9.69, 0.01);
            EXPECT_EQ(walker.count(EventType::entered_trigger), 1);
            EXPECT_EQ(walker.count(EventType::left_trigger), 1);
            EXPECT_EQ(walker.last(EventType::left_trigger).body, trigger);
        }
    }
}

TEST_P(Terrain, ABodyThatStartsInsideLeavesByTheShortWay) {
    add_floor();
    add_block({10.0, 0.0, -5.0}, {12.0, 4.0, 5.0});
    const std::pair<Position, Position> cases[] = {{{0.0, -0.2, 0.0}, {0.0, 0.01, 0.0}},
                                                   {{9.9, 0.0, 0.0}, {9.69, 0.01, 0.0}}};
    for (const auto& [start, end] : cases) {
        Walker walker(*this, start);
        walker.run(10.0f * walker.dt, [&] { ASSERT_EQ(walker.state.velocity, Vec3{}); });
        EXPECT_TRUE(within(0.011f, walker.position(), end));
    }
}

TEST_P(Terrain, ABodyDeepInASolidIsFreed) {
    add_box({}, splat(10.0f));
    Walker walker(*this, {0.0, -0.9, 0.0});
    walker.step();
    const Vec3 center = abs_each(to_vec3(center_of(walker.state)));
    EXPECT_GT(std::max({center.x, center.y, center.z}), 5.29f);
    EXPECT_EQ(walker.state.freedom, mover::OverlapStatus::free);
}

TEST_P(Terrain, ABodyWithNoWayOutSaysSoOnce) {
    MeshShape cage;
    for (int ring = 0; ring < 14; ++ring) {
        append_box({}, splat(0.5f + 0.5f * static_cast<float>(ring)), cage);
    }
    const BodyId body = add_mesh(cage);
    Walker walker(*this, {0.0, -0.9, 0.0});
    walker.input.move = unit_x;
    walker.run(0.05f);
    EXPECT_EQ(walker.count(EventType::stuck), 1);
    EXPECT_EQ(walker.last(EventType::stuck).body, body);
    EXPECT_EQ(walker.position(), (Position{0.0, -0.9, 0.0}));
    stage().remove(body);
    walker.step();
    EXPECT_EQ(walker.count(EventType::freed), 1);
}

TEST_P(Terrain, ACeilingEndsAJumpAtOnce) {
    add_floor();
    add_block({-20.0, 2.2, -20.0}, {20.0, 3.0, 20.0});
    for (const float push : {0.0f, 1.0f}) {
        Walker walker(*this);
        walker.input.move = unit_x * push;
        walker.run(0.5f);
        walker.input.jump = true;
        bool touched = false;
        const float time = walker.run_until(1.0f, [&] {
            EXPECT_TRUE(!touched || walker.state.velocity.y <= 0.0f);
            EXPECT_NEAR(walker.state.velocity.x, 4.0f * push, 1e-4f);
            touched = touched || !walker.output.blockers.empty();
            return walker.grounded();
        });
        EXPECT_NEAR(time, 0.37f, 0.04f);
    }
}

TEST_P(Terrain, NothingPullsAnAirborneBodyDown) {
    add_floor();
    add_block({-10.0, 0.0, -5.0}, {0.0, 2.0, 5.0});
    for (const bool jump : {true, false}) {
        Walker walker(*this, {jump ? -9.0 : -3.0, 2.0, 0.0});
        walker.input.move = unit_x;
        walker.run(0.2f);
        walker.input.jump = jump;
        character::State last = walker.state;
        walker.run(1.8f, [&] {
            const float fall_speed = std::max(9.81f * walker.dt - last.velocity.y, 0.0f);
            ASSERT_LE(last.pose.position.y - walker.position().y, fall_speed * walker.dt + 0.005) << walker.position();
            ASSERT_GE(walker.state.velocity.y, std::min(last.velocity.y, 0.0f) - 9.82f * walker.dt);
            last = walker.state;
        });
        EXPECT_EQ(walker.count(EventType::landed), 1);
    }
}

TEST_P(Terrain, AKerbIsFollowedDown) {
    add_floor();
    add_block({-10.0, 0.0, -5.0}, {0.0, 0.2, 5.0});
    Walker walker(*this, {-2.0, 0.2, 0.0});
    walker.input.move = unit_x;
    walker.run(1.5f, [&] { ASSERT_TRUE(walker.grounded()); });
    EXPECT_NEAR(walker.position().y, 0.01, 0.002);
}

TEST_P(Terrain, ALowRoundLogIsSteppedOver) {
    add_floor();
    add_shape(CapsuleShape{.radius = 0.14f, .height = 6.0f}, {{0.0, 0.14, 0.0}, from_axis_angle(unit_x, pi / 2.0f)});
    for (const float rate : {30.0f, 240.0f}) {
        Walker walker(*this, {-1.0, 0.0, 0.0});
        walker.dt = 1.0f / rate;
        walker.settings.walk_speed = 1.5f;
        walker.input.move = unit_x;
        walker.run(2.0f, [&] { ASSERT_TRUE(walker.grounded()) << walker.position(); });
        EXPECT_GT(walker.position().x, 1.7);
    }
}

}  // namespace
}  // namespace gambol::test
