#include <algorithm>
#include <map>

#include "io/scenario/recorded_step.hpp"

namespace gambol::io {
namespace {

using InputKeys = std::map<std::string, std::string>;

std::string vector_text(Vec3 v) {
    return "[" + number_text(v.x) + ", " + number_text(v.y) + ", " + number_text(v.z) + "]";
}

/// A value that is not finite counts as not given, as it does in a step.
std::string optional_vector_text(const std::optional<Vec3>& v, float scale = 1.0f) {
    return v && is_finite(*v * scale) ? vector_text(*v * scale) : "\"none\"";
}

/// The keys that hold until they are given again.
InputKeys held_keys(const character::Input& input, float dt, double rate) {
    const auto flag = [](bool down) { return down ? "true" : "false"; };
    const std::optional<Vec3> angles =
        input.control_rotation ? std::optional(to_euler(*input.control_rotation)) : std::nullopt;
    const bool usual_length = dt == static_cast<float>(1.0 / rate);
    return {{"move", vector_text(is_finite(input.move) ? clamp_length(input.move, 1.0f) : Vec3{})},
            {"turn", optional_vector_text(input.turn, degrees(1.0f))},
            {"control_rotation", optional_vector_text(angles, degrees(1.0f))},
            {"root_motion", optional_vector_text(input.root_motion, 1.0f / dt)},
            {"constraint_plane", optional_vector_text(input.constraint_plane)},
            {"up", vector_text(is_finite(input.up) ? normalized(input.up, unit_y) : unit_y)},
            {"jump_held", flag(input.jump_held)},
            {"crouch", flag(input.crouch)},
            {"sprint", flag(input.sprint)},
            {"drop_through", flag(input.drop_through)},
            {"time_scale", usual_length ? "1" : number_text(std::min(dt * rate, 1.0))}};
}

std::string one_step_keys(const character::Input& input) {
    using character::Mode;
    std::string keys;
    if (input.mode == Mode::flying || input.mode == Mode::walking || input.mode == Mode::falling) {
        keys += input.mode == Mode::flying ? "mode = \"flying\"\n" : "mode = \"walking\"\n";
    }
    if (is_finite(input.knock_back) && input.knock_back != Vec3{}) {
        keys += "knock_back = " + vector_text(input.knock_back) + "\n";
    }
    return keys;
}

}  // namespace

std::string recorded_inputs(RecordedSteps steps, double rate) {
    std::string text;
    InputKeys before = held_keys({}, static_cast<float>(1.0 / rate), rate);
    before.erase("jump_held");  // Unless it is given, it follows `jump`.
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const character::Input& input = steps[index]->input;
        std::string keys = one_step_keys(input);
        for (const auto& [key, value] : held_keys(input, steps[index]->dt, rate)) {
            if (std::exchange(before[key], value) != value) {
                keys.append(key).append(" = ").append(value).append("\n");
            }
        }
        // A press is a button that goes down and, in a second entry, comes up at once: so the next step may press too.
        const auto presses = [&](const std::string& value) {
            return (input.jump ? "jump = " + value : "") + (input.traverse ? "traverse = " + value : "");
        };
        for (const std::string& entry : {keys + presses("true\n"), presses("false\n")}) {
            if (!entry.empty()) {
                text.append("\n[[input]]\ntime = ").append(number_text(static_cast<double>(index) / rate));
                text.append("\n").append(entry);
            }
        }
    }
    return text;
}

}  // namespace gambol::io
