#include <gambol/core/random.hpp>

#include "parkour/runner.hpp"

namespace gambol::test {
namespace {

class Climbing : public ParkourTest {
public:
    Climbing() { add_floor(); }

    /// A wall that rises from a line 0.6 m ahead, at `angle` degrees from level.
    BodyId add_slope(float angle) {
        const Quat lean = from_axis_angle(unit_x, radians(angle - 90.0f));
        return add_box(Position{0, 0, -0.6} + rotate(lean, {0, 4, -1}), {20, 12, 2}, lean);
    }
};
GAMBOL_ON_EVERY_BACKEND(Climbing);

TEST_P(Climbing, FindsAWallAt70CentimetresAndNotAt90) {
    add_wall(0.7, 3);
    EXPECT_TRUE(Runner(*this).check(Move::climb));
    EXPECT_EQ(Runner(*this, {0, 0, 0.2}).check(Move::climb).refusal, Reason::too_far);
}

TEST_P(Climbing, LeavesAloneWhatIsFilteredOutOrTagged) {
    add_wall(0.7, 3);
    add_wall(10.7, 3, 1, {.tags = tag::climb});
    add_wall(20.7, 3, 1, {.tags = tag::climb | tag::no_climb});
    parkour::Settings marked = parkour::runner_preset();
    marked.moves.climbable_filter.any_of = tag::climb;
    EXPECT_EQ(Runner(*this, {}, marked).check(Move::climb).refusal, Reason::not_climbable);
    EXPECT_TRUE(Runner(*this, {0, 0, -10}, marked).check(Move::climb));
    EXPECT_EQ(Runner(*this, {0, 0, -20}, marked).check(Move::climb).refusal, Reason::not_climbable);
}

TEST_P(Climbing, NeedsWallAtEyeLevel) {
    add_wall(0.7, 3);
    add_wall(10.7, 1.2);
    const Runner high(*this);
    const Runner low(*this, {0, 0, -10});
    EXPECT_TRUE(high.check(Move::climb));
    EXPECT_FALSE(low.check(Move::climb));
}

TEST_P(Climbing, MountsAndThenRestsWithAShortCapsule) {
    add_wall(0.7, 3);
    Runner runner(*this);
    ASSERT_EQ(runner.press(), Move::climb);
    runner.run(0.35f);
    EXPECT_EQ(runner.state.moves.move, Move::climb);
    runner.run(0.05f);
    EXPECT_EQ(runner.state.moves.move, Move::none);
    EXPECT_EQ(runner.state.body.velocity, Vec3{});
    EXPECT_FLOAT_EQ(runner.state.body.height, 0.96f);
    const Position mounted = runner.center();
    EXPECT_TRUE(within(0.03f, mounted, {0, 0.96, -0.28}));
    runner.run(5.0f);
    EXPECT_EQ(runner.mode(), "climbing");
    EXPECT_TRUE(within(0.001f, runner.center(), mounted));
    EXPECT_NEAR(runner.state.moves.hold.point.z, -0.7, 1e-3);
    EXPECT_TRUE(within(1e-3f, runner.state.moves.hold.normal, unit_z));
}

TEST_P(Climbing, AveragesTheWallsOfAnInsideCorner) {
    add_wall(0.6, 5);
    add_block({0.6, 0, -2}, {2, 5, 8});
    Runner runner(*this);
    runner.state.body.pose.rotation = yawed(-45);
    ASSERT_EQ(runner.traverse(), Move::climb);
    runner.run(1.0f);
    EXPECT_NEAR(degrees_between(runner.state.moves.hold.normal, unit_z), 45, 2);
    EXPECT_NEAR(degrees_between(runner.state.moves.hold.normal, -unit_x), 45, 2);
}

TEST_P(Climbing, GoesEachWayAtOneMetreASecondAndStopsPromptly) {
    add_wall(0.7, 12);
    Runner runner(*this);
    runner.traverse();
    runner.lift_to(5);
    for (const Vec2 stick : {Vec2{0, 1}, Vec2{1, 0}, Vec2{0, -1}, Vec2{-1, 0}}) {
        runner.climb(stick, 0.35f);
        EXPECT_TRUE(within(0.03f, runner.state.body.velocity, {stick.x, stick.y, 0}));
        runner.run(0.25f + runner.dt);
        EXPECT_TRUE(within(1e-3f, runner.state.body.velocity, {}));
    }
}

TEST_P(Climbing, SlidesPastAnObstacle) {
    add_wall(0.7, 12);
    add_box({0, 3, 0}, {12, 0.2f, 3}, from_axis_angle(unit_z, radians(30)), {.tags = tag::no_climb});
    Runner runner(*this);
    runner.traverse();
    runner.climb({0, 1}, 4.0f);
    EXPECT_EQ(runner.mode(), "climbing");
    EXPECT_GT(runner.center().x, 0.7);
}

TEST_P(Climbing, TurnsToFaceTheWall) {
    add_wall(0.7, 5);
    Runner runner(*this);
    runner.traverse();
    runner.state.body.pose.rotation = yawed(30);
    runner.run(0.2f);
    EXPECT_NEAR(degrees_between(runner.forward(), -unit_z), 30 * std::exp(-1.0), 0.5);
    runner.run(0.8f);
    EXPECT_LT(degrees_between(runner.forward(), -unit_z), 1);
}

TEST_P(Climbing, HugsARoundPillar) {
    add_shape(CylinderShape{3, 10}, {{0, 5, -3.7}});
    Runner runner(*this);
    runner.traverse();
    runner.climb({1, 0}, 11.0f,
                 [&] { ASSERT_LT(length(flatten(runner.center() - Position{0, 0, -3.7}, unit_y)) - 3.42f, 0.05f); });
    EXPECT_LT(runner.center().z, -7.0);
}

TEST_P(Climbing, GoesRoundOutsideAndInsideCorners) {
    add_block({-6, 0, -2.7}, {1, 6, -0.7});
    add_block({-6, 0, -6}, {9, 6, -2.7});
    Runner runner(*this);
    runner.traverse();
    bool faced_the_side = false;
    runner.climb({1, 0}, 7.0f, [&] {
        ASSERT_EQ(runner.mode(), "climbing");
        faced_the_side = faced_the_side || degrees_between(runner.forward(), -unit_x) < 5;
    });
    EXPECT_TRUE(faced_the_side);
    EXPECT_GT(runner.center().x, 3.0);
    EXPECT_NEAR(runner.center().z, -2.27, 0.03);
    EXPECT_NEAR(runner.center().y, 0.97, 0.03);
    runner.climb({-1, 0}, 7.5f);
    EXPECT_LT(runner.center().x, 0.5);
    EXPECT_NEAR(runner.center().z, -0.27, 0.03);
}

TEST_P(Climbing, GetsUpABumpyCliff) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        Random random{seed};
        MeshShape cliff;
        constexpr std::uint32_t side = 13;
        for (std::uint32_t index = 0; index < side * side; ++index) {
            const std::uint32_t row = index / side;
            const std::uint32_t column = index % side;
            const float bump = row + 1 < side ? random.between(-0.12f, 0.12f) : 0.0f;
            cliff.vertices.push_back(
                {0.5f * static_cast<float>(column) - 3, 0.5f * static_cast<float>(row), bump - 0.65f});
            if (row > 0 && column > 0) {
                cliff.triangles.push_back({index - side - 1, index - side, index});
                cliff.triangles.push_back({index - side - 1, index, index - 1});
            }
        }
        append_box({0, 5.9f, -2.65f}, {6, 0.2f, 4}, cliff);
        const Position start{10.0 * static_cast<double>(seed), 0, 0};
        add_mesh(cliff, {start});
        Runner runner(*this, start);
        ASSERT_EQ(runner.traverse(), Move::climb);
        runner.climb({0, 1}, 7.0f, [&] { ASSERT_NE(runner.mode(), "falling"); });
        EXPECT_EQ(runner.mode(), "walking");
        EXPECT_NEAR(runner.feet().y, 6, 0.03);
    }
}

