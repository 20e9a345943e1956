#pragma once

// Calls to meshoptimizer and Draco. tinygltf knows nothing of the one, and Debian builds it without the other. Errors
// of the decoders name no file or place.

#include <span>

#include <gambol/io/document.hpp>

namespace gambol::io::gltf {

/// A buffer view's EXT_meshopt_compression.
struct MeshoptView {
    std::uint32_t buffer = 0;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
    std::uint32_t stride = 0;
    std::uint32_t count = 0;
    std::string mode{};
    std::string filter = "NONE";
};

[[nodiscard]] Result<MeshoptView> read_meshopt_view(const Document& extension);
[[nodiscard]] Result<std::vector<unsigned char>> decode_meshopt(const MeshoptView& view,
                                                                std::span<const unsigned char> bytes);

/// Elements with no gaps between them.
struct DracoArray {
    std::vector<unsigned char> bytes{};
    std::size_t count = 0;
    std::size_t width = 0;
    int component = 0;  ///< One of tinygltf's component types.
};

/// The indices of a mesh, and then each attribute in `ids`, if they come to no more than `max_bytes`.
[[nodiscard]] Result<std::vector<DracoArray>> decode_draco(std::span<const unsigned char> bytes,
                                                           std::span<const int> ids, std::size_t max_bytes);

}  // namespace gambol::io::gltf
