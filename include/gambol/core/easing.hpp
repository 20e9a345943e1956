#pragma once

// Curves for blends of a known length, and lag and damping that give the same motion at any frame rate.

#include <cstdint>

#include <gambol/core/fields.hpp>
#include <gambol/core/portable_math.hpp>

namespace gambol {

/// An `in` curve starts slowly, an `out` curve ends slowly.
enum class Easing : std::uint8_t {
    linear,
    step,
    sine_in,
    sine_out,
    sine_in_out,
    power_in,
    power_out,
    power_in_out,
    exponential_in,
    exponential_out,
    exponential_in_out,
    circular_in,
    circular_out,
    circular_in_out,
};

[[nodiscard]] Names choice_names(Easing easing);

/// Maps `progress`, held to 0..1, onto 0..1, with both ends exact. `exponent` (> 0) shapes the power curves. The step
/// curve makes `steps` (>= 1) equal jumps, the last at the end.
[[nodiscard]] float ease(Easing easing, float progress, float exponent = 2.0f, int steps = 2);

/// Goes from 0 to 1 as `value` goes from `from` to `to`, and starts and ends at rest.
[[nodiscard]] constexpr float smooth_step(float value, float from = 0.0f, float to = 1.0f) {
    const float share = saturate((value - from) / (to - from));
    return share * share * (3.0f - 2.0f * share);
}

/// The share of a gap that a lag of `speed` (1/s) closes in `dt`, for `mix(value, target, lag_fraction(speed, dt))`.
[[nodiscard]] float lag_fraction(float speed, float dt);

/// The share of a target's steady move during `dt` that a lag of `speed` (1/s) has yet to make up at the end of it.
[[nodiscard]] float lag_trail(float speed, float dt);

/// The gap from a target to its follower after `dt`, in which the target moved steadily by `target_move`. Exact at any
/// `dt`, whereas mixing toward the target's last position trails by less at lower frame rates.
template <class T> [[nodiscard]] T lagged_gap(T gap, T target_move, float speed, float dt) {
    return gap * (1.0f - lag_fraction(speed, dt)) - target_move * lag_trail(speed, dt);
}

/// Moves `value` toward `target` as a critically damped spring, which unlike a lag also starts smoothly. From rest it
/// covers 59% of the way in `smooth_time` seconds and 91% in twice that; 0 arrives at once. Exact at any `dt`.
template <class T> void damp(T target, float smooth_time, float dt, T& value, T& velocity) {
    if (!(dt > 0.0f)) {
        return;
    }
    constexpr float long_since_settled = 20.0f;
    if (!(dt < long_since_settled * smooth_time)) {
        value = target;
        velocity = T{};
        return;
    }
    const float frequency = 2.0f / smooth_time;
    const float decay = portable::exp(-frequency * dt);
    const T gap = value - target;
    const T drift = (velocity + gap * frequency) * dt;
    value = target + (gap + drift) * decay;
    velocity = (velocity - drift * frequency) * decay;
}

}  // namespace gambol
