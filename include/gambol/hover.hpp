#pragma once

// A hovercraft: thrusters and steering, as impulses on a rigid body of your physics engine.
// The manual is docs/hover.md, and these lines are from examples/hover.cpp:
//
//     const hover::CraftSettings settings;
//     hover::CraftState state;
//
//     // Each tick, after the physics step:
//     EventBuffer<hover::CraftEvent> events;
//     const hover::CraftInput input{.body = body, .move = ahead, .facing = ahead, .jump = jump_down};
//     const hover::CraftOutput output = hover::step(settings, input, world, dt, state, events);
//     for (const Impulse& impulse : hover::point_impulses(output)) {
//         jolt::apply(impulse, physics.system);
//     }

#include <gambol/hover/craft.hpp>
#include <gambol/world.hpp>
