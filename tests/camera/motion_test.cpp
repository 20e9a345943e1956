// How the view moves in time: lag, transitions, zones and shake.

#include <gambol/core/clock.hpp>
#include <gambol/core/random.hpp>

#include "camera/fixture.hpp"

namespace gambol::camera {
namespace {

struct Lag : testing::Test, VolumeCamera {};
using Transitions = Lag;
using Zones = Lag;
using Shaking = Lag;
using Updates = Lag;

TEST_F(Lag, ClosesEveryGapExponentially) {
    settings.position_lag_speed = settings.rotation_lag_speed = 10;
    settings.fov_lag_speed = settings.ortho_width_lag_speed = 10;
    start_at({});
    add({.offset = Vec3{1, 0, 10}, .focal_point = Vec3{1, 0, 0}, .roll = 10, .fov = 80, .ortho_width = 6.12f});
    EXPECT_NEAR(wait(6).x, 1 - 0.368, 0.001);
    EXPECT_NEAR(degrees(to_euler(rotation()).z), 10 - 3.68, 0.01);
    EXPECT_NEAR(lens().fov, 83.68, 0.01);
    EXPECT_NEAR(lens().ortho_width, 6.12 - 0.368, 0.001);
}

TEST_F(Lag, IsTheSameAtAnyStepLength) {
    settings.position_lag_speed = 4;
    for (const int frames : {1, 3, 30, 500}) {
        start_at({});
        const double trail = 3.0 - walk_to({3, 0, 0}, frames, 0.5f / static_cast<float>(frames)).x;
        EXPECT_NEAR(trail, 1.5 * (1.0 - std::exp(-2.0)), 1e-4) << frames;
    }
}

TEST_F(Lag, IsCappedAndMayBeTurnedOffByAVolume) {
    settings.position_lag_speed = settings.rotation_lag_speed = 2;
    settings.max_lag_distance = 0.2f;
    start_at({});
    EXPECT_NEAR(walk_to({4, 0, 0}).x, 3.8, 1e-4);
    add({.position_lag = false, .rotation_lag = false, .roll = 30});
    EXPECT_NEAR(walk_to({4.1, 0, 0}, 1).x, 4.1, 1e-5);
    EXPECT_NEAR(degrees(to_euler(rotation()).z), 30, 1e-3);
}

TEST_F(Lag, SplitsALongUpdateThatMeetsAClosedSide) {
    settings.position_lag_speed = 3;
    add(closed_room());
    const auto end_after = [&](int frames) {
        start_at({-2, 0, 0});
        return walk_to({9, 0, 0}, frames, 1.0f / static_cast<float>(frames)).x;
    };
    const double fine = end_after(240);
    EXPECT_GT(std::abs(end_after(1) - fine), 0.5);
    settings.max_step = dt;
    EXPECT_NEAR(end_after(1), fine, 0.01);
}

TEST_F(Lag, DoesNotJitterWithAFixedTick) {
    settings.position_lag_speed = 5;
    for (const double rate : {144.0, 50.0}) {
        ClockState clock;
        Interpolated<Position> target;
        start_at({});
        while (clock.time < 4.0) {
            const ClockFrame timing = advance({}, 1.0 / rate, clock);
            for (int step = 0; step < timing.steps; ++step) {
                target.push(target.current + unit_x * (5.0f * timing.dt));
            }
            input.target = target.at(timing.blend);
            const double trail = input.target.x - frame(timing.elapsed).x;
            ASSERT_TRUE(clock.time < 3.0 || std::abs(trail - 1.0) < 0.001) << rate << ' ' << trail;
        }
    }
}

TEST_F(Lag, IgnoresTheMotionOfTheRoomItself) {
    settings.position_lag_speed = 2;
    const VolumeId id = add({});
    start_at({});
    for (int step = 1; step <= 30; ++step) {
        volumes.set_pose(id, {{0, step * 0.1, 0}});
        ASSERT_TRUE(is_at(walk_to({0, step * 0.1, 0}, 1), {0, step * 0.1, 10}));
    }
}

TEST_F(Lag, SwingsAnOrbitRoundWithoutCuttingTheCorner) {
    settings.use_control_rotation = true;
    settings.position_lag_speed = settings.rotation_lag_speed = 5;
    start_at({});
    state.control_rotation.y = 2.5f;
    for (int step = 0; step < 120; ++step) {
        ASSERT_NEAR(distance(frame(), {}), 10, 0.01);
    }
    EXPECT_LT(angle_between(rotation(), yaw(degrees(2.5f))), 0.01f);
}

TEST_F(Transitions, SmoothEasesPoseAndLensOverItsTime) {
    start_at({});
    add({.transition = Transition::smooth, .offset = Vec3{0, 0, 20}, .roll = 50, .fov = 40});
    EXPECT_NEAR(wait(15).z, 11.464, 0.01);
    EXPECT_NEAR(lens().fov, 90 - 7.32, 0.01);
    EXPECT_NEAR(degrees(to_euler(rotation()).z), 7.32, 0.01);
    wait(44);
    EXPECT_TRUE(output.blending);
    EXPECT_EQ(frame().z, 20);
    EXPECT_FALSE(output.blending);
}

TEST_F(Transitions, TakeTheirCurveFromTheDecidingVolume) {
    for (const auto& [easing, expected] : {std::pair(Easing::power_in, 0.064), std::pair(Easing::step, 1.0 / 3)}) {
        start_at({});
        const VolumeId id = add({.transition = Transition::smooth,
                                 .smooth_speed = 2,
                                 .easing = easing,
                                 .exponent = 3,
                                 .steps = 3,
                                 .offset = Vec3{0, 0, 11}});
        EXPECT_NEAR(wait(12).z, 10 + expected, 1e-3);
        volumes.remove(id);
    }
}

TEST_F(Transitions, SmoothStartsAtTheCrossingWhateverTheFrameRate) {
    add({.center = {5.3, 0, 0}, .transition = Transition::smooth, .fov = 40});
    for (const int frames : {2, 9, 200}) {
        start_at({});
        walk_to({0.8, 0, 0}, frames, 0.8f / static_cast<float>(frames));
        EXPECT_NEAR(lens().fov, 65, 0.1) << frames;
    }
}

TEST_F(Transitions, StayContinuousWhenInterrupted) {
    const Volume fixed{.size = {100, 100, 100},
                       .transition = Transition::smooth,
                       .smooth_speed = 0.5f,
                       .easing = Easing::linear,
                       .mobility = Mobility::fixed,
                       .offset = Vec3{10, 0, 10},
                       .focal_point = Vec3{10, 0, 0}};
    for (const std::vector<int>& switches : {std::vector{0, 48}, {0, 18, 36, 54, 72, 90, 108, 126, 144, 162}}) {
        Position last = start_at({});
        VolumeId id;
        for (int step = 0; step <= switches.back() + 120; ++step) {
            if (std::ranges::count(switches, step) != 0 && !volumes.remove(id)) {
                id = add(fixed);
            }
            const Position now = walk_to(input.target + unit_z * (2 * dt), 1);
            ASSERT_LT(distance(now, last), 0.25f) << step;
            ASSERT_TRUE(step <= switches.back() || now.z > last.z) << "it takes up the target's motion";
            last = now;
        }
        EXPECT_EQ(last, input.target + unit_z * 10.0f);
    }
}

TEST_F(Transitions, StayContinuousWhereClosedSidesHoldExtrasBack) {
    settings.use_extras = true;
    settings.extra_offset = {0, -3, 0};
    settings.extra_ortho_width = 20;
    for (const double x : {0.0, 20.0}) {
        add({.center = {x, 0, 0}, .size = {20, 10, 4}, .closed = four_sides, .transition = Transition::smooth});
    }
    for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
        settings.projection = projection;
        const double held_y = start_at({9.9, -4, 0}).y;
        const float held_width = lens().ortho_width;
        // Across, back in mid-blend, and across for good.
        for (int step = 0; step < 120; ++step) {
            ASSERT_NEAR(walk_to({step / 20 == 1 ? 9.9 : 10.1, -4, 0}, 1).y, held_y, 0.01) << step;
            ASSERT_NEAR(lens().ortho_width, held_width, 0.01) << step;
        }
        EXPECT_EQ(events.size(), 3U);
        EXPECT_FALSE(output.blending);
    }
}

TEST_F(Transitions, GlideBetweenClosedRoomsByDefault) {
    for (const double x : {-20.0, 20.0}) {
        add({.center = {x, 0, 0}, .size = {40, 10, 4}, .closed = four_sides});
    }
    for (const std::optional<float> lag : {std::optional(8.0f), std::optional<float>()}) {
        settings.position_lag_speed = lag;
        Position last = start_at({-1, 0, 0});
        ASSERT_NEAR(last.x, -8, 0.01);
        for (int step = 0; step < 100; ++step) {
            const Position now = walk_to(input.target + unit_x * (4 * dt), 1);
            ASSERT_LT(distance(now, std::exchange(last, now)), 0.45f) << step;
            ASSERT_LT(std::abs(to_screen(output.view, input.target).value().x), 1.0f) << step;
            ASSERT_FALSE(output.cut);
        }
        EXPECT_NEAR(last.x, 8, 0.01);
        EXPECT_EQ(events.all().back().transition, Transition::normal);
    }
}

TEST_F(Transitions, WithNoLagToTakeUpAChangeAreFlaggedAsCuts) {
    add({.center = {6, 0, 0}});
    add({.center = {16, 0, 0}, .fov = 40});
    start_at({0.95, 0, 0});
    walk_to({1.05, 0, 0}, 1);
    EXPECT_FALSE(output.cut);
    walk_to({10.95, 0, 0});
    walk_to({11.05, 0, 0}, 1);
    EXPECT_TRUE(output.cut);
}

TEST(RandomRows, OfRoomsNeverMakeTheViewJumpWithoutACut) {
    int crossings = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Random random{seed};
        VolumeCamera subject;
        subject.settings.position_lag_speed = random.chance(0.7f) ? std::optional(random.between(4, 10)) : std::nullopt;
        subject.settings.max_lag_distance = random.chance(0.3f) ? 1.0f : 0.0f;
        double end = 0.0;
        while (end < 80.0) {
            const Vec3 size{random.between(8, 40), random.between(6, 16), 4};
            subject.add({.center = {end + size.x / 2, size.y / 2 - 1, 0},
                         .size = size,
                         .closed = random.chance(0.6f) ? four_sides : static_cast<Sides>(random.below(16)),
                         .transition = random.chance(0.7f) ? Transition::normal : Transition::smooth});
            end += size.x;
        }
        Position last = subject.start_at({1, 0, 0});
        for (float way = 1.0f; subject.input.target.x < 75.0;) {
            way = subject.input.target.x < 2.0 || random.chance(0.05f) ? 1.0f : (random.chance(0.004f) ? -1.0f : way);
            const Position now = subject.walk_to(subject.input.target + unit_x * (way * 4 * dt), 1);
            ASSERT_FALSE(subject.output.cut) << seed;
            ASSERT_LT(distance(now, std::exchange(last, now)), 0.7f) << seed << ' ' << subject.input.target;
            const Vec2 seen = to_screen(subject.output.view, subject.input.target).value();
            ASSERT_LT(std::max(std::abs(seen.x), std::abs(seen.y)), 1.0f) << seed << ' ' << subject.input.target;
        }
        crossings += static_cast<int>(subject.events.size());
    }
    EXPECT_GT(crossings, 250);
}

