#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include <gambol/core/geometry.hpp>

#include "shell/color.hpp"

namespace gambol::app {

/// A rectangle in HUD units, measured from the top left corner of the screen with Y down.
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
    float wrap = 0.0f;          ///< Lines wrap at this width, unless it is 0.
    Color backing{0, 0, 0, 0};  ///< A rounded panel that fits the text. Without one, the text has a shadow.
};

/// The screen is always this many HUD units high, and as wide as its shape makes it.
inline constexpr float hud_height = 720.0f;

/// A list of 2D items, which are drawn in order.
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

    /// Adds UTF-8 text, which may have newlines. The font has Latin letters, arrows and common symbols.
    void text(Vec2 top, std::string text, const TextStyle& style = {});
    /// Adds text on a dark panel, which is readable over any picture.
    void note(Vec2 top, std::string text, float height = 22.0f, Align align = Align::left);
    /// Adds a rectangle. It is filled, unless `outline` gives a line width.
    void panel(const Rect& rect, Color color = faded(palette::ink, 0.72f), float rounding = 8.0f, float outline = 0.0f);
    void disc(Vec2 center, float radius, Color color);
    void ring(Vec2 center, float radius, Color color, float width = 2.0f);
    /// Adds one marker in a row of goals: a disc if the goal is reached, and a ring if not.
    void pip(Vec2 center, bool reached, Color color);
    void line(Vec2 a, Vec2 b, Color color, float width = 2.0f);
    void triangle(Vec2 a, Vec2 b, Vec2 c, Color color);
    /// Adds a gauge, filled from the left to `fraction` (0..1).
    void bar(const Rect& rect, float fraction, Color color);
    /// Adds one line of help at the bottom of the screen.
    void hint(std::string text);
    /// Adds a large heading across the screen, such as "Course complete".
    void banner(std::string title, std::string detail = {}, Color color = palette::yellow);
};

}  // namespace gambol::app
