#pragma once

#include <bit>

#include <gambol/mover/scene.hpp>

#include "core/compiler.hpp"
#include "mover/probe.hpp"
#include "mover/store.hpp"

namespace gambol::mover::detail {

[[nodiscard]] constexpr bool is_one_way(const Collider& collider) {
    return (collider.surface.tags & tag::one_way) != 0;
}

/// Whether turns about Y leave `part` where it is, and `rotation` is one. That is so of the commonest body.
[[nodiscard]] constexpr bool only_spins(const Capsule& part, const Quat& rotation) {
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
    const std::uint32_t aside =
        bits(rotation.x) | bits(rotation.z) | bits(part.a.x) | bits(part.a.z) | bits(part.b.x) | bits(part.b.z);
    return (aside << 1U) == 0;  // The sign of a zero does not count.
}

/// As `rotated`, and quick for such a part.
[[nodiscard]] constexpr Capsule turned(const Capsule& part, const Quat& rotation) {
    return only_spins(part, rotation) ? part : rotated(part, rotation);
}

/// A solid collider near the body.
struct Neighbour {
    static constexpr int moving = -2;    ///< Its geometry is asked for at each probe.
    static constexpr int unstored = -1;  ///< It stands still, and the store has yet to fetch it.

    Collider collider;
    int owner = moving;  ///< Its index in the store, or one of the two above.
};

/// What a `Scene` holds. Its frame has the world's axes, and its origin at the middle of the cell of a coarse grid in
/// which the body started. So the frame lasts for many steps, and is the same however the body came there.
class Surroundings {
public:
    Surroundings(const World& world, const QueryFilter& filter, const SceneSetup& setup, Store& store);

    [[nodiscard]] static Surroundings& of(Scene& scene) {
        return *std::launder(reinterpret_cast<Surroundings*>(scene.storage_));
    }
    [[nodiscard]] static const Surroundings& of(const Scene& scene) {
        return *std::launder(reinterpret_cast<const Surroundings*>(scene.storage_));
    }

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const Store& store() const { return store_; }
    [[nodiscard]] const Position& origin() const { return origin_; }
    [[nodiscard]] Vec3 up() const { return setup_.up; }
    [[nodiscard]] float height_of(const Position& point) const { return dot(point - origin_, up()); }
    [[nodiscard]] float skin() const { return setup_.body.skin; }
    [[nodiscard]] float dt() const { return setup_.dt; }
    [[nodiscard]] BodyId self() const { return setup_.self; }
    /// The body's parts as it started, in the scene's frame.
    [[nodiscard]] const Parts& start_parts() const { return start_parts_; }
    [[nodiscard]] const Aabb& start_box() const { return start_box_; }
    /// m. The body cannot get halfway to a character that is farther off than this.
    [[nodiscard]] float character_range() const { return 2.0f * setup_.travel + 4.0f * setup_.body.skin; }
    /// Where the world was last asked for its colliders, and with what filter.
    [[nodiscard]] Bounds nearby_bounds() const { return bounds_of(nearby_box_); }
    [[nodiscard]] const QueryFilter& filter() const { return filter_; }
    [[nodiscard]] bool has_zones() const { return has_zones_; }
    /// Whether a solid collider with this kind of motion has been near in this step.
    [[nodiscard]] bool has(Motion motion) const { return (motions_ & bit_of(motion)) != 0; }
    /// Null unless `body` is among the neighbours that are kept.
    [[nodiscard]] const Collider* nearby(BodyId body) const;
    [[nodiscard]] Contact contact_of(const Plane& plane) const {
        return {plane.body, origin_ + plane.point, plane.normal, plane.face_normal, plane.gap,
                plane.part, plane.motion};
    }
    [[nodiscard]] ColliderFrame frame_of(const Collider& collider) const {
        return {collider.pose, collider.motion == Motion::character ? origin_ - character_shift_ : origin_};
    }

    /// The planes around `body` at `pose`. They depend on nothing but the arguments and the world, and last until the
    /// next probe.
    const Probe& probe(const Body& body, const Pose& pose, const ProbeRequest& request);

