#include <gambol/camera/orbit.hpp>

#include <gambol/core/clock.hpp>
#include <gambol/core/random.hpp>
#include <gambol/world/queries.hpp>

#include "camera/fixture.hpp"
#include "support/allocations.hpp"
#include "support/backend_test.hpp"

namespace gambol::camera {
namespace {

using test::within;

class Orbit : public test::BackendTest {
protected:
    OrbitSettings settings{};
    OrbitInput input{};
    OrbitState state = start_orbit(-unit_z, unit_y, 0.0f);

    Shot frame(float seconds = dt) { return update(settings, input, world(), seconds, state); }

    /// The shortest boom while the target walks 8 m along X, past whatever stands behind it.
    float shortest_boom_on_a_walk() {
        float shortest = settings.distance;
        state.started = false;
        for (int step = 0; step < 120; ++step) {
            input.target.x = -4.0 + step / 15.0;
            const View view = frame();
            EXPECT_FALSE(deepest_overlap(world(), view.pose.position, {.radius = 0.07f}));
            shortest = std::min(shortest, state.boom);
        }
        return shortest;
    }
};
GAMBOL_ON_EVERY_BACKEND(Orbit);

TEST_P(Orbit, SwingsRoundThePivotWithinItsPitchLimits) {
    EXPECT_TRUE(within(1e-4f, frame().pose.position, {0, 1.5, 4.5}));
    input.look = {pi / 2, 0};
    const View turned = frame();
    EXPECT_TRUE(within(1e-4f, turned.pose.position, {-4.5, 1.5, 0}));
    EXPECT_TRUE(within(1e-5f, view_relative(turned.pose.rotation, unit_y, {0, 1}), unit_x));
    input.look = {0, -10};
    const View down = frame();
    EXPECT_NEAR(degrees(state.pitch), -80.0, 1e-3);
    EXPECT_TRUE(within(1e-5f, view_relative(down.pose.rotation, unit_y, {0.5f, 0}), unit_z * 0.5f));
}

TEST_P(Orbit, KeepsItsNearPlaneOutOfAWallThatThePivotStartsBeside) {
    add_floor();
    add_block({0.32, 0, -10}, {0.42, 10, 10});
    settings = {.distance = 3, .pivot_height = 1.6f, .probe_radius = 0.4f, .lens = {.fov = 70, .near_plane = 0.1f}};
    for (const float pitch : {-30.0f, 0.0f, 60.0f}) {
        state = start_orbit(-unit_z, unit_y, radians(pitch));
        float longest = 0.0f;
        input.look = {radians(1), 0};
        for (int degree = 0; degree < 360; ++degree) {
            const View view = frame();
            for (const float depth : {0.0f, 0.1f}) {
                for (const Position& corner : corners_at(view, depth)) {
                    ASSERT_LT(corner.x, 0.32) << pitch << ' ' << degree;
                    ASSERT_GT(corner.y, 0.0) << pitch << ' ' << degree;
                }
            }
            longest = std::max(longest, state.boom);
        }
        EXPECT_GT(longest, pitch < 60 ? 2.9f : 1.3f) << "it does not simply collapse";
    }
}

TEST_P(Orbit, SnapsInForAWallAndComesBackSmoothly) {
    frame();
    const BodyId wall = add_block({-5, -5, 2}, {5, 5, 2.1});
    const Shot snapped = frame();
    EXPECT_NEAR(snapped.pose.position.z, 1.8, 0.01);
    EXPECT_TRUE(snapped.cut);
    stage().remove(wall);
    float last_move = 0.0f;
    for (int step = 0; step < 120; ++step) {
        const float before = state.boom;
        frame();
        const float move = state.boom - before;
        ASSERT_GE(move, 0.0f);
        ASSERT_LT(std::abs(move - last_move), 0.025f);
        last_move = move;
    }
    EXPECT_NEAR(state.boom, 4.5, 0.01);
}

TEST_P(Orbit, HoldsStillAgainstAWall) {
    add_block({-5, -5, 2}, {5, 5, 3});
    const View first = frame();
    for (int step = 0; step < 60; ++step) {
        ASSERT_TRUE(within(5e-4f, frame().pose.position, first.pose.position));
    }
}

TEST_P(Orbit, IgnoresAThinPostButNotAPillar) {
    settings.max_slide = 0.0f;
    add_shape(CylinderShape{0.1f, 6}, {{-1, 3, 2}});
    add_box({1, 3, 3}, {0.3f, 6, 0.3f});
    add_box({0, 1.5, 1}, {20, 0.1f, 0.1f});
    EXPECT_NEAR(shortest_boom_on_a_walk(), 4.5, 1e-3);
    add_box({2.5, 3, 2.5}, {1, 6, 1});
    EXPECT_NEAR(shortest_boom_on_a_walk(), 1.8, 0.01);
}

TEST_P(Orbit, SlidesRoundACornerWithTheTargetInSightAndThenPullsIn) {
    add_block({0, 0, 2}, {20, 6, 20});
    // The target sets off from beside the corner, so the feelers give no warning.
    input.target.x = -0.25;
    Position last = frame().pose.position;
    float widest_slide = 0.0f;
    for (int step = 0; step < 180; ++step) {
        input.target.x = std::min(input.target.x + 4.0 * dt, 4.0);
        const Shot shot = frame();
        ASSERT_FALSE(shot.cut) << step;
        ASSERT_LT(distance(shot.pose.position, std::exchange(last, shot.pose.position)), 0.3f) << step;
        ASSERT_FALSE(world().cast_ray({last, *shot.focus - last}, {})) << step;
        ASSERT_EQ(shot.pose.rotation, aim_of(state)) << "a slide never turns the view";
        widest_slide = std::max(widest_slide, (*shot.focus - last).x);
    }
    EXPECT_GT(widest_slide, 0.3f);
    EXPECT_TRUE(within(0.01f, last, {4, 1.5, 1.8}));
}

TEST_P(Orbit, StartsToMoveInBeforeACornerReachesItsLineOfSight) {
    add_block({0, 0, 2}, {20, 6, 20});
    for (input.target.x = -4.0; frame().focus->x < -0.3;) {
        input.target.x += 4.0 * dt;
    }
    EXPECT_EQ(state.slide, Vec3{});
    EXPECT_LT(state.boom, 3.5f);

    // The target stops short of the corner after all.
    for (int step = 0; step < 180; ++step) {
        input.target.x = -0.5;
        ASSERT_FALSE(frame().cut);
    }
    EXPECT_NEAR(state.boom, 4.5, 1e-3);
}

TEST_P(Orbit, KeepsItsDistanceOverOpenGroundThroughFallsAndGlances) {
    add_floor();
    Random random{3};
    for (int trial = 0; trial < 12; ++trial) {
        // The floor would touch the camera at a pitch of 0.29.
        const float pitch = random.between(0.0f, 0.25f);
        const float height = trial % 2 == 0 ? random.between(1.0f, 10.0f) : 0.0f;
        const float glance = height > 0.0f ? 0.0f : random.between(0.2f, 0.5f);
        state = start_orbit(-unit_z, unit_y, pitch - glance);
        for (int step = 0; step < 90; ++step) {
            const float time = static_cast<float>(step) * dt;
            input.target = {0, std::max(height - 10.0f * square(time), 0.0f), -4.0f * time};
            input.look.y = step < 15 ? glance / 15 : 0.0f;
            frame();
            ASSERT_GT(state.boom, 4.45f) << trial << ' ' << step;
        }
    }
}

TEST_P(Orbit, KeepsItsDistanceInACorridorWhoseWallsItNeverTouches) {
    add_floor();
    add_block({1, 0, -40}, {2, 6, 10});
    add_block({-2, 0, -40}, {-1, 6, 10});
    Random random{4};
    for (int trial = 0; trial < 8; ++trial) {
        // The player weaves from side to side, or else glances to and fro.
        const float weave = trial % 2 == 0 ? random.between(0.3f, 0.5f) : 0.0f;
        const float glance = weave > 0.0f ? 0.0f : random.between(0.1f, 0.15f);
        const float frequency = random.between(4.0f, 6.0f);
        state = start_orbit({weave * 0.1f, 0, -1});
        for (int step = 0; step < 150; ++step) {
            const float time = static_cast<float>(step) * dt;
            input.target = {weave * std::sin(frequency * time), 0, -5.0f * time};
            input.look.x = glance * frequency * std::cos(frequency * time) * dt;
            frame();
            ASSERT_GT(state.boom, 4.45f) << trial << ' ' << step;
        }
    }
}

TEST_P(Orbit, IsPushedStraightInByAWallThatApproaches) {
    const BodyId wall = add_platform({0, 0, 5.5}, {20, 20, 1}, {0, 0, -0.5f});
    for (int step = 0; step < 180; ++step) {
        stage().step(dt);
        const double room = std::min(pose_of(wall).position.z - 0.7, 4.5);
        ASSERT_TRUE(within(0.01f, frame().pose.position, {0, 1.5, room})) << step;
    }
}

TEST_P(Orbit, KeepsItsDistanceInAFastLiftAtAnyFrameRate) {
    settings.lag_speed.reset();
    const BodyId ceiling = add_platform({0, 3.6, 0}, {20, 1, 20}, {0, 10, 0});
    state = start_orbit(-unit_z);
    for (int step = 0; step < 90; ++step) {
        const float seconds = step % 3 == 0 ? 2 * dt : dt;
        stage().step(seconds);
        input.target.y = pose_of(ceiling).position.y - 3.6;
        frame(seconds);
        ASSERT_NEAR(state.boom, 4.5, 1e-3) << step;
    }
}

TEST_P(Orbit, ReportsWhatHidesTheTargetAndDoesNotMoveTheCamera) {
    add_floor();
    EXPECT_TRUE(frame().occluders.empty());
    const BodyId post = add_box({0, 3, 1}, {0.1f, 6, 0.1f});
    const BodyId bush = add_box({0, 1.5, 3}, {2, 2, 0.5f}, {}, {.tags = tag::no_camera});
    const BodyId low_wall = add_block({-2, 0, 0.6}, {2, 1, 0.8});
    add_box({1, 3, 1}, {0.1f, 6, 0.1f});
    add_box({0, 3, -2}, {0.1f, 6, 0.1f});
    add_box({0, 1, 0}, {0.5f, 2, 0.5f}, {}, {.tags = tag::no_camera});  // The target's own body.
    const Shot shot = frame();
    EXPECT_EQ(shot.occluders, (Occluders{post, bush, low_wall}));
    EXPECT_EQ(state.boom, 4.5f);
}

TEST_P(Orbit, FadesATargetThatItIsPressedAgainst) {
    EXPECT_EQ(frame().target_opacity, 1.0f);
    add_block({-5, -5, 0.5}, {5, 5, 1});
    EXPECT_EQ(frame().target_opacity, 0.0f);
}

TEST_P(Orbit, InTheFirstPersonIsAtTheEyesAndSmoothsOnlyStepsAndCrouching) {
    settings.distance = 0.0f;
    for (const int rate : {30, 60, 240}) {
        const float seconds = 1.0f / static_cast<float>(rate);
        // How far the view is from the eyes at most, while the target moves by `travel` of the time so far.
        const auto worst_gap = [&](const auto& travel) {
            state.started = false;
            float worst = 0.0f;
            for (int step = 0; step <= rate; ++step) {
                input.target = to_position(travel(static_cast<float>(step) * seconds));
                worst = std::max(worst, distance(frame(seconds).pose.position, input.target + unit_y * 1.5f));
            }
            return worst;
        };
        EXPECT_LT(worst_gap([](float time) { return unit_x * (4.0f * time); }), 1e-5f) << rate;
        EXPECT_LT(worst_gap([](float time) { return unit_y * (-10.0f * time * time); }), 0.01f) << "a fall";
        EXPECT_LT(worst_gap([](float time) { return Vec3{4.0f * time, time, 0}; }), 0.01f) << "a ramp";
        EXPECT_GT(worst_gap([](float time) { return unit_y * (0.3f * saturate((time - 0.5f) * 60.0f)); }), 0.17f);
        EXPECT_TRUE(within(1e-3f, frame(0.1f).pose.position, {0, 1.8, 0}));
    }
    settings.pivot_height = 0.8f;
    EXPECT_GT(frame().pose.position.y, 1.75);
    EXPECT_NEAR(frame(1.0f).pose.position.y, 1.1, 1e-3);
}

TEST_P(Orbit, BlendsToChangedSettingsAlikeAtAnyFrameRate) {
    const auto after = [&](int frames) {
        settings = {};
        state = start_orbit(-unit_z, unit_y, radians(40));
        Shot last = frame();
        settings = {.distance = 2, .shoulder = 0.6f, .max_pitch = 20, .lens = {.fov = 40}};
        for (int step = 0; step < frames; ++step) {
            const Shot shot = frame(0.25f / static_cast<float>(frames));
            if (frames >= 15) {
                EXPECT_FALSE(shot.cut);
                EXPECT_LT(shot.pose.position.x - last.pose.position.x, 0.06);
                EXPECT_LT(last.lens.fov - shot.lens.fov, 2.0f);
                EXPECT_LT(degrees(angle_between(last.pose.rotation, shot.pose.rotation)), 4.5f);
            }
            last = shot;
        }
        return last;
    };
    EXPECT_TRUE(within(1e-3f, after(2).pose.position, after(15).pose.position));
    EXPECT_NEAR(after(2).lens.fov, after(60).lens.fov, 1e-3);
    const Shot settled = frame(2.0f);
    EXPECT_NEAR(settled.pose.position.x, 0.6, 1e-4);
    EXPECT_NEAR(settled.lens.fov, 40, 1e-3);
    EXPECT_NEAR(degrees(state.pitch), 20, 1e-3);

    settings = {.blend_time = 0.0f};
    EXPECT_TRUE(frame().cut);
    EXPECT_FALSE(frame().cut);
    input.target.x += 50.0;
    EXPECT_TRUE(frame().cut);
}

TEST_P(Orbit, RecentresBehindTravelOnceThePlayerLetsGo) {
    settings.recenter_speed = 2.0f;
    settings.recenter_pitch = -20.0f;
    const auto yaw_after = [&](Vec3 velocity, float seconds, int frames) {
        state = start_orbit(-unit_z, unit_y, 0.0f);
        frame(0.0f);
        for (int step = 0; step < frames; ++step) {
            input.target += velocity * (seconds / static_cast<float>(frames));
            frame(seconds / static_cast<float>(frames));
        }
        return degrees(to_euler(state.heading).y);
    };
    EXPECT_EQ(yaw_after(unit_x * 4.0f, 1.4f, 60), 0.0f);
    for (const int frames : {7, 150, 600}) {
        EXPECT_NEAR(yaw_after(unit_x * 4.0f, 2.5f, frames), -90.0 * (1.0 - std::exp(-1.5)), 0.01) << frames;
        EXPECT_NEAR(degrees(state.pitch), -20.0 * (1.0 - std::exp(-1.5)), 0.01);
    }
    EXPECT_EQ(yaw_after({}, 5.0f, 60), 0.0f);
    EXPECT_EQ(yaw_after(unit_z * 4.0f, 5.0f, 60), 0.0f) << "toward the camera";
    input.look = {0.0f, 1e-5f};
    EXPECT_EQ(yaw_after(unit_x * 4.0f, 5.0f, 60), 0.0f);
    input = {.recenter_on = -unit_x};
    EXPECT_NEAR(yaw_after({}, 1.0f, 60), 90.0f, 0.1f);
}

TEST_P(Orbit, NeverSitsInsideAThinPost) {
    add_box({0, 3, 4.5}, {0.2f, 6, 0.2f});
    EXPECT_GT(shortest_boom_on_a_walk(), 4.1f);
}

TEST_P(Orbit, PassesThroughZonesTaggedAndIgnoredBodies) {
    add_box({0, 1.5, 1}, {9, 9, 0.5f}, {}, {.tags = tag::no_camera});
    add_box({0, 1.5, 2}, {9, 9, 0.5f}, {}, {.tags = tag::water});
    input.filter.ignored = {add_box({0, 1.5, 3}, {9, 9, 0.5f})};
    EXPECT_NEAR(frame().pose.position.z, 4.5, 1e-4);
}

TEST_P(Orbit, StaysOnTheTargetsSideOfRandomWallsWithoutAllocating) {
    Random random{11};
    add_floor();
    for (int wall = 0; wall < 25; ++wall) {
        const Position center = to_position(multiply_each(random.in_cube(), {7, 1.5f, 7})) + unit_y * 1.5f;
        add_box(center, {3, 3, 0.05f}, from_rotation_vector(random.direction() * 2.0f));
    }
    settings.shoulder = 0.6f;
    settings.thin_width = 0.0f;
    const Capsule body{unit_y * 0.3f, unit_y * 0.7f, 0.3f};
    int faults = 0;
    int tried = 0;
    const std::size_t allocations = test::count_allocations([&] {
        for (int step = 0; step < 1500; ++step) {
            input.target = to_position(multiply_each(random.in_cube(), {6, 0, 6})) + unit_y * 0.01f;
            input.look = {random.between(-3, 3), random.between(-1, 1)};
            if (deepest_overlap(world(), input.target, body)) {
                continue;
            }
            ++tried;
            state.started = false;
            const Shot view = frame(0.5f);
            const Position pivot = *view.focus;
            const Position chest = input.target + unit_y * settings.anchor_height;
            const Position head{chest.x, pivot.y, chest.z};
            faults += world().cast_ray({chest, head - chest}, {}) || world().cast_ray({head, pivot - head}, {}) ? 1 : 0;
            for (const Position& corner : corners_at(view, view.lens.near_plane)) {
                faults += world().cast_ray({pivot, corner - pivot}, {}) ? 1 : 0;
            }
        }
    });
    EXPECT_EQ(faults, 0);
    EXPECT_GT(tried, 800);
    EXPECT_EQ(allocations, 0U);
}

TEST_P(Orbit, DoesNotJitterWithAFixedTick) {
    settings.lag_speed = 5.0f;
    for (const double rate : {144.0, 50.0}) {
        ClockState clock;
        Interpolated<Position> target;
        state.started = false;
        while (clock.time < 4.0) {
            const ClockFrame timing = advance({}, 1.0 / rate, clock);
            for (int step = 0; step < timing.steps; ++step) {
                target.push(target.current + unit_x * (5.0f * timing.dt));
            }
            input.target = target.at(timing.blend);
            const Vec3 offset = frame(timing.elapsed).pose.position - input.target;
            ASSERT_TRUE(clock.time < 3.0 || within(0.001f, offset, {-1.0f, 1.5f, 4.5f})) << rate << ' ' << offset;
        }
    }
}

TEST_P(Orbit, GoesRoundAPlanetWithNoPoleToSpinAt) {
    state = start_orbit(unit_x);
    Quat last = frame().pose.rotation;
    for (int degree = 1; degree <= 360; ++degree) {
        input.up = rotate(from_axis_angle(unit_z, radians(static_cast<float>(-degree))), unit_y);
        input.target = to_position(input.up * 10.0f);
        const Quat now = frame().pose.rotation;
        ASSERT_NEAR(degrees(angle_between(last, now)), 1.0, 0.01);
        ASSERT_TRUE(within(1e-4f, up_of(state.heading), input.up));
        last = now;
    }
}

TEST_P(Orbit, GivesAFiniteViewForAnyInput) {
    const View good = frame();
    input = {.target = {NAN, 0, 0}, .up = {}, .look = {INFINITY, 0}, .aspect = 0.0f};
    for (const float seconds : {0.0f, -1.0f, NAN, 1e30f}) {
        EXPECT_TRUE(within(1e-4f, frame(seconds).pose.position, good.pose.position));
    }
    EXPECT_TRUE(test::failed_with(validate(OrbitSettings{.lens = {.fov = 180}}), "lens.fov"));
    EXPECT_TRUE(test::failed_with(validate(OrbitSettings{.min_pitch = 10, .max_pitch = 0}), "max_pitch"));
}

/// Where `point` lands after the view and projection matrices and the divide.
Vec3 clip_point(const View& view, DepthRange range, const Position& point) {
    const Position origin = view.pose.position + Vec3{1, 2, 3};
    const Vec3 relative = point - origin;
    std::array<float, 4> column{relative.x, relative.y, relative.z, 1.0f};
    for (const Matrix& matrix : {view_matrix(view, origin), projection_matrix(view, range)}) {
        std::array<float, 4> product{};
        for (std::size_t index = 0; index < matrix.size(); ++index) {
            product[index % 4] += matrix[index] * column[index / 4];
        }
        column = product;
    }
    return Vec3{column[0], column[1], column[2]} / column[3];
}

TEST(Matrices, TakeTheFrustumToEachClipBox) {
    View view{{{1e7, 5, -3}, from_euler({0.3f, 1.0f, -0.2f})}, {.near_plane = 0.5f, .far_plane = 50}, 2.0f};
    for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
        view.lens.projection = projection;
        const Position near_corner = corners_at(view, 0.5f)[0];
        const Position far_corner = corners_at(view, 50.0f)[2];
        for (const auto& [range, from, to] :
             {std::tuple(DepthRange::minus_one_to_one, -1.0f, 1.0f), std::tuple(DepthRange::zero_to_one, 0.0f, 1.0f),
              std::tuple(DepthRange::one_to_zero, 1.0f, 0.0f)}) {
            EXPECT_TRUE(within(1e-4f, clip_point(view, range, near_corner), {-1, -1, from}));
            EXPECT_TRUE(within(1e-4f, clip_point(view, range, far_corner), {1, 1, to}));
        }
        EXPECT_NEAR(to_screen(view, far_corner).value().x, 1.0, 1e-4);
        EXPECT_FALSE(to_screen(view, to_world(view.pose, unit_z)));
    }
}

}  // namespace
}  // namespace gambol::camera
