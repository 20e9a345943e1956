#pragma once

// Seeded random bodies, and the input that drives them round a site.

#include <gambol/character/character.hpp>
#include <gambol/core/random.hpp>

#include "audit/site.hpp"

namespace gambol::app {

/// `count` parts of mixed sizes, each joined to an earlier one, within about 2 m of the origin.
[[nodiscard]] mover::Parts random_parts(int count, Random& random);

/// How a body is driven: it takes a new random heading twice a second.
struct Routine {
    bool flies = false;
    float speed = 4.0f;        ///< m/s; 0 stands still.
    float turn_rate = 0.0f;    ///< Degrees/s, at most, about each axis. With 0, a walker faces its movement.
    float jump_chance = 0.0f;  ///< At each new heading.
};

inline constexpr float trial_dt = 1.0f / 60.0f;
inline constexpr int steps_a_heading = 30;

/// Settings under which a body takes up each heading at once, as the peers do.
[[nodiscard]] character::Settings settings_for(const Routine& routine, const mover::Parts& parts = {});
[[nodiscard]] character::State state_for(const Routine& routine, const Pose& start);
/// The same `seed` and `step` always give the same input.
[[nodiscard]] character::Input input_for(const Routine& routine, std::uint64_t seed, int step);

}  // namespace gambol::app
