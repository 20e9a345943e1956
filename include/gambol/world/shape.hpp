#pragma once

// Plain descriptions of colliders: what a level file holds and what `StaticWorld` is built from.

#include <array>
#include <cstdint>
#include <limits>
#include <variant>
#include <vector>

#include <gambol/core/error.hpp>
#include <gambol/world/collider.hpp>

namespace gambol {

struct BoxShape {
    Vec3 size{1.0f, 1.0f, 1.0f};  ///< m, full edge lengths.
};

struct SphereShape {
    float radius = 0.5f;  ///< m
};

/// Upright, and centred on its origin.
struct CapsuleShape {
    float radius = 0.5f;  ///< m
    float height = 2.0f;  ///< m, tip to tip.
};

/// Upright, and centred on its origin.
struct CylinderShape {
    float radius = 0.5f;  ///< m
    float height = 1.0f;  ///< m
};

/// A surface that blocks from both sides and has no inside.
struct MeshShape {
    std::vector<Vec3> vertices{};
    std::vector<std::array<std::uint32_t, 3>> triangles{};  ///< Counter-clockwise seen from outside.
    std::vector<TriangleMaterial> materials{};
    std::vector<std::uint32_t> triangle_materials{};  ///< None, or for each triangle an index into `materials`.
};

/// The solid hull of some points.
struct ConvexShape {
    std::vector<Vec3> points{};  ///< 4 to 256, not all in one plane.
};

/// Terrain: a grid of heights that starts at its origin and runs along +X and +Z. A character that sinks into it
/// comes up, and one that is wholly below it is in a cave.
struct HeightFieldShape {
    /// In place of a height, leaves out each triangle that has a corner at that sample.
    static constexpr float hole = (std::numeric_limits<float>::max)();

    std::uint32_t side = 0;        ///< Samples along each edge, at least 2.
    float spacing = 1.0f;          ///< m between samples.
    std::vector<float> heights{};  ///< m; the sample at (x, z) is `heights[z * side + x]`.
};

using Shape =
    std::variant<BoxShape, SphereShape, CapsuleShape, CylinderShape, MeshShape, ConvexShape, HeightFieldShape>;

struct ColliderDescription {
    Shape shape{};
    Pose pose{};
    Surface surface{};
    /// Along the shape's own axes; negative mirrors. A round shape must stay round, or the description is refused.
    Vec3 scale{1.0f, 1.0f, 1.0f};
    std::uint8_t layer = 0;  ///< 0..31.
};

/// m. No point of a shape, with its scale applied, may be farther than this from its origin along any axis.
inline constexpr float max_shape_extent = 1e7f;

/// Names the first field at fault, such as `shape.radius`, `shape.triangles[7]` or `scale`.
[[nodiscard]] Result<void> validate(const ColliderDescription& description);

/// The surface of a valid shape as triangles, for drawing it or building a navigation mesh. `scale` is applied, the
/// triangles stay counter-clockwise from outside though it mirrors, and those without area are left out with their
/// materials. A round shape gets `segments` (at least 4) around its axis, with every vertex on the true surface.
[[nodiscard]] MeshShape tessellate(const Shape& shape, Vec3 scale = {1.0f, 1.0f, 1.0f}, int segments = 32);

}  // namespace gambol
