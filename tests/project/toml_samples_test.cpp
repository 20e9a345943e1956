// Each TOML sample in the manual goes through the reader of its kind of file.

#include <gambol/io/bindings.hpp>
#include <gambol/io/camera_volumes.hpp>
#include <gambol/io/character.hpp>

#include "common/assets.hpp"
#include "project/sources.hpp"
#include "sim/scenario_runs.hpp"
#include "support/scratch_folder.hpp"

#ifdef GAMBOL_HAS_GAMES
#include "games/explore/game.hpp"
#include "games/hover/rules.hpp"
#include "shell/presets.hpp"
#endif

namespace gambol::test {
namespace {

template <class T> Result<void> outcome_of(const Result<T>& result) { return result ? Result<void>() : result.error(); }

Result<void> play_scenario(const std::string& path) {
    Result<sim::Simulation> simulation = sim::Simulation::load(path);
    if (!simulation) {
        const bool needs_jolt = app::default_backend() != app::Backend::jolt && failed_with(simulation, "back end");
        return needs_jolt ? Result<void>() : simulation.error();
    }
    const bool refused = !steps_with(run_scenario(std::move(simulation)), "change_refused").empty();
    return refused ? Error{"a change of parts was refused"} : Result<void>();
}

Result<void> read_game_file([[maybe_unused]] const std::string& kind, [[maybe_unused]] const std::string& path) {
#ifdef GAMBOL_HAS_GAMES
    if (kind == "preset") {
        return app::load_preset(path, **app::explore_entry().make({}));
    }
    return outcome_of(app::shooter::load_mission(*app::shooter::load_rules(app::asset_path("hover/rules.toml")), path));
#else
    return {};
#endif
}

/// A sample's label is its kind. One with no label is a scenario.
Result<void> read_sample(const std::string& kind, const std::string& text) {
    const ScratchFolder folder;
    const std::string path = folder.write("sample.toml", text);
    if (kind.empty()) {
        return play_scenario(path);
    }
    if (kind.starts_with("assets/")) {
        return outcome_of(io::load_toml(path));  // The whole file has tests of its own.
    }
    if (kind == "bindings") {
        return outcome_of(io::load_bindings(path));
    }
    if (kind == "camera file") {
        return outcome_of(io::load_camera_file(path));
    }
    if (kind == "rig map") {
        return outcome_of(io::load_rig_file(path));
    }
    if (kind == "preset" || kind == "mission") {
        return read_game_file(kind, path);
    }
    return Error{"this test has no reader for its label"};
}

TEST(Manual, TomlSamplesAreRead) {
    int samples = 0;
    for (const fs::path& page : manual_pages()) {
        for (const Block& block : blocks_in(lines_of(page))) {
            if (block.language == "toml") {
                EXPECT_TRUE(succeeded(read_sample(block.label, joined(block.lines)))) << place_of(page, block);
                ++samples;
            }
        }
    }
    EXPECT_GT(samples, 0);
    for (const char* kind : {"", "bindings", "camera file", "rig map", "recipe"}) {
        EXPECT_FALSE(read_sample(kind, "misspelled = 1\n")) << kind;
    }
}

}  // namespace
}  // namespace gambol::test
