#pragma once

#include <map>

#include "io/level/builder.hpp"
#include "io/tree.hpp"

namespace gambol::io::gltf {

/// A glTF's JSON, made fit for tinygltf.
struct PreparedJson {
    std::string text{};
    /// Every "extras" and "extensions", at its path in the file. tinygltf would cut their numbers to 32 bits.
    detail::Node annotations{};
    std::map<std::string, std::size_t> list_sizes{};  ///< By their keys at the top.
    std::vector<std::size_t> buffer_lengths{};
    /// tinygltf refuses indices without a buffer view, as Draco's are. They name this one, which stands for none.
    int no_view = 0;
};

/// Checks what tinygltf does not: the limits, each index, and the type of each value that it would pass over in
/// silence. `has_binary` says whether the first buffer may be the BIN chunk of a GLB. Errors do not name the file.
[[nodiscard]] Result<PreparedJson> prepare_json(std::string_view text, bool has_binary, Load& load);

}  // namespace gambol::io::gltf
