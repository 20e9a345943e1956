#pragma once

// A blend of walks and runs by speed, whose stride matches the ground.

#include <gambol/animation/clip.hpp>
#include <gambol/animation/feet.hpp>

namespace gambol::animation {

/// A looping clip that plays on the spot, and the travel that it stands for.
struct Gait {
    std::size_t clip = 0;  ///< Its index in the list of clips.
    float speed = 0.0f;    ///< m/s at the clip's own pace; 0 for an idle.
    float stride = 0.0f;   ///< m that a cycle covers.
    float start = 0.0f;    ///< 0..1 of the clip, at which a cycle starts.
    int cycles = 1;        ///< In the clip.
    std::array<detail::FootContact, 2> contacts{};
};

/// Finds the speed, the stride and the footfalls of `clips[clip]` from how its feet move. Empty if they do not carry
/// the body forward.
[[nodiscard]] std::optional<Gait> measure_gait(const Skeleton& skeleton, const Legs& legs, std::span<const Clip> clips,
                                               std::size_t clip);

/// The two gaits around some speed.
struct GaitBlend {
    Gait slower{};
    Gait faster{};
    float weight = 0.0f;   ///< 0..1, of `faster`.
    float cadence = 0.0f;  ///< Cycles a second at which a planted foot keeps pace with the ground.
};

/// `gaits` has at least one, in order of speed, and usually starts with an idle. `speed` is in m/s, >= 0.
[[nodiscard]] GaitBlend blend_by_speed(std::span<const Gait> gaits, float speed);

/// Moves `phase`, which counts cycles, on by `cycles`. It wraps where clips of up to four cycles all do.
[[nodiscard]] float advance_phase(float phase, float cycles);

/// The local pose at `phase`. An idle keeps its own pace, and plays by `time` (s).
void sample(std::span<const Clip> clips, const GaitBlend& gaits, float phase, float time, std::span<Transform> pose);

/// For `FeetInput::down`.
[[nodiscard]] std::array<bool, 2> feet_down(const GaitBlend& gaits, float phase);

}  // namespace gambol::animation