TEST_F(Transitions, KeepTurningOneWayWhenTheirEndPassesAHalfTurn) {
    add({.size = {4, 10, 20}, .transition = Transition::smooth, .use_rotation_axis = true});
    start_at({-2.1, 0, -5});
    for (int step = 0; step < 70; ++step) {
        const Quat last = rotation();
        walk_to(input.target + unit_x * 0.055f, 1);
        ASSERT_LT(degrees(angle_between(last, rotation())), 7) << step;
    }
    EXPECT_FALSE(output.blending);
}

TEST_F(Transitions, AreReportedAsCutsWhereTheProjectionChanges) {
    add({.transition = Transition::smooth, .projection = Projection::orthographic});
    start_at({-6, 0, 0});
    walk_to({6, 0, 0});
    EXPECT_EQ(events.size(), 2U);
    for (const VolumeChanged& change : events) {
        EXPECT_EQ(change.transition, Transition::cut);
    }
}

TEST_F(Transitions, MayKeepTheViewsSpeedAsTheyStart) {
    settings.coast_time = 0.5f;
    add({.center = {10, 0, 0}, .transition = Transition::smooth, .offset = Vec3{0, 0, 14}});
    start_at({});
    const Position before = walk_to({4.995, 0, 0});
    const Position after = walk_to({4.995 * 61 / 60, 0, 0}, 1);
    EXPECT_TRUE(output.blending);
    EXPECT_NEAR((after.x - before.x) / dt, 5.0, 0.4);
}

