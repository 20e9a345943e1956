#pragma once

// Reads levels and rigged characters from glTF and OBJ, and keeps settings in TOML. Link to gambol::io.
// The manual is docs/files.md, and these lines are from examples/level.cpp:
//
//     const Result<io::Level> level = io::load_level(path);
//     if (!level) {
//         return level.error();
//     }
//     for (const io::LevelCollider& collider : level->colliders) {
//         if (const Result<BodyId> added = world.add(collider.description); !added) {
//             return added.error();
//         }
//     }

#include <gambol/io/bindings.hpp>
#include <gambol/io/camera_volumes.hpp>
#include <gambol/io/character.hpp>
#include <gambol/io/document.hpp>
#include <gambol/io/files.hpp>
#include <gambol/io/level.hpp>
#include <gambol/io/scenario.hpp>
#include <gambol/io/scenario_recorder.hpp>
#include <gambol/io/toml.hpp>
#include <gambol/world.hpp>
