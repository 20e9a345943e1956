// The file format itself: its defaults, its timing, its output and its errors.

#include <nlohmann/json.hpp>

#include "sim/scenario_runs.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::test {
namespace {

using Scenarios = testing::TestWithParam<app::Backend>;
GAMBOL_ON_EVERY_BACKEND(Scenarios);

const std::string on_floor = "duration = 2\n" + floor_box;

TEST_P(Scenarios, WalkSprintAndCrouchAtTheDefaultSpeeds) {
    const auto frames = run_scenario("duration = 3\n" + floor_box + R"(
        [[input]]
        move = [0, 0, -1]
        [[input]]
        time = 1
        sprint = true
        [[input]]
        time = 2
        crouch = true
        move = [0, 0, 0])",
                                     GetParam());
    ASSERT_EQ(frames.size(), 180U);
    EXPECT_NEAR(frames[0].velocity.z, -20.0f / 60.0f, 1e-4f);
    EXPECT_TRUE(within(1e-4f, frames[59].velocity, {0, 0, -4}));
    EXPECT_TRUE(within(1e-4f, frames[119].velocity, {0, 0, -6.5f})) << "move holds until it is set again";
    EXPECT_EQ(frames[119].height, 1.8f);
    EXPECT_EQ(frames.back().height, 1.0f);
    EXPECT_TRUE(within(1e-4f, frames.back().velocity, {}));
    EXPECT_NEAR(frames.back().pose.position.y, 0.01, 0.0101);
}

TEST_P(Scenarios, PlatformsCarryTheBodyAndTurnInDegrees) {
    const Frame last = run_scenario(R"(
        duration = 1
        box = [{center = [0, -0.5, 0], size = [8, 1, 8], velocity = [1, 0.5, 0], angular_velocity = [0, 90, 0]}]
        character.position = [2, 0, 0])",
                                    GetParam())
                           .back();
    EXPECT_TRUE(within(0.07f, last.pose.position, {1, 0.5, -2}));
    EXPECT_TRUE(last.grounded);
}

TEST_P(Scenarios, TraverseVaultsAWallUnlessTheFileSwitchesThatOff) {
    const std::string scene = "input = [{move = [0, 0, -1]}, {time = 0.6, traverse = true}]\n" + on_floor +
                              "[[box]]\ncenter = [0, 0.5, -3]\nsize = [6, 1, 0.3]\n";
    const auto frames = run_scenario(scene, GetParam());
    EXPECT_EQ(steps_with(frames, "move_started"), std::vector{36});
    EXPECT_EQ(frames[40].mode, "vaulting");
    EXPECT_LT(frames.back().pose.position.z, -4.0);
    const std::string forbidden = scene + "[character]\nallow_vault = false\nallow_mantle = false";
    EXPECT_GT(run_scenario(forbidden, GetParam()).back().pose.position.z, -2.6);
}

TEST_P(Scenarios, AMirroredMeshBlocksWhereItIsDrawn) {
    const std::string scene = on_floor + R"(
        [[mesh]]
        scale = [-2, 0.5, 1]
        vertices = [[1,0,-1], [2,0,-1], [1,1,-1], [2,1,-1], [1,0,1], [2,0,1], [1,1,1], [2,1,1]]
        triangles = [[0,4,6], [0,6,2], [1,3,7], [1,7,5], [2,6,7], [2,7,3], [0,2,3], [0,3,1], [4,5,7], [4,7,6]]
        )";
    const auto end_of = [&](const std::string& rest) { return run_scenario(scene + rest, GetParam()).back(); };
    EXPECT_NEAR(end_of("[[input]]\nmove = [-1, 0, 0]").pose.position.x, -1.69, 0.0101);
    EXPECT_GT(end_of("[[input]]\nmove = [1, 0, 0]").pose.position.x, 7.0);
    const Frame dropped = end_of("[character]\nposition = [-3, 2, 0]");
    EXPECT_NEAR(dropped.pose.position.y, 0.51, 0.0101);
    EXPECT_TRUE(dropped.grounded);
}

