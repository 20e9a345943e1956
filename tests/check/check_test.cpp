#include <gtest/gtest.h>

#include "check/findings.hpp"
#include "check/scenario_file.hpp"
#include "sim/scenario_runs.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::test {
namespace {

using check::Fault;

/// A list of three numbers, as a scenario gives a vector.
std::string list_of(Vec3 v) { return "[" + number_text(v.x) + ", " + number_text(v.y) + ", " + number_text(v.z) + "]"; }

std::string box(Vec3 min, Vec3 max, const std::string& more = {}) {
    return "[[box]]\ncenter = " + list_of((min + max) * 0.5f) + "\nsize = " + list_of(max - min) + "\n" + more;
}

std::string trigger(Vec3 foot) {
    return box(foot - Vec3{0.2f, 0, 0.2f}, foot + splat(0.2f), "tags = [\"trigger\"]\nname = \"prize\"\n");
}

/// A walled yard 8 m by 4, whose floor ends at x = 2. The character starts at x = -3.
const std::string yard = "duration = 1\n[character]\nposition = [-3, 0, 0]\n" + box({-4, -5, -2}, {2, 0, 2}) +
                         box({-5, -5, -3}, {5, 8, -2}) + box({-5, -5, 2}, {5, 8, 3}) + box({-5, -5, -2}, {-4, 8, 2}) +
                         box({4, -5, -2}, {5, 8, 2});

/// The rest of the yard's floor, at this height.
std::string far_end(float height) { return box({2, -5, -2}, {4, height, 2}); }

class LevelCheck : public testing::Test {
protected:
    void run_file(const std::string& path, const std::string& preset = {},
                  const check::ReachabilityOptions& options = {}) {
        Result<check::Subject> loaded = check::load_subject(path, preset);
        ASSERT_TRUE(succeeded(loaded));
        subject = std::move(*loaded);
        graph = check::build_reachability_graph(subject, options);
        findings = find_faults(subject, graph);
    }
    /// The kinds of what was found.
    std::vector<Fault> run(const std::string& text, const std::string& preset = {}) {
        run_file(folder.write("yard.toml", text), preset);
        std::vector<Fault> faults(findings.size());
        std::ranges::transform(findings, faults.begin(), &check::Finding::fault);
        return faults;
    }
    std::vector<Frame> play(const check::Route& route, bool camera = false) {
        const std::string path = folder.path("out/finding.toml");
        EXPECT_TRUE(succeeded(save_scenario(path, subject, route, "Two\nlines", camera)));
        return run_scenario(sim::Simulation::load(path));
    }

