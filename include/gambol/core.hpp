#pragma once

// What every system shares: maths, errors, events, field lists, snapshots and the fixed-step clock.
// The manual is docs/core.md, and these lines are from examples/tutorial/main.cpp:
//
//     const ClockFrame frame = advance({.rate = 60}, seconds, clock);
//     for (int step = 0; step < frame.steps; ++step) {
//         tick(world, frame.dt, player);
//     }
//     const Pose body = player.drawn.at(frame.blend);

#include <gambol/core/body_id.hpp>
#include <gambol/core/clock.hpp>
#include <gambol/core/easing.hpp>
#include <gambol/core/error.hpp>
#include <gambol/core/events.hpp>
#include <gambol/core/fields.hpp>
#include <gambol/core/fixed_vector.hpp>
#include <gambol/core/function_ref.hpp>
#include <gambol/core/geometry.hpp>
#include <gambol/core/math.hpp>
#include <gambol/core/portable_math.hpp>
#include <gambol/core/random.hpp>
#include <gambol/core/snapshot.hpp>
#include <gambol/core/space.hpp>
