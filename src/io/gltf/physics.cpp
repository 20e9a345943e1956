#include "io/gltf/physics.hpp"

#include <algorithm>

#include "io/text.hpp"

namespace gambol::io::gltf {

/// The two families differ in little but their names and defaults.
struct PhysicsReader::Dialect {
    const char* bodies;
    const char* shapes;
    float radius;           ///< m, of a capsule or a cylinder.
    float capsule_height;   ///< m, between the centres of its ends.
    float cylinder_height;  ///< m
};

struct PhysicsReader::Owner {
    const Affine& transform;
    SourceNode& source;
};

namespace {

constexpr float endless = 2000.0f;  ///< m across a plane that has no size.
/// Around a round shape that must become a hull, so that it keeps within the corners that a hull may have.
constexpr int hull_segments = 16;
/// A scale that has been through a matrix is rarely uniform to the last bit.
constexpr float rounding = 1e-4f;

struct Sizes {
    Vec3 size{1.0f, 1.0f, 1.0f};
    std::optional<float> radius{};
    std::optional<float> bottom{};
    std::optional<float> top{};
    std::optional<float> height{};
    float across_x = endless;
    float across_z = endless;
};

void visit_fields(Sizes& sizes, FieldVisitor& field) {
    constexpr Range length = between(0, max_shape_extent);
    field({"size", "m", length}, sizes.size);
    field({"radius", "m", length}, sizes.radius);
    field({"radiusBottom", "m", length}, sizes.bottom);
    field({"radiusTop", "m", length}, sizes.top);
    field({"height", "m", length}, sizes.height);
    field({"sizeX", "m", length}, sizes.across_x);
    field({"sizeZ", "m", length}, sizes.across_z);
}

/// A shape's surface under any transform, for when its own kind cannot take that transform.
MeshShape transformed(MeshShape mesh, const Affine& transform) {
    for (Vec3& point : mesh.vertices) {
        const Column moved = transform.apply({point.x, point.y, point.z}, 1);
        const auto held = [](double along) {
            return std::clamp<double>(along, -2.0 * max_shape_extent, 2.0 * max_shape_extent);
        };
        point = narrow({held(moved[0]), held(moved[1]), held(moved[2])});
    }
    MeshBuilder welded;
    for (const auto& [a, b, c] : mesh.triangles) {
        welded.add({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]}, {});
    }
    return std::move(welded.mesh);
}

/// The two ends of a tapered capsule or cylinder, whose hull it is.
MeshShape tapered(bool is_capsule, float bottom, float top, float height) {
    MeshShape both;
    for (const auto& [radius, y] : {std::pair{bottom, -0.5f * height}, {top, 0.5f * height}}) {
        // An end that is a point needs triangles too.
        const float wide = std::max(radius, rounding * height);
        const MeshShape end = is_capsule ? tessellate(SphereShape{1.0f}, splat(1.0f), hull_segments)
                                         : tessellate(CylinderShape{1.0f, 1.0f}, splat(1.0f), 2 * hull_segments);
        const auto first = static_cast<std::uint32_t>(both.vertices.size());
        for (const Vec3 point : end.vertices) {
            both.vertices.push_back(multiply_each(point, {wide, is_capsule ? wide : 0.0f, wide}) + unit_y * y);
        }
        for (const auto& [a, b, c] : end.triangles) {
            both.triangles.push_back({first + a, first + b, first + c});
        }
    }
    return both;
}

/// `to_frame` is the node's scale and shear.
AuthoredShape implicit_shape(std::string_view type, const Sizes& sizes, const Affine& to_frame) {
    const std::array axes{narrow(to_frame.columns[0]), narrow(to_frame.columns[1]), narrow(to_frame.columns[2])};
    const Vec3 scale = abs_each({axes[0].x, axes[1].y, axes[2].z});
    const auto same = [](float a, float b) { return std::abs(a - b) <= rounding * a; };
    const auto is_along = [&](int axis) {
        return length(flatten(axes[axis], std::array{unit_x, unit_y, unit_z}[axis])) < rounding * scale[axis];
    };
    const bool is_square = is_along(0) && is_along(1) && is_along(2);
    const bool is_round = is_square && same(scale.x, scale.z) && *sizes.bottom == *sizes.top && *sizes.top > 0.0f;
    const float radius = *sizes.top * scale.x;
    if (type == "plane") {
        const float x = 0.5f * sizes.across_x;
        const float z = 0.5f * sizes.across_z;
        return {transformed({{{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}}, {{0, 1, 2}, {0, 2, 3}}}, to_frame)};
    }
    if (type == "box") {
        const Vec3 size = multiply_each(sizes.size, scale);
        return is_square && std::min({size.x, size.y, size.z}) > 0.0f
                   ? AuthoredShape{BoxShape{size}}
                   : AuthoredShape{transformed(tessellate(BoxShape{}, sizes.size), to_frame), true};
    }
    if (type == "cylinder" && is_round && *sizes.height > 0.0f) {
        return {CylinderShape{radius, *sizes.height * scale.y}};
    }
    if (type != "cylinder" && is_round && same(scale.x, scale.y)) {
        return {*sizes.height > 0.0f ? Shape(CapsuleShape{radius, *sizes.height * scale.x + 2.0f * radius})
                                     : SphereShape{radius}};
    }
    return {transformed(tapered(type != "cylinder", *sizes.bottom, *sizes.top, *sizes.height), to_frame), true};
}

}  // namespace

