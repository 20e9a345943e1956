#pragma once

// The two bodies: what collides, and what is drawn around it.

#include <gambol/character/assembly.hpp>

#include "shell/scene.hpp"

namespace gambol::app::ship {

/// `fold` runs from 0, with the wings spread, to 1.
[[nodiscard]] mover::Parts ship_parts(float fold);
/// `pitch` (rad) lifts the head, so that all six feet reach a flight of stairs.
[[nodiscard]] mover::Parts creature_parts(float pitch);
/// m from the creature's middle legs to its front and hind ones.
inline constexpr float leg_spacing = 0.85f;

/// Returns the single capsule that a controller without parts would need to enclose them all.
[[nodiscard]] Capsule bounding_capsule(const mover::Parts& parts);

[[nodiscard]] character::Settings ship_settings();
[[nodiscard]] character::Settings creature_settings();

/// `thrust` (0..1) lengthens the flames.
void draw_ship(const Pose& pose, float fold, float thrust, float opacity, Scene& scene);
/// `walked` (m) swings the legs.
void draw_creature(const Pose& pose, float pitch, float walked, Scene& scene);
/// The capsules that collide, as see-through shells.
void draw_parts(const Pose& pose, const mover::Parts& parts, Color color, Scene& scene);

}  // namespace gambol::app::ship
