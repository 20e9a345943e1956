#include "shell/feedback.hpp"

namespace gambol::app {

void Feedback::fanfare() {
    float delay = 0.0f;
    for (const float note : {523.25f, 659.26f, 783.99f, 1046.5f}) {
        play({.wave = Wave::triangle,
              .frequency = note,
              .seconds = 0.4f + delay * 2.0f,
              .volume = 0.3f,
              .delay = delay});
        delay += 0.12f;
    }
}

void Feedback::collect(std::string_view event, std::size_t taken) {
    count(event);
    play(varied(sounds::pickup, 1.0f + 0.06f * static_cast<float>(taken % 8)));
}

void Feedback::respawn() {
    count("respawned");
    play(sounds::chime);
}

}  // namespace gambol::app
