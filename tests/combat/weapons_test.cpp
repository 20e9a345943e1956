#include <gambol/combat/lock_on.hpp>
#include <gambol/combat/mission.hpp>
#include <gambol/combat/proximity.hpp>
#include <gambol/combat/turret.hpp>
#include <gambol/combat/weapon.hpp>

#include "support/allocations.hpp"
#include "support/backend_test.hpp"

namespace gambol::combat {
namespace {

using test::within;

constexpr float dt = 1.0f / 60.0f;

class Shots : public test::BackendTest {
protected:
    ProjectilePool pool;
    TargetRegistry targets;
    EventBuffer<ProjectileHit, 64> hits;
    EventBuffer<ShotFired, 64> fired;
    WeaponState weapon;

    void fly(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            pool.step(world(), &targets, dt, hits);
        }
    }
};
GAMBOL_ON_EVERY_BACKEND(Shots);

TEST_P(Shots, SpareTheirOwnerAndKillInTenHits) {
    const BodyId own = add_box({}, splat(2.0f));
    const BodyId enemy = add_box({0, 0, -30}, splat(2.0f));
    const std::array<Position, 1> muzzles{};
    for (int tick = 0; tick < 60; ++tick) {
        step({}, {true, muzzles, {0, 0, -30}, {.instigator = {7}, .body = own}}, dt, weapon, pool, fired);
        fly(1);
    }
    fly(30);
    ASSERT_EQ(hits.size(), 10U);
    HealthState health;
    EventBuffer<HealthEvent> events;
    for (const ProjectileHit& hit : hits) {
        EXPECT_EQ(hit.body, enemy);
        EXPECT_FALSE(health.dead);
        apply_damage({}, {1}, hit.damage, health, events);
    }
    EXPECT_EQ(std::get<Died>(events[10]).killer, EntityId{7});
}

TEST_P(Shots, FromTwoTurretsMeetUnderTheReticle) {
    add_box({0, 0, -41}, {80, 80, 2});
    const Position aim = aim_point(world(), {0, 4, 9}, {0.2f, 0.1f, -1.0f});
    EXPECT_TRUE(within(0.01f, aim, {9.8, 8.9, -40}));
    for (const double side : {-1.0, 1.0}) {
        TurretState turret;
        const TurretOutput output = step({}, {{side, 1, 0}, from_euler({0.2f, 1.0f, 0.1f})}, aim, 1.0f, turret);
        pool.launch({}, {}, output.muzzle.position, forward_of(output.muzzle.rotation));
    }
    fly(30);
    ASSERT_EQ(hits.size(), 2U);
    EXPECT_TRUE(within(0.1f, hits[0].damage.point, aim));
    EXPECT_TRUE(within(0.1f, hits[1].damage.point, aim));
    EXPECT_TRUE(within(0.01f, aim_point(world(), {}, unit_z), {0, 0, 500}));
}

TEST_P(Shots, NeverTunnelThroughAThinWallAndAllocateNothing) {
    add_box({0, 0, -10}, {100, 100, 0.05f});
    Random random{3};
    std::size_t stopped = 0;
    const auto volleys = [&] {
        for (int volley = 0; volley < 200; ++volley) {
            for (int shot = 0; shot < 50; ++shot) {
                const ProjectileSettings settings{.speed = random.between(100.0f, 3000.0f)};
                pool.launch(settings, {}, to_position(random.in_cube()), random.in_cube() * 0.3f - unit_z);
            }
            fly(12);
            stopped += hits.size();
            hits.clear();
        }
    };
    EXPECT_EQ(test::count_allocations(volleys), 0U);
    EXPECT_EQ(stopped, 10000U);
}

TEST_P(Shots, HomeOnMovingTargets) {
    const std::array<Position, 3> starts{{{-20, 5, -80}, {10, 20, -60}, {30, 0, -150}}};
    const std::array<Vec3, 3> velocities{{{10, 0, 0}, {0, -10, 0}, {-6, 0, -8}}};
    std::vector<BodyId> bodies;
    for (std::uint32_t index = 0; index < 3; ++index) {
        bodies.push_back(add_platform(starts[index], splat(2.0f), velocities[index]));
        pool.launch({.damage = 50, .speed = 60, .lifetime = 6, .turn_rate = 180}, {}, {}, unit_y, {index + 1});
    }
    for (int tick = 0; tick < 360; ++tick) {
        stage().step(dt);
        for (std::uint32_t index = 0; index < 3; ++index) {
            targets.set({{index + 1}, pose_of(bodies[index]).position});
        }
        fly(1);
    }
    ASSERT_EQ(hits.size(), 3U);
    for (const ProjectileHit& hit : hits) {
        EXPECT_EQ(hit.body, bodies[hit.projectile.target.value - 1]);
    }
}

TEST_P(Shots, HomeOnATargetInsideTheirTurningCircle) {
    Random random{11};
    for (int trial = 0; trial < 40; ++trial) {
        const Position place = to_position(random.direction() * 12.0f);
        const BodyId body = add_box(place, splat(1.0f));
        targets.set({{1}, place});
        pool.launch({.speed = 60, .lifetime = 6, .turn_rate = 180}, {}, {}, -unit_z, {1});
        fly(360);
        stage().remove(body);
    }
    EXPECT_EQ(hits.size(), 40U);
}

TEST_P(Shots, FallAndExpire) {
    pool.launch({.gravity = 10.0f}, {}, {}, unit_x);
    fly(120);
    EXPECT_TRUE(within(0.01f, pool[0].position, {300, -20, 0}));
    fly(61);
    EXPECT_EQ(pool.size(), 0U);
}

TEST(ProjectilePool, ReusesTheOldestWhenFull) {
    ProjectilePool pool(3);
    for (std::uint32_t style = 0; style < 5; ++style) {
        pool.launch({}, {.style = style}, {}, unit_x);
    }
    pool.launch({}, {}, {}, Vec3{});
    ASSERT_EQ(pool.size(), 3U);
    EXPECT_EQ(pool[0].shooter.style, 2U);
    EXPECT_EQ(pool[2].shooter.style, 4U);
}

TEST(Weapon, KeepsItsRateAtEveryTickAndAlternatesMuzzles) {
    const std::array<Position, 2> muzzles{{{-1, 0, 0}, {1, 0, 0}}};
    for (const int rate : {7, 30, 60, 144}) {
        ProjectilePool pool;
        WeaponState state;
        EventBuffer<ShotFired, 64> fired;
        for (int tick = 0; tick < 5 * rate; ++tick) {
            step({}, {true, muzzles, {0, 0, -9}}, 1.0f / static_cast<float>(rate), state, pool, fired);
        }
        ASSERT_EQ(fired.size(), 50U) << rate;
        EXPECT_EQ(fired[49].position, muzzles[1]);
    }
}

TEST(Weapon, ScattersPelletsAndCoolsDown) {
    const std::array<Position, 1> muzzles{};
    ProjectilePool pool;
    WeaponState state;
    EventBuffer<ShotFired> fired;
    for (int tick = 0; tick <= 48; ++tick) {
        EXPECT_EQ(pool.size(), tick == 0 ? 0U : 8U);
        step({.cooldown = 0.8f, .pellets = 8, .spread = 6.0f}, {true, muzzles, {0, 0, -9}}, dt, state, pool, fired);
    }
    ASSERT_EQ(pool.size(), 16U);
    float widest = 0.0f;
    for (std::size_t index = 0; index < pool.size(); ++index) {
        widest = std::max(widest, degrees(angle_between(pool[index].velocity, -unit_z)));
    }
    EXPECT_GT(widest, 4.0f);
    EXPECT_LE(widest, 6.0f);
}

TEST(Turret, KeepsToItsRateAndPitchLimits) {
    const TurretSettings settings{.turn_rate = 90.0f, .max_pitch = 20.0f};
    TurretState state;
    EXPECT_GT(step(settings, {}, {-10, 10, 0}, 0.5f, state).error, 0.5f);
    EXPECT_NEAR(degrees(state.yaw), 45.0f, 0.01f);
    EXPECT_NEAR(degrees(state.pitch), 20.0f, 0.01f);
    EXPECT_TRUE(test::failed_with(validate(TurretSettings{.min_pitch = 50.0f, .max_pitch = 0.0f}), "min_pitch"));
}

TEST(Turret, LeadsAMovingTarget) {
    EXPECT_TRUE(within(1e-3f, lead_target({}, 50.0f, {0, 0, -40}, {30, 0, 0}), {30, 0, -40}));
    EXPECT_EQ(lead_target({}, 10.0f, {0, 0, -40}, {0, 0, -30}), (Position{0, 0, -40}));
}

TEST(CombatSettings, PassByDefaultAndNameTheFieldAtFault) {
    const auto expect_refusal = []<class Settings>(const Settings& bad, const char* field) {
        EXPECT_TRUE(test::succeeded(validate(Settings{})));
        EXPECT_TRUE(test::failed_with(validate(bad), field));
    };
    expect_refusal(HealthSettings{.max_health = 0.0f}, "max_health");
    expect_refusal(LockSettings{.max_locks = 17}, "max_locks");
    expect_refusal(ProjectileSettings{.lifetime = 0.0f}, "lifetime");
    expect_refusal(ProximitySettings{.exit_margin = -1.0f}, "exit_margin");
    expect_refusal(WeaponSettings{.projectile = {.speed = -1.0f}}, "projectile.speed");
}

TEST(CombatEvents, HaveNamesUpToTheLast) {
    EXPECT_EQ(name_of(LockEvent::Type::released), "released");
    EXPECT_EQ(name_of(MissionEvent::Type::defeat), "defeat");
    EXPECT_EQ(name_of(ProximityEvent::exited), "exited");
}

}  // namespace
}  // namespace gambol::combat
