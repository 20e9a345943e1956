#pragma once

#include <cstdint>

#include <gambol/core/math.hpp>

namespace gambol::app {

/// sRGB, as a colour picker gives it, and opacity; all 0..1.
struct Color {
    float r = 1.0f;
    float g = 1.0f;
    float b = 1.0f;
    float a = 1.0f;

    friend constexpr bool operator==(Color, Color) = default;
};

/// Makes a colour from 0xRRGGBB.
[[nodiscard]] constexpr Color rgb(std::uint32_t hex, float opacity = 1.0f) {
    const auto channel = [hex](unsigned shift) { return static_cast<float>((hex >> shift) & 255U) / 255.0f; };
    return {channel(16), channel(8), channel(0), opacity};
}
/// Converts linear red, green and blue by the renderer's own curve.
[[nodiscard]] inline Color from_linear(Vec3 color) {
    return {std::sqrt(color.x), std::sqrt(color.y), std::sqrt(color.z)};
}

[[nodiscard]] constexpr Color faded(Color color, float opacity) {
    return {color.r, color.g, color.b, color.a * opacity};
}
[[nodiscard]] constexpr Color shaded(Color color, float brightness) {
    return {color.r * brightness, color.g * brightness, color.b * brightness, color.a};
}
[[nodiscard]] constexpr Color mix(Color from, Color to, float fraction) {
    return {gambol::mix(from.r, to.r, fraction), gambol::mix(from.g, to.g, fraction),
            gambol::mix(from.b, to.b, fraction), gambol::mix(from.a, to.a, fraction)};
}
using gambol::mix;

/// The palette that all the games use: muted colours for ground and walls, and strong ones for important objects.
namespace palette {

inline constexpr Color white = rgb(0xffffff);
inline constexpr Color chalk = rgb(0xe9e6df);
inline constexpr Color stone = rgb(0xaab2bd);
inline constexpr Color slate = rgb(0x66748a);
inline constexpr Color ink = rgb(0x1b2230);
inline constexpr Color sand = rgb(0xe0c79a);
inline constexpr Color wood = rgb(0xc08a52);
inline constexpr Color grass = rgb(0x86b96b);
inline constexpr Color orange = rgb(0xf5903d);
inline constexpr Color yellow = rgb(0xffcf4a);
inline constexpr Color red = rgb(0xe8544e);
inline constexpr Color green = rgb(0x52d089);
inline constexpr Color teal = rgb(0x36b5ae);
inline constexpr Color blue = rgb(0x4a8fe7);
inline constexpr Color violet = rgb(0x9a7be0);
inline constexpr Color water = rgb(0x2b9fd6, 0.55f);

}  // namespace palette

}  // namespace gambol::app
