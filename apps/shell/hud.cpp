#include "shell/hud.hpp"

#include <algorithm>
#include <utility>

namespace gambol::app {

void Hud::text(Vec2 top, std::string text, const TextStyle& style) {
    items.emplace_back(Text{top, std::move(text), style});
}

void Hud::note(Vec2 top, std::string text, float height, Align align) {
    this->text(top, std::move(text), {.size = height, .align = align, .backing = faded(palette::ink, 0.7f)});
}

void Hud::panel(const Rect& rect, Color color, float rounding, float outline) {
    items.emplace_back(Panel{rect, color, rounding, outline});
}

void Hud::disc(Vec2 center, float radius, Color color) { items.emplace_back(Circle{center, radius, color}); }

void Hud::ring(Vec2 center, float radius, Color color, float width) {
    items.emplace_back(Circle{center, radius, color, width});
}

void Hud::pip(Vec2 center, bool reached, Color color) {
    reached ? disc(center, 8.5f, color) : ring(center, 7.5f, color);
}

void Hud::line(Vec2 a, Vec2 b, Color color, float width) { items.emplace_back(Line{a, b, color, width}); }

void Hud::triangle(Vec2 a, Vec2 b, Vec2 c, Color color) { items.emplace_back(Wedge{a, b, c, color}); }

void Hud::bar(const Rect& rect, float fraction, Color color) {
    const float rounding = std::min(rect.size.y * 0.5f, 5.0f);
    panel({rect.corner - Vec2{2, 2}, rect.size + Vec2{4, 4}}, faded(palette::ink, 0.7f), rounding + 2.0f);
    if (fraction > 0.0f) {
        panel({rect.corner, {rect.size.x * saturate(fraction), rect.size.y}}, color, rounding);
    }
}

void Hud::hint(std::string text) {
    this->text({size.x * 0.5f, size.y - 42.0f}, std::move(text),
               {.size = 17.0f, .align = Align::center, .backing = faded(palette::ink, 0.62f)});
}

void Hud::banner(std::string title, std::string detail, Color color) {
    const float top = size.y * 0.2f;
    const auto lines = static_cast<float>(detail.empty() ? 0 : 1 + std::count(detail.begin(), detail.end(), '\n'));
    panel({{0.0f, top}, {size.x, 88.0f + lines * 26.0f}}, faded(palette::ink, 0.7f), 0.0f);
    text({size.x * 0.5f, top + 16.0f}, std::move(title), {52.0f, color, Align::center});
    text({size.x * 0.5f, top + 74.0f}, std::move(detail), {22.0f, palette::white, Align::center});
}

}  // namespace gambol::app
