// What the benchmarks measure besides time, and the random trials that need a peer or a level file.

#include <algorithm>

#include "bench/behaviour.hpp"
#include "bench/jolt/virtual_runners.hpp"
#include "bench/report.hpp"
#include "bodies/trials.hpp"

namespace gambol::test {
namespace {

double figure(const app::BenchRow& row, const std::string& name) {
    const auto found = std::ranges::find(row.figures, name, &app::Figure::name);
    return found == row.figures.end() ? std::nan("") : found->value;
}

TEST(CharacterBenchmarks, GiveBothSidesTheSameWorkAndFindNoOverlapOfOurs) {
    for (const app::BenchCase& one : app::bench_cases()) {
        const auto is_kind = [&](const char* kind) { return one.name.starts_with(kind); };
        if (std::ranges::none_of(
                std::array{"walk", "idle", "compound", "crowd", "hills", "office", "tiles", "rocks", "scan-5"},
                is_kind)) {
            continue;
        }
        SCOPED_TRACE(one.name);
        const Result<app::BenchRow> row = one.run({.runs = 1, .quick = true});
        ASSERT_TRUE(succeeded(row));
        EXPECT_EQ(row->unfair, "");
        if (!row->peer.starts_with("Gambol")) {
            EXPECT_GT(figure(*row, "poses_checked"), 400.0);
            EXPECT_EQ(figure(*row, "ours_overlaps"), 0.0);
        }
        if (one.name == "compound-fast") {
            EXPECT_GT(figure(*row, "peer_overlaps"), 0.0) << "a turn that is not swept goes into walls";
        }
    }
}

TEST(CharacterBenchmarks, PoseARigOfAtLeastFiftyJoints) {
    for (const app::BenchCase& one : app::bench_cases()) {
        if (one.name == "animation") {
            const Result<app::BenchRow> row = one.run({.runs = 1, .quick = true});
            ASSERT_TRUE(succeeded(row));
            EXPECT_GE(figure(*row, "joints"), 50.0);
        }
    }
}

TEST(ServerBenchmark, ServesAllItsPlayersInPacketsThatNeedNoFragments) {
    const std::vector<app::BenchCase> cases = app::bench_cases();
    const Result<app::BenchRow> row =
        std::ranges::find(cases, "server", &app::BenchCase::name)->run({.runs = 1, .quick = true});
    ASSERT_TRUE(succeeded(row));
    EXPECT_EQ(figure(*row, "players"), 64.0);
    EXPECT_GT(figure(*row, "view_bytes"), 4.0) << "the players move";
    EXPECT_LT(figure(*row, "down_bytes_a_second") / 30.0, 1200.0);
}

TEST(CharacterBenchmarks, RefuseALevelWithNowhereToStand) {
    EXPECT_TRUE(failed_with(app::site_for(io::Level{}), "nowhere to stand"));
}

TEST(Behaviour, WePassEverySceneAndABodyThatIgnoresTheWorldPassesNone) {
    const app::Controller ghost{.name = "Ghost",
                                .make = [](const app::Course& course, app::Stage&) -> std::unique_ptr<app::Runners> {
                                    static const Scene empty;
                                    return std::make_unique<app::OurRunners>(course, empty.world());
                                }};
    const app::BehaviourTable table = compare_behaviour(std::array{app::built_controllers().front(), ghost});
    ASSERT_FALSE(table.rows.empty());
    for (const app::BehaviourTable::Row& row : table.rows) {
        EXPECT_EQ(row.faults[0], "") << row.scene;
        EXPECT_NE(row.faults[1], "") << row.scene;
    }
}

TEST(Behaviour, TheTableSaysWhoFailsAndHow) {
    const app::BehaviourTable table{{"A", "B"}, {{"Stairs", {"", "trips"}}}};
    EXPECT_EQ(behaviour_markdown(table), "| Scene | A | B |\n|---|---|---|\n| Stairs | passes | **fails**: trips |\n");
    EXPECT_NE(behaviour_json(table).find("\"trips\""), std::string::npos);
}

TEST(Chart, HasBarsInProportionForEachRowWithAPeer) {
    const std::string chart =
        bench_chart(std::array{app::BenchRow{"a<b", 1.0, "Peer", 4.0}, app::BenchRow{"alone", 1.0}});
    for (const char* piece : {"a&lt;b", "4.0×", "width='75.0'", "width='300.0'"}) {
        EXPECT_NE(chart.find(piece), std::string::npos) << piece;
    }
    EXPECT_EQ(chart.find("alone"), std::string::npos);
}

/// Our travel over the peer's, for random compound bodies that fly.
double fraction_of_peers_travel(const app::Site& site, int bodies) {
    const std::unique_ptr<app::JoltStage> stage = app::make_jolt_stage();
    EXPECT_TRUE(succeeded(add_colliders(site, *stage)));
    app::Course course{.site = site, .audit = audit_of(site), .schedule = {.runs = 1, .steps = 120}};
    double ours_in_all = 0.0;
    double peers_in_all = 0.0;
    for (std::uint64_t seed = 0; seed < static_cast<std::uint64_t>(bodies); ++seed) {
        const app::RandomRun run = app::compound_run(3 * seed + 1);
        Random random{seed};
        const std::optional<Pose> start = find_room(site, course.audit, run.parts, false, random);
        if (!start) {
            continue;
        }
        course.pattern = run.pattern;
        course.settings = settings_for(run.pattern, run.parts);
        course.starts = {*start};
        course.seed = seed;
        app::OurRunners ours(course, stage->world());
        const std::unique_ptr<app::Runners> peer = make_virtual_runners(course, *stage);
        std::ignore = compare(course.schedule, ours, *peer);
        if (peer->restarts() == 0) {
            ours_in_all += ours.travel();
            peers_in_all += peer->travel();
        }
    }
    return ours_in_all / peers_in_all;
}

TEST(CompoundBodies, GoAsFarAsThePeerThoughTheirTurnsAreSwept) {
    EXPECT_GT(fraction_of_peers_travel(app::make_box_yard(3), is_soaking() ? 300 : 16), 0.9);
}

/// The levels in the folder GAMBOL_LEVELS, which other people made.
class Levels : public testing::TestWithParam<const char*>, public Scene {
protected:
    Levels() : Scene(app::Backend::jolt) {}

    void SetUp() override {
        const char* folder = std::getenv("GAMBOL_LEVELS");
        if (folder == nullptr) {
            GTEST_SKIP() << "GAMBOL_LEVELS is not set";
        }
        Result<io::Level> level = io::load_level(std::string(folder) + "/" + GetParam());
        ASSERT_TRUE(succeeded(level));
        Result<app::Site> found = app::site_for(std::move(*level));
        ASSERT_TRUE(succeeded(found));
        site = std::move(*found);
    }

    app::Site site;
};
INSTANTIATE_TEST_SUITE_P(, Levels, testing::Values("dungeon.obj", "nav_test.obj", "zdm2.glb"));

TEST_P(Levels, AWalkerStaysClearAndNeverSticks) {
    EXPECT_GT(expect_no_faults(site, app::walker_run, 100'000, *this).escape_attempts, 0);
}

TEST_P(Levels, CompoundBodiesStayClearAndNeverStick) {
    EXPECT_GT(expect_no_faults(site, app::compound_run, is_soaking() ? 340'000 : 6'000, *this).clear_motions, 0);
}

TEST_P(Levels, CompoundBodiesGoAsFarAsThePeer) {
    EXPECT_GT(fraction_of_peers_travel(site, is_soaking() ? 300 : 24), 0.9);
}

}  // namespace
}  // namespace gambol::test
