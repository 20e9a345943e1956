#pragma once

// Which character controller passes which scene of common faults.

#include "bench/runners.hpp"

namespace gambol::app {

struct Controller {
    std::string name{};
    Backend backend = Backend::static_world;
    /// `stage` is of that back end.
    std::unique_ptr<Runners> (*make)(const Course& course, Stage& stage) = nullptr;
    /// It is also tried before the physics step, and with and without `Course::careful`. Any set-up may pass.
    bool has_other_setups = false;
    bool takes_parts = true;
};

/// Ours first, and then the peers in this build.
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
/// An array of `{scene, controller, passed}`, with `fault` where it did not.
[[nodiscard]] std::string behaviour_json(const BehaviourTable& table);

}  // namespace gambol::app
