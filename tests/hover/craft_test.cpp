#include <gambol/hover/craft.hpp>

#include <algorithm>

#include <gambol/core/random.hpp>
#include <gambol/world/queries.hpp>

#include "support/allocations.hpp"
#include "support/backend_test.hpp"

namespace gambol::hover {
namespace {

using test::failed_with;
using test::within;

/// A craft on a stage, stepped as a game would.
struct Flight {
    test::Scene& scene;
    float rate = 60.0f;
    CraftSettings settings{};
    CraftInput input{};
    CraftState state{};
    EventBuffer<CraftEvent, 256> events{};
    double lowest = 1e9;
    double highest = -1e9;

    void spawn(const Position& position, Quat rotation = {}) {
        scene.stage().set_gravity(unit_y * -settings.gravity);
        input.body = scene.add({.collider = {BoxShape{settings.size}, {position, rotation}},
                                .motion = Motion::dynamic,
                                .mass = settings.mass});
    }
    CraftOutput think() { return step(settings, input, scene.world(), 1.0f / rate, state, events); }
    /// Also notes the least and greatest height on the way.
    void fly(float seconds) {
        lowest = 1e9;
        highest = -1e9;
        for (long tick = std::lround(seconds * rate); tick > 0; --tick) {
            for (const Impulse& impulse : point_impulses(think())) {
                scene.stage().apply(impulse);
            }
            scene.stage().step(1.0f / rate);
            lowest = std::min(lowest, height());
            highest = std::max(highest, height());
        }
    }
    [[nodiscard]] Collider body() const { return *scene.world().find(input.body); }
    [[nodiscard]] double height() const { return body().pose.position.y; }
    [[nodiscard]] float tilt() const { return degrees(angle_between(up_of(body().pose.rotation), input.up)); }
    [[nodiscard]] long count(CraftEvent::Type type) const {
        return std::count_if(events.begin(), events.end(), [&](const CraftEvent& event) { return event.type == type; });
    }
};

class Craft : public test::BackendTest {
protected:
    Flight craft{*this};