TEST_F(Transitions, CutAtOnceAndFlagOneFrame) {
    settings.position_lag_speed = settings.fov_lag_speed = 1;
    add({.center = {6, 0, 0}, .transition = Transition::cut, .offset = Vec3{0, 0, 20}, .fov = 40});
    start_at({0.95, 0, 0});
    EXPECT_TRUE(is_at(walk_to({1.05, 0, 0}, 1), {1.05, 0, 20}));
    EXPECT_EQ(lens().fov, 40);
    EXPECT_TRUE(output.cut);
    frame();
    EXPECT_FALSE(output.cut);
}

TEST_F(Transitions, AreSkippedByTheFirstUpdateAndAfterAReset) {
    settings.position_lag_speed = 1;
    add({.transition = Transition::smooth, .offset = Vec3{0, 0, 20}});
    EXPECT_TRUE(is_at(frame(), {0, 0, 20}));
    EXPECT_EQ(events.size(), 1U);
    walk_to({5.5, 0, 0});
    EXPECT_TRUE(output.blending);
    EXPECT_TRUE(is_at(start_at({6, 0, 0}), {6, 0, 10}));
}

TEST_F(Zones, TheDeadZoneLetsTheTargetMoveFreely) {
    settings.dead_zone = {0.2f, 0.4f};
    start_at({});
    EXPECT_TRUE(is_at(walk_to({1.9, -2.2, 0}), {0, 0, 10}));
    EXPECT_TRUE(is_at(walk_to({5, -3.25, 0}), {3, -1, 10}));
    EXPECT_TRUE(is_at(walk_to({1.1, 0, 0}), {3, -1, 10}));
}

