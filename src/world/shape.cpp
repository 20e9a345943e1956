#include <gambol/world/shape.hpp>

#include <algorithm>

#include "core/field_path.hpp"
#include "world/convex_hull.hpp"
#include "world/placement.hpp"

namespace gambol {
namespace {

constexpr std::uint32_t max_height_field_side = 16385;

/// Exporters round: a uniform scale that has been through a matrix is rarely uniform to the last bit.
bool same_size(float a, float b) { return std::abs(std::abs(a) - std::abs(b)) <= 1e-4f * std::abs(a); }

bool is_in_range(float coordinate) { return std::abs(coordinate) <= max_shape_extent; }

Error out_of_range(const std::string& field) {
    return field_error(field, "must be finite, and within 10,000 km once scaled");
}

Result<void> validate_friction(const std::string& field, float friction) {
    if (!(friction >= 0.0f) || !std::isfinite(friction)) {
        return field_error(field, "must be at least 0, but is " + number_text(friction));
    }
    return {};
}

Result<void> validate_materials(const MeshShape& mesh) {
    const std::vector<std::uint32_t>& indices = mesh.triangle_materials;
    if ((!indices.empty() || !mesh.materials.empty()) && indices.size() != mesh.triangles.size()) {
        return field_error("shape.triangle_materials", "must hold one index for each of the " +
                                                           std::to_string(mesh.triangles.size()) +
                                                           " triangles, but holds " + std::to_string(indices.size()));
    }
    for (std::size_t index = 0; index < indices.size(); ++index) {
        if (indices[index] >= mesh.materials.size()) {
            return field_error(item_path("shape.triangle_materials", index),
                               "is " + std::to_string(indices[index]) + ", but there are only " +
                                   std::to_string(mesh.materials.size()) + " materials and the first is 0");
        }
    }
    for (std::size_t index = 0; index < mesh.materials.size(); ++index) {
        const float friction = mesh.materials[index].friction.value_or(0.0f);
        if (auto checked = validate_friction(item_path("shape.materials", index) + ".friction", friction); !checked) {
            return checked;
        }
    }
    return {};
}

/// Checks one kind of shape under a scale that is known to be finite and not zero.
struct ShapeCheck {
    Vec3 scale;

    static Result<void> size(const char* field, float value, float factor) {
        if (!(value * std::abs(factor) > 0.0f)) {
            return field_error(field, "must be above 0, but is " + number_text(value));
        }
        return is_in_range(value * factor) ? Result<void>{} : out_of_range(field);
    }

    [[nodiscard]] Result<void> points(const char* field, const std::vector<Vec3>& list) const {
        for (std::size_t index = 0; index < list.size(); ++index) {
            const Vec3 point = multiply_each(list[index], scale);
            if (!is_in_range(point.x) || !is_in_range(point.y) || !is_in_range(point.z)) {
                return out_of_range(item_path(field, index));
            }
        }
        return {};
    }

    Result<void> operator()(const BoxShape& box) const {
        for (int axis = 0; axis < 3; ++axis) {
            if (auto checked = size("shape.size", box.size[axis], scale[axis]); !checked) {
                return checked;
            }
        }
        return {};
    }

    Result<void> operator()(const SphereShape& sphere) const {
        if (!same_size(scale.x, scale.y) || !same_size(scale.x, scale.z)) {
            return field_error("scale", "must be the same along every axis for a sphere; use a convex shape instead");
        }
        return size("shape.radius", sphere.radius, scale.x);
    }

    Result<void> operator()(const CapsuleShape& capsule) const {
        if (!same_size(scale.x, scale.y) || !same_size(scale.x, scale.z)) {
            return field_error("scale", "must be the same along every axis for a capsule; set its height instead");
        }
        if (auto checked = (*this)(CylinderShape{capsule.radius, capsule.height}); !checked) {
            return checked;
        }
        if (capsule.height < 2.0f * capsule.radius) {
            return field_error("shape.height", "must be at least twice the radius");
        }
        return {};
    }

