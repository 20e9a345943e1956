#pragma once

#include "games/hover/battle.hpp"
#include "shell/game.hpp"

namespace gambol::app::shooter {

/// The colour of a kind's lights.
[[nodiscard]] constexpr Color color_of(const Kind& kind) { return {kind.color.x, kind.color.y, kind.color.z}; }

/// Draws the craft and every actor. The craft is white and blue; enemies are dark, each role with its own outline.
void draw_models(const Battle& battle, const FrameInfo& frame, const Position& eye, Scene& scene);

}  // namespace gambol::app::shooter
