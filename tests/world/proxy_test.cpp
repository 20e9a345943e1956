// Conformance: a character's proxy, on every back end that simulates bodies.

#include <gambol/character/parkour.hpp>
#include <gambol/core/random.hpp>
#include <gambol/world/queries.hpp>

#include "support/allocations.hpp"
#include "support/geometry_log.hpp"
#include "support/walker.hpp"

namespace gambol::test {
namespace {

/// A character with a proxy, stepped by `tick_all`.
struct Embodied {
    Embodied(const Scene& scene, const Position& position) {
        state.body.pose.position = position;
        proxy = *scene.stage().add_proxy(settings.body, state.body);
    }

    [[nodiscard]] const Position& position() const { return state.body.pose.position; }
    void follow() { proxy->follow(settings.body, state.body); }

    parkour::Settings settings;
    character::Input input;
    parkour::State state;
    character::Cache cache;
    std::unique_ptr<app::Proxy> proxy;
};

class Proxies : public BackendTest {
protected:
    void tick_all(std::initializer_list<Embodied*> characters, int ticks = 1) {
        for (; ticks > 0; --ticks) {
            stage().step(dt);
            std::vector<Impulse> impulses;
            for (Embodied* each : characters) {
                EventBuffer<character::Event> events;
                EventBuffer<parkour::Event> moves;
                const character::Output output =
                    parkour::step(each->settings, each->input, world(), dt, each->state, each->cache, events, moves)
                        .body;
                impulses.insert(impulses.end(), output.impulses.begin(), output.impulses.end());
            }
            for (const Impulse& impulse : impulses) {
                stage().apply(impulse);
            }
            for (Embodied* each : characters) {
                each->follow();
            }
        }
    }

    [[nodiscard]] double top_at(double x, double z) const {
        return world().cast_ray({{x, 5, z}, {0, -10, 0}}, {}).value().point.y;
    }

    /// One tick. Returns what `follow` added to the velocity.
    Vec3 shove_in_tick(Embodied& player) {
        stage().step(dt);
        EventBuffer<character::Event> events;
        character::State& state = player.state.body;
        const character::Output output =
            character::step(player.settings.body, player.input, world(), dt, state, player.cache, events);
        std::ranges::for_each(output.impulses, [&](const Impulse& impulse) { stage().apply(impulse); });
        const Vec3 velocity = state.velocity;
        player.follow();
        return state.velocity - velocity;
    }

    /// A ball at chest height, `range` metres from `target`, that flies straight at it.
    BodyId throw_ball(const Position& target, Vec3 velocity, float mass, float range) {
        return add(
            {.collider = {SphereShape{0.1f}, {target + unit_y - normalized(velocity) * range}, {.friction = 0.0f}},
             .motion = Motion::dynamic,
             .mass = mass,
             .linear_velocity = velocity});
    }

