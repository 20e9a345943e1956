#include "shell/controls_page.hpp"

#include <algorithm>

#include "shell/kit/controls.hpp"

namespace gambol::app {
namespace {

/// Takes the text up to `separator` off the front of `rest`.
std::string_view take(std::string_view& rest, char separator) {
    const std::string_view piece = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(piece.size() + 1, rest.size()));
    return piece;
}

}  // namespace

std::vector<ControlsRow> controls_rows(std::string_view controls, const input::Mapper* mapper) {
    const auto bound = [&](std::string_view text, bool on_gamepad) {
        return mapper != nullptr ? with_bound_controls(text, *mapper, on_gamepad) : std::string(text);
    };
    std::vector<ControlsRow> rows;
    while (!controls.empty()) {
        std::string_view line = take(controls, '\n');
        const bool has_gamepad_column = std::ranges::count(line, '\t') > 1;
        const std::string_view label = take(line, '\t');
        const std::string_view keys = take(line, '\t');
        rows.push_back({std::string(label), bound(keys, false), bound(has_gamepad_column ? line : keys, true)});
    }
    return rows;
}

}  // namespace gambol::app
