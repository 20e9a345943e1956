#include <gambol/world/queries.hpp>

#include "games/hover/arena.hpp"
#include "games/hover/navigation.hpp"

namespace gambol::app::shooter {
namespace {

Placement at_origin(const std::string& kind) { return {.kind = kind}; }

TEST(Robot, PatrolsItsAreaAndHoldsFireWhileThePlayerIsFar) {
    Arena arena({0, 60}, {at_origin("robot")});
    const Actor& robot = arena.actor();
    float walked = 0.0f;
    arena.run(60.0, [&] {
        walked += length(robot.state.velocity) * tick;
        ASSERT_LT(level_distance(robot.position(), robot.home), 20.0f);
        const float height = (robot.position() - arena.battle.moon().ground_at(robot.position())).y;
        ASSERT_NEAR(height, 2.2f, arena.battle.time() < 1.0 ? 0.6f : 0.2f);
        arena.place_craft({static_cast<float>(robot.position().x), static_cast<float>(robot.position().z) + 60.0f});
    });
    EXPECT_GT(walked, 100.0f);
    EXPECT_EQ(arena.count(Cue::Type::shot), 0);
}

TEST(Robot, FiresTwiceASecondAtANearPlayer) {
    Arena arena({0, -40}, {at_origin("robot")});
    const Position& robot = arena.actor().position();
    arena.run(5.0, [&] { arena.place_craft({static_cast<float>(robot.x), static_cast<float>(robot.z) - 40.0f}); });
    EXPECT_NEAR(arena.count(Cue::Type::shot), 10, 1);
}

TEST(Robot, FindsItsWayRoundAnObstacle) {
    const Moon moon({});
    const Position middle = moon.ground_at(Vec2{});
    const std::array<ColliderDescription, 1> wall{{{BoxShape{{16, 8, 2}}, {middle}}}};
    PatrolArea area(moon, wall, {1.3f, 4.4f}, middle, 20.0f);
    const Path path = area.find_path(middle + unit_z * 10.0f, middle - unit_z * 10.0f);
    ASSERT_GE(path.size(), 4U);
    EXPECT_LT(level_distance(path.back(), middle - unit_z * 10.0f), 0.5f);
    for (std::size_t corner = 1; corner + 1 < path.size(); ++corner) {
        EXPECT_GT(std::abs(path[corner].x), 8.0);
    }
}

TEST(Flyer, StaysHomeUntilThePlayerIsNearAndThenCirclesThem) {
    Arena arena({0, 110}, {at_origin("flyer")});
    arena.battle.damage_taken = 0.0f;
    const Actor& flyer = arena.actor();
    arena.run(10.0, [&] { ASSERT_LT(level_distance(flyer.position(), flyer.home), 22.0f); });
    EXPECT_EQ(arena.count(Cue::Type::shot), 0);

    arena.place_craft({static_cast<float>(flyer.position().x), static_cast<float>(flyer.position().z) + 55.0f});
    arena.run(10.0);
    arena.run(10.0, [&] { ASSERT_LT(arena.player().distance_from(flyer.position()), 25.0f); });
    EXPECT_GT(arena.count(Cue::Type::shot), 10);
}

TEST(Flyer, TouchesNothingInAMinuteOfChasingAmongHillsAndTowers) {
    Arena arena({0, 40}, {{.kind = "flyer", .at = {20, 20}},
                          {.kind = "flyer", .at = {-20, 20}},
                          {.kind = "flyer", .at = {0, 60}},
                          {.kind = "cannon", .dormant = true},
                          {.kind = "power crystal", .at = {25, 60}}});
    arena.battle.damage_taken = 0.0f;
    int chasing = 0;
    arena.run(60.0, [&] {
        arena.controls.move = bearing(-40.0f + 5.0f * static_cast<float>(arena.battle.time())) * 0.45f;
        for (std::size_t index = 0; index < 3; ++index) {
            const Actor& flyer = arena.actor(index);
            chasing += flyer.state.engaged ? 1 : 0;
            ASSERT_FALSE(
                deepest_overlap(arena.battle.world(), flyer.position(), {.radius = 1.8f}, {.ignored = {flyer.body}}));
        }
    });
    EXPECT_GT(chasing, 3 * 3000);
}

TEST(Laser, HitsAStillPlayerAfterItsCharge) {
    Arena arena({0, 35}, {at_origin("laser")});
    arena.run(3.5);
    ASSERT_EQ(arena.wounds.size(), 1U);
    EXPECT_NEAR(arena.wounds[0].first, 3.0, 0.05);
    EXPECT_EQ(arena.wounds[0].second, 30.0f);
    EXPECT_EQ(arena.actor().position(), arena.actor().home + unit_y * 4.5f);
}

TEST(Laser, IsDodgedOnlyOnceItsAimHasFrozen) {
    for (const double dodge_time : {2.3, 2.45}) {
        Arena arena({0, 35}, {at_origin("laser")});
        arena.run(dodge_time);
        arena.place_craft({4, 35});
        arena.run(1.0);
        EXPECT_EQ(arena.count(Cue::Type::laser), 1);
        EXPECT_EQ(arena.wounds.size(), dodge_time < 2.4 ? 1U : 0U);
    }
}

TEST(Laser, IgnoresAPlayerBeyondItsRange) {
    Arena arena({0, 84}, {at_origin("laser")});
    arena.run(4.0, [&] { ASSERT_EQ(arena.actor().state.charge, 0.0f); });
}

TEST(Enemies, AnswerFromBeyondTheirRangeOnceHit) {
    Arena arena({0, 90}, {at_origin("laser"), {.kind = "robot", .at = {20, 0}}, {.kind = "flyer", .at = {-20, -5}}});
    for (const bool hit : {false, true}) {
        arena.run(0.5);
        for (const std::unique_ptr<Actor>& enemy : arena.battle.actors()) {
            EXPECT_EQ(enemy->state.engaged, hit) << enemy->kind.name;
            arena.hurt(enemy->id, 1.0f);
        }
    }
}

TEST(Enemies, ThatLieInWaitAppearWhenTheLastOfTheirAlarmsIsGone) {
    Arena arena({0, 90},
                {{.kind = "robot", .wakes_after = {"a", "b"}}, {"a", "laser", {30, 0}}, {"b", "laser", {-30, 0}}});
    for (const char* alarm : {"a", "b"}) {
        EXPECT_FALSE(arena.actor().body);
        arena.hurt(arena.named(alarm).id, 1e4f);
        arena.run(0.1);
    }
    EXPECT_TRUE(arena.actor().body);
    EXPECT_TRUE(arena.battle.targets().find(arena.actor().id));
}

TEST(Cannon, HitsASteadyCourseFromAcrossTheMapAndMissesATurn) {
    for (const bool turns : {false, true}) {
        Arena arena({-85, 0}, {{.kind = "cannon", .at = {400, -400}}});
        arena.controls.move = unit_x * 0.8f;
        arena.run(4.1);
        ASSERT_EQ(arena.count(Cue::Type::bomb), 1);
        EXPECT_NEAR(length(flatten(arena.player().velocity(), unit_y)), 20.0f, 0.5f);
        arena.controls.move = (turns ? unit_z : unit_x) * 0.8f;
        arena.run(2.0);
        EXPECT_EQ(arena.count(Cue::Type::blast), 1);
        EXPECT_EQ(arena.player().state().health.health, turns ? 100.0f : 60.0f);
    }
}

TEST(Cannon, CannotBeHurtAndStopsWithItsLastPowerCrystal) {
    Arena arena({0, 100}, {{.kind = "cannon", .powered_by = {"a", "b"}},
                           {"a", "power crystal", {30, 0}},
                           {"b", "power crystal", {-30, 0}}});
    arena.battle.damage_taken = 0.0f;
    arena.hurt(arena.actor().id, 10000.0f);
    arena.hurt(arena.named("a").id, 10000.0f);
    arena.run(9.0);
    EXPECT_EQ(arena.actor().state.health.health, arena.actor().kind.health);
    EXPECT_EQ(arena.count(Cue::Type::bomb), 2);

    arena.hurt(arena.named("b").id, 10000.0f);
    arena.run(12.0);
    EXPECT_EQ(arena.count(Cue::Type::bomb), 2);
    EXPECT_EQ(arena.count(Cue::Type::blast), 1);
}

/// All that a new enemy has to say for itself.
class Balloon final : public Actor {
public:
    explicit Balloon(const Position& ground) : Actor({.role = Role::flyer, .health = 50.0f}, ground, 15.0f) {}

