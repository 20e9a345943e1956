// What a level's nodes mean, whichever format they came from.

#include <gambol/io/level.hpp>

#include <algorithm>

#include "io/level_builder.hpp"
#include "io/text.hpp"

namespace gambol::io {
namespace {

enum class ColliderKind : std::uint8_t { none, mesh, convex, box, sphere, capsule, cylinder };

Names choice_names(ColliderKind /*kind*/) {
    static constexpr std::string_view names[] = {"none", "mesh", "convex", "box", "sphere", "capsule", "cylinder"};
    return names;
}

/// The custom properties that shape a collider. They are flat, because Blender's property editor makes no tables.
struct Properties {
    std::optional<ColliderKind> collider{};
    Surface surface{};
    std::uint32_t layer = 0;
};

void visit_fields(Properties& properties, FieldVisitor& field) {
    field({"collider"}, properties.collider);
    field({"tags"}, FlagsRef{&properties.surface.tags, tag::names()});
    field({"friction", "", at_least(0)}, properties.surface.friction);
    field({"surface_material"}, properties.surface.material);
    field({"collision_layer", "", between(0, 31)}, properties.layer);
    field({"gravity_acceleration"}, properties.surface.gravity.acceleration);
    field({"gravity_pull"}, properties.surface.gravity.pull);
    field({"gravity_priority"}, properties.surface.gravity.priority);
}

Result<Properties> read_properties(const LevelNode& node) {
    Properties properties;
    if (const Result<void> done = node.properties.read(properties, {.ignore_unknown = true}); !done) {
        return done.error();
    }
    for (std::size_t bit = 0; bit < tag::names().size(); ++bit) {
        properties.surface.tags |= is_marked(node, tag::names()[bit]) ? Tags{1} << bit : 0;
    }
    if (node.properties.has("gravity_acceleration") || node.properties.has("gravity_pull")) {
        properties.surface.tags |= tag::gravity;
    }
    return properties;
}

ColliderKind usual_kind(const LevelNode& node, const Surface& surface, const MeshShape& mesh) {
    if (is_zone(surface)) {
        // A zone needs an inside, which a mesh lacks.
        return mesh.vertices.size() >= 4 && mesh.vertices.size() <= 256 ? ColliderKind::convex : ColliderKind::box;
    }
    const bool only_marks = is_marked(node, "spawn") || is_marked(node, "marker") || is_marked(node, "camera_volume");
    return only_marks || mesh.triangles.empty() ? ColliderKind::none : ColliderKind::mesh;
}

Shape make_shape(ColliderKind kind, Vec3 size, MeshShape mesh) {
    const float radius = 0.5f * std::max(size.x, size.z);
    switch (kind) {
        case ColliderKind::convex: return ConvexShape{std::move(mesh.vertices)};
        case ColliderKind::box: return BoxShape{size};
        case ColliderKind::sphere: return SphereShape{std::max(radius, 0.5f * size.y)};
        case ColliderKind::capsule: return CapsuleShape{radius, std::max(size.y, 2.0f * radius)};
        case ColliderKind::cylinder: return CylinderShape{radius, size.y};
        default: return mesh;
    }
}

Aabb box_around(const std::vector<Vec3>& points) {
    Aabb box = empty_aabb;
    for (const Vec3 point : points) {
        box = merged(box, point);
    }
    return box;
}

/// The world box around a collider.
Bounds bounds_of(const ColliderDescription& description) {
    const auto* mesh = std::get_if<MeshShape>(&description.shape);
    const MeshShape solid = mesh == nullptr ? tessellate(description.shape) : MeshShape{};
    Aabb box = empty_aabb;
    for (const Vec3 point : (mesh == nullptr ? solid : *mesh).vertices) {
        box = merged(box, rotate(description.pose.rotation, point));
    }
    return to_world({description.pose.position}, box);
}

Bounds merged(const Bounds& a, const Bounds& b) {
    return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y), std::min(a.min.z, b.min.z)},
            {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y), std::max(a.max.z, b.max.z)}};
}

