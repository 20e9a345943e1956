#pragma once

// Collide and slide for a rigid set of capsules. The character is built on it, and a controller of your own can be.
// The manual is docs/bodies.md, and these lines are from examples/mover.cpp:
//
//     const mover::Body body{parts};
//     mover::Cache cache;
//
//     // Each tick:
//     mover::Scene scene(world, filter, {.body = body, .pose = pose}, cache);
//     const mover::MoveResult moved = mover::move(body, pose, {.travel = {3, 0, -3}}, scene);
//     pose = moved.pose;

#include <gambol/mover/cache.hpp>
#include <gambol/mover/move.hpp>
#include <gambol/mover/recover.hpp>
#include <gambol/mover/scene.hpp>
#include <gambol/mover/walk.hpp>
#include <gambol/world.hpp>
