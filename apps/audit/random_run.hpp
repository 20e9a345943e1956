#pragma once

#include <string>

#include "audit/trial.hpp"

namespace gambol::app {

/// One body, driven at random from a random start. The run is deterministic.
struct RandomRun {
    std::uint64_t seed = 0;
    InputPattern pattern{};
    mover::Parts parts{};  ///< Empty for the plain capsule.
    int steps = 300;
};

/// Makes a run for a plain capsule that walks or sprints, and jumps.
[[nodiscard]] RandomRun walker_run(std::uint64_t seed);
/// Makes a run for a body of 2 to 16 parts, at up to 50 m/s and 720 degrees/s. Two seeds in three fly, and the third
/// walks.
[[nodiscard]] RandomRun compound_run(std::uint64_t seed);

/// What the audit has found in any number of runs.
struct RunReport {
    Findings findings{};
    long clear_motions = 0;    ///< The number of steps whose whole motion was clear, and so had to be completed.
    long escape_attempts = 0;  ///< The number of times that a blocked body was tested in a clear direction.
    std::vector<std::string> faults{};  ///< The first fault of each run that had one, with its seed and step.
};

/// Runs `run` in `world`. Both `world` and `audit` must hold the colliders of `site`. These are faults: overlapping the
/// level, tunnelling, stopping short on a clear path, staying stuck when there is a way out, and getting a different
/// result with an empty cache. A body that leaves the site starts again, and one that fits nowhere takes no steps.
void audit_run(const RandomRun& run, const Site& site, const Audit& audit, const World& world, RunReport& report);

}  // namespace gambol::app
