#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <gambol/core/fields.hpp>

namespace gambol::camera {

enum class Projection : std::uint8_t { perspective, orthographic };

/// The edge of the viewport that a field of view spans.
enum class FovAxis : std::uint8_t { horizontal, vertical, longer };

struct Lens {
    Projection projection = Projection::perspective;
    float fov = 60.0f;
    FovAxis fov_axis = FovAxis::vertical;
    float ortho_width = 5.12f;
    float near_plane = 0.05f;
    float far_plane = 1000.0f;

    friend bool operator==(const Lens&, const Lens&) = default;
};

/// What a renderer draws from. The camera looks along its -Z, with +Y up the screen.
struct View {
    Pose pose{};
    Lens lens{};
    float aspect = 16.0f / 9.0f;  ///< The viewport's width over its height. Zero or a non-finite value counts as 1.

    friend bool operator==(const View&, const View&) = default;
};

[[nodiscard]] Names choice_names(Projection projection);
[[nodiscard]] Names choice_names(FovAxis axis);
void visit_fields(Lens& lens, FieldVisitor& field);
void visit_fields(View& view, FieldVisitor& field);
[[nodiscard]] Result<void> validate(const Lens& lens);

/// Half the width and height, in metres, of what is seen `depth` metres ahead.
[[nodiscard]] Vec2 half_size_at(const View& view, float depth);

/// The point `depth` metres ahead that appears at `screen`, which runs from -1 to 1 with +Y up.
[[nodiscard]] Position point_at(const View& view, Vec2 screen, float depth);

/// Where `point` appears, from -1 to 1 if it is in sight. Nothing if it is not ahead of the camera.
[[nodiscard]] std::optional<Vec2> to_screen(const View& view, const Position& point);

/// The corners of the view `depth` metres ahead: bottom left, bottom right, top right, top left.
[[nodiscard]] std::array<Position, 4> corners_at(const View& view, float depth);

/// Column-major, for column vectors: the layout of OpenGL and of `glm::make_mat4`.
using Matrix = std::array<float, 16>;

/// The clip depths of the near and far planes.
enum class DepthRange : std::uint8_t {
    minus_one_to_one,  ///< OpenGL.
    zero_to_one,       ///< Direct3D, Metal, WebGPU, and Vulkan with a flipped viewport.
    one_to_zero,       ///< Reversed, for a floating-point depth buffer.
};

/// From world axes, relative to `origin`, to the camera's frame. In a large world, pass the camera's own position and
/// draw everything relative to that.
[[nodiscard]] Matrix view_matrix(const View& view, const Position& origin = {});

/// From the camera's frame to clip space, with +Y up.
[[nodiscard]] Matrix projection_matrix(const View& view, DepthRange range = DepthRange::minus_one_to_one);

/// The level world direction that `stick` (+X right, +Y forward) asks for, as seen from `rotation`. Keeps the stick's
/// length, and works for a view that looks straight down.
[[nodiscard]] Vec3 view_relative(Quat rotation, Vec3 up, Vec2 stick);

}  // namespace gambol::camera
