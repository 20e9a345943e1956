// The Bullet back end over a bare collision world that a game made itself, judged by Bullet's own queries.

#include <gambol/bullet/proxy.hpp>

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletCollision/CollisionShapes/btBox2dShape.h>
#include <BulletCollision/CollisionShapes/btConvex2dShape.h>
#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/CollisionShapes/btMinkowskiSumShape.h>
#include <BulletCollision/CollisionShapes/btMultimaterialTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btSdfCollisionShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexMaterialArray.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <BulletSoftBody/btSoftBody.h>
#include <btBulletCollisionCommon.h>

#include <deque>

#include <gambol/core/random.hpp>
#include <gambol/world/queries.hpp>

#include "bullet/convert.hpp"
#include "support/allocations.hpp"
#include "support/checks.hpp"
#include "support/geometry_log.hpp"

namespace gambol::test {
namespace {

using bullet::from_bullet;
using bullet::to_bullet;

class BulletObjects : public testing::Test {
protected:
    template <class Shape, class... Arguments> Shape& make(Arguments&&... arguments) {
        shapes.push_back(std::make_unique<Shape>(std::forward<Arguments>(arguments)...));
        return static_cast<Shape&>(*shapes.back());
    }

    /// One of each convex shape that has an exact counterpart, without the margins that lie outside them.
    std::vector<btConvexShape*> solids() {
        const btVector3 wedge[] = {{0, 0, 0}, {2, 0, 0}, {0, 1, 0}, {0, 0, 1.5f}, {2, 0, 1.5f}, {0, 1, 1.5f}};
        const btScalar radii[] = {0.4f, 0.8f};
        std::vector<btConvexShape*> all{&make<btBoxShape>(btVector3(1, 0.5f, 0.75f)),
                                        &make<btSphereShape>(0.8f),
                                        &make<btCapsuleShape>(0.5f, 1.4f),
                                        &make<btCapsuleShapeX>(0.5f, 1.4f),
                                        &make<btCapsuleShapeZ>(0.5f, 1.4f),
                                        &make<btCylinderShape>(btVector3(0.9f, 0.6f, 0.9f)),
                                        &make<btCylinderShapeX>(btVector3(0.6f, 0.9f, 0.9f)),
                                        &make<btCylinderShapeZ>(btVector3(0.9f, 0.9f, 0.6f)),
                                        &make<btConeShape>(1.0f, 1.6f),
                                        &make<btConeShapeX>(1.0f, 1.6f),
                                        &make<btConeShapeZ>(1.0f, 1.6f),
                                        &make<btMultiSphereShape>(wedge, radii, 2),
                                        &make<btConvexHullShape>(&wedge[0].x(), 6),
                                        &make<btBU_Simplex1to4>(wedge[0], wedge[1], wedge[2], wedge[3])};
        for (btConvexShape* shape : all) {
            if (shape->getShapeType() != SPHERE_SHAPE_PROXYTYPE) {
                shape->setMargin(0.0f);
            }
        }
        return all;
    }

    btTriangleMesh& tent() {
        btTriangleMesh& mesh = meshes.emplace_back();
        mesh.addTriangle({-1, 0, -1}, {0, 1, 1}, {0, 1, -1});
        mesh.addTriangle({0, 1, -1}, {0, 1, 1}, {1, 0, 1});
        return mesh;
    }

    BodyId add(btCollisionShape& shape, const Pose& pose = {}, int group = btBroadphaseProxy::DefaultFilter,
               int mask = btBroadphaseProxy::AllFilter) {
        btCollisionObject& object = objects.emplace_back();
        object.setCollisionShape(&shape);
        object.setWorldTransform(to_bullet(pose));
        system.addCollisionObject(&object, group, mask);
        return bullet::to_body_id(object);
    }

    /// Presses a ball against the farthest point of the shape in many directions.
    void expect_outline(btConvexShape& shape, float tolerance) {
        SCOPED_TRACE(shape.getName());
        const BodyId body = add(shape);
        const GeometryLog log(world, body);
        ASSERT_EQ(log.solids(), 1U);
        for (int index = 0; index < 40; ++index) {
            const Vec3 way = random.direction();
            const Vec3 farthest = from_bullet(shape.localGetSupportingVertex(to_bullet(way)));
            const auto hit = cast_sphere(world, {to_position(farthest + way * 6.0f), way * -2.0f}, 5.0f);
            ASSERT_TRUE(hit);
            ASSERT_NEAR(hit->fraction * 2.0f, 1.0f, tolerance);
        }
        system.removeCollisionObject(world.object_of(body));
    }

