#include <gambol/core/clock.hpp>

#include <gambol/core/easing.hpp>
#include <gambol/core/random.hpp>

#include "support/checks.hpp"

namespace gambol {
namespace {

TEST(Clock, RunsOneStepForEachFrameOfThatLength) {
    ClockState clock;
    for (int frame = 0; frame < 100'000; ++frame) {
        ASSERT_EQ(advance({}, 1.0 / 60.0, clock).steps, 1) << frame;
    }
    EXPECT_NEAR(clock.time, 100'000 / 60.0, 1e-6);
}

TEST(Clock, DrawsSteadyMotionSteadilyWhateverTheFrames) {
    Random random{3};
    ClockState clock;
    Interpolated<Position> body{{-5.0 / 60.0, 0, 0}, {}};
    double real = 0.0;
    double elapsed = 0.0;
    for (int index = 0; index < 1000; ++index) {
        const double seconds = random.between(0.001f, 0.06f);
        const ClockFrame frame = advance({}, seconds, clock);
        for (int step = 0; step < frame.steps; ++step) {
            body.push(body.current + unit_x * (5.0f * frame.dt));
        }
        real += seconds;
        elapsed += frame.elapsed;
        ASSERT_NEAR(body.at(frame.blend).x, 5.0 * (real - 1.0 / 60.0), 1e-4);
        ASSERT_NEAR(elapsed, real, 1e-4);
    }
    body.reset({1, 2, 3});
    EXPECT_EQ(body.at(0.3f), (Position{1, 2, 3}));
}

TEST(Clock, DropsWhatALongFrameCannotCatchUp) {
    ClockState clock;
    const ClockFrame stall = advance({}, 10.0, clock);
    EXPECT_EQ(stall.steps, 8);
    EXPECT_NEAR(stall.dropped, 10.0 - 8.0 / 60.0, 1e-6);
    EXPECT_NEAR(stall.elapsed, 8.0 / 60.0, 1e-6);
    EXPECT_EQ(advance({}, 1.0 / 60.0, clock).steps, 1);
}

TEST(Clock, ShrinksStepsInSlowMotionAndHoldsStillWhenPaused) {
    ClockState clock;
    const ClockFrame slow = advance({.time_scale = 0.25f}, 2.5 / 60.0, clock);
    EXPECT_EQ(slow.steps, 2);
    EXPECT_FLOAT_EQ(slow.dt, 0.25f / 60.0f);
    const ClockFrame paused = advance({.time_scale = 0.0f}, 1.0, clock);
    EXPECT_EQ(paused.steps, 0);
    EXPECT_EQ(paused.elapsed, 0.0f);
    EXPECT_EQ(paused.blend, slow.blend);
}

TEST(Clock, IgnoresImpossibleFrameTimes) {
    ClockState clock{.pending = 0.5};
    for (const double seconds : {-1.0, 0.0, double{NAN}, double{INFINITY}, 1e308}) {
        EXPECT_EQ(advance({}, seconds, clock).steps, 0);
        EXPECT_EQ(clock.pending, 0.5);
    }
    EXPECT_TRUE(test::failed_with(validate(ClockSettings{.rate = 0}), "rate"));
}

TEST(Easing, EveryCurveRisesFromZeroToOne) {
    for (std::size_t index = 0; index < choice_names(Easing{}).size(); ++index) {
        const auto easing = static_cast<Easing>(index);
        EXPECT_EQ(ease(easing, -1.0f), 0.0f);
        EXPECT_EQ(ease(easing, 2.0f), 1.0f);
        for (int part = 0; part < 100; ++part) {
            const auto from = static_cast<float>(part) / 100.0f;
            const float rise = ease(easing, from + 0.01f) - ease(easing, from);
            ASSERT_GE(rise, 0.0f) << name_of(easing);
            ASSERT_LT(rise, easing == Easing::step ? 0.51f : 0.15f) << name_of(easing);
        }
    }
    EXPECT_NEAR(ease(Easing::power_in, 0.5f, 3.0f), 0.125, 1e-6);
    EXPECT_NEAR(ease(Easing::circular_out, 0.2f), 0.6, 1e-6);
    EXPECT_NEAR(ease(Easing::exponential_in, 0.5f), 31.0 / 1023.0, 1e-6);
    EXPECT_EQ(ease(Easing::step, 0.6f, 2.0f, 4), 0.5f);
}

TEST(Easing, ASpringMovesTheSameAtAnyFrameRate) {
    for (const int frames : {1, 7, 240}) {
        float value = 0.0f;
        float velocity = 0.0f;
        for (int frame = 0; frame < frames; ++frame) {
            damp(1.0f, 0.5f, 0.5f / static_cast<float>(frames), value, velocity);
        }
        EXPECT_NEAR(value, 0.594, 1e-3);
    }
}

}  // namespace
}  // namespace gambol
