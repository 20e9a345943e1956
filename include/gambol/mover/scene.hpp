#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include <gambol/mover/cache.hpp>
#include <gambol/world/world.hpp>

namespace gambol::mover {

inline constexpr std::size_t max_parts = 64;

/// m/s. A moving body or trigger up to this speed is detected, even if it passes right through a body in one tick.
inline constexpr float max_detected_speed = 200.0f;

using Parts = FixedVector<Capsule, max_parts>;

/// A rigid set of capsules. A plain character is the case of one.
struct Body {
    std::span<const Capsule> parts{};  ///< 1 to `max_parts`, in the body's frame. Borrowed.
    float skin = 0.01f;                ///< m, > 0. The gap kept to the world, which absorbs rounding.
};

/// Where a part touches or nearly touches the world.
struct Contact {
    BodyId body{};
    Position point{};  ///< On the other body's surface.
    Vec3 normal{};     ///< Unit length, from that surface toward the part.
    /// The surface's own normal. It differs from `normal` on an edge, where it is that of the face nearest to level.
    Vec3 face_normal{};
    float gap = 0.0f;               ///< m; negative in an overlap.
    std::int32_t part = 0;          ///< An index into the body's parts.
    Motion motion = Motion::fixed;  ///< Of the other body.
};

/// The work that a scene has done. Unlike its results, this depends on what the cache held.
struct Stats {
    std::int32_t broad_queries = 0;   ///< Calls of `World::colliders` for nearby bodies.
    std::int32_t sweeps = 0;          ///< Moves and turns that were swept.
    std::int32_t part_sweeps = 0;     ///< Times that one part was measured against nearby geometry.
    std::int32_t skipped_checks = 0;  ///< Times that the cache knew the body to be clear of the level.
    std::int32_t skipped_steps = 0;   ///< 1 where the cache knew that a whole step would change nothing.
    std::int32_t refills = 0;         ///< Calls of `World::geometry`.
};

/// The body that a scene is made for, as the step starts.
struct SceneSetup {
    Body body{};  ///< Its parts must outlive the scene.
    Pose pose{};
    Vec3 up = unit_y;           ///< Unit length.
    float travel = 0.0f;        ///< m: about how far any point of the body will go. A good guess saves time.
    BodyId self{};              ///< The body's own proxy in the world, if it has one. Never collided with.
    bool pass_one_way = false;  ///< Drops through one-way platforms.
    float dt = 0.0f;            ///< s by which the world has advanced since the body last moved.
};

namespace detail {
class Surroundings;
}

/// One body's view of the world for one step. Make it on the stack, where it takes 18 KB, and pass it to `move`, `walk`
/// and `recover`. It fetches geometry as the body reaches for it, and allocates nothing.
class Scene {
public:
    /// `world`, `filter` and `cache` must outlive the scene, and the world must not change meanwhile.
    Scene(const World& world, const QueryFilter& filter, const SceneSetup& setup, Cache& cache);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    /// Reports what lies within `reach` (m) of `body` at `pose`: for each part in turn, nearest first. A flat or convex
    /// stretch of surface gives one contact, however many triangles and colliders make it up. `report` must not use
    /// this scene, except for `collider`.
    void contacts(const Body& body, const Pose& pose, float reach, FunctionRef<void(const Contact&)> report);

    /// Whether `body` at `pose` overlaps nothing and lies inside nothing. If `only` is given, no other body counts.
    [[nodiscard]] bool fits(const Body& body, const Pose& pose, BodyId only = {});

    /// Treats the other characters as having been carried by `offset` (m) since the step began, as by a shared
    /// platform.
    void shift_characters(Vec3 offset);

    /// Says what the body stood on in the last step, so that `walk` can guess how the ground goes on. It needs only its
    /// `normal`. The guess is checked against the world, so a wrong one costs little but time.
    void expect_floor(const Contact& floor);

    /// As `World::find`, and quicker for a nearby body.
    [[nodiscard]] std::optional<Collider> collider(BodyId body) const;

    /// False where no water, trigger or gravity zone is near any place that the body has been moved through.
    [[nodiscard]] bool has_zones() const;

    [[nodiscard]] const Stats& stats() const;

private:
    friend class detail::Surroundings;

    alignas(32) std::byte storage_[18 * 1024];
};

}  // namespace gambol::mover
