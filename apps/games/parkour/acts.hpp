#pragma once

#include <gambol/character/parkour.hpp>

#include "shell/kit/figure.hpp"

namespace gambol::app::rooftops {

/// What the figure needs to show the parkour move under way, if there is one.
[[nodiscard]] Act act_of(const parkour::Settings& settings, const parkour::State& state, const World& world);

}  // namespace gambol::app::rooftops
