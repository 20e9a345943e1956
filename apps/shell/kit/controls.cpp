#include "shell/kit/controls.hpp"

#include <algorithm>

#include "shell/words.hpp"

namespace gambol::app {
namespace {

constexpr float stick_dead_zone = 0.15f;

bool is_on(bool on_gamepad, Control control) {
    using enum input::Device;
    const input::Device device = input::device_of(control);
    return on_gamepad ? device == gamepad : device == keyboard || device == mouse;
}

std::string display_name(Control control) {
    const std::string_view name = name_of(control);
    if (control >= Control::pad_up && control <= Control::pad_right) {
        return std::string("D-pad ").append(name.substr(4));
    }
    return title_of(name.substr(name.starts_with("key_") || name.starts_with("pad_") ? 4 : 0));
}

/// Abbreviates the names of common controls and groups of controls.
std::string shortened(const std::string& words) {
    static constexpr std::pair<std::string_view, std::string_view> usual[] = {
        {"W A S D", "WASD"},
        {"Up Left Down Right", "Arrows"},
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

/// Lists the controls that trigger `action`, or one `direction` of it. A context's direction keys, such as WASD, count
/// as one entry.
std::vector<std::string> ways_to(const input::InputMap& map, std::string_view action, input::Part direction,
                                 bool on_gamepad) {
    const auto known = std::ranges::find(map.actions, action, &input::Action::name);
    const bool is_button = known != map.actions.end() && known->kind == input::ActionKind::button;
    const bool is_whole = direction == input::Part::whole;
    std::vector<std::string> ways;
    for (const input::Context& context : map.contexts) {
        std::optional<std::size_t> group;
        for (const input::Binding& binding : context.bindings) {
            if (binding.action != action || !is_on(on_gamepad, binding.control)) {
                continue;
            }
            const std::string chord =
                binding.chord == Control::none ? "" : shortened(display_name(binding.chord)) + "+";
            const std::string name = chord + display_name(binding.control);
            if (input::is_2d(binding.control)) {
                ways.push_back(is_whole ? name : shortened(name).append(" ").append(name_of(direction)));
            } else if (is_whole ? is_button : binding.to == direction) {
                ways.push_back(name);
            } else if (is_whole && group) {
                ways[*group] += " " + name;
            } else if (is_whole) {
                group = ways.size();
                ways.push_back(name);
            }
        }
    }
    std::vector<std::string> distinct;
    for (const std::string& way : ways) {
        if (std::ranges::count(distinct, shortened(way)) == 0) {
            distinct.push_back(shortened(way));
        }
    }
    return distinct.empty() ? std::vector<std::string>{"(unbound)"} : distinct;
}

/// Replaces each "{action}" or "{action:direction}" with up to `most_ways` of the controls that are bound to it.
std::string filled_in(std::string_view text, const input::InputMap& map, bool on_gamepad, std::size_t most_ways) {
    const Names directions = choice_names(input::Part{});
    std::string filled;
    for (std::size_t close = text.find('}'); close != std::string_view::npos; close = text.find('}')) {
        const std::size_t open = text.rfind('{', close);
        const std::string_view inside = open == std::string_view::npos ? "" : text.substr(open + 1, close - open - 1);
        const std::string_view action = inside.substr(0, inside.find(':'));
        const auto direction =
            std::ranges::find(directions, action == inside ? directions.front() : inside.substr(action.size() + 1));
        if (direction == directions.end() || std::ranges::count(map.actions, action, &input::Action::name) == 0) {
            filled += text.substr(0, close + 1);
        } else {
            filled += text.substr(0, open);
            const std::vector<std::string> ways =
                ways_to(map, action, static_cast<input::Part>(direction - directions.begin()), on_gamepad);
            for (std::size_t index = 0; index < std::min(ways.size(), most_ways); ++index) {
                filled.append(index == 0 ? "" : " or ").append(ways[index]);
            }
        }
        text.remove_prefix(close + 1);
    }
    return filled.append(text);
}

}  // namespace

input::Binding stick_binding(const std::string& action, Control stick, float exponent) {
    return {.action = action, .control = stick, .dead_zone = stick_dead_zone, .exponent = exponent};
}

void push_stick(Control stick, Vec2 value, int gamepad, VirtualInput& virtual_input) {
    const float size = length(value);
    virtual_input.hold(stick, size > 1e-3f ? value * (mix(stick_dead_zone, 1.0f, saturate(size)) / size) : Vec2{},
                       gamepad);
}

void add_button(const std::string& action, Control key, Control button, input::InputMap& map) {
    map.actions.push_back({action});
    map.contexts.front().bindings.push_back({action, key});
    map.contexts.front().bindings.push_back({action, button});
}

void visit_fields(LookSettings& settings, FieldVisitor& field) {
    field({"mouse_speed", "degrees/pixel", between(0.001, 10),
           "The camera turns this far for each pixel that the mouse moves."},
          settings.mouse_speed);
    field({"stick_speed", "degrees/s", between(1, 2000),
           "The camera turns at this rate while the stick is fully tilted."},
          settings.stick_speed);
    field({"invert_y", "", {}, "If true, pushing the mouse or the stick forward looks down."}, settings.invert_y);
}

Vec2 take_turn(const LookSettings& settings, float dt, input::Mapper& mapper) {
    const Vec2 turn = mapper.take_motion("look") * radians(settings.mouse_speed) +
                      mapper.live_value("look") * (radians(settings.stick_speed) * dt);
    return {turn.x, settings.invert_y ? -turn.y : turn.y};
}

std::string button_of(const input::Mapper& mapper, std::string_view action) {
    return ways_to(mapper.map(), action, input::Part::whole, uses_gamepad(mapper)).front();
}

std::string with_bound_controls(std::string_view text, const input::Mapper& mapper, bool on_gamepad) {
    return filled_in(text, mapper.map(), on_gamepad, SIZE_MAX);
}

std::string with_buttons(std::string_view text, const input::Mapper& mapper) {
    return filled_in(text, mapper.map(), uses_gamepad(mapper), 1);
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
    return uses_gamepad(mapper) ? "    Start menu" : "    F1 tune    F2 cameras    F3 debug    Esc menu";
}

}  // namespace gambol::app
