// The scenarios that the program ships.

#include "common/assets.hpp"
#include "sim/scenario_runs.hpp"

namespace gambol::test {
namespace {

TEST(ShippedScenarios, AllRun) {
    const std::vector<std::string> files = io::list_files(app::asset_path("scenarios"), ".toml");
    EXPECT_FALSE(files.empty());
    for (const std::string& file : files) {
        Result<sim::Simulation> simulation = sim::Simulation::load(file);
        if (app::default_backend() == app::Backend::static_world && failed_with(simulation, "back end")) {
            continue;
        }
        EXPECT_GT(run_scenario(std::move(simulation)).size(), 1U) << file;
    }
}

TEST(ShippedScenarios, StairsEndsOnThePlatform) {
    const Frame last = run_scenario(sim::Simulation::load(app::asset_path("scenarios/stairs.toml"))).back();
    EXPECT_NEAR(last.pose.position.y, 0.91, 0.0101);
    EXPECT_TRUE(within(1e-3f, last.velocity, unit_x));
}

}  // namespace
}  // namespace gambol::test