TEST_P(Scenarios, ListDynamicBoxesInFileOrderOrAreRefusedWithoutDynamics) {
    const std::string text = on_floor + R"([[box]]
        center = [5, 3, 0]
        size = [1, 1, 1]
        mass = 10
        [[box]]
        center = [-5, 3, 0]
        size = [2, 2, 2]
        mass = 1)";
    if (GetParam() == app::Backend::static_world) {
        EXPECT_TRUE(failed_with(read_scenario(text, GetParam()), "test.toml:8: box[1].mass needs a back end"));
        return;
    }
    const nlohmann::json bodies = nlohmann::json::parse(run_scenario(text, GetParam()).back().line).at("bodies");
    ASSERT_EQ(bodies.size(), 2U);
    EXPECT_NEAR(bodies[0][0].get<double>(), 5.0, 0.02);
    EXPECT_NEAR(bodies[0][1].get<double>(), 0.5, 0.02);
    EXPECT_NEAR(bodies[1][1].get<double>(), 1.0, 0.02);
}

TEST(Scenario, HasDurationTimesRateStepsRounded) {
    EXPECT_EQ(run_scenario("duration = 0.104\nrate = 100").size(), 10U);
    EXPECT_EQ(run_scenario("duration = 0.106\nrate = 100").size(), 11U);
    EXPECT_EQ(run_scenario("duration = 0.5").back().time, 0.5);
}

TEST(Scenario, AppliesAnEntryFromTheFirstStepThatStartsAtOrAfterIt) {
    for (const int rate : {30, 60, 100, 144}) {
        for (int hundredths = 0; hundredths < 100; ++hundredths) {
            const std::string time = number_text(hundredths / 100.0);
            const auto simulation = read_scenario(
                "duration = 1\nrate = " + std::to_string(rate) + "\n[[input]]\nsprint = true\ntime = " + time,
                app::Backend::static_world);
            const int first = (hundredths * rate + 99) / 100;
            ASSERT_TRUE(simulation->inputs().at(first).sprint) << time << " s at " << rate;
            ASSERT_FALSE(simulation->inputs().at(first - 1).sprint) << time << " s at " << rate;
        }
    }
}

TEST(Scenario, JumpsOnceForEachPressHoweverShortAndInAnyFileOrder) {
    const auto frames = run_scenario(
        "duration = 6\ninput = [{time = 4.001, jump = true}, {time = 4.002, jump = false},"
        "{time = 0.5, jump = true}, {time = 2.5, jump = true}, {time = 3, jump = false}]\n" +
        floor_box);
    EXPECT_EQ(steps_with(frames, "jumped"), (std::vector{30, 241}));
    const auto peak = std::max_element(frames.begin() + 240, frames.end(), [](const Frame& a, const Frame& b) {
        return a.pose.position.y < b.pose.position.y;
    });
    EXPECT_NEAR(peak->pose.position.y, 25.0 / (2.0 * 9.81), 0.03) << "variable jump height is off";
}

TEST(Scenario, TakesYawAndRotationsInDegreesAndNeverWalksFasterOnADiagonal) {
    EXPECT_TRUE(within(1e-6f, forward_of(run_scenario("character.yaw = 90\n" + on_floor)[0].pose.rotation), -unit_x));
    EXPECT_NEAR(length(run_scenario(on_floor + "[[input]]\nmove = [1, 0, 1]").back().velocity), 4.0f, 1e-3f);

    const auto simulation = read_scenario("duration = 1\n[[box]]\nsize = [1, 1, 1]\nrotation = [90, 90, 0]");
    EXPECT_TRUE(within(1e-6f, up_of(simulation->bodies()[0].description.collider.pose.rotation), unit_x));
}

TEST(Scenario, PrintsLinesThatReadBackExactly) {
    const auto frames =
        run_scenario("character.position = [0.1, 1.2, 12.3456789]\n" + on_floor + "[[input]]\nmove = [0.3, 0, -0.7]");
    const Frame& landing = frames.at(steps_with(frames, "landed").at(0));
    const nlohmann::json line = nlohmann::json::parse(landing.line);
    EXPECT_EQ(line.size(), 8U) << landing.line;
    EXPECT_EQ(line.at("t"), landing.time);
    EXPECT_EQ(line.at("position")[2], landing.pose.position.z);
    EXPECT_EQ(line.at("rotation")[3].get<float>(), landing.pose.rotation.w);
    EXPECT_EQ(line.at("velocity")[0].get<float>(), landing.velocity.x);
    EXPECT_EQ(line.at("mode"), "walking");
    EXPECT_EQ(line.at("grounded"), true);
    EXPECT_EQ(line.at("height"), 1.8);
    EXPECT_EQ(line.at("events")[0].at("type"), "landed");
}

