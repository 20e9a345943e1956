#pragma once

// What keeps a camera's numbers finite, whatever it is given.

#include <algorithm>

namespace gambol::camera {

/// s. Every lag, blend and shake is over long before this.
inline constexpr float longest_update = 1e4f;

/// Degrees.
[[nodiscard]] inline float usable_fov(float fov) { return std::clamp(fov, 0.001f, 179.99f); }
/// m, of an orthographic view.
[[nodiscard]] inline float usable_width(float width) { return std::max(width, 1e-6f); }

}  // namespace gambol::camera
