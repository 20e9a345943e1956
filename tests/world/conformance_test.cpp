// What `World::colliders`, `geometry` and `find` promise, on every back end. rays_test.cpp has `cast_ray`.

#include <algorithm>
#include <array>
#include <thread>

#include <gambol/core/random.hpp>
#include <gambol/world/queries.hpp>

#include "support/allocations.hpp"
#include "support/backend_test.hpp"
#include "support/geometry_log.hpp"

namespace gambol::test {
namespace {

using Conformance = BackendTest;
GAMBOL_ON_EVERY_BACKEND(Conformance);

constexpr Bounds all_space{{-1e12, -1e12, -1e12}, {1e12, 1e12, 1e12}};

std::vector<BodyId> found_in(const World& world, const Bounds& bounds, const QueryFilter& filter = {}) {
    std::vector<BodyId> ids;
    world.colliders(bounds, filter, [&](const Collider& collider) { ids.push_back(collider.id); });
    std::sort(ids.begin(), ids.end());
    return ids;
}

Bounds around(const Position& center, float reach) { return {center - splat(reach), center + splat(reach)}; }

std::vector<BodyId> sorted(std::vector<BodyId> ids) {
    std::sort(ids.begin(), ids.end());
    return ids;
}

ConvexShape wedge() { return {{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}, {0, 0, 3}, {2, 0, 3}, {0, 1, 3}, {0.1f, 0.1f, 1}}}; }

HeightFieldShape hills(std::uint32_t side) {
    HeightFieldShape field{.side = side, .spacing = 0.5f};
    Random random{side};
    std::generate_n(std::back_inserter(field.heights), side * side, [&] { return random.between(-0.3f, 0.4f); });
    return field;
}

/// Each kind of shape, mirrored and stretched as far as it may be, strewn over a cube of 20 m.
void strew(Scene& scene, int count) {
    const MeshShape ball = tessellate(SphereShape{1.0f}, splat(1), 10);
    const ColliderDescription kinds[] = {{.shape = BoxShape{{1, 2, 3}}, .scale = {-2, 0.5f, 1}},
                                         {.shape = SphereShape{1}, .scale = {1.5f, -1.5f, 1.5f}},
                                         {.shape = CapsuleShape{0.5f, 3}, .scale = splat(-2)},
                                         {.shape = CylinderShape{0.5f, 3}, .scale = {2, -0.5f, -2}},
                                         {.shape = wedge(), .scale = {-1, 2, 0.5f}},
                                         {.shape = ball, .scale = {3, -1, 2}},
                                         {.shape = hills(8), .scale = {-2, 1.5f, 1}},
                                         {.shape = hills(5), .scale = {-1, 1, -2}}};
    Random random{7};
    for (int index = 0; index < count; ++index) {
        ColliderDescription collider = kinds[index % std::size(kinds)];
        collider.pose = {to_position(random.in_cube() * 10.0f), from_rotation_vector(random.in_cube() * 2.0f)};
        collider.surface.material = index;
        scene.add({collider});
    }
}

TEST_P(Conformance, AColliderIsAsItWasDescribed) {
    const Pose pose{{1, -2, 3}, from_euler({0.3f, 2.5f, -1.0f})};
    const Surface surface{.tags = tag::grab | tag::game(31), .friction = 0.05f, .material = 9};
    const BodyId body = add({.collider = {wedge(), pose, surface, splat(1), 17},
                             .motion = Motion::kinematic,
                             .linear_velocity = {1, 2, 3},
                             .angular_velocity = {0, -1, 0.5f}});
    const Collider collider = world().find(body).value();
    EXPECT_EQ(collider.id, body);
    EXPECT_TRUE(within(1e-6f, collider.pose.position, pose.position));
    EXPECT_LT(angle_between(collider.pose.rotation, pose.rotation), 1e-5f);
    EXPECT_TRUE(within(1e-6f, collider.linear_velocity, {1, 2, 3}));
    EXPECT_TRUE(within(1e-6f, collider.angular_velocity, {0, -1, 0.5f}));
    EXPECT_EQ(collider.motion, Motion::kinematic);
    EXPECT_EQ(collider.surface, surface);
    EXPECT_EQ(collider.layer, 17);
    EXPECT_EQ(collider.mass, 0.0f);
    EXPECT_FALSE(collider.height_field);
    EXPECT_TRUE(world().find(add_shape(hills(4))).value().height_field);
    EXPECT_EQ(world().find(add_floor()).value().motion, Motion::fixed);
}

TEST_P(Conformance, EachColliderThatTouchesTheBoundsIsReportedOnce) {
    Random random{1};
    std::vector<std::pair<BodyId, Bounds>> boxes;
    for (int index = 0; index < 300; ++index) {
        const Bounds box = around(to_position(random.in_cube() * 30.0f), random.between(0.1f, 3.0f));
        boxes.emplace_back(add_block(box.min, box.max), box);
    }
    for (int query = 0; query < 200; ++query) {
        const Position center = to_position(random.in_cube() * 30.0f);
        const float reach = random.between(0.0f, 8.0f);
        const std::vector<BodyId> found = found_in(world(), around(center, reach));
        for (const auto& [body, box] : boxes) {
            const auto times = std::count(found.begin(), found.end(), body);
            ASSERT_GE(times, overlaps(box, around(center, reach)) ? 1 : 0);
            ASSERT_LE(times, overlaps(box, around(center, reach + 0.5f)) ? 1 : 0);
        }
    }
    EXPECT_EQ(found_in(world(), all_space).size(), boxes.size());
}

TEST_P(Conformance, TouchingCountsAndBoundsThatAreNoBoxFindNothing) {
    const BodyId floor = add_floor();
    EXPECT_EQ(found_in(world(), {{0, 0, 0}, {0, 0, 0}}), std::vector{floor});
    EXPECT_TRUE(found_in(world(), {{1, 1, 1}, {-1, -1, -1}}).empty());
    EXPECT_TRUE(found_in(world(), {{NAN, -1, -1}, {1, 1, 1}}).empty());
    EXPECT_EQ(found_in(world(), around({}, INFINITY)), std::vector{floor});
}

TEST_P(Conformance, EveryPartOfAFilterIsApplied) {
    const BodyId plain = add_shape(BoxShape{});
    const BodyId layered = add({{.shape = BoxShape{}, .layer = 31}});
    const BodyId tagged = add_shape(BoxShape{}, {}, {.tags = tag::grab});
    const BodyId water = add_shape(BoxShape{}, {}, {.tags = tag::water});
    const auto seen = [&](const QueryFilter& filter) { return found_in(world(), around({}, 1), filter); };
    const auto is_context = [](const Collider& collider, const void* context) {
        return collider.id == *static_cast<const BodyId*>(context);
    };
    EXPECT_EQ(seen({}), sorted({plain, layered, tagged}));
    EXPECT_EQ(seen({.layers = 1U << 31U}), std::vector{layered});
    EXPECT_EQ(seen({.any_of = tag::grab}), std::vector{tagged});
    EXPECT_EQ(seen({.none_of = tag::grab}), sorted({plain, layered}));
    EXPECT_EQ(seen({.include = Include::zones}), std::vector{water});
    EXPECT_EQ(seen({.include = Include::both, .ignored = {plain, tagged}}), sorted({layered, water}));
    EXPECT_EQ(seen({.accept = is_context, .context = &plain}), std::vector{plain});
}

TEST_P(Conformance, MovedAndRemovedBodiesShowAtOnce) {
    const BodyId first = add_box({}, splat(1));
    const BodyId second = add_box({10, 0, 0}, splat(1));
    const Collider before = world().find(first).value();
    stage().teleport(first, {{0, 50, 0}});
    EXPECT_TRUE(found_in(world(), around({}, 1)).empty());
    EXPECT_EQ(found_in(world(), around({0, 50, 0}, 1)), std::vector{first});
    EXPECT_EQ(world().find(first).value().shape_key, before.shape_key) << "a move must not empty caches";

    GeometryLog log(world(), first, empty_aabb);
    stage().remove(first);
    const BodyId third = add_box({0, 50, 0}, splat(2));
    EXPECT_NE(third, first);
    EXPECT_FALSE(world().find(first));
    EXPECT_FALSE(world().find({}));
    EXPECT_FALSE(world().find({~0ULL}));
    EXPECT_EQ(found_in(world(), all_space), sorted({second, third}));
    EXPECT_TRUE(within(0.0f, pose_of(second).position, {10, 0, 0}));
    world().geometry(before, everywhere, log);
    EXPECT_EQ(log.solids(), 0U);
}

TEST_P(Conformance, AFastPlatformIsFoundWhereItEndsTheStep) {
    const BodyId platform = add_platform({}, {4, 0.2f, 0.2f}, {120, 0, 0}, {0, 0.5f * pi, 0});
    for (int step = 1; step <= 60; ++step) {
        stage().step(1.0f / 60.0f);
        const Position tip = to_world(pose_of(platform), Vec3{1.99f, 0, 0});
        ASSERT_EQ(found_in(world(), {tip, tip}), std::vector{platform}) << step;
    }
    EXPECT_TRUE(within(1e-3f, pose_of(platform).position, {120, 0, 0}));
    EXPECT_TRUE(within(1e-3f, right_of(pose_of(platform).rotation), -unit_z));
}

TEST_P(Conformance, SolidsStaySolidsOfTheirScaledSize) {
    const auto log = [&](const Shape& shape, Vec3 scale) {
        const GeometryLog found(world(), add({{.shape = shape, .pose = {{5, 6, 7}}, .scale = scale}}));
        EXPECT_EQ(found.solids(), 1U);
        EXPECT_TRUE(found.surface.empty());
        return found;
    };
    EXPECT_NEAR(volume_of(log(BoxShape{{1, 2, 3}}, {-2, 0.5f, 3}).hulls.at(0)), 18.0f, 1e-4f);
    EXPECT_NEAR(volume_of(log(wedge(), {-2, 0.5f, 3}).hulls.at(0)), 9.0f, 1e-3f);

    const RoundSolid sphere = log(SphereShape{0.5f}, {3, -3, 3}).rounds.at(0);
    EXPECT_TRUE(within(0.0f, sphere.a, {}) && within(0.0f, sphere.b, {}));
    EXPECT_FLOAT_EQ(sphere.radius_a, 1.5f);
    const RoundSolid capsule = log(CapsuleShape{0.5f, 3}, splat(-2)).rounds.at(0);
    EXPECT_TRUE(within(1e-6f, abs_each(capsule.a), {0, 2, 0}) && within(1e-6f, capsule.b, -capsule.a));
    EXPECT_FLOAT_EQ(capsule.radius_b, 1.0f);
    const CylinderSolid cylinder = log(CylinderShape{0.5f, 3}, {2, 0.5f, -2}).cylinders.at(0);
    EXPECT_TRUE(within(1e-6f, abs_each(cylinder.a), {0, 0.75f, 0}) && within(1e-6f, cylinder.b, -cylinder.a));
    EXPECT_FLOAT_EQ(cylinder.radius_a, 1.0f);
}

TEST_P(Conformance, MirroredSurfacesStillFaceOutward) {
    MeshShape box;
    append_box({1.5f, 0.5f, 0}, {1, 1, 2}, box);
    const BodyId mirrored = add({{.shape = box, .scale = {-2, 0.5f, 1}}});
    EXPECT_NEAR(volume_of(GeometryLog(world(), mirrored).surface), 2.0f, 1e-4f);

    const Capsule body{{0, 0.3f, 0}, {0, 1.5f, 0}, 0.3f};
    EXPECT_NEAR(cast_capsule(world(), {}, body, {-10, 0, 0}).value().fraction, 0.17f, 1e-4f);
    EXPECT_FALSE(cast_capsule(world(), {}, body, {10, 0, 0}));
    const Hit landing = cast_capsule(world(), {-3, 2, 0}, body, {0, -2, 0}).value();
    EXPECT_NEAR(landing.point.y, 0.5, 1e-4);
    EXPECT_TRUE(within(1e-4f, landing.normal, unit_y));

    const GeometryLog field(world(), add({{.shape = hills(6), .scale = {-1, 1, 2}}}));
    EXPECT_EQ(field.surface.size(), 50U);
    for (const Triangle& triangle : field.surface) {
        EXPECT_GT(area_normal(triangle).y, 0.0f);
        EXPECT_LE(box_around(triangle).max.x, 1e-6f);
    }
}

TEST_P(Conformance, AScaleThatAShapeCannotTakeIsRefused) {
    for (const Shape& shape : {Shape{SphereShape{}}, Shape{CapsuleShape{}}, Shape{CylinderShape{}}}) {
        EXPECT_TRUE(failed_with(stage().add({{.shape = shape, .scale = {-2, 0.5f, 1}}}), "scale must be the same"));
    }
    EXPECT_TRUE(failed_with(stage().add({{.shape = hills(4), .scale = {1, -1, 1}}}), "upside down"));
    EXPECT_TRUE(failed_with(stage().add({{.shape = BoxShape{}, .scale = {1, 0, 1}}}), "scale"));
    EXPECT_TRUE(found_in(world(), all_space).empty());
}

TEST_P(Conformance, ABoxFindsEachTriangleThatItTouchesOnceAndBitIdentical) {
    const MeshShape ball = tessellate(SphereShape{2.0f}, splat(1), 16);
    Random random{2};
    for (const Shape& shape : {Shape{ball}, Shape{hills(11)}}) {
        const BodyId body = add({{.shape = shape, .pose = {{100, 0, 0}}, .scale = {-1.1f, 0.7f, 1.3f}}});
        const std::vector<Triangle> all = GeometryLog(world(), body).surface;
        ASSERT_EQ(all.size(), tessellate(shape).triangles.size());
        for (int query = 0; query < 40; ++query) {
            const Vec3 corner = all[random.below(static_cast<int>(all.size()))].a;
            const Aabb box = grown({corner, corner}, query % 4 == 0 ? 0.0f : random.between(0.0f, 1.0f));
            const std::vector<Triangle> some = GeometryLog(world(), body, box).surface;
            std::size_t known = 0;
            for (const Triangle& triangle : all) {
                const auto times = std::count(some.begin(), some.end(), triangle);
                ASSERT_LE(times, 1);
                ASSERT_GE(times, overlaps(box_around(triangle), box) ? 1 : 0);
                known += times;
            }
            ASSERT_EQ(known, some.size());
            ASSERT_LT(some.size(), all.size());
        }
    }
}

TEST_P(Conformance, AMeshWithNoAreaIsABodyWithNoGeometry) {
    const BodyId body = add_mesh({{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, {{0, 1, 2}}});
    EXPECT_TRUE(GeometryLog(world(), body).surface.empty());
    EXPECT_FALSE(world().cast_ray({{1, 1, 0}, {0, -2, 0}}, {}));
}

TEST_P(Conformance, RaysHitTheSurfacesThatTheDescriptionsGive) {
    Scene reference;
    strew(reference, 48);
    strew(*this, 48);
    Random random{3};
    int hits = 0;
    int grazes = 0;
    for (int index = 0; index < 600; ++index) {
        const Ray ray{to_position(random.in_cube() * 12.0f), random.in_cube() * 30.0f};
        const auto expected = reference.world().cast_ray(ray, {});
        const auto hit = world().cast_ray(ray, {});
        ASSERT_EQ(hit.has_value(), expected.has_value()) << index;
        if (hit && hit->fraction > 0.0f) {
            ++hits;
            ASSERT_EQ(hit->surface.material, expected->surface.material) << index;
            // Jolt keeps heights to about 2 mm here, which shows along a ray that grazes.
            ASSERT_LT(std::abs(dot(hit->point - expected->point, expected->normal)), 0.005f) << index;
            grazes += dot(hit->normal, expected->normal) < 0.999f ? 1 : 0;
        }
    }
    EXPECT_GT(hits, 100);
    EXPECT_LE(grazes, 2);
}

/// A hash of some queries, made from inside each other's callbacks.
std::uint64_t nested_queries(const World& world) {
    std::uint64_t sum = 0;
    world.colliders(all_space, {}, [&](const Collider& collider) {
        const Position above = world.find(collider.id)->pose.position + Vec3{0.1f, 5, 0.1f};
        const auto ray = world.cast_ray({above, {6, -20, 7}}, {});
        const auto sphere = cast_sphere(world, {above, {0, -10, 0}}, 0.5f);
        sum += hash_fields(Pose{ray ? ray->point : above}, hash_fields(Pose{sphere ? sphere->point : above}));
    });
    return sum;
}

TEST_P(Conformance, QueriesNestAndAllocateNothing) {
    strew(*this, 24);
    std::uint64_t hash = 0;
    EXPECT_EQ(count_allocations([&] { hash = nested_queries(world()); }), 0U);
    EXPECT_NE(hash, 0U);
}

TEST_P(Conformance, ThreadsQueryingAtOnceGetTheSameAnswers) {
    strew(*this, 48);
    std::array<std::uint64_t, 4> hashes{};
    {
        std::vector<std::jthread> threads;
        threads.reserve(hashes.size());
        for (std::uint64_t& hash : hashes) {
            threads.emplace_back([&] { hash = nested_queries(world()); });
        }
    }
    EXPECT_EQ(std::count(hashes.begin(), hashes.end(), nested_queries(world())), 4);
}

}  // namespace
}  // namespace gambol::test
