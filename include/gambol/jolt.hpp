#pragma once

// Lets the controllers work in your own Jolt Physics system. Link to gambol::jolt.
// The manual is docs/jolt.md, and these lines are from examples/jolt_world.cpp:
//
//     jolt::JoltWorld world(physics.system, layers::player);  // Your JPH::PhysicsSystem, and an object layer of it.
//     for (int tick = 0; tick < 150; ++tick) {
//         physics.step(dt);  // Your call of PhysicsSystem::Update.
//         const character::Output output = character::step(settings, input, world, dt, state, cache, events);
//         for (const Impulse& impulse : output.impulses) {
//             jolt::apply(impulse, physics.system);
//         }
//     }

#include <gambol/jolt/dynamics.hpp>
#include <gambol/jolt/proxy.hpp>
#include <gambol/jolt/rollback.hpp>
#include <gambol/jolt/world.hpp>
#include <gambol/world.hpp>
