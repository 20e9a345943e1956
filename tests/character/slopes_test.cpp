// Slopes, creases, stairs and kerbs of random shape, met from any direction and at any speed.

#include <cmath>
#include <utility>

#include <gambol/core/random.hpp>

#include "support/walker.hpp"

namespace gambol::test {
namespace {

using character::EventType;
using character::Mode;

/// Each trial builds its ground in a place of its own, turned about Y, so that its +X is `ahead`.
class Slopes : public BackendTest {
protected:
    void next_place() {
        place.pose = {{random.between(-4.0f, 4.0f), 40.0 * ++trial, random.between(-4.0f, 4.0f)},
                      from_axis_angle(unit_y, random.between(-pi, pi))};
        place.as_mesh = trial % 2 == 0;
    }

    [[nodiscard]] Position at(Vec3 local) const { return to_world(place.pose, local); }
    [[nodiscard]] Vec3 local_of(const Walker& walker) const { return to_local(place.pose, walker.position()); }
    [[nodiscard]] Vec3 toward(float angle) const { return rotate(place.pose.rotation, heading(angle)); }

    void add_solid(Vec3 center, Vec3 size, Quat rotation = {}, const Surface& surface = {}) {
        MeshShape mesh;
        append_box({}, size, mesh);
        const Pose pose{at(center), place.pose.rotation * rotation};
        add_shape(place.as_mesh ? Shape{mesh} : BoxShape{size}, pose, surface);
    }
    /// The plane through the place's origin that `tilt` makes of a level one.
    void add_plane(Quat tilt = {}, const Surface& surface = {}) {
        add_solid(up_of(tilt) * -0.5f, {40.0f, 1.0f, 40.0f}, tilt, surface);
    }
    static Quat rising(float angle) { return from_axis_angle(unit_z, radians(angle)); }
    /// Its line runs along X. Angles are in degrees.
    void add_gully(float left, float right, float line) {
        add_plane(rising(line) * from_axis_angle(unit_x, radians(left)));
        add_plane(rising(line) * from_axis_angle(unit_x, radians(-right)));
    }
    /// They rise from x = 0, between a floor and a landing.
    void add_stairs(int treads, float rise, float run) {
        add_plane();
        for (int tread = 0; tread < treads; ++tread) {
            const auto count = static_cast<float>(tread);
            add_solid({count * run + 6.0f, (count + 0.5f) * rise, 0.0f}, {12.0f, rise, 30.0f});
        }
    }

    /// Lets the walker drop onto the ground.
    static void settle(Walker& walker) {
        walker.state.mode = Mode::falling;
        ASSERT_LT(walker.run_until(2.0f, [&] { return walker.grounded(); }), 2.0f);
        walker.events.clear();
    }

    /// m/s, level, over `seconds` in which the walker must stay on the ground.
    static Vec3 grounded_pace(Walker& walker, float seconds) {
        const Position start = walker.position();
        walker.run(seconds, [&] { ASSERT_TRUE(walker.grounded()) << walker.position(); });
        return flatten(walker.position() - start, unit_y) / seconds;
    }

    /// Jumps, and returns by how much (m) the body rose over the line that climbs by `slope` (m a metre).
    float jump_clearance(Walker& walker, float slope) const {
        const Vec3 start = local_of(walker);
        float clearance = 0.0f;
        walker.input.jump = true;
        walker.run_until(2.0f, [&] {
            const Vec3 gone = local_of(walker) - start;
            clearance = std::max(clearance, gone.y - slope * gone.x);
            return walker.grounded();
        });
        return clearance;
    }

