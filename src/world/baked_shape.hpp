#pragma once

#include <memory>

#include <gambol/world/ray_caster.hpp>
#include <gambol/world/shape.hpp>

namespace gambol {

/// A shape with its scale applied, made ready for queries. It never changes, so copies of a world share it.
class BakedShape {
public:
    virtual ~BakedShape() = default;

    [[nodiscard]] virtual Aabb bounds() const = 0;
    /// A hash of the geometry.
    [[nodiscard]] virtual std::uint64_t key() const = 0;
    virtual void report(const Aabb& box, GeometrySink& sink) const = 0;
    virtual void cast(RayCaster& caster) const { report(caster.local_box(), caster); }

    [[nodiscard]] virtual bool has_materials() const { return false; }
    /// That of the triangle nearest to `point`, within `surface_reach`.
    [[nodiscard]] virtual TriangleMaterial material_at(Vec3 /*point*/) const { return {}; }
};

/// Each triangle of `mesh` with its own corners, as a `GeometrySink` takes them.
[[nodiscard]] std::vector<Triangle> triangles_of(const MeshShape& mesh);

/// `shape` and `scale` must have passed `validate`.
[[nodiscard]] std::shared_ptr<const BakedShape> bake(const Shape& shape, Vec3 scale);

}  // namespace gambol
