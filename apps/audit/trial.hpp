#pragma once

// Seeded random bodies, and the input that drives them round a site.

#include <gambol/character/character.hpp>
#include <gambol/core/random.hpp>

#include "audit/site.hpp"

namespace gambol::app {

/// Makes `count` parts of mixed sizes, each joined to an earlier one, within about 2 m of the origin.
[[nodiscard]] mover::Parts random_parts(int count, Random& random);

/// Describes the random input for a body, which takes a new heading twice a second.
struct InputPattern {
    bool flies = false;
    float speed = 4.0f;  ///< m/s; 0 stands still.
    /// The highest rate about each axis, in degrees/s. With 0, a walker faces its movement.
    float turn_rate = 0.0f;
    float jump_chance = 0.0f;  ///< The probability of a jump at each new heading.
};

inline constexpr float trial_dt = 1.0f / 60.0f;
inline constexpr int steps_per_heading = 30;

/// Returns settings with instant acceleration, which match how the peer controllers move.
[[nodiscard]] character::Settings settings_for(const InputPattern& pattern, const mover::Parts& parts = {});
[[nodiscard]] character::State state_for(const InputPattern& pattern, const Pose& start);
/// The same `seed` and `step` always give the same input.
[[nodiscard]] character::Input input_for(const InputPattern& pattern, std::uint64_t seed, int step);

}  // namespace gambol::app
