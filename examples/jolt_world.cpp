// A character in a game's own Jolt system pushes a crate.

#include <cstdio>

#include <gambol/character/character.hpp>
#include <gambol/jolt/world.hpp>

#include "jolt_physics.hpp"

using namespace gambol;

int main() {
    Physics physics;
    const JPH::BodyID floor = physics.add_box({40, 1, 40}, {0, -0.5f, 0});
    const JPH::BodyID crate = physics.add_box({1, 1, 1}, {0, 0.5f, -2}, 10);

    const character::Settings settings;
    const character::Input input{.move = {0, 0, -1}};
    const float dt = 1.0f / 60;
    character::State state;
    character::Cache cache;

    // [loop]
    jolt::JoltWorld world(physics.system, layers::player);  // Your JPH::PhysicsSystem.
    if (!world.notes().set_surface(jolt::to_body_id(floor), {.material = 7})) {
        return 1;
    }
    for (int tick = 0; tick < 120; ++tick) {
        physics.step(dt);  // Your call of PhysicsSystem::Update.
        EventBuffer<character::Event> events;
        const character::Output output = character::step(settings, input, world, dt, state, cache, events);
        for (const Impulse& impulse : output.impulses) {
            jolt::apply(impulse, physics.system);
        }
    }
    // [/loop]

    const double crate_z = physics.system.GetBodyInterface().GetPosition(crate).GetZ();
    std::printf("the crate is at z = %.2f\n", crate_z);
    return state.ground.surface.material == 7 && crate_z < -3 ? 0 : 1;
}
