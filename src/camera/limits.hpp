#pragma once

// What keeps a camera's numbers finite, whatever it is given.

#include <algorithm>

#include <gambol/camera/view.hpp>

#include "core/usable.hpp"

namespace gambol::camera {

/// s. Every lag, blend and shake is over long before this.
inline constexpr float longest_update = 1e4f;

/// s. An update shorter than this is too short to measure a velocity by.
inline constexpr float shortest_update = 1e-6f;

/// m/s. A slower move is never a teleport, however long the update.
inline constexpr float teleport_speed = 100.0f;

/// Whether a target that moved by `moved` metres in `dt` was put there, so that its camera should cut.
[[nodiscard]] inline bool is_teleport(float moved, float dt) {
    constexpr float shortest = 5.0f;  // m
    return moved > std::max(shortest, teleport_speed * dt);
}

/// `aspect` clamped to 0.01..100, or 1 where a minimised window has made it zero or non-finite.
[[nodiscard]] inline float usable_aspect(float aspect) {
    return aspect > 0.0f && std::isfinite(aspect) ? std::clamp(aspect, 0.01f, 100.0f) : 1.0f;
}

/// Degrees.
[[nodiscard]] inline float usable_fov(float fov) { return std::clamp(fov, 0.001f, 179.99f); }
/// m, of an orthographic view.
[[nodiscard]] inline float usable_width(float width) { return std::max(width, 1e-6f); }

/// `point`, unless it is not finite or so far out that distances to it are not.
[[nodiscard]] inline Position usable_point(const Position& point, const Position& fallback) {
    return has_finite_length(to_vec3(point) * 4.0f) ? point : fallback;
}

/// Prefixes the field of an error with `table`, the name of the nested settings in which it was found.
[[nodiscard]] inline Result<void> within_table(const std::string& table, const Result<void>& checked) {
    return checked ? checked : Error{table + "." + checked.error().message, table + "." + checked.error().field};
}

}  // namespace gambol::camera
