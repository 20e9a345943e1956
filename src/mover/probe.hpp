#pragma once

// A probe turns the geometry around a body into a few planes. Every piece within reach of a part lies behind one of
// that part's planes, so a motion that respects the planes touches nothing. All vectors are in the scene's frame.

#include <limits>
#include <optional>

#include <gambol/mover/scene.hpp>

namespace gambol::mover::detail {

// Gaps, in skins. A motion ends at `face_stop` from a face. It may come nearer to an edge or a curve, whose plane is
// only a tangent: stopping at the touching gap itself would take ever smaller steps and never arrive.
inline constexpr float touching_gap = 1.05f;
inline constexpr float face_stop = 1.0f;
inline constexpr float edge_stop = 0.5f;
inline constexpr float least_gap = 0.3f;      ///< Not even rounding takes a motion nearer.
inline constexpr float recovery_gap = 0.25f;  ///< Nearer than this, something else has moved.
inline constexpr float overlap_gap = -0.1f;   ///< Nearer than this, a body does not fit.

inline constexpr float unlimited = std::numeric_limits<float>::infinity();

/// The body that a piece belongs to.
struct Source {
    BodyId body{};
    Motion motion = Motion::fixed;
};

[[nodiscard]] constexpr unsigned bit_of(Motion motion) { return 1U << static_cast<unsigned>(motion); }

/// Which bodies a probe sees.
struct Selection {
    BodyId except{};
    BodyId only{};
    unsigned motions = ~0U;  ///< A set of `bit_of`.

    [[nodiscard]] constexpr bool admits(const Source& source) const {
        return source.body != except && (!only || source.body == only) && (motions & bit_of(source.motion)) != 0;
    }
    friend constexpr bool operator==(const Selection&, const Selection&) = default;
};

struct ProbeRequest {
    float reach = 0.0f;  ///< m, beyond each part's surface.
    Selection selection{};
    /// m, from the body to where it came from. A part that is stuck through a mesh is to leave toward that side.
    Vec3 way_back{};
    std::optional<float> least_reach{};  ///< m that will do instead, where that saves looking at the world again.
};

struct Plane {
    Vec3 normal{};
    Vec3 point{};
    Vec3 face_normal{};
    Triangle corners{};  ///< Of the nearest piece.
    float gap = 0.0f;
    /// The stretch of the part's axis that the pieces behind the plane lie beside, as their corners' dot products with
    /// it. The rest of a long part may swing through the plane, as a wing does past a post.
    float stretch_min = 0.0f;
    float stretch_max = 0.0f;
    BodyId body{};
    Motion motion = Motion::fixed;
    std::uint8_t part = 0;
    bool flat = false;         ///< The plane is that of a face.
    bool pierced = false;      ///< The part's axis passes through the face.
    bool known_floor = false;  ///< It is the scene's `KnownFloor`, and has no `corners`.

    /// Whether the nearest piece is a face, and reaches to `place` on the plane.
    [[nodiscard]] bool is_face_at(Vec3 place) const {
        const Vec3 a = corners.a - place;
        const Vec3 b = corners.b - place;
        const Vec3 c = corners.c - place;
        const float first = dot(cross(a, b), normal);
        return flat && !pierced && first * dot(cross(b, c), normal) > 0.0f && first * dot(cross(c, a), normal) > 0.0f;
    }
};

inline constexpr std::size_t max_planes = 192;

struct Probe {
    Parts parts;                 ///< As they were placed.
    Position position;           ///< Of the body's origin.
    bool may_be_inside = false;  ///< Some part is within the bounds of a convex solid.
    float skin = 0.0f;
    ProbeRequest request;
    FixedVector<Plane, max_planes> planes;  ///< For each part in turn, nearest first.
    /// m. Nothing nearer than this is missing from `planes`. It is below the reach where they ran out, or where the
    /// probe was made a little way back.
    float horizon = 0.0f;

    void restart(float reach) {
        planes.clear();
        horizon = reach;
        may_be_inside = false;
    }
};

}  // namespace gambol::mover::detail
