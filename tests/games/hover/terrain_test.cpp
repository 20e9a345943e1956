#include "games/hover/arena.hpp"
#include "games/hover/game.hpp"
#include "games/support/play.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::app::shooter {
namespace {

using test::failed_with;
using test::succeeded;

/// A plain 20 m up, 300 m wide, with a wall across X = 30 that is 10 m high and 40 m long.
constexpr const char* plain =
    "o Ground\nv -150 20 -150\nv -150 20 150\nv 150 20 150\nv 150 20 -150\nf 1 2 3 4\n"
    "o Wall\nv 30 20 -20\nv 30 20 20\nv 30 30 20\nv 30 30 -20\nf 5 6 7 8\n";

class LevelTerrains : public testing::Test {
protected:
    std::string write(const std::string& keys, const std::string& terrain = "plain.obj") {
        folder.write("plain.obj", plain);
        return folder.write("raid.toml", "title = 'Raid'\n" + keys + "\n[moon]\nterrain = '" + terrain +
                                             "'\n[[stage]]\ntitle = 'Go'\ndestroy = ['target']\n");
    }
    Result<MissionFile> load(const std::string& keys, const std::string& terrain = "plain.obj") {
        return load_mission(bundled_rules(), write(keys, terrain));
    }

    test::ScratchFolder folder;
    const std::string robot = "entity = [{name = 'target', kind = 'robot', at = [24, 0]}]";
};

TEST_F(LevelTerrains, BearTheCraftAndTheirWallsStopIt) {
    const Result<MissionFile> mission = load("start = [60, 0]\n" + robot);
    ASSERT_TRUE(succeeded(mission));
    Arena arena(*mission);
    arena.battle.damage_taken = 0.0f;
    EXPECT_TRUE(arena.battle.boulders().empty());
    arena.controls.move = -unit_x;
    arena.run(4.0);
    EXPECT_NEAR(arena.player().position().y, 20.0 + ride_height(bundled_rules().player.craft), 0.5);
    EXPECT_NEAR(arena.player().position().x, 32.0, 2.0);
}

TEST_F(LevelTerrains, AreWalkedByRobots) {
    Arena arena(*load("start = [-140, -140]\n" + robot));
    arena.run(1.0);  // It drops on to the ground.
    const Actor& walker = arena.named("target");
    const Position first = walker.position();
    float farthest = 0.0f;
    arena.run(30.0, [&] {
        ASSERT_NEAR(walker.position().y, first.y, 0.3);
        farthest = std::max(farthest, distance(walker.position(), first));
    });
    EXPECT_GT(first.y, 20.0);
    EXPECT_GT(farthest, 5.0f);
}

TEST_F(LevelTerrains, GiveTheStartAndAreWonOnByTheAutopilotWhichOffersItsTime) {
    test::Play<HoverGame> play(
        hover_entry(), {.level = write("entity = [{name = 'target', kind = 'shield crystal', at = [-90, 60]}]")});
    const Autopilot pilot = play.game().autopilot();
    Feedback feedback;
    while (!feedback.finish && play.run.seconds() < 60.0) {
        pilot(play.virtual_input);
        play.run.step(play.virtual_input, feedback);
    }
    ASSERT_TRUE(feedback.finish);
    EXPECT_EQ(feedback.finish->course, "Raid (normal)");
    EXPECT_EQ(feedback.finish->seconds, play.game().battle_view().battle().time());
}

TEST_F(LevelTerrains, AreRefusedWithTheLineAtFault) {
    EXPECT_TRUE(failed_with(load(robot, "none.glb"), "raid.toml:4: moon.terrain cannot be used"));
    EXPECT_TRUE(failed_with(load("start = [200, 0]\n" + robot), "raid.toml:2: start is not over the terrain"));
    EXPECT_TRUE(failed_with(load("entity = [{name = 'target', kind = 'robot', at = [0, 300]}]"),
                            "raid.toml:2: entity[0].at is not over"));
    folder.write("pit.obj", "v -50 -200 -50\nv -50 -200 50\nv 50 -200 50\nv 50 -200 -50\nf 1 2 3 4\n");
    EXPECT_TRUE(failed_with(load(robot, "pit.obj"), "start is off the map"));
}

}  // namespace
}  // namespace gambol::app::shooter