Result<void> PhysicsReader::add_use(const MeshUse& use, const Pose& frame, MeshBuilder& geometry) {
    const Result<double> count = use.mesh < 0 ? 1.0 : meshes_.triangle_count(use);
    if (!count) {
        return count.error();
    }
    triangles_ += *count;
    if (triangles_ > static_cast<double>(load_.limits.triangles)) {
        return Error{file_.annotations->place(0) + past_limit(load_.limits.triangles, "triangles in its colliders")};
    }
    return use.mesh < 0 ? Result<void>{} : meshes_.add(use, frame, geometry, nullptr);
}

Result<void> PhysicsReader::add_subtree(int node, const Affine& transform, const Pose& frame, int depth,
                                        MeshBuilder& geometry) {
    if (depth > load_.limits.nesting) {
        return file_.fault(item("nodes", node),
                           "nests deeper than the limit of " + std::to_string(load_.limits.nesting));
    }
    const tinygltf::Node& given = file_.model.nodes[node];
    Result<void> done = add_use({given.mesh, node, transform}, frame, geometry);
    for (std::size_t at = 0; done && at < given.children.size(); ++at) {
        const int child = given.children[at];
        done = add_subtree(child, transform * transform_of(file_.model.nodes[child]), frame, depth + 1, geometry);
    }
    return done;
}

