// What a level's nodes mean, whichever format they came from. docs/files.md gives the rules.

#include "io/level/builder.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "io/level/authored.hpp"
#include "io/level/solids.hpp"
#include "io/level/water.hpp"
#include "io/text.hpp"

namespace gambol::io {
namespace {

constexpr std::size_t max_warnings = 20;

Bounds merged(const Bounds& a, const Bounds& b) {
    return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y), std::min(a.min.z, b.min.z)},
            {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y), std::max(a.max.z, b.max.z)}};
}

bool is_fitted(std::optional<ColliderKind> kind) { return kind >= ColliderKind::box; }

/// It takes the property's text as its name, or else the node's.
void add_marker(const LevelNode& node, std::string_view property, std::size_t index, std::vector<Marker>& markers) {
    std::string text;
    const bool is_named = !flag_of(node.properties, property) && node.properties.read_key({property}, text);
    markers.push_back({is_named ? text : node.name, node.pose, index});
}

/// What has been decided of a node.
struct Role {
    Traits traits{};
    Traits for_children{};
    std::optional<NamedCollider> named{};
    bool has_own_kind = false;
    bool has_geometry_below = false;
    bool is_group = false;               ///< An empty whose properties are meant for its children.
    bool is_replaced = false;            ///< A named collider stands for its mesh.
    bool is_replaced_by_shapes = false;  ///< A physics extension's colliders on other nodes stand for its mesh.
    bool is_spawn = false;
    bool is_marker = false;
    bool only_marks = false;
};

/// An empty has no look of its own, and a cube without a texture only stands in for the round shape that it names.
bool is_drawn_as_collider(const SourceNode& source, const Role& role, ColliderKind kind) {
    if (source.mesh.triangles.empty()) {
        return !role.named;
    }
    const auto is_bare = [](const LevelMesh& mesh) { return mesh.color_uvs.empty() && mesh.colors.empty(); };
    return kind != ColliderKind::box && is_box(source.mesh.vertices) && std::ranges::all_of(source.visuals, is_bare);
}

class LevelBuilder {
public:
    LevelBuilder(std::vector<SourceNode> sources, Load& load)
        : sources_(std::move(sources)), roles_(sources_.size()), load_(load), level_(load.level) {}

    Result<void> build() {
        for (const LevelMaterial& material : level_.materials) {
            materials_.push_back(read_triangle_material(material.properties, load_));
        }
        survey();
        find_replaced();
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            inherit(index);
        }
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            add(index);
        }
        if (has_authored_solids_ && default_solids_ > 0) {
            // The extensions would leave these meshes passable, so the designer is told of the difference.
            load_.warn("the physics extension gives no collider to " + std::to_string(default_solids_) +
                       (default_solids_ == 1 ? " mesh, which collides" : " meshes, which collide") +
                       " as triangles; set the property collider to \"none\" on any that should not");
        }
        deepen_water();
        for (LevelCollider& collider : level_.colliders) {
            apply_materials(collider);
        }
        if (level_.colliders.size() > load_.limits.nodes) {
            return Error{level_.path + ": " + past_limit(load_.limits.nodes, "colliders")};
        }
        for (const LevelCollider& collider : level_.colliders) {
            const ColliderDescription& description = collider.description;
            if (const Result<void> valid = validate(description); !valid) {
                return level_.nodes[collider.node].properties.locate({"its collider's " + valid.error().message});
            }
            const Bounds bounds =
                to_world({description.pose.position}, box_around(description.shape, description.pose.rotation));
            level_.bounds = &collider == level_.colliders.data() ? bounds : merged(level_.bounds, bounds);
        }
        return {};
    }

