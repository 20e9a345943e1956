#pragma once

#include <algorithm>

#include "shell/hud.hpp"

namespace gambol::app {

/// How an editor divides the screen, in HUD units. No two of these overlap, so nothing covers a handle.
struct EditorScreen {
    Rect tool_bar{};
    Rect viewport{};  ///< The scene, with the handles.
    Rect status{};    ///< Messages, warnings and help.
    Rect panel{};     ///< The settings of what is selected.
    Rect preview{};   ///< The player's view, with the aspect ratio of the whole screen.
};

[[nodiscard]] inline EditorScreen editor_screen(Vec2 screen, bool has_preview) {
    constexpr float top = 58.0f;
    constexpr float status_height = 84.0f;
    constexpr float widest_column = 400.0f;
    constexpr float largest_preview = 0.32f;  // A fraction of the screen.
    const float column = std::min(widest_column, 0.4f * screen.x);
    const float left = screen.x - column;
    const Vec2 preview = has_preview ? screen * std::min(column / screen.x, largest_preview) : Vec2{};
    return {.tool_bar = {{}, {screen.x, top}},
            .viewport = {{0.0f, top}, {left, screen.y - top - status_height}},
            .status = {{0.0f, screen.y - status_height}, {left, status_height}},
            .panel = {{left, top}, {column, screen.y - top - preview.y}},
            .preview = {screen - preview, preview}};
}

/// Converts `rect` to fractions of the screen, for `View::area`.
[[nodiscard]] inline Rect fraction_of(const Rect& rect, Vec2 screen) {
    return {{rect.corner.x / screen.x, rect.corner.y / screen.y}, {rect.size.x / screen.x, rect.size.y / screen.y}};
}

}  // namespace gambol::app
