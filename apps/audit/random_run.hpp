#pragma once

#include <string>

#include "audit/trial.hpp"

namespace gambol::app {

/// One body, driven at random from a random start. The run is deterministic.
struct RandomRun {
    std::uint64_t seed = 0;
    Routine routine{};
    mover::Parts parts{};  ///< Empty for the plain capsule.
    int steps = 300;
};

/// A plain capsule that walks or sprints, and jumps.
[[nodiscard]] RandomRun walker_run(std::uint64_t seed);
/// 2 to 16 parts that fly, or one time in three walk, at up to 50 m/s and 720 degrees/s.
[[nodiscard]] RandomRun compound_run(std::uint64_t seed);

/// What the audit has found in any number of runs.
struct RunReport {
    Findings findings{};
    long free_arcs = 0;                 ///< Steps whose whole motion was clear, and so had to be made in full.
    long ways_out = 0;                  ///< Times that a blocked body was sent along a clear way, and had to take it.
    std::vector<std::string> faults{};  ///< The first fault of each run that had one, with its seed and step.
};

/// Runs `run` in `world`, which holds the colliders of `site`, as `audit` does. It is a fault to overlap the level,
/// to cross a surface, to cut short a motion that is clear, to stay wedged beside a clear way, or to take another step
/// with an empty cache. A body that leaves the site starts again. One that fits nowhere takes no steps.
void audit_run(const RandomRun& run, const Site& site, const Audit& audit, const World& world, RunReport& report);

}  // namespace gambol::app
