#pragma once

#include <span>
#include <vector>

#include <gambol/core/random.hpp>

#include "shell/feedback.hpp"

namespace gambol::app {

/// Where sounds are heard from, and through what.
struct Listener {
    Pose pose{};
    /// > 0. Sounds take as much longer as the game does. Their pitch falls by only the square root of that, so that
    /// a low one can still be heard.
    float time_scale = 1.0f;
    bool underwater = false;  ///< Dulls every sound.
};

/// Synthesises sounds and mixes them to stereo. It knows no audio device.
class Mixer {
public:
    static constexpr int rate = 44100;  ///< Frames a second.
    static constexpr std::size_t max_voices = 48;

    Mixer() { playing_.reserve(max_voices); }

    /// Starts a sound, or updates a held one. When all voices are busy, the quietest gives way.
    void play(const Feedback::Voice& voice);
    /// Fills `samples` with left and right values in turn, within -1..1. Allocates nothing.
    void render(std::span<float> samples);

    Listener listener{};
    float volume = 1.0f;  ///< 0..1

private:
    struct Playing {
        Feedback::Voice voice{};
        float age = 0.0f;  ///< s since its delay ended, or since a held sound was last asked for.
        float phase = 0.0f;
        float filtered = 0.0f;
        Vec2 gain{};  ///< Left and right, as the last block ended.
    };

    [[nodiscard]] Vec2 gain_of(const Playing& playing) const;
    void add_block(Playing& playing, std::span<float> block);

    std::vector<Playing> playing_;
    Random random_;
};

}  // namespace gambol::app
