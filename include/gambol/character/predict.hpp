#pragma once

// Where a character will go if its input is held: for motion matching, for an AI's jumps and for aim arcs.

#include <gambol/character/mode_set.hpp>

namespace gambol::character {

/// The body after one of the steps to come.
struct PredictedStep {
    Pose pose{};
    Vec3 velocity{};  ///< m/s
    Mode mode = Mode::walking;
};

/// Fills `path` with the outcome of one step of `dt` (s) after another, so 60 items of 1/60 s are the next second.
/// These are real steps on a copy of the state, and cost as much. `jump`, `traverse` and `knock_back` count in the
/// first alone. Kinematic bodies keep their velocity and spin, and all others stay where they are. Allocates nothing.
void predict(const Settings& settings, const Input& input, const World& world, float dt, const State& state,
             Cache& cache, std::span<PredictedStep> path);

namespace detail {
/// Calls `step` for each item of `path`, with the input and the world of that time, and notes `state` after it.
void foresee(Input input, const World& world, float dt, const State& state, std::span<PredictedStep> path,
             FunctionRef<void(const Input&, const World&)> step);
}  // namespace detail

/// Likewise for a `ModeSet`, as `predict<Hero>(...)`. The modes' own inputs count in the first step alone.
template <class Set>
void predict(const typename Set::Settings& settings, const typename Set::Input& input, const World& world, float dt,
             const typename Set::State& state, Cache& cache, std::span<PredictedStep> path) {
    typename Set::State future = state;
    typename Set::Input held = input;
    typename Set::Events unheard;
    detail::foresee(input.body, world, dt, future.body, path, [&](const Input& body_input, const World& later) {
        held.body = body_input;
        Set::step(settings, held, later, dt, future, cache, unheard);
        held = typename Set::Input();
    });
}

}  // namespace gambol::character