TEST_P(Climbing, HoldsDownTo60DegreesAndLetsGoBelow) {
    const BodyId slope = add_slope(75);
    Runner runner(*this, {0, 0, -0.15});
    ASSERT_EQ(runner.traverse(), Move::climb);
    runner.climb({0, 1}, 2.0f);
    runner.run(0.3f);
    const auto lean_to = [&](float angle) {
        const Quat lean = from_axis_angle(unit_x, radians(angle - 90.0f));
        stage().teleport(slope, {Position{0, 0, -0.6} + rotate(lean, {0, 4, -1}), lean});
        runner.run(0.2f);
    };
    for (int angle = 74; angle >= 60; --angle) {
        lean_to(static_cast<float>(angle));
        ASSERT_EQ(runner.mode(), "climbing") << angle;
    }
    lean_to(59);
    EXPECT_EQ(runner.mode(), "falling");
    EXPECT_EQ(runner.count(EventType::left_climb), 1);
}

TEST_P(Climbing, GoesOnOverABendOnlyIfTheFaceAboveIsSteep) {
    for (const parkour::Settings& size : {parkour::runner_preset(), parkour::Settings{}}) {
        for (const float angle : {61.0f, 60.0f, 59.0f, 30.0f}) {
            SCOPED_TRACE(testing::Message() << angle << " degrees, height " << size.body.height);
            const Vec3 top = Vec3{0, 3, -0.6f} + Vec3{0, std::sin(radians(angle)), -std::cos(radians(angle))} * 9;
            ConvexShape roof;
            for (const float x : {-5.0f, 5.0f}) {
                roof.points.insert(roof.points.end(), {{x, 0, -0.6f}, {x, 3, -0.6f}, {x, top.y, top.z}, {x, 0, top.z}});
            }
            const BodyId house = add_shape(roof);
            Runner runner(*this, {}, size);
            runner.traverse();
            runner.climb({0, 1}, 6.0f);
            EXPECT_EQ(runner.mode(), angle >= 60 ? "climbing" : "walking");
            EXPECT_EQ(runner.feet().y > 3, angle != 59);
            stage().remove(house);
        }
    }
}

