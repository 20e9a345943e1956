// The poses that a game draws: between two steps, and smoothed on stairs.

#include <algorithm>

#include <gambol/core/random.hpp>

#include "audit/audit.hpp"
#include "support/walker.hpp"

namespace gambol::test {
namespace {

class DrawnPoses : public BackendTest {
protected:
    void add_solid(const Position& min, const Position& max) {
        add_block(min, max);
        audit.add({BoxShape{max - min}, {min + (max - min) * 0.5f}});
    }
    [[nodiscard]] double depth_at(const Walker& walker, const Pose& pose) const {
        return audit.depth(colliding_parts(walker.settings, walker.state), pose);
    }

    app::Audit audit;
    Random random{3};
};
GAMBOL_ON_EVERY_BACKEND(DrawnPoses);

TEST_P(DrawnPoses, BetweenTwoStepsOfASprintCutNoCorner) {
    add_floor();
    add_solid({0.0, 0.0, 0.0}, {2.0, 3.0, 2.0});
    double nearest = 1.0;
    for (int trial = 0; trial < 60; ++trial) {
        const Vec3 direction = heading(random.between(-80.0f, 170.0f));
        const Position aim = to_position(flatten(random.in_cube(), unit_y) * 0.3f);
        Walker walker(*this, aim - direction * random.between(3.0f, 3.2f));
        walker.input = {.move = direction, .sprint = true};
        walker.step();
        Pose before = walker.state.pose;
        walker.run(1.0f, [&] {
            for (const float fraction : {0.25f, 0.5f, 0.75f}) {
                const Pose drawn = mix(before, walker.state.pose, fraction);
                nearest = std::min(nearest, audit.gap(colliding_parts(walker.settings, walker.state), drawn, 0.1));
            }
            before = walker.state.pose;
        });
    }
    EXPECT_GT(nearest, 0.0);
    EXPECT_LT(nearest, 0.01);  // Some of them did round the corner.
}

TEST_P(DrawnPoses, KeepTheHeadOutOfALintelAtTheFootOfAStep) {
    add_floor();
    for (int trial = 0; trial < 12; ++trial) {
        const double z = 5.0 * trial;
        const double lintel = random.between(0.6f, 0.9f);
        add_block({-4.0, 0.0, z - 1.0}, {0.0, random.between(0.2f, 0.35f), z + 1.0});
        add_solid({lintel, random.between(1.83f, 1.9f), z - 1.0}, {lintel + 1.0, 3.0, z + 1.0});
        Walker walker(*this, {random.between(-2.2f, -2.0f), 0.36, z});
        walker.input = {.move = unit_x, .sprint = trial % 2 == 0};
        double deepest = 0.0;
        float highest = 0.0f;
        walker.run(1.5f, [&] {
            deepest = std::max(deepest, depth_at(walker, visual_pose(walker.state)));
            highest = std::max(highest, walker.state.visual_offset);
        });
        EXPECT_LT(deepest, 0.005) << "trial " << trial;
        EXPECT_GT(highest, 0.05f) << "trial " << trial;
        EXPECT_GT(walker.position().x, 2.0) << "trial " << trial;
    }
}

}  // namespace
}  // namespace gambol::test