    /// Casts rays at the shape, alone in the world.
    void expect_rays_to_agree(btCollisionShape& shape) {
        SCOPED_TRACE(shape.getName());
        const BodyId body = add(shape, {{1, 2, 3}, from_euler({0.4f, 1.0f, -0.2f})});
        int hits = 0;
        for (int index = 0; index < 100; ++index) {
            const Position from = Position{1, 2, 3} + random.direction() * 9.0f;
            const Ray ray{from, (Position{1, 2, 3} + random.in_cube() - from) * 2.0f};
            btCollisionWorld::ClosestRayResultCallback theirs(to_bullet(from), to_bullet(from + ray.travel));
            system.rayTest(theirs.m_rayFromWorld, theirs.m_rayToWorld, theirs);
            const auto ours = world.cast_ray(ray, {});
            ASSERT_EQ(ours.has_value(), theirs.hasHit());
            ASSERT_NEAR(ours ? ours->fraction : 1.0f, theirs.m_closestHitFraction, 1e-4f);
            hits += ours ? 1 : 0;
        }
        EXPECT_GT(hits, 5);
        system.removeCollisionObject(world.object_of(body));
    }

    std::deque<btTriangleMesh> meshes;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::deque<btCollisionObject> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btCollisionWorld system{&dispatcher, &broad_phase, &configuration};
    bullet::BulletWorld world{system};
    Random random{1};
};

TEST_F(BulletObjects, OfEveryConvexShapeHaveTheOutlineThatBulletGivesThem) {
    for (btConvexShape* shape : solids()) {
        expect_outline(*shape, 1e-3f);
        auto& larger = make<btUniformScalingShape>(shape, 1.5f);
        expect_outline(larger, 1e-3f);
        shape->setLocalScaling(shape->isPolyhedral() ? btVector3(2, 0.5f, 1) : btVector3(2, 2, 2));
        expect_outline(*shape, 1e-3f);
    }
}

TEST_F(BulletObjects, OfAnyOtherConvexShapeAreCloseToIt) {
    const btVector3 center(0, 0, 0);
    const btScalar radius = 1.0f;
    auto& egg = make<btMultiSphereShape>(&center, &radius, 1);
    egg.setLocalScaling({1.0f, 0.6f, 0.8f});
    expect_outline(egg, 0.03f);

    const btVector3 square[] = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}};
    auto& plate = make<btConvexHullShape>(&square[0].x(), 4);
    expect_outline(plate, 0.02f);
}

TEST_F(BulletObjects, OfTheRarerConvexShapesAreSolidToo) {
    btTriangleMesh& mesh = tent();
    mesh.addTriangle({-1, 0, -1}, {1, 0, 1}, {1, -1, -1});
    auto& from_mesh = make<btConvexTriangleMeshShape>(&mesh);
    from_mesh.setMargin(0.0f);
    expect_outline(from_mesh, 1e-3f);
    from_mesh.setLocalScaling({2, 0.5f, 1});
    expect_outline(from_mesh, 1e-3f);

    btVector3 points[] = {{0, 0, 0}, {2, 0, 0}, {0, 1, 0}, {0, 0, 1.5f}};
    auto& cloud = make<btConvexPointCloudShape>(points, 4, btVector3(1.5f, 1.5f, 1.5f));
    cloud.setMargin(0.0f);
    expect_outline(cloud, 1e-3f);

    auto& cube = make<btBoxShape>(btVector3(0.5f, 0.5f, 0.5f));
    cube.setMargin(0.0f);
    expect_outline(make<btMinkowskiSumShape>(&cube, &cloud), 1e-3f);
    expect_outline(make<btConvex2dShape>(&cube), 1e-3f);

    for (btCollisionShape* flat : std::initializer_list<btCollisionShape*>{
             &make<btBox2dShape>(btVector3(1, 1, 0.04f)),
             &make<btTriangleShape>(btVector3(-1, -1, 0), btVector3(1, -1, 0), btVector3(0, 1, 0))}) {
        const BodyId body = add(*flat);
        EXPECT_NEAR(world.cast_ray({{0, 0, 2}, {0, 0, -4}}, {}).value().point.z, 0.0, 0.041) << flat->getName();
        system.removeCollisionObject(world.object_of(body));
    }
}

