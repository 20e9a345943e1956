#pragma once

// The collision queries of cameras.

#include <gambol/camera/shot.hpp>
#include <gambol/world/queries.hpp>

namespace gambol::camera {

/// How much of a boom's length is free.
struct Clearance {
    float length = 0.0f;  ///< m
    BodyId body{};        ///< What stops it short.
    Vec3 normal{};        ///< Unit length, of the surface there.
};

/// The sphere that stands for a camera. Characters and `tag::no_camera` never stop it.
class Probe {
public:
    /// `world` and `filter` must outlive it. The sphere always holds the near plane of `view`.
    Probe(const World& world, const QueryFilter& filter, const View& view, const BoomSettings& settings);

    /// Shrinks the sphere to fit at `pivot`, so that a boom from there can still lie along a wall.
    void fit_at(const Position& pivot);
    /// Shrinks it to the near plane.
    void shrink() { radius_ = min_radius_; }

    /// The same probe for colliders at rest alone. Where a moving one will be is not known, and it may carry the
    /// target.
    [[nodiscard]] Probe of_still_bodies() const;
    /// Whether a moving collider is within `margin` metres of a boom between the two points.
    [[nodiscard]] bool is_near_moving_body(const Position& from, const Position& to, float margin) const;

    /// `wanted`, or as near to it as the sphere gets from `anchor`, a point inside the target's body.
    [[nodiscard]] Position reach(const Position& anchor, const Position& wanted) const;
    /// Where the sphere ends if it moves from `from` toward `to` by collide and slide.
    [[nodiscard]] Position slide(const Position& from, const Position& to) const;
    /// The first surface that the sphere meets on its way from one place to the other.
    [[nodiscard]] std::optional<Hit> sweep(const Position& from, const Position& to) const;
    /// How much of `length` a boom can have along the unit vector `direction`. It may pass through thin things, but
    /// never ends in one.
    [[nodiscard]] Clearance clearance(const Position& pivot, Vec3 direction, float length) const;
    /// The direction in which a boom along `reach` is soonest clear of `body`.
    [[nodiscard]] Vec3 way_out_of(BodyId body, const Position& pivot, Vec3 reach) const;
    /// Whether the near plane meets anything on its way from one place to the other, or at the end.
    [[nodiscard]] bool runs_into_wall(const Position& from, const Position& to) const;
    /// Whether only thin things lie between the two.
    [[nodiscard]] bool sees(const Position& eye, const Position& focus) const;
    /// Adds what lies between `eye` and `point`, whether or not it would stop the camera.
    void add_occluders(const Position& eye, const Position& point, Occluders& occluders) const;

private:
    [[nodiscard]] std::optional<Overlap> overlap_at(const Position& point, float radius) const;
    [[nodiscard]] bool is_clear(const Position& from, const Position& to) const;
    [[nodiscard]] bool has_way_round(const Position& before, const Position& beyond, const Position& obstacle,
                                     Vec3 across, float width) const;

    const World* world_;
    const QueryFilter* game_filter_;
    QueryFilter filter_;
    float radius_;      ///< m, where there is room.
    float min_radius_;  ///< m, which still holds the near plane.
    float thin_width_;  ///< m
};

}  // namespace gambol::camera
