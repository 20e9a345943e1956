#pragma once

#include <optional>
#include <span>

#include <gambol/mover/scene.hpp>

namespace gambol::mover {

/// How a move treats sloping surfaces.
enum class Footing : std::uint8_t {
    free,      ///< Slides along everything alike, as in flight.
    grounded,  ///< Rises over floors at full horizontal speed, and meets steeper slopes as upright walls.
    airborne,  ///< Ends on a floor that it comes down on, and gains no height from a steeper slope.
};

/// A wanted motion. The body's origin goes in a straight line while the body turns about it at a steady rate.
struct Move {
    Vec3 travel{};  ///< m, world axes.
    Vec3 turn{};    ///< Axis times radians, world axes.
    /// How often the motion may change direction along surfaces. With 0, it ends at the first touch.
    std::int32_t max_slides = 8;
    /// A contact in the way of the turn pushes the body aside where there is room. Otherwise the turn stops.
    bool turn_assist = true;
    Footing footing = Footing::free;
    float floor_cosine = 0.7071f;  ///< The cosine of the steepest slope that is a floor.
    Vec3 plane_normal{};           ///< Unit length to hold all motion to a plane, or zero.
    BodyId except{};               ///< The move ignores this body.
    BodyId only{};                 ///< If given, the move ignores all other bodies.
    bool fixed_only = false;       ///< The move ignores all bodies that can move.
};

struct MoveResult {
    Pose pose{};
    float fraction = 1.0f;       ///< The fraction of the motion made before anything got in the way.
    float turn_fraction = 1.0f;  ///< The fraction of the turn that was made.
    float fraction_left = 0.0f;  ///< The fraction of the motion not attempted, after a landing or the last slide.
    bool landed = false;         ///< An airborne move ended on a floor.
    /// What got in the way, in order. The first is what stopped the body at `fraction`.
    FixedVector<Contact, 8> blockers{};
    std::optional<Contact> turn_blocker{};  ///< What stopped the turn, if anything did.
};

/// Collide and slide. It sweeps the travel and the turn together, so that no part tunnels through anything. A body that
/// starts in an overlap goes no deeper, but is not pushed out: use `recover` for that.
[[nodiscard]] MoveResult move(const Body& body, const Pose& from, const Move& wanted, Scene& scene);

/// The velocity nearest to `velocity` that runs into none of `blockers` faster than each is moving away. Both are
/// relative to `frame_velocity`. It reads the footing and the plane from `moved`, the move that met the blockers.
[[nodiscard]] Vec3 clip_velocity(Vec3 velocity, Vec3 frame_velocity, std::span<const Contact> blockers,
                                 const Move& moved, const Scene& scene);

}  // namespace gambol::mover
