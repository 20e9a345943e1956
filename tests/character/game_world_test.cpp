// What a game's own world holds beside plain ground: caves, belts, thrown things, hinges and heaps of triggers.

#include <algorithm>

#include <gambol/core/random.hpp>

#include "support/walker.hpp"

namespace gambol::test {
namespace {

using character::EventType;

class GameWorld : public BackendTest {
protected:
    /// A ball that will reach the middle of a walker at the origin from `direction`, in no gravity.
    BodyId throw_ball(float mass, float radius, float speed, Vec3 direction, float from = 3.0f) {
        stage().set_gravity({});
        return add({.collider = {SphereShape{radius}, {Position{0.0, 1.0, 0.0} + direction * from}},
                    .motion = Motion::dynamic,
                    .mass = mass,
                    .linear_velocity = direction * -speed});
    }

    Random random{31};
};
GAMBOL_ON_EVERY_BACKEND(GameWorld);

TEST_P(GameWorld, ACellarUnderTerrainIsLeftAlone) {
    HeightFieldShape terrain{.side = 16, .heights = std::vector<float>(256, 0.0f)};
    terrain.heights[0] = -9.0f;
    add_shape(terrain, {{-8.0, 0.0, -8.0}});
    for (const double depth : {5.0, 2.2}) {
        const BodyId cellar = add_floor(-depth, 8.0f);
        Walker walker(*this, {0.0, -depth, 0.0});
        walker.input = {.move = unit_x, .jump = true};
        walker.run(0.7f, [&] { ASSERT_LT(walker.position().y, -1.8); });
        walker.input.move = {};
        walker.run(0.5f);
        EXPECT_EQ(walker.state.ground.body, cellar);
        stage().remove(cellar);
    }
}

TEST_P(GameWorld, ATunnelEntersAHillThroughAHole) {
    HeightFieldShape hill{.side = 16, .heights = std::vector<float>(256)};
    for (std::size_t sample = 0; sample < 256; ++sample) {
        const std::size_t x = sample % 16;
        const std::size_t z = sample / 16;
        hill.heights[sample] = x == 6 && (z == 7 || z == 8) ? HeightFieldShape::hole : x <= 6 ? 0.0f : 4.6f;
    }
    add_shape(hill, {{-6.0, 0.0, -7.5}});
    add_block({-1.5, -1.0, -2.0}, {8.0, 0.0, 2.0});
    Walker walker(*this, {-3.0, 0.0, 0.0});
    walker.input.move = unit_x;
    walker.run(2.0f, [&] { ASSERT_NEAR(walker.position().y, 0.01, 0.005); });
    EXPECT_GT(walker.position().x, 4.0);
}

TEST_P(GameWorld, ABeltCarriesItsRiderAsFarAsAWall) {
    for (int trial = 0; trial < 6; ++trial) {
        const Pose pose{{0.0, 10.0 * trial, 0.0},
                        from_euler({0.0f, random.between(-pi, pi), trial % 3 == 2 ? 0.2f : 0.0f})};
        const Vec3 velocity = right_of(pose.rotation) * 2.0f;
        // Games make a belt by a surface's velocity, or as a kinematic body that they put back on each tick.
        const bool put_back = trial % 2 == 1;
        const BodyId belt =
            add({.collider = {BoxShape{{30.0f, 0.2f, 4.0f}}, pose, {.velocity = put_back ? Vec3{} : unit_x * 2.0f}},
                 .motion = put_back ? Motion::kinematic : Motion::fixed,
                 .linear_velocity = put_back ? velocity : Vec3{}});
        add_shape(BoxShape{{1.0f, 6.0f, 4.0f}}, {to_world(pose, unit_x * 8.0f), pose.rotation});
        character::State state{.pose = {pose.position + unit_y * 0.13f}};
        const auto cache = std::make_unique<character::Cache>();
        const auto ride = [&](int ticks) {
            const Position start = state.pose.position;
            for (int tick = 0; tick < ticks; ++tick) {
                EventBuffer<character::Event> events;
                character::step({}, {}, world(), 1.0f / 60.0f, state, *cache, events);
            }
            return state.pose.position - start;
        };
        ride(6);
        EXPECT_TRUE(within(0.01f, ride(180), velocity * 3.0f)) << "trial " << trial;
        EXPECT_TRUE(within(1e-3f, state.velocity, velocity)) << "trial " << trial;
        ride(90);
        EXPECT_TRUE(within(1e-3f, ride(30), {})) << "trial " << trial;
        EXPECT_TRUE(within(1e-3f, state.velocity, {})) << "trial " << trial;
        EXPECT_TRUE(within(1e-3f, own_velocity(state), {})) << "trial " << trial;
        EXPECT_EQ(state.ground.body, belt);
    }
}

TEST_P(GameWorld, ARiderThatAWallHoldsBackReportsTheVelocityThatItHas) {
    for (int trial = 0; trial < 24; ++trial) {
        const double y = 10.0 * trial;
        const Vec3 velocity = heading(random.between(-50.0f, 50.0f)) * random.between(2.0f, 5.0f);
        if (trial % 2 == 0) {
            add_floor(y, 100.0f, {.velocity = velocity});
        } else {
            add_platform({0.0, y - 0.5, 0.0}, {100.0f, 1.0f, 100.0f}, velocity);
        }
        add_block({0.5, y + 0.05, -50.0}, {1.0, y + 3.0, 50.0});
        Walker walker(*this, {0.0, y, 0.0});
        // It stands, or walks too slowly to get away from the wall.
        walker.input.move = trial % 4 < 2 ? Vec3{} : heading(random.between(0.0f, 360.0f)) * 0.2f;
        walker.run(1.0f);
        const Position before = walker.position();
        walker.run(0.25f);
        EXPECT_TRUE(within(0.01f, walker.state.velocity, (walker.position() - before) / 0.25f)) << "trial " << trial;
        EXPECT_NEAR(walker.state.velocity.x, 0.0f, 0.01f) << "trial " << trial;
    }
}

TEST_P(GameWorld, TheGroundHasTheMaterialOfItsTriangle) {
    add_mesh({.vertices = {{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}, {9, 0, -9}},
              .triangles = {{0, 1, 2}, {0, 2, 3}},
              .materials = {{.material = 3}, {.friction = 0.02f, .material = 4}},
              .triangle_materials = {0, 1}});
    Walker walker(*this, {-2.0, 0.0, 0.0});
    walker.input.move = unit_x;
    walker.run(0.3f);
    EXPECT_EQ(walker.state.ground.surface.material, 3U);
    walker.run(0.5f);
    walker.input.move = {};
    walker.run(0.5f);
    EXPECT_EQ(walker.state.ground.surface.material, 4U);
    EXPECT_GT(walker.state.velocity.x, 2.5f);
}

TEST_P(GameWorld, ALightBallBouncesOffAndIsReported) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    for (int trial = 0; trial < 24; ++trial) {
        const float speed = trial == 0 ? 30.0f : random.between(2.0f, 35.0f);
        const Vec3 direction = heading(random.between(0.0f, 360.0f));
        const BodyId ball = throw_ball(0.1f, 0.1f, speed, direction, random.between(1.5f, 2.0f));
        Walker walker(*this);
        walker.run(1.0f);
        SCOPED_TRACE(speed);
        EXPECT_TRUE(within(0.005f, walker.position(), {0.0, 0.01, 0.0}));
        EXPECT_GT(dot(world().find(ball).value_or(Collider{}).linear_velocity, direction), 0.2f * speed);
        ASSERT_EQ(walker.count(EventType::hit), 1);
        EXPECT_EQ(walker.last(EventType::hit).body, ball);
        EXPECT_NEAR(walker.last(EventType::hit).speed, speed, 0.1f * speed);
        stage().remove(ball);
    }
}

TEST_P(GameWorld, ALightThingThatIsLetGoInsideTheBodyLeavesIt) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    for (const float speed : {0.0f, -1.0f, -8.0f}) {
        Walker walker(*this);
        walker.step();
        const BodyId ball = throw_ball(0.1f, 0.05f, speed, unit_x, 0.1f);
        walker.run(1.0f);
        // The last skin of the overlap is the body's to undo, and then it keeps a skin away.
        EXPECT_TRUE(within(2.0f * walker.settings.skin, walker.position(), {0.0, 0.01, 0.0})) << speed;
        EXPECT_GT(pose_of(ball).position.x, 0.35) << speed;
        stage().remove(ball);
    }
}

