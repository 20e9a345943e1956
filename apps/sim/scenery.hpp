#pragma once

#include "sim/section.hpp"

namespace gambol::sim {

/// Every [[box]], [[mesh]] and other shape, and the level's colliders.
[[nodiscard]] Result<void> add_scenery(const Setup& setup);
/// The keys at the top of a file that it reads.
[[nodiscard]] std::vector<std::string> scenery_keys();

/// Adds the bodies whose time has come, and steers those that have a path through a stage step of `dt` seconds.
void advance_scenery(const Tick& tick, float dt, std::vector<SceneBody>& bodies, app::Stage& stage);

}  // namespace gambol::sim
