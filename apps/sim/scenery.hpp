#pragma once

#include "sim/section.hpp"

namespace gambol::sim {

/// Every [[box]], [[mesh]] and other shape, and the level's colliders.
[[nodiscard]] Result<void> add_scenery(const Setup& setup);
/// The keys at the top of a file that it reads.
[[nodiscard]] std::vector<std::string> scenery_keys();

/// Where a body's path or velocity has taken it after `time` seconds, or nothing if it has not appeared by then. A
/// dynamic body is taken to stay where it starts.
[[nodiscard]] std::optional<Pose> scripted_pose(const SceneBody& body, double time, double rate);

/// Adds the bodies whose time has come, and steers those that have a path through a stage step of `dt` seconds.
void advance_scenery(const Tick& tick, float dt, std::vector<SceneBody>& bodies, app::Stage& stage);

}  // namespace gambol::sim
