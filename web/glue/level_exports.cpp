// The other side of src/three/level.ts. A scene's nodes go to the builder of level files, so they obey the same rules.

#include <algorithm>

#include <gambol/io/camera_volumes.hpp>

#include "host_world.hpp"
#include "io/gltf/affine.hpp"
#include "io/level/builder.hpp"
#include "io/text.hpp"
#include "values.hpp"

namespace gambol::web {

struct HostLevel {
    /// A collider in the world.
    struct Placed {
        BodyId body{};
        Vec3 offset{};  ///< m, in its node's frame.
        Quat rotation{};
    };

    io::Load load{.wants_visuals = true};  ///< The builder says what is drawn by keeping a node's visuals.
    std::vector<io::SourceNode> sources{};
    io::MeshBuilder geometry{};    ///< Of the last of `sources`.
    io::gltf::Affine transform{};  ///< Of the last of `sources`, relative to its pose.
    std::vector<io::gltf::Affine> world_transforms{};
    std::size_t triangles = 0;
    std::vector<std::vector<Placed>> placed{};  ///< By node.
};

namespace {

/// Reads a column-major matrix that lacks its last row.
io::gltf::Affine take_affine(In& in) {
    io::gltf::Affine affine;
    for (io::gltf::Column& column : affine.columns) {
        column = {in.number(), in.number(), in.number()};
    }
    return affine;
}

bool is_usable(const io::gltf::Affine& affine) {
    constexpr double largest_number = 1e12;
    return std::ranges::all_of(affine.columns, [](const auto& c) { return io::gltf::is_within(largest_number, c); });
}

/// three.js and the glTF reader round differently as they compose transforms. Where the node's own position, rotation
/// and scale account for its world matrix, the reader's way is taken, so that a native server has the same level.
io::gltf::Affine take_world_transform(In& in, const io::gltf::Affine& parent) {
    constexpr double rounding = 1e-6;  // Relative to the largest number in a column, or to 1.
    const auto column = [&] { return io::gltf::Column{in.number(), in.number(), in.number()}; };
    const io::gltf::Affine given = take_affine(in);
    const io::gltf::Column position = column();
    const std::array rotation{in.number(), in.number(), in.number(), in.number()};
    const io::gltf::Affine composed = parent * io::gltf::compose(position, rotation, column());
    const auto agree = [](const io::gltf::Column& a, const io::gltf::Column& b) {
        const double size = std::max({std::abs(a[0]), std::abs(a[1]), std::abs(a[2]), 1.0});
        return io::gltf::is_within(rounding * size, {a[0] - b[0], a[1] - b[1], a[2] - b[2]});
    };
    return std::ranges::equal(given.columns, composed.columns, agree) ? composed : given;
}

void finish_node(HostLevel& level) {
    if (!level.sources.empty()) {
        level.sources.back().mesh = std::move(level.geometry.mesh);
        level.sources.back().material_runs = std::move(level.geometry.material_runs);
    }
    level.geometry = {};
}

void give_markers(const std::vector<io::Marker>& markers, Out& out) {
    out << static_cast<double>(markers.size());
    for (const io::Marker& marker : markers) {
        out << marker.name << marker.pose;
    }
}

/// The builder has checked each collider, and the reader each volume, so neither is refused here.
void place(HostLevel& host, std::vector<camera::Volume> volumes, HostWorld& world) {
    const io::Level& level = host.load.level;
    Out out;
    host.placed.resize(level.nodes.size());
    std::vector<BodyId> bodies;
    out << static_cast<double>(level.colliders.size());
    for (const io::LevelCollider& collider : level.colliders) {
        const Pose& frame = level.nodes[collider.node].pose;
        const Pose& pose = collider.description.pose;
        bodies.push_back(*world.mirror.level.add(collider.description));
        const Quat rotation = pose.rotation == frame.rotation ? Quat{} : inverse(frame.rotation) * pose.rotation;
        host.placed[collider.node].push_back({bodies.back(), to_local(frame, pose.position), rotation});
        out << bodies.back() << static_cast<double>(collider.node)
            << ((collider.description.surface.tags & tag::water) != 0);
    }
    out << static_cast<double>(volumes.size());
    std::size_t node = 0;  // There is a volume for each marked node, in order.
    for (camera::Volume& volume : volumes) {
        while (!is_marked(level.nodes[node], "camera_volume")) {
            ++node;
        }
        if (!volume.parent_name.empty()) {
            const auto parent = std::ranges::find(level.colliders, volume.parent_name, &io::LevelCollider::name);
            volume.parent = bodies[parent - level.colliders.begin()];
        }
        out << volume.name << static_cast<double>(world.volumes.add(volume)->value) << static_cast<double>(node++);
    }
    out << static_cast<double>(level.meshes.size());
    for (const io::LevelMesh& drawn : level.meshes) {
        out << static_cast<double>(drawn.node);
    }
    give_markers(level.spawns, out);
    give_markers(level.markers, out);
    out << static_cast<double>(level.warnings.size());
    for (const std::string& warning : level.warnings) {
        out << warning;
    }
    out << level.bounds.min << level.bounds.max;
}

}  // namespace

GAMBOL_EXPORT HostLevel* level_new() {
    return new HostLevel{.load = {.wants_visuals = true, .level = {.path = In().text()}}};
}
GAMBOL_EXPORT void level_delete(HostLevel* level) { delete level; }

GAMBOL_EXPORT void level_add_material(HostLevel* level) {
    In in;
    level->load.level.materials.push_back({.properties = take_document(in, true)});
}

/// `parent` is the index of an earlier node, or -1.
GAMBOL_EXPORT bool level_add_node(HostLevel* level, int parent, bool is_hidden) {
    finish_node(*level);
    In in;
    const io::gltf::Affine transform =
        take_world_transform(in, parent < 0 ? io::gltf::Affine{} : level->world_transforms[parent]);
    const auto edge = [&](std::size_t axis) { return 2.0f * length(io::gltf::narrow(transform.columns[axis])); };
    io::LevelNode node{
        .name = in.text(), .box_size = {edge(0), edge(1), edge(2)}, .properties = take_document(in, true)};
    if (!is_usable(transform)) {
        return refuse(node.properties.locate({"its position, rotation and scale must be finite"}));
    }
    if (level->sources.size() == level->load.limits.nodes) {
        return refuse({level->load.level.path + ": " + io::past_limit(level->load.limits.nodes, "nodes")});
    }
    node.pose = pose_of(transform);
    node.parent = parent < 0 ? std::nullopt : std::optional<std::size_t>(parent);
    level->world_transforms.push_back(transform);
    level->transform = relative_to(node.pose, transform);
    level->sources.push_back({.node = std::move(node), .visuals = {{}}, .is_hidden = is_hidden});
    return true;
}

/// Gives the last node triangles of one material, as three corners each.
GAMBOL_EXPORT bool level_add_triangles(HostLevel* level, std::size_t count, std::size_t material) {
    const io::LevelLimits& limits = level->load.limits;
    level->triangles += count;
    if (level->triangles > limits.triangles) {
        return refuse({level->load.level.path + ": " + io::past_limit(limits.triangles, "triangles")});
    }
    In in;
    const bool flips = mirrors(level->transform);
    bool is_within_reach = true;
    const auto corner = [&] {
        const io::gltf::Column point = level->transform.apply({in.number(), in.number(), in.number()}, 1);
        is_within_reach = is_within_reach && io::gltf::is_within(max_shape_extent, point);
        return io::gltf::narrow(point);
    };
    for (std::size_t index = 0; index < count; ++index) {
        const Triangle triangle{corner(), corner(), corner()};
        if (!is_within_reach) {
            const io::Document& properties = level->sources.back().node.properties;
            return refuse(properties.locate({"its vertices must be finite, and within 10,000 km once scaled"}));
        }
        level->geometry.add(flips ? Triangle{triangle.a, triangle.c, triangle.b} : triangle, {.material = material});
    }
    return true;
}

/// Adds the level to the world. If that fails, the world is unchanged.
GAMBOL_EXPORT bool level_build(HostLevel* host, HostWorld* world) {
    finish_node(*host);
    io::Level& level = host->load.level;
    if (!succeeded(build_level(std::move(host->sources), host->load))) {
        return false;
    }
    Result<std::vector<camera::Volume>> volumes = camera_volumes_in(level, level.warnings);
    if (!succeeded(volumes)) {
        return false;
    }
    place(*host, *std::move(volumes), *world);
    return true;
}

GAMBOL_EXPORT bool level_move_node(const HostLevel* level, HostWorld* world, std::size_t node, bool teleports) {
    In in;
    const io::gltf::Affine transform = take_affine(in);
    if (!is_usable(transform)) {
        return refuse(level->load.level.nodes[node].properties.locate({"its position and rotation must be finite"}));
    }
    const Pose frame = pose_of(transform);
    for (const HostLevel::Placed& placed : level->placed[node]) {
        const Pose pose{to_world(frame, placed.offset), frame.rotation * placed.rotation};
        (world->*(teleports ? &HostWorld::teleport : &HostWorld::move))(placed.body, pose);
    }
    return true;
}

GAMBOL_EXPORT bool level_find_start(const HostLevel* level, const HostWorld* world) {
    In in;
    const Result<Pose> start = find_start(level->load.level, world->mirror.level, {in.real(), in.real()});
    if (start) {
        Out() << *start;
    }
    return succeeded(start);
}

GAMBOL_EXPORT std::size_t level_find_places(const HostLevel* level, const HostWorld* world, std::size_t count) {
    In in;
    const std::vector<Position> places =
        find_places_to_stand(level->load.level, world->mirror.level, count, {in.real(), in.real()});
    Out out;
    for (const Position& place : places) {
        out << place;
    }
    return places.size();
}

}  // namespace gambol::web
