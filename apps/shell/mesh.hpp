#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <gambol/core/geometry.hpp>
#include <gambol/world/shape.hpp>

#include "shell/color.hpp"

namespace gambol::app {

struct TexturedMaterial;

struct Vertex {
    Vec3 position{};
    Vec3 normal{};
    Color color{};      ///< Multiplies the material's.
    float glow = 0.0f;  ///< Adds to the material's.
    Vec2 color_uv{};    ///< In the textures of the mesh's material, from the top left.
    Vec2 emission_uv{};
};

struct MeshData {
    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> indices{};  ///< Three for each triangle, counter-clockwise seen from outside.
    Aabb bounds = empty_aabb;
    bool two_sided = false;                              ///< Turns back-face culling off, for an open surface.
    std::shared_ptr<const TexturedMaterial> textured{};  ///< Null for plain colours.
};

/// Build it once and keep it: the renderer holds a copy on the GPU for as long as the mesh lives.
using Mesh = std::shared_ptr<const MeshData>;

/// Gathers shapes into one mesh: `MeshBuilder().color(palette::red).box({}, splat(1)).sphere(unit_y, 0.5f).build()`.
class MeshBuilder {
public:
    /// Sets the colour of the shapes that follow. `glow` is 0 for a lit surface and 1 for an emissive one.
    MeshBuilder& color(Color color, float glow = 0.0f);
    /// Scales, turns and then moves the shapes that follow. It replaces the last placement.
    MeshBuilder& place(Vec3 offset, Quat rotation = {}, Vec3 scale = splat(1.0f));
    /// Sets the number of segments around the round shapes that follow. The default is 16.
    MeshBuilder& segments(int count);
    MeshBuilder& two_sided();

    /// `size` is full edge lengths.
    MeshBuilder& box(Vec3 center, Vec3 size, Quat rotation = {});
    MeshBuilder& sphere(Vec3 center, float radius);
    MeshBuilder& ellipsoid(Vec3 center, Vec3 radii);
    MeshBuilder& capsule(Vec3 a, Vec3 b, float radius);
    /// A capsule that tapers, as a limb does.
    MeshBuilder& capsule(Vec3 a, Vec3 b, float radius_a, float radius_b);
    MeshBuilder& cylinder(Vec3 a, Vec3 b, float radius);
    MeshBuilder& cone(Vec3 base, Vec3 tip, float base_radius, float tip_radius = 0.0f);
    MeshBuilder& torus(Vec3 center, Vec3 axis, float radius, float thickness);
    /// These faces are flat shaded. Give the corners counter-clockwise, seen from outside.
    MeshBuilder& triangle(Vec3 a, Vec3 b, Vec3 c);
    MeshBuilder& quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d);
    /// Adds your own vertices, such as coloured terrain. They keep their colours.
    MeshBuilder& add(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices);
    /// Adds any collision shape. Height fields are smooth shaded. A height field or a mesh makes the result two-sided.
    MeshBuilder& shape(const Shape& shape);
    /// Adds a collider with its pose and scale, for merging fixed scenery into one draw call. It resets the placement.
    MeshBuilder& collider(const ColliderDescription& collider);

    /// Returns the mesh, and empties the builder.
    [[nodiscard]] Mesh build();

private:
    /// A point of an outline that `revolve` spins about an axis.
    struct Ring {
        float radius = 0.0f;
        float height = 0.0f;
        Vec2 normal{};  ///< Outward, and along the axis.
    };

    void revolve(Vec3 origin, Vec3 axis, std::span<const Ring> outline, Vec3 stretch = splat(1.0f));
    void height_field(const HeightFieldShape& field);
    std::uint32_t push_vertex(Vertex vertex);
    void push_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c);

    MeshData data_;
    Color color_;
    float glow_ = 0.0f;
    Vec3 offset_;
    Quat rotation_;
    Vec3 scale_ = splat(1.0f);
    int segments_ = 16;
};

/// The collider's shape with its scale applied, in the collider's own frame: draw it at the body's pose.
[[nodiscard]] Mesh mesh_of(const ColliderDescription& collider);

}  // namespace gambol::app