    ScratchFolder folder;
    check::Subject subject;
    check::ReachabilityGraph graph;
    std::vector<check::Finding> findings;
};

const std::vector<Fault> nothing;

TEST_F(LevelCheck, AWalledYardIsCleanAndEveryPlaceInItIsReproducedExactly) {
    EXPECT_EQ(run(yard + far_end(-1.0f) + box({-1, -0.5f, -1}, {1, 0.3f, 1}, "rotation = [0, 30, 15]\n") +
                  trigger({3, -1, 0})),
              nothing);
    ASSERT_GT(graph.places.size(), 30U);
    for (std::size_t place = 0; place < graph.places.size(); place += 7) {
        EXPECT_EQ(play(graph.route_to(place)).back().pose, graph.places[place].state.body.pose);
    }
}

/// A box that goes from where it is by `travel` in `seconds`, and may turn about Y on the way.
std::string platform(Vec3 min, Vec3 max, Vec3 travel, float seconds, float yaw = 0.0f) {
    return box(min, max,
               "path = [{ time = " + number_text(seconds) + ", center = " + list_of((min + max) * 0.5f + travel) +
                   ", rotation = " + list_of(unit_y * yaw) + " }]\n");
}

TEST_F(LevelCheck, ALiftLeadsToWhatIsAtItsTopAndEveryPlaceOnTheWayIsReproducedExactly) {
    Random random{21};
    for (int scene = 0; scene < 2; ++scene) {
        const float height = random.between(3.5f, 5.0f);
        const float seconds = random.between(1.0f, 6.0f);
        const float yaw = random.between(-20.0f, 20.0f);
        const std::string ledge = yard + far_end(height) + trigger({3, height, 0});
        EXPECT_EQ(run(ledge + platform({0, 0, -1}, {1.6f, 0.2f, 1}, unit_y * height, seconds, yaw)), nothing) << scene;
        for (std::size_t place = 0; place < graph.places.size(); place += 7) {
            EXPECT_EQ(play(graph.route_to(place)).back().pose, graph.places[place].state.body.pose) << scene;
        }
    }
}

TEST_F(LevelCheck, APitWithALiftIsNoTrapUnlessARoofKnocksTheRiderOff) {
    const std::string pit = yard + far_end(-4) + platform({2, -4, -2}, {4, -3.8f, 2}, unit_y * 3.8f, 3);
    EXPECT_EQ(run(pit), nothing);
    const std::string roofed = yard + far_end(-4) + platform({2, -4, 0}, {4, -3.8f, 2}, unit_y * 3.8f, 3);
    EXPECT_EQ(run(roofed + box({2, -2, -0.8f}, {4, -1.9f, 2})), std::vector{Fault::trap});
}

TEST_F(LevelCheck, AHoleBehindASlidingDoorIsFoundAndItsScenarioHasTheDoorOpen) {
    ASSERT_EQ(run(yard + platform({0, 0, -2}, {0.3f, 8, 2}, unit_y * 4.0f, 2)), std::vector{Fault::fall});
    EXPECT_LT(play(findings[0].route).back().pose.position.y, -10.0);
}

TEST_F(LevelCheck, ABodyThatAppearsLateBlocksNothingBeforeThen) {
    EXPECT_EQ(run(yard + far_end(0) + box({0, 0, -2}, {1, 8, 2}, "appears = 5\n") + trigger({3, 0, 0})), nothing);
}

TEST_F(LevelCheck, ACrateInADoorwayBlocksItOnlyIfItIsTooHeavyToPush) {
    if (app::default_backend() == app::Backend::static_world) {
        GTEST_SKIP() << "needs a back end with dynamic bodies";
    }
    const std::string doorway = yard + far_end(0) + box({0, 2, -2}, {1, 8, 2}) + trigger({3, 0, 0});
    EXPECT_EQ(run(doorway + box({0, 0, -1.9f}, {1, 1.9f, 1.9f}, "mass = 30\n")), nothing);
    EXPECT_EQ(run(doorway + box({0, 0, -1.9f}, {1, 1.9f, 1.9f}, "mass = 3000\n")), std::vector{Fault::unreachable});
}

TEST_F(LevelCheck, ALevelsPlatformIsRiddenAndItsScenariosHaveItWhereItWas) {
    // Empties count as cubes: a floor, a lift on it, and a ledge 5 m up.
    const auto level_with = [&](const std::string& lift) {
        return folder.write("lift.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2, 3, 4]}],
            "nodes": [{"translation": [0, -1, 0], "scale": [3, 1, 1], "extras": {"collider": "box"}},
                      {"translation": [0, 0.1, 0], "scale": [1, 0.1, 1], "extras": {"collider": "box")" +
                                             lift + R"(}},
                      {"translation": [2, 2.5, 0], "scale": [1, 2.5, 1], "extras": {"collider": "box"}},
                      {"translation": [-2, 0, 0], "extras": {"spawn": true}},
                      {"translation": [2.5, 6, 0], "extras": {"marker": true}}]})");
    };
    run_file(level_with(""));
    EXPECT_EQ(graph.reached, std::vector{false});
    run_file(level_with(R"(, "travel": [0, 4.8, 0])"));
    EXPECT_EQ(graph.reached, std::vector{true});
    for (std::size_t place = 0; place < graph.places.size(); ++place) {
        EXPECT_EQ(play(graph.route_to(place)).back().pose, graph.places[place].state.body.pose);
    }
}

TEST_F(LevelCheck, AScenariosLevelTimeMovesAFerryWithItsSpawnPointAndTheCheckStartsThen) {
    (void)folder.write("ferry.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"children": [1, 2], "extras": {"travel": [10, 0, 0]}},
                  {"translation": [0, -0.1, 0], "scale": [1, 0.1, 1], "extras": {"collider": "box"}},
                  {"extras": {"spawn": true}}]})");
    run("duration = 1\nlevel = \"ferry.gltf\"\nlevel_time = 4\n");
    ASSERT_FALSE(graph.places.empty());
    EXPECT_NEAR(graph.places[0].state.body.pose.position.x, 10.0, 1e-6);
    for (std::size_t place = 0; place < graph.places.size(); ++place) {
        EXPECT_EQ(play(graph.route_to(place)).back().pose, graph.places[place].state.body.pose);
    }
}

