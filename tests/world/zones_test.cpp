#include <gambol/world/zones.hpp>

#include "support/backend_test.hpp"

namespace gambol::test {
namespace {

using Zones = BackendTest;
GAMBOL_ON_EVERY_BACKEND(Zones);

constexpr Surface water{.tags = tag::water};

TEST_P(Zones, GravityTurnsWithItsZoneAndEndsAtItsSurface) {
    add_box({}, splat(4), from_axis_angle(unit_z, 0.5f * pi), {.tags = tag::gravity, .gravity = {{0, -3, 0}}});
    add_box({}, splat(20), {}, water);
    EXPECT_TRUE(within(1e-5f, gravity_at(world(), {1.99, 0, 0}).value().acceleration, {3, 0, 0}));
    EXPECT_FALSE(gravity_at(world(), {2.01, 0, 0}));
}

TEST_P(Zones, APlanetPullsTowardItsCentre) {
    add_shape(SphereShape{10.0f}, {{5, 0, 0}}, {.tags = tag::gravity, .gravity = {.pull = 5.0f}});
    EXPECT_TRUE(within(1e-5f, gravity_at(world(), {8, 4, 0}).value().acceleration, {-3, -4, 0}));
    EXPECT_EQ(gravity_at(world(), {5, 0, 0}).value().acceleration, Vec3{});
    EXPECT_FALSE(gravity_at(world(), {13, 8, 0}));
}

TEST_P(Zones, TheHighestPriorityWinsAndThenTheLowestId) {
    add_box({}, splat(9), {}, {.tags = tag::gravity, .gravity = {unit_x}});
    const Surface weightless{.tags = tag::gravity, .gravity = {.priority = 2}};
    const BodyId first = add_box({}, splat(2), {}, weightless);
    const BodyId second = add_box({}, splat(3), {}, weightless);
    EXPECT_EQ(gravity_at(world(), {}).value().zone, std::min(first, second));
    EXPECT_EQ(gravity_at(world(), {}).value().acceleration, Vec3{});
    EXPECT_EQ(gravity_at(world(), {}, {.ignored = {first, second}}).value().acceleration, unit_x);
}

TEST_P(Zones, WaterHasADepthAndCoversAFractionOfAColumn) {
    const BodyId pool = add_block({-5, -4, -5}, {5, 1, 5}, water);
    EXPECT_EQ(water_at(world(), {}, unit_y).value().zone, pool);
    EXPECT_NEAR(water_at(world(), {0, -2, 0}, unit_y).value().depth, 3.0f, 1e-5f);
    EXPECT_NEAR(water_at(world(), {1, 0, 0}, unit_x).value().depth, 4.0f, 1e-5f);
    EXPECT_FALSE(water_at(world(), {0, 1.01, 0}, unit_y));
    EXPECT_FALSE(water_at(world(), {0, -4.01, 0}, unit_y));
    EXPECT_NEAR(water_along(world(), {0, 0.5, 0}, unit_y, 2.0f).value().immersion, 0.25f, 1e-5f);
    EXPECT_EQ(water_along(world(), {0, -3, 0}, unit_y, 2.0f).value().immersion, 1.0f);
    EXPECT_NEAR(water_along(world(), {0, -5.5, 0}, unit_y, 2.0f).value().immersion, 0.25f, 1e-5f);
}

TEST_P(Zones, StackedWaterIsOneBodyButWaterOverheadIsNot) {
    add_block({-5, -4, -5}, {5, 0, 5}, water);
    add_block({-5, -1, -5}, {5, 1, 5}, water);
    const BodyId top = add_block({-5, 1, -5}, {5, 3, 5}, water);
    add_block({-5, 4, -5}, {5, 9, 5}, water);
    const Water found = water_along(world(), {0, -1.5, 0}, unit_y, 2.0f).value();
    EXPECT_EQ(found.zone, top);
    EXPECT_NEAR(found.depth, 4.5f, 1e-5f);
    EXPECT_EQ(found.immersion, 1.0f);
    EXPECT_NEAR(water_along(world(), {0, 2.5, 0}, unit_y, 2.0f).value().immersion, 0.5f, 1e-5f);
}

TEST_P(Zones, MovingWaterHasAVelocity) {
    add_platform({}, splat(4), {2, 0, 0}, {}, water);
    EXPECT_EQ(water_at(world(), {}, unit_y).value().velocity, (Vec3{2, 0, 0}));
}

}  // namespace
}  // namespace gambol::test