    [[nodiscard]] std::optional<Shape> shape() const override { return SphereShape{2.0f}; }
    [[nodiscard]] bool moves() const override { return true; }
    void act(float dt, Battle& /*battle*/) override { state.pose.position += unit_x * (10.0f * dt); }
};

TEST(CustomEnemy, IsLockedAndKilledByAMissile) {
    Arena arena({0, 30}, {});
    const Actor& balloon = arena.battle.add(std::make_unique<Balloon>(arena.battle.moon().ground_at(Vec2{-10, -30})));
    arena.controls.lock = true;
    arena.run(0.6, [&] { arena.look_at(balloon.position()); });
    ASSERT_EQ(arena.player().state().lock.locks.size(), 1U);
    arena.controls.lock = false;
    arena.run(3.0);
    EXPECT_TRUE(balloon.state.health.dead);
    EXPECT_EQ(arena.battle.targets().size(), 0U);
}

TEST(RepairKit, MendsADamagedCraftAndComesBackLater) {
    Arena arena({0, 30}, {at_origin("repair")});
    arena.place_craft({});
    arena.run(1.0);
    EXPECT_EQ(arena.count(Cue::Type::repair), 0);
    arena.hurt(player_id, 80.0f);
    arena.run(1.0);
    EXPECT_EQ(arena.player().state().health.health, 70.0f);
    arena.run(28.0, [&] { arena.hurt(player_id, 0.001f); });
    EXPECT_EQ(arena.count(Cue::Type::repair), 1);
    arena.run(2.0);
    EXPECT_EQ(arena.count(Cue::Type::repair), 2);
}

TEST(Craft, DiesIfItSitsStillAmongEnemies) {
    MissionFile mission = bundled_mission(1);
    mission.start = {-285, 165};
    Arena arena(mission);
    arena.run(60.0);
    EXPECT_EQ(arena.battle.progress().outcome, combat::Outcome::defeat);
    EXPECT_FALSE(arena.player().alive());
}

TEST(Craft, RespawnsAtTheStartAtRestAndWhole) {
    Arena arena({0, 30}, {});
    arena.controls.move = -unit_z;
    arena.run(2.0);
    arena.hurt(player_id, 500.0f);
    arena.run(1.95);
    EXPECT_FALSE(arena.player().alive());
    arena.controls.move = {};
    arena.run(0.1);
    EXPECT_EQ(arena.player().state().health.health, 100.0f);
    EXPECT_LT(level_distance(arena.player().position(), {0, 0, 30}), 0.01f);
    EXPECT_LT(length(arena.player().velocity()), 0.5f);
}

TEST(Craft, StartsAgainBelowTheKillHeight) {
    Arena arena({0, 30}, {});
    arena.battle.stage().teleport(arena.player().body(), {{200, -99, 0}});
    arena.run(0.3);
    EXPECT_LT(arena.player().position().y, -99.0);
    arena.run(0.3);
    EXPECT_LT(distance(arena.player().position(), arena.player().start().position), 2.0f);
}

TEST(Craft, KillsWithItsGunsAndItsShotgun) {
    for (const bool shotgun : {false, true}) {
        Arena arena({0, 20}, {at_origin("laser")});
        (shotgun ? arena.controls.shotgun : arena.controls.gun) = true;
        arena.run(4.5, [&] { arena.look_at(arena.actor().position()); });
        EXPECT_TRUE(arena.actor().state.health.dead) << arena.actor().state.health.health;
    }
}

}  // namespace
}  // namespace gambol::app::shooter
