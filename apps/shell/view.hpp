#pragma once

#include <optional>
#include <string>

#include <gambol/camera/view.hpp>

#include "shell/hud.hpp"

namespace gambol::app {

/// The four sides of what a view sees: tangents of the angles from its axis, or metres when orthographic. They need
/// not be symmetric.
struct Frustum {
    float left = -1.0f;
    float right = 1.0f;
    float bottom = -0.5625f;
    float top = 0.5625f;
    bool orthographic = false;
    float near_plane = 0.08f;   ///< m
    float far_plane = 1500.0f;  ///< m
};

/// `vertical_fov` is in radians, and `aspect` is width over height.
[[nodiscard]] Frustum perspective(float vertical_fov, float aspect);

/// The water that a view is in.
struct Underwater {
    Position surface{};            ///< Any point on the water's surface.
    Vec3 up = unit_y;              ///< Unit length.
    Color color = palette::water;  ///< The colour of the underwater fog. Its opacity is not used.
    float visibility = 9.0f;       ///< The fog mostly hides what is this far away (m).
};

/// One picture of the scene.
struct View {
    Pose pose{};  ///< The view looks along this pose's -Z.
    Frustum frustum{};
    Rect area{{0.0f, 0.0f}, {1.0f, 1.0f}};  ///< The view's fraction of the screen, from the top left.
    Color tint{0, 0, 0, 0};                 ///< Laid over the picture: a fade or a flash.
    float vignette = 0.0f;                  ///< 0..1: how far darkness has closed in from the edge.
    /// m. Sun shadows cover about this radius around the point `shadow_focus` metres ahead of the view. A smaller
    /// radius gives sharper shadows.
    float shadow_radius = 28.0f;
    float shadow_focus = 18.0f;
    std::optional<Underwater> underwater{};
};

/// Converts the view of one of the library's cameras to a full-screen `View`.
[[nodiscard]] View view_of(const camera::View& camera);

/// Where a point of the world lies on the HUD.
struct ScreenPoint {
    Vec2 point{};          ///< A point off screen is clamped to `margin` inside the view's area.
    bool visible = false;  ///< In front of the view, and within the margin.
    Vec2 direction{};      ///< Unit length, from the middle of the area toward it.
};

[[nodiscard]] ScreenPoint project(const View& view, Vec2 hud_size, const Position& point, float margin = 0.0f);

/// The line of sight through a point of the HUD, for picking.
struct PickRay {
    Position origin{};
    Vec3 direction{};  ///< Unit length.
};

[[nodiscard]] PickRay pick_ray_through(const View& view, Vec2 hud_size, Vec2 point);

/// Draws a diamond over `point`, with `label` under it. If the point is off screen, it draws an arrow at the edge.
void draw_marker(const View& view, const Position& point, const std::string& label, Color color, Hud& hud);

}  // namespace gambol::app
