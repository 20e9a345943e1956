// The Bullet back end in a game's own dynamics world, with nothing done for Gambol's sake.

#include <gambol/bullet/world.hpp>

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletDynamicsCommon.h>

#include <gambol/character/character.hpp>
#include <gambol/core/random.hpp>
#include <gambol/world/queries.hpp>

#include "bullet/convert.hpp"
#include "support/checks.hpp"

namespace gambol::test {
namespace {

class BulletGame : public testing::Test {
protected:
    static constexpr float dt = 1.0f / 60.0f;

    /// Keeps a body in the world for as long as it lives.
    struct Added {
        Added(btDynamicsWorld& to, btCollisionShape& shape, const Position& position = {}, float mass = 0.0f)
            : system(to), body(mass, nullptr, &shape) {
            body.setCenterOfMassTransform(bullet::to_bullet(Pose{position}));
            system.addRigidBody(&body);
        }
        Added(const Added&) = delete;
        Added& operator=(const Added&) = delete;
        ~Added() { system.removeRigidBody(&body); }

        btDynamicsWorld& system;
        btRigidBody body;
    };

    /// Where a weightless character that starts at `start` is after one step.
    Position after_a_step(const Pose& start, Vec3 up = unit_y) {
        character::State state{.pose = start};
        EventBuffer<character::Event> events;
        character::step({}, {.mode = character::Mode::flying, .up = up}, world, dt, state, *cache, events);
        return state.pose.position;
    }

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld system{&dispatcher, &broad_phase, &solver, &configuration};
    bullet::BulletWorld world{system};
    std::unique_ptr<character::Cache> cache = std::make_unique<character::Cache>();
    Random random{21};
};

TEST_F(BulletGame, FindsABodyWhereAStepHasKnockedIt) {
    btSphereShape ball(0.1f);
    for (int trial = 0; trial < 20; ++trial) {
        const Vec3 direction = random.direction();
        const Added struck(system, ball, {}, 1.0f);
        Added striker(system, ball, to_position(direction * -0.199f), 100.0f);
        striker.body.setLinearVelocity(bullet::to_bullet(direction * random.between(30.0f, 90.0f)));
        system.stepSimulation(dt, 0);
        const Position end = bullet::from_bullet(struck.body.getWorldTransform()).position;
        ASSERT_GT(length(to_vec3(end)), 0.4f);
        bool is_found = false;
        overlap_capsule(world, end, {.radius = 0.01f}, {},
                        [&](const Overlap& overlap) { is_found |= overlap.body == bullet::to_body_id(struck.body); });
        EXPECT_TRUE(is_found) << trial;
    }
}

TEST_F(BulletGame, PushesACharacterOutOfAHullOfThousandsOfPoints) {
    constexpr float radius = 3.0f;
    btConvexHullShape boulder;
    for (int point = 0; point < 2000; ++point) {
        boulder.addPoint(bullet::to_bullet(random.direction() * radius), false);
    }
    boulder.recalcLocalAabb();
    const Added added(system, boulder);
    for (int trial = 0; trial < 100; ++trial) {
        const Vec3 out = random.direction();
        const Hit hit = world.cast_ray({to_position(out * 2.0f * radius), out * -2.0f * radius}, {}).value();
        EXPECT_NEAR(length(to_vec3(hit.point)), 0.985f * radius, 0.015f * radius);
    }
    EXPECT_TRUE(deepest_overlap(world, {}, {.radius = 0.1f}));
    const Position end = after_a_step({{2, -0.9, 0}});
    EXPECT_FALSE(deepest_overlap(world, end, {{0, 0.3f, 0}, {0, 1.5f, 0}, 0.3f}));
}

TEST_F(BulletGame, LiftsACharacterOutOfAHeightFieldWithAnyUpAxis) {
    std::array<float, 64> heights{};
    std::ranges::generate(heights, [&] { return random.between(-0.05f, 0.05f); });
    for (int trial = 0; trial < 45; ++trial) {
        // The field is built along one axis, and a compound may turn it to another.
        const int built_axis = trial % 3;
        const int axis = trial / 3 % 3;
        const std::array axes{unit_x, unit_y, unit_z};
        const Vec3 up = axes[axis];
        btHeightfieldTerrainShape field(8, 8, heights.data(), -3.0f, 3.0f, built_axis, false);
        btCompoundShape turned;
        turned.addChildShape(bullet::to_bullet(Pose{{}, rotation_between(axes[built_axis], up)}), &field);
        const Added added(system, axis == built_axis ? static_cast<btCollisionShape&>(field) : turned);

        const Vec3 across = flatten(random.in_cube(), up);
        const Position sunk = to_position(across - up * random.between(1.0f, 1.5f));
        EXPECT_GT(dot(to_vec3(after_a_step({sunk, rotation_between(unit_y, up)}, up)), up), -0.06f) << trial;
        EXPECT_GT(dot(deepest_overlap(world, sunk, {.radius = 0.1f}).value_or(Overlap{}).normal, up), 0.9f) << trial;
    }
}

TEST_F(BulletGame, NeverStandsOnARemovedMeshWhoseIdSweepAndPruneHasReused) {
    btAxisSweep3 sweep_and_prune({-50, -50, -50}, {50, 50, 50}, 16);
    btDiscreteDynamicsWorld pruned(&dispatcher, &sweep_and_prune, &solver, &configuration);
    const bullet::BulletWorld view(pruned);
    BodyId first_id;
    for (int trial = 0; trial < 10; ++trial) {
        // As with a chunk of terrain that is rebuilt, only the triangles differ and the bounds stay the same.
        const float height = random.between(0.0f, 0.2f);
        btTriangleMesh triangles;
        triangles.addTriangle({-5, height, -5}, {0, height, 5}, {5, height, -5});
        triangles.addTriangle({-5, -1, -5}, {-5, 1, -5}, {-4, 0, -5});
        btBvhTriangleMeshShape chunk(&triangles, true);
        const Added added(pruned, chunk);
        first_id = first_id ? first_id : bullet::to_body_id(added.body);
        ASSERT_EQ(bullet::to_body_id(added.body), first_id);

        character::State state{.pose = {{0, 0.25, 0}}};
        for (int tick = 0; tick < 30; ++tick) {
            EventBuffer<character::Event> events;
            character::step({}, {}, view, dt, state, *cache, events);
        }
        EXPECT_NEAR(state.pose.position.y, height + character::Settings{}.skin, 0.002) << trial;
    }
}

}  // namespace
}  // namespace gambol::test
