#include <gambol/core/clock.hpp>

#include <algorithm>

namespace gambol {

void visit_fields(ClockSettings& settings, FieldVisitor& field) {
    field({"rate", "1/s", between(1, 10000), "This is the number of fixed steps in each second of real time."},
          settings.rate);
    field({"max_steps", "", at_least(1),
           "One frame runs at most this many steps. Any further time is dropped, so that a slow frame cannot make the "
           "next one slower."},
          settings.max_steps);
    field({"time_scale", "", between(0, 100),
           "This many seconds of game time pass in each real second. Steps get shorter and keep their rate, so slow "
           "motion stays smooth. A value of 0 pauses the game."},
          settings.time_scale);
}

void visit_fields(ClockState& state, FieldVisitor& field) {
    field({"pending", "", between(0, 1)}, state.pending);
    field({"time", "s"}, state.time);
    field({"steps"}, state.steps);
}

Result<void> validate(const ClockSettings& settings) { return check_ranges(settings); }

ClockFrame advance(const ClockSettings& settings, double frame_seconds, ClockState& state) {
    ClockFrame frame{.dt = settings.time_scale / settings.rate, .blend = static_cast<float>(state.pending)};
    const double due = state.pending + frame_seconds * settings.rate;
    if (!(frame_seconds > 0.0) || !std::isfinite(due) || !(frame.dt > 0.0f)) {
        return frame;
    }
    // Without the allowance, frames exactly one step long would now and then round to no step and then to two.
    constexpr double rounding_allowance = 1e-6;
    const double whole = std::floor(due + rounding_allowance);
    const double steps = std::min(whole, static_cast<double>(settings.max_steps));
    const double pending = std::max(due - whole, 0.0);

    frame.steps = static_cast<int>(steps);
    frame.blend = static_cast<float>(pending);
    frame.elapsed = static_cast<float>((steps + pending - state.pending) * frame.dt);
    frame.dropped = (whole - steps) / settings.rate;
    state.pending = pending;
    state.time += steps * settings.time_scale / settings.rate;
    state.steps += static_cast<std::uint64_t>(frame.steps);
    return frame;
}

}  // namespace gambol
