#pragma once

#include <functional>
#include <memory>

#include <gambol/world/body_notes.hpp>
#include <gambol/world/world.hpp>

namespace JPH {  // NOLINT(readability-identifier-naming)
class Body;
class BodyID;
class PhysicsMaterial;
class PhysicsSystem;
}  // namespace JPH

namespace gambol::detail {
class ProxyTable;
}

namespace gambol::jolt {

/// An invalid Jolt id and a null `BodyId` stand for each other.
[[nodiscard]] BodyId to_body_id(const JPH::BodyID& id);
[[nodiscard]] JPH::BodyID to_jolt_id(BodyId body);

/// One place on a body, in Jolt's terms.
struct Face {
    const JPH::Body& body;
    const JPH::PhysicsMaterial& material;  ///< `PhysicsMaterial::sDefault` where the shape has none.
    std::uint32_t triangle_user_data = 0;  ///< 0 unless it is on a mesh that was made with `mPerTriangleUserData`.
};

namespace detail {
class ShapeKeys;
}

/// The `World` of a game's own Jolt system, as one object layer sees it. It only reads: query it from any number of
/// threads, but not while the system updates or bodies are added, moved or removed. It locks no body, and only a short
/// ray takes the broad phase's shared lock.
///
/// A collider's layer is its object layer, or 31 for any above that; with the layers of `ObjectLayerPairFilterMask` it
/// is the lowest bit of its group. Its friction is the body's. A sensor is a trigger unless it is tagged as another
/// kind of zone.
class JoltWorld final : public World {
public:
    /// A callback that may change the collider's surface and layer, and returns false to hide the
    /// body. It runs in every query, maybe on several threads at once.
    using Describe = std::function<bool(const JPH::Body& body, Collider& collider)>;
    /// What a face is made of. It may run on several threads at once.
    using Materials = std::function<TriangleMaterial(const Face& face)>;

    /// Queries hit what the system's own filters let the object layer `layer` collide with, sensors included; `find`
    /// finds any body. `system` must outlive the last query. If it is initialised only later, the first query
    /// allocates.
    JoltWorld(const JPH::PhysicsSystem& system, std::uint32_t layer, Describe describe = {});

    /// Surfaces and layers by body. Call its `shape_changed` after `HeightFieldShape::SetHeights`.
    [[nodiscard]] BodyNotes& notes() { return notes_; }

    /// From now on, ground and hits take their friction and material from the face that they are on.
    void read_materials(Materials materials) { materials_ = std::move(materials); }

    /// Releases all shapes, for example after a change of level. The world holds a reference to each shape that it has
    /// read, so that a new shape at the same address is never mistaken for it, and otherwise releases unused ones
    /// gradually. Call this only while nothing reads the world.
    void forget_shapes();

    void colliders(const Bounds& bounds, const QueryFilter& filter,
                   FunctionRef<void(const Collider&)> report) const override;
    void moving_colliders(const Bounds& bounds, const QueryFilter& filter,
                          FunctionRef<void(const Collider&)> report) const override;
    void geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const override;
    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const QueryFilter& filter) const override;
    [[nodiscard]] std::optional<Collider> find(BodyId body) const override;
    [[nodiscard]] Surface surface_at(const Collider& collider, const Position& point) const override;

private:
    [[nodiscard]] bool read(const JPH::Body& body, Collider& collider) const;

    const JPH::PhysicsSystem* system_;
    std::uint32_t layer_;
    Describe describe_;
    Materials materials_;
    BodyNotes notes_;
    std::shared_ptr<detail::ShapeKeys> shape_keys_;
    std::shared_ptr<const gambol::detail::ProxyTable> proxies_;
};

/// Applies a controller's push and wakes the body. Does nothing unless that is a dynamic rigid body.
void apply(const Impulse& impulse, JPH::PhysicsSystem& system);

}  // namespace gambol::jolt