TEST_F(BulletObjects, ThatAreGImpactCompoundsOrSoftBodiesAreSeen) {
    auto& pair = make<btGImpactCompoundShape>();
    pair.addChildShape(to_bullet(Pose{{0.6, 0, 0}}), &make<btSphereShape>(0.5f));
    pair.addChildShape(to_bullet(Pose{{-0.6, 0, 0}}), &make<btSphereShape>(0.5f));
    pair.updateBound();
    EXPECT_EQ(GeometryLog(world, add(pair, {{0, 9, 0}})).rounds.size(), 2U);

    btSoftBodyWorldInfo info;
    info.m_broadphase = &broad_phase;
    info.m_dispatcher = &dispatcher;
    const btVector3 corners[] = {{-1, 0, -1}, {0, 0, 1}, {1, 0, -1}};
    btSoftBody cloth(&info, 3, corners, nullptr);
    cloth.appendFace(0, 1, 2);
    system.addCollisionObject(&cloth);
    const BodyId body = bullet::to_body_id(cloth);
    const std::uint64_t key = world.find(body).value().shape_key;
    cloth.translate({0, 0.1f, 0});
    EXPECT_NE(world.find(body).value().shape_key, key);
    EXPECT_NEAR(world.cast_ray({{0, 1, 0}, {0, -2, 0}}, {}).value().point.y, 0.1, 1e-5);
    system.removeCollisionObject(&cloth);
}

/// The bytes of a distance field of one cell from -1 to 1, which is solid below y = 0.25.
std::vector<char> half_filled_cell() {
    std::vector<char> bytes;
    const auto put = [&]<class T>(std::initializer_list<T> values) {
        bytes.insert(bytes.end(), reinterpret_cast<const char*>(values.begin()),
                     reinterpret_cast<const char*>(values.end()));
    };
    using Count = unsigned long long;
    constexpr unsigned nodes = 32;
    put({-1.0, -1.0, -1.0, 1.0, 1.0, 1.0});  // The domain, then its cells along each axis.
    put({1U, 1U, 1U});
    put({2.0, 2.0, 2.0, 0.5, 0.5, 0.5});                // A cell's size and its inverse.
    put({Count{1}, Count{1}, Count{1}, Count{nodes}});  // Cells, fields, lists of nodes, and the length of the first.
    // Bullet's order: the corners, then two nodes on each edge along X, along Y and along Z.
    constexpr double third = 1.0 / 3.0;
    for (const double y :
         {-1.0,   -1.0,  1.0,    1.0,   -1.0,   -1.0,  1.0,    1.0,   -1.0, -1.0, -1.0, -1.0, 1.0,  1.0,  1.0, 1.0,
          -third, third, -third, third, -third, third, -third, third, -1.0, -1.0, 1.0,  1.0,  -1.0, -1.0, 1.0, 1.0}) {
        put({y - 0.25});
    }
    put({Count{1}, Count{1}});  // One list of cells, of one cell.
    for (unsigned node = 0; node < nodes; ++node) {
        put({node});
    }
    put({Count{1}, Count{1}});  // One map of cells, of one cell.
    put({0U});
    return bytes;
}

TEST_F(BulletObjects, ThatAreDistanceFieldsAreSurfacesWhereTheDistanceIsZero) {
    auto& field = make<btSdfCollisionShape>();
    const std::vector<char> bytes = half_filled_cell();
    ASSERT_TRUE(field.initializeSDF(bytes.data(), static_cast<int>(bytes.size())));
    add(field, {{0, 2, 0}});
    EXPECT_NEAR(world.cast_ray({{0.3, 5, -0.2}, {0, -5, 0}}, {}).value().point.y, 2.25, 1e-3);
}