    float dt = 1.0f / 60.0f;
};
GAMBOL_ON_DYNAMIC_BACKENDS(Proxies);

TEST_P(Proxies, AreCharactersWithTheirMassAndGoWithTheirOwner) {
    add_floor();
    Embodied player(*this, {3, 0, 1});
    player.settings.body.mass = 65.0f;
    tick_all({&player}, 2);
    const BodyId id = player.state.body.proxy;
    const Collider collider = world().find(id).value();
    EXPECT_EQ(collider.motion, Motion::character);
    EXPECT_EQ(collider.mass, 65.0f);
    EXPECT_EQ(collider.pose.position, player.position());
    EXPECT_EQ(deepest_overlap(world(), {3, 1, 1}, {.radius = 0.1f}).value().body, id);
    EXPECT_EQ(count_allocations([&] { player.follow(); }), 0U);
    player.proxy.reset();
    EXPECT_FALSE(world().find(id));
    EXPECT_NEAR(top_at(3, 1), 0.0, 1e-4);
}

TEST_P(Proxies, FollowACrouchAndAChangeOfParts) {
    add_floor();
    Embodied player(*this, {});
    tick_all({&player}, 5);
    EXPECT_NEAR(top_at(0, 0), 1.81, 0.005);
    player.input.crouch = true;
    tick_all({&player}, 30);
    EXPECT_NEAR(top_at(0, 0), 1.01, 0.005);

    player.settings.body.parts = {{{-1, 1, 0}, {1, 1, 0}, 0.2f}, {{0, 0.4f, 0}, {0, 0.4f, 0}, 0.4f}};
    player.state.body.pose.rotation = from_axis_angle(unit_y, pi / 2);
    tick_all({&player});
    EXPECT_EQ(GeometryLog(world(), player.state.body.proxy).rounds.size(), 2U);
    EXPECT_NEAR(top_at(0, 0.9), 1.21, 0.005);
    EXPECT_NEAR(top_at(0.9, 0), 0.0, 1e-4);
}

TEST_P(Proxies, AreRefusedBadSettingsAndStayPutForABadPose) {
    character::State state;
    EXPECT_TRUE(failed_with(stage().add_proxy({.radius = -1.0f}, state), "radius"));
    Embodied player(*this, {1, 2, 3});
    player.state.body.pose.position.x = std::numeric_limits<double>::quiet_NaN();
    EXPECT_TRUE(failed_with(stage().add_proxy({}, player.state.body), "pose"));
    player.follow();
    EXPECT_EQ(pose_of(player.state.body.proxy).position, (Position{1, 2, 3}));
}

TEST_P(Proxies, NeverCollideWithTheirOwner) {
    Scene bare(GetParam());
    for (Scene* scene : {static_cast<Scene*>(this), &bare}) {
        scene->add_floor();
        scene->add_block({-9, 0, -9}, {9, 0.3, -1});
        scene->add_block({1, 0, -9}, {2, 3, 9});
    }
    Embodied with(*this, {});
    Walker without(bare);
    Random random{7};
    for (int tick = 0; tick < 600; ++tick) {
        if (tick % 20 == 0) {
            with.input = {.move = heading(random.between(0, 360)), .crouch = random.chance(0.3f)};
        }
        with.input.jump = random.chance(0.02f);
        without.input = with.input;
        tick_all({&with});
        without.step();
        ASSERT_EQ(with.position(), without.position()) << tick;
    }
}

TEST_P(Proxies, BlockOthersInAnyOrderOfSteppingAndAreNotClimbed) {
    add_floor();
    std::vector<Position> ends;
    for (const bool swapped : {false, true}) {
        Embodied runner(*this, {0, 0, 3});
        Embodied mate(*this, {});
        mate.input.crouch = true;
        mate.settings.body.mass = 1000.0f;  // Heavy enough that a dynamic body would be climbed.
        runner.input.move = -unit_z;
        for (int tick = 0; tick < 120; ++tick) {
            runner.input.traverse = tick % 5 == 0;
            swapped ? tick_all({&mate, &runner}) : tick_all({&runner, &mate});
            ASSERT_LT(runner.position().y, 0.05) << tick;
            ASSERT_GT(distance(runner.position(), mate.position()), 0.59f) << tick;
        }
        EXPECT_LT(distance(runner.position(), mate.position()), 0.7f);
        ends.push_back(runner.position());
    }
    EXPECT_EQ(ends[0], ends[1]);
}

TEST_P(Proxies, StayApartOnAFastTrainAndLeaveItsCargoAlone) {
    constexpr Vec3 speed{30, 0, 0};
    const BodyId train = add_platform({0, -0.5, 0}, {20, 1, 4}, speed);
    const BodyId cargo = add({.collider = {BoxShape{}, {{-0.85, 0.5, 0}}},
                              .motion = Motion::dynamic,
                              .mass = 10.0f,
                              .linear_velocity = speed});
    Embodied behind(*this, {0, 0.01, 0});
    Embodied ahead(*this, {0.65, 0.01, 0});
    for (Embodied* each : {&behind, &ahead}) {
        each->state.body.velocity = each->state.body.base_velocity = speed;
        each->follow();
    }
    tick_all({&behind, &ahead}, 30);
    const Vec3 place = behind.position() - pose_of(train).position;
    tick_all({&behind, &ahead}, 60);
    EXPECT_TRUE(within(0.01f, behind.position() - pose_of(train).position, place));
    EXPECT_NEAR(ahead.position().x - behind.position().x, 0.65, 0.01);
    EXPECT_NEAR(world().find(cargo).value().linear_velocity.x, speed.x, 0.05f);
}

TEST_P(Proxies, StopABulletThatWouldPassBetweenTwoSteps) {
    add_floor();
    Embodied player(*this, {});
    const BodyId bullet = add({.collider = {SphereShape{0.05f}, {{-7.5, 1, 0}}},
                               .motion = Motion::dynamic,
                               .mass = 0.02f,
                               .linear_velocity = {300, 0, 0}});
    tick_all({&player}, 4);
    EXPECT_LT(pose_of(bullet).position.x, 0.0);
    tick_all({&player}, 30);
    EXPECT_LT(std::abs(player.position().x), 0.1);
}

TEST_P(Proxies, PassOnTheMomentumOfAFastBodyOnce) {
    add_floor();
    stage().set_gravity({});
    Random random{21};
    for (int trial = 0; trial < 120; ++trial) {
        dt = trial % 3 == 0 ? 1.0f / 30.0f : 1.0f / 60.0f;
        Embodied player(*this, {});
        player.settings.body.braking = 0.0f;
        tick_all({&player}, 2);
        const Vec3 direction = heading(random.between(0, 360));
        const float mass = std::array{0.5f, 5.0f, 40.0f, 200.0f}[trial % 4];
        const float speed = random.between(15.0f, mass < 10.0f ? 200.0f : 40.0f);
        const float range = random.between(0.6f, 3.0f);
        const BodyId ball = throw_ball(player.position(), direction * speed, mass, range);
        tick_all({&player}, 16);
        const float inelastic = mass * speed / (mass + player.settings.body.mass);
        const float gained = dot(player.state.body.velocity, direction);
        EXPECT_GT(gained, 0.9f * inelastic) << trial << ": " << mass << " kg at " << speed;
        // The controller makes a light body bounce, which gives up to twice as much.
        EXPECT_LT(gained, (mass < 10.0f ? 2.0f : 1.05f) * inelastic) << trial << ": " << mass << " kg at " << speed;
        const float ball_speed = dot(world().find(ball).value().linear_velocity, direction);
        EXPECT_NEAR(player.settings.body.mass * gained + mass * ball_speed, mass * speed, 0.1f * mass * speed) << trial;
        stage().remove(ball);
    }
}

TEST_P(Proxies, PassOnAHitAgainstTheWalkAndFromABodyThatIsGoneUnlessPushingIsOff) {
    add_floor();
    for (const bool push_bodies : {true, false}) {
        Embodied player(*this, {});
        player.settings.body.push_bodies = push_bodies;
        player.input.move = unit_x;
        tick_all({&player}, 60);
        const float walk = player.state.body.velocity.x;
        const BodyId ball = throw_ball(player.position(), {-200, 0, 0}, 0.5f, 0.6f);
        stage().step(dt);
        stage().remove(ball);  // As a game does with a projectile that has hit something.
        EventBuffer<character::Event> events;
        character::step(player.settings.body, player.input, world(), dt, player.state.body, player.cache, events);
        player.follow();
        const float inelastic = 0.5f * (200.0f + walk) / (0.5f + player.settings.body.mass);
        EXPECT_NEAR(player.state.body.velocity.x, push_bodies ? walk - inelastic : walk, 0.1f * inelastic);
    }
}

TEST_P(Proxies, AddNothingToASlowPush) {
    add_floor();
    Random random{22};
    for (int trial = 0; trial < 20; ++trial) {
        dt = trial % 2 == 0 ? 1.0f / 30.0f : 1.0f / 60.0f;
        const float speed = random.between(0.5f, 6.0f);
        const float mass = random.between(100.0f, 2000.0f);
        const BodyId lorry = add({.collider = {BoxShape{splat(2.0f)}, {{-1.5, 1, 0}}, {.friction = 0.0f}},
                                  .motion = Motion::dynamic,
                                  .mass = mass,
                                  .linear_velocity = {speed, 0, 0}});
        Embodied player(*this, {});
        for (int tick = 0; tick < 60; ++tick) {
            // The first contact may fall within a physics step, and is then a hit.
            const bool was_moving = player.position().x > 0.01;
            ASSERT_TRUE(shove_in_tick(player) == Vec3{} || !was_moving) << trial << ", tick " << tick;
            ASSERT_LT(player.state.body.velocity.x, 1.01f * speed * mass / (mass + player.settings.body.mass)) << trial;
        }
        EXPECT_GT(player.position().x, 0.0) << trial;
        stage().remove(lorry);
    }
}

TEST_P(Proxies, TakeNoShoveFromSlopesWallsOrCratesThatTheirOwnerPushes) {
    add_floor();
    add_box({0, 0, -7}, {4, 1, 8}, from_axis_angle(unit_x, radians(10)));
    add_block({-9, 0, -12}, {9, 9, -11});
    add_block({9, 0, -6}, {11, 3, -5});
    Random random{24};
    for (int trial = 0; trial < 12; ++trial) {
        dt = trial % 3 == 0 ? 1.0f / 30.0f : 1.0f / 60.0f;
        const double x = 10.0 * (trial % 2);
        const BodyId crate = add_crate({x, 0.4, -2}, splat(0.8f), random.between(2.0f, 20.0f));
        Embodied player(*this, {x, 0, 0});
        player.input.move = -unit_z;
        for (int tick = 0; tick < 150; ++tick) {
            ASSERT_EQ(shove_in_tick(player), Vec3{}) << trial << ", tick " << tick;
        }
        EXPECT_LT(player.position().z, -3.0);
        stage().remove(crate);
    }
}

TEST_P(Proxies, RollBackAHitFromAnyTickBitForBit) {
    add_floor();
    Random random{23};
    for (int trial = 0; trial < 30; ++trial) {
        Embodied player(*this, {});
        tick_all({&player}, 2);
        const Vec3 velocity = heading(random.between(0, 360)) * 90.0f;
        const BodyId ball = throw_ball(player.position(), velocity, 3.0f, random.between(2.0f, 4.0f));
        tick_all({&player}, trial % 5);
        const app::Stage::Snapshot physics = stage().save();
        const parkour::State before = player.state;
        const auto replay = [&](int ticks) {
            stage().restore(physics);
            player.state = before;
            player.follow();
            EXPECT_EQ(hash_fields(player.state), hash_fields(before)) << trial;
            tick_all({&player}, ticks);
            return hash_fields(player.state, hash_fields(pose_of(ball)));
        };
        tick_all({&player}, 12);
        const std::uint64_t first = hash_fields(player.state, hash_fields(pose_of(ball)));
        EXPECT_GT(dot(to_vec3(player.position()), normalized(velocity)), 0.1f) << trial;
        replay(1 + random.below(3));
        EXPECT_EQ(replay(12), first) << trial;
        stage().remove(ball);
    }
}

TEST_P(Proxies, PushNoHarderThanTheirOwnerAndStopNoLorry) {
    add_floor();
    const BodyId light = add_crate({0, 0.5, -2}, splat(1.0f), 10.0f);
    const BodyId heavy = add_crate({10, 0.5, -2}, splat(1.0f), 1000.0f);
    const BodyId lorry = add({.collider = {BoxShape{splat(2.0f)}, {{20, 1, -3}}, {.friction = 0.0f}},
                              .motion = Motion::dynamic,
                              .mass = 2000.0f,
                              .linear_velocity = {0, 0, 5}});
    Embodied first(*this, {});
    Embodied second(*this, {10, 0, 0});
    Embodied struck(*this, {20, 0, 0});
    first.input.move = second.input.move = -unit_z;
    tick_all({&first, &second, &struck}, 120);
    EXPECT_LT(pose_of(light).position.z, -5.0);
    EXPECT_GT(world().find(light).value().linear_velocity.z, -4.5f);
    EXPECT_NEAR(pose_of(heavy).position.z, -2.0, 0.05);
    EXPECT_GT(world().find(lorry).value().linear_velocity.z, 2.5f);
    EXPECT_GT(struck.position().z, 3.0);
}

TEST_P(Proxies, RollBackWithTheStateAndTheStage) {
    add_floor();
    Random random{11};
    std::array<BodyId, 6> crates;
    for (int index = 0; index < 6; ++index) {
        crates[index] = add_crate({index * 0.7 - 2.0, 0.3, -1.0 - index % 2}, splat(0.6f), 5.0f);
    }
    Embodied player(*this, {});
    const auto play = [&](Random script) {
        for (int stretch = 0; stretch < 4; ++stretch) {
            const Vec3 to_crate = pose_of(crates[script.below(6)]).position - player.position();
            player.input = {.move = normalized(flatten(to_crate, unit_y)), .crouch = script.chance(0.5f)};
            tick_all({&player}, 10);
        }
        std::uint64_t hash = hash_fields(player.state);
        for (const BodyId crate : crates) {
            hash = hash_fields(pose_of(crate), hash);
        }
        return hash;
    };
    for (int round = 0; round < 8; ++round) {
        const Random script{random.bits()};
        const app::Stage::Snapshot physics = stage().save();
        const parkour::State before = player.state;
        const std::uint64_t first = play(script);
        stage().restore(physics);
        player.state = before;
        player.follow();
        ASSERT_EQ(play(script), first) << round;
    }
}

}  // namespace
}  // namespace gambol::test
