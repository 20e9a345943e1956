// Conformance: sliding surfaces, materials by triangle, holes in terrain and hinges, on every back end.

#include <gambol/core/random.hpp>
#include <gambol/world/queries.hpp>
#include <gambol/world/static_world.hpp>

#include "support/allocations.hpp"
#include "support/backend_test.hpp"
#include "support/geometry_log.hpp"

namespace gambol::test {
namespace {

constexpr float tick = 1.0f / 60.0f;

using Surfaces = BackendTest;
GAMBOL_ON_EVERY_BACKEND(Surfaces);

/// A row of unit squares along +X. Square n has material n, and each odd one is ice.
MeshShape tiled_row(std::uint32_t squares) {
    MeshShape row;
    for (std::uint32_t square = 0; square < squares; ++square) {
        const auto x = static_cast<float>(square);
        const std::uint32_t first = 4 * square;
        row.vertices.insert(row.vertices.end(), {{x, 0, 0}, {x, 0, 1}, {x + 1, 0, 1}, {x + 1, 0, 0}});
        // The first has no area, and must not shift the materials of the rest.
        row.triangles.insert(row.triangles.end(),
                             {{first, first, first + 1}, {first, first + 1, first + 2}, {first, first + 2, first + 3}});
        row.materials.push_back({square % 2 == 1 ? std::optional(0.05f) : std::nullopt, square});
        row.triangle_materials.insert(row.triangle_materials.end(), 3, square);
    }
    return row;
}

TEST_P(Surfaces, DifferByTriangleHoweverTheMeshIsPlaced) {
    constexpr int squares = 40;
    Random random{3};
    for (const Vec3 scale : {splat(1.0f), Vec3{-2.0f, 1.0f, 0.5f}}) {
        const Pose pose{{5, -2, 7}, from_rotation_vector(random.in_cube())};
        const BodyId body = add({{tiled_row(squares), pose, {.tags = tag::climb, .friction = 0.8f}, scale}});
        const Collider collider = world().find(body).value();
        ASSERT_TRUE(collider.surface_varies);
        for (int trial = 0; trial < 100; ++trial) {
            const int square = random.below(squares);
            const Vec3 local{static_cast<float>(square) + random.between(0.02f, 0.98f), 0, random.between(0.1f, 0.9f)};
            const Position point = to_world(pose, multiply_each(local, scale));
            const Vec3 off = up_of(pose.rotation) * (trial % 2 == 0 ? 1.0f : -1.0f);
            const Surface expected{tag::climb, square % 2 == 1 ? 0.05f : 0.8f, static_cast<std::uint32_t>(square)};
            ASSERT_EQ(world().surface_at(collider, point), expected) << square;
            ASSERT_EQ(world().cast_ray({point + off, off * -2.0f}, {}).value().surface, expected);
            ASSERT_EQ(cast_sphere(world(), {point + off, off * -2.0f}, 0.2f).value().surface, expected);
        }
        EXPECT_EQ(world().surface_at(collider, to_world(pose, unit_y)), collider.surface);
        const auto ask = [&] { static_cast<void>(world().surface_at(collider, pose.position)); };
        EXPECT_EQ(count_allocations(ask), 0U);
        stage().remove(body);
    }
}

TEST_P(Surfaces, DoNotVaryWhereNoMaterialsAreGiven) {
    const BodyId floor = add_quad({0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}, {.material = 4});
    const Collider collider = world().find(floor).value();
    EXPECT_FALSE(collider.surface_varies);
    EXPECT_EQ(world().surface_at(collider, {0.5, 0, 0.5}).material, 4U);
}

TEST_P(Surfaces, WithAMaterialThatIsNotThereAreRefused) {
    MeshShape row = tiled_row(2);
    row.triangle_materials.back() = 2;
    EXPECT_TRUE(failed_with(stage().add({{row}}), "triangle_materials"));
    row.triangle_materials.pop_back();
    EXPECT_TRUE(failed_with(stage().add({{row}}), "triangle_materials"));
}

TEST_P(Surfaces, SlideInTheirOwnFrameAndCarryDynamicBodies) {
    const Quat quarter_turn = from_axis_angle(unit_y, pi / 2);
    const BodyId belt = add_box({0, -0.5, 0}, {40, 1, 40}, quarter_turn, {.velocity = {2, 0, 0}});
    const BodyId crate = has_dynamics() ? add_crate({0, 0.25, 0}, splat(0.5f), 10.0f) : BodyId{};
    for (int step = 0; step < 120; ++step) {
        stage().step(tick);
    }
    const Collider collider = world().find(belt).value();
    EXPECT_EQ(collider.pose.position, (Position{0, -0.5, 0}));
    EXPECT_EQ(velocity_at(collider, {}), Vec3{});
    EXPECT_TRUE(within(1e-5f, surface_velocity_at(collider, {}), {0, 0, -2}));
    if (crate) {
        EXPECT_TRUE(within(0.05f, world().find(crate).value().linear_velocity, {0, 0, -2}));
    }
}

TEST_P(Surfaces, OfTerrainHaveHolesWhereItsSamplesSay) {
    constexpr std::uint32_t side = 9;
    HeightFieldShape field{side, 1.0f, std::vector<float>(std::size_t{side} * side, 2.0f)};
    field.heights[3 * side + 5] = HeightFieldShape::hole;
    const BodyId terrain = add_shape(field);
    constexpr std::size_t around_a_sample = 6;
    EXPECT_EQ(GeometryLog(world(), terrain).surface.size(), std::size_t{2} * 8 * 8 - around_a_sample);
    EXPECT_FALSE(world().cast_ray({{5.1, 5, 3.2}, {0, -10, 0}}, {}));
    EXPECT_NEAR(world().cast_ray({{3.1, 5, 5.2}, {0, -10, 0}}, {}).value().point.y, 2.0, 1e-3);
}

TEST_P(Surfaces, OnAHingeTurnAboutItAsFarAsItsLimit) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    for (const float side : {-1.0f, 1.0f}) {
        const app::Hinge hinge{.pivot = unit_x * side, .min_angle = -0.2f, .max_angle = 0.4f};
        const Pose start{{0, 3, 0}, from_axis_angle(unit_y, 1.0f)};
        const BodyId plank = add(
            {.collider = {BoxShape{{4, 0.1f, 1}}, start}, .motion = Motion::dynamic, .mass = 15.0f, .hinge = hinge});
        for (int step = 0; step < 180; ++step) {
            stage().step(tick);
        }
        const Vec3 turn = to_rotation_vector(inverse(start.rotation) * pose_of(plank).rotation);
        EXPECT_TRUE(within(0.02f, turn, unit_z * (side > 0.0f ? hinge.max_angle : hinge.min_angle)));
        EXPECT_TRUE(within(0.01f, to_world(pose_of(plank), hinge.pivot), to_world(start, hinge.pivot)));
        stage().remove(plank);
    }
}

TEST(StaticSurfaces, ChangeOnlyInWhatIsGiven) {
    StaticWorld world;
    const BodyId body = *world.add({.surface = {.tags = tag::climb, .friction = 0.1f}});
    ASSERT_TRUE(world.set_surface(body, {.material = 7}));
    ASSERT_TRUE(world.set_surface(body, {.gravity = {.pull = 3.0f}}));
    EXPECT_FALSE(world.set_surface(body, {.friction = -1.0f, .material = 8}));
    EXPECT_EQ(world.find(body).value().surface, (Surface{tag::climb, 0.1f, 7, {.pull = 3.0f}}));
}

}  // namespace
}  // namespace gambol::test