TEST_F(BulletObjects, OfEveryConcaveShapeAreWhereBulletHasThem) {
    auto& mesh = make<btBvhTriangleMeshShape>(&tent(), true);
    expect_rays_to_agree(mesh);
    expect_rays_to_agree(make<btScaledBvhTriangleMeshShape>(&mesh, btVector3(2, 0.5f, 1)));
    btTriangleIndexVertexMaterialArray with_materials;
    with_materials.addIndexedMesh(tent().getIndexedMeshArray()[0]);
    const std::array<int, 2> material_of_triangle{};
    const btMaterial material(0.5f, 0.0f);
    with_materials.addMaterialProperties(
        {1, reinterpret_cast<const unsigned char*>(&material), sizeof(material), PHY_FLOAT, 2,
         reinterpret_cast<const unsigned char*>(material_of_triangle.data()), sizeof(int), PHY_INTEGER});
    btMultimaterialTriangleMeshShape varied(&with_materials, true);
    expect_rays_to_agree(varied);
    auto& moving = make<btGImpactMeshShape>(&tent());
    moving.updateBound();
    expect_rays_to_agree(moving);

    std::array<float, 20> heights{};
    std::generate(heights.begin(), heights.end(), [&] { return random.unit(); });
    for (int up = 0; up < 3; ++up) {
        auto& field = make<btHeightfieldTerrainShape>(4, 5, heights.data(), 0.0f, 1.0f, up, false);
        field.setLocalScaling({0.8f, 0.5f, 0.7f});
        const BodyId body = add(field);
        EXPECT_TRUE(world.find(body).value().height_field);
        EXPECT_EQ(world.find(body).value().height_axis, up);
        EXPECT_EQ(GeometryLog(world, body).surface.size(), 24U);
        btVector3 sample;
        field.getVertex(1, 2, sample);
        Vec3 above{};
        above[up] = 3.0f;
        const Position expected = to_position(from_bullet(sample));
        EXPECT_TRUE(within(1e-5f, world.cast_ray({expected + above, above * -2.0f}, {}).value().point, expected));
        system.removeCollisionObject(world.object_of(body));
    }
}

TEST_F(BulletObjects, ThatAreMirroredMeshesStillFaceOutward) {
    auto& plain = make<btBvhTriangleMeshShape>(&tent(), true);
    auto& rescaled = make<btBvhTriangleMeshShape>(&tent(), true);
    rescaled.setLocalScaling({-2, 0.5f, 1});
    for (const BodyId body : {add(make<btScaledBvhTriangleMeshShape>(&plain, btVector3(-2, 0.5f, 1))), add(rescaled)}) {
        const GeometryLog log(world, body, {{1.5f, 0, -1}, {2, 1, 1}});
        ASSERT_EQ(log.surface.size(), 1U);
        EXPECT_GT(area_normal(log.surface[0]).y, 0.0f);
        EXPECT_GT(area_normal(log.surface[0]).x, 0.0f);
    }
}

