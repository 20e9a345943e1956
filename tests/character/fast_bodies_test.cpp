// Dynamic bodies that are fast enough to pass right through a character in one tick.

#include <algorithm>
#include <array>

#include <gambol/character/crowd.hpp>
#include <gambol/core/fields.hpp>
#include <gambol/core/random.hpp>

#include "support/allocations.hpp"
#include "support/walker.hpp"

namespace gambol::test {
namespace {

using character::EventType;

class FastBodies : public BackendTest {
protected:
    FastBodies() {
        add_floor();
        stage().set_gravity({});
    }

    BodyId launch(const Position& from, Vec3 velocity, float mass = 0.5f, const Shape& shape = SphereShape{0.05f}) {
        return add({.collider = {shape, {from}}, .motion = Motion::dynamic, .mass = mass, .linear_velocity = velocity});
    }
    [[nodiscard]] Vec3 velocity_of(BodyId body) const { return world().find(body).value().linear_velocity; }

    /// Steps the walker alone, as if the engine had just left the bodies as they are. Returns the number of hits.
    int hits_in_one_step(Walker& walker) const {
        EventBuffer<character::Event> events;
        walker.output = step(walker.settings, walker.input, world(), walker.dt, walker.state, *walker.cache, events);
        return static_cast<int>(std::ranges::count(events, EventType::hit, &character::Event::type));
    }

