#include "shell/kit/level_look.hpp"

#include <algorithm>
#include <deque>
#include <tuple>

#include "common/warn.hpp"
#include "shell/kit/level_styles.hpp"

namespace gambol::app {
namespace {

/// A level is split into about this many chunks along its longest side, for frustum culling.
constexpr float pieces_across = 8.0f;

/// Returns the default colour for a face with this normal, at `height` metres.
Color default_color(Vec3 normal, double height) {
    static constexpr std::array storeys{rgb(0xf0cf8e), rgb(0xe8a983), rgb(0xe3cf92), rgb(0x93c77c)};
    if (normal.y < 0.66f) {
        return normal.y < -0.5f ? rgb(0xe3e8f2) : rgb(0xdde2ea);
    }
    const double storey = height / 6.0 - 4.0 * std::floor(height / 24.0);
    const auto below = static_cast<std::size_t>(storey);
    const Color floor =
        mix(storeys[below % 4], storeys[(below + 1) % 4], static_cast<float>(storey - std::floor(storey)));
    return mix(floor, rgb(0xeeb066), saturate((0.99f - normal.y) * 7.0f));
}

/// Returns whether the level has any colours, textures or emission of its own.
bool has_own_colors(const io::Level& level) {
    return std::ranges::any_of(level.meshes, [&](const io::LevelMesh& mesh) {
        const io::LevelMaterial* material = mesh.material ? &level.materials[*mesh.material] : nullptr;
        return !mesh.colors.empty() ||
               (material != nullptr && (material->color != io::MaterialRun{}.color || material->color_texture ||
                                        material->emission != Vec3{}));
    });
}

/// Batches a level's triangles into meshes, one for each style in each chunk of the level.
class MeshBatcher {
public:
    struct Piece {
        std::optional<std::size_t> node{};  ///< It is set for a node that is drawn separately.
        const LevelStyle* style = nullptr;
        MeshData data{};
    };

    MeshBatcher(const io::Level& level, const std::set<std::size_t>& apart)
        : apart_(apart), styles_(level), has_own_colors_(has_own_colors(level)) {
        const Vec3 size = level.bounds.max - level.bounds.min;
        piece_size_ = std::max({size.x, size.y, size.z, 64.0f}) / pieces_across;
        // The origin is rounded to whole metres, so that the grid's lines match world coordinates.
        const Position middle = mix(level.bounds.min, level.bounds.max, 0.5f);
        origin = {2.0 * std::round(middle.x / 2.0), 2.0 * std::round(middle.y / 2.0), 2.0 * std::round(middle.z / 2.0)};
    }

    void add(const io::LevelMesh& mesh, const Pose& pose) {
        static const io::LevelMesh bare;
        const LevelStyle& style = styles_.of(has_own_colors_ ? mesh : bare);
        const auto node = apart_.contains(mesh.node) ? std::optional(mesh.node) : std::nullopt;
        const auto place_of = [&](std::uint32_t vertex) { return to_world(pose, mesh.positions[vertex]) - origin; };
        // For each smooth vertex, this holds the batch that last used it and its index there. Flat-shaded vertices are
        // not shared between triangles.
        std::vector<std::pair<const MeshData*, std::uint32_t>> taken(mesh.positions.size());
        for (const std::array<std::uint32_t, 3>& corners : mesh.triangles) {
            const Triangle triangle{place_of(corners[0]), place_of(corners[1]), place_of(corners[2])};
            const Vec3 center = (triangle.a + triangle.b + triangle.c) / 3.0f;
            const Vec3 facing = normalized(area_normal(triangle), unit_y);
            MeshData& data = piece_at(node ? Vec3{} : center, node, style);
            for (const std::uint32_t corner : corners) {
                auto& [owner, index] = taken[corner];
                if (owner != &data) {
                    const bool is_smooth = has_own_colors_ && !mesh.normals.empty() && mesh.normals[corner] != Vec3{};
                    owner = is_smooth ? &data : nullptr;
                    index = static_cast<std::uint32_t>(data.vertices.size());
                    data.vertices.push_back(
                        {.position = place_of(corner),
                         .normal = is_smooth ? rotate(pose.rotation, mesh.normals[corner]) : facing,
                         .color = has_own_colors_ ? styles_.color_of(mesh, corner, style)
                                                  : default_color(facing, origin.y + center.y),
                         .color_uv = mesh.color_uvs.empty() ? Vec2{} : mesh.color_uvs[corner],
                         .emission_uv = mesh.emission_uvs.empty() ? Vec2{} : mesh.emission_uvs[corner]});
                    data.bounds = merged(data.bounds, data.vertices.back().position);
                }
                data.indices.push_back(index);
            }
        }
    }

