#pragma once

// A headset and its controllers, through OpenXR. Poses and buttons reach the game in `Devices`, like any others.

#include <gambol/vr/input.hpp>

#include "shell/game.hpp"

namespace gambol::app {

/// Down while the headset shows the game, even if it has lost track of the head.
inline constexpr Control headset_worn = Control::custom_0;
/// Pressed in the first frame whose poses are in a play space that has moved.
inline constexpr Control headset_recentered = Control::custom_1;

/// What a game tells its headset.
struct HeadsetLink {
    struct Pulse {
        float amplitude = 0.0f;  ///< 0..1
        float seconds = 0.0f;
    };

    /// Where the play space is in the world. Each eye is drawn from its own newest pose in it, even in a pause.
    Pose play_space{};
    vr::PerHand<Pulse> pulses{};  ///< The strongest pulse for each hand since the last frame.

    void pulse(vr::Side hand, float amplitude, float seconds) {
        if (amplitude >= pulses[hand].amplitude) {
            pulses[hand] = {amplitude, seconds};
        }
    }
};

/// Never returns null. If there is no headset, or it is lost, the display prints a line to standard error and then does
/// nothing.
[[nodiscard]] std::unique_ptr<ExternalDisplay> open_headset(std::shared_ptr<HeadsetLink> link);

}  // namespace gambol::app
