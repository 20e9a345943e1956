#pragma once

// From a file's faces to a mesh.

#include <gambol/io/level.hpp>

namespace gambol::io {

/// Welds separate triangles into an indexed mesh, and drops degenerate triangles.
class MeshBuilder {
public:
    /// `run.triangles` is not read.
    void add(const Triangle& triangle, const MaterialRun& run);

    MeshShape mesh;
    std::vector<MaterialRun> material_runs;

private:
    std::uint32_t index_of(Vec3 point);
    [[nodiscard]] std::size_t slot_of(Vec3 point) const;

    std::vector<std::uint32_t> slots_;  ///< A hash table of vertex indices plus one; 0 is empty.
};

/// Cuts a polygon, which may be concave or a little warped, into triangles that are wound as it is. It
/// reports the indices of their corners.
void triangulate(std::span<const Vec3> corners, FunctionRef<void(const std::array<std::size_t, 3>&)> report);

}  // namespace gambol::io
