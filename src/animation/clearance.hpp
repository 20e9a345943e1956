#pragma once

// Keeps the head, the trunk and the elbows of a pose out of the world. Points are in metres in the model's frame.

#include <gambol/animation/ik.hpp>
#include <gambol/world/world.hpp>

namespace gambol::animation {

/// What a posed body gives way to: all that `filter` admits, but for characters and light dynamic bodies.
class Obstacles {
public:
    /// `frame` is where the model's origin is drawn. `world` and `filter` must outlive this.
    Obstacles(const World& world, const QueryFilter& filter, const Pose& frame);

    /// m by which a sphere overlaps them, or 0.
    [[nodiscard]] float depth(Vec3 center, float radius) const;
    /// The horizontal offset that takes a sphere out of the walls, on the side of the model's vertical axis. Floors and
    /// ceilings add nothing.
    [[nodiscard]] Vec3 push_from_walls(Vec3 center, float radius) const;
    /// The fraction of the way that a sphere gets from one point to the other.
    [[nodiscard]] float sweep(Vec3 from, Vec3 to, float radius) const;

private:
    const World* world_;
    QueryFilter filter_;
    Pose frame_;
};

/// An elbow, which can swivel about the line from its shoulder to its wrist.
struct Elbow {
    Vec3 position{};
    Vec3 shoulder{};
    Vec3 axis{};  ///< Unit length, toward the wrist.
    float radius = 0.0f;
};

/// The smallest swivel (rad) that takes `elbow` out of `trunk` and the obstacles, or else the one that overlaps least.
/// It keeps to the side of `last`, the swivel of the frame before, while there is room on that side.
[[nodiscard]] float clear_swivel(const Elbow& elbow, const Capsule& trunk, const Obstacles& obstacles, float last);

}  // namespace gambol::animation
