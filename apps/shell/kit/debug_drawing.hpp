#pragma once

#include <gambol/character/character.hpp>

#include "shell/scene.hpp"

namespace gambol::app {

/// Outlines the geometry that `world` reports within `reach` metres of `center`: what the controllers really touch.
void draw_colliders(const World& world, const Position& center, float reach, Scene& scene);

/// The colliding shapes, what they touch, the ground probe and the velocity; the nearby colliders; and what `output`
/// says was in the way.
void draw_character_debug(const character::Settings& settings, const character::State& state, const Pose& drawn,
                          const World& world, Scene& scene, Hud& hud, const character::Output& output = {});

}  // namespace gambol::app
