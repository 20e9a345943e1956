#pragma once

#include <gambol/io/character.hpp>

#include "io/gltf/affine.hpp"
#include "io/gltf/materials.hpp"

namespace gambol::io::gltf {

/// From the node's own space to its parent's.
[[nodiscard]] Affine transform_of(const tinygltf::Node& node);

/// One use of a mesh.
struct MeshUse {
    int mesh = 0;
    int node = -1;       ///< Whose skin, morph weights and instances apply; -1 for none.
    Affine transform{};  ///< To world space. A skin's joints take its place.
};

/// Makes triangles of a file's meshes, as they are drawn at rest.
class MeshReader {
public:
    /// `world` has the transform of each node.
    MeshReader(const File& file, const std::vector<Affine>& world, Load& load);

    /// An empty mesh or primitive counts as a triangle, because each use of it takes time too.
    [[nodiscard]] Result<double> triangle_count(const MeshUse& use) const;

    /// Adds the triangles, in `frame`, to `collision` and to `visuals` unless that is null.
    [[nodiscard]] Result<void> add(const MeshUse& use, const Pose& frame, MeshBuilder& collision,
                                   std::vector<LevelMesh>* visuals);

    /// The primitives of a node's mesh in the mesh's own frame, with their influences but no names or binds.
    [[nodiscard]] Result<std::vector<SkinnedMesh>> read_unposed(int node);
    /// For each joint of a skin, from the mesh to world space at rest.
    [[nodiscard]] Result<const std::vector<Affine>*> joints_of(int skin);

private:
    /// The accessors of EXT_mesh_gpu_instancing: translation, rotation and scale.
    struct Instances {
        std::array<int, 3> accessors{-1, -1, -1};
        std::size_t count = 1;
    };
    struct Placement;
    class PrimitiveReader;

    [[nodiscard]] Result<Instances> instances_of(int node) const;
    [[nodiscard]] Result<Affine> instance_transform(const Instances& instances, std::size_t index);
    /// With the weights of the morph targets at rest. `node` is as in `MeshUse`.
    [[nodiscard]] Result<Placement> placement_of(int mesh, int node);
    /// False for a primitive that has no triangles.
    [[nodiscard]] Result<bool> open_primitive(int mesh, std::size_t index);
    [[nodiscard]] std::optional<std::size_t> material_of(const tinygltf::Primitive& primitive);

    const File& file_;
    const std::vector<Affine>& world_;
    Load& load_;
    Accessors accessors_;
    std::vector<Mappings> mappings_;
    std::vector<double> triangle_counts_;        ///< Of each mesh.
    std::map<int, std::vector<Affine>> joints_;  ///< For each skin, from the mesh to world space.
};

}  // namespace gambol::io::gltf
