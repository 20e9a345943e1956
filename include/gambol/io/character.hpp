#pragma once

// Skinned, animated models from glTF files, as plain data for any renderer.

#include <gambol/animation/rig.hpp>
#include <gambol/io/level.hpp>

namespace gambol::io {

/// The joints that move a vertex. Of more than four, the strongest are kept.
struct Influence {
    std::array<std::uint16_t, 4> binds{};  ///< Indices in `SkinnedMesh::binds`.
    std::array<float, 4> weights{};        ///< They add up to 1.
};

/// Takes a point to `origin + x * point.x + y * point.y + z * point.z`.
struct Matrix {
    Vec3 x = unit_x;
    Vec3 y = unit_y;
    Vec3 z = unit_z;
    Vec3 origin{};
};

struct Bind {
    int joint = 0;      ///< In the skeleton.
    Matrix to_joint{};  ///< From the mesh: the inverse bind matrix.
};

/// A mesh that joints move. A rigid piece that hangs from a joint, such as a hat, has a single bind.
struct SkinnedMesh {
    std::string name{};                   ///< Of its node.
    LevelMesh mesh{};                     ///< In its own frame. Its `node` is not used.
    std::vector<Influence> influences{};  ///< For each vertex.
    std::vector<Bind> binds{};
    bool is_rigid = false;
};

/// From the mesh to the model's frame, for each of `binds` in a model pose: what a skinning shader takes.
void skinning_matrices(std::span<const Bind> binds, std::span<const animation::Transform> model,
                       std::vector<Matrix>& matrices);
/// The weighted blend of skinning matrices that moves one vertex.
[[nodiscard]] Matrix blended_matrix(const Influence& influence, std::span<const Matrix> matrices);

[[nodiscard]] constexpr Vec3 transformed_direction(const Matrix& matrix, Vec3 direction) {
    return matrix.x * direction.x + matrix.y * direction.y + matrix.z * direction.z;
}
[[nodiscard]] constexpr Vec3 transformed(const Matrix& matrix, Vec3 point) {
    return matrix.origin + transformed_direction(matrix, point);
}

/// What is drawn.
struct Skin {
    std::vector<SkinnedMesh> meshes{};
    std::vector<LevelMaterial> materials{};
    std::vector<LevelImage> images{};
};

/// A file's skeleton, clips and meshes, which need not be a humanoid's.
struct SkinnedModel {
    animation::Skeleton skeleton{};
    std::vector<animation::Clip> clips{};
    Skin skin{};
    std::vector<std::string> warnings{};  ///< Problems that did not stop the model from loading.
};

/// Reads a .glb, .gltf or .vrm file. Clips are sampled at 30 to 120 frames a second, on their keys where those are
/// even.
[[nodiscard]] Result<SkinnedModel> load_skinned_model(const std::string& path, const LevelLimits& limits = {});

/// A rig map file.
struct RigFile {
    animation::RigMap map{};
    std::vector<std::string> props{};  ///< The rigid pieces in the hands that are to be drawn.
    Document document{};               ///< For `Document::locate`.
};

[[nodiscard]] Result<RigFile> load_rig_file(const std::string& path);

/// A humanoid that is ready for an `animation::Animator`.
struct Character {
    animation::Rig rig{};
    Skin skin{};
    std::vector<std::string> warnings{};
};

/// Without a `rig_path`, "hero.glb" takes "hero.rig.toml" from beside it if there is one. Files often put all of a
/// character's weapons in its hands at once, so those are left out unless the map's `props` names them.
[[nodiscard]] Result<Character> load_character(const std::string& path, const std::string& rig_path = {},
                                               const LevelLimits& limits = {});

}  // namespace gambol::io