TEST_F(LevelCheck, AHighJumpUnderAPlanetIsNoFall) {
    EXPECT_EQ(run("duration = 1\n[character]\nposition = [0, 2, 0]\nwalk_speed = 1\nsprint_speed = 1\njump_speed = 8\n"
                  "[[sphere]]\nradius = 2\n[[sphere]]\nradius = 30\ntags = [\"gravity\"]\ngravity = { pull = 4 }\n"),
              nothing);
    EXPECT_GT(graph.places.size(), 20U);
}

TEST_F(LevelCheck, ADropIntoWaterUnderEverySolidIsNoFall) {
    run("duration = 1\n" + box({-1, -1, -1}, {1, 0, 1}) + box({-9, -16, -1}, {9, -8, 1}, "tags = [\"water\"]\n"));
    EXPECT_TRUE(std::ranges::any_of(
        graph.places, [](const check::Place& place) { return place.state.body.mode == character::Mode::swimming; }));
}

TEST_F(LevelCheck, AScenarioWithAnotherUpDirectionIsJudgedAlongIt) {
    const std::string z_up =
        "duration = 1\n[character]\nposition = [-3, 0, 0]\nrotation = [90, 0, 0]\n[[input]]\nup = [0, 0, 1]\n" +
        box({-4, -2, -5}, {2, 2, 0}) + box({-5, -3, -5}, {5, -2, 8}) + box({-5, 2, -5}, {5, 3, 8}) +
        box({-5, -2, -5}, {-4, 2, 8}) + box({4, -2, -5}, {5, 2, 8});
    EXPECT_EQ(run(z_up + box({2, -2, -5}, {4, 2, 0})), nothing);
    EXPECT_EQ(run(z_up + box({2, -2, -5}, {4, 2, -2.5f})), std::vector{Fault::trap});
    ASSERT_EQ(run(z_up), std::vector{Fault::fall});
    EXPECT_GT(findings[0].place.x, 2.0);
    EXPECT_LT(play(findings[0].route).back().pose.position.z, -10.0);
}

TEST_F(LevelCheck, AHoleIsOneFindingWhoseScenarioFallsThroughIt) {
    ASSERT_EQ(run(yard), std::vector{Fault::fall});
    EXPECT_GT(findings[0].place.x, 2.0);
    EXPECT_LT(play(findings[0].route).back().pose.position.y, -10.0);
}

TEST_F(LevelCheck, AGapInTheFloorIsAFindingOnlyIfTheBodyFitsThrough) {
    EXPECT_EQ(run(yard + box({2.5f, -5, -2}, {4, 0, 2})), nothing);
    EXPECT_EQ(run(yard + box({2.75f, -5, -2}, {4, 0, 2})), std::vector{Fault::fall});
}

TEST_F(LevelCheck, AStartOverNothingIsAFall) {
    ASSERT_EQ(run("duration = 1\n" + box({5, -1, 5}, {6, 0, 6})), std::vector{Fault::fall});
    EXPECT_LT(play(findings[0].route).back().pose.position.y, -5.0);
    EXPECT_TRUE(draw_map(subject, graph, findings).starts_with("\x89PNG"));
}

