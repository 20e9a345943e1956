#pragma once

// Easing curves for blends of a known length, and smoothing that gives the same motion at any frame rate.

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

/// Maps `progress`, clamped to 0..1, onto 0..1, with both ends exact. `exponent` (> 0) shapes the power curves. The
/// step curve makes `steps` (>= 1) equal jumps, the last at the end.
[[nodiscard]] float ease(Easing easing, float progress, float exponent = 2.0f, int steps = 2);

/// Goes from 0 to 1 as `value` goes from `from` to `to`, and starts and ends at rest.
[[nodiscard]] constexpr float smooth_step(float value, float from = 0.0f, float to = 1.0f) {
    const float fraction = saturate((value - from) / (to - from));
    return fraction * fraction * (3.0f - 2.0f * fraction);
}

/// The fraction of a gap that exponential smoothing at `speed` (1/s) closes in `dt` seconds. Use it as
/// `mix(value, target, lag_fraction(speed, dt))`.
[[nodiscard]] float lag_fraction(float speed, float dt);

namespace detail {
/// The fraction of a target's steady movement during `dt` by which its follower is still behind at the end.
[[nodiscard]] float lag_trail(float speed, float dt);
}  // namespace detail

/// The gap from a target to its follower after `dt`, in which the target moved steadily by `target_move`. Exact at any
/// `dt`, whereas mixing toward the target's last position trails by less at lower frame rates.
template <class T> [[nodiscard]] T lagged_gap(T gap, T target_move, float speed, float dt) {
    return gap * (1.0f - lag_fraction(speed, dt)) - target_move * detail::lag_trail(speed, dt);
}

/// Moves `value` toward `target` as a critically damped spring, which also starts smoothly. From rest it
/// covers 59% of the way in `smooth_time` seconds and 91% in twice that; 0 arrives at once. Exact at any `dt`.
template <class T> void damp(T target, float smooth_time, float dt, T& value, T& velocity) {
    if (!(dt > 0.0f)) {
        return;
    }
    constexpr float smooth_times_to_settle = 20.0f;
    if (!(dt < smooth_times_to_settle * smooth_time)) {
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