TEST_P(GameWorld, ALightCrateThatIsPushedAgainstAWallIsNotWalkedThrough) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    add_block({4.0, 0.0, -9.0}, {5.0, 3.0, 9.0});
    for (int trial = 0; trial < 16; ++trial) {
        const float mass = random.between(0.5f, 19.0f);
        const BodyId crate = add_crate({random.between(1.5f, 3.0f), 0.6, 0.0}, {1.0f, 1.2f, 4.0f}, mass);
        stage().set_velocity(crate, unit_x * (trial % 2 == 0 ? 0.0f : -random.between(1.0f, 6.0f)), {});
        Walker walker(*this);
        walker.input = {.move = unit_x, .sprint = trial % 4 < 2};
        walker.run(3.0f);
        EXPECT_LT(walker.position().x, pose_of(crate).position.x - 0.75) << mass << " kg, trial " << trial;
        stage().remove(crate);
    }
}

TEST_P(GameWorld, AHeavyBallShovesByItsMomentum) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    for (const float mass : {10.0f, 40.0f, 400.0f}) {
        const BodyId ball = throw_ball(mass, 0.4f, 8.0f, -unit_x);
        Walker walker(*this);
        walker.settings.braking = 1.0f;
        ASSERT_LT(walker.run_until(1.0f, [&] { return walker.count(EventType::hit) > 0; }), 1.0f);
        const float its_speed = world().find(ball).value_or(Collider{}).linear_velocity.x;
        EXPECT_NEAR(walker.state.velocity.x * walker.settings.mass + its_speed * mass, 8.0f * mass, 0.4f * mass);
        EXPECT_GE(walker.state.velocity.x, its_speed - 0.05f);
        stage().remove(ball);
    }
}

