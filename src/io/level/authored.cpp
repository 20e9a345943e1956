// The extensions make only their own colliders solid, and never say which mesh a collider stands for. But designers
// often give colliders to a few props alone, and a level must keep its floor. So a mesh stays solid unless colliders of
// the same object clearly fill its place. Blender's exporter puts a collider on its mesh's own node. Godot's puts it on
// a node of its own, beside or below the mesh.

#include "io/level/authored.hpp"

#include <algorithm>

#include "io/level/solids.hpp"
#include "world/bvh.hpp"

namespace gambol::io {
namespace {

/// Colliders replace a mesh if they cover this fraction of it, seen from above.
constexpr float min_coverage = 0.5f;
/// A mesh is a floor if its height is less than this fraction of its width, and it then needs almost full coverage.
constexpr float floor_flatness = 0.25f;
constexpr float min_floor_coverage = 0.95f;
/// A simplified collider may stick out of its mesh's bounding box by a distance and a fraction of that box's size.
constexpr float overhang = 0.25f;  ///< m
constexpr float overhang_fraction = 0.25f;
/// m. Bounding boxes are grown by this, so that a flat mesh touches a collider that is flush with it.
constexpr float box_padding = 0.02f;
/// Pairs of a mesh and a collider. A heap of overlapping ones would take quadratic time, so later meshes stay solid.
constexpr std::size_t max_comparisons = 50'000'000;

/// How much room a mesh or a collider takes in the world.
struct Extent {
    Aabb box{};
    float area = 0.0f;  ///< m², seen from above.
};

/// A collider, and the range of nodes that make up its object.
struct ObjectCollider {
    std::size_t first_node = 0;
    std::size_t last_node = 0;
    Extent extent{};
};

/// m², seen from above.
float footprint(const Aabb& box) { return (box.max.x - box.min.x) * (box.max.z - box.min.z); }

Extent extent_of(const MeshShape& mesh, const Pose& pose) {
    const Aabb box = grown(moved(box_around(mesh, pose.rotation), to_vec3(pose.position)), box_padding);
    const Vec3 up = rotate(inverse(pose.rotation), unit_y);
    float facing_up = 0.0f;
    float facing_down = 0.0f;
    for (const auto& [a, b, c] : mesh.triangles) {
        const float area =
            0.5f * dot(cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]), up);
        (area > 0.0f ? facing_up : facing_down) += std::abs(area);
    }
    // An upright sheet is given a thickness, or the smallest post beside it would cover it.
    const float as_sheet = box_padding * std::max(box.max.x - box.min.x, box.max.z - box.min.z);
    return {box, std::min(std::max({facing_up, facing_down, as_sheet}), footprint(box))};
}

Vec3 allowance_for(const Aabb& mesh) { return (mesh.max - mesh.min) * overhang_fraction + splat(overhang); }

/// A mesh's collider may reach any distance below, as a thick slab does under a flat floor. One that
/// rises above the mesh is a wall or a ceiling, and is no substitute for it.
bool fits_within(const Aabb& collider, const Aabb& mesh) {
    Aabb limit{mesh.min - allowance_for(mesh), mesh.max + allowance_for(mesh)};
    limit.min.y = collider.min.y;
    return contains(limit, collider);
}

/// What the colliders that fit within a mesh's box amount to.
struct Coverage {
    Aabb box = empty_aabb;
    float area = 0.0f;  ///< m², seen from above.
};

/// Colliders that end near the bottom of a mesh are what it stands on, and are no substitute for it.
bool takes_place_of(const Coverage& coverage, const Extent& mesh, bool is_in_body) {
    const Vec3 size = mesh.box.max - mesh.box.min;
    const float rise = coverage.box.max.y - mesh.box.min.y;
    if (coverage.box.min.y > mesh.box.min.y + allowance_for(mesh.box).y) {
        return false;
    }
    // A tall mesh in a declared body is no floor, so a tree may have a collider for its trunk alone.
    if (is_in_body && size.y > std::max(size.x, size.z)) {
        return rise >= std::min(overhang, 0.5f * size.y);
    }
    const bool is_floor = size.y < floor_flatness * std::min(size.x, size.z);
    return rise >= 0.5f * size.y && coverage.area >= (is_floor ? min_floor_coverage : min_coverage) * mesh.area;
}

/// A collider's object is the nearest node, at or above it, that has a mesh at or below it.
std::vector<ObjectCollider> colliders_by_object(std::span<const SourceNode> sources) {
    std::vector<bool> holds_mesh(sources.size());
    std::vector<std::size_t> last_below(sources.size());
    for (std::size_t index = sources.size(); index-- > 0;) {
        holds_mesh[index] = holds_mesh[index] || !sources[index].mesh.triangles.empty();
        last_below[index] = std::max(last_below[index], index);
        if (const std::optional<std::size_t> parent = sources[index].node.parent) {
            holds_mesh[*parent] = holds_mesh[*parent] || holds_mesh[index];
            last_below[*parent] = std::max(last_below[*parent], last_below[index]);
        }
    }
    std::vector<ObjectCollider> colliders;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        for (const AuthoredShape& authored : sources[index].shapes) {
            std::optional<std::size_t> object = index;
            while (object && !holds_mesh[*object]) {
                object = sources[*object].node.parent;
            }
            const auto* mesh = std::get_if<MeshShape>(&authored.shape);
            const Pose& pose = sources[index].node.pose;
            const Extent extent =
                mesh != nullptr ? extent_of(*mesh, pose) : extent_of(tessellate(authored.shape), pose);
            // A pickup is a trigger with a mesh in it. A trigger that merely lies on a floor must not replace it.
            if (object && (!authored.is_trigger || sources[*object].is_trigger) &&
                is_finite(extent.box.max - extent.box.min)) {
                colliders.push_back({*object, last_below[*object], extent});
            }
        }
    }
    return colliders;
}

}  // namespace

std::vector<bool> meshes_replaced_by_shapes(std::span<const SourceNode> sources) {
    const std::vector<ObjectCollider> colliders = colliders_by_object(sources);
    std::vector<Aabb> boxes(colliders.size());
    std::ranges::transform(colliders, boxes.begin(),
                           [](const ObjectCollider& collider) { return collider.extent.box; });
    const Bvh tree(boxes);

    std::vector<bool> is_replaced(sources.size());
    std::size_t comparisons = 0;
    for (std::size_t index = 0; !colliders.empty() && index < sources.size(); ++index) {
        const SourceNode& source = sources[index];
        if (source.mesh.triangles.empty() || !source.shapes.empty() || comparisons > max_comparisons) {
            continue;
        }
        const Extent mesh = extent_of(source.mesh, source.node.pose);
        Coverage coverage;
        tree.query(mesh.box, [&](std::uint32_t item) {
            const auto& [first_node, last_node, collider] = colliders[item];
            ++comparisons;
            if (first_node <= index && index <= last_node && fits_within(collider.box, mesh.box)) {
                const Aabb common{max_each(collider.box.min, mesh.box.min), min_each(collider.box.max, mesh.box.max)};
                coverage.area += std::min(collider.area, footprint(common));
                coverage.box = merged(coverage.box, collider.box);
            }
        });
        is_replaced[index] = takes_place_of(coverage, mesh, source.is_in_body);
    }
    return is_replaced;
}

}  // namespace gambol::io
