#pragma once

// Decides where two feet are, with no clip: each stays planted until the body has left it behind, and then steps to
// where the body will be. All is in the model's frame, whose origin is on the ground.

#include <gambol/animation/avatar.hpp>

namespace gambol::animation {

struct Stance {
    Pose frame{};                 ///< The model's, in the world.
    std::array<Vec3, 2> homes{};  ///< m: where each sole would be if the body stood still.
    float yaw = 0.0f;             ///< rad: the way that the feet would then point.
    Vec3 velocity{};              ///< m/s over the ground, level.
    float hanging_height = 0.0f;  ///< m, of the soles when they are off the ground.
    float hip_height = 0.0f;      ///< m. Low hips take short steps.
    float leg_length = 0.0f;      ///< m
    float foot_length = 0.0f;     ///< m
};

/// Sets both feet down at their homes.
void plant_feet(const Stance& stance, const AvatarInput& input, const World& world, detail::Stepping& state);

/// Advances by `dt` seconds of game time.
void step_feet(const Stance& stance, const AvatarInput& input, const World& world, float dt, detail::Stepping& state);

/// 0..1: how near a foot is to the top of its step.
[[nodiscard]] inline float swing_height(const detail::SteppingFoot& foot) {
    return foot.planted ? 0.0f : 4.0f * foot.swing * (1.0f - foot.swing);
}

}  // namespace gambol::animation