    Random random{21};
    int trial = 0;
    struct {
        Pose pose;
        bool as_mesh = false;
    } place;
};
GAMBOL_ON_EVERY_BACKEND(Slopes);

TEST_P(Slopes, AGullyIsWalkedAtPaceBothWays) {
    while (trial < 16) {
        next_place();
        const bool first = trial == 1;
        const float left = first ? 54.0f : random.between(47.0f, 75.0f);
        const float line = first ? 5.0f : random.between(0.0f, 35.0f);
        add_gully(left, first ? left : random.between(47.0f, 75.0f), line);
        for (const float aim : {0.0f, 180.0f}) {
            SCOPED_TRACE(testing::Message() << "trial " << trial << ", aim " << aim);
            Walker walker(*this, at({0.0f, 1.5f, 0.0f}));
            walker.dt = first ? walker.dt : 1.0f / random.between(30.0f, 200.0f);
            settle(walker);
            const float astray = first ? 0.0f : random.between(-15.0f, 15.0f);
            walker.input.move = toward(aim + astray);
            grounded_pace(walker, 0.5f);
            EXPECT_NEAR(dot(grounded_pace(walker, 1.5f), toward(aim)), 4.0f * std::cos(radians(astray)), 0.05f);
            walker.input.move = {};
            walker.run(0.4f);
            EXPECT_LT(length(grounded_pace(walker, 0.5f)), 1e-3f);
        }
    }
}

TEST_P(Slopes, AGullyThatIsTooSteepIsNoGround) {
    next_place();
    add_gully(50.0f, 50.0f, 50.0f);
    Walker walker(*this, at({0.0f, 1.5f, 0.0f}));
    walker.input.move = toward(0.0f);
    walker.run(1.5f, [&] { ASSERT_FALSE(walker.grounded()); });
    EXPECT_LT(local_of(walker).y, -1.0f);
}

TEST_P(Slopes, APitOfSteepFacesCanBeJumpedFrom) {
    next_place();
    for (const float side : {0.0f, 120.0f, 240.0f}) {
        add_plane(from_axis_angle(unit_y, radians(side)) * rising(72.0f));
    }
    Walker walker(*this, at({0.1f, 3.0f, 0.05f}));
    settle(walker);
    grounded_pace(walker, 0.3f);
    EXPECT_GT(jump_clearance(walker, 0.0f), 1.2f);
}

TEST_P(Slopes, AJumpUpARampShowsAndKeepsItsPace) {
    while (trial < 16) {
        next_place();
        const float angle = trial == 1 ? 35.0f : random.between(5.0f, 44.0f);
        add_plane(rising(angle));
        Walker walker(*this, at({-5.0f, 0.5f - 5.0f * std::tan(radians(angle)), 0.0f}));
        settle(walker);
        walker.input.sprint = trial % 3 != 0;
        walker.input.move = toward(trial == 1 ? 0.0f : random.between(-60.0f, 60.0f));
        walker.run(0.5f);
        const Vec3 pace = walker.state.velocity;
        EXPECT_GT(jump_clearance(walker, std::tan(radians(angle))), 0.4f) << "trial " << trial;
        EXPECT_TRUE(within(0.01f, walker.state.velocity, pace)) << "trial " << trial;
    }
}

TEST_P(Slopes, AJumpUpStairsShowsAndKeepsItsPace) {
    while (trial < 8) {
        next_place();
        const float rise = random.between(0.15f, 0.2f);
        add_stairs(40, rise, 0.28f);
        Walker walker(*this, at({-1.0f, 0.0f, 0.0f}));
        walker.input = {.move = toward(0.0f), .sprint = true};
        walker.run(random.between(0.5f, 0.7f));
        EXPECT_GT(jump_clearance(walker, rise / 0.28f), 0.25f) << "trial " << trial;
        EXPECT_NEAR(length(walker.state.velocity), 6.5f, 0.01f) << "trial " << trial;
    }
}

TEST_P(Slopes, AJumpFromAPebbleIsNoHigherThanFromTheFloor) {
    next_place();
    add_plane();
    add_shape(SphereShape{0.1f}, {at({})});
    for (int start = 0; start < 40; ++start) {
        Walker walker(*this, at({-1.5f - 0.003f * static_cast<float>(start), 0.0f, 0.0f}));
        walker.input = {.move = toward(0.0f), .sprint = true};
        const float edge = -0.3f + 0.01f * static_cast<float>(start);
        walker.run_until(1.0f, [&] { return local_of(walker).x > edge; });
        EXPECT_NEAR(jump_clearance(walker, 0.0f), 1.274f, 0.01f) << start;
    }
}

TEST_P(Slopes, StairsThatCanBeWalkedUpAreWalkedDown) {
    while (trial < 24) {
        next_place();
        const float rise = trial == 1 ? 0.33f : random.between(0.05f, 0.345f);
        const float run = trial == 1 ? 0.5f : random.between(0.25f, 0.9f);
        add_stairs(12, rise, run);
        SCOPED_TRACE(testing::Message() << "trial " << trial << ": " << rise << " by " << run);
        Walker walker(*this, at({-0.5f, 0.0f, 0.0f}));
        walker.dt = trial == 1 ? walker.dt : 1.0f / random.between(30.0f, 144.0f);
        walker.settings.walk_speed = trial == 1 ? 4.0f : random.between(1.5f, 8.0f);
        walker.input.move = toward(trial == 1 ? 0.0f : random.between(-40.0f, 40.0f));
        walker.run_until(12.0f, [&] { return local_of(walker).x > 11.0f * run + 0.5f; });
        EXPECT_NEAR(local_of(walker).y, 12.0f * rise + 0.01f, 0.002f);
        walker.input.move = -walker.input.move;
        walker.run_until(12.0f, [&] { return local_of(walker).x < -0.5f; });
        EXPECT_NEAR(local_of(walker).y, 0.01f, 0.002f);
        EXPECT_EQ(walker.count(EventType::left_ground), 0);
    }
}

TEST_P(Slopes, AKerbIsClearedInEveryPhaseOfAJump) {
    while (trial < 6) {
        next_place();
        const float height = trial == 1 ? 0.3f : random.between(0.1f, 0.345f);
        add_stairs(1, height, 1.0f);
        for (int start = 0; start < 40; ++start) {
            // Half of them meet it just after leaving the ground, and half just before coming down.
            const float ahead = 0.32f + 0.03f * static_cast<float>(start % 20) + (start < 20 ? 0.0f : 3.5f);
            Walker walker(*this, at({-ahead, 0.0f, 0.0f}));
            walker.input.move = toward(trial == 1 ? 0.0f : random.between(-20.0f, 20.0f));
            walker.state.velocity = walker.input.move * 4.0f;
            walker.input.jump = true;
            const Position from = walker.position();
            walker.run(1.3f, [&] { ASSERT_GT(length(flatten(walker.state.velocity, unit_y)), 3.99f); });
            ASSERT_NEAR(length(flatten(walker.position() - from, unit_y)), 4.0f * 1.3f, 0.04f)
                << height << " m high, from " << ahead;
            ASSERT_NEAR(local_of(walker).y, height + 0.01f, 0.002f);
        }
    }
}

TEST_P(Slopes, AJumpReachesNoHigherForTheStepHeight) {
    next_place();
    add_stairs(1, 1.55f, 1.0f);
    for (int start = 0; start < 20; ++start) {
        Walker walker(*this, at({-0.4f - 0.15f * static_cast<float>(start), 0.0f, 0.0f}));
        walker.input = {.move = toward(0.0f), .jump = true};
        walker.run(1.5f);
        EXPECT_LT(local_of(walker).y, 0.02f) << start;
    }
}

TEST_P(Slopes, IceOnASlopeCarriesAStandingBodyDown) {
    while (trial < 10) {
        next_place();
        const float angle = trial == 1 ? 30.0f : random.between(22.0f, 44.0f);
        add_plane(rising(angle), {.friction = trial == 1 ? 0.02f : random.between(0.0f, 0.03f)});
        Walker walker(*this, at({0.0f, 0.3f, 0.0f}));
        settle(walker);
        const Vec3 pace = grounded_pace(walker, 2.0f);
        EXPECT_GT(dot(pace, toward(180.0f)) * 2.0f, 2.0f) << "trial " << trial;
        EXPECT_NEAR(dot(pace, toward(90.0f)), 0.0f, 0.01f) << "trial " << trial;
    }
}

TEST_P(Slopes, ABodyComesToRestInAnIcyHollow) {
    next_place();
    add_plane(rising(30.0f), {.friction = 0.02f});
    add_plane(rising(-30.0f), {.friction = 0.02f});
    Walker walker(*this, at({1.0f, 1.0f, 0.0f}));
    walker.run(20.0f);
    EXPECT_EQ(walker.state.velocity, Vec3{});
    EXPECT_NEAR(local_of(walker).x, 0.0f, 0.04f);
}

TEST_P(Slopes, OnIceTheStickBrakesAsFarAsItPointsUphill) {
    next_place();
    add_plane(rising(20.0f), {.friction = 0.02f});
    std::vector<float> slid;
    for (const float aim : {90.0f, 89.0f, 0.0f}) {
        Walker walker(*this, at({0.0f, 0.1f, 0.0f}));
        walker.input.move = toward(aim);
        walker.run(3.0f);
        slid.push_back(-local_of(walker).x);
    }
    EXPECT_NEAR(slid[1], slid[0], 0.05f * slid[0]);
    EXPECT_LT(slid[2], 0.5f * slid[0]);
}

TEST_P(Slopes, OrdinaryFrictionHoldsOnEveryFloor) {
    for (const float friction : {0.2f, 0.5f}) {
        next_place();
        add_plane(rising(44.0f), {.friction = friction});
        Walker walker(*this, at({0.0f, 0.3f, 0.0f}));
        settle(walker);
        walker.step();
        EXPECT_EQ(grounded_pace(walker, 2.0f), Vec3{});
    }
}

TEST_P(Slopes, GroundWithoutFrictionCanBeLeftSlowly) {
    next_place();
    add_plane({}, {.friction = 0.0f});
    Walker walker(*this, at({}));
    walker.input.move = toward(0.0f);
    const float gone = length(grounded_pace(walker, 5.0f)) * 5.0f;
    EXPECT_GT(gone, 1.0f);
    EXPECT_LT(gone, 8.0f);
}

TEST_P(Slopes, ABodyOfPartsNeverSlipsBeyondItsSpeed) {
    while (trial < 12) {
        next_place();
        add_gully(random.between(30.0f, 70.0f), random.between(47.0f, 70.0f), random.between(0.0f, 40.0f));
        add_solid(random.in_cube(), splat(0.6f), from_euler(random.in_cube() * pi));
        Walker walker(*this, at({-2.0f, 3.0f, 0.0f}));
        walker.settings.facing = character::Facing::none;
        walker.settings.parts = {{{0.0f, 0.3f, -0.5f}, {0.0f, 0.3f, 0.5f}, 0.3f},
                                 {{0.0f, 0.5f, -0.5f}, {0.0f, 1.0f, -0.8f}, 0.15f}};
        for (int tick = 0; tick < 300; ++tick) {
            walker.input.move = tick % 30 == 0 ? toward(random.between(0.0f, 360.0f)) : walker.input.move;
            const character::State before = walker.state;
            walker.step();
            const float speed = length(before.velocity) + walker.settings.acceleration * walker.dt;
            ASSERT_LE(length(flatten(walker.position() - before.pose.position, unit_y)),
                      speed * walker.dt + 2.0f * walker.settings.skin)
                << "trial " << trial << ", tick " << tick;
        }
    }
}

TEST_P(Slopes, ABodyThatIsHeldByRubbleComesToBeStill) {
    int held = 0;
    while (trial < 12) {
        next_place();
        add_plane();
        for (int block = 0; block < 30; ++block) {
            const Vec3 center = heading(12.0f * static_cast<float>(block)) * random.between(1.5f, 2.2f);
            add_solid(center + unit_y * random.between(0.0f, 1.0f), splat(random.between(0.3f, 1.0f)),
                      from_euler(random.in_cube() * pi));
        }
        for (int aim = 0; aim < 360; aim += 45) {
            Walker walker(*this, at({}));
            walker.input.move = toward(static_cast<float>(aim));
            walker.run(2.5f);
            const Position start = walker.position();
            Position last = start;
            float way = 0.0f;
            const int falls = walker.count(EventType::left_ground) - (walker.grounded() ? 0 : 1);
            walker.run(0.5f, [&] { way += distance(walker.position(), std::exchange(last, walker.position())); });
            if (walker.count(EventType::left_ground) > falls) {
                continue;  // It is scrambling up and sliding off.
            }
            // A body that shakes goes a long way, and gets nowhere.
            EXPECT_LT(way, 3.0f * distance(last, start) + 0.002f) << "trial " << trial << ", aim " << aim;
            held += way < 0.002f ? 1 : 0;
        }
    }
    EXPECT_GT(held, 30);
}

}  // namespace
}  // namespace gambol::test
