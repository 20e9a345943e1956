#include "shell/preferences.hpp"

namespace gambol::app {

Names choice_names(Quality /*quality*/) {
    static constexpr std::array<std::string_view, 3> names{"low", "medium", "high"};
    return names;
}

void visit_fields(Preferences& preferences, FieldVisitor& field) {
    field({"volume", "", between(0, 1), "The master volume of all sound."}, preferences.volume);
    field({"quality",
           "",
           {},
           "This is the picture quality. If absent, it is high with a graphics card and low without one."},
          preferences.quality);
    field({"fullscreen", "", {}, "If true, the window fills the screen."}, preferences.fullscreen);
    field({"rumble", "", {}, "If true, games may make the gamepad rumble."}, preferences.rumble);
}

}  // namespace gambol::app
