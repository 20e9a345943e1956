#pragma once

#include <unordered_map>

#include <gambol/camera/volume_set.hpp>
#include <gambol/character/crowd.hpp>
#include <gambol/world/static_world.hpp>

#include "exact_shape.hpp"

namespace gambol::web {

inline constexpr std::uint32_t all_groups = 0xffffffffU;

/// What a physics engine knows of a collider, and a `StaticWorld` does not.
struct Simulated {
    std::uint32_t groups =
        all_groups;         ///< Rapier's: the memberships in the high 16 bits, and the filter in the low 16.
    float mass = 0.0f;      ///< kg, above 0 for a dynamic body.
    Vec3 center_of_mass{};  ///< m, in its own frame.
    std::optional<ExactShape> shape{};  ///< Takes the place of the collider's own, which is then a box around it.
    std::uint32_t revision = 0;         ///< Counts the changes of `shape`.
};

/// A static world, some of whose colliders may stand for the bodies of a physics engine in JavaScript.
class MirrorWorld final : public World {
public:
    StaticWorld level;
    std::unordered_map<std::uint64_t, Simulated> simulated;  ///< By id.

    void colliders(const Bounds& bounds, const QueryFilter& filter,
                   FunctionRef<void(const Collider&)> report) const override;
    void moving_colliders(const Bounds& bounds, const QueryFilter& filter,
                          FunctionRef<void(const Collider&)> report) const override;
    void geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const override;
    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const QueryFilter& filter) const override;
    [[nodiscard]] std::optional<Collider> find(BodyId body) const override;
    [[nodiscard]] Surface surface_at(const Collider& collider, const Position& point) const override;

private:
    [[nodiscard]] const ExactShape* exact_shape_of(BodyId body) const;
    void report_mirrored(const Collider& collider, FunctionRef<void(const Collider&)> report) const;
};

/// What JavaScript's `World` holds.
class HostWorld {
public:
    MirrorWorld mirror;
    character::Crowd crowd{mirror};
    std::uint32_t crowd_size = 0;
    camera::VolumeSet volumes;

    /// The innermost of the wrapped worlds that still has every collider, which is the quickest to query.
    [[nodiscard]] const World& seen() const;

    bool remove(BodyId body);
    /// Makes the next `step` move the body there. Returns false if the body is gone or the pose is invalid.
    bool move(BodyId body, const Pose& target);
    bool teleport(BodyId body, const Pose& pose);
    /// Moves each body to its target, and stops those that have none.
    void step(float dt);

private:
    std::unordered_map<std::uint64_t, std::optional<Pose>> targets_;  ///< By id, for each body that has moved.
};

/// Applies Rapier's groups to queries. It must stay in place while its filter is in use.
struct GroupFilter {
    const MirrorWorld* world = nullptr;
    std::uint32_t groups = all_groups;

    void apply_to(QueryFilter& filter) const;
};

void visit_fields(GroupFilter& filter, FieldVisitor& field);

/// Which colliders a character, a camera or a ray collides with.
struct CollisionFilter {
    QueryFilter filter{};
    GroupFilter groups{};

    [[nodiscard]] QueryFilter combined() const {
        QueryFilter both = filter;
        groups.apply_to(both);
        return both;
    }
};

void visit_fields(CollisionFilter& collision, FieldVisitor& field);

}  // namespace gambol::web
