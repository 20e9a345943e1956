#pragma once

#include <gambol/mover/scene.hpp>

#include "core/same_bits.hpp"
#include "mover/cache_data.hpp"
#include "mover/floor.hpp"
#include "mover/probe.hpp"

namespace gambol::mover::detail {

/// m beyond a body in which colliders are always looked for. A kinematic body can go this much farther past it in a
/// tick and still push it.
inline constexpr float lookout_range = 0.4f;

[[nodiscard]] constexpr Vec3 vector_of(const float (&v)[3]) { return {v[0], v[1], v[2]}; }

[[nodiscard]] constexpr bool is_one_way(const Collider& collider) {
    return (collider.surface.tags & tag::one_way) != 0;
}

/// As `rotated`, and quick for the commonest body: an upright capsule that only yaws.
[[nodiscard]] constexpr Capsule turned(const Capsule& part, Quat rotation) {
    const float aside = square(rotation.x) + square(rotation.z) + square(part.a.x) + square(part.a.z) +
                        square(part.b.x) + square(part.b.z);
    return aside == 0.0f ? part : rotated(part, rotation);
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
    /// m: more than `to_local` rounds by.
    [[nodiscard]] float slack() const { return slack_; }
    /// Thicker than the exact capsule by more than the rounding.
    [[nodiscard]] Capsule to_local(const Capsule& capsule) const {
        return {to_local(capsule.a), to_local(capsule.b), capsule.radius + slack_};
    }
    [[nodiscard]] const PlainFrame& plain() const { return frame_; }

private:
    [[nodiscard]] Vec3 axis(int index) const { return vector_of(frame_.axes[index]); }

    PlainFrame frame_;
    float slack_;  ///< m
};

/// A solid collider near the body.
struct Neighbour {
    Neighbour(const Collider& nearby, const Position& scene_origin)
        : collider(nearby), frame(nearby.pose, scene_origin) {}

    Collider collider;
    ColliderFrame frame;
};

/// What a `Scene` holds. Its frame has the world's axes, and its origin where the visitor started.
class Surroundings {
public:
    Surroundings(const World& world, const QueryFilter& filter, const Visitor& visitor, CacheData& cache);

    [[nodiscard]] static Surroundings& of(Scene& scene) {
        return *std::launder(reinterpret_cast<Surroundings*>(scene.storage_));
    }
    [[nodiscard]] static const Surroundings& of(const Scene& scene) {
        return *std::launder(reinterpret_cast<const Surroundings*>(scene.storage_));
    }

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] CacheData& cache() const { return cache_; }
    [[nodiscard]] const Position& origin() const { return visitor_.pose.position; }
    [[nodiscard]] Vec3 up() const { return visitor_.up; }
    [[nodiscard]] BodyId self() const { return visitor_.self; }
    /// The visitor's parts as it started, in the scene's frame.
    [[nodiscard]] const Parts& start_parts() const { return start_parts_; }
    /// A probe that is likely to serve all of the visitor's first move.
    [[nodiscard]] ProbeRequest likely_request() const;
    /// Says that the first move will be free, and by about `travel` (m).
    void expect_travel(Vec3 travel) { likely_travel_ = travel; }
    /// m. The visitor cannot get halfway to a character that is farther off than this.
    [[nodiscard]] float sharing_range() const { return 2.0f * visitor_.travel + 4.0f * visitor_.body.skin; }
    /// Where the world was last asked for its colliders, and with what filter.
    [[nodiscard]] Bounds nearby_bounds() const { return bounds_of(nearby_box_); }
    [[nodiscard]] const QueryFilter& filter() const { return filter_; }
    [[nodiscard]] bool has_zones() const { return has_zones_; }
    [[nodiscard]] bool has_height_field() const { return has_height_field_; }
    [[nodiscard]] bool has_kinematic() const { return has_kinematic_; }
    /// Null unless `body` is among the neighbours that are kept.
    [[nodiscard]] const Collider* nearby(BodyId body) const;
    [[nodiscard]] Contact contact_of(const Plane& plane) const {
        return {plane.body,  origin() + plane.point, plane.normal, plane.face_normal, plane.gap, plane.part,
                plane.motion};
    }

    /// The planes around `body` at `pose`. They last until the next probe.
    const Probe& probe(const Body& body, const Pose& pose, const ProbeRequest& request);
    /// The planes around one capsule, in the scene's frame. It leaves the last probe as it was.
    void feel(const Capsule& feeler, const Selection& selection, FunctionRef<void(const Plane&)> report);

    /// Whether `plane` is that of a face which reaches to `place`.
    [[nodiscard]] bool is_face_at(const Plane& plane, Vec3 place) const {
        return plane.known_floor ? floor.is_face_at(place, cache_.kernel()) : plane.is_face_at(place);
    }

    /// Reports the solid colliders near `box`, and perhaps more, in any order. `report` must not call this again.
    template <class Report> void for_each_neighbour(const Aabb& box, const Report& report) {
        if (!contains(nearby_box_, box)) {
            find_nearby(grown(box, 0.5f));
        }
        if (too_many_nearby_) {
            ask_for_neighbours(box, report);
            return;
        }
        for (const Neighbour& neighbour : nearby_) {
            report(neighbour);
        }
    }

    /// Whether a piece of a one-way platform, in the scene's frame, holds the visitor.
    [[nodiscard]] bool holds_from_above(const Collider& platform, const Triangle& triangle, bool of_solid) const;
    [[nodiscard]] bool holds_from_above(const Collider& platform, const Lump& lump) const;

    void expect_floor(Source source, Vec3 point, Vec3 normal) {
        floor.expect(source, point, normal);
        probe_.parts.clear();
    }
    void shift_characters(Vec3 offset);
    [[nodiscard]] Vec3 character_shift() const { return character_shift_; }

    Stats stats;
    KnownFloor floor;

private:
    /// Brings `turned_parts_` up to date, and says whether they are as they were.
    bool turn_parts(std::span<const Capsule> parts, const Quat& rotation);
    void follow(Vec3 shift);
    void probe_afresh();
    /// False if the floor is not where it was expected, or is covered by another.
    bool probe_over_known_floor();
    void find_nearby(const Aabb& box);
    void ask_for_neighbours(const Aabb& box, FunctionRef<void(const Neighbour&)> report);
    [[nodiscard]] Bounds bounds_of(const Aabb& box) const;
    [[nodiscard]] Position origin_for(const Collider& collider) const;
    [[nodiscard]] bool blocks(const Collider& collider) const;
    [[nodiscard]] bool started_over(const Collider& platform, Vec3 point, Vec3 normal) const;

    const World& world_;
    CacheData& cache_;
    QueryFilter filter_;
    Visitor visitor_;
    float likely_reach_;
    std::optional<Vec3> likely_travel_;
    Vec3 character_shift_;
    bool has_zones_ = false;
    bool has_height_field_ = false;
    bool has_kinematic_ = false;
    bool too_many_nearby_ = false;
    Aabb nearby_box_ = empty_aabb;
    Parts start_parts_;
    Parts body_parts_;    ///< Those last asked about, in the body's frame.
    Quat rotation_;       ///< Likewise.
    Parts turned_parts_;  ///< The one turned by the other.
    FixedVector<Neighbour, 32> nearby_;
    Probe probe_;
};

}  // namespace gambol::mover::detail
