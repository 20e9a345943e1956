#pragma once

#include <cstdint>

namespace gambol::app {

enum class Wave : std::uint8_t { sine, triangle, square, saw };

/// The parameters of a synthesised sound: a tone with a pitch slide, mixed with noise and low-pass filtered, with a
/// quick attack and a decay.
struct Sound {
    Wave wave = Wave::sine;
    float frequency = 440.0f;    ///< Hz, at the start.
    float end_frequency = 0.0f;  ///< Hz; 0 holds the pitch.
    float seconds = 0.2f;
    float volume = 0.5f;     ///< 0..1
    float noise = 0.0f;      ///< 0..1: the fraction that is white noise.
    float cutoff = 8000.0f;  ///< The low-pass filter's cutoff (Hz).
    float attack = 0.005f;   ///< s to reach full volume.
    float delay = 0.0f;      ///< s before it starts, for tunes.
    float range = 8.0f;      ///< m within which a placed sound has its full volume.
};

/// `sound` with its pitch and volume multiplied.
[[nodiscard]] constexpr Sound varied(Sound sound, float pitch, float volume = 1.0f) {
    sound.frequency *= pitch;
    sound.end_frequency *= pitch;
    sound.cutoff *= pitch;
    sound.volume *= volume;
    return sound;
}

namespace sounds {

inline constexpr Sound footstep{Wave::sine, 130, 70, 0.09f, 0.3f, 0.6f, 900};
inline constexpr Sound jump{Wave::triangle, 220, 440, 0.16f, 0.25f, 0.1f, 2500};
inline constexpr Sound land{Wave::sine, 110, 45, 0.2f, 0.55f, 0.45f, 600};
inline constexpr Sound splash{Wave::sine, 300, 120, 0.55f, 0.45f, 0.92f, 2600, 0.03f};
inline constexpr Sound bump{Wave::triangle, 160, 80, 0.12f, 0.45f, 0.3f, 1200};
inline constexpr Sound whoosh{Wave::sine, 200, 300, 0.3f, 0.3f, 1.0f, 1400, 0.1f};
inline constexpr Sound pickup{Wave::triangle, 880, 1320, 0.25f, 0.35f};
inline constexpr Sound chime{Wave::sine, 660, 0, 0.6f, 0.35f};
inline constexpr Sound click{Wave::triangle, 700, 600, 0.05f, 0.25f};
inline constexpr Sound hurt{Wave::saw, 260, 90, 0.3f, 0.35f, 0.25f, 1800};
inline constexpr Sound shot{Wave::square, 900, 180, 0.12f, 0.22f, 0.3f, 4000};
inline constexpr Sound explosion{Wave::sine, 90, 30, 1.1f, 0.9f, 0.75f, 500, 0.005f, 0.0f, 30.0f};
inline constexpr Sound engine{Wave::saw, 70, 0, 1.0f, 0.2f, 0.45f, 420};

}  // namespace sounds

}  // namespace gambol::app
