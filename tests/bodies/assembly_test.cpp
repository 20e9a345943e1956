#include <gambol/character/assembly.hpp>

#include <limits>

#include <gambol/core/random.hpp>

#include "bodies/ship.hpp"
#include "support/allocations.hpp"

namespace gambol::test {
namespace {

using character::Assembly;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST(Assembly, APartIsGivenByItsLengthOrByItsAxis) {
    const Result<mover::Parts> parts =
        assemble(Assembly{{{.radius = 0.25f, .length = 4.0f, .rotation = from_axis_angle(unit_x, pi / 2)},
                           {.radius = 0.25f, .a = wing.a, .b = wing.b},
                           {.radius = 0.5f, .position = unit_y}}});
    ASSERT_TRUE(succeeded(parts));
    ASSERT_EQ(parts->size(), 3U);
    EXPECT_TRUE(within(1e-5f, (*parts)[0].a, hull.a));
    EXPECT_TRUE(within(1e-5f, (*parts)[0].b, hull.b));
    EXPECT_EQ((*parts)[1], wing);
    EXPECT_EQ((*parts)[2], (Capsule{unit_y, unit_y, 0.5f}));
}

TEST(Assembly, EachParentMovesAndTurnsWhatHangsFromIt) {
    const Result<mover::Parts> parts =
        assemble(Assembly{.parts = {{.parent = "arm", .radius = 0.1f, .position = unit_x},
                                    {.name = "arm", .parent = "hinge", .radius = 0.1f, .position = unit_x}},
                          .sockets = {{"hinge", "root", unit_x, from_axis_angle(unit_z, pi / 2)}}});
    ASSERT_TRUE(succeeded(parts));
    EXPECT_TRUE(within(1e-5f, (*parts)[0].a, {1.0f, 2.0f, 0.0f}));
}

TEST(Assembly, AFaultNamesItsPart) {
    const auto with = [](const character::Part& part) {
        return validate(Assembly{{{.name = "hull", .radius = 0.25f}, part}});
    };
    EXPECT_TRUE(failed_with(with({.name = "wing"}), "part[1].radius"));
    EXPECT_TRUE(failed_with(with({.name = "wing"}), "\"wing\""));
    EXPECT_TRUE(failed_with(with({.radius = not_a_number}), "part[1].radius"));
    EXPECT_TRUE(failed_with(with({.radius = 1.0f, .length = 1.0f}), "part[1].length"));
    EXPECT_TRUE(failed_with(with({.radius = 1.0f, .position = splat(not_a_number)}), "part[1].position"));
    EXPECT_TRUE(failed_with(with({.radius = 1.0f, .rotation = {not_a_number}}), "part[1].rotation"));
    EXPECT_TRUE(failed_with(with({.radius = 1.0f, .a = unit_x}), "part[1].b"));
    EXPECT_TRUE(failed_with(with({.radius = 1.0f, .length = 3.0f, .a = unit_x, .b = unit_y}), "part[1].length"));
    EXPECT_TRUE(failed_with(with({.name = "hull", .radius = 1.0f}), "part[1].name"));
    EXPECT_TRUE(failed_with(with({.name = "root", .radius = 1.0f}), "part[1].name"));
    EXPECT_TRUE(failed_with(with({.parent = "keel", .radius = 1.0f}), "part[1].parent is \"keel\""));
    EXPECT_TRUE(failed_with(with({.name = "me", .parent = "me", .radius = 1.0f}), "part[1].parent makes a cycle"));
    EXPECT_TRUE(failed_with(with({.radius = 1.0f, .position = splat(900.0f)}), "part[1] reaches"));
}

TEST(Assembly, ACycleIsNamedByOneOfItsOwnLinks) {
    EXPECT_TRUE(failed_with(validate(Assembly{{{.parent = "a", .radius = 1.0f}}, {{"a", "b"}, {"b", "a"}}}),
                            "socket[0].parent makes a cycle"));
}

TEST(Assembly, TakesSixtyFourPartsAndNoMore) {
    Assembly assembly{std::vector<character::Part>(64, {.radius = 1.0f})};
    EXPECT_TRUE(succeeded(validate(assembly)));
    assembly.parts.push_back({.radius = 1.0f});
    EXPECT_TRUE(failed_with(validate(assembly), "part[64] is one too many"));
}

class Refitting : public ShipTest {
protected:
    Result<void> refit(const mover::Parts& parts, const character::Refit& options = {}) {
        return set_parts(parts, options, world(), ship.settings, ship.state, *ship.cache);
    }
    /// Expects an error with `words` in it, and no change.
    void expect_refusal(const mover::Parts& parts, const std::string& words, const character::Refit& options = {}) {
        const std::uint64_t before = hash_fields(ship.settings, hash_fields(ship.state));
        EXPECT_TRUE(failed_with(refit(parts, options), words));
        EXPECT_EQ(hash_fields(ship.settings, hash_fields(ship.state)), before);
    }
};
GAMBOL_ON_EVERY_BACKEND(Refitting);

TEST_P(Refitting, APodOnASocketCollidesWhereItHangs) {
    add_wall(unit_x, 10.0f);
    const Result<mover::Parts> parts =
        assemble(Assembly{.parts = {{.parent = "pylon", .radius = 0.25f, .position = unit_x}},
                          .sockets = {{.name = "pylon", .position = unit_x * 2.0f}}});
    ASSERT_TRUE(succeeded(parts));
    ASSERT_TRUE(succeeded(refit(*parts)));
    move(unit_x * 20.0f);
    EXPECT_NEAR(ship.position().x, 10.0 - 3.0 - 0.25, tolerance);
}

TEST_P(Refitting, WithoutItsWingAShipPassesADoorInWhichItCannotGetItBack) {
    add_opening(1.0f, 3.0f);
    move(unit_z * -10.0f);
    ASSERT_NEAR(ship.position().z, -4.75, tolerance);
    ASSERT_TRUE(succeeded(refit({hull})));
    move(unit_z * -0.35f);
    ASSERT_NEAR(ship.position().z, -5.1, tolerance);
    expect_refusal({hull, wing}, "part[1] has no room");

    move(unit_z * -2.0f);
    EXPECT_TRUE(succeeded(refit({hull, wing})));
    EXPECT_EQ(ship.settings.parts.size(), 2U);
}

TEST_P(Refitting, APartThatGrowsPushesTheBodyClearWithinALimit) {
    add_wall(-unit_y, 0.3f);
    ship.step();
    const Capsule fat{hull.a, hull.b, 0.5f};
    expect_refusal({wing, fat}, "part[1] has no room", {.max_push = 0.1f});
    EXPECT_EQ(count_allocations([&] { EXPECT_TRUE(refit({wing, fat})); }), 0U);
    EXPECT_TRUE(within(tolerance, ship.position(), {0.0, 0.2, 0.0}));
    run(0.2f);
    EXPECT_EQ(ship.state.velocity, Vec3{});
}

TEST_P(Refitting, NoPushTakesTheBodyThroughAThinWall) {
    add_quad({0.2f, -9, -9}, {0.2f, 9, -9}, {0.2f, 9, 9}, {0.2f, -9, 9});
    const Capsule core{{}, {}, 0.05f};
    ship.settings.parts = {core};
    expect_refusal({core, {unit_x * 0.3f, unit_x * 0.3f, 0.4f}}, "has no room", {.max_push = 1.0f});
}

TEST_P(Refitting, NoPartIsMovedOrAddedThroughAThinWall) {
    add_quad({1, -9, -9}, {1, 9, -9}, {1, 9, 9}, {1, -9, 9});
    Random random{5};
    const auto pod_at = [&](float x) {
        const Vec3 center = unit_x * x + flatten(random.in_cube(), unit_x) * 2.0f;
        const Vec3 half = random.in_cube() * 0.2f;
        return Capsule{center - half, center + half, random.between(0.01f, 0.25f)};
    };
    for (int trial = 0; trial < 20; ++trial) {
        SCOPED_TRACE(trial);
        ship.settings.parts = {hull};
        const Capsule beyond = pod_at(random.between(1.5f, 4.0f));
        expect_refusal({hull, beyond}, "part[1] has no room");
        expect_refusal({beyond}, "part[0] has no room");
        ASSERT_TRUE(succeeded(refit({hull, pod_at(random.between(-3.0f, 0.5f))})));
        expect_refusal({hull, beyond}, "part[1] has no room");
        EXPECT_TRUE(succeeded(refit({pod_at(random.between(-3.0f, 0.5f)), hull})));
    }
}

TEST_P(Refitting, ARetractedPartIsNotLetOutThroughAThinWall) {
    const BodyId wall = add_quad({1, -9, -9}, {1, 9, -9}, {1, 9, 9}, {1, -9, 9});
    ship.settings.parts = {{{}, {}, 0.2f}, {unit_x * 2.0f, unit_x * 2.0f, 0.2f}};
    ship.state.tucked = true;
    ship.run(0.1f);
    EXPECT_TRUE(ship.state.tucked);
    stage().remove(wall);
    ship.step();
    EXPECT_FALSE(ship.state.tucked);
}

TEST_P(Refitting, AWingDoesNotFoldThroughAPost) {
    const auto swept = [](float angle) { return Capsule{{}, heading(angle) * 3.0f, 0.1f}; };
    ship.settings.parts = {hull, swept(0.0f)};
    add_solid(to_position(heading(30.0f) * 0.9f), {0.02f, 4.0f, 0.02f});
    expect_refusal({hull, swept(60.0f)}, "part[1] has no room");
    EXPECT_TRUE(succeeded(refit({hull, swept(-60.0f)})));
    ship.settings.parts = {hull, swept(0.0f)};
    EXPECT_TRUE(succeeded(refit({hull, {{}, heading(60.0f), 0.1f}}))) << "a stub replaces it";
}

TEST_P(Refitting, APartIsNotAddedInsideASolid) {
    add_solid({6.0, 0.0, 0.0}, splat(5.0f));
    expect_refusal({hull, wing, moved(hull, unit_x * 6.0f)}, "part[2] has no room");
}

TEST_P(Refitting, BadPartsLeaveTheBodyAsItWas) {
    expect_refusal({hull, {wing.a, wing.b, 0.0f}}, "part[1].radius");
    expect_refusal({{splat(not_a_number), hull.b, 0.25f}}, "part[0].a");
    mover::Parts full;
    while (full.push_back(hull)) {
    }
    EXPECT_TRUE(succeeded(refit(full)));
    ASSERT_TRUE(succeeded(refit({hull})));
    ship.settings.root_collides = true;
    expect_refusal(full, "part[63] is one too many");
}

}  // namespace
}  // namespace gambol::test
