// What `World::cast_ray` promises, on every back end.

#include <gambol/core/random.hpp>

#include "support/backend_test.hpp"

namespace gambol::test {
namespace {

using Rays = BackendTest;
GAMBOL_ON_EVERY_BACKEND(Rays);

ConvexShape pyramid() { return {{{-1, -1, -1}, {1, -1, -1}, {1, -1, 1}, {-1, -1, 1}, {0, 1, 0}, {0, 0, 0}}}; }

TEST_P(Rays, HitEachSolidAtItsSurface) {
    struct Case {
        Shape shape;
        double x;
        Vec3 normal;
    };
    const Case cases[] = {{BoxShape{{2, 2, 2}}, 1.0, unit_x},
                          {SphereShape{1.0f}, 0.8, {0.8f, 0.6f, 0}},
                          {CapsuleShape{0.5f, 1.6f}, 0.4, {0.8f, 0.6f, 0}},
                          {CylinderShape{0.7f, 2.0f}, 0.7, unit_x},
                          {pyramid(), 0.2, normalized(Vec3{2, 1, 0})}};
    for (const Case& each : cases) {
        SCOPED_TRACE(each.shape.index());
        const BodyId body = add_shape(each.shape, {{3, 4, 5}}, {.material = 7});
        const auto hit = world().cast_ray({{8, 4.6, 5}, {-10, 0, 0}}, {});
        ASSERT_TRUE(hit);
        EXPECT_EQ(hit->body, body);
        EXPECT_EQ(hit->surface.material, 7U);
        EXPECT_NEAR(hit->fraction, (5.0 - each.x) / 10.0, 1e-6);
        EXPECT_TRUE(within(1e-5f, hit->point, {3.0 + each.x, 4.6, 5}));
        EXPECT_TRUE(within(1e-5f, hit->normal, each.normal));
        EXPECT_FALSE(world().cast_ray({{8, 4.6, 5}, {-3.9f, 0, 0}}, {})) << "too short";
        EXPECT_FALSE(world().cast_ray({{8, 4.6, 5}, {10, 0, 0}}, {})) << "heading away";

        const auto inside = world().cast_ray({{3, 4, 5}, {0, 0, 0.1f}}, {});
        ASSERT_TRUE(inside);
        EXPECT_EQ(inside->fraction, 0.0f);
        EXPECT_TRUE(within(1e-6f, inside->normal, -unit_z));
        stage().remove(body);
    }
}

TEST_P(Rays, HitTrianglesFromBothSides) {
    add_quad({-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1});
    for (const float side : {1.0f, -1.0f}) {
        const auto hit = world().cast_ray({{0.3, side, 0.2}, {0, -4 * side, 0}}, {});
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->fraction, 0.25f, 1e-6f);
        EXPECT_TRUE(within(1e-6f, hit->normal, unit_y * side));
    }
}

TEST_P(Rays, NeverSlipBetweenTheTrianglesOfAClosedMesh) {
    const MeshShape ball = tessellate(SphereShape{3.0f}, splat(1.0f), 12);
    add_mesh(ball);
    Random random{1};
    for (const auto& corners : ball.triangles) {
        for (const float fraction : {0.0f, 0.5f, random.unit()}) {
            const Vec3 on_edge = mix(ball.vertices[corners[0]], ball.vertices[corners[1]], fraction);
            ASSERT_TRUE(world().cast_ray({{}, on_edge * 2.0f}, {})) << on_edge;
        }
    }
}

TEST_P(Rays, NeverSlipDownTheSeamOfTwoBoxesNorCatchOnItAlongTheirTops) {
    for (const double x : {-1.0, 1.0}) {
        add_box({x, -0.5, -1}, {2, 1, 2});
        add_box({x, -0.5, 1}, {2, 1, 2});
    }
    for (const Position& above : {Position{0, 1, 0}, Position{0, 1, 0.5}, Position{0.5, 1, 0}}) {
        const auto hit = world().cast_ray({above, {0, -4, 0}}, {});
        ASSERT_TRUE(hit) << above;
        EXPECT_EQ(hit->fraction, 0.25f);
        EXPECT_TRUE(within(0.0f, hit->normal, unit_y));
    }
    EXPECT_FALSE(world().cast_ray({{-1, 0, 0.5}, {2, 0, 0}}, {}));
}

TEST_P(Rays, FollowAHeightFieldAcrossManyCells) {
    HeightFieldShape slope{.side = 33, .spacing = 2.0f};
    for (std::uint32_t sample = 0; sample < 33 * 33; ++sample) {
        slope.heights.push_back(static_cast<float>(sample % 33) * 0.5f);
    }
    add_shape(slope);
    const auto hit = world().cast_ray({{-10, 10, -5}, {100, 0, 100}}, {});
    ASSERT_TRUE(hit);
    EXPECT_TRUE(within(0.02f, hit->point, {40, 10, 45}));  // Jolt rounds the heights.
    EXPECT_TRUE(within(0.005f, hit->normal, normalized(Vec3{-1, 4, 0})));
}

TEST_P(Rays, FindTheNearestBodyThatTheFilterAdmits) {
    const BodyId far = add_box({6, 0, 0}, splat(1));
    const BodyId near = add_box({4, 0, 0}, splat(1));
    const BodyId zone = add_box({2, 0, 0}, splat(1), {}, {.tags = tag::water});
    const Ray ray{{}, {10, 0, 0}};
    EXPECT_EQ(world().cast_ray(ray, {}).value().body, near);
    EXPECT_EQ(world().cast_ray(ray, {.ignored = {near}}).value().body, far);
    EXPECT_EQ(world().cast_ray(ray, {.include = Include::both}).value().body, zone);
}

TEST_P(Rays, BreakTiesByTheLowestId) {
    BodyId lowest{~0ULL};
    for (int copy = 0; copy < 9; ++copy) {
        lowest = std::min(lowest, add_box({0, -0.5, 0}, {2.0f + static_cast<float>(copy % 4), 1, 2}));
    }
    EXPECT_EQ(world().cast_ray({{0, 1, 0}, {0, -2, 0}}, {}).value().body, lowest);
}

TEST_P(Rays, StayAccurateOverKilometres) {
    add_shape(SphereShape{0.1f}, {{4000, 0, 0}});
    const auto hit = world().cast_ray({{0, 0.06, 0}, {5000, 0, 0}}, {});
    ASSERT_TRUE(hit);
    EXPECT_TRUE(within(1e-4f, hit->point, {3999.92, 0.06, 0}));
    EXPECT_FALSE(world().cast_ray({{0, 0.1001, 0}, {5000, 0, 0}}, {}));
}

TEST_P(Rays, OfNoLengthHitOnlyWhatTheyAreIn) {
    add_box({}, splat(2));
    EXPECT_FALSE(world().cast_ray({{0, 1.1, 0}, {}}, {}));
    EXPECT_NEAR(length(world().cast_ray({{0, 0.9, 0}, {}}, {}).value().normal), 1.0f, 1e-6f);
}

TEST_P(Rays, ThatAreNotFiniteHitNothing) {
    add_floor();
    EXPECT_FALSE(world().cast_ray({{0, NAN, 0}, -unit_y}, {}));
    EXPECT_FALSE(world().cast_ray({{0, 1, 0}, {0, -INFINITY, 0}}, {}));
}

}  // namespace
}  // namespace gambol::test