    Result<void> operator()(const CylinderShape& cylinder) const {
        if (!same_size(scale.x, scale.z)) {
            return field_error("scale", "must be the same along X and Z for a cylinder; use a convex shape instead");
        }
        auto checked = size("shape.radius", cylinder.radius, scale.x);
        return checked ? size("shape.height", cylinder.height, scale.y) : checked;
    }

    Result<void> operator()(const MeshShape& mesh) const {
        for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
            const auto [a, b, c] = mesh.triangles[index];
            if (const std::uint32_t highest = std::max({a, b, c}); highest >= mesh.vertices.size()) {
                return field_error(item_path("shape.triangles", index),
                                   "uses vertex " + std::to_string(highest) + ", but there are only " +
                                       std::to_string(mesh.vertices.size()) + " and the first is 0");
            }
        }
        auto checked = validate_materials(mesh);
        return checked ? points("shape.vertices", mesh.vertices) : checked;
    }

    Result<void> operator()(const ConvexShape& convex) const {
        if (convex.points.size() < 4 || convex.points.size() > max_convex_points) {
            return field_error("shape.points",
                               "must hold 4 to 256 points, but holds " + std::to_string(convex.points.size()));
        }
        if (auto checked = points("shape.points", convex.points); !checked) {
            return checked;
        }
        if (tessellate(convex, scale).triangles.size() < 4) {
            return field_error("shape.points", "must not all lie in one plane; use a mesh for a flat shape");
        }
        return {};
    }

    Result<void> operator()(const HeightFieldShape& field) const {
        if (field.side < 2 || field.side > max_height_field_side) {
            return field_error("shape.side", "must be from 2 to 16385, but is " + std::to_string(field.side));
        }
        if (const std::size_t wanted = std::size_t{field.side} * field.side; field.heights.size() != wanted) {
            return field_error("shape.heights", "must hold side × side = " + std::to_string(wanted) +
                                                    " samples, but holds " + std::to_string(field.heights.size()));
        }
        if (scale.y < 0.0f) {
            return field_error("scale", "must not turn a height field upside down; rotate it instead");
        }
        for (std::size_t index = 0; index < field.heights.size(); ++index) {
            if (field.heights[index] != HeightFieldShape::hole && !is_in_range(field.heights[index] * scale.y)) {
                return out_of_range(item_path("shape.heights", index));
            }
        }
        const auto cells = static_cast<float>(field.side - 1);
        auto checked = size("shape.spacing", field.spacing, scale.x * cells);
        return checked ? size("shape.spacing", field.spacing, scale.z * cells) : checked;
    }
};

Result<void> validate_surface(const Surface& surface) {
    if (auto checked = validate_friction("surface.friction", surface.friction); !checked) {
        return checked;
    }
    if (!is_finite(surface.velocity)) {
        return field_error("surface.velocity", "must be finite");
    }
    if (!is_finite(surface.gravity.acceleration)) {
        return field_error("surface.gravity.acceleration", "must be finite");
    }
    if (!std::isfinite(surface.gravity.pull)) {
        return field_error("surface.gravity.pull", "must be finite");
    }
    return {};
}

}  // namespace

Result<void> validate(const ColliderDescription& description) {
    const Vec3 scale = description.scale;
    if (!is_in_world(description.pose.position)) {
        return field_error("pose.position", "must be finite, and within 1e12 m of the origin");
    }
    if (!is_rotation(description.pose.rotation)) {
        return field_error("pose.rotation", "must be a quaternion of unit length");
    }
    if (!is_finite(scale) || scale.x == 0.0f || scale.y == 0.0f || scale.z == 0.0f) {
        return field_error("scale", "must be finite and not 0 along any axis");
    }
    if (description.layer > 31) {
        return field_error("layer", "must be from 0 to 31, but is " + std::to_string(description.layer));
    }
    auto checked = validate_surface(description.surface);
    return checked ? std::visit(ShapeCheck{scale}, description.shape) : checked;
}

}  // namespace gambol