TEST_P(GameWorld, TheHeavierEndOfASeeSawGoesDown) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    double z = 0.0;
    for (const float plank_mass : {8.0f, 15.0f, 40.0f}) {
        for (const float crate_mass : {50.0f, 120.0f}) {
            z += 10.0;
            add_box({0.0, -0.5, z}, {9.0f, 1.0f, 9.0f});
            const BodyId plank = add({.collider = {BoxShape{{5.0f, 0.1f, 1.2f}}, {{0.0, 0.5, z}}},
                                      .motion = Motion::dynamic,
                                      .mass = plank_mass,
                                      .hinge = app::Hinge{}});
            add_crate({-2.0, 0.8, z}, splat(0.5f), crate_mass);
            Walker walker(*this, {2.0, 0.56, z});
            walker.run(3.0f);
            const float tilt = right_of(pose_of(plank).rotation).y;
            EXPECT_GT(crate_mass < walker.settings.mass ? -tilt : tilt, 0.15f) << plank_mass << ", " << crate_mass;
            EXPECT_EQ(walker.state.ground.body, plank);
        }
    }
}

TEST_P(GameWorld, AThinFastBodyOrTriggerIsNoticed) {
    add_floor();
    for (int trial = 0; trial < 16; ++trial) {
        // A back end may look for it another way once many bodies are in motion.
        for (int other = 0; other < 4; ++other) {
            add_platform({2.0 * other, 20.0 + trial, 0.0}, splat(0.5f), unit_z);
        }
        const float speed = random.between(45.0f, mover::max_detected_speed);
        const bool is_trigger = trial % 2 == 0;
        const BodyId blade = add_platform({-random.between(4.0f, 8.0f), 2.1, 0.0}, {0.02f, 4.0f, 4.0f}, unit_x * speed,
                                          {}, {.tags = is_trigger ? tag::trigger : 0});
        Walker walker(*this);
        walker.run(0.25f);
        SCOPED_TRACE(speed);
        if (is_trigger) {
            EXPECT_EQ(walker.count(EventType::entered_trigger), 1);
            EXPECT_EQ(walker.count(EventType::left_trigger), 1);
        } else {
            EXPECT_GT(walker.position().x, pose_of(blade).position.x + 0.3);
        }
        stage().remove(blade);
    }
}

TEST_P(GameWorld, TriggersPastTheLimitAreReported) {
    add_floor();
    std::vector<BodyId> triggers;
    Walker walker(*this);
    while (triggers.size() <= character::max_triggers) {
        EXPECT_EQ(walker.count(EventType::too_many_triggers), 0);
        EXPECT_EQ(walker.count(EventType::entered_trigger), std::ssize(triggers));
        triggers.push_back(add_box({0.0, 1.0, 0.0}, splat(1.0f), {}, {.tags = tag::trigger}));
        walker.step();
    }
    EXPECT_EQ(walker.last(EventType::too_many_triggers).body, std::ranges::max(triggers));
}

TEST_P(GameWorld, ImpulsesPastTheLimitAreReported) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    constexpr int balls = 12;
    for (int ball = 0; ball < balls; ++ball) {
        throw_ball(0.1f, 0.05f, 6.0f, heading(30.0f * static_cast<float>(ball)), 1.0f);
    }
    Walker walker(*this);
    walker.run_until(1.0f, [&] { return walker.count(EventType::hit) > 0; });
    EXPECT_TRUE(walker.output.impulses.full());
    EXPECT_EQ(std::ssize(walker.output.impulses) + walker.count(EventType::impulse_dropped), balls);
}

}  // namespace
}  // namespace gambol::test
