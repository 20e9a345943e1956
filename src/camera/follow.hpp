#pragma once

// The stages that turn a moving target into `State::goal` and `State::lagged`: look-ahead, group framing, the dead
// zone, closed sides and lag.

#include "camera/rig.hpp"

namespace gambol::camera {

/// Puts the camera on the target, with no lag, dead zone or lead left over.
void snap_to_target(const Settings& settings, const Input& input, const Rig& rig, State& state);

/// Takes a new rig's view of the last update's target as the goal, so that lag sees the change as a step.
void change_goal(const Settings& settings, const Input& input, const Rig& rig, State& state);

/// Follows the target, which has moved steadily from `State::target` to `Input::target` in `dt` seconds.
void follow(const Settings& settings, const Input& input, const Rig& rig, float dt, State& state);

}  // namespace gambol::camera