    Position origin;           ///< The origin of every piece.
    std::deque<Piece> pieces;  ///< In the order of the file, so that the picture is the same on each run.

private:
    using Key = std::tuple<std::array<float, 3>, std::optional<std::size_t>, const LevelStyle*>;

    MeshData& piece_at(Vec3 point, std::optional<std::size_t> node, const LevelStyle& style) {
        const auto cell = [&](int axis) { return std::floor(point[axis] / piece_size_); };
        Piece*& piece = by_key_[{{cell(0), cell(1), cell(2)}, node, &style}];
        if (piece == nullptr) {
            piece =
                &pieces.emplace_back(Piece{node, &style, {.two_sided = style.two_sided, .textured = style.textured}});
        }
        return piece->data;
    }

    const std::set<std::size_t>& apart_;
    LevelStyles styles_;
    bool has_own_colors_;
    float piece_size_ = 0.0f;  ///< m
    std::map<Key, Piece*> by_key_;
};

}  // namespace

LevelLook::LevelLook(const io::Level& level, const std::set<std::size_t>& apart) {
    const auto keep = [&](std::optional<std::size_t> node, Scene::Instance instance) {
        if (node && apart.contains(*node)) {
            apart_.emplace(*node, std::move(instance));
        } else {
            pieces_.push_back(std::move(instance));
        }
    };
    MeshBatcher batcher(level, apart);
    for (const io::LevelMesh& mesh : level.meshes) {
        batcher.add(mesh, level.nodes[mesh.node].pose);
    }
    for (const io::LevelCollider& collider : level.colliders) {
        const ColliderDescription& description = collider.description;
        if (is_zone(description.surface)) {
            keep(collider.node,
                 {mesh_of(description), description.pose, material_for(description.surface), splat(1.0f)});
        } else if (level.meshes.empty()) {
            // If the file has only colliders, draw those.
            MeshShape skin = tessellate(description.shape);
            batcher.add(
                {.node = collider.node, .positions = std::move(skin.vertices), .triangles = std::move(skin.triangles)},
                description.pose);
        }
    }
    for (MeshBatcher::Piece& piece : batcher.pieces) {
        keep(piece.node, {std::make_shared<const MeshData>(std::move(piece.data)),
                          {batcher.origin},
                          piece.style->material,
                          splat(1.0f)});
    }
}

void LevelLook::draw(Scene& scene) const {
    scene.sky = {.sun_direction = {0.3f, 0.88f, 0.37f},
                 .sun = rgb(0xccbea0),
                 .sky_light = rgb(0xd8dde8),
                 .ground_light = rgb(0xb4aca6),
                 .fog_distance = 420.0f};
    scene.instances.insert(scene.instances.end(), pieces_.begin(), pieces_.end());
}

void LevelLook::draw_node(std::size_t node, Vec3 offset, Scene& scene) const {
    for (auto [piece, end] = apart_.equal_range(node); piece != end; ++piece) {
        const Scene::Instance& instance = piece->second;
        scene.mesh(instance.mesh, {instance.pose.position + offset, instance.pose.rotation}, instance.material);
    }
}

Result<StagedLevel> stage_level(const std::string& path, const io::Stance& stance, Stage& stage) {
    const Result<io::Level> level = io::load_level(path, {}, io::LevelContents::visuals);
    if (!level) {
        return level.error();
    }
    for (const std::string& warning : level->warnings) {
        warn(warning);
    }
    for (const io::LevelCollider& collider : level->colliders) {
        if (const Result<BodyId> added = stage.add({collider.description}); !added) {
            return Error{path + ": " + collider.name + ": " + added.error().message};
        }
    }
    const Result<Pose> start = io::find_start(*level, stage.world(), stance);
    if (!start) {
        return Error{path + ": " + start.error().message};
    }
    return StagedLevel{LevelLook(*level), *start, std::min(level->bounds.min.y, start->position.y) - 15.0,
                       level->markers};
}

}  // namespace gambol::app