TEST_P(Climbing, ReportsItsVelocityInItsOwnAxesOnAnyWall) {
    for (const float angle : {62.0f, 90.0f, 110.0f}) {
        const BodyId slope = add_slope(angle);
        Runner runner(*this, {0, 0, angle < 90 ? -0.3 : 0.45 * (angle - 90) / 20});
        ASSERT_EQ(runner.traverse(), Move::climb) << angle;
        runner.climb({0, 1}, 1.5f);
        EXPECT_TRUE(within(0.03f, climb_velocity(runner.state), unit_y)) << angle;
        EXPECT_NEAR(vertical_speed(runner.state), std::sin(radians(angle)), 0.03);
        runner.climb({0, -1}, 3.0f);
        EXPECT_EQ(runner.mode(), "walking") << angle;
        stage().remove(slope);
    }
}

TEST_P(Climbing, EndsOnTheFloorOnlyWhenDescending) {
    add_wall(0.7, 6);
    Runner runner(*this);
    runner.traverse();
    runner.climb({0, 1}, 1.0f, [&] { ASSERT_EQ(runner.mode(), "climbing"); });
    runner.climb({0, -1}, 2.5f, [&] { ASSERT_NE(runner.mode(), "falling"); });
    EXPECT_EQ(runner.mode(), "walking");
    EXPECT_NEAR(runner.feet().y, 0, 0.03);
    EXPECT_FLOAT_EQ(runner.state.body.height, 1.92f);
}

TEST_P(Climbing, EndsOnARamp) {
    add_wall(0.7, 9);
    add_box({0, 2, 0}, {8, 0.2f, 4}, from_axis_angle(unit_z, radians(20)));
    Runner runner(*this, {0, 2.15, 0});
    ASSERT_EQ(runner.traverse(), Move::climb);
    runner.lift_to(5);
    runner.climb({0, -1}, 3.0f, [&] { ASSERT_NE(runner.mode(), "falling"); });
    EXPECT_EQ(runner.mode(), "walking");
    EXPECT_NEAR(runner.feet().y, 2.14, 0.03);
}

TEST_P(Climbing, FallsOffTheBottomOfAWall) {
    add_block({-5, 5, -2}, {5, 12, -0.7});
    const BodyId shelf = add_floor(6, 1);
    Runner runner(*this, {0, 6, 0});
    runner.traverse();
    stage().remove(shelf);
    runner.climb({0, -1}, 3.2f);
    EXPECT_EQ(runner.mode(), "falling");
}

TEST_P(Climbing, LettingGoRestoresTheBodyAndKeepsItsYaw) {
    const Quat lean = yawed(40) * from_axis_angle(unit_x, radians(-20));
    add_box(Position{} + rotate(lean, {0, 4, -1.5f}), {20, 12, 2}, lean);
    Runner runner(*this);
    runner.state.body.pose.rotation = yawed(40);
    ASSERT_EQ(runner.traverse(), Move::climb);
    runner.climb({0, 1}, 2.0f);
    EXPECT_NEAR(degrees_between(up_of(runner.state.body.pose.rotation), unit_y), 20, 0.1);
    runner.press();
    EXPECT_TRUE(is_falling(runner.state));
    EXPECT_FLOAT_EQ(runner.state.body.height, 1.92f);
    EXPECT_EQ(runner.state.body.velocity, Vec3{});
    EXPECT_LT(degrees(angle_between(runner.state.body.pose.rotation, yawed(40))), 0.1);
}

