#pragma once

#include <memory>

#include <gambol/core/error.hpp>
#include <gambol/world/shape.hpp>
#include <gambol/world/world.hpp>

namespace gambol {

/// A `World` that needs no physics engine: level geometry, zones, and platforms that the game moves. Nothing in it
/// falls or is pushed. A copy shares the geometry, so copying it is a cheap way to roll it back.
///
/// Each function that takes a `BodyId` returns false and changes nothing if the body is gone or a value is not finite.
class StaticWorld final : public World {
public:
    StaticWorld();
    StaticWorld(const StaticWorld& other);
    StaticWorld(StaticWorld&& other) noexcept;  ///< Leaves `other` fit only to be assigned to or destroyed.
    StaticWorld& operator=(const StaticWorld& other);
    StaticWorld& operator=(StaticWorld&& other) noexcept;
    ~StaticWorld() override;

    /// Adds a fixed collider, or names the field at fault. Ids count up from 1 and are never used again.
    [[nodiscard]] Result<BodyId> add(const ColliderDescription& description);
    bool remove(BodyId body);
    [[nodiscard]] std::size_t size() const;

    /// Puts a collider somewhere at once. What stands on it is carried only as far as its velocity says.
    bool set_pose(BodyId body, const Pose& pose);
    /// Makes a collider kinematic. m/s of its origin, and rad/s about the world axes.
    bool set_velocity(BodyId body, Vec3 linear, Vec3 angular = {});
    /// Puts a collider at `target`, with the velocities that would have brought it there in `dt` (> 0) seconds: all
    /// that an animated platform needs, once a tick. For use in place of `advance`.
    bool move_to(BodyId body, const Pose& target, float dt);
    /// Changes only the parts that are given.
    bool set_surface(BodyId body, const SurfaceChange& change);

    /// Moves each kinematic collider by its velocities for `dt` seconds. Call it before stepping the controllers.
    void advance(float dt);

    void colliders(const Bounds& bounds, const QueryFilter& filter,
                   FunctionRef<void(const Collider&)> report) const override;
    void moving_colliders(const Bounds& bounds, const QueryFilter& filter,
                          FunctionRef<void(const Collider&)> report) const override;
    void geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const override;
    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const QueryFilter& filter) const override;
    [[nodiscard]] std::optional<Collider> find(BodyId body) const override;
    [[nodiscard]] Surface surface_at(const Collider& collider, const Position& point) const override;

private:
    struct Contents;
    std::unique_ptr<Contents> contents_;
};

}  // namespace gambol