TEST_F(BulletObjects, ThatArePlanesAreSolidBehindAndReachFar) {
    add(make<btStaticPlaneShape>(btVector3(0, 1, 0), 2.0f));
    for (const double place : {0.0, 256.0, -20'000.0}) {
        EXPECT_NEAR(world.cast_ray({{place, 5, place}, {0, -10, 0}}, {}).value().point.y, 2.0, 1e-5);
    }
    EXPECT_NEAR(deepest_overlap(world, {3, -1, 4}, {.radius = 0.5f}).value().depth, 3.5f, 1e-4f);
    EXPECT_FALSE(deepest_overlap(world, {3, 2.6, 4}, {.radius = 0.5f}));
}

TEST_F(BulletObjects, MayBeCompoundsOfCompounds) {
    const Pose placed{{0.5, 0, -1}, from_euler({0.3f, 0.2f, 1.0f})};
    for (const bool has_tree : {true, false}) {
        auto& row = make<btCompoundShape>(has_tree);
        for (int part = 0; part < 300; ++part) {
            row.addChildShape(to_bullet(Pose{{static_cast<double>(part), 0, 0}}), &make<btSphereShape>(0.25f));
        }
        auto& outer = make<btCompoundShape>(has_tree);
        outer.addChildShape(to_bullet(placed), &row);
        outer.addChildShape(btTransform::getIdentity(), &make<btEmptyShape>());
        const BodyId body = add(outer);
        EXPECT_EQ(GeometryLog(world, body).rounds.size(), 300U);
        const Vec3 tenth = to_vec3(to_world(placed, Vec3{10, 0, 0}));
        const GeometryLog log(world, body, {tenth, tenth});
        ASSERT_EQ(log.rounds.size(), 1U);
        EXPECT_TRUE(within(1e-5f, log.rounds[0].a, tenth));

        const std::uint64_t key = world.find(body).value().shape_key;
        outer.removeChildShapeByIndex(1);
        EXPECT_NE(world.find(body).value().shape_key, key);
    }
}

TEST_F(BulletObjects, ThatAreHullsAllocateOnlyUntilPreparedAndFollowEdits) {
    const btVector3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    auto& hull = make<btConvexHullShape>(&corners[0].x(), 4);
    const BodyId body = add(hull);
    const auto cast = [&] { static_cast<void>(world.cast_ray({{0.1, 2, 0.1}, {0, -3, 0}}, {})); };
    world.prepare(hull);
    EXPECT_EQ(count_allocations(cast), 0U);
    world.forget_hulls();
    EXPECT_GT(count_allocations(cast), 0U);
    hull.addPoint({1, 1, 1});
    EXPECT_NEAR(volume_of(GeometryLog(world, body).hulls.at(0)), 0.5f, 1e-5f);
}

TEST_F(BulletObjects, AreFoundByIdAfterOthersLeave) {
    auto& ball = make<btSphereShape>(0.25f);
    std::vector<BodyId> ids;
    for (int index = 0; index < 20; ++index) {
        ids.push_back(add(ball, {{static_cast<double>(index), 0, 0}}));
        ASSERT_TRUE(world.find(ids.back()));
    }
    for (std::size_t index = 0; index < ids.size(); index += 2) {
        system.removeCollisionObject(&objects[index]);
    }
    for (std::size_t index = 0; index < ids.size(); ++index) {
        EXPECT_EQ(world.object_of(ids[index]), index % 2 == 0 ? nullptr : &objects[index]);
    }
}

TEST_F(BulletObjects, GiveTheirGroupAndFlagsAndTheGamesCallbackMayOverrideThem) {
    auto& ball = make<btSphereShape>(1.0f);
    const BodyId sensor = add(ball, {}, btBroadphaseProxy::SensorTrigger);
    objects.back().setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    const BodyId lift = add(ball);
    objects.back().setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT | btCollisionObject::CF_STATIC_OBJECT);
    objects.back().setInterpolationLinearVelocity({0, 2, 0});
    objects.back().setUserIndex(5);
    EXPECT_EQ(world.find(sensor).value().layer, 4);
    EXPECT_EQ(world.find(sensor).value().surface.tags, tag::trigger);
    EXPECT_EQ(world.find(lift).value().motion, Motion::kinematic);
    EXPECT_TRUE(within(0.0f, world.find(lift).value().linear_velocity, {0, 2, 0}));

    const bullet::BulletWorld described(system, [](const btCollisionObject& object, Collider& collider) {
        collider.surface.material = 3;
        return object.getUserIndex() != 5;
    });
    EXPECT_EQ(described.find(sensor).value().surface.material, 3U);
    EXPECT_FALSE(described.find(lift));
}

TEST_F(BulletObjects, CollideOnlyWhereBothGroupsAndMasksAgree) {
    auto& ball = make<btSphereShape>(0.5f);
    for (int trial = 0; trial < 200; ++trial) {
        const bullet::CollisionFilter own{1 << random.below(4), random.below(16)};
        const bullet::CollisionFilter other{1 << random.below(4), random.below(16)};
        const BodyId body = add(ball, {}, other.group, other.mask);
        character::State state{.pose = {{5, 0, 0}}};
        const Result<bullet::CharacterProxy> proxy = bullet::CharacterProxy::create(system, {other}, {}, state);
        const bullet::BulletWorld filtered(system, own);
        for (const double x : {0.0, 5.0}) {
            btCollisionWorld::ClosestRayResultCallback theirs({btScalar(x), 3, 0}, {btScalar(x), 0, 0});
            theirs.m_collisionFilterGroup = own.group;
            theirs.m_collisionFilterMask = own.mask;
            system.rayTest(theirs.m_rayFromWorld, theirs.m_rayToWorld, theirs);
            ASSERT_EQ(filtered.cast_ray({{x, 3, 0}, {0, -3, 0}}, {}).has_value(), theirs.hasHit());
            ASSERT_EQ(deepest_overlap(filtered, {x, 0.3, 0}, {.radius = 0.1f}).has_value(), theirs.hasHit());
        }
        system.removeCollisionObject(world.object_of(body));
    }
    const BodyId untouchable = add(ball, {}, btBroadphaseProxy::DefaultFilter, 0);
    EXPECT_FALSE(world.cast_ray({{0, 3, 0}, {0, -3, 0}}, {}));
    EXPECT_TRUE(world.find(untouchable));
}

