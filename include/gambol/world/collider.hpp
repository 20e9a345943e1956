#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include <gambol/core/body_id.hpp>
#include <gambol/core/fields.hpp>
#include <gambol/core/fixed_vector.hpp>
#include <gambol/core/math.hpp>

namespace gambol {

/// What a collider means to the controllers, as a set of bits.
using Tags = std::uint64_t;

namespace tag {

inline constexpr Tags water = 1U << 0U;        ///< A zone to swim in.
inline constexpr Tags trigger = 1U << 1U;      ///< A zone that reports who enters and leaves.
inline constexpr Tags gravity = 1U << 2U;      ///< A zone with gravity of its own: see `Surface::gravity`.
inline constexpr Tags one_way = 1U << 3U;      ///< Supports a body that comes from above, and lets all others pass.
inline constexpr Tags grab = 1U << 4U;         ///< A tracked hand may hold it.
inline constexpr Tags climb = 1U << 5U;        ///< Marked for climbing, where a game climbs only what is marked.
inline constexpr Tags no_climb = 1U << 6U;     ///< Never climbed.
inline constexpr Tags teleport = 1U << 7U;     ///< Marked as a teleport's target.
inline constexpr Tags no_teleport = 1U << 8U;  ///< Never a teleport's target.
inline constexpr Tags no_camera = 1U << 9U;    ///< Cameras pass through it.
inline constexpr Tags pull = 1U << 10U;        ///< Flies to a tracked hand that points at it and grips.
inline constexpr Tags autocrouch = 1U << 11U;  ///< A VR body ducks under it even if it is a dynamic body.
inline constexpr Tags rotate = 1U << 12U;      ///< A floor that turns a VR body with it.
inline constexpr Tags no_grab = 1U << 13U;     ///< On a zone: nothing in it can be grabbed.

/// A collider with any of these is a zone: it blocks nothing.
inline constexpr Tags zones = water | trigger | gravity;

/// Tag `index` (0..31) of those that are left to the game.
[[nodiscard]] constexpr Tags game(unsigned index) { return Tags{1} << (32U + index); }

/// The names of the built-in tags, by bit.
[[nodiscard]] Names names();

}  // namespace tag

/// The gravity inside a zone tagged `gravity`. With both parts zero, the zone is weightless.
struct GravityField {
    Vec3 acceleration{};  ///< m/s²
    float pull = 0.0f;    ///< m/s²
    std::int32_t priority = 0;

    friend bool operator==(const GravityField&, const GravityField&) = default;
};

namespace detail {
/// Marks gravity that is left out of a change. An optional would not accept `.gravity = {.pull = 9}`.
inline constexpr GravityField same_gravity{.priority = std::numeric_limits<std::int32_t>::lowest()};
}  // namespace detail

/// Some parts of a `Surface`, as `set_surface` takes them. Each part that is left out stays as it is.
struct SurfaceChange {
    std::optional<Tags> tags{};
    std::optional<float> friction{};
    std::optional<std::uint32_t> material{};
    GravityField gravity = detail::same_gravity;
    std::optional<Vec3> velocity{};
};

struct Surface {
    Tags tags = 0;
    float friction = 0.6f;
    std::uint32_t material = 0;
    GravityField gravity{};
    Vec3 velocity{};  ///< m/s

    /// A whole surface changes every part.
    operator SurfaceChange() const { return {tags, friction, material, gravity, velocity}; }

    friend bool operator==(const Surface&, const Surface&) = default;
};

/// What a triangle has in place of its collider's friction and material. Tags belong to the whole collider.
struct TriangleMaterial {
    std::optional<float> friction{};
    std::optional<std::uint32_t> material{};

