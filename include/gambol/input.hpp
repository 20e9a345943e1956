#pragma once

// Turns the events of keys, mice and gamepads into actions, with contexts and rebinding. It needs no device library.
// The manual is docs/input.md, and these lines are from examples/input.cpp:
//
//     input::Mapper mapper(map);
//
//     // For each device event, in order:
//     mapper.feed(key_space, 1.0f);
//
//     // Each tick:
//     mapper.step(dt);
//     const Vec2 move = mapper["move"].value;      // (0, 1)
//     const bool jump = mapper["jump"].pressed();  // True, though the key is up again.

#include <gambol/core.hpp>
#include <gambol/input/control.hpp>
#include <gambol/input/input_map.hpp>
#include <gambol/input/mapper.hpp>
