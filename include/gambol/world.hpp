#pragma once

// The interface through which controllers see your physics, queries over it, and a world that needs no engine.
// The manual is docs/worlds.md, and these lines are from examples/walk.cpp:
//
//     StaticWorld world;  // Or your own Jolt or Bullet world.
//     const Result<BodyId> floor = world.add({BoxShape{{40, 1, 40}}, {{0, -0.5, 0}}});

#include <gambol/core.hpp>
#include <gambol/world/body_notes.hpp>
#include <gambol/world/collider.hpp>
#include <gambol/world/queries.hpp>
#include <gambol/world/ray_caster.hpp>
#include <gambol/world/shape.hpp>
#include <gambol/world/static_world.hpp>
#include <gambol/world/world.hpp>
#include <gambol/world/zones.hpp>
