// What the body stands on, and which way is up.

#include <gambol/character/character.hpp>
#include <gambol/core/random.hpp>

#include "vr/wearer.hpp"

namespace gambol::test {
namespace {

GAMBOL_IN_BOTH_MODES(Footing);
GAMBOL_IN_BOTH_MODES(UpDirection);
GAMBOL_ON_THE_RIG(Weightless);

/// Whether the character controller, with its default settings, stays where it is put.
bool walker_stands(const World& world, const Position& feet) {
    character::State walker{.pose = {feet}};
    character::Cache cache;
    Position settled;
    for (int step = 0; step < 120; ++step) {
        EventBuffer<character::Event> events;
        character::step({}, {}, world, 1.0f / 60.0f, walker, cache, events);
        settled = step == 40 ? walker.pose.position : settled;
    }
    return distance(walker.pose.position, settled) < 0.01f;
}

TEST_P(Footing, HoldsWhereverItHoldsTheWalker) {
    left.z = right.z = 0.1f;
    for (const auto& [angle, friction] :
         {std::pair{32.0f, 0.2f}, {36.0f, 0.2f}, {40.0f, 0.2f}, {44.0f, 0.6f}, {22.0f, 0.1f}}) {
        const BodyId ramp = add_ramp(angle, {.friction = friction});
        EXPECT_TRUE(walker_stands(world(), {5.0, 0.2, 0.0})) << angle;
        start({0.0, 0.09, 0.0});
        run(0.8f);
        const Position before = state().feet;
        run(1.5f);
        EXPECT_TRUE(within(0.005f, state().feet, before)) << angle;
        EXPECT_LT(length(before - Position{}), 0.2f) << angle;
        stage().remove(ramp);
    }
}

TEST_P(Footing, IsWalkedUpAtFortyDegreesWithJoltsDefaultFriction) {
    add_ramp(40.0f, {.friction = 0.2f});
    left.z = right.z = 0.1f;
    start({0.0, 0.07, 0.0});
    controls.move = {0.0f, 1.0f};
    run(1.5f);
    EXPECT_GT(state().feet.y, 1.2);
}

TEST_P(Footing, FeelsTheWeightOfTheBodyAndItsLoad) {
    if (dynamics == nullptr) {
        GTEST_SKIP() << "the scale is a joint";
    }
    constexpr float stiffness = 40000.0f;
    add_floor(-0.5);
    // On the heavy pan the body stands on a heavy step's edge, and the light one is too light to roll on.
    for (const auto& [mass, side] : {std::pair{2.0f, 1.0f}, {30.0f, 0.1f}}) {
        const BodyId pan = add_crate({0.0, -0.05, 0.0}, {side, 0.1f, side}, mass);
        const vr::JointId spring = dynamics->add_joint(vr::slider(*dynamics, pan, unit_y, vr::unlimited));
        dynamics->drive(spring, {.linear = {vr::Motor{stiffness, 2000.0f, -1e5f, 1e5f}}});
        const auto reading = [&] {
            run(1.0f);
            return static_cast<float>(-0.05 - pose_of(pan).position.y) * stiffness / 9.81f - mass;
        };
        controls = {};
        start();
        EXPECT_NEAR(reading(), 75.0f, 2.0f) << mass;
        const BodyId crate = hold_crate(10.0f);
        EXPECT_NEAR(reading(), 85.0f, 2.0f) << mass;
        player.reset();
        dynamics->remove_joint(spring);
        stage().remove(crate);
        stage().remove(pan);
    }
}

TEST_P(Footing, WeighsOnEachDynamicStepThatItClimbs) {
    if (dynamics == nullptr) {
        GTEST_SKIP() << "the scale is a joint";
    }
    constexpr float stiffness = 200000.0f;
    add_floor();
    add_block({-1.0, 0.0, -1.4}, {1.0, 0.15, -1.0});
    const BodyId tread = add_crate({0.0, 0.25, -1.6}, {2.0f, 0.1f, 0.39f}, 30.0f);
    add_block({-1.0, 0.0, -4.0}, {1.0, 0.45, -1.8});
    const vr::JointId spring = dynamics->add_joint(vr::slider(*dynamics, tread, unit_y, vr::unlimited));
    dynamics->drive(spring, {.linear = {vr::Motor{stiffness, 5000.0f, -1e5f, 1e5f}}});
    start();
    controls.move = {0.0f, 0.4f};
    Extent borne;
    EXPECT_TRUE(run_until(4.0f, [&] {
        borne.add((0.25 - pose_of(tread).position.y) * stiffness / 9.81 - 30.0);
        return state().feet.z < -2.3;
    }));
    EXPECT_NEAR(borne.high, 75.0f, 10.0f);
}

TEST_P(Footing, DoesNotShootALightBallOutFromUnderItself) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    const BodyId ball =
        add({.collider = {SphereShape{0.1f}, {{0.03, 0.1, 0.0}}}, .motion = Motion::dynamic, .mass = 0.4f});
    start({0.0, 0.2, 0.0});
    run(2.0f, [&] { ASSERT_LT(length(world().find(ball)->linear_velocity), 3.0f); });
}

/// Where the view is after each thing that a player does, in a level that is turned to have `up`.
std::vector<Vec3> tour(const Outfit& outfit, Vec3 up) {
    Wearer wearer(outfit);
    const Pose level{{}, rotation_between(unit_y, up)};
    const auto add_box = [&](Vec3 center, Vec3 size, Tags tags = 0) {
        wearer.add_box(to_world(level, center), size, level.rotation, {.tags = tags});
    };
    add_box({0.0f, -0.5f, 0.0f}, {40.0f, 1.0f, 40.0f});
    add_box({0.25f, 2.0f, -0.4f}, splat(0.05f), tag::grab);
    add_box({0.0f, 0.1f, -3.0f}, {2.0f, 0.2f, 4.0f});
    add_box({0.0f, 1.9f, -3.2f}, {2.0f, 0.8f, 2.0f});
    add_box({-10.0f, 1.5f, 0.0f}, splat(3.0f), tag::water);
    wearer.stage().set_gravity(up * -9.81f);
    if (wearer.dynamics == nullptr) {
        wearer.input.up = up;
    }
    wearer.start();
    std::vector<Vec3> views;
    const auto note = [&] {
        views.push_back(to_local(level, wearer.state().head.position));
        EXPECT_TRUE(within(1e-3f, up_of(wearer.state().head.rotation), up));
    };
    wearer.take(Side::right, to_world(level, Vec3{0.25f, 2.0f, -0.33f}));
    wearer.move({&wearer.right}, unit_y * -0.3f, 0.4f);
    note();  // Hanging.
    wearer.controls = {};
    wearer.move({&wearer.right}, unit_y * -0.6f, 0.8f);
    wearer.tap(wearer.controls.jump);
    wearer.run(0.5f);
    note();  // In a jump.
    wearer.run(1.0f);
    wearer.controls.move = {0.0f, 0.7f};
    wearer.run(2.2f);
    wearer.controls = {.turn = -1.0f};
    wearer.run(0.5f);
    note();  // Up a step, and ducked under a beam.
    wearer.controls = {};
    wearer.input.commands.aim_teleport = Side::left;
    wearer.run(0.8f);
    note();  // Teleported.
    wearer.input.commands.teleport = vr::TeleportCommand{to_world(level, Vec3{-10.0f, 0.5f, 0.0f})};
    wearer.run(0.4f);
    wearer.move({&wearer.left}, unit_z * 0.4f, 0.3f);
    note();  // Swimming.
    EXPECT_TRUE(wearer.state().water.underwater_effect);
    EXPECT_EQ(wearer.count(EventType::teleported), 2U);
    return views;
}

TEST_P(UpDirection, ChangesNothingInALevelThatIsTurnedWithIt) {
    const std::vector<Vec3> expected = tour(GetParam(), unit_y);
    EXPECT_GT(expected[0].y, 1.95f);
    EXPECT_GT(expected[1].y, 1.9f);
    EXPECT_LT(expected[2].y, 1.45f);
    Random random{5};
    for (const Vec3 up : {unit_z, -unit_y, random.direction()}) {
        const std::vector<Vec3> views = tour(GetParam(), up);
        for (std::size_t index = 0; index < views.size(); ++index) {
            EXPECT_TRUE(within(0.03f, views[index], expected[index])) << index << " with up " << up;
        }
    }
}

TEST_P(UpDirection, TurnsAsTheBodyWalksRoundAPlanet) {
    constexpr float radius = 5.0f;
    add_shape(SphereShape{radius});
    stage().set_gravity({});
    input.up = unit_y;
    start({0.0, radius, 0.0});
    controls.move = {0.0f, 1.0f};
    EXPECT_TRUE(run_until(8.0f, [&] {
        input.up = to_vec3(state().feet);
        EXPECT_NEAR(length(to_vec3(state().head.position)), radius + 1.7f, 0.03f);
        EXPECT_TRUE(within(0.02f, hand().pose.position, hand().ghost.position));
        return state().feet.y < -0.9 * radius;
    }));
    controls = {};
    input.commands.respawn = true;
    input.up = unit_y;
    run(0.3f);
    EXPECT_TRUE(within(0.02f, state().head.position, {0.0, radius + 1.7, 0.0}));
}

constexpr Vec3 faint_gravities[] = {{}, {0.0f, -1e-3f, 0.0f}, {0.02f, 0.0f, 0.0f}, {0.0f, 1e-3f, 1e-3f}};

TEST_P(UpDirection, StaysAsItWasWhereGravityIsTooFaintToGiveOne) {
    add_floor();
    for (const Vec3 gravity : faint_gravities) {
        for (const Vec3 at_start : {gravity, unit_y * -9.81f}) {
            stage().set_gravity(at_start);
            start();
            stage().set_gravity(gravity);
            run(0.3f);
            EXPECT_TRUE(within(1e-4f, up_of(state().upright), unit_y)) << gravity;
            EXPECT_TRUE(within(0.02f, state().head.position, {0.0, 1.7, 0.0})) << gravity;
        }
    }
}

TEST_P(Weightless, TheLegsBendAndStraightenOnAFloor) {
    add_floor();
    for (const Vec3 gravity : faint_gravities) {
        stage().set_gravity(unit_y * -9.81f);
        start();
        stage().set_gravity(gravity);
        for (const auto& [level, height] :
             {std::pair{vr::CrouchLevel::deep, 0.6f}, {vr::CrouchLevel::standing, 1.7f}}) {
            input.commands.crouch_to = level;
            run(1.5f, [&] { ASSERT_LT(eyes(), 1.9f) << gravity; });
            EXPECT_NEAR(eyes(), height, 0.02f) << gravity;
        }
    }
}

TEST_P(Weightless, TheFeetDoNotSinkIntoALightThingUnderThem) {
    add_floor();
    add_crate({0.0, 0.05, 0.0}, {0.5f, 0.1f, 0.5f}, 2.0f);
    start({0.0, 0.1, 0.0});
    run(0.3f);
    stage().set_gravity({});
    input.commands.shove = unit_y * -30.0f;
    run(1.0f, [&] { ASSERT_GT(state().feet.y, 0.08); });
}

TEST_P(Weightless, AHandPullsTheBodyAlongAndAJumpEnds) {
    add_floor();
    add_box({0.25, 1.1, -0.6}, splat(0.05f), {}, grabbable);
    stage().set_gravity({});
    start();
    tap(controls.jump);
    EXPECT_TRUE(run_until(3.0f, [&] { return !state().flags.jumping; }));
    start();
    take(Side::right, {0.25, 1.1, -0.52});
    move({&right}, unit_z * 0.3f, 0.5f);
    run(0.3f);
    EXPECT_NEAR(state().head.position.z, -0.3, 0.04);
}

}  // namespace
}  // namespace gambol::test
