#pragma once

// Runs each character controller through scenes that show common faults, and records which it passes.

#include "bench/runners.hpp"

namespace gambol::app {

struct Controller {
    std::string name{};
    Backend backend = Backend::static_world;
    /// Makes the controller. `stage` must use `backend`.
    std::unique_ptr<Runners> (*make)(const Course& course, Stage& stage) = nullptr;
    /// If true, the controller is also tried before the physics step, and both with and without
    /// `Course::favours_quality`. It passes a scene if any of these set-ups does.
    bool has_other_setups = false;
    bool takes_parts = true;
};

/// Returns Gambol's controller first, and then the peers that are in this build.
[[nodiscard]] std::vector<Controller> built_controllers();

struct BehaviourTable {
    struct Row {
        std::string scene{};
        std::vector<std::string> faults{};  ///< For each controller, the first thing that went wrong; empty for a pass.
    };

    std::vector<std::string> controllers{};
    std::vector<Row> rows{};
};

[[nodiscard]] BehaviourTable compare_behaviour(std::span<const Controller> controllers);

[[nodiscard]] std::string behaviour_markdown(const BehaviourTable& table);
/// Returns an array of `{scene, controller, passed}`. An entry that failed also has `fault`.
[[nodiscard]] std::string behaviour_json(const BehaviourTable& table);

}  // namespace gambol::app
