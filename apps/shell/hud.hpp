#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include <gambol/core/geometry.hpp>

#include "shell/color.hpp"

namespace gambol::app {

/// In HUD units from the top left corner, Y down.
struct Rect {
    Vec2 corner{};
    Vec2 size{};
};

[[nodiscard]] constexpr Vec2 center_of(const Rect& rect) { return rect.corner + rect.size * 0.5f; }
[[nodiscard]] constexpr bool contains(const Rect& rect, Vec2 point) {
    const Vec2 inside = point - rect.corner;
    return inside.x >= 0.0f && inside.y >= 0.0f && inside.x < rect.size.x && inside.y < rect.size.y;
}
using gambol::center_of;
using gambol::contains;

enum class Align : std::uint8_t { left, center, right };

struct TextStyle {
    float size = 20.0f;  ///< The height of a line.
    Color color = palette::white;
    Align align = Align::left;  ///< Aligns each line about the text's position.
    float wrap = 0.0f;          ///< Unless 0, the width at which lines break.
    Color backing{0, 0, 0, 0};  ///< A rounded panel that fits the text. Without one, the text has a shadow.
};

/// The screen is always this many HUD units high, and as wide as its shape makes it.
inline constexpr float hud_height = 720.0f;

/// A list of flat things to draw, each over the ones before.
struct Hud {
    struct Text {
        Vec2 top{};
        std::string text{};
        TextStyle style{};
    };
    struct Panel {
        Rect rect{};
        Color color{};
        float rounding = 0.0f;
        float outline = 0.0f;
    };
    struct Circle {
        Vec2 center{};
        float radius = 0.0f;
        Color color{};
        float outline = 0.0f;
    };
    struct Line {
        Vec2 a{};
        Vec2 b{};
        Color color{};
        float width = 0.0f;
    };
    struct Wedge {
        Vec2 a{};
        Vec2 b{};
        Vec2 c{};
        Color color{};
    };

    Vec2 size{1280.0f, hud_height};
    std::vector<std::variant<Text, Panel, Circle, Line, Wedge>> items{};

    /// UTF-8; a newline starts a line. Latin letters, arrows and common signs are there.
    void text(Vec2 top, std::string text, const TextStyle& style = {});
    /// Words on a dark backing, which read over any picture.
    void note(Vec2 top, std::string text, float height = 22.0f, Align align = Align::left);
    /// Filled, unless `outline` gives a line's width.
    void panel(const Rect& rect, Color color = faded(palette::ink, 0.72f), float rounding = 8.0f, float outline = 0.0f);
    void disc(Vec2 center, float radius, Color color);
    void ring(Vec2 center, float radius, Color color, float width = 2.0f);
    /// One of a row of goals: a disc once it is reached, and a ring before.
    void pip(Vec2 center, bool reached, Color color);
    void line(Vec2 a, Vec2 b, Color color, float width = 2.0f);
    void triangle(Vec2 a, Vec2 b, Vec2 c, Color color);
    /// A gauge, filled from the left to `fraction` (0..1).
    void bar(const Rect& rect, float fraction, Color color);
    /// One line of help at the bottom of the screen.
    void hint(std::string text);
    /// Large words in the middle of the screen, such as "Course complete".
    void banner(std::string title, std::string detail = {}, Color color = palette::yellow);
};

}  // namespace gambol::app