    /// The store's owners that are here now and that `selection` admits, if it has their geometry.
    [[nodiscard]] Owners stored(const Selection& selection) const;
    /// Whether there may be neighbours other than those that stand still.
    [[nodiscard]] bool has_moving() const { return moving_motions_ != 0 || too_many_nearby_; }
    /// As `has_moving`, without the characters that the body is known to be clear of.
    [[nodiscard]] bool may_be_run_into() const {
        return too_many_nearby_ || (moving_motions_ & ~(clear_of_characters ? bit_of(Motion::character) : 0U)) != 0;
    }
    /// Reports the solid colliders near `box` that `selection` admits, in any order. Unless `with_stored`, those whose
    /// geometry is in the store are left out. The latest probe must have reached as far.
    void for_each_neighbour(const Aabb& box, const Selection& selection, bool with_stored,
                            FunctionRef<void(const Collider&)> report);
    /// Reports the solid kinematic colliders that may have swept over `box` in the last `dt` seconds, in which the body
    /// has come there by `carried` (m).
    void for_each_kinematic(const Aabb& box, Vec3 carried, float dt, FunctionRef<void(const Collider&)> report) const;
    /// Whether a kinematic collider is moving anywhere in `tunnelling_bounds`.
    [[nodiscard]] bool has_moving_kinematic() const { return has_moving_kinematic_; }
    /// Whether a dynamic collider there is fast enough to tunnel.
    [[nodiscard]] bool has_fast_dynamic() const { return has_fast_dynamic_; }
    /// All that can have passed the body's start since its last step is within these.
    [[nodiscard]] Bounds tunnelling_bounds() const { return bounds_of(grown(start_box_, max_detected_speed * dt())); }

    /// Whether an earlier step has proved `body` at `pose` clear of all the neighbours that stand still.
    [[nodiscard]] bool is_known_clear(const Body& body, const Pose& pose);
    /// Says that `body` at `pose` overlaps nothing that stands still, and is inside nothing.
    void note_clear(const Body& body, const Pose& pose);
    /// Lets the next step know that `body` at `pose` is clear, if the latest probe proves it.
    void pass_on_clearance(const Body& body, const Pose& pose);

    /// Whether a piece of a one-way platform, in the scene's frame, holds the body.
    [[nodiscard]] bool holds_from_above(const Collider& platform, const Triangle& triangle, bool of_solid) const;
    [[nodiscard]] bool holds_from_above(const Collider& platform, const CurvedSolid& curved) const;

    /// Takes a moving body out of the scene, if the filter has room to ignore it.
    void pass_through(BodyId body);
    void shift_characters(Vec3 offset);
    [[nodiscard]] Vec3 character_shift() const { return character_shift_; }

    Stats stats;
    bool clear_of_characters = false;  ///< At its start, the body need not be pushed out of any.
    Vec3 separation_offset;            ///< m that other characters have pushed the body. Pressing cannot undo that.
    /// The normals of the walls that have kept the body from following its platform in this step.
    FixedVector<Vec3, 3> ride_walls;
    Vec3 floor_normal;  ///< Unit length and upward, of the ground that a walker was last on.

private:
    [[nodiscard, GAMBOL_FORCE_INLINE]] Capsule placed(const Capsule& part, const Pose& pose) const {
        const Vec3 offset = pose.position - origin_;
        if (only_spins(part, pose.rotation)) {
            return {{offset.x, part.a.y + offset.y, offset.z}, {offset.x, part.b.y + offset.y, offset.z}, part.radius};
        }
        return moved(rotated(part, pose.rotation), offset);
    }
    /// As `find_nearby`, with room for the rest of the step.
    void find_more(const Aabb& box);
    void find_nearby(const Aabb& box);
    void fill_store(const Region& needed);
    [[nodiscard]] Bounds bounds_of(const Aabb& box) const;
    [[nodiscard]] bool blocks(const Collider& collider) const;
    [[nodiscard]] bool started_over(const Collider& platform, Vec3 point, Vec3 normal) const;

    const World& world_;
    Store& store_;
    QueryFilter filter_;
    SceneSetup setup_;
    Position origin_;
    Vec3 character_shift_;
    bool has_zones_ = false;
    bool has_moving_kinematic_ = false;
    bool has_fast_dynamic_ = false;
    bool has_unstored_ = false;
    bool too_many_nearby_ = false;
    bool starts_as_known_;    ///< The body has the parts of the store's clearance.
    bool was_clear_ = false;  ///< The store's clearance holds for all that is here now, stored or not.
    unsigned motions_ = 0;
    unsigned moving_motions_ = 0;  ///< Of the neighbours that do not stand still.
    Owners present_ = 0;           ///< Those of the store that are among the neighbours.
    Owners last_probed_ = 0;       ///< Those that the latest probe looked at.
    Aabb start_box_ = empty_aabb;
    Aabb nearby_box_;
    Parts start_parts_;
    FixedVector<Neighbour, Store::max_owners> nearby_;
    Probe probe_;
};

}  // namespace gambol::mover::detail