TEST_F(Zones, TheSoftZoneLimitsHowFarLagLetsItGo) {
    settings.position_lag_speed = 0.5f;
    settings.dead_zone = {0.1f, 0.1f};
    settings.soft_zone = Vec2{0.3f, 0.3f};
    start_at({});
    walk_to({20, -10, 0});
    const Vec2 seen = to_screen(output.view, input.target).value();
    EXPECT_NEAR(seen.x, 0.3, 0.01);
    EXPECT_NEAR(seen.y, -0.3, 0.01);
}

TEST_F(Zones, LookAheadLeadsAlongTheChosenAxesUpToItsLimit) {
    settings.look_ahead = {0.5f, 0, 0};
    start_at({});
    EXPECT_TRUE(is_at(walk_to({20, 5, 0}, 300), {22, 5, 10}));
    EXPECT_TRUE(is_at(walk_to({-80, 5, 0}, 300), {-84, 5, 10}));
    EXPECT_TRUE(is_at(wait(300), {-80, 5, 10}));
}

/// How far an impulse at `source` throws the camera at most.
float largest_displacement(VolumeCamera subject, const Position& source) {
    const Position rest = subject.start_at({});
    EXPECT_TRUE(add_impulse({.source = source, .move = 1}, subject.state.shake));
    float largest = 0.0f;
    for (int step = 0; step < 30; ++step) {
        largest = std::max(largest, distance(subject.frame(), rest));
    }
    EXPECT_EQ(subject.wait(2), rest);
    return largest;
}

