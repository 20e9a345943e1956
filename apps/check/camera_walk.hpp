#pragma once

#include "check/findings.hpp"

namespace gambol::check {

/// Follows the character along every way of the reachability graph with the subject's volume camera. Each volume gets
/// at most one finding of each kind: its camera enters a wall, has the player off the screen, or has the player hidden.
[[nodiscard]] std::vector<Finding> walk_cameras(const Subject& subject, const ReachabilityGraph& graph);

}  // namespace gambol::check