Result<std::optional<AuthoredShape>> PhysicsReader::read_geometry(const Dialect& dialect, const Document& geometry,
                                                                  const Owner& owner) {
    const Document shapes = file_.extension("", dialect.shapes).at("shapes");
    const Result<int> index = read_index(geometry, "shape", shapes.count());
    if (!index) {
        return index.error();
    }
    const Document shape = *index < 0 ? Document() : shapes.at(item("", *index));
    std::string type;
    bool is_hull = false;
    Result<void> done = shape.read_key({"type"}, type);
    done = done ? geometry.read_key({"convexHull"}, is_hull) : done;
    const Document details = *index < 0 ? geometry : (shape.has(type) ? shape.at(type) : shape);
    const Result<int> mesh = done ? read_index(details, "mesh", file_.model.meshes.size()) : done.error();
    const Result<int> node = mesh ? read_index(geometry, "node", file_.model.nodes.size()) : mesh.error();
    Sizes sizes;
    if (done = node ? details.read(sizes) : node.error(); !done) {
        return done.error();
    }
    const Pose& frame = owner.source.node.pose;
    if (*mesh >= 0 || *node >= 0) {
        MeshBuilder made;
        done = *mesh >= 0 ? add_use({*mesh, -1, owner.transform}, frame, made)
                          : add_subtree(*node, owner.transform, frame, 1, made);
        return done ? Result(std::optional(AuthoredShape{std::move(made.mesh), is_hull || type == "convex"}))
                    : done.error();
    }
    if (type != "box" && type != "sphere" && type != "capsule" && type != "cylinder" && type != "plane") {
        if (*index >= 0) {
            load_.warn_at(shape.locate({"a shape of the type " + in_quotes(type) + " is left out"}));
        }
        return std::optional<AuthoredShape>();
    }
    // Godot gives a capsule one radius, and its height from tip to tip.
    if (type == "capsule" && sizes.radius) {
        sizes.height = std::max(sizes.height.value_or(2.0f) - 2.0f * *sizes.radius, 0.0f);
    }
    const float radius = sizes.radius.value_or(type == "sphere" ? 0.5f : dialect.radius);
    sizes.bottom = sizes.bottom.value_or(radius);
    sizes.top = sizes.top.value_or(radius);
    sizes.height = type == "sphere"
                       ? 0.0f
                       : sizes.height.value_or(type == "capsule" ? dialect.capsule_height : dialect.cylinder_height);
    return std::optional(implicit_shape(type, sizes, relative_to(frame, owner.transform)));
}

Result<void> PhysicsReader::read_part(const Dialect& dialect, const Document& part, bool is_trigger,
                                      const Owner& owner) {
    if (!part.has("")) {
        return {};
    }
    const Document materials = file_.extension("", dialect.bodies).at("physicsMaterials");
    const Result<int> material = read_index(part, "physicsMaterial", materials.count());
    Result<std::optional<AuthoredShape>> shape =
        material ? read_geometry(dialect, part.has("geometry") ? part.at("geometry") : part, owner) : material.error();
    if (!shape || !*shape) {
        return shape ? Result<void>{} : shape.error();
    }
    AuthoredShape& made = **shape;
    made.is_trigger = is_trigger;
    if (*material >= 0) {
        if (Result<void> done =
                materials.at(item("", *material)).read_key({"dynamicFriction", "", at_least(0)}, made.friction);
            !done) {
            return done;
        }
    }
    if (part.has("collisionFilter")) {
        load_.warn("collision filters are left out; the property collision_layer gives a collider its layer");
    }
    // A scale of zero turns a collider off.
    if (const auto* mesh = std::get_if<MeshShape>(&made.shape); mesh == nullptr || !mesh->triangles.empty()) {
        owner.source.shapes.push_back(std::move(made));
    }
    return {};
}

Result<void> PhysicsReader::read(int index, const Affine& transform, SourceNode& source) {
    static constexpr Dialect khronos{"KHR_physics_rigid_bodies", "KHR_implicit_shapes", 0.25f, 0.5f, 0.5f};
    static constexpr Dialect omi{"OMI_physics_body", "OMI_physics_shape", 0.5f, 1.0f, 2.0f};
    const std::string path = item("nodes", index);
    // A file that has both says the same twice.
    const Dialect& dialect = file_.extension(path, khronos.bodies).has("") ? khronos : omi;
    const Document body = file_.extension(path, dialect.bodies);
    if (!body.has("")) {
        return {};
    }
    source.is_in_body = true;
    source.is_trigger = body.has("trigger");
    std::string type;
    if (body.has("motion") && (!body.at("motion").read_key({"type"}, type) || type != "static")) {
        load_.warn("moving bodies are held where they start");
    }
    const Owner owner{transform, source};
    const Result<void> done = read_part(dialect, body.at("collider"), false, owner);
    return done ? read_part(dialect, body.at("trigger"), true, owner) : done;
}

}  // namespace gambol::io::gltf
