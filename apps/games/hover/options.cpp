#include "games/hover/options.hpp"

#include "shell/kit/controls.hpp"

namespace gambol::app::shooter {

Names choice_names(Difficulty /*difficulty*/) {
    static constexpr std::array<std::string_view, 3> names{"easy", "normal", "hard"};
    return names;
}

void visit_fields(Options& options, FieldVisitor& field) {
    field({"difficulty", "", {}, "The difficulty scales the damage that the player takes."}, options.difficulty);
    field({"mouse_sensitivity", "", between(0.05, 10), "This multiplies how far the mouse turns the view."},
          options.mouse_sensitivity);
    field({"stick_sensitivity", "", between(0.05, 10), "This multiplies how fast the gamepad's stick turns the view."},
          options.stick_sensitivity);
    field({"invert_look", "", {}, "If true, pushing the mouse or the stick forward looks down."}, options.invert_look);
    field({"shake", "", between(0, 1), "This scales the camera shake from blasts and hits, and 0 turns it off."},
          options.shake);
}

bool list_options(Menu& menu, Options& options) {
    static constexpr std::array<std::string_view, 3> difficulties{"Easy", "Normal", "Hard"};
    int difficulty = static_cast<int>(options.difficulty);
    bool changed = menu.choice("Difficulty", difficulties, difficulty);
    options.difficulty = static_cast<Difficulty>(difficulty);
    menu.explain("You take " + fixed_text(100.0f * damage_taken(options.difficulty)) + "% of the usual damage.");
    changed = menu.slider("Mouse sensitivity", 0.1f, 3.0f, 0.1f, options.mouse_sensitivity) || changed;
    changed = menu.slider("Stick sensitivity", 0.1f, 3.0f, 0.1f, options.stick_sensitivity) || changed;
    changed = menu.toggle("Invert look", options.invert_look) || changed;
    return menu.slider("Camera shake", 0.0f, 1.0f, 0.25f, options.shake) || changed;
}

float damage_taken(Difficulty difficulty) {
    static constexpr std::array multipliers{0.5f, 1.0f, 1.75f};
    return multipliers[static_cast<std::size_t>(difficulty)];
}

Vec2 look_of(const Options& options, Vec2 mouse_pixels, Vec2 stick, float dt) {
    const Vec2 stick_rate{3.0f * stick.x, 1.8f * stick.y};  // rad/s
    const Vec2 look =
        mouse_pixels * (radians_per_pixel * options.mouse_sensitivity) + stick_rate * (dt * options.stick_sensitivity);
    return {look.x, options.invert_look ? -look.y : look.y};
}

input::InputMap default_bindings() {
    using input::ActionKind;
    input::Context flying{.name = "flying"};
    input::bind_directions("move", wasd_keys, flying);
    flying.bindings.insert(
        flying.bindings.end(),
        {{"look", Control::mouse_motion},
         {"jump", Control::key_space},
         {"gun", Control::mouse_left},
         {"shotgun", Control::mouse_right},
         {"missiles", Control::key_left_shift},
         {"pause", Control::key_backspace},
         stick_binding("move", Control::pad_left_stick),
         {.action = "look", .control = Control::pad_right_stick, .dead_zone = 0.12f, .exponent = 2.0f},
         {"jump", Control::pad_south},
         {"gun", Control::pad_right_trigger},
         {"shotgun", Control::pad_right_shoulder},
         {"missiles", Control::pad_left_trigger}});
    return {{{"move", ActionKind::axis_2d},
             {"look", ActionKind::axis_2d},
             {"jump"},
             {"gun"},
             {"shotgun"},
             {"missiles"},
             {"pause"}},
            {flying}};
}

}  // namespace gambol::app::shooter