TEST_F(LevelCheck, APitIsATrapOnlyIfThePresetCannotLeaveIt) {
    const std::string pit = yard + far_end(-2.5f);
    ASSERT_EQ(run(pit), std::vector{Fault::trap});
    const std::vector<Frame> frames = play(findings[0].route);
    EXPECT_GE(steps_with(frames, "jumped").size(), 4U);
    EXPECT_NEAR(frames.back().pose.position.y, -2.5, 0.02);

    EXPECT_EQ(run(pit, folder.write("springy.toml", "[character]\njump_speed = 8\n[camera]\ndistance = 3\n")), nothing);
    EXPECT_EQ(run(pit + box({3, -3, -2}, {4, -1.6f, 2}) + box({2, -3, 1}, {3, -0.8f, 2})), nothing);
}

TEST_F(LevelCheck, AClimberLeavesThePitAndTheYardToo) {
    ASSERT_EQ(run(yard + far_end(-2.5f), "parkour"), std::vector{Fault::fall});
    EXPECT_LT(play(findings[0].route).back().pose.position.y, -10.0);
}

TEST_F(LevelCheck, AThinWallPartsPlacesThatAreClose) {
    EXPECT_EQ(run(yard + far_end(0) + box({1, 0, -2}, {1.02f, 8, 2}) + trigger({1.6f, 0, 0})),
              std::vector{Fault::unreachable});
}

TEST_F(LevelCheck, AGoalIsUnreachableOnlyIfNoJumpCrawlOrDiveGetsThere) {
    ASSERT_EQ(run(yard + far_end(4) + trigger({3, 4, 0})), std::vector{Fault::unreachable});
    EXPECT_NE(findings[0].message.find("\"prize\""), std::string::npos);
    EXPECT_TRUE(steps_with(play(findings[0].route), "entered_trigger").empty());

    EXPECT_EQ(run(yard + far_end(1.1f) + trigger({3, 1.1f, 0})), nothing);
    EXPECT_EQ(run(yard + far_end(0) + box({0, 1.2f, -2}, {2, 8, 2}) + trigger({3, 0, 0})), nothing);
    EXPECT_EQ(run(yard + far_end(-3) + box({2, -3, -2}, {4, 0, 2}, "tags = [\"water\"]\n") + trigger({3, -3, 0})),
              nothing);
}

TEST_F(LevelCheck, AnOutrankedCameraVolumeIsFoundAndItsScenarioHasTheVolumes) {
    const auto volumes = [](const std::string& priority) {
        return "[[camera_volume]]\nname = \"yard\"\nsize = [20, 20, 20]\npriority = 1\noffset = [0, 9, 1]\n"
               "[[camera_volume]]\nname = \"nook\"\ncenter = [2, 1, 0]\nsize = [3, 4, 4]\noffset = [0, 9, 1]\npriority "
               "= " +
               priority + "\n";
    };
    EXPECT_EQ(run(yard + far_end(0) + volumes("2")), nothing);
    ASSERT_EQ(run(yard + far_end(0) + volumes("0")), std::vector{Fault::camera});
    EXPECT_NE(findings[0].message.find("nook"), std::string::npos);
    EXPECT_TRUE(subject.notes.empty());
    EXPECT_NE(play(findings[0].route, true).back().line.find(R"("volume":"yard")"), std::string::npos);
}