    Random random{21};
};
GAMBOL_ON_DYNAMIC_BACKENDS(FastBodies);

TEST_P(FastBodies, HitOnceAndExchangeMomentumAtAnySpeedAndTickRate) {
    for (int trial = 0; trial < 120; ++trial) {
        Walker walker(*this);
        walker.dt = trial % 3 == 0 ? 1.0f / 30.0f : 1.0f / 60.0f;
        walker.settings.braking = 0.0f;
        walker.run(0.1f);  // It comes to rest, and skips its steps.
        const Vec3 direction = heading(random.between(0.0f, 360.0f));
        const float speed = random.between(40.0f, mover::max_detected_speed);
        const float mass = trial % 4 == 0 ? random.between(20.0f, 60.0f) : random.between(0.05f, 2.0f);
        const Position from = Position{0.0, 1.0, 0.0} - direction * (speed * walker.dt + random.between(0.5f, 8.0f));
        const BodyId ball = launch(from, direction * speed, mass);
        SCOPED_TRACE(testing::Message() << "trial " << trial << ", " << mass << " kg at " << speed);
        ASSERT_LT(walker.run_until(0.3f, [&] { return walker.count(EventType::hit) > 0; }), 1.0f);

        const character::Event hit = walker.last(EventType::hit);
        EXPECT_EQ(hit.body, ball);
        EXPECT_NEAR(hit.speed, speed, 0.03f * speed);
        EXPECT_TRUE(within(0.01f, hit.normal, direction));
        const float shove = dot(walker.state.velocity, direction);
        const float left = dot(velocity_of(ball), direction);
        EXPECT_LE(left, shove + 0.01f);
        EXPECT_NEAR(shove * walker.settings.mass + left * mass, speed * mass, 0.03f * speed * mass);
        walker.run(0.1f);
        EXPECT_EQ(walker.count(EventType::hit), 1);
        stage().remove(ball);
    }
}

TEST_P(FastBodies, ShoveOnceAndRollBackWithOrWithoutAProxyAndContinuousCollisionDetection) {
    for (int trial = 0; trial < 360; ++trial) {
        Walker walker(*this);
        walker.dt = trial % 3 == 0 ? 1.0f / 30.0f : 1.0f / 60.0f;
        walker.settings.braking = 0.0f;
        const std::unique_ptr<app::Proxy> proxy =
            trial % 5 == 0 ? nullptr : *stage().add_proxy(walker.settings, walker.state);
        const auto follow = [&] {
            if (proxy) {
                proxy->follow(walker.settings, walker.state);
            }
        };
        walker.run(0.1f, follow);

        const Vec3 direction = heading(random.between(0.0f, 360.0f));
        const float mass = std::array{0.05f, 0.5f, 5.0f, 40.0f}[random.below(4)];
        const float speed = random.between(5.0f, trial % 2 == 0 ? 60.0f : mover::max_detected_speed);
        const float range = 0.6f + speed * walker.dt * random.between(1.0f, 2.0f);
        const app::BodyDescription description{
            .collider = {SphereShape{random.between(0.05f, 0.15f)}, {Position{0.0, 1.0, 0.0} - direction * range}},
            .motion = Motion::dynamic,
            .mass = mass,
            .linear_velocity = direction * speed,
            .restitution = 0.8f * static_cast<float>(random.below(2)),
            .continuous = random.below(3) == 0};
        const BodyId ball = add(description);
        SCOPED_TRACE(testing::Message() << "trial " << trial << ", " << mass << " kg at " << speed);
        const app::Stage::Snapshot physics = stage().save();
        const character::State before = walker.state;
        walker.run(0.2f, follow);

        const float inelastic = mass * speed / (mass + walker.settings.mass);
        const float shove = dot(walker.state.velocity, direction);
        const bool bounces = description.restitution > 0.0f || mass < 0.25f * walker.settings.mass;
        EXPECT_GT(shove, 0.9f * inelastic);
        EXPECT_LT(shove, (bounces ? 2.0f : 1.05f) * inelastic);
        EXPECT_LE(walker.count(EventType::hit), 1);
        EXPECT_NEAR(shove * walker.settings.mass + dot(velocity_of(ball), direction) * mass, speed * mass,
                    0.1f * speed * mass);

        const std::uint64_t first = hash_fields(walker.state);
        stage().restore(physics);
        walker.state = before;
        follow();
        walker.run(0.2f, follow);
        EXPECT_EQ(hash_fields(walker.state), first);
        stage().remove(ball);
    }
}

TEST_P(FastBodies, HitARunnerOnceOffCentreAndMissItWhenTheyPassBy) {
    for (int trial = 0; trial < 200; ++trial) {
        Walker walker(*this);
        walker.input = {.move = unit_x * (trial % 2 == 0 ? 1.0f : -1.0f), .sprint = true};
        walker.run(0.35f);
        const bool misses = trial % 5 == 0;
        const float aside = misses ? random.between(0.37f, 0.6f) : random.between(-0.3f, 0.3f);
        const Position from = walker.position() + Vec3{-random.between(4.0f, 9.0f), 1.0f, aside};
        const BodyId ball = launch(from, unit_x * random.between(40.0f, 190.0f), 0.05f);
        walker.run(0.3f);
        EXPECT_EQ(walker.count(EventType::hit), misses ? 0 : 1) << "trial " << trial << ", " << aside << " m aside";
        stage().remove(ball);
    }
}

TEST_P(FastBodies, ThatBounceOffARunnersProxyInAnEarlySubstepShoveIt) {
    for (int trial = 0; trial < 60; ++trial) {
        Walker walker(*this);
        walker.dt = 1.0f / 30.0f;
        walker.input.move = -unit_x;
        const std::unique_ptr<app::Proxy> proxy = *stage().add_proxy(walker.settings, walker.state);
        const auto follow = [&] { proxy->follow(walker.settings, walker.state); };
        walker.run(0.3f, follow);
        const float before = walker.state.velocity.x;
        const float speed = random.between(8.0f, 15.0f);
        const BodyId ball =
            add({.collider = {SphereShape{0.05f}, {walker.position() + Vec3{-random.between(1.0f, 2.0f), 1.0f, 0.0f}}},
                 .motion = Motion::dynamic,
                 .mass = 2.0f,
                 .linear_velocity = unit_x * speed,
                 .restitution = 0.9f});
        float slowest = before;
        walker.run(0.2f, [&] {
            follow();
            slowest = std::max(slowest, walker.state.velocity.x);
        });
        // A hit that the step itself resolves is reported, but the walk makes up for its shove at once.
        const float inelastic = 2.0f * (speed - before) / (2.0f + walker.settings.mass);
        EXPECT_TRUE(slowest - before > 0.9f * inelastic || walker.count(EventType::hit) == 1) << "trial " << trial;
        stage().remove(ball);
    }
}

TEST_P(FastBodies, NameThePartAndThePointThatTheyHit) {
    Walker walker(*this, {0.0, 3.0, 0.0});
    walker.state.mode = character::Mode::flying;
    walker.settings.parts = {{{0, 0, -1}, {0, 0, 1}, 0.3f}, {{-2, 0, 0}, {2, 0, 0}, 0.05f}};
    walker.step();
    launch({1.5, 3.0, -0.75}, unit_z * 30.0f, 0.1f, BoxShape{splat(0.1f)});
    walker.step();
    EXPECT_EQ(walker.last(EventType::hit).part, 1);
    EXPECT_TRUE(within(0.08f, walker.last(EventType::hit).point, {1.5, 3.0, -0.05}));
}

TEST_P(FastBodies, HitACharacterWithAWallBehindItAndNotOneBehindAWall) {
    add_block({0.5, 0.0, -5.0}, {0.6, 3.0, 5.0});
    for (int trial = 0; trial < 80; ++trial) {
        Walker walker(*this);
        walker.step();
        const float side = trial % 2 == 0 ? -1.0f : 1.0f;
        const BodyId ball = launch({side * random.between(4.0f, 8.0f), 1.0, 0.0},
                                   unit_x * (-side * random.between(40.0f, 190.0f)), 0.05f);
        walker.run(0.3f);
        EXPECT_EQ(walker.count(EventType::hit), side < 0.0f ? 1 : 0) << "trial " << trial;
        stage().remove(ball);
    }
}

TEST_P(FastBodies, ThatRicochetOffTheFarSideOfAWallHitNobody) {
    Walker walker(*this);
    walker.step();
    launch({1.5, 1.0, 0.0}, unit_x * 150.0f);
    const BodyId wall = add_block({0.5, 0.0, -5.0}, {0.6, 3.0, 5.0});
    EXPECT_EQ(hits_in_one_step(walker), 0);
    stage().remove(wall);
    EXPECT_EQ(hits_in_one_step(walker), 1);
}

TEST_P(FastBodies, DoNotHitTheCharacterThatFiresThem) {
    for (int trial = 0; trial < 40; ++trial) {
        Walker walker(*this);
        walker.step();
        const bool is_after_physics = trial % 2 == 0;
        const double muzzle = random.between(is_after_physics ? 0.4f : -0.3f, 1.3f);
        const BodyId ball = launch({muzzle, 1.2, 0.0}, unit_x * random.between(60.0f, 190.0f));
        if (is_after_physics) {
            EXPECT_EQ(hits_in_one_step(walker), 0) << "trial " << trial;
        }
        walker.run(0.1f);
        EXPECT_EQ(walker.count(EventType::hit), 0) << "trial " << trial;
        stage().remove(ball);
    }
}

TEST_P(FastBodies, DoNotHitTheCharacterThatKicksThem) {
    for (int trial = 0; trial < 20; ++trial) {
        Walker walker(*this);
        walker.dt = 1.0f / 30.0f;
        walker.step();
        constexpr float ball_radius = 0.11f;
        const Vec3 direction = heading(random.between(0.0f, 360.0f));
        const float touching = walker.settings.radius + ball_radius + random.between(0.0f, walker.settings.skin);
        const BodyId ball = launch(Position{0.0, 0.4, 0.0} + direction * touching,
                                   direction * random.between(25.0f, 60.0f), 0.45f, SphereShape{ball_radius});
        EXPECT_EQ(hits_in_one_step(walker), 0) << "trial " << trial;
        EXPECT_TRUE(walker.output.impulses.empty()) << "trial " << trial;
        stage().remove(ball);
    }
}

TEST_P(FastBodies, ThatRideTheSameTrainAreOnlyPushed) {
    stage().set_gravity({0.0f, -9.81f, 0.0f});
    for (int trial = 0; trial < 12; ++trial) {
        const Vec3 velocity = unit_x * random.between(10.0f, 50.0f);
        const BodyId train = add_platform({0.0, 4.5, 0.0}, {30.0f, 1.0f, 8.0f}, velocity);
        Walker walker(*this, {0.0, 5.01, 0.0});
        walker.run(0.1f);
        // It walks toward the rear, into a light crate that stands against the rear wall.
        const Position feet = walker.position();
        const BodyId wall = add_platform(feet + Vec3{-2.31f, 1.0f, 0.0f}, {1.0f, 2.0f, 8.0f}, velocity);
        const BodyId crate = add({.collider = {BoxShape{splat(0.8f)}, {feet + Vec3{-1.4f, 0.39f, 0.0f}}},
                                  .motion = Motion::dynamic,
                                  .mass = random.between(5.0f, 15.0f),
                                  .linear_velocity = velocity,
                                  .continuous = false});
        walker.input.move = -unit_x;
        double nearest = 1.0;
        walker.run(1.0f, [&] { nearest = std::min(nearest, walker.position().x - pose_of(crate).position.x); });
        EXPECT_EQ(walker.count(EventType::hit), 0) << "trial " << trial;
        EXPECT_NEAR(nearest, 0.4f + walker.settings.radius, 0.02) << "trial " << trial;
        for (const BodyId body : {train, wall, crate}) {
            stage().remove(body);
        }
    }
}

TEST_P(FastBodies, AreCountedWithAProxyOnlyIfTheyPassedThroughIt) {
    Walker walker(*this);
    const Result<std::unique_ptr<app::Proxy>> proxy = stage().add_proxy(walker.settings, walker.state);
    ASSERT_TRUE(succeeded(proxy));
    walker.step();
    // The first two have bounced off the proxy, and the last has missed it for want of continuous collision detection.
    for (const double x : {0.34, 0.37, 1.5}) {
        const BodyId ball = launch({x, 1.0, 0.0}, unit_x * 150.0f, 0.05f);
        EXPECT_EQ(hits_in_one_step(walker), x > 0.5 ? 1 : 0) << x;
        stage().remove(ball);
    }
}

TEST_P(FastBodies, AreStoppedByTheFirstOfARowOfCharacters) {
    character::Crowd crowd(world());
    const character::Settings settings;
    std::array<character::State, 2> states{{{.pose = {{0.0, 0.01, 0.0}}}, {.pose = {{0.8, 0.01, 0.0}}}}};
    const auto cache = std::make_unique<character::Cache>();
    std::array<std::size_t, 2> impulses{};
    const auto tick = [&] {
        for (std::uint32_t member = 0; member < 2; ++member) {
            crowd.place(member, settings, states[member]);
        }
        crowd.index();
        for (std::uint32_t member = 0; member < 2; ++member) {
            EventBuffer<character::Event> events;
            const character::Input input{.self = character::Crowd::id_of(member)};
            impulses[member] =
                step(settings, input, crowd, 1.0f / 60.0f, states[member], *cache, events).impulses.size();
        }
    };
    tick();
    launch({1.5, 1.0, 0.0}, unit_x * 150.0f);
    EXPECT_EQ(count_allocations(tick), 0U);
    EXPECT_EQ(impulses[0], 1U);
    EXPECT_EQ(impulses[1], 0U);
}

}  // namespace
}  // namespace gambol::test
