#pragma once

// Lets the controllers work in your own Bullet world. Link to gambol::bullet.
// The manual is docs/worlds.md, and these lines are from examples/bullet_world.cpp:
//
//     bullet::BulletWorld world(system);
//     for (int tick = 0; tick < 120; ++tick) {
//         system.stepSimulation(dt, 0);
//         const character::Output output = character::step(settings, input, world, dt, state, cache, events);
//         for (const Impulse& impulse : output.impulses) {
//             bullet::apply(impulse, world);
//         }
//     }

#include <gambol/bullet/dynamics.hpp>
#include <gambol/bullet/proxy.hpp>
#include <gambol/bullet/world.hpp>
#include <gambol/world.hpp>
