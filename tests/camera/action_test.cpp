// Aiming, lock-on, the chase camera and the rail.

#include <gambol/camera/aim.hpp>
#include <gambol/camera/chase.hpp>
#include <gambol/camera/lock_on.hpp>
#include <gambol/camera/rail.hpp>
#include <gambol/core/random.hpp>
#include <gambol/world/static_world.hpp>

#include "camera/fixture.hpp"
#include "support/backend_test.hpp"

namespace gambol::camera {
namespace {

using test::failed_with;
using test::within;

class Aiming : public test::BackendTest {
protected:
    OrbitInput input{};
    OrbitState state = start_orbit(-unit_z, unit_y, 0.0f);

    Shot frame(float seconds = dt) { return update(aim_preset(), input, world(), seconds, state); }
};
GAMBOL_ON_EVERY_BACKEND(Aiming);

TEST_P(Aiming, SwapsShouldersWithoutAJumpAndKeepsOutOfAWallBesideOne) {
    Position last = frame().pose.position;
    EXPECT_TRUE(within(1e-4f, last, {0.65, 1.55, 2.2}));
    add_block({-2, 0, -5}, {-0.4, 3, 5});
    input.other_shoulder = true;
    for (int step = 0; step < 90; ++step) {
        const Position now = frame().pose.position;
        ASSERT_LT(distance(now, std::exchange(last, now)), 0.12f);
    }
    EXPECT_TRUE(within(0.03f, last, {-0.28, 1.55, 2.2}));
}

TEST_P(Aiming, FindsThePointUnderTheCrosshairAndWhatBlocksTheMuzzle) {
    const AimInput gun{.muzzle = {0, 1.2, -0.6}, .range = 50};
    EXPECT_TRUE(within(1e-3f, find_aim(frame(), gun, world()).point, {0.65, 1.55, -50}));
    EXPECT_FALSE(find_aim(frame(), gun, world()).body);

    const BodyId far_wall = add_block({-9, 0, -21}, {9, 9, -20});
    add_box({0.65, 1.5, 1}, {0.1f, 3, 0.1f});  // A post behind the shooter is no target.
    const Aim clear = find_aim(frame(), gun, world());
    EXPECT_TRUE(within(1e-3f, clear.point, {0.65, 1.55, -20}));
    EXPECT_EQ(clear.body, far_wall);
    EXPECT_FALSE(clear.blocked);

    // One wall is before the muzzle, and the muzzle pokes through the other.
    for (const double z : {-2.0, -0.4}) {
        const BodyId low_wall = add_block({-2, 0, z - 0.05}, {2, 1.4, z});
        const Aim covered = find_aim(frame(), gun, world());
        EXPECT_EQ(covered.body, far_wall);
        ASSERT_TRUE(covered.blocked);
        EXPECT_EQ(covered.blocked->body, low_wall);
        stage().remove(low_wall);
    }
}

/// How far out the farthest of a sphere is on screen: below 1 if all of it is in view.
float reach_on_screen(const View& view, const Position& center, float radius) {
    float reach = 0.0f;
    for (const Vec3 side : {unit_x, -unit_x, unit_y, -unit_y}) {
        const Vec2 seen = to_screen(view, center + rotate(view.pose.rotation, side) * radius).value_or(Vec2{9, 9});
        reach = std::max({reach, std::abs(seen.x), std::abs(seen.y)});
    }
    return reach;
}

TEST(LockOn, KeepsBothBodiesInViewAsTheyRunAboutAndPassEachOther) {
    StaticWorld world;
    ASSERT_TRUE(world.add({BoxShape{{200, 1, 200}}, {{0, -0.5, 0}}}));
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random{seed};
        LockOnInput input{.orbit = {.aspect = random.between(1, 2.4f)}, .other = {3, 1, -6}, .other_radius = 0.6f};
        OrbitState state;
        std::array<Vec3, 2> goals{};
        for (int step = 0; step < 600; ++step) {
            if (step % 90 == 0) {
                goals = {multiply_each(random.in_cube(), {9, 0, 9}),
                         multiply_each(random.in_cube(), {9, 1.5f, 9}) + unit_y * 2.5f};
            }
            input.orbit.target = to_position(move_toward(to_vec3(input.orbit.target), goals[0], 5 * dt));
            input.other = to_position(move_toward(to_vec3(input.other), goals[1], 5 * dt));
            const Shot shot = update(LockOnSettings{}, input, world, dt, state);
            ASSERT_LT(reach_on_screen(shot, input.other, 0.6f), 1.0f) << seed << ' ' << step;
            ASSERT_LT(reach_on_screen(shot, input.orbit.target + unit_y, 0.5f), 1.0f) << seed << ' ' << step;
            ASSERT_EQ(shot.cut, step == 0) << seed << ' ' << step;
        }
    }
}

TEST(LockOn, WidensWhereAWallKeepsItCloseAndHandsBackWithoutAJump) {
    StaticWorld world;
    ASSERT_TRUE(world.add({BoxShape{{40, 40, 1}}, {{0, 0, 2.5}}}));
    const LockOnInput input{.other = {0, 3, -2}};
    OrbitState state = start_orbit(unit_x);
    Shot last = update(OrbitSettings{}, {}, world, dt, state);
    for (int step = 0; step < 360; ++step) {
        const Shot shot = step < 180 ? update(LockOnSettings{}, input, world, dt, state)
                                     : update(OrbitSettings{}, {}, world, dt, state);
        ASSERT_FALSE(shot.cut) << step;
        ASSERT_LT(degrees(angle_between(shot.pose.rotation, last.pose.rotation)), 8.0f) << step;
        ASSERT_LT(std::abs(shot.lens.fov - last.lens.fov), 3.5f) << step;
        last = shot;
        if (step == 179) {
            EXPECT_GT(shot.lens.fov, 65.0f);
            EXPECT_LT(reach_on_screen(shot, input.other, 1.0f), 1.0f);
        }
    }
    EXPECT_NEAR(last.lens.fov, 60.0f, 0.01f);
    EXPECT_TRUE(failed_with(validate(LockOnSettings{.orbit = {.min_pitch = 80}}), "orbit.max_pitch"));
}

/// The view after a craft has flown at 20 m/s for a second, turning steadily by `turn`.
Shot after_a_turn(const ChaseSettings& settings, Vec3 turn, int frames) {
    const StaticWorld world;
    ChaseState state = start_chase({}, 0.0f);
    Shot shot;
    for (int step = 0; step <= frames; ++step) {
        const float time = static_cast<float>(step) / static_cast<float>(frames);
        const Pose craft{to_position(unit_z * (-20.0f * time)), from_rotation_vector(turn * time)};
        shot = update(settings, {craft}, world, 1.0f / static_cast<float>(frames), state);
        EXPECT_EQ(shot.cut, step == 0);
    }
    return shot;
}

TEST(Chase, TrailsATurnAlikeAtAnyFrameRateAndWidensWithSpeed) {
    for (const int frames : {10, 60, 240}) {
        const Shot shot = after_a_turn({}, unit_y, frames);
        EXPECT_NEAR(to_euler(shot.pose.rotation).y, 1.0 - 0.2 * (1.0 - std::exp(-5.0)), 1e-3) << frames;
        EXPECT_TRUE(within(0.01f, shot.pose.position, after_a_turn({}, unit_y, 30).pose.position));
        EXPECT_NEAR(shot.lens.fov, 60.0 + 8.0 * 20 / 30, 0.01);
    }
}

TEST(Chase, RollsAndLoopsWithTheCraftOnlyByAttitude) {
    const ChaseSettings attitude{.mode = ChaseMode::attitude};
    EXPECT_LT(angle_between(after_a_turn({}, unit_z * 3.0f, 60).pose.rotation, {}), 1e-3f);
    EXPECT_LT(angle_between(after_a_turn({.mode = ChaseMode::aim}, unit_y, 60).pose.rotation, {}), 1e-3f);
    for (const Vec3 turn : {unit_z * 3.0f, unit_x * 6.0f}) {
        const Quat expected = from_rotation_vector(turn * (1.0f - 0.2f * (1.0f - std::exp(-5.0f))));
        EXPECT_LT(angle_between(after_a_turn(attitude, turn, 60).pose.rotation, expected), 2e-3f);
    }
}

TEST(Chase, KeepsTheCraftAndTheCrosshairOnScreenHoweverHighThePlayerAims) {
    StaticWorld world;
    ASSERT_TRUE(world.add({BoxShape{{200, 1, 200}}, {{0, -1.5, 0}}}));
    Random random{3};
    for (int trial = 0; trial < 100; ++trial) {
        ChaseSettings settings{.mode = ChaseMode::aim};
        settings.orbit.distance = random.between(6, 12);
        settings.orbit.pivot_height = random.between(0.5f, 2.5f);
        settings.orbit.lens.fov = random.between(50, 80);
        ChaseState state = start_chase({}, radians(random.between(0, 70)));
        const Shot shot = update(settings, {}, world, dt, state);
        ASSERT_GT(shot.pose.position.y, 0.29);
        ASSERT_LT(reach_on_screen(shot, {}, 0.0f), 0.81f) << trial;
        const Aim aim = find_aim(shot, {}, world);
        ASSERT_LT(angle_between(aim.point - shot.pose.position, forward_of(aim_of(state.orbit))), 1e-3f) << trial;
        ASSERT_LT(shot.crosshair.y, 0.81f) << trial;
    }
}

Rail rail_through(std::initializer_list<Position> points, bool closed = false) {
    return *Rail::through({points.begin(), points.end()}, closed);
}

TEST(Rails, PassThroughTheirPointsAtAnEvenPaceAndRefuseBadOnes) {
    const std::array<Position, 4> points{{{1e6, 0, 0}, {1e6 + 1, 0, 0.5}, {1e6 + 10, 3, 0}, {1e6 + 12, 3, 9}}};
    for (const bool closed : {false, true}) {
        const Rail rail = *Rail::through(points, closed);
        for (const Position& point : points) {
            EXPECT_TRUE(within(1e-3f, rail.at(rail.nearest(point)), point));
        }
        for (int step = 1; static_cast<float>(step) * 0.1f < rail.length(); ++step) {
            const float along = static_cast<float>(step) * 0.1f;
            ASSERT_NEAR(distance(rail.at(along), rail.at(along - 0.1f)), 0.1f, 0.005f) << along;
        }
        EXPECT_TRUE(within(1e-3f, rail.at(rail.length() + 1), closed ? rail.at(1) : points.back()));
    }
    EXPECT_TRUE(failed_with(Rail::through(std::span(points).first(1)), "points"));
    EXPECT_TRUE(failed_with(Rail::through(std::array{points[0], points[1], points[1]}), "points[2]"));
    EXPECT_TRUE(failed_with(Rail::through(std::array{points[0], Position{NAN, 0, 0}}), "points[1]"));
}

TEST(RailCamera, RidesBesideTheTargetAndFacesItAlikeAtAnyFrameRate) {
    const StaticWorld world;
    const Rail rail = rail_through({{-20, 3, 6}, {0, 3, 6}, {20, 3, 6}});
    for (const int frames : {4, 60, 500}) {
        RailState state;
        Shot shot;
        for (int step = 0; step <= frames; ++step) {
            const RailInput input{.target = {4.0 * step / frames, 0, 0}};
            shot = update({.lead = -2}, input, rail, world, 1.0f / static_cast<float>(frames), state);
        }
        EXPECT_TRUE(within(2e-3f, shot.pose.position, {2.0 - (1.0 - std::exp(-4.0)), 3, 6})) << frames;
        EXPECT_LT(length(to_screen(shot, {4, 1.2, 0}).value()), 1e-4f);
        EXPECT_NEAR(right_of(shot.pose.rotation).y, 0.0f, 1e-5f);
    }
    RailState state;
    EXPECT_TRUE(is_at(update({}, {.distance = 5.0f}, rail, world, dt, state).pose.position, {-15, 3, 6}));
}

TEST(RailCamera, CutsToATargetThatIsTeleported) {
    const StaticWorld world;
    const Rail rail = rail_through({{-50, 3, 6}, {50, 3, 6}});
    RailState state;
    (void)update({}, {.target = {-40, 0, 0}}, rail, world, dt, state);
    const Shot shot = update({}, {.target = {40, 0, 0}}, rail, world, dt, state);
    EXPECT_TRUE(shot.cut);
    EXPECT_TRUE(within(1e-2f, shot.pose.position, {40, 3, 6}));
    EXPECT_FALSE(update({}, {.target = {40.1, 0, 0}}, rail, world, dt, state).cut);
}

TEST(RailCamera, NeverJumpsAcrossALoopNorSpinsOverTheTarget) {
    const StaticWorld world;
    for (const Rail& rail :
         {rail_through({{8, 3, 0}, {0, 3, 8}, {-8, 3, 0}, {0, 3, -8}}, true), rail_through({{-3, 5, 0}, {3, 5, 0}})}) {
        RailState state;
        Shot last = update({}, {.target = {-6, 0, 0}}, rail, world, dt, state);
        for (int step = 0; step < 300; ++step) {
            const Shot shot = update({}, {.target = {std::min(-6 + step * 0.06, 6.0), 0, 0}}, rail, world, dt, state);
            ASSERT_LT(distance(shot.pose.position, last.pose.position), 20.5f * dt) << step;
            ASSERT_LT(degrees(angle_between(shot.pose.rotation, last.pose.rotation)), 7.0f) << step;
            last = shot;
        }
        EXPECT_GT(last.pose.position.x, 2.9);
        EXPECT_NEAR(right_of(last.pose.rotation).y, 0.0f, 1e-5f);
    }
}

}  // namespace
}  // namespace gambol::camera
