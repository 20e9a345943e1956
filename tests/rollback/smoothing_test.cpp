#include <gambol/rollback/smoothing.hpp>

#include <gambol/core/random.hpp>

#include "support/checks.hpp"

namespace gambol::rollback {
namespace {

using test::within;

const Pose moved{{1, 0, 0}, from_axis_angle(unit_y, 1.0f)};

TEST(Smoothing, NoCorrectionMovesWhatIsDrawnThoughAnEarlierOneIsStillFading) {
    const SmoothingSettings settings{.snap_distance = 100.0f};
    Random random{4};
    Pose pose{{5e5, 0, -5e5}};
    VisibleError error;
    for (int round = 0; round < 500; ++round) {
        const Pose drawn = drawn_pose(pose, error);
        const Pose corrected{pose.position + random.in_cube(), from_rotation_vector(random.in_cube() * 3.0f)};
        ASSERT_TRUE(hide_correction(settings, pose, corrected, error));
        pose = corrected;
        ASSERT_TRUE(within(1e-5f, drawn_pose(pose, error).position, drawn.position));
        ASSERT_LT(angle_between(drawn_pose(pose, error).rotation, drawn.rotation), 1e-5f);
        fade(settings, 1.0f / 60, error);
    }
}

TEST(Smoothing, FadesAlikeAtAnyFrameRateAndEndsAtExactlyNone) {
    for (const int rate : {10, 60, 240}) {
        VisibleError error;
        hide_correction({}, {}, moved, error);
        for (int frame = 1; frame <= rate; ++frame) {
            fade({}, 1.0f / static_cast<float>(rate), error);
            if (frame == rate / 10) {
                EXPECT_TRUE(within(1e-5f, error.offset, {-std::exp(-1.0f), 0, 0})) << rate;
                EXPECT_NEAR(angle_between(error.turn, Quat{}), std::exp(-1.0f), 1e-5f) << rate;
            }
        }
        EXPECT_EQ(error, VisibleError{}) << rate;
    }
}

TEST(Smoothing, SnapsWhenTheErrorsAddUpToTooMuch) {
    const SmoothingSettings settings{.snap_distance = 1.5f};
    VisibleError error;
    EXPECT_TRUE(hide_correction(settings, {}, moved, error));
    EXPECT_FALSE(hide_correction(settings, {}, moved, error));
    EXPECT_EQ(error, VisibleError{});

    EXPECT_TRUE(hide_correction({.snap_angle = 45.0f}, {}, moved, error));
    EXPECT_EQ(error, (VisibleError{.offset = -unit_x}));
}

TEST(Smoothing, OddValuesLeaveNoTrace) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    VisibleError error;
    hide_correction({}, {}, moved, error);
    const VisibleError before = error;
    fade({}, nan, error);
    fade({}, -1.0f, error);
    hide_correction({}, moved, moved, error);
    EXPECT_EQ(error, before);
    fade({}, std::numeric_limits<float>::infinity(), error);
    EXPECT_EQ(error, VisibleError{});
    EXPECT_FALSE(hide_correction({}, moved, {{nan, 0, 0}}, error));
    EXPECT_EQ(error, VisibleError{});
    EXPECT_TRUE(test::failed_with(validate(SmoothingSettings{.speed = 0.0f}), "speed"));
}

}  // namespace
}  // namespace gambol::rollback
