#pragma once

// A character that also climbs, mantles, vaults and hops, on geometry that needs no markup.
// The manual is docs/parkour.md, and these lines are from examples/parkour.cpp:
//
//     parkour::Settings settings;  // .body is the character's, .moves the rest. See also runner_preset().
//     parkour::State state;        // Copy it to roll back.
//     parkour::Cache cache;
//
//     // Each tick:
//     const parkour::Input input{.move = is_climbing(state) ? wall_relative(state, stick) : ground_direction,
//                                .traverse = traverse_pressed};
//     EventBuffer<character::Event> body_events;
//     EventBuffer<parkour::Event> events;
//     parkour::step(settings, input, world, dt, state, cache, body_events, events);

#include <gambol/character.hpp>
#include <gambol/character/parkour.hpp>
#include <gambol/character/parkour_settings.hpp>
#include <gambol/character/parkour_state.hpp>
