// The Jolt back end in a system with a game's own layers, materials and listener.

#include "jolt/convert.hpp"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceMask.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterMask.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterMask.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/PhysicsMaterialSimple.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <set>

#include <gambol/core/random.hpp>
#include <gambol/jolt/proxy.hpp>

#include "stage/jolt_stage.hpp"
#include "support/checks.hpp"

namespace gambol::test {
namespace {

constexpr float tick = 1.0f / 60.0f;
constexpr Bounds all_around{{-99, -99, -99}, {99, 99, 99}};

class JoltGame : public testing::Test {
protected:
    static constexpr JPH::ObjectLayer layer_count = 8;

    /// With a table of layers, of which those that `collide` says do.
    void start(const std::function<bool(JPH::ObjectLayer, JPH::ObjectLayer)>& collide = [](auto, auto) {
        return true;
    }) {
        for (JPH::ObjectLayer layer = 0; layer < layer_count; ++layer) {
            broad_layers.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer % 3)));
            for (JPH::ObjectLayer other = 0; other <= layer; ++other) {
                collide(layer, other) ? pairs.EnableCollision(layer, other) : void();
            }
        }
        system.Init(64, 0, 256, 256, broad_layers, broad_pairs.emplace(broad_layers, 3, pairs, layer_count), pairs);
    }

    BodyId add(const JPH::Shape* shape, const Position& place, JPH::ObjectLayer layer = 0, bool sensor = false) {
        JPH::BodyCreationSettings settings(shape, jolt::to_jolt(place), JPH::Quat::sIdentity(),
                                           JPH::EMotionType::Static, layer);
        settings.mFriction = 0.1f;
        settings.mIsSensor = sensor;
        return jolt::to_body_id(system.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::DontActivate));
    }

    static JPH::Ref<JPH::Shape> box(Vec3 half) { return JPH::BoxShapeSettings(jolt::to_jolt(half)).Create().Get(); }

    static std::set<BodyId> seen_by(const World& world) {
        std::set<BodyId> seen;
        world.colliders(all_around, {},
                        [&](const Collider& collider) { EXPECT_TRUE(seen.insert(collider.id).second); });
        return seen;
    }

    std::unique_ptr<app::JoltStage> runtime = app::make_jolt_stage();  ///< Registers Jolt's types.
    JPH::BroadPhaseLayerInterfaceTable broad_layers{layer_count, 3};
    JPH::ObjectLayerPairFilterTable pairs{layer_count};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> broad_pairs;
    JPH::PhysicsSystem system;
    Random random{5};
};

TEST_F(JoltGame, CollidesOnlyWithWhatItsTableOfLayersSays) {
    start([&](auto, auto) { return random.chance(0.5f); });
    std::vector<BodyId> boxes;
    std::vector<jolt::CharacterProxy> proxies;
    for (JPH::ObjectLayer layer = 0; layer < layer_count; ++layer) {
        boxes.push_back(add(box(splat(0.5f)), {3.0 * layer, 0, 0}, layer));
        character::State state{.pose = {{3.0 * layer, 0, 5}}};
        proxies.push_back(*jolt::CharacterProxy::create(system, {layer}, {}, state));
    }
    for (JPH::ObjectLayer own = 0; own < layer_count; ++own) {
        const jolt::JoltWorld world(system, own);
        const std::set<BodyId> seen = seen_by(world);
        for (JPH::ObjectLayer layer = 0; layer < layer_count; ++layer) {
            const bool collides = pairs.ShouldCollide(own, layer);
            EXPECT_EQ(seen.contains(boxes[layer]), collides);
            EXPECT_EQ(seen.contains(proxies[layer].id()), collides);
            for (const float reach : {2.0f, 50.0f}) {
                EXPECT_EQ(world.cast_ray({{3.0 * layer, 2, 0}, unit_y * -reach}, {}).has_value(), collides);
                EXPECT_EQ(world.cast_ray({{3.0 * layer, 2, 5}, unit_y * -reach}, {}).has_value(), collides);
            }
            EXPECT_EQ(world.find(boxes[layer]).value().layer, layer);
        }
    }
}

