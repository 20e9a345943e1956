#include "shell/window/speakers.hpp"

#include <array>

#include <SDL3/SDL.h>

namespace gambol::app {

Speakers::Speakers() {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO)) {
        const SDL_AudioSpec format{SDL_AUDIO_F32, 2, Mixer::rate};
        stream_ = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, fill, this);
        SDL_ResumeAudioStreamDevice(stream_);
    }
}

Speakers::~Speakers() {
    SDL_DestroyAudioStream(stream_);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Speakers::fill(void* speakers, SDL_AudioStream* stream, int bytes_needed, int /*bytes_in_all*/) {
    std::array<float, 512> samples{};
    for (; bytes_needed > 0; bytes_needed -= static_cast<int>(sizeof samples)) {
        static_cast<Speakers*>(speakers)->mixer_.render(samples);
        SDL_PutAudioStreamData(stream, samples.data(), sizeof samples);
    }
}

void Speakers::play(std::span<const Feedback::Voice> voices, const Listener& listener, float volume) {
    if (stream_ == nullptr) {
        return;
    }
    // SDL holds this lock while it calls `fill` on its own thread.
    SDL_LockAudioStream(stream_);
    mixer_.listener = listener;
    mixer_.volume = volume;
    for (const Feedback::Voice& voice : voices) {
        mixer_.play(voice);
    }
    SDL_UnlockAudioStream(stream_);
}

}  // namespace gambol::app
