#include <cstdio>

#include "cli/commands.hpp"
#include "sim/simulation.hpp"

namespace gambol::app {
namespace {

int run_sim(const Arguments& arguments) {
    const Result<std::optional<std::size_t>> chosen = arguments.choice("--backend", choice_names(Backend{}));
    if (!chosen) {
        return refuse(chosen.error());
    }
    const std::optional<Backend> backend = *chosen ? std::optional(static_cast<Backend>(**chosen)) : std::nullopt;
    Result<sim::Simulation> simulation = sim::Simulation::load(arguments.operands.front(), backend);
    if (!simulation) {
        return refuse(simulation.error());
    }
    if (simulation->level()) {
        for (const std::string& warning : simulation->level()->warnings) {
            warn(warning);
        }
    }
    if (simulation->camera() != nullptr) {
        for (const std::string& warning : simulation->camera()->warnings) {
            warn(warning);
        }
    }
    while (!simulation->finished() && std::ferror(stdout) == 0) {
        simulation->step();
        if (!arguments.has("--last") || simulation->finished()) {
            print(simulation->line() + "\n");
        }
    }
    return exit_success;
}

}  // namespace

Command sim_command() {
    return {"sim",
            {"FILE"},
            "Runs a scenario file with no window, and prints one JSON object a step.",
            {{"--backend", "NAME", "Runs on static, jolt or bullet, whatever the file says."},
             {"--last", "", "Prints only the last step."}},
            run_sim};
}

}  // namespace gambol::app