TEST_F(JoltGame, CollidesOnlyWithWhatItsGroupsAndMasksSay) {
    using Masks = JPH::ObjectLayerPairFilterMask;
    JPH::BroadPhaseLayerInterfaceMask broad(1);
    const JPH::ObjectVsBroadPhaseLayerFilterMask broad_filter(broad);
    const Masks masks;
    system.Init(64, 0, 256, 256, broad, broad_filter, masks);
    const BodyId wall = add(box(splat(0.5f)), {}, Masks::sGetObjectLayer(1U << 3U));
    add(box(splat(0.5f)), {}, Masks::sGetObjectLayer(1U << 4U));
    add(box(splat(0.5f)), {}, Masks::sGetObjectLayer(1U << 3U, 1U << 3U));
    const jolt::JoltWorld world(system, Masks::sGetObjectLayer(1U << 1U, 1U << 3U));
    EXPECT_EQ(seen_by(world), std::set{wall});
    EXPECT_EQ(world.find(wall).value().layer, 3);
}

TEST_F(JoltGame, KeepsAllOfASurfaceThatIsNotGiven) {
    start();
    jolt::JoltWorld world(system, 0);
    const BodyId floor = add(box(splat(0.5f)), {});
    ASSERT_TRUE(succeeded(world.notes().set_surface(floor, {.material = 7})));
    ASSERT_TRUE(succeeded(world.notes().set_surface(floor, {.velocity = unit_x})));
    EXPECT_TRUE(failed_with(world.notes().set_surface(floor, {.friction = -1.0f, .material = 8}), "friction"));
    EXPECT_EQ(world.find(floor).value().surface, (Surface{.friction = 0.1f, .material = 7, .velocity = unit_x}));
    system.GetBodyInterface().SetFriction(jolt::to_jolt_id(floor), 0.9f);
    EXPECT_EQ(world.find(floor).value().surface.friction, 0.9f);
}

/// A level square at `height`, in bounds that are the same for any height from 0 to 2.
JPH::Ref<JPH::Shape> shelf(float height) {
    const JPH::TriangleList triangles{{JPH::Float3{-2, height, -2}, {-2, height, 2}, {2, height, 2}},
                                      {JPH::Float3{-2, height, -2}, {2, height, 2}, {2, height, -2}},
                                      {JPH::Float3{3, 0, 0}, {3, 2, 0}, {3, 0, 1}}};
    return JPH::MeshShapeSettings(triangles).Create().Get();
}

TEST_F(JoltGame, NeverStandsOnAShapeThatHasBeenReplaced) {
    start();
    const jolt::JoltWorld world(system, 0);
    const JPH::BodyID floor = jolt::to_jolt_id(add(shelf(1.0f), {}));
    const auto set_shape = [&](const JPH::Shape* shape) {
        system.GetBodyInterface().SetShape(floor, shape, false, JPH::EActivation::DontActivate);
    };
    character::State state{.pose = {{0, 1, 0}}};
    character::Cache cache;
    for (int round = 0; round < 30; ++round) {
        // The shape between frees the last one, whose address the next is then likely to get.
        const float height = random.between(0.8f, 1.0f);
        set_shape(box(splat(0.5f)));
        set_shape(shelf(height));
        state = {.pose = {{0, 1.02, 0}}};
        for (int step = 0; step < 20; ++step) {
            EventBuffer<character::Event> events;
            character::step({}, {}, world, tick, state, cache, events);
        }
        ASSERT_NEAR(state.pose.position.y, height + 0.01, 0.002) << round;
    }
}

TEST_F(JoltGame, SeesAPartOfAMutableCompoundMove) {
    start();
    const jolt::JoltWorld world(system, 0);
    JPH::MutableCompoundShapeSettings row;
    for (const float x : {-5.0f, 0.0f, 5.0f}) {
        row.AddShape({x, 0, 0}, JPH::Quat::sIdentity(), box(splat(0.5f)));
    }
    const JPH::Ref<JPH::Shape> shape = row.Create().Get();
    const BodyId body = add(shape, {});
    const std::uint64_t key = world.find(body).value().shape_key;
    EXPECT_EQ(world.find(body).value().shape_key, key);
    static_cast<JPH::MutableCompoundShape&>(*shape).ModifyShape(1, {1, 0, 0}, JPH::Quat::sIdentity());
    EXPECT_NE(world.find(body).value().shape_key, key);
}

