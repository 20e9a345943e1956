#pragma once

// Which meshes the colliders of a glTF physics extension stand for.

#include "io/level/builder.hpp"

namespace gambol::io {

/// For each node, whether colliders on other nodes replace its mesh, which is then only drawn. `sources` are in
/// depth-first order.
[[nodiscard]] std::vector<bool> meshes_replaced_by_shapes(std::span<const SourceNode> sources);

}  // namespace gambol::io
