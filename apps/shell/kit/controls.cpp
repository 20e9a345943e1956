#include "shell/kit/controls.hpp"

#include <algorithm>

#include "shell/words.hpp"

namespace gambol::app {
namespace {

constexpr float stick_dead_zone = 0.15f;

bool is_at_hand(const input::Mapper& mapper, Control control) {
    using enum input::Device;
    const input::Device device = input::device_of(control);
    return uses_gamepad(mapper) ? device == gamepad : device == keyboard || device == mouse;
}

std::string spoken(Control control) {
    const std::string_view name = name_of(control);
    if (control >= Control::pad_up && control <= Control::pad_right) {
        return std::string("D-pad ").append(name.substr(4));
    }
    return title_of(name.substr(name.starts_with("key_") || name.starts_with("pad_") ? 4 : 0));
}

/// The usual controls have shorter names than their own.
std::string shortened(const std::string& words) {
    static constexpr std::pair<std::string_view, std::string_view> usual[] = {
        {"W A S D", "WASD"},
        {"Left shift", "Shift"},
        {"Left ctrl", "Ctrl"},
        {"Mouse motion", "Mouse"},
        {"Mouse wheel", "Wheel"},
        {"Mouse left", "Left click"},
        {"Mouse right", "Right click"},
        {"D-pad down D-pad up", "D-pad"},
        {"D-pad right D-pad left", "D-pad"},
        {"Left shoulder Right shoulder", "Shoulders"},
        {"Right trigger Left trigger", "Triggers"}};
    for (const auto& [name, short_name] : usual) {
        if (name == words) {
            return std::string(short_name);
        }
    }
    return words;
}

}  // namespace

input::Binding stick_binding(const std::string& action, Control stick, float exponent) {
    return {.action = action, .control = stick, .dead_zone = stick_dead_zone, .exponent = exponent};
}

void push_stick(Control stick, Vec2 value, int gamepad, Hands& hands) {
    const float size = length(value);
    hands.hold(stick, size > 1e-3f ? value * (mix(stick_dead_zone, 1.0f, saturate(size)) / size) : Vec2{}, gamepad);
}

void add_button(const std::string& action, Control key, Control button, input::InputMap& map) {
    map.actions.push_back({action});
    map.contexts.front().bindings.push_back({action, key});
    map.contexts.front().bindings.push_back({action, button});
}

void visit_fields(LookSettings& settings, FieldVisitor& field) {
    field({"mouse_speed", "degrees/pixel", between(0.001, 10), "How far the mouse turns the camera."},
          settings.mouse_speed);
    field({"stick_speed", "degrees/s", between(1, 2000), "How fast a stick at full tilt turns it."},
          settings.stick_speed);
    field({"invert_y", "", {}, "Pushing forward looks down."}, settings.invert_y);
}

Vec2 take_turn(const LookSettings& settings, float dt, input::Mapper& mapper) {
    const Vec2 turn = mapper.take_motion("look") * radians(settings.mouse_speed) +
                      mapper.live_value("look") * (radians(settings.stick_speed) * dt);
    return {turn.x, settings.invert_y ? -turn.y : turn.y};
}

std::string button_of(const input::Mapper& mapper, std::string_view action) {
    const input::InputMap& map = mapper.map();
    const auto known = std::ranges::find(map.actions, action, &input::Action::name);
    const bool is_button = known != map.actions.end() && known->kind == input::ActionKind::button;
    std::string words;
    for (const input::Context& context : map.contexts) {
        for (const input::Binding& binding : context.bindings) {
            if (binding.action != action || !is_at_hand(mapper, binding.control)) {
                continue;
            }
            // One control is enough to name, unless each gives only one direction.
            if (!is_button && !input::is_2d(binding.control)) {
                words.append(words.empty() ? "" : " ").append(spoken(binding.control));
            } else if (words.empty()) {
                return shortened(spoken(binding.control));
            }
        }
    }
    return words.empty() ? "(unbound)" : shortened(words);
}

std::string hint_text(const input::Mapper& mapper, std::initializer_list<Hint> hints) {
    std::string text;
    for (const auto& [action, words] : hints) {
        text.append(text.empty() ? "" : "    ").append(button_of(mapper, action));
        text.append(" ").append(words.empty() ? action : words);
    }
    return text;
}

const char* shell_hint(const input::Mapper& mapper) {
    return uses_gamepad(mapper) ? "    Start menu" : "    F1 tune    F3 debug    Esc menu";
}

}  // namespace gambol::app