TEST_F(LevelCheck, ACameraThatEntersAWallOrLosesThePlayerIsFoundOnceForEachVolume) {
    const auto message_for = [&](const std::string& keys) {
        run(yard + far_end(0) + "[[camera_volume]]\nname = \"yard\"\nsize = [20, 20, 20]\n" + keys);
        EXPECT_LE(findings.size(), 1U) << keys;
        return findings.empty() ? std::string("none") : findings[0].message;
    };
    const auto has = [](const std::string& text, const char* words) { return text.find(words) != std::string::npos; };
    EXPECT_EQ(message_for("offset = [0, 9, 1]\n"), "none");
    EXPECT_PRED2(has, message_for("offset = [0, 1, 10]\n"), "\"yard\" has the player hidden");
    EXPECT_EQ(message_for("offset = [0, 9, 10]\ncollision_test = true\n"), "none");
    EXPECT_PRED2(has, message_for("mobility = \"static\"\noffset = [-3, 9, 0.1]\nfocal_point = [-3, 0, 0]\nfov = 30\n"),
                 "has the player off the screen");
    EXPECT_GT(play(findings[0].route, true).back().pose.position.x, 0.5);

    // The camera is ahead of the player, and reaches the end wall when the player is half way along.
    EXPECT_PRED2(has, message_for("offset = [3, 6, 0]\n"), "enters a wall at (4");
    EXPECT_NEAR(findings[0].place.x, 1.0, 0.2);
    EXPECT_GT(play(findings[0].route, true).back().pose.position.x, 0.9);
}

TEST_F(LevelCheck, ALevelFilesMarkersAndEdgesAreChecked) {
    // A floor 4 m square, with one marker on it and one far above.
    folder.write("é deck.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2]}],
        "nodes": [{"mesh": 0}, {"name": "near", "translation": [1, 0, 1], "extras": {"marker": true}},
                  {"name": "high", "translation": [0, 9, 0], "extras": {"marker": true}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}], "buffers": [{"uri": "deck.bin", "byteLength": 48}]})");
    const std::array<float, 12> corners{-2, 0, -2, -2, 0, 2, 2, 0, 2, 2, 0, -2};
    folder.write("deck.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
    run_file(folder.path("é deck.gltf"));
    EXPECT_EQ(graph.reached, (std::vector{true, false}));
    ASSERT_EQ(findings.size(), 2U);
    EXPECT_LT(play(findings[0].route).back().pose.position.y, -5.0);
    EXPECT_EQ(findings[1].fault, Fault::unreachable);
}

TEST_F(LevelCheck, TheResultDoesNotDependOnTheThreads) {
    run(yard + far_end(-2.5f));
    const std::string alone = draw_map(subject, graph, findings);
    std::size_t last_done = 0;
    run_file(folder.path("yard.toml"), {},
             {.threads = 3, .progress = [&](std::size_t done, std::size_t) { last_done = done; }});
    EXPECT_TRUE(draw_map(subject, graph, findings) == alone);
    EXPECT_EQ(last_done, graph.places.size());
}

TEST_F(LevelCheck, BadInputIsRefusedWithItsCause) {
    const std::string file = folder.write("yard.toml", yard);
    EXPECT_TRUE(failed_with(check::load_subject(folder.path("gone.obj")), "gone.obj"));
    EXPECT_TRUE(
        failed_with(check::load_subject(folder.write("craft.toml", "duration = 1\n[craft]\n")), "craft.toml:2"));
    EXPECT_TRUE(failed_with(check::load_subject(file, "nimble"), "no preset \"nimble\""));
    EXPECT_TRUE(
        failed_with(check::load_subject(file, folder.write("p.toml", "[character]\nradius = 0\n")), "p.toml:2"));
}

TEST_F(LevelCheck, EveryFallInOtherPeoplesLevelsIsReproduced) {
    const char* levels = std::getenv("GAMBOL_LEVELS");
    if (levels == nullptr || std::getenv("GAMBOL_SOAK") == nullptr) {
        GTEST_SKIP() << "needs GAMBOL_LEVELS and GAMBOL_SOAK=1";
    }
    for (const char* name : {"/nav_test.obj", "/dungeon.obj", "/zdm2.glb"}) {
        run_file(levels + std::string(name), {}, {.threads = 2});
        EXPECT_GT(graph.places.size(), 1000U) << name;
        for (const check::Finding& finding : findings) {
            const bool fell = play(finding.route).back().pose.position.y < subject.bounds.min.y;
            EXPECT_EQ(fell, finding.fault == Fault::fall) << name << ": " << finding.message;
        }
    }
}

}  // namespace
}  // namespace gambol::test
