#include <gambol/rollback/smoothing.hpp>

#include <gambol/character/character.hpp>
#include <gambol/core/random.hpp>
#include <gambol/world/queries.hpp>
#include <gambol/world/static_world.hpp>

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

/// A character on a floor, whose drawn body is offset by an error.
class DrawnCharacter : public testing::Test {
protected:
    DrawnCharacter() { add_box({0, -0.5, 0}, {100, 1, 100}, false); }

    BodyId add_box(const Position& center, Vec3 size, bool as_mesh) {
        return *world.add({as_mesh ? Shape{tessellate(BoxShape{size})} : BoxShape{size}, {center}});
    }
    void step(Vec3 move) {
        EventBuffer<character::Event> events;
        character::step(settings, {.move = move, .sprint = true}, world, dt, state, cache, events);
        fade({}, dt, error);
    }
    [[nodiscard]] Position drawn() const {
        return drawn_pose(state.pose, clear_of_walls(error, settings, state, world)).position;
    }
    [[nodiscard]] float depth_at(const Position& feet) const {
        return deepest_overlap(world, feet, colliding_parts(settings, state)[0]).value_or(Overlap{}).depth;
    }

    static constexpr float dt = 1.0f / 60;
    StaticWorld world;
    character::Settings settings;
    character::State state;
    character::Cache cache;
    VisibleError error;
};

TEST_F(DrawnCharacter, EntersNeitherASolidNorAMeshWhileAnErrorFades) {
    Random random{21};
    int clipping_frames = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const Vec3 size{random.between(0.05f, 3.0f), 6.0f, random.between(0.05f, 3.0f)};
        const BodyId pillar = add_box({}, size, trial % 2 == 0);
        const Vec3 outward = normalized(flatten(random.in_cube(), unit_y));
        state = {.pose = {to_position(outward * (0.5f * std::hypot(size.x, size.z) + 0.4f))}};
        error = {.offset = random.in_cube() * 1.7f};
        const Vec3 move = normalized(flatten(random.in_cube(), unit_y) - outward);
        for (int tick = 0; tick < 30; ++tick) {
            step(move);
            clipping_frames += depth_at(drawn_pose(state.pose, error).position) > 0.05f ? 1 : 0;
            const Position at = drawn();
            ASSERT_LT(depth_at(at), 0.001f) << trial;
            ASSERT_TRUE(std::abs(at.x) > 0.5f * size.x || std::abs(at.z) > 0.5f * size.z) << trial;
        }
        world.remove(pillar);
    }
    EXPECT_GT(clipping_frames, 1000);
}

TEST_F(DrawnCharacter, KeepsItsWholeErrorInTheOpenAndAmongBodiesThatItsFilterRejects) {
    step({});
    error = {{1, 0, 0}, moved.rotation};
    EXPECT_EQ(clear_of_walls(error, settings, state, world), error);
    QueryFilter filter;
    filter.ignored.push_back(add_box({1, 0, 0}, splat(1.0f), false));
    EXPECT_EQ(clear_of_walls(error, settings, state, world, filter), error);
    EXPECT_NE(clear_of_walls(error, settings, state, world), error);
}

TEST_F(DrawnCharacter, FollowsACorrectionAlongStairsWithoutAJump) {
    for (int stair = 1; stair <= 8; ++stair) {
        add_box({0.3 * stair + 5.2, 0, 0}, {10.0f, 0.36f * static_cast<float>(stair), 4.0f}, false);
    }
    step({});
    const character::State bottom = state;
    while (state.pose.position.x < 1.7) {
        step(unit_x * 0.3f);
    }
    const character::State top = state;
    for (const auto& [before, after] : {std::pair{bottom, top}, std::pair{top, bottom}}) {
        state = after;
        error = {};
        hide_correction({}, before.pose, after.pose, error);
        for (int tick = 0; tick < 60; ++tick) {
            ASSERT_LT(depth_at(drawn()), 0.001f);
            ASSERT_LT(distance(drawn(), drawn_pose(state.pose, error).position), 0.12f);
            fade({}, dt, error);
        }
    }
}

}  // namespace
}  // namespace gambol::rollback
