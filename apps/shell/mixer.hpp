#pragma once

#include <span>
#include <vector>

#include <gambol/core/random.hpp>

#include "shell/feedback.hpp"

namespace gambol::app {

/// The position of the listener, and the conditions that change how sounds are heard.
struct Listener {
    Pose pose{};
    /// Sounds slow down by this factor (> 0), as the game does. Their pitch falls by only its square root, so that low
    /// sounds stay audible.
    float time_scale = 1.0f;
    bool underwater = false;  ///< Muffles every sound.
};

/// Synthesises sounds and mixes them to stereo, independently of any audio device.
class Mixer {
public:
    static constexpr int rate = 44100;  ///< Frames a second.
    static constexpr std::size_t max_voices = 48;

    Mixer() { playing_.reserve(max_voices); }

    /// Starts a sound, or updates a continuous one. When all voices are in use, the quietest is replaced.
    void play(const Feedback::Voice& voice);
    /// Fills `samples` with interleaved left and right values from -1 to 1. It allocates nothing.
    void render(std::span<float> samples);

    Listener listener{};
    float volume = 1.0f;  ///< 0..1

private:
    struct Playing {
        Feedback::Voice voice{};
        float age = 0.0f;  ///< s since its delay ended, or since a held sound was last asked for.
        float phase = 0.0f;
        float filtered = 0.0f;
        Vec2 gain{};  ///< The left and right gains at the end of the last block.
    };

    [[nodiscard]] Vec2 gain_of(const Playing& playing) const;
    void add_block(Playing& playing, std::span<float> block);

    std::vector<Playing> playing_;
    Random random_;
};

}  // namespace gambol::app