private:
    /// Fits each node's box, and finds the colliders that were authored by name or by an extension.
    void survey() {
        const std::vector<bool> is_replaced_by_shapes = meshes_replaced_by_shapes(sources_);
        for (std::size_t index = sources_.size(); index-- > 0;) {
            SourceNode& source = sources_[index];
            LevelNode& node = source.node;
            Role& role = roles_[index];
            const bool has_mesh = !source.mesh.triangles.empty();
            role.is_replaced_by_shapes = is_replaced_by_shapes[index];
            node.box_pose = node.pose;
            if (has_mesh) {
                const Aabb box = box_of(source.mesh.vertices);
                node.box_pose.position = to_world(node.pose, center_of(box));
                node.box_size = box.max - box.min;
            }
            role.named = has_mesh || !role.has_geometry_below ? collider_named(node.name) : std::nullopt;
            if (role.named && !has_mesh && role.named->is_drawn) {
                role.named.reset();
            }
            has_authored_solids_ |= !std::ranges::all_of(source.shapes, &AuthoredShape::is_trigger);
            if (node.parent) {
                Role& parent = roles_[*node.parent];
                parent.has_geometry_below |= role.has_geometry_below || has_mesh || !source.shapes.empty();
            }
        }
    }

    /// Each named collider stands for the first of its names that a node has.
    void find_replaced() {
        std::set<std::string_view> names;
        for (const SourceNode& source : sources_) {
            names.insert(source.node.name);
        }
        names.erase("");
        for (const Role& role : roles_) {
            if (!role.named) {
                continue;
            }
            const std::vector<std::string>& choices = role.named->stands_for;
            const auto found = std::ranges::find_if(choices, [&](const auto& name) { return names.contains(name); });
            if (found != choices.end()) {
                replaced_names_.insert(*found);
            }
        }
    }

    /// Any text names a place, but "none" on a mesh is more likely another tool's, and must not take a wall away.
    bool marks(const SourceNode& source, const std::string& property) {
        const Document& properties = source.node.properties;
        if (!source.mesh.triangles.empty() && says_none(properties, property)) {
            load_.warn_at(properties.locate(field_error(property, "is \"none\", so it is left to the game")));
            return false;
        }
        return is_marked(source.node, property);
    }

    void inherit(std::size_t index) {
        const SourceNode& source = sources_[index];
        const LevelNode& node = source.node;
        Role& role = roles_[index];
        const Role* parent = node.parent ? &roles_[*node.parent] : nullptr;
        const Traits inherited = parent != nullptr ? parent->for_children : Traits{};
        const bool is_empty = source.mesh.triangles.empty() && source.shapes.empty();
        const bool has_properties = !node.properties.keys().empty();

        // An empty is no collider just for hanging from one.
        role.traits = inherited;
        role.traits.kind.reset();
        role.traits.tags &= is_empty && !role.has_geometry_below ? ~tag::zones : ~Tags{0};
        if (has_properties) {
            read_traits(node.properties, role.traits, load_);
            role.is_spawn = marks(source, "spawn");
            role.is_marker = marks(source, "marker");
            role.only_marks = role.is_spawn || role.is_marker || is_marked(node, "camera_volume");
        }
        role.has_own_kind = role.traits.kind.has_value();
        const Tags new_zones = role.traits.tags & tag::zones & ~inherited.tags;
        const bool is_volume = (new_zones & tag::gravity) != 0 || (new_zones != 0 && is_fitted(role.traits.kind));
        role.is_group = is_empty && role.has_geometry_below && !is_volume;
        if (!role.has_own_kind && !role.only_marks && (!is_empty || role.is_group)) {
            role.traits.kind = inherited.kind;
        }

        // A boat that hangs from a lake is not water.
        role.for_children = role.traits;
        if (new_zones != 0 && !role.is_group) {
            role.for_children.tags &= ~new_zones;
            role.for_children.kind = inherited.kind;
        }
        role.is_replaced =
            replaced_names_.contains(node.name) || (parent != nullptr && parent->is_group && parent->is_replaced);
    }

    /// For a mesh whose properties and name say nothing about its collider.
    bool collides_by_default(const SourceNode& source, const Role& role) {
        const bool collides = !role.only_marks && !source.is_hidden && !role.is_replaced && !role.is_replaced_by_shapes;
        default_solids_ += collides ? 1 : 0;
        return collides;
    }

    /// What the node's own mesh, or the cube of an empty, collides as.
    ColliderKind kind_of(const SourceNode& source, const Role& role) {
        const bool has_mesh = !source.mesh.triangles.empty();
        if (role.is_group || (!source.shapes.empty() && (!role.has_own_kind || !has_mesh))) {
            return ColliderKind::none;
        }
        if (role.named && !role.has_own_kind) {
            const bool is_turned = role.named->kind == ColliderKind::box && !is_box(source.mesh.vertices);
            return !has_mesh ? ColliderKind::box : (is_turned ? ColliderKind::convex : role.named->kind);
        }
        if (role.traits.kind && (role.has_own_kind || !role.is_replaced)) {
            return *role.traits.kind;
        }
        if ((role.traits.tags & tag::zones) != 0) {
            return has_mesh ? ColliderKind::convex : ColliderKind::box;
        }
        return has_mesh && collides_by_default(source, role) ? ColliderKind::mesh : ColliderKind::none;
    }

    [[nodiscard]] LevelCollider start_collider(std::size_t index) const {
        const SourceNode& source = sources_[index];
        const Traits& traits = roles_[index].traits;
        const Surface surface{traits.tags, traits.friction.value_or(Surface{}.friction), traits.material,
                              (traits.tags & tag::gravity) != 0 ? traits.gravity : GravityField{}};
        return {.name = source.node.name,
                .description = {.pose = source.node.pose,
                                .surface = surface,
                                .layer = static_cast<std::uint8_t>(traits.layer)},
                .color = source.material_runs.empty() ? MaterialRun{}.color : source.material_runs.front().color,
                .node = index};
    }

    /// Gives the collider the mesh, or its hull, and adds it. A zone needs an inside, which a mesh lacks.
    void add_meshed(LevelCollider collider, MeshShape mesh, bool is_hull) {
        ColliderDescription& description = collider.description;
        const bool is_water = (description.surface.tags & tag::water) != 0;
        std::optional<ConvexShape> hull;
        if (is_water && is_water_surface(mesh, description.pose.rotation)) {
            water_surfaces_.push_back(level_.colliders.size());
        } else if (is_zone(description.surface)) {
            hull = zone_hull(mesh);
            if (!hull) {
                load_.warn_at(sources_[collider.node].node.properties.locate({"it is too thin for a zone"}));
                return;
            }
        } else if (is_hull) {
            hull = solid_hull(mesh.vertices);
        }
        description.shape = hull ? Shape(*std::move(hull)) : Shape(std::move(mesh));
        level_.colliders.push_back(std::move(collider));
    }

    void add_own_collider(std::size_t index, ColliderKind kind) {
        SourceNode& source = sources_[index];
        const bool has_mesh = !source.mesh.triangles.empty();
        LevelCollider collider = start_collider(index);
        collider.material_runs = source.material_runs;
        std::optional<Shape> shape = is_fitted(kind) ? fitted(kind, source.node.box_size) : std::nullopt;
        if (shape) {
            if (load_.wants_visuals && is_drawn_as_collider(source, roles_[index], kind)) {
                MeshShape skin = tessellate(*shape);
                for (Vec3& vertex : skin.vertices) {
                    vertex += to_local(source.node.pose, source.node.box_pose.position);
                }
                source.visuals = {{.material = has_mesh ? source.material_runs.front().material : std::nullopt,
                                   .positions = std::move(skin.vertices),
                                   .triangles = std::move(skin.triangles)}};
            }
            collider.description.shape = *std::move(shape);
            collider.description.pose = source.node.box_pose;
            level_.colliders.push_back(std::move(collider));
        } else if (has_mesh) {
            add_meshed(std::move(collider), std::move(source.mesh), kind == ColliderKind::convex);
        } else {
            load_.warn_at(source.node.properties.locate({is_fitted(kind) ? "it has no size, so it does not collide"
                                                                         : "it has no mesh, so it does not collide"}));
        }
    }

    void add_authored(std::size_t index, AuthoredShape authored) {
        LevelCollider collider = start_collider(index);
        Surface& surface = collider.description.surface;
        surface.friction = roles_[index].traits.friction.value_or(authored.friction.value_or(surface.friction));
        surface.tags |= authored.is_trigger ? tag::trigger : 0;
        if (auto* mesh = std::get_if<MeshShape>(&authored.shape)) {
            add_meshed(std::move(collider), std::move(*mesh), authored.is_hull);
        } else {
            collider.description.shape = std::move(authored.shape);
            level_.colliders.push_back(std::move(collider));
        }
    }

    void add(std::size_t index) {
        SourceNode& source = sources_[index];
        const Role& role = roles_[index];
        const ColliderKind kind = kind_of(source, role);
        if (kind != ColliderKind::none) {
            add_own_collider(index, kind);
        }
        if (!role.has_own_kind || role.traits.kind != ColliderKind::none) {
            for (AuthoredShape& authored : source.shapes) {
                add_authored(index, std::move(authored));
            }
        }
        const bool is_zone = (role.traits.tags & tag::zones) != 0 && role.traits.kind != ColliderKind::none;
        const bool is_drawn = !source.is_hidden && !is_zone && (!role.named || role.named->is_drawn) &&
                              (!role.only_marks || kind != ColliderKind::none);
        for (LevelMesh& visual : std::span(source.visuals).first(is_drawn ? source.visuals.size() : 0)) {
            visual.node = index;
            level_.meshes.push_back(std::move(visual));
        }
        if (role.is_spawn) {
            add_marker(source.node, "spawn", index, level_.spawns);
        }
        if (role.is_marker) {
            add_marker(source.node, "marker", index, level_.markers);
        }
        level_.nodes.push_back(std::move(source.node));
        source = {};
    }

    /// Each triangle of a mesh takes after its own material. A solid has one surface, and takes after its first.
    void apply_materials(LevelCollider& collider) const {
        const auto material_of = [&](const MaterialRun& run) {
            return run.material ? materials_[*run.material] : TriangleMaterial{};
        };
        auto* mesh = std::get_if<MeshShape>(&collider.description.shape);
        if (mesh == nullptr && !collider.material_runs.empty()) {
            Surface& surface = collider.description.surface;
            surface = with_material(surface, material_of(collider.material_runs.front()));
            collider.material_runs.clear();
        }
        const auto is_plain = [&](const MaterialRun& run) { return material_of(run) == TriangleMaterial{}; };
        if (mesh == nullptr || std::ranges::all_of(collider.material_runs, is_plain)) {
            return;
        }
        std::map<std::optional<std::size_t>, std::uint32_t> indices;
        for (const MaterialRun& run : collider.material_runs) {
            const auto [entry, is_new] = indices.emplace(run.material, static_cast<std::uint32_t>(indices.size()));
            if (is_new) {
                mesh->materials.push_back(material_of(run));
            }
            mesh->triangle_materials.insert(mesh->triangle_materials.end(), run.triangles, entry->second);
        }
    }

    void deepen_water() {
        std::vector<const ColliderDescription*> surfaces;
        surfaces.reserve(water_surfaces_.size());
        for (const std::size_t index : water_surfaces_) {
            surfaces.push_back(&level_.colliders[index].description);
        }
        const std::vector<float> depths = measure_depths(surfaces, level_.colliders);
        for (std::size_t at = 0; at < depths.size(); ++at) {
            LevelCollider& water = level_.colliders[water_surfaces_[at]];
            const MeshShape& surface = std::get<MeshShape>(water.description.shape);
            const float depth = roles_[water.node].traits.water_depth.value_or(depths[at]);
            if (std::optional<ConvexShape> body = water_body(surface, water.description.pose.rotation, depth)) {
                water.description.shape = *std::move(body);
                continue;
            }
            // It is too shallow for a hull of its width, as an ocean is.
            const Aabb box = box_around(water.description.shape, water.description.pose.rotation);
            const Aabb deep{box.min - unit_y * depth, box.max};
            water.description.pose = {water.description.pose.position + center_of(deep)};
            water.description.shape = BoxShape{deep.max - deep.min};
        }
    }

    std::vector<SourceNode> sources_;
    std::vector<Role> roles_;
    Load& load_;
    Level& level_;
    std::vector<TriangleMaterial> materials_;  ///< One for each of the level's.
    std::set<std::string> replaced_names_;
    bool has_authored_solids_ = false;         ///< A physics extension gives at least one collider that is no trigger.
    std::size_t default_solids_ = 0;           ///< How many meshes collide without being told to.
    std::vector<std::size_t> water_surfaces_;  ///< Indices of colliders.
};

}  // namespace

void Load::warn_at(const Error& problem) {
    if (level.warnings.size() < max_warnings && std::ranges::count(level.warnings, problem.message) == 0) {
        level.warnings.push_back(problem.message);
    }
}

Result<std::string> Load::read_beside(const std::string& reference) {
    if (reference.find("://") != std::string::npos) {
        return Error{in_quotes(reference) + ", which is not a file beside the level"};
    }
    Result<std::string> bytes = read_file(path_beside(level.path, reference), bytes_left);
    bytes_left -= bytes ? bytes->size() : 0;
    return bytes;
}

Result<void> build_level(std::vector<SourceNode> sources, Load& load) {
    return LevelBuilder(std::move(sources), load).build();
}

}  // namespace gambol::io
