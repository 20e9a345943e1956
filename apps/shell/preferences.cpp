#include "shell/preferences.hpp"

namespace gambol::app {

Names choice_names(Quality /*quality*/) {
    static constexpr std::array<std::string_view, 3> names{"low", "medium", "high"};
    return names;
}

void visit_fields(Preferences& preferences, FieldVisitor& field) {
    field({"volume", "", between(0, 1), "The loudness of all sound."}, preferences.volume);
    field({"quality", "", {}, "Of the picture. Left out, it is high, or low without a graphics card."},
          preferences.quality);
    field({"fullscreen", "", {}, "Fills the screen."}, preferences.fullscreen);
    field({"rumble", "", {}, "Lets games shake the gamepad."}, preferences.rumble);
}

}  // namespace gambol::app
