// Between the display's frames and the body's ticks: timed poses in, and drawn poses out.

#include <gambol/core/clock.hpp>
#include <gambol/core/random.hpp>

#include "vr/wearer.hpp"

namespace gambol::test {
namespace {

GAMBOL_IN_BOTH_MODES(Frames);

/// Sets a wearer's poses and grip for the frame at a time (s).
using ThrowScript = std::function<void(double time, Wearer& wearer)>;

constexpr Vec3 throw_start{0.3f, 1.3f, 0.35f};

/// m/s of the ball that `script` lets go of. The game's own frame times are off by up to `jitter` seconds.
float throw_speed(Outfit outfit, int tick_rate, double display_rate, double jitter, const ThrowScript& script,
                  Random& random) {
    outfit.rate = tick_rate;
    Wearer wearer(outfit);
    wearer.add_floor();
    wearer.right = throw_start;
    wearer.start();
    wearer.hold_crate(0.5f, splat(0.1f));
    ClockState clock{.pending = random.between(0.0f, 1.0f)};
    double last_woken = 0.0;
    for (int frame = 1; wearer.count(EventType::released) == 0; ++frame) {
        const double time = frame / display_rate;
        script(time, wearer);
        const double woken = time + jitter * random.between(-1.0f, 1.0f);
        const int ticks =
            advance({.rate = static_cast<float>(tick_rate)}, woken - std::exchange(last_woken, woken), clock).steps;
        for (int tick = 0; tick < ticks; ++tick) {
            wearer.step();
        }
    }
    return length(wearer.all(EventType::released)[0].vector);
}

/// A steady swing at 2 m/s, in poses that have a time.
ThrowScript timed_throw(Random& random) {
    return [swing_begins = random.between(0.1f, 0.2f)](double time, Wearer& wearer) {
        // A headset's clock has been running for days.
        constexpr double epoch = 4e5;
        const double swung = std::max(time - swing_begins, 0.0);
        wearer.input.tracking.time = epoch + time;
        wearer.right = throw_start + unit_z * static_cast<float>(-2.0 * swung);
        wearer.right_controls.grip = swung < 0.4 ? 1.0f : 0.0f;
    };
}

/// Two waves and then a smooth swing that peaks at 4 m/s, in poses that have a tracker's noise and no time.
ThrowScript untimed_throw(Random& random) {
    return [&random, wave_period = random.between(0.6f, 0.7f)](double time, Wearer& wearer) {
        constexpr double swing_period = 0.4;
        const double swung = time - 2.0 * wave_period;
        const double angle = 2.0 * pi * (swung < 0.0 ? time / wave_period : swung / swing_period);
        const double reach =
            swung < 0.0 ? 0.15 * (1.0 - std::cos(angle)) : 2.0 * (swung - swing_period * std::sin(angle) / (2.0 * pi));
        wearer.right = throw_start - unit_z * static_cast<float>(reach) + random.in_cube() * 1e-4f;
        wearer.right_controls.grip = swung < 0.6 * swing_period ? 1.0f : 0.0f;
    };
}

TEST_P(Frames, AThrowIsAsFastAsTheHandAtAnyPairOfRates) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    Random random{18};
    for (const int tick_rate : {60, 90, 120}) {
        for (const double display_rate : {45.0, 72.0, 89.5, 120.0, 144.0}) {
            const double jitter = random.chance(0.5f) ? 0.002 : 0.0;
            EXPECT_NEAR(throw_speed(GetParam(), tick_rate, display_rate, jitter, timed_throw(random), random), 2.0f,
                        0.1f)
                << tick_rate << " ticks and " << display_rate << " frames a second, off by " << jitter;
        }
    }
}

TEST_P(Frames, AThrowIsAsFastAsTheHandWhenThePosesHaveNoTime) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    Random random{21};
    for (int round = 0; round < (is_soaking() ? 10 : 1); ++round) {
        for (const auto& [tick_rate, display_rate] : {std::pair{60, 72.0},
                                                      {60, 90.0},
                                                      {60, 144.0},
                                                      {90, 45.0},
                                                      {90, 72.0},
                                                      {90, 90.5},
                                                      {90, 120.0},
                                                      {120, 90.0}}) {
            const double jitter = random.chance(0.5f) ? 0.002 : 0.0;
            EXPECT_NEAR(throw_speed(GetParam(), tick_rate, display_rate, jitter, untimed_throw(random), random), 4.0f,
                        0.4f)
                << tick_rate << " ticks and " << display_rate << " frames a second, off by " << jitter;
        }
    }
}

TEST_P(Frames, AGrabLeavesNoGapBetweenTheHandAndWhatItHolds) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    add_block({0.0, 0.9, -0.8}, {0.5, 1.0, -0.45});
    const BodyId crate = add_crate({0.25, 1.1, -0.53}, splat(0.2f), 1.0f, grabbable);
    settings.grab_reach = 0.14f;
    start();
    right_controls.grip = 1.0f;
    run(0.1f);
    move({&right}, unit_y * 0.2f, 0.2f);
    run(0.3f);
    EXPECT_TRUE(within(0.01f, hand().pose.position, hand().ghost.position));
    EXPECT_NEAR(to_local(hand().pose, pose_of(crate).position).z, -0.5f * (settings.right_hand.size.z + 0.2f), 0.003f);
}

TEST_P(Frames, ALoadIsDrawnInTheHandThroughSwingsAndSnapTurns) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    settings.turn_mode = vr::TurnMode::snap;
    start();
    EXPECT_EQ(vr::drawn_load(hand().hold, hand().pose), std::nullopt);
    const BodyId rod = add_crate(hand().pose.position + unit_z * -0.3f, {0.05f, 0.05f, 0.8f}, 2.0f, grabbable);
    right_controls.grip = 1.0f;
    run(0.3f);
    const vr::Frame in_hand = vr::to_local(hand().pose, pose_of(rod));
    Pose before = hand().pose;
    const auto draw = [&] {
        const Pose drawn_hand = mix(std::exchange(before, hand().pose), hand().pose, 0.4f);
        const vr::Frame drawn = vr::to_local(drawn_hand, vr::drawn_load(hand().hold, drawn_hand).value());
        ASSERT_TRUE(within(0.002f, drawn.position, in_hand.position));
        ASSERT_TRUE(within(0.03f, vr::drawn_load(hand().hold, hand().pose)->position, pose_of(rod).position));
    };
    controls.move = {0.0f, 1.0f};
    move({&right}, unit_y * 0.4f, 0.2f, draw);
    controls.turn = 1.0f;
    move({&right}, unit_y * -0.4f, 0.2f, draw);
    EXPECT_NEAR(yaw(), -45.0f, 0.01f);
}

TEST_P(Frames, ALoadThatAWallStopsIsNotDrawnInTheWall) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    add_block({0.5, 0.0, -2.0}, {1.5, 3.0, 2.0});
    start();
    const BodyId crate = hold_crate(1.0f, splat(0.2f));
    move({&right}, unit_x * 0.3f, 0.4f);
    EXPECT_TRUE(within(0.005f, vr::drawn_load(hand().hold, hand().pose)->position, pose_of(crate).position));
}

}  // namespace
}  // namespace gambol::test