Result<void> add_collider(const LevelNode& node, MeshBuilder geometry, Level& level) {
    const Result<Properties> properties = read_properties(node);
    if (!properties) {
        return properties.error();
    }
    const ColliderKind kind = properties->collider.value_or(usual_kind(node, properties->surface, geometry.mesh));
    const bool uses_vertices = kind == ColliderKind::mesh || kind == ColliderKind::convex;
    if (kind == ColliderKind::none) {
        return {};
    }
    if (uses_vertices && geometry.mesh.triangles.empty()) {
        return node.properties.locate(field_error("collider", "needs a mesh, which the node lacks"));
    }
    if (is_zone(properties->surface) &&
        (kind == ColliderKind::mesh || std::min({node.box_size.x, node.box_size.y, node.box_size.z}) <= 0.0f)) {
        return node.properties.locate({"a zone needs an inside, so make it a box or a convex solid, not a surface"});
    }
    LevelCollider collider{.name = node.name,
                           .description = {.shape = make_shape(kind, node.box_size, std::move(geometry.mesh)),
                                           .pose = uses_vertices ? node.pose : node.box_pose,
                                           .surface = properties->surface,
                                           .layer = static_cast<std::uint8_t>(properties->layer)},
                           .color = geometry.paints.empty() ? Paint{}.color : geometry.paints.front().color,
                           .paints = kind == ColliderKind::mesh ? std::move(geometry.paints) : std::vector<Paint>{},
                           .node = level.nodes.size()};
    if (const Result<void> valid = validate(collider.description); !valid) {
        return node.properties.locate({"its collider's " + valid.error().message});
    }
    const Bounds bounds = bounds_of(collider.description);
    level.bounds = level.colliders.empty() ? bounds : merged(level.bounds, bounds);
    level.colliders.push_back(std::move(collider));
    return {};
}

std::optional<std::string> text_property(const LevelNode& node, std::string_view property) {
    std::string text;
    return node.properties.read_key({property}, text) ? std::optional(text) : std::nullopt;
}

/// It takes the property's text as its name, or else the node's.
void add_marker(const LevelNode& node, std::string_view property, std::size_t index, std::vector<Marker>& markers) {
    if (is_marked(node, property)) {
        bool flag = false;
        const bool is_flag = static_cast<bool>(node.properties.read_key({property}, flag));
        markers.push_back({is_flag ? node.name : text_property(node, property).value_or(node.name), node.pose, index});
    }
}

}  // namespace

Result<void> add_node(LevelNode node, MeshBuilder geometry, Level& level) {
    node.box_pose = node.pose;
    if (!geometry.mesh.vertices.empty()) {
        const Aabb box = box_around(geometry.mesh.vertices);
        node.box_pose.position = to_world(node.pose, center_of(box));
        node.box_size = box.max - box.min;
    }
    if (Result<void> added = add_collider(node, std::move(geometry), level); !added) {
        return added;
    }
    add_marker(node, "spawn", level.nodes.size(), level.spawns);
    add_marker(node, "marker", level.nodes.size(), level.markers);
    level.nodes.push_back(std::move(node));
    return {};
}

void add_warning(const std::string& path, const std::string& problem, Level& level) {
    const std::string warning = path + ": " + problem;
    if (level.warnings.size() < 20 && std::count(level.warnings.begin(), level.warnings.end(), warning) == 0) {
        level.warnings.push_back(warning);
    }
}

bool is_marked(const LevelNode& node, std::string_view property) {
    bool flag = false;
    if (!node.properties.has(property) || node.properties.read_key({property}, flag)) {
        return flag;
    }
    const std::string word = lower_case(trimmed(text_property(node, property).value_or("yes")));
    return !word.empty() && word != "0" && word != "no" && word != "off";
}

bool is_level_file(const std::string& path) {
    const std::string extension = extension_of(path);
    return extension == ".glb" || extension == ".gltf" || extension == ".obj";
}

Result<Level> load_level(const std::string& path, const LevelLimits& limits) {
    if (!is_level_file(path)) {
        return Error{path + ": is not a level, whose name ends in .glb, .gltf or .obj"};
    }
    const Result<std::string> bytes = read_text(path, limits.file_bytes);
    if (!bytes) {
        return bytes.error();
    }
    if (bytes->starts_with("version https://git-lfs")) {
        return Error{path + ": is only a Git LFS pointer; fetch the level with \"git lfs pull\""};
    }
    Level level;
    const auto read = extension_of(path) == ".obj" ? read_obj : read_gltf;
    if (const Result<void> done = read(path, *bytes, limits, level); !done) {
        return done.error();
    }
    const auto has_properties = [](const LevelNode& node) { return !node.properties.keys().empty(); };
    if (level.colliders.empty() && std::none_of(level.nodes.begin(), level.nodes.end(), has_properties)) {
        return Error{path + ": holds no triangles"};
    }
    return level;
}

}  // namespace gambol::io
