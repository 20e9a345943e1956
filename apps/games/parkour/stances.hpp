#pragma once

// The mannequin's animation: a stance for each mode and move, made from nothing but the published state.

#include <gambol/character/parkour_state.hpp>

#include "shell/kit/posture.hpp"

namespace gambol::app::rooftops {

// m, for a body of `parkour::reference_height`.
inline constexpr float leg_bone = 0.46f;  ///< Of thigh and of shin.
inline constexpr float arm_bone = 0.33f;

using app::mix;

struct Stance : Posture {
    float splay = 0.0f;  ///< 0..1: how far knees and elbows turn outward, as against a wall.
};

[[nodiscard]] Stance mix(const Stance& from, const Stance& to, float share);

/// What a stance depends on beside the state. All of it changes smoothly.
struct Gait {
    Vec3 velocity{};       ///< m/s, in the body's axes.
    float phase = 0.0f;    ///< 0..1 of two steps. The left foot lands at 0.
    float turning = 0.0f;  ///< rad/s to the left.
    float crouch = 0.0f;   ///< 0..1, from the crouch key or from a landing.
    float time = 0.0f;     ///< s
};

/// m that two steps cover at `speed` (m/s).
[[nodiscard]] constexpr float cycle_length(float speed) { return 1.0f + 0.48f * speed; }

/// The stance before any hand or foot is put on a surface.
[[nodiscard]] Stance stance_for(const parkour::State& state, const Gait& gait);

}  // namespace gambol::app::rooftops