TEST_P(Climbing, StaysShortInARecessUntilThereIsRoom) {
    add_wall(0.7, 6);
    add_block({2, 1.6, -0.7}, {5, 2, 2}, {.tags = tag::no_climb});
    add_block({2, 0, -0.7}, {5, 0.4, 2}, {.tags = tag::no_climb});
    Runner runner(*this);
    runner.traverse();
    runner.climb({1, 0}, 3.5f);
    runner.press();
    runner.run(1.0f);
    EXPECT_EQ(runner.mode(), "walking");
    EXPECT_LT(runner.state.body.height, 1.2f);
    runner.input.move = unit_z;
    runner.run(2.0f);
    EXPECT_FLOAT_EQ(runner.state.body.height, 1.92f);
}

TEST_P(Climbing, JumpsAwayFromTheWall) {
    add_wall(0.7, 9);
    Runner runner(*this);
    runner.traverse();
    runner.lift_to(4);
    runner.input = {.move = unit_z, .jump = true};
    runner.step();
    EXPECT_EQ(runner.count(EventType::jumped_off), 1);
    EXPECT_TRUE(within(0.01f, runner.state.body.velocity, {0, 5.6f, 4.5f}));
    EXPECT_TRUE(runner.run_until(3, [&] { return is_grounded(runner.state.body); }));
    EXPECT_GT(runner.feet().z, 6.0);
}

class Hopping : public ParkourTest {
public:
    Hopping() { add_floor(); }
};
GAMBOL_ON_EVERY_BACKEND(Hopping);

TEST_P(Hopping, GoesAlongTheAxisThatTheStickIsNear) {
    add_wall(0.7, 14);
    Runner runner(*this);
    runner.traverse();
    runner.lift_to(6);
    const float sine = std::sin(radians(20));
    const float cosine = std::cos(radians(20));
    for (const auto& [stick, way] :
         {std::pair{Vec2{sine, cosine}, unit_y}, {{0, -1}, -unit_y}, {{0.5f, 0}, unit_x}, {{-cosine, sine}, -unit_x}}) {
        const Position from = runner.center();
        EXPECT_EQ(runner.hop(stick), Move::hop);
        EXPECT_TRUE(within(0.03f, runner.center(), from + way * 1.2f));
        EXPECT_EQ(runner.mode(), "climbing");
    }
    runner.events.clear();
    EXPECT_EQ(runner.hop({0.707f, 0.707f}), Move::none);
    EXPECT_EQ(runner.hop({}), Move::none);
    EXPECT_TRUE(runner.events.empty());
}

TEST_P(Hopping, NeedsWallBeyondTheTarget) {
    add_block({-0.5, 3, -2}, {9, 12, -0.7});
    const BodyId shelf = add_floor(6, 1);
    Runner runner(*this, {0, 6, 0});
    runner.traverse();
    stage().remove(shelf);
    const auto refusal = [&](double eyes, Vec2 stick) {
        runner.lift_to(eyes - 0.64);
        runner.input.move = wall_relative(runner.state, stick);
        const Reason reason = runner.check(Move::hop).refusal;
        runner.input.move = {};
        return reason;
    };
    EXPECT_EQ(refusal(12 - 1.3, {0, 1}), Reason::no_wall);
    EXPECT_EQ(refusal(12 - 1.55, {0, 1}), Reason::none);
    EXPECT_EQ(refusal(3 + 2.0, {0, -1}), Reason::no_wall);
    EXPECT_EQ(refusal(3 + 3.05, {0, -1}), Reason::none);
    EXPECT_EQ(refusal(8, {-1, 0}), Reason::no_wall);
    EXPECT_EQ(refusal(8, {1, 0}), Reason::none);
}

TEST_P(Hopping, ClearsAPipeAndIsRefusedByABalcony) {
    add_wall(0.7, 12);
    add_block({0.55, 0, -0.7}, {0.65, 12, -0.55}, {.tags = tag::no_climb});
    add_block({-5, 2, -0.7}, {5, 2.1, 1}, {.tags = tag::no_climb});
    Runner runner(*this);
    runner.traverse();
    EXPECT_EQ(runner.hop({1, 0}), Move::hop);
    EXPECT_NEAR(runner.center().x, 1.2, 0.03);
    EXPECT_EQ(runner.hop({0, 1}), Move::none);
    EXPECT_EQ(runner.last(EventType::move_refused).reason, Reason::path_blocked);
}

}  // namespace
}  // namespace gambol::test
