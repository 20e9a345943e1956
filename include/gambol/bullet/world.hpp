#pragma once

#include <functional>
#include <memory>

#include <gambol/world/body_notes.hpp>
#include <gambol/world/world.hpp>

class btCollisionObject;  // NOLINT(readability-identifier-naming)
class btCollisionShape;   // NOLINT(readability-identifier-naming)
class btCollisionWorld;   // NOLINT(readability-identifier-naming)
class btDynamicsWorld;    // NOLINT(readability-identifier-naming)

namespace gambol::bullet {

/// The id of the object's broad-phase proxy, and null while it is in no world. So an object that is removed and added
/// again is a new body. `btDbvtBroadphase` never uses an id twice; the sweep-and-prune broad phases do.
[[nodiscard]] BodyId to_body_id(const btCollisionObject& object);

/// A collision group and mask, as `addCollisionObject` takes them.
struct CollisionFilter {
    int group = 32;  ///< `btBroadphaseProxy::CharacterFilter`.
    int mask = -1;   ///< `btBroadphaseProxy::AllFilter`.
};

/// One place on an object, in Bullet's terms.
struct Face {
    const btCollisionObject& object;
    const btCollisionShape& shape;  ///< The innermost one.
    int part = -1;                  ///< Of a mesh, as `btTriangleCallback` has it; otherwise -1.
    int index = -1;  ///< Of the triangle in that part. For a solid, that of the child in its compound, or -1.
};

/// The `World` of a game's own Bullet world. It only reads: query it from any number of threads, but not while the
/// world steps or objects are added, moved or removed. Objects are found by their boxes in the broad phase, so after
/// you move one by hand, call `updateSingleAabb` as you would for Bullet's own queries.
///
/// A collider's layer is the lowest bit of its collision group. Its friction is the object's. An object without contact
/// response is a trigger unless it is tagged as another kind of zone.
class BulletWorld final : public World {
public:
    /// A callback that may change the collider's surface and layer, and returns false to hide the
    /// object. It runs in every query, maybe on several threads at once.
    using Describe = std::function<bool(const btCollisionObject& object, Collider& collider)>;
    /// What a face is made of. It may run on several threads at once.
    using Materials = std::function<TriangleMaterial(const Face& face)>;

    /// Queries hit an object if its group is in the filter's mask and the filter's group in its mask, as with the
    /// ghost of a `btKinematicCharacterController`; `find` finds any object. `world` must outlive the last query. It is
    /// not const only because Bullet's broad-phase queries are not.
    BulletWorld(btCollisionWorld& world, CollisionFilter filter, Describe describe = {});
    /// Bullet's step leaves the boxes of the bodies that it moved out of date. So this also adds an action to `world`,
    /// which updates them as each step ends. The action stays in `world` for good.
    BulletWorld(btDynamicsWorld& world, CollisionFilter filter, Describe describe = {});
    /// These two use the default filter.
    explicit BulletWorld(btDynamicsWorld& world, Describe describe = {})
        : BulletWorld(world, CollisionFilter{}, std::move(describe)) {}
    explicit BulletWorld(btCollisionWorld& world, Describe describe = {})
        : BulletWorld(world, CollisionFilter{}, std::move(describe)) {}
    BulletWorld(const BulletWorld&) = delete;
    BulletWorld& operator=(const BulletWorld&) = delete;
    ~BulletWorld() override;

    /// Surfaces and layers by body. Call its `shape_changed` after editing a mesh or a height field in place, or
    /// moving a compound's child.
    [[nodiscard]] BodyNotes& notes() { return notes_; }

    /// From now on, ground and hits take their friction and material from the face that they are on.
    void read_materials(Materials materials) { materials_ = std::move(materials); }

    /// Bullet keeps no faces for a hull or a distance field, so the first query that reaches one works them out, and
    /// allocates. This does that now, for every one in `shape`.
    void prepare(const btCollisionShape& shape) const;
    /// Frees those faces, as after a change of level. Call it only while nothing reads the world.
    void forget_hulls();

    /// Null if the body is gone.
    [[nodiscard]] btCollisionObject* object_of(BodyId body) const;

    void colliders(const Bounds& bounds, const QueryFilter& filter,
                   FunctionRef<void(const Collider&)> report) const override;
    void moving_colliders(const Bounds& bounds, const QueryFilter& filter,
                          FunctionRef<void(const Collider&)> report) const override;
    void geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const override;
    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const QueryFilter& filter) const override;
    [[nodiscard]] std::optional<Collider> find(BodyId body) const override;
    [[nodiscard]] Surface surface_at(const Collider& collider, const Position& point) const override;

private:
    struct Caches;

    template <class Visit> void for_each_object(const Bounds& bounds, const Visit& visit) const;
    [[nodiscard]] bool read(const btCollisionObject& object, Collider& collider) const;

    btCollisionWorld* world_;
    CollisionFilter filter_;
    Describe describe_;
    Materials materials_;
    BodyNotes notes_;
    std::unique_ptr<Caches> caches_;
};

/// Applies a controller's push and wakes the body. Does nothing unless that is a dynamic rigid body.
void apply(const Impulse& impulse, BulletWorld& world);

}  // namespace gambol::bullet
