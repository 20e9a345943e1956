#pragma once

// Turns frames of any length into fixed steps:
//
//     const ClockFrame frame = advance(settings, seconds_since_last_frame, clock);
//     for (int i = 0; i < frame.steps; ++i) {
//         simulate(frame.dt);
//         drawn_pose.push(simulated_pose);
//     }
//     draw(drawn_pose.at(frame.blend));

#include <cstdint>

#include <gambol/core/fields.hpp>

namespace gambol {

struct ClockSettings {
    float rate = 60.0f;  ///< 1/s
    std::int32_t max_steps = 8;
    float time_scale = 1.0f;
};

struct ClockState {
    double pending = 0.0;     ///< 0..1: the fraction of a step that has passed since the last one.
    double time = 0.0;        ///< s of game time simulated.
    std::uint64_t steps = 0;  ///< How many steps have run since the start.
};

/// What to do in one frame.
struct ClockFrame {
    int steps = 0;         ///< How many steps to run now.
    float dt = 0.0f;       ///< s of game time in each step.
    float blend = 0.0f;    ///< 0..1: where to draw, from the state before the last step to the state after it.
    float elapsed = 0.0f;  ///< s of game time since the last drawn moment: the `dt` for cameras and effects.
    double dropped = 0.0;  ///< Real seconds that were dropped because of `max_steps`.
};

void visit_fields(ClockSettings& settings, FieldVisitor& field);
void visit_fields(ClockState& state, FieldVisitor& field);

/// Names the first field out of range.
[[nodiscard]] Result<void> validate(const ClockSettings& settings);

/// Accounts for `frame_seconds` of real time. A negative or non-finite time counts as none.
[[nodiscard]] ClockFrame advance(const ClockSettings& settings, double frame_seconds, ClockState& state);

/// Holds the last two values of any type that has a `mix`, so that drawing can interpolate between steps.
template <class T> struct Interpolated {
    T previous{};
    T current{};

    /// Call once after each step.
    void push(const T& value) {
        previous = current;
        current = value;
    }
    /// Call after a spawn or a teleport, so that nothing is drawn in between.
    void reset(const T& value) { previous = current = value; }
    [[nodiscard]] T at(float blend) const { return mix(previous, current, blend); }
};

}  // namespace gambol
