#pragma once

// What the reader of each level format hands over, and what makes a level of it.

#include "io/level/mesh_builder.hpp"

namespace gambol::io {

inline constexpr std::size_t max_materials = 65'536;

/// One call of `load_level`.
struct Load {
    LevelLimits limits{};
    bool wants_visuals = false;
    std::size_t bytes_left = 0;  ///< That may yet be read from other files.
    Level level{};
    bool wants_clips = false;

    /// Adds a warning about the file, unless it is there already or there are too many to read.
    void warn(const std::string& problem) { warn_at(Error{level.path + ": " + problem}); }
    /// The same, of a problem that names its own place.
    void warn_at(const Error& problem);
    /// Reads a file that the level names, and counts it toward the limit.
    [[nodiscard]] Result<std::string> read_beside(const std::string& reference);
};

/// A collider that a physics extension gives, in the frame of its node's pose.
struct AuthoredShape {
    Shape shape{};
    bool is_hull = false;  ///< `shape` is a mesh that stands for its convex hull.
    bool is_trigger = false;
    std::optional<float> friction{};
};

/// A node as its file has it. Geometry is in the frame of its pose.
struct SourceNode {
    LevelNode node{};  ///< Its box is fitted later, if it has a mesh.
    MeshShape mesh{};
    std::vector<MaterialRun> material_runs{};
    std::vector<LevelMesh> visuals{};
    std::vector<AuthoredShape> shapes{};
    bool is_hidden = false;
    bool is_in_body = false;  ///< A physics extension describes it or an ancestor.
    bool is_trigger = false;  ///< A physics extension makes it a trigger, whose shapes may be its children.
};

/// Both readers list the nodes in depth-first order, with each parent before its children.
[[nodiscard]] Result<std::vector<SourceNode>> read_obj(std::string text, Load& load);
/// Of either form, whatever the path's extension.
[[nodiscard]] Result<std::vector<SourceNode>> read_gltf(std::string bytes, Load& load);

/// Decides what collides and what is drawn, and gives the level its nodes, colliders, meshes and markers.
[[nodiscard]] Result<void> build_level(std::vector<SourceNode> sources, Load& load);

}  // namespace gambol::io
