#pragma once

// Answers to "why did it stop?", for a game's own overlay or log. Nothing here changes a state or allocates.

#include <gambol/character/character.hpp>

namespace gambol::character {

enum class StopReason : std::uint8_t {
    none,          ///< Nothing was in the way. A landing is no stop.
    wall,          ///< Something upright that is no step.
    high_step,     ///< The edge of a floor that is higher than `step_height`, or that has no room over it.
    steep_slope,   ///< Steeper than `max_slope`.
    ceiling,       ///< A surface that faces downward.
    dynamic_body,  ///< The character pushes it, if `push_bodies` is on.
    character,     ///< Another character.
    crushed,       ///< A kinematic body is squeezing it.
    stuck,         ///< It is inside something, with no free place near.
};

[[nodiscard]] Names choice_names(StopReason reason);

struct Stop {
    StopReason reason = StopReason::none;
    mover::Contact blocker{};  ///< The first thing in the way. In a crush it has only its `body`.
    float height = 0.0f;       ///< m, of the contact or the step's top, over the point stood on or the body's origin.
    float slope = 0.0f;        ///< Degrees from level, of the face that was met.
};

/// What held back the step that took `input`, left `state` and returned `output`.
[[nodiscard]] Stop why_stopped(const Settings& settings, const Input& input, const World& world, const State& state,
                               const Output& output);

struct DebugLine {
    enum class Kind : std::uint8_t {
        shape,     ///< The capsules that collide.
        contact,   ///< What they touch now, with its normal.
        blocker,   ///< What was in the way in the last step, with its normal.
        support,   ///< The ground, with its normal.
        probe,     ///< The span in which ground is looked for: from the highest step to the deepest drop.
        velocity,  ///< The travel of the next quarter of a second.
    };

    Position from{};
    Position to{};
    Kind kind = Kind::shape;
};

/// Hands `draw` the lines that show a character and what it touches. `input` and `output` are those of its last step.
void draw_debug(const Settings& settings, const Input& input, const World& world, const State& state,
                const Output& output, FunctionRef<void(const DebugLine&)> draw);

}  // namespace gambol::character
