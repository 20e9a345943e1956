#include "shell/mixer.hpp"

#include <algorithm>

namespace gambol::app {
namespace {

/// s. A continuous sound lasts this long after its last request, which is longer than a slow frame.
constexpr float hold_time = 0.25f;
/// Pitch and loudness are worked out once for each block of this many frames.
constexpr std::size_t block_frames = 64;
/// Hz. Under water, sounds are low-pass filtered at this frequency.
constexpr float underwater_cutoff = 350.0f;

float wave_at(Wave wave, float phase) {
    switch (wave) {
        case Wave::sine: return std::sin(2.0f * pi * phase);
        case Wave::triangle: return 4.0f * std::abs(phase - 0.5f) - 1.0f;
        case Wave::square: return phase < 0.5f ? 0.7f : -0.7f;
        case Wave::saw: return 2.0f * phase - 1.0f;
    }
    return 0.0f;
}

float duration_of(const Feedback::Voice& voice) { return voice.channel != 0 ? hold_time : voice.sound.seconds; }

}  // namespace

void Mixer::play(const Feedback::Voice& voice) {
    const Sound& sound = voice.sound;
    if (!std::isfinite(sound.frequency + sound.end_frequency + sound.volume + sound.cutoff + sound.noise) ||
        !is_finite(voice.place.value_or(Position{})) || !(duration_of(voice) > 0.0f)) {
        return;
    }
    for (Playing& playing : playing_) {
        if (voice.channel != 0 && playing.voice.channel == voice.channel) {
            playing.voice = voice;
            playing.age = 0.0f;
            return;
        }
    }
    if (playing_.size() == max_voices) {
        playing_.erase(std::min_element(playing_.begin(), playing_.end(), [](const Playing& a, const Playing& b) {
            return length(a.gain) < length(b.gain);
        }));
    }
    playing_.push_back({voice, -sound.delay});
}

Vec2 Mixer::gain_of(const Playing& playing) const {
    const Sound& sound = playing.voice.sound;
    const float left_over = 1.0f - saturate(playing.age / duration_of(playing.voice));
    float loudness =
        sound.volume * (playing.voice.channel != 0 ? saturate(left_over * 2.0f)
                                                   : saturate(playing.age / sound.attack) * square(left_over));
    float rightward = 0.0f;
    if (playing.voice.place) {
        const Vec3 offset = to_local(listener.pose, *playing.voice.place);
        loudness *= saturate(sound.range / length(offset));
        rightward = 0.85f * offset.x / (length(offset) + 0.5f);
    }
    return Vec2{std::sqrt(0.5f - 0.5f * rightward), std::sqrt(0.5f + 0.5f * rightward)} * loudness;
}

void Mixer::add_block(Playing& playing, std::span<float> block) {
    const Sound& sound = playing.voice.sound;
    const float frames = static_cast<float>(block.size()) * 0.5f;
    const bool is_held = playing.voice.channel != 0;
    // Continuous sounds are renewed in real time, so slow motion does not affect their age.
    playing.age += frames / rate * (is_held ? 1.0f : listener.time_scale);
    const float pitch_scale = std::sqrt(listener.time_scale);
    const bool glides = !is_held && sound.end_frequency > 0.0f;
    const float pitch =
        glides ? mix(sound.frequency, sound.end_frequency, saturate(playing.age / sound.seconds)) : sound.frequency;
    const float cutoff = listener.underwater ? std::min(sound.cutoff, underwater_cutoff) : sound.cutoff;
    const float openness = saturate(1.0f - std::exp(-2.0f * pi * cutoff * pitch_scale / rate));
    // A continuous sound's gain changes once a step. Smooth it, or the jumps would click.
    const Vec2 gain_step = (gain_of(playing) - playing.gain) * ((is_held ? 0.08f : 1.0f) / frames);
    for (std::size_t index = 0; index + 1 < block.size(); index += 2) {
        playing.phase += pitch * pitch_scale / rate;
        playing.phase -= std::floor(playing.phase);
        const float raw = mix(wave_at(sound.wave, playing.phase), random_.between(-1.0f, 1.0f), sound.noise);
        playing.filtered = mix(playing.filtered, raw, openness);
        playing.gain += gain_step;
        block[index] += playing.filtered * playing.gain.x;
        block[index + 1] += playing.filtered * playing.gain.y;
    }
}

void Mixer::render(std::span<float> samples) {
    std::fill(samples.begin(), samples.end(), 0.0f);
    for (std::size_t start = 0; start < samples.size(); start += block_frames * 2) {
        for (Playing& playing : playing_) {
            add_block(playing, samples.subspan(start, std::min(block_frames * 2, samples.size() - start)));
        }
        std::erase_if(playing_, [](const Playing& playing) { return playing.age >= duration_of(playing.voice); });
    }
    for (float& sample : samples) {
        sample = std::tanh(sample * volume);
    }
}

}  // namespace gambol::app
