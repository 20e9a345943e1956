#pragma once

#include <span>

#include <gambol/world/shape.hpp>

namespace gambol {

/// Of a `ConvexShape`.
inline constexpr std::size_t max_convex_points = 256;

/// The faces of the hull of some finite points, with the points as its vertices. No faces if they lie in one plane. It
/// grows from coarse to fine, and stops short of the true hull at `max_corners`.
[[nodiscard]] MeshShape convex_hull(std::span<const Vec3> points, std::size_t max_corners = max_convex_points);

}  // namespace gambol