    friend bool operator==(const TriangleMaterial&, const TriangleMaterial&) = default;
};

[[nodiscard]] constexpr Surface changed(const Surface& surface, const SurfaceChange& change) {
    return {change.tags.value_or(surface.tags), change.friction.value_or(surface.friction),
            change.material.value_or(surface.material),
            change.gravity == detail::same_gravity ? surface.gravity : change.gravity,
            change.velocity.value_or(surface.velocity)};
}

[[nodiscard]] constexpr Surface with_material(const Surface& surface, const TriangleMaterial& material) {
    return changed(surface, {.friction = material.friction, .material = material.material});
}

void visit_fields(GravityField& gravity, FieldVisitor& field);
void visit_fields(Surface& surface, FieldVisitor& field);
void visit_fields(TriangleMaterial& material, FieldVisitor& field);

enum class Motion : std::uint8_t {
    fixed,      ///< Has no velocity, though it may be put elsewhere.
    kinematic,  ///< Moved by the game; nothing stops it.
    dynamic,    ///< Moved by forces; characters push it.
    character,  ///< Another character, as it stood at the start of the step.
};

[[nodiscard]] Names choice_names(Motion motion);

/// One body of the game's physics world, as it is now.
struct Collider {
    BodyId id{};
    Pose pose{};              ///< The frame of its geometry.
    Vec3 linear_velocity{};   ///< m/s, of the pose's origin.
    Vec3 angular_velocity{};  ///< rad/s, world axes.
    Motion motion = Motion::fixed;
    std::uint8_t layer = 0;     ///< 0..31.
    bool height_field = false;  ///< A body that sinks into its triangles is pushed out along `height_axis`.
    float mass = 0.0f;          ///< kg; 0 unless dynamic or a character.
    Vec3 center_of_mass{};      ///< m, in its own frame.
    Surface surface{};
    /// With `id` and `revision`, identifies the geometry for caches: when the geometry changes, so must one of them.
    std::uint64_t shape_key = 0;
    std::uint32_t revision = 0;
    /// Its friction and material may differ from place to place: ask `World::surface_at`.
    bool surface_varies = false;
    std::uint8_t height_axis = 1;  ///< The up axis of a height field in its own frame: 0, 1 or 2 for +X, +Y or +Z.
    /// The engine gives this dynamic body continuous collision detection, so it cannot tunnel through a proxy.
    bool continuous = false;
};

[[nodiscard]] constexpr bool is_zone(const Surface& surface) { return (surface.tags & tag::zones) != 0; }

[[nodiscard]] constexpr bool has_velocity(const Collider& collider) {
    return collider.linear_velocity != Vec3{} || collider.angular_velocity != Vec3{};
}

/// Whether it is kinematic and in motion.
[[nodiscard]] constexpr bool is_driven(const Collider& collider) {
    return collider.motion == Motion::kinematic && has_velocity(collider);
}

/// m/s, of the point of the collider that is at `point`.
[[nodiscard]] constexpr Vec3 velocity_at(const Collider& collider, const Position& point) {
    return collider.linear_velocity + cross(collider.angular_velocity, point - collider.pose.position);
}

/// m/s, of the surface at `point`: what something that rests on it is carried at.
[[nodiscard]] constexpr Vec3 surface_velocity_at(const Collider& collider, const Position& point) {
    const Vec3 of_body = velocity_at(collider, point);
    const Vec3 sliding = collider.surface.velocity;
    return sliding == Vec3{} ? of_body : of_body + rotate(collider.pose.rotation, sliding);
}

/// A push that a controller asks the game to apply. Controllers never write to the world themselves.
struct Impulse {
    BodyId body{};
    Position point{};  ///< m, world space.
    Vec3 impulse{};    ///< N s, world space.
};

enum class Include : std::uint8_t { solids, zones, both };

[[nodiscard]] Names choice_names(Include include);

/// Which colliders a query sees. By default, every solid one.
struct QueryFilter {
    std::uint32_t layers = 0xffffffffU;
    Tags any_of = 0;
    Tags none_of = 0;
    Include include = Include::solids;
    FixedVector<BodyId, 16> ignored{};
    /// An optional callback that may reject a collider. It may run on several threads at once, and files omit it.
    bool (*accept)(const Collider& collider, const void* context) = nullptr;
    const void* context = nullptr;
};

void visit_fields(QueryFilter& filter, FieldVisitor& field);

[[nodiscard]] inline bool admits(const QueryFilter& filter, const Collider& collider) {
    const Tags tags = collider.surface.tags;
    const Include unwanted = is_zone(collider.surface) ? Include::solids : Include::zones;
    return filter.include != unwanted && ((filter.layers >> (collider.layer & 31U)) & 1U) != 0 &&
           (filter.any_of == 0 || (tags & filter.any_of) != 0) && (tags & filter.none_of) == 0 &&
           !filter.ignored.contains(collider.id) &&
           (filter.accept == nullptr || filter.accept(collider, filter.context));
}

}  // namespace gambol
