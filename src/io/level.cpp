#include <gambol/io/level.hpp>

#include <algorithm>
#include <new>

#include "io/level/builder.hpp"

namespace gambol::io {
namespace {

Result<Level> read_level(const std::string& path, const LevelLimits& limits, LevelContents contents) {
    Result<std::string> bytes = read_text(path, limits.file_bytes);
    if (!bytes) {
        return bytes.error();
    }
    if (bytes->starts_with("version https://git-lfs")) {
        return Error{path + ": is only a Git LFS pointer; fetch the level with \"git lfs pull\""};
    }
    Load load{.limits = limits,
              .wants_visuals = contents == LevelContents::visuals,
              .bytes_left = limits.file_bytes - std::min(bytes->size(), limits.file_bytes),
              .level = {.path = path}};
    const auto read = extension_of(path) == ".obj" ? read_obj : read_gltf;
    Result<std::vector<SourceNode>> nodes = read(*std::move(bytes), load);
    if (!nodes) {
        return nodes.error();
    }
    const bool is_empty = std::ranges::all_of(*nodes, [](const SourceNode& source) {
        return source.mesh.triangles.empty() && source.shapes.empty() && source.node.properties.keys().empty();
    });
    if (is_empty) {
        return Error{path + ": holds no triangles"};
    }
    const Result<void> built = build_level(*std::move(nodes), load);
    return built ? Result<Level>(std::move(load.level)) : built.error();
}

}  // namespace

Document inherited_properties(const Level& level, std::size_t node, std::string_view property) {
    for (std::optional<std::size_t> at = node; at; at = level.nodes[*at].parent) {
        if (level.nodes[*at].properties.has(property)) {
            return level.nodes[*at].properties;
        }
    }
    return {};
}

bool is_level_file(const std::string& path) {
    const std::string extension = extension_of(path);
    return extension == ".glb" || extension == ".gltf" || extension == ".obj";
}

Result<Level> load_level(const std::string& path, const LevelLimits& limits, LevelContents contents) {
    if (!is_level_file(path)) {
        return Error{path + ": is not a level, whose name ends in .glb, .gltf or .obj"};
    }
    try {
        return read_level(path, limits, contents);
    } catch (const std::bad_alloc&) {
        return Error{path + ": cannot be loaded: out of memory"};
    }
}

}  // namespace gambol::io
