#pragma once

// Colliders of KHR_physics_rigid_bodies with KHR_implicit_shapes, and of OMI_physics_body with OMI_physics_shape.

#include "io/gltf/meshes.hpp"

namespace gambol::io::gltf {

class PhysicsReader {
public:
    PhysicsReader(const File& file, MeshReader& meshes, Load& load) : file_(file), meshes_(meshes), load_(load) {}

    /// Adds the colliders and triggers of node `index`, whose place in the world is `transform`, to `source`.
    [[nodiscard]] Result<void> read(int index, const Affine& transform, SourceNode& source);

private:
    struct Dialect;
    struct Owner;

    [[nodiscard]] Result<void> read_part(const Dialect& dialect, const Document& part, bool is_trigger,
                                         const Owner& owner);
    [[nodiscard]] Result<std::optional<AuthoredShape>> read_geometry(const Dialect& dialect, const Document& geometry,
                                                                     const Owner& owner);
    [[nodiscard]] Result<void> add_use(const MeshUse& use, const Pose& frame, MeshBuilder& geometry);
    [[nodiscard]] Result<void> add_subtree(int node, const Affine& transform, const Pose& frame, int depth,
                                           MeshBuilder& geometry);

    const File& file_;
    MeshReader& meshes_;
    Load& load_;
    double triangles_ = 0.0;  ///< Of all colliders so far.
};

}  // namespace gambol::io::gltf
