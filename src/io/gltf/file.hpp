#pragma once

#include <map>

#include <tiny_gltf.h>

#include "io/level/builder.hpp"
#include "io/tree.hpp"

namespace gambol::io::gltf {

/// A glTF as tinygltf reads it. Every index that geometry needs is in range, or -1; those of materials, textures and
/// extensions may not be. `Accessors` checks lengths and offsets.
struct File {
    tinygltf::Model model{};
    std::shared_ptr<const detail::Tree> annotations{};  ///< Every "extras" and "extensions", at its path in the file.
    std::map<std::size_t, std::string> image_files{};   ///< For each image that is a file, which has not been read.

    /// The extension of that name on the object at `path`, as in "nodes[3]". It has no keys if it was not given.
    [[nodiscard]] Document extension(const std::string& path, std::string_view name) const;
    /// Null where item `index` of `list` has no custom properties.
    [[nodiscard]] const detail::Node* extras(std::string_view list, int index) const;
    /// The file's name, and then `field` and `problem`.
    [[nodiscard]] Error fault(const std::string& field, const std::string& problem) const;
};

[[nodiscard]] Result<File> parse(std::string bytes, Load& load);

/// Reads an extension's index into a list of `count`; -1 if it is not given.
[[nodiscard]] Result<int> read_index(const Document& owner, const std::string& key, std::size_t count);

}  // namespace gambol::io::gltf
