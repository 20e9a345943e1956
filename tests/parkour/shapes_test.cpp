// Bodies that are nothing like their root capsule, and obstacles that spin.

#include <gambol/core/random.hpp>

#include "parkour/runner.hpp"

namespace gambol::test {
namespace {

class OddShapes : public ParkourTest {
public:
    OddShapes() { add_floor(); }
};
GAMBOL_ON_EVERY_BACKEND(OddShapes);

struct Creature {
    parkour::Settings settings;  ///< The default `radius` and `height`, whatever the parts.
    float radius = 0;            ///< m, of its trunk.
    float nose = 0;              ///< m from its origin to its front.
};

/// A figure on two legs, or a long one on four, that is `height` m tall.
Creature creature_of(float height, bool on_all_fours) {
    const auto part = [&](Vec3 a, Vec3 b, float radius) { return Capsule{a * height, b * height, radius * height}; };
    Creature creature{.radius = (on_all_fours ? 0.22f : 0.18f) * height,
                      .nose = (on_all_fours ? 0.92f : 0.18f) * height};
    mover::Parts& parts = creature.settings.body.parts;
    if (on_all_fours) {
        parts = {part({0, 0.78f, -0.7f}, {0, 0.78f, 0.5f}, 0.22f), part({0, 0.15f, -0.4f}, {0, 0.6f, -0.4f}, 0.15f),
                 part({0, 0.15f, 0.4f}, {0, 0.6f, 0.4f}, 0.15f)};
    } else {
        parts = {part({0, 0.14f, 0}, {0, 0.45f, 0}, 0.14f), part({0, 0.55f, 0}, {0, 0.7f, 0}, 0.18f),
                 part({0, 0.92f, 0}, {0, 0.92f, 0}, 0.08f)};
    }
    return creature;
}

TEST_P(OddShapes, ABodyOfPartsMakesEachMoveAtItsOwnSize) {
    Random random{8};
    for (int trial = 0; trial < 36; ++trial) {
        const Move wanted = std::array{Move::vault, Move::mantle, Move::climb}.at(static_cast<std::size_t>(trial % 3));
        const float height = random.between(0.5f, 4);
        const Creature creature = creature_of(height, trial % 2 == 0);
        const float ahead = creature.nose + height * random.between(0.03f, 0.15f);
        const float top = height * (wanted == Move::climb ? random.between(1.2f, 2) : random.between(0.3f, 0.75f));
        const float depth = height * (wanted == Move::vault ? random.between(0.1f, 0.9f) : 3);
        SCOPED_TRACE(testing::Message() << "trial " << trial << ", " << height << " m tall");
        const BodyId wall = add_wall(ahead, top, depth);
        Runner runner(*this, {}, creature.settings);
        const Reason refusal = runner.check(wanted).refusal;
        EXPECT_EQ(runner.traverse(), wanted) << refusal;
        if (wanted == Move::climb) {
            EXPECT_NEAR(runner.feet().z, creature.radius + 0.01f - ahead, 0.005);
            EXPECT_EQ(runner.limbs().hands[0].weight, 1);
            runner.input.move = unit_y;
            runner.run_until(12, [&] { return runner.mode() == "walking"; });
        }
        EXPECT_EQ(runner.mode(), "walking");
        EXPECT_FALSE(runner.state.body.tucked);
        EXPECT_NEAR(runner.feet().y, wanted == Move::vault ? 0 : top, 0.03);
        EXPECT_LT(runner.feet().z, -ahead - (wanted == Move::vault ? depth : 0));
        stage().remove(wall);
    }
}

TEST_P(OddShapes, AVaultCrossesARollerThatSpinsOrRolls) {
    Random random{9};
    for (int trial = 0; trial < 30; ++trial) {
        SCOPED_TRACE(trial);
        const bool upright = trial % 3 == 2;
        const float radius = random.between(0.3f, 0.6f);
        const float spin = random.between(0.3f, 5) / radius * (random.chance(0.5f) ? 1.0f : -1.0f);
        const Vec3 velocity = trial % 3 == 1 ? unit_z * random.between(-1, 2) : Vec3{};
        const Pose pose{{0, upright ? 0.5f : radius, -0.7f - radius},
                        upright ? Quat{} : from_axis_angle(unit_z, 0.5f * pi)};
        const BodyId roller = add({{CylinderShape{radius, upright ? 1.0f : 6.0f}, pose}, Motion::kinematic});
        stage().set_velocity(roller, velocity, (upright ? unit_y : unit_x) * spin);
        Runner runner(*this, {}, parkour::Settings{});
        runner.dt = 1 / std::array{30.0f, 60.0f, 144.0f}.at(static_cast<std::size_t>(random.below(3)));
        EXPECT_EQ(runner.traverse(), Move::vault);
        EXPECT_EQ(runner.count(EventType::move_finished), 1);
        EXPECT_TRUE(within(0.02f, runner.feet(), {0, 0.01, runner.feet().z}));
        EXPECT_LT(runner.feet().z, pose_of(roller).position.z - radius - 0.3);
        EXPECT_TRUE(within(0.01f, runner.state.body.velocity, {}));
        stage().remove(roller);
    }
}

TEST_P(OddShapes, AVaultLetsGoOfARollerThatIsTeleported) {
    const Quat lying = from_axis_angle(unit_z, 0.5f * pi);
    const BodyId roller = add({{CylinderShape{0.5f, 6}, {{0, 0.5, -1.2}, lying}}, Motion::kinematic});
    stage().set_velocity(roller, {}, unit_x * 4);
    Runner runner(*this);
    ASSERT_EQ(runner.press(), Move::vault);
    stage().teleport(roller, {{20, 0.5, -1.2}, lying});
    runner.step();
    EXPECT_EQ(runner.last(EventType::move_interrupted).reason, Reason::hold_lost);
    EXPECT_NEAR(runner.feet().x, 0, 0.01);
}

}  // namespace
}  // namespace gambol::test
