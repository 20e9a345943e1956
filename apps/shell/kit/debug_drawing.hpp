#pragma once

#include <gambol/character/character.hpp>

#include "shell/scene.hpp"

namespace gambol::app {

/// Draws a wireframe of the geometry that `world` reports within `reach` metres of `center`, which is what the
/// controllers collide with.
void draw_colliders(const World& world, const Position& center, float reach, Scene& scene);

/// Draws a character's capsules, contacts, ground probe and velocity, the nearby colliders, and the blockers in
/// `output`.
void draw_character_debug(const character::Settings& settings, const character::State& state, const Pose& drawn,
                          const World& world, Scene& scene, Hud& hud, const character::Output& output = {});

}  // namespace gambol::app
