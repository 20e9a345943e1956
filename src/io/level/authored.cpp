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

/// Colliders replace a mesh if they cover this fraction of its bounding box, seen from above.
constexpr float min_coverage = 0.5f;
/// A simplified collider may stick out of its mesh's bounding box by a distance and a fraction of that box's size.
constexpr float overhang = 0.25f;  ///< m
constexpr float overhang_fraction = 0.25f;
/// m. Bounding boxes are grown by this, so that a flat mesh has an area and touches a collider that is flush with it.
constexpr float box_padding = 0.02f;
/// Pairs of a mesh and a collider. A heap of overlapping ones would take quadratic time, so later meshes stay solid.
constexpr std::size_t max_comparisons = 50'000'000;

/// A collider, and the range of nodes that make up its object.
struct ObjectCollider {
    std::size_t first_node = 0;
    std::size_t last_node = 0;
    Aabb box{};
};

template <class AnyShape> Aabb world_box_of(const AnyShape& shape, const Pose& pose) {
    return grown(moved(box_around(shape, pose.rotation), to_vec3(pose.position)), box_padding);
}

/// m², seen from above.
float footprint(const Aabb& box) { return (box.max.x - box.min.x) * (box.max.z - box.min.z); }

/// A collider may reach any way below a mesh, as a thick slab does under a flat floor. One that rises above it is a
/// wall or a ceiling, and is no substitute for it.
bool fits_within(const Aabb& collider, const Aabb& mesh) {
    const Vec3 allowance = (mesh.max - mesh.min) * overhang_fraction + splat(overhang);
    Aabb limit{mesh.min - allowance, mesh.max + allowance};
    limit.min.y = collider.min.y;
    return contains(limit, collider);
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
            const Aabb box = world_box_of(authored.shape, sources[index].node.pose);
            // A pickup is a trigger with a mesh in it. A trigger that merely lies on a floor must not replace it.
            if (object && (!authored.is_trigger || sources[*object].is_trigger) && is_finite(box.max - box.min)) {
                colliders.push_back({*object, last_below[*object], box});
            }
        }
    }
    return colliders;
}

}  // namespace

std::vector<bool> meshes_replaced_by_shapes(std::span<const SourceNode> sources) {
    const std::vector<ObjectCollider> colliders = colliders_by_object(sources);
    std::vector<Aabb> boxes(colliders.size());
    std::ranges::transform(colliders, boxes.begin(), &ObjectCollider::box);
    const Bvh tree(boxes);

    std::vector<bool> is_replaced(sources.size());
    std::size_t comparisons = 0;
    for (std::size_t index = 0; !colliders.empty() && index < sources.size(); ++index) {
        const SourceNode& source = sources[index];
        if (source.mesh.triangles.empty() || !source.shapes.empty() || comparisons > max_comparisons) {
            continue;
        }
        const Aabb mesh = world_box_of(source.mesh, source.node.pose);
        float covered = 0.0f;
        tree.query(mesh, [&](std::uint32_t item) {
            const auto& [first_node, last_node, box] = colliders[item];
            ++comparisons;
            if (first_node <= index && index <= last_node && fits_within(box, mesh)) {
                covered += footprint({max_each(box.min, mesh.min), min_each(box.max, mesh.max)});
            }
        });
        // A tall mesh in a declared body is no floor, so a tree may have a collider for its trunk alone.
        const Vec3 size = mesh.max - mesh.min;
        const bool is_tall_prop = source.is_in_body && size.y > std::max(size.x, size.z);
        is_replaced[index] = covered > (is_tall_prop ? 0.0f : min_coverage * footprint(mesh));
    }
    return is_replaced;
}

}  // namespace gambol::io
