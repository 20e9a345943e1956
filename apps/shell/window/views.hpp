#pragma once

// Projection and culling helpers for the renderer's files.

#include <glm/ext/matrix_clip_space.hpp>

#include "shell/view.hpp"
#include "shell/window/gl.hpp"

namespace gambol::app {

[[nodiscard]] inline glm::mat4 projection(const Frustum& sides) {
    if (sides.orthographic) {
        return glm::ortho(sides.left, sides.right, sides.bottom, sides.top, sides.near_plane, sides.far_plane);
    }
    const float near = sides.near_plane;
    return glm::frustum(sides.left * near, sides.right * near, sides.bottom * near, sides.top * near, near,
                        sides.far_plane);
}

/// Projects a point that is given in world axes, relative to the eye.
[[nodiscard]] inline glm::mat4 to_clip_of(const View& view) {
    return projection(view.frustum) * gl::transform({}, inverse(view.pose.rotation));
}

/// Whether a sphere is at least partly between the four sides of what `to_clip` sees.
[[nodiscard]] inline bool within_sides(const glm::mat4& to_clip, Vec3 center, float radius) {
    for (int side = 0; side < 4; ++side) {
        const auto term = [&](int column) {
            return to_clip[column][3] + to_clip[column][side / 2] * (side % 2 == 0 ? 1.0f : -1.0f);
        };
        const Vec3 inward{term(0), term(1), term(2)};
        if (dot(inward, center) + term(3) < -radius * length(inward)) {
            return false;
        }
    }
    return true;
}

}  // namespace gambol::app
