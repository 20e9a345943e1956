#pragma once

// The geometry of dragging things with a pointer.

#include <optional>
#include <vector>

#include "shell/view.hpp"

namespace gambol::app {

enum class Tool : std::uint8_t { move, resize, rotate };

/// A point that can be dragged.
struct Handle {
    Tool tool = Tool::move;
    int id = 0;  ///< Tells an editor's handles apart. It is the axis for those of `axis_handles`.
    Position point{};
    Vec3 direction{};  ///< Unit length, of the line that it is dragged along; or zero, to drag it across the view.
    Vec3 arm{};        ///< m from the middle of what it belongs to.
    Color color = palette::white;
};

/// Red, green and blue for X, Y and Z.
[[nodiscard]] Color axis_color(int axis);
[[nodiscard]] Vec3 unit_along(int axis);

/// One for each axis of `frame`, `arm` metres from its origin, that moves along it or rotates about it.
[[nodiscard]] std::vector<Handle> axis_handles(Tool tool, const Pose& frame, float arm);

/// m, world axes: from the handle to where `sight` would put it. Nothing if it looks along the handle's line.
/// `forward` is the view's.
[[nodiscard]] std::optional<Vec3> offset_to(const PickRay& sight, const Handle& handle, Vec3 forward);

/// rad that a rotating handle has turned once it is dragged by `offset`; a multiple of 15 degrees if it `snaps`.
[[nodiscard]] float angle_of(const Handle& handle, Vec3 offset, bool snaps);

/// The multiple of `step` nearest to `value`; `value` itself if `step` is 0.
[[nodiscard]] double snapped(double value, double step);

}  // namespace gambol::app
