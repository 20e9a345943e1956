#include "shell/kit/posture.hpp"

#include <algorithm>

namespace gambol::app {

Posture mix(const Posture& from, const Posture& to, float share) {
    Posture between{mix(from.hips, to.hips, share), mix(from.bend, to.bend, share)};
    for (std::size_t side = 0; side < 2; ++side) {
        between.hands[side] = mix(from.hands[side], to.hands[side], share);
        between.feet[side] = mix(from.feet[side], to.feet[side], share);
    }
    return between;
}

Joints solve_limb(Vec3 root, Vec3 target, float bone, Vec3 hint) {
    const Vec3 half = clamp_length(target - root, 2.0f * bone) * 0.5f;
    const float out = std::sqrt(std::max(square(bone) - length_squared(half), 0.0f));
    const Vec3 along = normalized(half, -unit_y);
    return {root + half + normalized(flatten(hint, along), any_perpendicular(along)) * out, root + half * 2.0f};
}

bool take_stride(const Position& feet, float speed, float share, float& phase, Feedback& feedback) {
    const float next = phase + share;
    const bool foot_falls = std::floor(2.0f * next) != std::floor(2.0f * phase) && speed > 0.5f;
    if (foot_falls) {
        feedback.play(varied(sounds::footstep, next < 1.0f ? 1.0f : 1.12f, saturate(speed / 6.0f)), feet);
    }
    phase = next - std::floor(next);
    return foot_falls;
}

}  // namespace gambol::app
