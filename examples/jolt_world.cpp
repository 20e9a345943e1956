// A character in a game's own Jolt system, in place of a CharacterVirtual. It walks through debris, pushes a crate on
// to ice, and is found by the game's own ray.

#include <cstdio>

#include <gambol/character.hpp>
#include <gambol/jolt.hpp>

#include "jolt_physics.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/PhysicsMaterialSimple.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>

using namespace gambol;

namespace {

constexpr std::uint64_t player_entity = 42;
enum Footsteps : std::uint8_t { on_stone, on_ice };

/// One mesh, which is of `ice` beyond z = -5.
void add_level(const JPH::PhysicsMaterial* ice, Physics& physics) {
    const JPH::TriangleList triangles{{JPH::Float3{-20, 0, -5}, {0, 0, 20}, {20, 0, -5}, 0},
                                      {JPH::Float3{-20, 0, -5}, {20, 0, -5}, {0, 0, -30}, 1}};
    const JPH::MeshShapeSettings mesh(triangles, {JPH::PhysicsMaterial::sDefault, ice});
    const JPH::BodyCreationSettings level(mesh.Create().Get(), JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                          JPH::EMotionType::Static, layers::fixed);
    physics.system.GetBodyInterface().CreateAndAddBody(level, JPH::EActivation::DontActivate);
}

/// The user data of what the game's own ray finds on its way down to `point`.
std::uint64_t entity_over(const Position& point, Physics& physics) {
    const JPH::RVec3 above(JPH::Real(point.x), JPH::Real(point.y + 3), JPH::Real(point.z));
    JPH::RayCastResult hit;
    physics.system.GetNarrowPhaseQuery().CastRay({above, {0, -3, 0}}, hit);
    return physics.system.GetBodyInterface().GetUserData(hit.mBodyID);
}

}  // namespace

int main() {
    Physics physics;
    const JPH::RefConst<JPH::PhysicsMaterial> ice = new JPH::PhysicsMaterialSimple("ice", JPH::Color::sWhite);
    add_level(ice, physics);
    const JPH::BodyID debris = physics.add_box({0.5f, 0.5f, 0.5f}, {0, 0.25f, -1}, 1000, layers::debris);
    const JPH::BodyID crate = physics.add_box({1, 1, 1}, {0, 0.5f, -3}, 10);
    const character::Input input{.move = {0, 0, -1}};
    const float dt = 1.0f / 60;

    // [setup]
    jolt::JoltWorld world(physics.system, layers::player);  // Your JPH::PhysicsSystem, and an object layer of it.
    const character::Settings settings{.radius = 0.3f, .height = 1.8f, .mass = 70};
    character::State state{.pose = {{0, 0, 0}}};  // The feet.
    character::Cache cache;
    // [/setup]

    // [proxy]
    Result<jolt::CharacterProxy> proxy = jolt::CharacterProxy::create(
        physics.system, {.layer = layers::player, .user_data = player_entity}, settings, state);
    if (!proxy) {
        std::puts(proxy.error().message.c_str());
        return 1;
    }
    // [/proxy]

    // [materials]
    world.read_materials([&](const jolt::Face& face) {
        return &face.material == ice ? TriangleMaterial{.friction = 0.05f, .material = on_ice}
                                     : TriangleMaterial{.material = on_stone};
    });
    // [/materials]

    // [loop]
    for (int tick = 0; tick < 150; ++tick) {
        physics.step(dt);  // Your call of PhysicsSystem::Update.
        EventBuffer<character::Event> events;
        const character::Output output = character::step(settings, input, world, dt, state, cache, events);
        for (const Impulse& impulse : output.impulses) {
            jolt::apply(impulse, physics.system);
        }
        proxy->follow(settings, state);
    }
    // [/loop]

    const JPH::BodyInterface& bodies = physics.system.GetBodyInterface();
    const bool pushed = bodies.GetPosition(crate).GetZ() < -6 && bodies.GetPosition(debris).GetZ() > -1.1;
    const bool seen = entity_over(state.pose.position, physics) == player_entity;
    const bool iced = state.ground.surface.material == on_ice;
    std::printf("pushed the crate alone: %d, seen by a ray: %d, on ice: %d\n", pushed, seen, iced);
    return pushed && seen && iced ? 0 : 1;
}