TEST_F(JoltGame, ReadsMaterialsAndUserDataThroughACompound) {
    start();
    const JPH::RefConst<JPH::PhysicsMaterial> ice = new JPH::PhysicsMaterialSimple("ice", JPH::Color::sWhite);
    const JPH::TriangleList halves{{JPH::Float3{0, 0, 0}, {0, 0, 2}, {2, 0, 2}, 0, 11},
                                   {JPH::Float3{0, 0, 0}, {2, 0, 2}, {2, 0, 0}, 1, 12}};
    JPH::MeshShapeSettings mesh(halves, {JPH::PhysicsMaterial::sDefault, ice});
    mesh.mPerTriangleUserData = true;
    JPH::StaticCompoundShapeSettings level;
    level.AddShape({10, 0, 0}, JPH::Quat::sIdentity(), mesh.Create().Get());
    level.AddShape({-10, 0, 0}, JPH::Quat::sIdentity(), new JPH::BoxShape(JPH::Vec3::sOne(), 0.05f, ice));
    add(level.Create().Get(), {0, 1, 0});

    jolt::JoltWorld world(system, 0);
    const auto surface = [&](double x, double z) {
        return world.cast_ray({{x, 9, z}, {0, -20, 0}}, {}).value().surface;
    };
    EXPECT_EQ(surface(11.5, 0.5), (Surface{.friction = 0.1f}));
    world.read_materials([&](const jolt::Face& face) {
        return TriangleMaterial{&face.material == ice ? std::optional(0.02f) : std::nullopt, face.triangle_user_data};
    });
    EXPECT_EQ(surface(10.5, 1.5), (Surface{.friction = 0.1f, .material = 11}));
    EXPECT_EQ(surface(11.5, 0.5), (Surface{.friction = 0.02f, .material = 12}));
    EXPECT_EQ(surface(-10, 0), (Surface{.friction = 0.02f}));
}

TEST_F(JoltGame, SeesAProxyWithItsOwnRaysAndSensors) {
    struct Listener final : JPH::ContactListener {
        void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& /*manifold*/,
                            JPH::ContactSettings& /*settings*/) override {
            sensed = (first.IsSensor() ? second : first).GetUserData();
        }

        std::uint64_t sensed = 0;
    } listener;
    start();
    system.SetContactListener(&listener);
    add(box(splat(0.5f)), {4, 0.5, 0}, 0, true);
    character::State state;
    EXPECT_TRUE(failed_with(jolt::CharacterProxy::create(system, {.layer = ~0U}, {}, state), "layer"));
    jolt::CharacterProxy proxy = *jolt::CharacterProxy::create(system, {.layer = 1, .user_data = 42}, {}, state);
    const auto top = [&] {
        JPH::RayCastResult hit;
        EXPECT_TRUE(system.GetNarrowPhaseQuery().CastRay(
            {jolt::to_jolt(state.pose.position + unit_y * 3.0f), {0, -3, 0}}, hit));
        EXPECT_EQ(system.GetBodyInterface().GetUserData(hit.mBodyID), 42U);
        return 3.0f * (1.0f - hit.mFraction);
    };
    constexpr float inset = 0.012f;  // m, for Jolt's and the character's default settings.
    EXPECT_NEAR(top(), 1.8f - inset, 1e-4f);
    state = {.pose = {{4, 0.2, 0}}, .height = 1.0f, .started = true};
    ASSERT_TRUE(proxy.follow({}, state));
    EXPECT_EQ(state.proxy, proxy.id());
    EXPECT_NEAR(top(), 1.0f - inset, 1e-4f);

    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    system.Update(tick, 1, &runtime->temp_allocator(), &jobs);
    EXPECT_EQ(listener.sensed, 42U);
}

TEST_F(JoltGame, ThatIsFullSaysSoToAProxy) {
    start();
    while (add(box(splat(0.5f)), {})) {
    }
    character::State state;
    EXPECT_TRUE(failed_with(jolt::CharacterProxy::create(system, {}, {}, state), "at most 64 bodies"));
    EXPECT_FALSE(state.proxy);
}

}  // namespace
}  // namespace gambol::test
