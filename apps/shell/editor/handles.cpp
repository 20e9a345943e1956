#include "shell/editor/handles.hpp"

#include <array>

namespace gambol::app {

Color axis_color(int axis) { return std::array{palette::red, palette::green, palette::blue}[axis % 3]; }

Vec3 unit_along(int axis) { return std::array{unit_x, unit_y, unit_z}[axis % 3]; }

std::vector<Handle> axis_handles(Tool tool, const Pose& frame, float arm) {
    const bool turns = tool == Tool::rotate;
    std::vector<Handle> handles;
    for (int axis = 0; axis < 3; ++axis) {
        const auto along = [&](int next) { return rotate(frame.rotation, unit_along(axis + next)); };
        const Vec3 outward = along(turns ? 1 : 0) * arm;
        handles.push_back({tool, axis, frame.position + outward, along(turns ? 2 : 0), outward, axis_color(axis)});
    }
    return handles;
}

std::optional<Vec3> offset_to(const PickRay& sight, const Handle& handle, Vec3 forward) {
    const Vec3 to_eye = sight.origin - handle.point;
    if (handle.direction == Vec3{}) {
        return to_eye - sight.direction * (dot(to_eye, forward) / dot(sight.direction, forward));
    }
    constexpr float least_sine_squared = 1e-3f;
    const Vec3 across = flatten(handle.direction, sight.direction);
    if (length_squared(across) < least_sine_squared) {
        return std::nullopt;
    }
    return handle.direction * (dot(to_eye, across) / length_squared(across));
}

float angle_of(const Handle& handle, Vec3 offset, bool snaps) {
    constexpr double notch = 15.0;  // Degrees.
    const float angle = degrees(dot(offset, handle.direction) / length(handle.arm));
    return radians(static_cast<float>(snapped(angle, snaps ? notch : 0.0)));
}

// Adding 0.0 turns -0 into 0.
double snapped(double value, double step) { return step > 0.0 ? std::round(value / step) * step + 0.0 : value; }

}  // namespace gambol::app