    void settle_on_floor() {
        add_floor(0.0, 1000.0f);
        craft.spawn({0, 1.02, 0});
        craft.fly(1.0f);
    }
};
GAMBOL_ON_DYNAMIC_BACKENDS(Craft);

TEST_P(Craft, RestsAtItsRideHeight) {
    settle_on_floor();
    craft.fly(3.0f);
    EXPECT_NEAR(craft.height(), 1.02, 0.005);
    EXPECT_NEAR(ride_height(craft.settings), 1.02f, 1e-4f);
}

TEST_P(Craft, KeepsToAFullListOfIgnoredBodies) {
    craft.input.filter.ignored.resize(craft.input.filter.ignored.capacity());
    craft.input.filter.ignored.back() = add_box({0, 0.1, 0}, {8, 0.2f, 8});
    settle_on_floor();
    craft.fly(3.0f);
    EXPECT_NEAR(craft.height(), 1.02, 0.005);
}

TEST_P(Craft, HasNoLiftBeyondItsRange) {
    add_floor();
    craft.spawn({0, 2.01, 0});
    EXPECT_EQ(craft.think().linear_impulse, Vec3{});
    stage().teleport(craft.input.body, {{0, 1.5, 0}});
    EXPECT_NEAR(craft.think().linear_impulse.y * craft.rate, 4 * 2000.0f * 0.25f, 1.0f);
}

TEST_P(Craft, SettlesWithinFourSecondsOfADrop) {
    add_floor();
    craft.spawn({0, 2.02, 0});
    craft.fly(4.0f);
    craft.fly(2.0f);
    EXPECT_NEAR(craft.lowest, 1.02, 0.01);
    EXPECT_NEAR(craft.highest, 1.02, 0.01);
    EXPECT_EQ(craft.count(CraftEvent::Type::landed), 1);
}

TEST_P(Craft, DampsAsInTheAirUntilTwoThrustersTouch) {
    craft.spawn({0, 1, 0});
    const auto damping = [&] {
        stage().set_velocity(craft.input.body, {}, {});
        const float at_rest = craft.think().linear_impulse.y;
        stage().set_velocity(craft.input.body, -unit_y, {});
        return (craft.think().linear_impulse.y - at_rest) * craft.rate / craft.settings.mass;
    };
    add_box({1, -0.5, 1.5}, splat(1.0f));
    EXPECT_NEAR(damping(), 0.1f, 0.005f);
    add_box({-1, -0.5, 1.5}, splat(1.0f));
    EXPECT_NEAR(damping(), 3.0f, 0.1f);
}

TEST_P(Craft, DropsAlikeAtEveryTickRate) {
    std::vector<double> rests;
    std::vector<double> dips;
    for (const float rate : {30.0f, 60.0f, 120.0f}) {
        test::Scene own(GetParam());
        own.add_floor();
        Flight flight{own, rate};
        flight.settings.thruster_force = 1960.0f;  // For a ride height of 1.
        flight.spawn({0, 1.5, 0});
        flight.fly(5.0f);
        dips.push_back(flight.lowest);
        flight.fly(3.0f);
        rests.push_back(flight.height());
        EXPECT_LT(flight.highest - flight.lowest, 0.005) << rate;
    }
    EXPECT_NEAR(rests[1], 1.0, 0.005);
    EXPECT_LT(std::ranges::max(rests) - std::ranges::min(rests), 0.01);
    EXPECT_LT(std::ranges::max(dips) - std::ranges::min(dips), 0.05);
}

TEST_P(Craft, ReachesTopSpeedAndBrakes) {
    settle_on_floor();
    craft.input.move = {0.6f, 0.0f, -0.8f};
    craft.fly(4.0f);
    EXPECT_TRUE(within(1.0f, craft.body().linear_velocity, craft.input.move * 25.0f));
    craft.input.move = {};
    craft.fly(3.0f);
    EXPECT_LT(length(craft.body().linear_velocity), 0.05f);
}

TEST_P(Craft, TurnsToTheView) {
    settle_on_floor();
    craft.input.facing = {1.0f, -0.4f, 0.0f};
    craft.fly(2.0f);
    EXPECT_LT(degrees(angle_between(forward_of(craft.body().pose.rotation), unit_x)), 5.0f);
}

TEST_P(Craft, TurnsAtAGivenRate) {
    settle_on_floor();
    craft.input.turn = unit_y;
    craft.fly(1.0f);
    EXPECT_NEAR(craft.body().angular_velocity.y, 1.0f, 0.02f);
}

TEST_P(Craft, RightsItselfFromAnyAttitude) {
    settle_on_floor();
    std::vector<Quat> attitudes{from_axis_angle(unit_z, radians(120.0f)), from_axis_angle(unit_z, pi)};
    for (Random random{1}; attitudes.size() < 20;) {
        attitudes.push_back(from_rotation_vector(random.direction() * 3.0f));
    }
    for (const Quat attitude : attitudes) {
        stage().teleport(craft.input.body, {{0, 2.2, 0}, attitude});
        craft.fly(3.0f);
        EXPECT_LT(craft.tilt(), 10.0f);
    }
}

TEST_P(Craft, IsRightedByEitherTheKeelOrTheSpring) {
    craft.spawn({0, 50, 0}, from_axis_angle(unit_z, 0.5f));
    craft.settings.righting = 0.0f;
    EXPECT_LT(craft.think().angular_impulse.z, -1.0f);
    craft.settings.mass_offset_y = 0.0f;
    EXPECT_NEAR(craft.think().angular_impulse.z, 0.0f, 1e-3f);
    craft.settings.righting = 8.0f;
    EXPECT_LT(craft.think().angular_impulse.z, -1.0f);
}

TEST_P(Craft, RightsItselfWhileDrivenAgainstAWall) {
    add_floor();
    add_block({-2, 0, -50}, {0, 20, 50}, {.friction = 0.02f});
    craft.spawn({0.31, 1.3, 0}, from_axis_angle(unit_z, radians(-90.0f)));
    craft.input.move = -unit_x;
    craft.fly(5.0f);
    EXPECT_LT(craft.tilt(), 10.0f);
}

TEST_P(Craft, JumpsFromTheGroundOnly) {
    settle_on_floor();
    craft.input.jump = true;
    craft.fly(0.5f);
    craft.input.jump = false;
    craft.fly(0.1f);
    craft.input.jump = true;  // Pressed in the air, and held through the landing.
    craft.fly(5.0f);
    EXPECT_GT(craft.highest, 1.02 + 1.5);
    EXPECT_EQ(craft.count(CraftEvent::Type::jumped), 1);
}

TEST_P(Craft, RidesAlongWithMovingGround) {
    add_platform({0, -0.5, 0}, {60, 1, 60}, {3, 0, 0});
    craft.spawn({0, 1.02, 0});
    craft.fly(2.0f);
    EXPECT_TRUE(within(0.05f, craft.body().linear_velocity, {3, 0, 0}));
}

/// Level ground that from z = 0 on rises toward -Z at `slope` radians, as one of each kind of collider.
void add_ramp(int kind, float slope, test::Scene& scene) {
    constexpr float half = 128.0f;
    const float top = half * std::tan(slope);
    const std::vector<Vec3> corners{{-half, 0, 0},       {half, 0, 0},     {half, top, -half},
                                    {-half, top, -half}, {-half, 0, half}, {half, 0, half}};
    if (kind == 0) {
        scene.add_floor(0.0, 2.0f * half);
        const Quat tilt = from_axis_angle(unit_x, slope);
        scene.add_box(to_position(rotate(tilt, {0, -0.5f, -0.5f * half})), {2.0f * half, 1, half}, tilt);
    } else if (kind == 1) {
        scene.add_mesh({corners, {{0, 1, 2}, {0, 2, 3}, {4, 5, 1}, {4, 1, 0}}});
    } else if (kind == 2) {
        scene.add_floor(0.0, 2.0f * half);
        scene.add_shape(
            ConvexShape{{corners[0], corners[1], corners[2], corners[3], {-half, 0, -half}, {half, 0, -half}}});
    } else {
        HeightFieldShape terrain{33, half / 16.0f};
        for (int row = 0; row < 33; ++row) {
            terrain.heights.insert(terrain.heights.end(), 33, top * static_cast<float>(std::max(16 - row, 0)) / 16.0f);
        }
        scene.add_shape(terrain, {{-half, 0, -half}});
    }
}

/// Whether any corner or edge of the hull's underside is within 2 cm of another body.
bool scrapes(const Flight& flight) {
    const Vec3 half = flight.settings.size * 0.5f;
    const std::array<Vec3, 4> corners{{{-half.x, -half.y, -half.z},
                                       {half.x, -half.y, -half.z},
                                       {half.x, -half.y, half.z},
                                       {-half.x, -half.y, half.z}}};
    const Pose pose = flight.body().pose;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const Capsule edge = rotated({corners[corner], corners[(corner + 1) % 4], 0.02f}, pose.rotation);
        if (deepest_overlap(flight.scene.world(), pose.position, edge, {.ignored = {flight.input.body}})) {
            return true;
        }
    }
    return false;
}

TEST_P(Craft, MeetsAnyRampThatItCanRideWithoutAHitchOrAScrape) {
    Random random{2};
    for (int trial = 0; trial < 48; ++trial) {
        // The first four are the top speed, head on, at 20 degrees.
        const bool varied = trial >= 4;
        const float slope = varied ? random.between(5.0f, 36.0f) : 20.0f;
        const float speed = varied ? random.between(8.0f, 40.0f) : 25.0f;
        const Quat course = from_axis_angle(unit_y, varied ? random.between(-0.7f, 0.7f) : 0.0f);
        const Quat facing = varied && trial % 3 == 0 ? from_axis_angle(unit_y, random.between(-pi, pi)) : course;
        test::Scene own(GetParam());
        add_ramp(trial % 4, radians(slope), own);
        Flight flight{own, varied ? std::array{30.0f, 60.0f, 120.0f}[random.below(3)] : 60.0f};
        SCOPED_TRACE(testing::Message() << "trial " << trial << ": " << slope << " degrees, " << speed << " m/s, "
                                        << flight.rate << " Hz");
        flight.settings.max_speed = speed;
        flight.spawn({0, 1.02, 0.5 * speed + random.unit()}, facing);
        own.stage().set_velocity(flight.input.body, forward_of(course) * speed, {});
        flight.input.move = forward_of(course);
        std::vector<float> travels;
        for (long tick = std::lround(2.2f * flight.rate); tick > 0; --tick) {
            const Position before = flight.body().pose.position;
            flight.fly(1.0f / flight.rate);
            travels.push_back(distance(flight.body().pose.position, before));
            ASSERT_FALSE(scrapes(flight)) << "at " << flight.body().pose.position;
        }
        for (std::size_t step = 1; step + 1 < travels.size(); ++step) {
            ASSERT_GT(travels[step], 0.9f * std::max(travels[step - 1], travels[step + 1])) << step;
        }
        EXPECT_GT(travels.back() * flight.rate, 0.95f * speed);
        EXPECT_TRUE(flight.state.supported);
    }
}

TEST_P(Craft, StillCrashesIntoAWall) {
    settle_on_floor();
    add_block({-50, 0, -41}, {50, 20, -40});
    craft.input.move = -unit_z;
    craft.fly(4.0f);
    EXPECT_LT(craft.highest, 2.5);
    EXPECT_NEAR(craft.body().pose.position.z, -38.2, 0.5);
}

TEST_P(Craft, HoversWithAnyUp) {
    add_box({-0.5, 0, 0}, {1, 50, 50});
    craft.spawn({1.5, 0, 0}, rotation_between(unit_y, unit_x));
    stage().set_gravity(unit_x * -9.8f);
    craft.input.up = unit_x;
    craft.fly(5.0f);
    EXPECT_TRUE(within(0.01f, craft.body().pose.position, {1.02, 0, 0}));
}

TEST_P(Craft, RollsBackWithTheHostsSnapshot) {
    settle_on_floor();
    craft.input = {.body = craft.input.body, .move = unit_x, .facing = unit_z, .jump = true};
    const app::Stage::Snapshot snapshot = stage().save();
    const CraftState saved = craft.state;
    craft.fly(1.0f);
    const Pose first = craft.body().pose;
    stage().restore(snapshot);
    craft.state = saved;
    craft.fly(1.0f);
    EXPECT_EQ(craft.body().pose, first);
}

TEST_P(Craft, IgnoresBadInputAndAllocatesNothing) {
    settle_on_floor();
    const Vec3 bad = splat(std::numeric_limits<float>::quiet_NaN());
    craft.input = {.body = craft.input.body, .move = bad, .facing = bad, .turn = bad, .up = bad};
    craft.fly(1.0f);
    EXPECT_TRUE(within(0.02f, craft.body().pose.position, {0, 1.02, 0}));
    EXPECT_EQ(test::count_allocations([&] { craft.think(); }), 0U);
    stage().remove(craft.input.body);
    EXPECT_EQ(craft.think().linear_impulse, Vec3{});
}

TEST(CraftSettings, NameTheFieldAtFault) {
    EXPECT_TRUE(test::succeeded(validate(CraftSettings{})));
    EXPECT_TRUE(failed_with(validate(CraftSettings{.mass = -1.0f}), "mass"));
    EXPECT_TRUE(failed_with(validate(CraftSettings{.thrusters = {Vec3{}}}), "at least two"));
    EXPECT_TRUE(failed_with(validate(CraftSettings{.thruster_force = 900.0f}), "thruster_force must be above 980"));
    EXPECT_TRUE(failed_with(validate(CraftSettings{.jump_contacts = 5}), "jump_contacts"));
}

}  // namespace
}  // namespace gambol::hover
