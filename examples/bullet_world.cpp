// A character in a game's own Bullet world pushes a crate.

#include <btBulletDynamicsCommon.h>

#include <cstdio>

#include <gambol/bullet.hpp>
#include <gambol/character.hpp>

using namespace gambol;

namespace {

void play(btDynamicsWorld& system) {
    const character::Settings settings;
    const character::Input input{.move = {0, 0, -1}};
    const float dt = 1.0f / 60;
    character::State state;
    character::Cache cache;

    // [loop]
    bullet::BulletWorld world(system);
    for (int tick = 0; tick < 120; ++tick) {
        system.stepSimulation(dt, 0);
        EventBuffer<character::Event> events;
        const character::Output output = character::step(settings, input, world, dt, state, cache, events);
        for (const Impulse& impulse : output.impulses) {
            bullet::apply(impulse, world);
        }
    }
    // [/loop]
}

}  // namespace

int main() {
    btStaticPlaneShape plane({0, 1, 0}, 0);
    btRigidBody floor(0, nullptr, &plane);
    btBoxShape box({0.5f, 0.5f, 0.5f});
    btVector3 inertia;
    box.calculateLocalInertia(10, inertia);
    btRigidBody crate(10, nullptr, &box, inertia);
    crate.translate({0, 0.5f, -2});

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld system(&dispatcher, &broad_phase, &solver, &configuration);
    system.addRigidBody(&floor);
    system.addRigidBody(&crate);

    play(system);
    std::printf("the crate is at z = %.2f\n", crate.getCenterOfMassPosition().z());
    return crate.getCenterOfMassPosition().z() < -3.0f ? 0 : 1;
}