TEST_F(Shaking, FromAnImpulseFadesWithDistanceAndTheComfortScale) {
    const float full = largest_displacement(*this, {});
    EXPECT_GT(full, 0.2f);
    EXPECT_NEAR(largest_displacement(*this, {10, 0, 0}), full / 4, 1e-4);
    EXPECT_EQ(largest_displacement(*this, {21, 0, 0}), 0.0f);
    settings.shake_scale = 0.5f;
    EXPECT_NEAR(largest_displacement(*this, {}), full / 2, 1e-4);
    settings.shake_scale = 0.0f;
    EXPECT_EQ(largest_displacement(*this, {}), 0.0f);
    EXPECT_FALSE(add_impulse({.source = {NAN, 0, 0}}, state.shake));
    EXPECT_FALSE(add_impulse({.duration = 0}, state.shake));
}

TEST_F(Shaking, IsTheSameAtAnyFrameRateAndDiffersBySeed) {
    settings.noise_move = 0.5f;
    const auto after = [&](int frames, std::uint64_t seed) {
        state = {.shake = {.seed = seed}};
        add_impulse({.duration = 2}, state.shake);
        return walk_to({}, frames, 1.3f / static_cast<float>(frames));
    };
    EXPECT_TRUE(test::within(1e-3f, after(13, 1), after(200, 1)));
    EXPECT_GT(distance(after(13, 1), after(13, 2)), 0.05f);
    EXPECT_EQ(output.base.pose.position, (Position{0, 0, 10}));
}

TEST_F(Updates, ReplayBitForBitFromACopyOfTheState) {
    static_assert(std::is_trivially_copyable_v<State>);
    settings.position_lag_speed = 3;
    settings.noise_turn = 1;
    settings.look_ahead = splat(0.3f);
    add({.center = {8, 0, 0}, .closed = four_sides, .transition = Transition::smooth});
    start_at({});
    walk_to({4, 1, 0});
    add_impulse({.duration = 3}, state.shake);
    const State saved = state;
    walk_to({1, 0, 0});
    const State first = std::exchange(state, saved);
    input.target = saved.target;
    walk_to({1, 0, 0});
    EXPECT_EQ(first_difference(first, state), std::nullopt);
    EXPECT_NE(hash_fields(saved), hash_fields(state));
}

TEST_F(Updates, GiveAFiniteViewForAnyInput) {
    Random random{9};
    settings.position_lag_speed = settings.rotation_lag_speed = settings.fov_lag_speed = 5;
    settings.look_ahead = splat(1);
    settings.dead_zone = {0.2f, 0.2f};
    settings.max_step = 0.01f;
    add({.size = {1e-4f, 1e-4f, 1e-4f}, .priority = 1, .closed = four_sides, .fov = 179.99f});
    add({.closed = four_sides, .use_rotation_axis = true, .look_at_player = true, .offset = Vec3{}});
    add({.center = {1e6, 0, 0}, .closed = four_sides, .projection = Projection::orthographic});
    const std::array numbers{0.0f, 0.0f, 0.0f, 1.0f, -1.0f, 1e-20f, 1e6f, 1e30f, NAN, INFINITY};
    const auto any = [&] { return numbers[random.below(numbers.size())]; };
    for (int step = 0; step < 5000; ++step) {
        const std::array group{GroupMember{{any(), 0, 0}, any(), any()}};
        input = {.target = {any(), 0, 0},
                 .body = {.radius = any()},
                 .group = std::span(group).first(random.below(2)),
                 .up = {any(), any(), 0},
                 .aspect = any(),
                 .look = {any(), any()}};
        settings.use_control_rotation = random.chance(0.5f);
        frame(any());
        ASSERT_TRUE(is_finite(output.view.pose)) << step;
        for (const float entry : projection_matrix(output.view)) {
            ASSERT_TRUE(std::isfinite(entry)) << step;
        }
    }
}

}  // namespace
}  // namespace gambol::camera
