#include <algorithm>

#include <gambol/core/random.hpp>
#include <gambol/mover/recover.hpp>
#include <gambol/mover/walk.hpp>

#include "audit/audit.hpp"
#include "support/backend_test.hpp"

namespace gambol::test {
namespace {

using mover::Contact;
using mover::OverlapStatus;

class Mover : public BackendTest {
protected:
    [[nodiscard]] mover::Body body() const { return {parts_}; }

    /// A view of the world for a body at `pose`, in place of the last one.
    mover::Scene& scene_at(const Pose& pose) {
        return scene_.emplace(world(), filter_, mover::SceneSetup{body(), pose}, cache_);
    }

    mover::MoveResult move_from(const Pose& pose, const mover::Move& wanted) {
        return move(body(), pose, wanted, scene_at(pose));
    }
    mover::Recovery recover_at(const Position& position, const mover::RecoveryOptions& options = {}) {
        return recover(body(), {position}, options, scene_at({position}));
    }
    std::vector<Contact> contacts_at(const Pose& pose, float reach) {
        std::vector<Contact> contacts;
        scene_at(pose).contacts(body(), pose, reach, [&](const Contact& contact) { contacts.push_back(contact); });
        return contacts;
    }

    mover::Parts parts_{{{0.0f, 0.3f, 0.0f}, {0.0f, 1.5f, 0.0f}, 0.3f}};
    QueryFilter filter_;
    mover::Cache cache_;
    std::optional<mover::Scene> scene_;
};
GAMBOL_ON_EVERY_BACKEND(Mover);

TEST_P(Mover, TheNearestContactAgreesWithAnExactDistance) {
    Random random{3};
    int near = 0;
    for (int trial = 0; trial < 400; ++trial) {
        MeshShape mesh{.triangles = {{0, 1, 2}}};
        const float size = trial % 3 == 0 ? 30.0f : 1.0f;
        mesh.vertices = {random.in_cube() * size, random.in_cube() * size, random.in_cube()};
        if (trial % 4 == 0) {
            mesh.vertices[2] = mix(mesh.vertices[0], mesh.vertices[1], 0.5f) + random.in_cube() * 0.01f;
        }
        const BodyId triangle = add_mesh(mesh);
        app::Audit audit;
        audit.add({mesh});
        const Vec3 a = random.in_cube();
        // Axes along an edge and axes of no length are the hard cases.
        const Vec3 axes[] = {random.in_cube(), normalized(mesh.vertices[1] - mesh.vertices[0]), {}};
        parts_ = {{a, a + axes[trial % 7 % 3], 0.05f}};

        const double exact = audit.gap(parts_, {}, 1.0);
        const std::vector<Contact> contacts = contacts_at({}, 1.0f);
        if (exact > 0.0 && exact < 0.99) {
            ++near;
            ASSERT_EQ(contacts.size(), 1U) << "trial " << trial;
            // Jolt stores a mesh's vertices in 21 bits.
            EXPECT_NEAR(contacts[0].gap, exact, 2e-4) << "trial " << trial;
        }
        stage().remove(triangle);
    }
    EXPECT_GT(near, 200);
}

TEST_P(Mover, AFloorOfManyBoxesIsOneContact) {
    for (const double x : {-0.25, 0.25}) {
        for (const double z : {-0.25, 0.25}) {
            add_box({x, -0.25, z}, splat(0.5f));
        }
    }
    const std::vector<Contact> contacts = contacts_at({{0.01, 0.05, 0.02}}, 0.5f);
    ASSERT_EQ(contacts.size(), 1U);
    EXPECT_NEAR(contacts[0].gap, 0.05f, 1e-5f);
    EXPECT_TRUE(within(1e-6f, contacts[0].normal, unit_y));
}

TEST_P(Mover, AMoveEndsAtTheFirstTouchOrSlidesOn) {
    const BodyId wall = add_block({2.31, -5.0, -20.0}, {3.0, 5.0, 20.0});
    const mover::MoveResult stopped = move_from({}, {.travel = {4.0f, 0.0f, 4.0f}, .max_slides = 0});
    EXPECT_TRUE(within(1e-3f, stopped.pose.position, {2.0, 0.0, 2.0}));
    EXPECT_NEAR(stopped.fraction, 0.5f, 1e-3f);
    ASSERT_EQ(stopped.blockers.size(), 1U);
    EXPECT_EQ(stopped.blockers[0].body, wall);
    EXPECT_TRUE(within(1e-3f, move_from({}, {.travel = {4.0f, 0.0f, 4.0f}}).pose.position, {2.0, 0.0, 4.0}));
    EXPECT_TRUE(within(1e-5f, move_from({}, {.travel = unit_x * 4.0f, .except = wall}).pose.position, {4.0, 0.0, 0.0}));
}

TEST_P(Mover, ASlideNamesTheFirstTouchOfAMoveThatStopsThere) {
    add_block({1.0, -9.0, -9.0}, {2.0, 9.0, 9.0});
    add_block({-9.0, -9.0, 1.0}, {1.0, 9.0, 2.0});
    add_box({0.9, 0.0, -0.6}, {0.4f, 9.0f, 0.4f}, from_axis_angle(unit_y, 0.5f));
    parts_ = {{{}, {}, 0.3f}};
    Random random{6};
    int touched = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const Pose from{Position{0.2, 0.0, 0.3} + random.in_cube() * 0.2f};
        const Vec3 travel = random.direction() * random.between(0.3f, 1.2f);
        const mover::MoveResult stopped = move_from(from, {.travel = travel, .max_slides = 0});
        const mover::MoveResult slid = move_from(from, {.travel = travel});
        ASSERT_EQ(slid.blockers.empty(), stopped.blockers.empty()) << "trial " << trial;
        if (!slid.blockers.empty()) {
            ++touched;
            EXPECT_NEAR(slid.fraction, stopped.fraction, 1e-4f) << "trial " << trial;
            EXPECT_EQ(slid.blockers[0].body, stopped.blockers[0].body) << "trial " << trial;
            EXPECT_TRUE(within(1e-4f, slid.blockers[0].point, stopped.blockers[0].point)) << "trial " << trial;
        }
    }
    EXPECT_GT(touched, 50);
}

TEST_P(Mover, GeometryTooDenseToKeepStillBlocks) {
    MeshShape wall;
    constexpr std::uint32_t side = 40;
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const std::uint32_t corner = row * side + column;
            wall.vertices.push_back({1.0f + 0.004f * static_cast<float>((row + column) % 2),
                                     0.02f * static_cast<float>(row), 0.02f * static_cast<float>(column) - 0.4f});
            if (row > 0 && column > 0) {
                wall.triangles.push_back({corner, corner - 1, corner - side});
                wall.triangles.push_back({corner - 1, corner - side - 1, corner - side});
            }
        }
    }
    add_mesh(wall);
    EXPECT_NEAR(move_from({}, {.travel = unit_x * 3.0f}).pose.position.x, 0.692, 0.004);
}