TEST(Scenario, FindsItsLevelBesideItAndAPlaceToStandThere) {
    const ScratchFolder folder;
    folder.write("étage.OBJ", "v 10 3 10\nv 10 3 20\nv 20 3 20\nv 20 3 10\nf 1 2 3 4\n");
    const std::string text = "duration = 0.5\nlevel = 'étage.OBJ'\n";
    const Frame found = run_scenario(sim::Simulation::load(folder.write("a.toml", text))).back();
    EXPECT_TRUE(found.grounded);
    EXPECT_NEAR(found.pose.position.y, 3.0, 0.02);
    const std::string given = folder.write("b.toml", text + "character.position = [0, 0, 0]");
    EXPECT_EQ(run_scenario(sim::Simulation::load(given)).back().mode, "falling");
    EXPECT_TRUE(failed_with(sim::Simulation::load(folder.path("étage.OBJ")), "a level, not a scenario"));
}

TEST(Scenario, RunsOnTheBackEndThatItNamesUnlessOverridden) {
    EXPECT_EQ(read_scenario("duration = 1")->stage().backend(), app::default_backend());
    const std::string text = "duration = 1\nbackend = 'static'";
    EXPECT_EQ(read_scenario(text)->stage().backend(), app::Backend::static_world);
    EXPECT_EQ(read_scenario(text, app::built_backends().back())->stage().backend(), app::built_backends().back());
}

TEST(Scenario, ErrorsNameTheLineTheKeyAndTheCause) {
    const std::pair<std::string, std::string> cases[] = {
        {"[charcter]", "test.toml:2: charcter is not a known key; did you mean \"character\"?"},
        {"[character]\nwalk_sped = 3",
         "test.toml:3: character.walk_sped is not a known key; did you mean \"walk_speed\"?"},
        {"[character]\nradius = 'wide'", "test.toml:3: character.radius must be a number"},
        {"[character]\n\nradius = -1", "test.toml:4: character.radius must be"},
        {"[character]\nheight = 0.1", "test.toml:3: character.height must be at least twice"},
        {"[character]\nmode = 'flyng'", "test.toml:3: character.mode must be one of walking, flying"},
        {"[character]\nposition = [nan, 0, 0]", "test.toml:3: character.position must be finite"},
        {"[character]\nyaw = 1\nrotation = [0, 0, 0]", "test.toml:4: character.rotation cannot be given beside yaw"},
        {"[[character]]", "test.toml:2: character must be a table"},
        {"[character]\n[craft]", "test.toml:3: craft cannot be given beside [character]"},
        {"rate = 0", "test.toml:2: rate must be at least 1"},
        {"version = 2", "test.toml:2: version 2 is newer"},
        {"backend = 'havok'", "test.toml:2: backend must be one of static, jolt, bullet"},
        {"level = 'nowhere.glb'", "test.toml:2: level cannot be loaded: nowhere.glb"},
        {"[box]\nsize = [1, 1, 1]", "double brackets"},
        {"[[box]]\ncenter = [0, 0, 0]", "test.toml:2: box[0].size is required"},
        {"[[box]]\nsize = [1, 0, 1]", "test.toml:3: box[0].size must be above 0"},
        {"[[box]]\nsize = [1, 1, 1]\ntags = ['watter']", "did you mean \"water\"?"},
        {"[[mesh]]\nvertices = [[0, 0, 0]]\ntriangles = [[0, 0, 1]]",
         "test.toml:4: mesh[0].triangles[0] uses vertex 1"},
        {"[input]\ntime = 0", "test.toml:2: input must be a list"},
        {"[[input]]\ntime = -1", "test.toml:3: input[0].time must be at least 0"},
        {"[[input]]\ntme = 1", "test.toml:3: input[0].tme is not a known key; did you mean \"time\"?"},
        {"[[input]]\nmove = [0, 0, -4]", "test.toml:3: input[0].move must be at least -1"},
        {"[[input]]\njump = 1", "test.toml:3: input[0].jump must be true or false"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_TRUE(failed_with(read_scenario("duration = 1\n" + text, app::Backend::static_world), message)) << text;
    }
    EXPECT_TRUE(failed_with(read_scenario(""), "duration is required"));
    EXPECT_TRUE(failed_with(read_scenario("duration = 1e9"), "test.toml:1: duration times rate is"));
}

}  // namespace
}  // namespace gambol::test
