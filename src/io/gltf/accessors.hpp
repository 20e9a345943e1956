#pragma once

// tinygltf leaves accessors to its user, and checks none of their bounds.

#include <deque>
#include <set>

#include "io/gltf/file.hpp"

namespace gambol::io::gltf {

using Bytes = std::span<const unsigned char>;

/// Numbers in a buffer, all known to lie inside it.
struct Strided {
    const unsigned char* data = nullptr;  ///< Null where all are zero.
    std::size_t stride = 0;
    int component = 0;  ///< One of tinygltf's component types.
    bool normalized = false;

    /// `count` (<= 4) components of element `index`, from number `first`. The rest are zero.
    [[nodiscard]] std::array<double, 4> at(std::size_t index, std::size_t count, std::size_t first = 0) const;
};

/// An accessor's elements. They are decoded as they are asked for, because many meshes may share one huge accessor.
struct Elements {
    std::size_t count = 0;
    std::size_t width = 0;  ///< Components in each.
    Strided dense{};
    std::vector<std::uint32_t> replaced{};  ///< Ascending: the indices of a sparse accessor.
    Strided replacements{};

    [[nodiscard]] bool has_data() const { return dense.data != nullptr || !replaced.empty(); }
    /// `index` < `count`. `first` picks a column of a matrix.
    [[nodiscard]] std::array<double, 4> at(std::size_t index, std::size_t first = 0) const;
};

/// What it returns lives as long as it does.
class Accessors {
public:
    /// `max_unpacked` is how many bytes may come of compressed and sparse data.
    Accessors(const File& file, std::size_t max_unpacked) : file_(file), max_unpacked_(max_unpacked) {}

    /// `types` are those of tinygltf's that the accessor may have. A scalar must be an unsigned integer.
    [[nodiscard]] Result<const Elements*> read(int index, std::initializer_list<int> types);
    /// The times of an animation's keys: scalars that are floats.
    [[nodiscard]] Result<const Elements*> read_times(int index);
    [[nodiscard]] Result<Bytes> view(int index);
    /// Call it before reading a primitive's accessors. If Draco holds their data, they then have it.
    [[nodiscard]] Result<void> unpack(int mesh, std::size_t primitive);

private:
    [[nodiscard]] Result<const Elements*> read_elements(int index);
    [[nodiscard]] Result<Bytes> slice(const std::string& field, std::size_t buffer, std::size_t offset,
                                      std::size_t length) const;
    [[nodiscard]] Result<void> spend(const std::string& field, std::size_t bytes);
    [[nodiscard]] Result<Bytes> unpack_meshopt(const std::string& field, const Document& extension);
    [[nodiscard]] Result<Strided> locate(const std::string& field, int view_index, std::size_t offset, int component,
                                         std::size_t count, std::size_t width);
    [[nodiscard]] Result<void> read_sparse(int index, Elements& elements);

    const File& file_;
    std::size_t max_unpacked_;
    std::size_t unpacked_bytes_ = 0;
    std::deque<std::vector<unsigned char>> unpacked_;
    std::map<int, Bytes> views_;
    std::map<int, Elements> accessors_;
    std::set<std::pair<int, std::size_t>> primitives_seen_;
};

}  // namespace gambol::io::gltf
