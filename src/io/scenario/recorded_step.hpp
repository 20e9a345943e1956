#pragma once

#include <span>
#include <string>
#include <vector>

#include <gambol/character/parkour.hpp>
#include <gambol/io/scenario.hpp>

namespace gambol::io {

/// What one step of a character was given.
struct RecordedStep {
    parkour::State state{};  ///< Before the step.
    character::Input input{};
    float dt = 0.0f;                 ///< s
    Bounds reach{};                  ///< Holds all that the step could have touched.
    std::vector<Collider> nearby{};  ///< What the character's filter admits in there, but for its own body.
};

using RecordedSteps = std::span<const RecordedStep* const>;

/// The bodies that `steps` came near, in a scenario of `rate` steps a second. Each piece of a body is an entry.
[[nodiscard]] std::vector<ScenarioBody> recorded_scenery(RecordedSteps steps, double rate, const World& world);

/// The `[[input]]` entries that give the same input.
[[nodiscard]] std::string recorded_inputs(RecordedSteps steps, double rate);

}  // namespace gambol::io
