#pragma once

// Connects a `vr::Player` to a stage.

#include <gambol/vr/player.hpp>

#include "stage/stage.hpp"

namespace gambol::app {

/// Makes the `vr::Dynamics` for `stage`, which must outlive it, or returns null if the back end has none. Make only one
/// for each stage.
[[nodiscard]] std::unique_ptr<vr::Dynamics> make_dynamics(Stage& stage);

/// Applies the player's pushes on a back end that has no `Dynamics`. Call it after each half of the player's step.
void apply_pushes(const vr::Player& player, Stage& stage);

}  // namespace gambol::app
