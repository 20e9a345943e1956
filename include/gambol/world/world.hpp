#pragma once

#include <optional>
#include <span>

#include <gambol/core/function_ref.hpp>
#include <gambol/core/geometry.hpp>
#include <gambol/world/collider.hpp>

namespace gambol {

/// The hull of two spheres: a sphere, a capsule or a tapered capsule.
struct RoundSolid {
    Vec3 a{};
    Vec3 b{};
    float radius_a = 0.0f;
    float radius_b = 0.0f;
};

/// A cylinder or cone with flat ends, whose centres are `a` and `b`.
struct CylinderSolid {
    Vec3 a{};
    Vec3 b{};
    float radius_a = 0.0f;
    float radius_b = 0.0f;
};

/// Receives a collider's geometry, in the collider's frame with any scale applied. Solids stay solids, because
/// triangles have no inside and a tessellated cylinder is too small.
class GeometrySink {
public:
    /// Pieces of a surface. They block from both sides.
    virtual void triangles(std::span<const Triangle> triangles) = 0;
    /// One convex solid, as all of its faces, counter-clockwise seen from outside.
    virtual void convex(std::span<const Triangle> faces) = 0;
    virtual void round(const RoundSolid& solid) = 0;
    virtual void cylinder(const CylinderSolid& solid) = 0;

    static constexpr std::size_t max_listed_faces = 512;
    /// As `convex`, for up to `max_listed_faces` that `face` gives by their indices. A step then need not hold them all
    /// on its stack.
    virtual void listed_convex(std::size_t count, FunctionRef<Triangle(std::size_t)> face);

    /// Passes a box on to `convex`.
    void box(Vec3 center, Quat rotation, Vec3 half_size);

protected:
    ~GeometrySink() = default;
};

struct Ray {
    Position origin{};
    Vec3 travel{};  ///< m, from the origin to the ray's end.
};

/// Where a ray or a moving shape first touches something.
struct Hit {
    BodyId body{};
    float fraction = 1.0f;  ///< 0..1, of the travel.
    Position point{};       ///< On the body's surface.
    Vec3 normal{};          ///< Unit length, out of the body and against the travel.
    Surface surface{};      ///< At `point`.
};

/// m. How far from a collider's geometry `World::surface_at` still finds it.
inline constexpr float surface_reach = 0.1f;

/// m/s. A slower dynamic body moves too little in one tick to pass through a character.
inline constexpr float min_tunnelling_speed = 4.0f;

/// Whether `World::moving_colliders` reports `collider`: it is kinematic and in motion, or dynamic and fast.
[[nodiscard]] constexpr bool may_tunnel(const Collider& collider) {
    if (collider.motion != Motion::dynamic) {
        return is_driven(collider);
    }
    const Vec3 velocity = velocity_at(collider, to_world(collider.pose, collider.center_of_mass));
    return length_squared(velocity) >= square(min_tunnelling_speed);
}

/// All that Gambol knows of the game's physics world. Every function is const, allocates nothing, and may be called
/// from many threads at once while the game does not change the world. A callback may call the world again.
///
/// Each tick the game moves its world first and then steps the controllers, so a collider's pose is where it ends the
/// tick and its velocity is how it got there.
class World {
public:
    virtual ~World() = default;

    /// Reports each collider that `filter` admits and whose bounds touch `bounds`, once, in any order. A few beyond
    /// `bounds` do no harm. Asked every step, so added, moved and removed bodies need no invalidation.
    virtual void colliders(const Bounds& bounds, const QueryFilter& filter,
                           FunctionRef<void(const Collider&)> report) const = 0;

    /// As `colliders`, for those that `may_tunnel`. Each step asks this over some metres, to notice what
    /// has passed right through the body. A world that has few of them should say so quickly, and one that wraps
    /// another passes it on.
    virtual void moving_colliders(const Bounds& bounds, const QueryFilter& filter,
                                  FunctionRef<void(const Collider&)> report) const {
        colliders(bounds, filter, [&](const Collider& collider) {
            if (may_tunnel(collider)) {
                report(collider);
            }
        });
    }

    /// Reports the geometry of `collider` that touches `local_box`, each piece once, in any order. More does no harm,
    /// but a piece must be bit-identical whichever box found it, because controllers cache geometry.
    virtual void geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const = 0;

    /// The nearest hit. Triangles are hit from both sides; a ray that starts in a solid hits it at fraction 0.
    [[nodiscard]] virtual std::optional<Hit> cast_ray(const Ray& ray, const QueryFilter& filter) const = 0;

    /// The body with this id, unless it has been removed.
    [[nodiscard]] virtual std::optional<Collider> find(BodyId body) const = 0;

    /// The surface of the piece of `collider` that is nearest to `point`, or the collider's own if none is within
    /// `surface_reach`. Worth asking only where `Collider::surface_varies`. A world that wraps another passes it on.
    [[nodiscard]] virtual Surface surface_at(const Collider& collider, const Position& /*point*/) const {
        return collider.surface;
    }
};

}  // namespace gambol
