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
    int id = 0;  ///< Identifies the handle within its editor. `axis_handles` uses the axis.
    Position point{};
    /// The unit direction of the drag, or zero for a handle that is dragged in the plane of the view.
    Vec3 direction{};
    Vec3 arm{};  ///< The offset (m) from the centre of the object that the handle belongs to.
    Color color = palette::white;
};

/// Returns red, green and blue for X, Y and Z.
[[nodiscard]] Color axis_color(int axis);
[[nodiscard]] Vec3 unit_along(int axis);

/// Makes a handle for each axis of `frame`, `arm` metres from its origin, which moves along that axis or rotates about
/// it.
[[nodiscard]] std::vector<Handle> axis_handles(Tool tool, const Pose& frame, float arm);

/// Returns the offset (m, world axes) that would drag the handle onto the ray `sight`, or nothing if the ray is
/// parallel to the handle's direction. `forward` is the direction of the view.
[[nodiscard]] std::optional<Vec3> offset_to(const PickRay& sight, const Handle& handle, Vec3 forward);

/// Returns the angle (rad) that dragging a rotation handle by `offset` gives. With `snaps`, it is a multiple of 15
/// degrees.
[[nodiscard]] float angle_of(const Handle& handle, Vec3 offset, bool snaps);

/// Returns the multiple of `step` that is nearest to `value`, or `value` itself if `step` is 0.
[[nodiscard]] double snapped(double value, double step);

}  // namespace gambol::app
