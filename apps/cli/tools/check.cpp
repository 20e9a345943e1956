#include <algorithm>
#include <thread>

#include "check/findings.hpp"
#include "check/scenario_file.hpp"
#include "cli/commands.hpp"
#include "common/progress.hpp"

namespace gambol::app {
namespace {

using check::Finding;

struct Report {
    const check::Subject& subject;
    const check::ReachabilityGraph& graph;
    std::vector<Finding> findings;
    std::string folder;

    [[nodiscard]] std::string map_path() const { return folder + "/map.png"; }
    [[nodiscard]] std::string scenario_path(std::size_t index) const {
        return folder + "/" + std::to_string(index + 1) + "-" + std::string(name_of(findings[index].fault)) + ".toml";
    }

    [[nodiscard]] Result<void> save() const {
        Result<void> saved = io::write_file(map_path(), draw_map(subject, graph, findings));
        for (std::size_t index = 0; saved && index < findings.size(); ++index) {
            const Finding& finding = findings[index];
            saved = save_scenario(scenario_path(index), subject, finding.route, finding.message,
                                  finding.fault == check::Fault::camera);
        }
        return saved;
    }

    [[nodiscard]] std::string text() const {
        std::string text;
        for (std::size_t index = 0; index < findings.size(); ++index) {
            text += std::to_string(index + 1) + ". " + findings[index].message + "\n   " + scenario_path(index) + "\n";
        }
        for (const std::string& note : subject.notes) {
            text += "Note: " + note + "\n";
        }
        text += findings.empty() ? "No findings"
                                 : std::to_string(findings.size()) + (findings.size() == 1 ? " finding" : " findings");
        text += " in " + std::to_string(graph.places.size()) + " places " + number_text(graph.spacing) + " m apart";
        if (!subject.goals.empty()) {
            text += "; " + std::to_string(std::count(graph.reached.begin(), graph.reached.end(), true)) + " of " +
                    std::to_string(subject.goals.size()) + " markers reached";
        }
        return text + ". Map: " + map_path() + "\n";
    }

    [[nodiscard]] std::string json() const {
        JsonWriter json;
        json.begin_object().field("version", 1).field("places", graph.places.size()).field("spacing", graph.spacing);
        json.field("complete", graph.complete).field("map", map_path()).key("findings").begin_array();
        for (std::size_t index = 0; index < findings.size(); ++index) {
            json.begin_object().field("type", name_of(findings[index].fault)).field("position", findings[index].place);
            json.field("message", findings[index].message).field("scenario", scenario_path(index)).end_object();
        }
        json.end_array().key("notes").begin_array();
        for (const std::string& note : subject.notes) {
            json.value(note);
        }
        return json.end_array().end_object().text() + "\n";
    }
};

int run_check(const Arguments& arguments) {
    const std::string& path = arguments.operands.front();
    const Result<double> spacing = arguments.number("--spacing", 0.0, between(0.25, 100));
    const Result<int> threads = arguments.integer(
        "--threads", std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 32), 1, 256);
    if (!spacing || !threads) {
        return refuse(spacing ? threads.error() : spacing.error());
    }
    const std::string folder = arguments.value("--out").value_or(io::stem_of(path) + "-check");
    Progress progress(arguments.has("--progress"));
    progress.show("Loading the level");
    Result<check::Subject> subject = folder.empty()
                                         ? Error{"--out needs a folder"}
                                         : check::load_subject(path, arguments.value("--preset").value_or(""));
    if (!subject) {
        progress.clear();
        return refuse(subject.error());
    }
    // The level's size is not known until the end, so the bar compares the places explored with the places found so
    // far.
    const auto show = [&](std::size_t done, std::size_t known) { progress.show(done, known, "places"); };
    progress.show("Exploring");
    const check::ReachabilityGraph graph =
        check::build_reachability_graph(*subject, {static_cast<float>(*spacing), *threads, show});
    if (!graph.complete) {
        subject->notes.push_back("It stopped at " + std::to_string(check::max_places) +
                                 " places, so traps and markers were not judged. Give a larger --spacing.");
    }

    progress.show("Writing the map and the scenarios");
    const Report report{*subject, graph, find_faults(*subject, graph), folder};
    const Result<void> saved = report.save();
    progress.clear();
    print(arguments.has("--json") ? report.json() : report.text());
    if (!saved) {
        warn(saved.error().message);
    }
    return saved && graph.complete && report.findings.empty() ? exit_success : exit_failure;
}

}  // namespace

Command check_command() {
    return {"check",
            {"FILE"},
            "Explores a level or a scenario for falls, traps, unreachable markers and camera mistakes.",
            {{"--preset", "NAME", "The character: explore (a level's default), parkour, library, or a preset file."},
             {"--out", "DIR", "Where the map and a scenario for each finding go (default NAME-check)."},
             {"--json", "", "Prints one JSON object, not text."},
             {"--spacing", "METRES", "The distance between the places that are tried (default 1)."},
             {"--threads", "N", "How many threads explore (default: one for each core)."},
             {"--progress", "", "Shows the progress bar even if standard error is not a terminal."}},
            run_check};
}

}  // namespace gambol::app
