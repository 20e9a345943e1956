#pragma once

// What the readers of each level format share.

#include "io/mesh_builder.hpp"

namespace gambol::io {

/// Adds a node whose mesh is given in its own frame, and the collider, spawn point or marker that its properties ask
/// for. Its box is fitted to the mesh, if there is one.
[[nodiscard]] Result<void> add_node(LevelNode node, MeshBuilder geometry, Level& level);

/// Adds a warning about the file, unless it is there already or there are too many to read.
void add_warning(const std::string& path, const std::string& problem, Level& level);

[[nodiscard]] Result<void> read_obj(const std::string& path, std::string_view text, const LevelLimits& limits,
                                    Level& level);
/// Of either form, whatever the path's extension.
[[nodiscard]] Result<void> read_gltf(const std::string& path, std::string_view bytes, const LevelLimits& limits,
                                     Level& level);

}  // namespace gambol::io