TEST_F(BulletObjects, KeepAllOfASurfaceThatIsNotGiven) {
    const BodyId floor = add(make<btSphereShape>(0.5f));
    objects.back().setFriction(0.1f);
    ASSERT_TRUE(succeeded(world.notes().set_surface(floor, {.material = 7})));
    ASSERT_TRUE(succeeded(world.notes().set_surface(floor, {.velocity = unit_x})));
    EXPECT_EQ(world.find(floor).value().surface, (Surface{.friction = 0.1f, .material = 7, .velocity = unit_x}));
}

TEST_F(BulletObjects, TellCachesOfANewShapeAtTheOldOnesAddress) {
    std::optional<btBvhTriangleMeshShape> mesh(std::in_place, &tent(), true);
    const BodyId body = add(*mesh);
    const std::uint64_t key = world.find(body).value().shape_key;
    system.updateAabbs();
    EXPECT_EQ(world.find(body).value().shape_key, key);
    btTriangleMesh& closed = tent();
    closed.addTriangle({-1, 0, -1}, {1, 0, 1}, {0, 1, -1});
    objects.back().setCollisionShape(&mesh.emplace(&closed, true));
    EXPECT_NE(world.find(body).value().shape_key, key);
    system.removeCollisionObject(&objects.back());
}

TEST_F(BulletObjects, NameThePartAndTheTriangleOfAFace) {
    btTriangleIndexVertexArray parts;
    btTriangleMesh& lid = meshes.emplace_back();
    lid.addTriangle({5, 0, 0}, {5, 0, 2}, {7, 0, 0});
    parts.addIndexedMesh(lid.getIndexedMeshArray()[0]);
    parts.addIndexedMesh(tent().getIndexedMeshArray()[0]);
    const BodyId body = add(make<btBvhTriangleMeshShape>(&parts, true));
    world.read_materials(
        [](const bullet::Face& face) { return TriangleMaterial{.material = 100 + 10 * face.part + face.index}; });
    const auto material = [&](double x, double z) {
        return world.cast_ray({{x, 3, z}, {0, -9, 0}}, {}).value().surface.material;
    };
    EXPECT_EQ(material(5.5, 0.5), 100U);
    EXPECT_EQ(material(-0.3, -0.5), 110U);
    EXPECT_EQ(material(0.3, 0.5), 111U);
    system.removeCollisionObject(world.object_of(body));
}

TEST_F(BulletObjects, ThatAreProxiesAreSeenByTheGamesRaysAndGhosts) {
    btGhostPairCallback ghost_pairs;
    system.getPairCache()->setInternalGhostPairCallback(&ghost_pairs);
    btGhostObject trigger;
    trigger.setCollisionShape(&make<btSphereShape>(0.5f));
    trigger.setWorldTransform(to_bullet(Pose{{4, 0, 0}}));
    system.addCollisionObject(&trigger);
    {
        character::State state;
        bullet::CharacterProxy proxy =
            *bullet::CharacterProxy::create(system, {.user_pointer = this, .user_index = 42}, {}, state);
        EXPECT_EQ(trigger.getNumOverlappingObjects(), 0);
        state = {.pose = {{4, 0, 0}}, .height = 1.0f, .started = true};
        ASSERT_TRUE(proxy.follow({}, state));
        ASSERT_EQ(trigger.getNumOverlappingObjects(), 1);
        EXPECT_EQ(trigger.getOverlappingObject(0)->getUserIndex(), 42);

        btCollisionWorld::ClosestRayResultCallback ray({4, 3, 0}, {4, 0, 0});
        system.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
        ASSERT_TRUE(ray.hasHit());
        EXPECT_EQ(ray.m_collisionObject->getUserPointer(), this);
        EXPECT_NEAR(ray.m_hitPointWorld.y(), 1.0f, 0.01f);
    }
    EXPECT_EQ(trigger.getNumOverlappingObjects(), 0);
    system.removeCollisionObject(&trigger);
    system.getPairCache()->setInternalGhostPairCallback(nullptr);
}

}  // namespace
}  // namespace gambol::test
