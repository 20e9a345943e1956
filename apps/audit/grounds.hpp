#pragma once

// Generated sites with the kinds of ground that games commonly use. Each has walls around it.

#include "audit/site.hpp"

namespace gambol::app {

/// Rolling hills as one height field, with `spacing` (m) between its samples.
[[nodiscard]] Site make_hills(float spacing);

/// A level floor of separate boxes, each 2 m square, as a modular kit makes.
[[nodiscard]] Site make_tiled_floor();

/// A floor with a boulder every 2 m, each a convex hull of `points` points.
[[nodiscard]] Site make_rock_field(int points);

/// One mesh such as a scanner makes, with `spacing` (m) between its vertices and bumps up to `roughness` (m) high.
[[nodiscard]] Site make_scanned_ground(float spacing, float roughness);

/// An office whose every desk, chair and plant is a finely modelled mesh of its own.
[[nodiscard]] Site make_office();

}  // namespace gambol::app
