// A swing hits as hard in slow motion as it does at normal speed.

#include <gambol/core/random.hpp>

#include "vr/wearer.hpp"

namespace gambol::test {
namespace {

GAMBOL_ON_THE_RIG(SlowMotion);

struct Swing {
    float load = 0.0f;    ///< kg in the hand, if any.
    float target = 0.0f;  ///< kg
    float speed = 0.0f;   ///< m/s, in real time.
    float gap = 0.0f;     ///< m from the hand's start to the target.
};

/// m/s, in game time, of a crate on a slippery shelf just after it is hit.
float speed_after_hit(const Outfit& outfit, const Swing& swing, float time_scale) {
    Wearer wearer(outfit);
    wearer.add_floor();
    wearer.left.y = 0.7f;
    wearer.right = {-0.3f, 1.2f, -0.5f};
    const double face = wearer.right.x + swing.gap;
    wearer.add_block({face + 0.05, 0.9, -0.8}, {2.0, 1.0, -0.3}, {.friction = 0.0f});
    const BodyId crate = wearer.add_crate({face + 0.2, 1.2, -0.5}, splat(0.4f), swing.target);
    wearer.start();
    if (swing.load > 0.0f) {
        wearer.hold_crate(swing.load);
    }
    wearer.input.commands.time_scale = time_scale;
    wearer.run(0.1f);
    const auto crate_speed = [&] { return wearer.world().find(crate)->linear_velocity.x; };
    float hand_speed = 0.0f;
    for (int tick = 0; tick < 90 && crate_speed() < 0.01f; ++tick) {
        hand_speed = std::min(hand_speed + 20.0f * wearer.dt, swing.speed);
        wearer.right.x += hand_speed * wearer.dt;
        wearer.step();
    }
    wearer.step();
    return crate_speed();
}

TEST_P(SlowMotion, AHitCarriesTheMomentumThatTheSwingHasAtNormalSpeed) {
    Random random{4};
    for (int round = 0; round < (is_soaking() ? 60 : 6); ++round) {
        const Swing swing{round % 2 == 0 ? 0.0f : random.between(1.0f, 10.0f), random.between(10.0f, 60.0f),
                          random.between(1.5f, 3.0f), random.between(0.45f, 0.55f)};
        const float time_scale = round % 3 == 0 ? 0.25f : 0.125f;
        const float slow = speed_after_hit(GetParam(), swing, time_scale);
        const float mass = swing.load + 2.0f;
        // An inelastic collision gives this speed, and the arm's push over the next tick adds a little.
        const float inelastic = swing.speed * mass / (mass + swing.target);
        EXPECT_GT(slow, 0.95f * inelastic) << round;
        EXPECT_LT(slow, 1.3f * inelastic) << round;
    }
}

TEST_P(SlowMotion, AContactIsHardOnlyIfTheSwingIsFast) {
    add_floor();
    add_block({0.6, 0.0, -2.0}, {1.0, 3.0, 2.0});
    for (const float hand_speed : {1.0f, 5.0f}) {
        right.x = -0.1f;
        start();
        input.commands.time_scale = 0.125f;
        move({&right}, unit_x * 0.7f, 0.7f / hand_speed);
        run(0.05f);
        EXPECT_EQ(count(EventType::hard_contact), hand_speed > settings.hard_threshold ? 1U : 0U);
        EXPECT_NEAR(all(EventType::contact).at(0).value, hand_speed, 0.2f * hand_speed);
    }
}

}  // namespace
}  // namespace gambol::test
