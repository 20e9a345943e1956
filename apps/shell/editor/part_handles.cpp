#include "shell/editor/part_handles.hpp"

#include <algorithm>

#include "fit/model.hpp"

namespace gambol::app {
namespace {

using character::Assembly;
using character::Part;

constexpr float smallest_radius = 0.005f;  ///< m

template <class Item> Pose frame_of_item(const Item& item, const Assembly& assembly);

/// Returns the frame of the part or socket of that name, or the body's own frame if there is none.
Pose frame_named(const std::string& name, const Assembly& assembly) {
    const auto part = std::ranges::find(assembly.parts, name, &Part::name);
    const auto socket = std::ranges::find(assembly.sockets, name, &character::Socket::name);
    if (name.empty() || (part == assembly.parts.end() && socket == assembly.sockets.end())) {
        return {};
    }
    return part != assembly.parts.end() ? frame_of_item(*part, assembly) : frame_of_item(*socket, assembly);
}

template <class Item> Pose frame_of_item(const Item& item, const Assembly& assembly) {
    const Pose parent = frame_named(item.parent, assembly);
    return {to_world(parent, item.position), parent.rotation * item.rotation};
}

bool has_children(const Part& part, const Assembly& assembly) {
    return !part.name.empty() && (std::ranges::count(assembly.parts, part.name, &Part::parent) != 0 ||
                                  std::ranges::count(assembly.sockets, part.name, &character::Socket::parent) != 0);
}

Vec3 axis_of(const Capsule& capsule) { return normalized(capsule.b - capsule.a, unit_y); }

/// Adds `offset` and snaps to the grid, but only in the coordinates that it changes by at least half a cell.
Vec3 moved(Vec3 point, Vec3 offset, float grid) {
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(offset[axis]) >= 0.5f * grid) {
            point[axis] = static_cast<float>(snapped(point[axis] + offset[axis], grid));
        }
    }
    return point;
}

/// The capsule after a drag of an end, a tip or the radius.
Capsule reshaped(Capsule capsule, const Workbench::Drag& drag, float grid) {
    const Handle& handle = drag.handle;
    const float outward = dot(drag.offset, handle.direction);
    Vec3& end = handle.id == end_a || handle.id == tip_a ? capsule.a : capsule.b;
    if (handle.id == radius_handle) {
        capsule.radius = std::max({static_cast<float>(snapped(capsule.radius + outward, grid)), grid, smallest_radius});
    } else if (handle.id == tip_a || handle.id == tip_b) {
        end += handle.direction * std::max(static_cast<float>(snapped(outward, grid)), -length(capsule.b - capsule.a));
    } else {
        end = moved(end, drag.offset, grid);
    }
    return capsule;
}

}  // namespace

std::vector<Handle> part_handles(const Capsule& capsule, const Workbench& bench) {
    const Position center = to_position(mix(capsule.a, capsule.b, 0.5f));
    const Tool tool = bench.tool();
    if (tool == Tool::resize) {
        const Vec3 axis = axis_of(capsule);
        const Vec3 side = normalized(cross(axis, forward_of(bench.view().pose.rotation)), any_perpendicular(axis));
        return {{tool, tip_a, to_position(capsule.a - axis * capsule.radius), -axis},
                {tool, tip_b, to_position(capsule.b + axis * capsule.radius), axis},
                {tool, radius_handle, center + side * capsule.radius, side, {}, palette::orange}};
    }
    std::vector<Handle> handles = axis_handles(tool, {center}, bench.arm_at(center));
    if (tool == Tool::move) {
        handles.push_back({tool, end_a, to_position(capsule.a)});
        handles.push_back({tool, end_b, to_position(capsule.b)});
    }
    return handles;
}

Part dragged(const Assembly& assembly, std::size_t index, const Workbench::Drag& drag, float grid) {
    Part part = assembly.parts[index];
    Capsule capsule = (*assemble(assembly))[index];
    const Pose frame = frame_of_item(part, assembly);
    if (drag.handle.id >= end_a) {
        capsule = reshaped(capsule, drag, grid);
    } else {
        const Vec3 center = mix(capsule.a, capsule.b, 0.5f);
        const bool turns = drag.handle.tool == Tool::rotate;
        const Quat turn =
            turns ? from_axis_angle(unit_along(drag.handle.id), angle_of(drag.handle, drag.offset, grid > 0.0f))
                  : Quat{};
        const Vec3 new_center = turns ? center : moved(center, drag.offset, grid);
        const auto carried = [&](Vec3 point) { return new_center + rotate(turn, point - center); };
        if (!part.a || has_children(part, assembly)) {
            const Pose parent = frame_named(part.parent, assembly);
            part.position = rounded(to_local(parent, to_position(carried(to_vec3(frame.position)))));
            part.rotation = turns ? normalized(inverse(parent.rotation) * turn * frame.rotation) : part.rotation;
            return part;
        }
        capsule = {carried(capsule.a), carried(capsule.b), capsule.radius};
    }
    part.a = rounded(to_local(frame, to_position(capsule.a)));
    part.b = rounded(to_local(frame, to_position(capsule.b)));
    part.radius = drag.handle.id == radius_handle ? rounded(capsule.radius) : part.radius;
    part.length = 0.0f;
    return part;
}

std::optional<float> distance_to(const Capsule& capsule, const PickRay& sight) {
    // Project along the line of sight, which turns the ray into a point and the capsule into a 2D one.
    const Vec3 start = to_position(capsule.a) - sight.origin;
    const Vec3 across = flatten(capsule.b - capsule.a, sight.direction);
    const float fraction =
        length_squared(across) > 0.0f ? saturate(-dot(start, across) / length_squared(across)) : 0.0f;
    const Vec3 nearest = start + (capsule.b - capsule.a) * fraction;
    const float inside = square(capsule.radius) - length_squared(flatten(nearest, sight.direction));
    const float depth = dot(nearest, sight.direction);
    return inside >= 0.0f && depth > 0.0f ? std::optional(depth - std::sqrt(inside)) : std::nullopt;
}

Part part_of(const Capsule& capsule) { return {.radius = capsule.radius, .a = capsule.a, .b = capsule.b}; }

}  // namespace gambol::app
