#pragma once

// Most of a game's characters stand still most of the time. A step that changed nothing will change nothing again,
// until its settings, its input, its state or the colliders around it differ. The cache remembers one such step.

#include <gambol/character/modes.hpp>

namespace gambol::character::detail {

/// A quick test that rules out a body in motion.
[[nodiscard]] inline bool may_rest(const Input& input, const State& state) {
    return input.move == Vec3{} && state.velocity == Vec3{} && state.layers.moves.empty();
}

/// Whether this step would repeat the remembered one.
[[nodiscard]] bool repeats_rest(const Settings& settings, const Input& input, const World& world, float dt,
                                const State& state, Cache& cache);

/// Remembers `step`, which was made with `input` and `dt` and has finished, if it left the state as `before`.
void remember_rest(const Step& step, const Input& input, float dt, const State& before, Cache& cache);

}  // namespace gambol::character::detail
