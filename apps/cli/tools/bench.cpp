#include <algorithm>

#include <gambol/io/files.hpp>

#include "bench/behaviour.hpp"
#include "bench/report.hpp"
#include "cli/commands.hpp"
#include "common/progress.hpp"

namespace gambol::app {
namespace {

int run_behaviour(const Arguments& arguments) {
    for (const char* option : {"--level", "--only", "--runs", "--quick", "--chart"}) {
        if (arguments.has(option)) {
            return refuse({std::string(option) + " is for timing, and cannot go with --behaviour"});
        }
    }
    const BehaviourTable table = compare_behaviour(built_controllers());
    print(arguments.has("--json") ? behaviour_json(table) : behaviour_markdown(table));
    return exit_success;
}

int run_bench(const Arguments& arguments) {
    const std::vector<BenchCase> cases = bench_cases();
    std::vector<std::string_view> names(cases.size());
    std::transform(cases.begin(), cases.end(), names.begin(), [](const BenchCase& one) { return one.name; });
    if (arguments.has("--list")) {
        for (const BenchCase& one : cases) {
            print(std::string(one.name) + "\t" + std::string(one.summary) + "\n");
        }
        return exit_success;
    }
    if (cases.empty()) {
        return refuse({"this build has no benchmarks, because their peers need Jolt (GAMBOL_JOLT is off)"});
    }
    if (arguments.has("--behaviour")) {
        return run_behaviour(arguments);
    }
    const Result<std::optional<std::size_t>> only = arguments.choice("--only", names);
    if (!only) {
        return refuse(only.error());
    }
    BenchInput input;
    const Result<int> runs = arguments.integer("--runs", input.runs, 1, 1000);
    if (!runs) {
        return refuse(runs.error());
    }
    input.runs = *runs;
    input.quick = arguments.has("--quick");
    if (const std::optional<std::string> path = arguments.value("--level")) {
        Result<io::Level> level = io::load_level(*path);
        if (!level) {
            return refuse(level.error());
        }
        input.level = std::move(*level);
    }

    std::vector<BenchRow> rows;
    int status = exit_success;
    Progress progress;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        if (only->value_or(index) != index) {
            continue;
        }
        progress.show(rows.size(), *only ? 1 : cases.size(), "cases; timing " + std::string(names[index]));
        Result<BenchRow> row = cases[index].run(input);
        progress.clear();
        if (!row) {
            return refuse({std::string(names[index]) + ": " + row.error().message});
        }
        row->name = names[index];
        if (!row->unfair.empty()) {
            warn(row->name + " is not a fair comparison: " + row->unfair);
            status = exit_failure;
        }
        rows.push_back(std::move(*row));
    }
    print(arguments.has("--json") ? bench_json(rows) : bench_table(rows));
    if (const std::optional<std::string> path = arguments.value("--chart")) {
        if (const Result<void> written = io::write_file(*path, bench_chart(rows)); !written) {
            return refuse(written.error());
        }
    }
    return status;
}

}  // namespace

Command bench_command() {
    return {"bench",
            {},
            "Times Gambol beside its peers, on the same world and inputs.",
            {{"--level", "FILE", "Runs in this .glb, .gltf or .obj level, not in each case's own scene."},
             {"--only", "NAME", "Runs one case."},
             {"--json", "", "Prints a JSON array, not a table."},
             {"--runs", "N", "How many runs the median is taken over (default 7)."},
             {"--quick", "", "Runs briefly: enough to check the cases, too little to time them."},
             {"--chart", "FILE", "Also draws the times as an SVG chart."},
             {"--behaviour", "", "Prints which controller passes each scene of common faults, and times nothing."},
             {"--list", "", "Prints the cases' names."}},
            run_bench};
}

}  // namespace gambol::app
