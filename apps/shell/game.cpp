#include "shell/game.hpp"

#include <algorithm>

namespace gambol::app {

std::optional<CameraSubject> Game::camera_subject(float /*blend*/) {
    const std::vector<Reading> all = readings();
    CameraSubject subject;
    for (const auto& [name, coordinate] :
         {std::pair("x", &subject.target.x), std::pair("y", &subject.target.y), std::pair("z", &subject.target.z)}) {
        const auto reading = std::ranges::find(all, name, &Reading::name);
        if (reading == all.end()) {
            return std::nullopt;
        }
        *coordinate = reading->value;
    }
    return subject;
}

}  // namespace gambol::app