TEST_P(Mover, ABodyIsSeenAtOnceWhereverItIsPut) {
    const BodyId block = add_box({2.0, 1.0, 0.0}, splat(1.0f));
    const auto reach = [&] { return move_from({}, {.travel = unit_x * 3.0f}).pose.position.x; };
    EXPECT_NEAR(reach(), 1.19, 1e-3);
    stage().teleport(block, {{1.5, 1.0, 0.0}});
    EXPECT_NEAR(reach(), 0.69, 1e-3);
    stage().remove(block);
    EXPECT_NEAR(reach(), 3.0, 1e-5);
    add_box({2.0, 1.0, 0.0}, splat(2.0f));
    EXPECT_NEAR(reach(), 0.69, 1e-3);
}

TEST_P(Mover, ABodyThatHasSunkIntoAHeightFieldLeavesUpward) {
    HeightFieldShape plateau{.side = 16, .heights = std::vector<float>(256, 2.0f)};
    plateau.heights[0] = -6.0f;
    add_shape(plateau, {{-8.0, 0.0, -8.0}});
    for (const double depth : {0.1, 0.5, 1.2, 1.6}) {
        const mover::Recovery recovery = recover_at({0.3, 2.0 - depth, 0.1});
        EXPECT_EQ(recovery.status, OverlapStatus::free);
        EXPECT_TRUE(within(0.003f, recovery.position, {0.3, 2.01, 0.1})) << depth;
    }
}

TEST_P(Mover, ABodyThroughAMeshLeavesTheWayItCame) {
    add_quad({-9.0f, 1.0f, 9.0f}, {9.0f, 1.0f, 9.0f}, {9.0f, 1.0f, -9.0f}, {-9.0f, 1.0f, -9.0f});
    EXPECT_NEAR(recover_at({}, {.came_from = Position{0.0, 2.0, 0.0}}).position.y, 1.01, 0.002);
    EXPECT_NEAR(recover_at({}, {.came_from = Position{0.0, -2.0, 0.0}}).position.y, -0.81, 0.002);
}

TEST_P(Mover, ABodyInAnySolidIsFreed) {
    const Shape shapes[] = {
        BoxShape{{3.0f, 4.0f, 5.0f}}, SphereShape{2.0f}, CapsuleShape{1.5f, 5.0f}, CylinderShape{2.0f, 4.0f},
        ConvexShape{{{-3.0f, -2.0f, -2.0f}, {3.0f, -2.0f, -2.0f}, {0.0f, -2.0f, 3.0f}, unit_y * 3.0f}}};
    Random random{8};
    for (const Shape& shape : shapes) {
        const ColliderDescription description{shape, {{}, from_euler(random.in_cube())}};
        const BodyId solid = add({description});
        app::Audit audit;
        audit.add(description);
        for (int trial = 0; trial < 30; ++trial) {
            const Position start = to_position(random.in_cube() * 1.5f - unit_y);
            const mover::Recovery recovery = recover_at(start);
            EXPECT_EQ(scene_at({start}).fits(body(), {start}), audit.depth(parts_, {start}) == 0.0) << start;
            EXPECT_EQ(recovery.status, OverlapStatus::free) << shape.index() << " at " << start;
            EXPECT_EQ(audit.depth(parts_, {recovery.position}), 0.0) << shape.index() << " at " << start;
            EXPECT_LT(distance(recovery.position, start), 3.0f);
        }
        stage().remove(solid);
    }
}

TEST_P(Mover, GroundIsFoundOnlyWithinTheDistanceAndTheSlope) {
    const BodyId floor = add_floor();
    const auto ground_below = [&](const Position& position, float distance) {
        return find_ground(body(), {position}, distance, 0.7071f, scene_at({position}));
    };
    EXPECT_FALSE(ground_below({0.0, 1.0, 0.0}, 0.9f));
    const std::optional<mover::GroundHit> foot = ground_below({0.0, 1.0, 0.0}, 1.0f);
    ASSERT_TRUE(foot);
    EXPECT_EQ(foot->ground.body, floor);
    EXPECT_NEAR(foot->pose.position.y, 0.01, 1e-4);

    add_box({0.0, 20.0, 0.0}, {10.0f, 0.02f, 10.0f}, from_axis_angle(unit_z, radians(50.0f)));
    EXPECT_FALSE(ground_below({0.0, 20.3, 0.0}, 0.5f));
}

}  // namespace
}  // namespace gambol::test
