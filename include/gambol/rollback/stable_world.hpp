#pragma once

#include <vector>

#include <gambol/world/world.hpp>

namespace gambol::rollback {

/// A world whose bodies have the ids that the game gives them. States hold ids, and an engine's own depend on what else
/// it has loaded. Step characters in this world, and their states mean the same on every machine.
///
/// A body that has no such id is not there at all, so one that exists on one side alone changes nothing.
class StableWorld final : public World {
public:
    /// `world` must outlive this.
    explicit StableWorld(const World& world) : world_(&world) {}

    /// Gives the engine's body `local` the id `stable`. False, and nothing changes, if either is null or in use, or if
    /// `stable` has its top bit set, as only a `Crowd`'s do.
    bool bind(BodyId local, BodyId stable);
    /// False if no body has that id.
    bool unbind(BodyId stable);

    /// For applying an `Impulse`. Each is null for a body that is not bound.
    [[nodiscard]] BodyId local_id(BodyId stable) const;
    [[nodiscard]] BodyId stable_id(BodyId local) const;

    void colliders(const Bounds& bounds, const QueryFilter& filter,
                   FunctionRef<void(const Collider&)> report) const override;
    void moving_colliders(const Bounds& bounds, const QueryFilter& filter,
                          FunctionRef<void(const Collider&)> report) const override;
    void geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const override;
    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const QueryFilter& filter) const override;
    [[nodiscard]] std::optional<Collider> find(BodyId body) const override;
    [[nodiscard]] Surface surface_at(const Collider& collider, const Position& point) const override;

private:
    struct Binding {
        BodyId key{};
        BodyId value{};
    };
    struct Query;

    [[nodiscard]] Collider as_local(Collider collider) const;
    [[nodiscard]] Collider as_stable(Collider collider) const;

    const World* world_;
    std::vector<Binding> by_local_;  ///< Each is sorted by its key.
    std::vector<Binding> by_stable_;
    bool keeps_order_ = true;  ///< The two kinds of id sort the bodies alike.
};

}  // namespace gambol::rollback
