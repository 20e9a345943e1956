// Walking and finding ground, with no character around them.

#include <gambol/mover/walk.hpp>

#include <gambol/core/random.hpp>

#include "audit/audit.hpp"
#include "support/backend_test.hpp"

namespace gambol::test {
namespace {

class Walks : public BackendTest {
protected:
    mover::Scene& scene_at(const Position& position) {
        return scene_.emplace(world(), filter_, mover::SceneSetup{{parts_}, {position}}, cache_);
    }
    std::optional<mover::GroundHit> ground_under(const Position& position, float distance) {
        return find_ground({parts_}, {position}, distance, mover::Move{}.floor_cosine, scene_at(position));
    }
    /// From the ground under `position`.
    mover::WalkResult walk_from(const Position& position, const mover::Move& wanted,
                                const mover::StepLimits& step_limits = {}) {
        const std::optional<mover::GroundHit> foot = ground_under(position + unit_y, 3.0f);
        EXPECT_TRUE(foot);
        const mover::GroundHit start = foot.value_or(mover::GroundHit{});
        return walk({parts_}, start.pose, start.ground.point, wanted, step_limits, scene_at(start.pose.position));
    }

    mover::Parts parts_{{{0.0f, 0.3f, 0.0f}, {0.0f, 1.5f, 0.0f}, 0.3f}};
    QueryFilter filter_;
    mover::Cache cache_;
    std::optional<mover::Scene> scene_;
};
GAMBOL_ON_EVERY_BACKEND(Walks);

TEST_P(Walks, AShortStrideOnAFloorTakesOneProbe) {
    add_floor();
    const mover::WalkResult walked = walk_from({}, {.travel = unit_x * 0.1f});
    EXPECT_TRUE(within(1e-5f, walked.moved.pose.position, {0.1, 0.01, 0.0}));
    EXPECT_EQ(scene_->stats().part_sweeps, 1);
}

TEST_P(Walks, AFaceARimAndACreaseAreAllGround) {
    add_block({-2.0, -1.0, -2.0}, {0.0, 0.0, 2.0});
    for (const float side : {-60.0f, 60.0f}) {
        const Quat tilt = from_axis_angle(unit_z, radians(side));
        add_box(Position{10.0, 0.0, 0.0} - up_of(tilt) * 0.5f, {6.0f, 1.0f, 4.0f}, tilt);
    }
    // The foot's middle is a radius and a skin from the rim, or from both banks.
    const std::pair<Position, double> places[] = {
        {{-1.0, 1.0, 0.0}, 0.01}, {{0.186, 1.0, 0.0}, -0.052}, {{10.0, 1.0, 0.0}, 0.32}};
    for (const auto& [above, height] : places) {
        const mover::GroundHit foot = ground_under(above, 2.0f).value_or(mover::GroundHit{});
        EXPECT_TRUE(within(1e-3f, foot.pose.position, {above.x, height, 0.0})) << above;
        EXPECT_TRUE(within(1e-3f, foot.ground.face_normal, unit_y)) << above;
    }
    EXPECT_FALSE(ground_under({0.32, 1.0, 0.0}, 2.0f));
}

TEST_P(Walks, AStepIsMeasuredFromThePointStoodOn) {
    add_floor();
    Random random{8};
    for (int trial = 0; trial < 60; ++trial) {
        const mover::StepLimits step_limits{.step_height = random.between(0.1f, 0.6f)};
        const float height = step_limits.step_height + (trial % 2 == 0 ? -0.005f : 0.005f);
        const BodyId step = add_block({0.0, 0.0, -9.0}, {9.0, height, 9.0});
        const Vec3 travel{random.between(1.2f, 3.0f), 0.0f, random.between(-2.0f, 2.0f)};
        const mover::WalkResult walked = walk_from({-0.6, 0.0, 0.0}, {.travel = travel}, step_limits);
        const float climbed = height < step_limits.step_height ? height : 0.0f;
        EXPECT_NEAR(walked.moved.pose.position.y, climbed + 0.01f, 1e-3f)
            << height << " for " << step_limits.step_height;
        EXPECT_NEAR(walked.stepped, climbed, 0.005f);
        EXPECT_NEAR(walked.moved.pose.position.z, travel.z, 1e-3f);
        stage().remove(step);
    }
}

TEST_P(Walks, ADropIsFollowedOnlyAsFarAsTheStepLimitsSay) {
    add_floor();
    add_block({-9.0, 0.0, -9.0}, {0.0, 0.5, 9.0});
    const auto is_followed = [&](const mover::StepLimits& step_limits) {
        return walk_from({-0.5, 0.5, 0.0}, {.travel = unit_x * 2.0f}, step_limits).ground.has_value();
    };
    EXPECT_FALSE(is_followed({}));
    EXPECT_TRUE(is_followed({.snap_distance = 0.51f}));
    EXPECT_TRUE(is_followed({.step_height = 0.51f}));
    EXPECT_FALSE(is_followed({.step_height = 0.51f, .snap_distance = 0.0f}));
}

TEST_P(Walks, AWallIsNamedWithTheFractionMadeBeforeIt) {
    add_floor();
    const BodyId wall = add_block({1.31, 0.0, -9.0}, {2.0, 3.0, 9.0});
    for (const std::int32_t slides : {0, 8}) {
        const mover::MoveResult moved = walk_from({}, {.travel = {4.0f, 0.0f, 2.0f}, .max_slides = slides}).moved;
        ASSERT_EQ(moved.blockers.size(), 1U);
        EXPECT_EQ(moved.blockers[0].body, wall);
        EXPECT_NEAR(moved.fraction, 0.25f, 1e-3f);
        EXPECT_TRUE(within(1e-3f, moved.pose.position, {1.0, 0.01, slides == 0 ? 0.5 : 2.0}));
    }
}

TEST_P(Walks, NoStrideGetsBetweenTwoPolesThatAreTooClose) {
    add_floor();
    Random random{9};
    for (const double width : {0.597, 0.63}) {
        const double x = 100.0 * (width - 0.6);
        for (const double side : {-1.0, 1.0}) {
            add_block({x, 0.0, std::min(side * width / 2.0, side * 5.0)},
                      {x + 0.002, 3.0, std::max(side * width / 2.0, side * 5.0)});
        }
        for (int trial = 0; trial < 50; ++trial) {
            const Position from{x - random.between(0.35f, 0.6f), 0.0, random.between(-0.05f, 0.05f)};
            const Position end = walk_from(from, {.travel = unit_x * random.between(1.5f, 2.0f)}).moved.pose.position;
            EXPECT_EQ(end.x > x, width > 0.6) << width << " m wide, trial " << trial;
        }
    }
}

TEST_P(Walks, FineDetailHoldsTheBodyOneSkinOff) {
    // More triangles lie under the foot than a probe holds at once, or the cache at all.
    Random random{10};
    HeightFieldShape grid{.side = 81, .spacing = 0.01f};
    while (grid.heights.size() < std::size_t{grid.side} * grid.side) {
        grid.heights.push_back(random.between(-0.002f, 0.002f));
    }
    const ColliderDescription ground{tessellate(grid), {{-0.4, 0.0, -0.4}}};
    add({ground});
    app::Audit audit;
    audit.add(ground);
    for (int trial = 0; trial < 4; ++trial) {
        const Vec3 travel = flatten(random.in_cube(), unit_y) * 0.2f;
        const mover::WalkResult walked = walk_from({}, {.travel = travel});
        EXPECT_TRUE(walked.ground && walked.moved.blockers.empty());
        EXPECT_TRUE(within(1e-4f, flatten(to_vec3(walked.moved.pose.position), unit_y), travel));
        EXPECT_NEAR(audit.gap(parts_, walked.moved.pose, 0.05), 0.01, 0.0015);
    }
}

}  // namespace
}  // namespace gambol::test
