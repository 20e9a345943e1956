#pragma once

// Takes a collider's geometry from the world into the scene's frame, as rows of triangles and as curved solids.

#include <gambol/world/world.hpp>

#include "mover/kernel.hpp"

namespace gambol::mover::detail {

[[nodiscard]] constexpr Vec3 vector_of(const float (&v)[3]) { return {v[0], v[1], v[2]}; }

/// All points within `range` (m) of a box. Its rounded corners leave out much of the floor under a capsule.
struct Region {
    Aabb core = empty_aabb;
    float range = 0.0f;
};

[[nodiscard]] constexpr Aabb box_around(const Region& region) { return grown(region.core, region.range); }

/// Whether `inner` lies in `outer`, with room for rounding.
[[nodiscard]] constexpr bool contains(const Region& outer, const Region& inner) {
    const Vec3 beyond = max_each(max_each(outer.core.min - inner.core.min, inner.core.max - outer.core.max), Vec3{});
    const float room = outer.range - inner.range - same_place;
    return room >= 0.0f && length_squared(beyond) <= room * room;
}

[[nodiscard]] constexpr CullVolume cull_volume_of(const Region& region) {
    const auto& [min, max] = region.core;
    return {{min.x, min.y, min.z}, {max.x, max.y, max.z}, region.range, 0, nullptr};
}

/// A piece of geometry other than a triangle.
struct CurvedSolid {
    enum class Kind : std::uint8_t { round, cylinder };

    Vec3 a{};
    Vec3 b{};
    float radius_a = 0.0f;
    float radius_b = 0.0f;
    Kind kind = Kind::round;
    std::uint8_t owner = 0;
};

[[nodiscard]] constexpr Aabb box_around(const CurvedSolid& curved) {
    return box_around(
        Capsule{curved.a, curved.b, curved.radius_a > curved.radius_b ? curved.radius_a : curved.radius_b});
}

/// Takes points between a collider's frame and the scene's. The large offset between the two is removed before
/// anything is rounded, so the result is as exact far from the world's origin as near it.
class ColliderFrame {
public:
    ColliderFrame(const Pose& collider, const Position& scene_origin);

    [[nodiscard]] Vec3 to_scene(Vec3 local) const {
        const Vec3 offset = (local - vector_of(frame_.origin)) - vector_of(frame_.origin_rest);
        return frame_.turned ? axis(0) * offset.x + axis(1) * offset.y + axis(2) * offset.z : offset;
    }
    [[nodiscard]] Vec3 to_local(Vec3 point) const {
        return vector_of(frame_.origin) +
               (frame_.turned ? Vec3{dot(axis(0), point), dot(axis(1), point), dot(axis(2), point)} : point);
    }
    /// Larger than the exact box by more than the rounding.
    [[nodiscard]] Aabb to_local(const Region& region) const;
    [[nodiscard]] const PlainFrame& plain() const { return frame_; }

private:
    [[nodiscard]] Vec3 axis(int index) const { return vector_of(frame_.axes[index]); }

    PlainFrame frame_{};
    float slack_;  ///< m
};

/// Appends the triangles of one collider that pass a cull volume to some rows, and hands on its curved solids.
class PieceSink : public GeometrySink {
public:
    /// `volume` may be narrowed while the sink is at work. `owner` goes into the rows and the curved solids.
    template <int Capacity>
    PieceSink(const Kernel& kernel, const ColliderFrame& frame, const CullVolume& volume, int owner,
              TriangleRows<Capacity>& to)
        : kernel_(kernel),
          frame_(frame),
          volume_(volume),
          owner_(owner),
          rows_(to.rows[0]),
          length_(to.length),
          count_(to.count),
          end_(to.count) {}

    /// Asks `world` for all of `collider` that lies in `region`, and says whether that held a convex solid.
    bool fetch(const World& world, const Collider& collider, const Region& region);

    void triangles(std::span<const Triangle> triangles) final;
    void convex(std::span<const Triangle> faces) final;
    void listed_convex(std::size_t count, FunctionRef<Triangle(std::size_t)> face) final;
    void round(const RoundSolid& solid) final;
    void cylinder(const CylinderSolid& solid) final;

protected:
    ~PieceSink() = default;

private:
    /// The triangles from `first` on are new. The rows may be over their capacity, and must not be afterwards.
    virtual void take_triangles(int first) = 0;
    virtual void take_curved(const CurvedSolid& curved) = 0;

    void add_triangles(std::span<const Triangle> triangles, float owner);
    void flush();

    const Kernel& kernel_;
    const ColliderFrame& frame_;
    const CullVolume& volume_;
    int owner_;
    float* rows_;
    int length_;
    int& count_;
    bool met_solid_ = false;
    int end_;  ///< The triangles from `count_` to here are still in the collider's frame.
};

/// The number in a triangle's last row, for the index of its owner.
[[nodiscard]] constexpr float owner_mark(int owner) { return static_cast<float>(owner + 1); }
[[nodiscard]] constexpr int owner_of(float mark) { return static_cast<int>(mark < 0.0f ? -mark : mark) - 1; }

}  // namespace gambol::mover::detail
