// A VR player in a game's own Bullet world, with Bullet's default settings, lifts a grenade. It goes off in the hand.

#include <btBulletDynamicsCommon.h>

#include <cstdio>

#include <gambol/bullet.hpp>
#include <gambol/vr.hpp>

using namespace gambol;

namespace {

/// Returns whether all went as it should.
bool play(btDiscreteDynamicsWorld& system) {
    btBoxShape box({0.05f, 0.05f, 0.05f});
    auto grenade = std::make_unique<btRigidBody>(1, nullptr, &box, btVector3(0.002f, 0.002f, 0.002f));
    grenade->translate({0.25f, 1.05f, -0.45f});
    system.addRigidBody(grenade.get());
    int entity = 0;  // Stands for the game's own object.

    // [body]
    const bullet::BulletWorld world(system);
    const std::unique_ptr<vr::Dynamics> dynamics = bullet::make_dynamics(system, world);
    const vr::Spawn spawn{.user_data = reinterpret_cast<std::uintptr_t>(&entity)};
    Result<vr::Player> player = vr::Player::create(vr::Settings{}, world, dynamics.get(), spawn);
    // [/body]
    if (!player || !player->describe({.body = bullet::to_body_id(*grenade), .tags = tag::grab})) {
        return false;
    }

    vr::Input input;
    input.tracking.hands.right.position = {0.25f, 1.1f, -0.33f};
    btScalar lifted_to = 0;
    for (int tick = 0; tick < 540; ++tick) {
        // By the time that the hand closes, the grenade has fallen asleep.
        input.controls.hands.right.grip = tick > 270 ? 1.0f : 0.0f;
        input.tracking.hands.right.position.y += tick > 280 && tick <= 320 ? 0.01f : 0.0f;
        input.controls.move.y = tick > 360 ? -1.0f : 0.0f;

        EventBuffer<vr::Event, 64> events;
        const float dt = player->before_physics(input, 1.0f / 90, events);
        if (tick == 500) {
            lifted_to = grenade->getCenterOfMassPosition().y();
            system.removeRigidBody(grenade.get());
            grenade.reset();
        }
        system.stepSimulation(dt, 0);
        player->after_physics(events);
    }

    const vr::State& state = player->state();
    const bool is_known = world.object_of(player->body_of(vr::Part::head))->getUserPointer() == &entity;
    std::printf("the grenade was lifted to y = %.2f; the player is at z = %.2f\n", lifted_to, state.feet.z);
    return lifted_to > 1.4f && !state.hands.right.hold.body && state.feet.z > 4 && is_known;
}

}  // namespace

int main() {
    btStaticPlaneShape plane({0, 1, 0}, 0);
    btRigidBody floor(0, nullptr, &plane);
    btBoxShape block({0.3f, 0.5f, 0.15f});
    btRigidBody table(0, nullptr, &block);
    table.translate({0.25f, 0.5f, -0.54f});

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld system(&dispatcher, &broad_phase, &solver, &configuration);
    system.addRigidBody(&floor);
    system.addRigidBody(&table);
    return play(system) ? 0 : 1;
}
