#include "shell/kit/skinned_model.hpp"

#include "common/warn.hpp"
#include "shell/kit/level_styles.hpp"

namespace gambol::app {
namespace {

SkinnedModel::Piece piece_of(io::SkinnedMesh& source, LevelStyles& styles) {
    const io::LevelMesh& mesh = source.mesh;
    const LevelStyle& style = styles.of(mesh);
    SkinnedModel::Piece piece{
        {.two_sided = style.two_sided, .textured = style.textured}, {}, std::move(source.binds), style.material};
    piece.material.grid = 0.0f;
    const auto add_vertex = [&](std::uint32_t vertex, Vec3 normal) {
        piece.unposed.vertices.push_back(
            {.position = mesh.positions[vertex],
             .normal = normal,
             .color = styles.color_of(mesh, vertex, style),
             .color_uv = mesh.color_uvs.empty() ? Vec2{} : mesh.color_uvs[vertex],
             .emission_uv = mesh.emission_uvs.empty() ? Vec2{} : mesh.emission_uvs[vertex]});
        piece.influences.push_back(source.influences[vertex]);
        return static_cast<std::uint32_t>(piece.influences.size() - 1);
    };
    for (std::uint32_t vertex = 0; vertex < mesh.normals.size(); ++vertex) {
        add_vertex(vertex, mesh.normals[vertex]);
    }
    // A mesh without normals is flat shaded, so each face needs vertices of its own.
    for (const auto& [a, b, c] : mesh.triangles) {
        const Vec3 facing = normalized(area_normal({mesh.positions[a], mesh.positions[b], mesh.positions[c]}), unit_y);
        for (const std::uint32_t corner : {a, b, c}) {
            piece.unposed.indices.push_back(mesh.normals.empty() ? add_vertex(corner, facing) : corner);
        }
    }
    return piece;
}

}  // namespace

void SkinnedModel::draw(const Pose& frame, std::span<const animation::Transform> model, float opacity,
                        Scene& scene) const {
    std::vector<io::Matrix> matrices;
    for (const Piece& piece : pieces) {
        io::skinning_matrices(piece.binds, model, matrices);
        const auto posed = std::make_shared<MeshData>(piece.unposed);
        posed->bounds = empty_aabb;
        for (std::size_t index = 0; index < posed->vertices.size(); ++index) {
            const io::Matrix matrix = io::blended_matrix(piece.influences[index], matrices);
            Vertex& vertex = posed->vertices[index];
            vertex.position = transformed(matrix, vertex.position);
            vertex.normal = normalized(transformed_direction(matrix, vertex.normal), unit_y);
            posed->bounds = merged(posed->bounds, vertex.position);
        }
        Material material = piece.material;
        if (opacity > 0.0f) {
            material.color = faded(material.color, opacity);
        } else {
            material.views = 0;
        }
        scene.mesh(posed, frame, material);
    }
}

Result<std::shared_ptr<const SkinnedModel>> load_skinned_model(const std::string& path, const std::string& rig_path) {
    Result<io::Character> character = io::load_character(path, rig_path);
    if (!character) {
        return character.error();
    }
    for (const std::string& warning : character->warnings) {
        warn(warning);
    }
    const io::Level looks{.materials = std::move(character->skin.materials),
                          .images = std::move(character->skin.images)};
    LevelStyles styles(looks);
    SkinnedModel skin{std::make_shared<const animation::Rig>(std::move(character->rig))};
    for (io::SkinnedMesh& mesh : character->skin.meshes) {
        skin.pieces.push_back(piece_of(mesh, styles));
    }
    return std::make_shared<const SkinnedModel>(std::move(skin));
}

}  // namespace gambol::app
