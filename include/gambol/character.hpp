#pragma once

// The character controller. It walks, jumps, crouches, flies and swims, alone or in a crowd, and takes further moves.
// The manual is docs/character.md, and these lines are from examples/walk.cpp:
//
//     const character::Settings settings;
//     character::State state;  // Copy it to roll back.
//     character::Cache cache;
//     for (int tick = 0; tick < 180; ++tick) {
//         const character::Input input{.move = {0, 0, -1}, .jump = tick == 90};
//         EventBuffer<character::Event> events;
//         character::step(settings, input, world, 1.0f / 60, state, cache, events);
//     }

#include <gambol/character/assembly.hpp>
#include <gambol/character/character.hpp>
#include <gambol/character/crowd.hpp>
#include <gambol/character/debug.hpp>
#include <gambol/character/layered.hpp>
#include <gambol/character/mode_set.hpp>
#include <gambol/character/modes.hpp>
#include <gambol/character/moves/air_jump.hpp>
#include <gambol/character/moves/crouch_slide.hpp>
#include <gambol/character/moves/dash.hpp>
#include <gambol/character/moves/ladder.hpp>
#include <gambol/character/moves/rope_swing.hpp>
#include <gambol/character/moves/wall_run.hpp>
#include <gambol/character/moves/zip_line.hpp>
#include <gambol/character/predict.hpp>
#include <gambol/character/root_motion.hpp>
#include <gambol/character/settings.hpp>
#include <gambol/character/state.hpp>
#include <gambol/mover.hpp>
