#pragma once

#include <optional>

#include <gambol/world/world.hpp>

namespace gambol {

/// Finds where a ray first hits the geometry that it is given. A back end writes `World::cast_ray` with it: for each
/// collider near the ray, call `begin` and pass this to `geometry`. The order of colliders and pieces does not matter.
class RayCaster final : public GeometrySink {
public:
    explicit RayCaster(const Ray& ray) : ray_(ray) {}

    /// The geometry that follows belongs to `collider`.
    void begin(const Collider& collider);

    /// The ray in the frame of that collider.
    [[nodiscard]] Vec3 local_origin() const { return to_vec3(origin_); }
    [[nodiscard]] Vec3 local_travel() const { return to_vec3(travel_); }
    /// The box in that frame around as much of the ray as could still give a better hit.
    [[nodiscard]] Aabb local_box() const;

    /// The fraction of the nearest hit so far, or 1.
    [[nodiscard]] float fraction() const { return hit_ ? hit_->fraction : 1.0f; }
    /// The nearest hit so far; of equals, the one with the lowest id.
    [[nodiscard]] const std::optional<Hit>& hit() const { return hit_; }
    /// As `hit`, with the surface that `world` has at the hit point. For a back end in which surfaces vary.
    [[nodiscard]] std::optional<Hit> hit_in(const World& world) const;

    void triangles(std::span<const Triangle> triangles) override;
    void convex(std::span<const Triangle> faces) override;
    void round(const RoundSolid& solid) override;
    void cylinder(const CylinderSolid& solid) override;

private:
    void record(double fraction, Vec3 local_normal);

    Ray ray_;
    Position origin_{};  ///< In the collider's frame, as is the travel; both need doubles on a long ray.
    Position travel_{};
    BodyId body_{};
    Quat rotation_{};
    Surface surface_{};
    bool surface_varies_ = false;
    std::optional<Hit> hit_;
    bool hit_surface_varies_ = false;
};

}  // namespace gambol
