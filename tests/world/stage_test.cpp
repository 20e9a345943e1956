// What the games and the other tests rely on a stage for.

#include <gambol/core/random.hpp>

#include "support/backend_test.hpp"

namespace gambol::test {
namespace {

constexpr float dt = 1.0f / 60.0f;

void run(Scene& scene, int steps) {
    for (int step = 0; step < steps; ++step) {
        scene.stage().step(dt);
    }
}

using Stages = BackendTest;
GAMBOL_ON_EVERY_BACKEND(Stages);

TEST_P(Stages, BringAKinematicBodyToItsTarget) {
    const BodyId platform = add_platform({}, splat(1));
    const Pose target{{0.1, 0.2, -0.3}, from_euler({0.02f, 0.1f, 0.0f})};
    stage().move_kinematic(platform, target, dt);
    stage().step(dt);
    EXPECT_TRUE(within(1e-5f, pose_of(platform).position, target.position));
    EXPECT_LT(angle_between(pose_of(platform).rotation, target.rotation), 1e-4f);
    EXPECT_TRUE(within(1e-3f, world().find(platform).value().linear_velocity, {6, 12, -18}));
}

TEST_P(Stages, RepeatBitForBitFromASnapshot) {
    add_floor();
    add_quad({-3, 0.1f, -3}, {-3, 0.3f, 3}, {0, 0.3f, 3}, {0, 0.1f, -3});
    std::vector<BodyId> moving{add_platform({0, 0.4, -3}, {4, 0.6f, 0.4f}, {0, 0, 2}, {0, 0.5f, 0})};
    Random random{1};
    for (int crate = 0; crate < (has_dynamics() ? 10 : 0); ++crate) {
        moving.push_back(add_crate({random.between(-0.7f, 0.7f), 0.7 + 0.6 * crate, 0}, splat(0.5f), 5.0f));
    }
    const auto hash_after = [&](int steps) {
        run(*this, steps);
        std::uint64_t hash = 0;
        for (const BodyId body : moving) {
            hash = hash_fields(pose_of(body), hash);
        }
        return hash;
    };
    const std::uint64_t at_save = hash_after(50);
    const app::Stage::Snapshot snapshot = stage().save();
    const std::uint64_t later = hash_after(70);
    EXPECT_NE(later, at_save);
    stage().restore(snapshot);
    EXPECT_EQ(hash_after(0), at_save);
    EXPECT_EQ(hash_after(70), later);
}

using DynamicBodies = BackendTest;
GAMBOL_ON_DYNAMIC_BACKENDS(DynamicBodies);

TEST_P(DynamicBodies, FallThroughZonesAndComeToRestOnBoxesAndMeshes) {
    add_box({0, -0.5, 0}, {8, 1, 8});
    add_quad({6, 0, -4}, {6, 0, 4}, {14, 0, 4}, {14, 0, -4});
    add_box({0, 1, 0}, {40, 0.5f, 40}, {}, {.tags = tag::water});
    const std::pair<Shape, Position> cases[] = {
        {BoxShape{}, {0, 2, 0}}, {BoxShape{}, {10, 2, 0}}, {SphereShape{}, {2, 2, 2}}, {CylinderShape{}, {-2, 2, 2}}};
    std::vector<BodyId> bodies;
    for (const auto& [shape, start] : cases) {
        bodies.push_back(add({.collider = {shape, {start}}, .motion = Motion::dynamic, .mass = 10.0f}));
    }
    run(*this, 180);
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const Collider body = world().find(bodies[index]).value();
        const Position start = cases[index].second;
        EXPECT_EQ(body.motion, Motion::dynamic);
        EXPECT_FLOAT_EQ(body.mass, 10.0f);
        EXPECT_NEAR(body.pose.position.y, 0.5, 0.01) << index;
        EXPECT_TRUE(within(0.1f, body.pose.position, {start.x, 0.5, start.z})) << index;
        EXPECT_LT(length(body.linear_velocity), 0.01f) << index;
    }
}

TEST_P(DynamicBodies, TakeAnImpulseAtItsPoint) {
    stage().set_gravity({});
    const BodyId crate = add_crate({0, 5, 0}, splat(1), 6.0f);
    stage().apply({crate, {0.5, 5, 0}, {0, 0, -12}});
    stage().apply({crate, {0, 5, 0}, {NAN, 0, 0}});
    const Collider pushed = world().find(crate).value();
    EXPECT_TRUE(within(1e-4f, pushed.linear_velocity, {0, 0, -2}));
    EXPECT_TRUE(within(1e-3f, pushed.angular_velocity, {0, 6, 0}));
    run(*this, 60);
    EXPECT_TRUE(within(1e-3f, pose_of(crate).position, {0, 5, -2}));
}

TEST_P(DynamicBodies, SlideAsFarAsTheirFrictionAllows) {
    add_floor(0.0, 200.0f, {.friction = 0.4f});
    const BodyId crate = add_crate({0, 0.25, 0}, {1, 0.5f, 1}, 10.0f, {.friction = 0.4f});
    run(*this, 10);
    stage().set_velocity(crate, {4, 0, 0}, {});
    run(*this, 90);
    EXPECT_NEAR(pose_of(crate).position.x, 16.0 / (2.0 * 0.4 * 9.81), 0.1);
}

TEST_P(DynamicBodies, RideAPlatformAndFallWhenItGoes) {
    const BodyId platform = add_platform({0, -0.5, 0}, {4, 1, 4}, {0.5f, 0.2f, 0});
    const BodyId crate = add_crate({0, 0.5, 0}, splat(1), 10.0f);
    run(*this, 120);
    EXPECT_TRUE(within(0.05f, pose_of(crate).position, {1, 0.9, 0}));
    stage().remove(platform);
    run(*this, 60);
    EXPECT_LT(pose_of(crate).position.y, -3.0);
}

}  // namespace
}  // namespace gambol::test
