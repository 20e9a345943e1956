#pragma once

// Sanitises a game's input, which may be NaN, infinite, or so large that its length overflows.

#include <algorithm>
#include <limits>

#include <gambol/core/math.hpp>

namespace gambol {

/// `dt` clamped to 0..`longest` seconds. One that is not finite counts as no time.
[[nodiscard]] inline float usable_time(float dt, float longest = std::numeric_limits<float>::max()) {
    return std::isfinite(dt) ? std::clamp(dt, 0.0f, longest) : 0.0f;
}

/// For a `Vec2` or a `Vec3`.
template <class Vector> [[nodiscard]] bool has_finite_length(Vector v) { return std::isfinite(dot(v, v)); }
template <class Vector> [[nodiscard]] Vector usable_or_zero(Vector v) { return has_finite_length(v) ? v : Vector{}; }

}  // namespace gambol
