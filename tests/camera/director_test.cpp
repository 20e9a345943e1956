#include <gambol/camera/director.hpp>

#include <gambol/core/random.hpp>
#include <gambol/world/static_world.hpp>

#include "camera/fixture.hpp"

namespace gambol::camera {
namespace {

using test::within;

/// A camera `range` metres from `focus` and above it, which faces it from `bearing` degrees round.
Shot facing(const Position& focus, float bearing, float range = 5.0f, float fov = 60.0f) {
    const Quat rotation = yaw(bearing) * from_axis_angle(unit_x, -0.3f);
    return {{{focus - forward_of(rotation) * range, rotation}, {.fov = fov}}, focus};
}

struct Director : testing::Test {
    DirectorSettings settings{.blend_time = 1.0f};
    std::vector<Candidate> cameras{{1, 0, facing({}, 0)}, {2, 0, facing({}, 90, 9, 40)}, {3, 0, facing({}, -120)}};
    StaticWorld world;
    DirectorState state;

    Shot frame(float seconds = dt) { return update(settings, {cameras}, world, seconds, state); }
    void choose(std::uint32_t id) {
        for (Candidate& camera : cameras) {
            camera.priority = camera.id == id ? 1 : 0;
        }
    }
};

TEST_F(Director, ShowsTheHighestPriorityAndKeepsTheLiveCameraAmongEquals) {
    EXPECT_TRUE(frame().cut);
    EXPECT_EQ(state.live, 1U);
    choose(3);
    EXPECT_FALSE(frame().cut);
    EXPECT_TRUE(is_blending(state));
    choose(0);
    EXPECT_EQ(View{frame(1.0f)}, View{cameras[2].shot});
    EXPECT_EQ(state.live, 3U);
    EXPECT_FALSE(is_blending(state));
    cameras[2].shot.cut = true;
    EXPECT_TRUE(frame().cut);
    const View last = frame();
    cameras.clear();
    EXPECT_EQ(View{frame()}, last);
}

TEST_F(Director, SwingsRoundTheFocusWithALevelHorizonAlikeAtAnyFrameRate) {
    for (const int frames : {1, 30, 200}) {
        state = {};
        choose(1);
        frame();
        choose(2);
        Shot shot;
        for (int step = 0; step < frames; ++step) {
            shot = frame(0.5f / static_cast<float>(frames));
        }
        EXPECT_TRUE(within(1e-3f, shot.pose.position, facing({}, 45, 7).pose.position));
        EXPECT_LT(angle_between(shot.pose.rotation, facing({}, 45).pose.rotation), 1e-3f);
        EXPECT_NEAR(shot.lens.fov, 50.0f, 1e-3f);
    }
}

TEST_F(Director, TakesTheRuleThatNamesMostOfAPairAndCutsForAChangeOfProjection) {
    settings.blends = {{.to = 2, .time = 2.0f}, {.from = 1, .to = 2, .time = 0.5f}, {.from = 3, .to = 1, .time = 0}};
    frame();
    const auto frames_to = [&](std::uint32_t id) {
        choose(id);
        int frames = frame().cut ? 0 : 1;
        for (; is_blending(state); ++frames) {
            frame();
        }
        return frames;
    };
    EXPECT_EQ(frames_to(2), 30);
    EXPECT_EQ(frames_to(3), 60);
    EXPECT_EQ(frames_to(2), 120);
    EXPECT_EQ(frames_to(3), 60);
    EXPECT_EQ(frames_to(1), 0);
    cameras[1].shot.lens.projection = Projection::orthographic;
    EXPECT_EQ(frames_to(2), 0);
    settings.blends[0].time = -1.0f;
    EXPECT_TRUE(test::failed_with(validate(settings), "blends[0].time"));
}

TEST_F(Director, KeepsItsPlaceAndItsSpeedWhenInterrupted) {
    Random random{2};
    Position last = frame().pose.position;
    Vec3 last_move;
    int interruptions = 0;
    for (int step = 0; step < 3000; ++step) {
        if (step % 10 == 0 && random.chance(0.4f)) {
            interruptions += is_blending(state) ? 1 : 0;
            choose(1 + random.below(3));
        }
        const Shot shot = frame();
        const Vec3 move = shot.pose.position - std::exchange(last, shot.pose.position);
        ASSERT_FALSE(shot.cut) << step;
        ASSERT_LT(length(move - std::exchange(last_move, move)), 0.08f) << step;
        ASSERT_LT(length(to_screen(shot, {}).value()), 1e-3f) << step;
    }
    EXPECT_GT(interruptions, 50);
}

TEST_F(Director, DoesNotJumpWhenChangedEveryFrameOrWhenACameraGoesAway) {
    for (std::uint32_t id = 4; id <= 40; ++id) {
        cameras.push_back({id, 0, facing({}, static_cast<float>(id) * 4.0f)});
    }
    Position last = frame().pose.position;
    for (std::uint32_t step = 0; step < 200; ++step) {
        choose(std::min(step, 40U));
        std::erase_if(cameras, [&](const Candidate& camera) { return camera.id < std::min(step, 40U); });
        const Position now = frame().pose.position;
        ASSERT_LT(distance(now, std::exchange(last, now)), 0.5f) << step;
    }
    EXPECT_EQ(last, cameras.back().shot.pose.position);
}

TEST_F(Director, BlendsToAGamesOwnViewWithAnotherKindOfLens) {
    const View own{{{3, 9, 0}, from_axis_angle(unit_x, -pi / 2)}, {.fov = 90, .fov_axis = FovAxis::horizontal}};
    cameras[1].shot = {own};
    Shot last = frame();
    choose(2);
    for (int step = 0; step < 60; ++step) {
        const Shot shot = frame();
        ASSERT_LT(distance(shot.pose.position, last.pose.position), 0.35f) << step;
        ASSERT_LT(length(half_size_at(shot, 1) - half_size_at(last, 1)), 0.01f) << step;
        last = shot;
    }
    EXPECT_EQ(View{last}, own);
}

TEST_F(Director, TakesABlendRoundAPillarThatLiesOnItsWay) {
    ASSERT_TRUE(world.add({CylinderShape{1.5f, 20}, {to_position(rotate(yaw(45), unit_z * 6.0f))}}));
    settings.blend_time = 2.0f;
    Position last = frame().pose.position;
    choose(2);
    for (int step = 0; step < 300; ++step) {
        const Shot shot = frame();
        ASSERT_FALSE(shot.cut) << step;
        ASSERT_FALSE(world.cast_ray({last, shot.pose.position - last}, {})) << step;
        last = shot.pose.position;
        ASSERT_FALSE(world.cast_ray({last, Position{} - last}, {})) << step;
    }
    EXPECT_EQ(last, cameras[1].shot.pose.position);
}

}  // namespace
}  // namespace gambol::camera
