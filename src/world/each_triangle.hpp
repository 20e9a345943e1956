#pragma once

#include <gambol/core/function_ref.hpp>
#include <gambol/core/geometry.hpp>
#include <gambol/world/shape.hpp>

namespace gambol {

/// Reports the surface of a valid collider, in world axes and relative to `origin`. It copies no unscaled mesh.
inline void for_each_triangle(const ColliderDescription& collider, const Position& origin,
                              FunctionRef<void(const Triangle&)> report) {
    const auto* given = collider.scale == splat(1.0f) ? std::get_if<MeshShape>(&collider.shape) : nullptr;
    const MeshShape made = given == nullptr ? tessellate(collider.shape, collider.scale) : MeshShape{};
    const MeshShape& mesh = given == nullptr ? made : *given;
    const auto corner = [&](std::uint32_t index) { return to_world(collider.pose, mesh.vertices[index]) - origin; };
    for (const auto& [a, b, c] : mesh.triangles) {
        report({corner(a), corner(b), corner(c)});
    }
}

}  // namespace gambol
