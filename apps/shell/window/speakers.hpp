#pragma once

#include <span>

#include "shell/mixer.hpp"

struct SDL_AudioStream;

namespace gambol::app {

/// Plays a mixer on the default audio device. Without one it is silent.
class Speakers {
public:
    Speakers();
    Speakers(const Speakers&) = delete;
    Speakers& operator=(const Speakers&) = delete;
    ~Speakers();

    void play(std::span<const Feedback::Voice> voices, const Listener& listener, float volume);

private:
    static void fill(void* speakers, SDL_AudioStream* stream, int bytes_needed, int bytes_in_all);

    Mixer mixer_;
    SDL_AudioStream* stream_ = nullptr;
};

}  // namespace gambol::app
