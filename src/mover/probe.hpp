#pragma once

// A probe turns the geometry around a body into a few planes. Every piece within reach of a part lies behind one of
// that part's planes, so a motion that respects the planes touches nothing. All vectors are in the scene's frame.

#include <limits>

#include <gambol/mover/scene.hpp>

#include "mover/tolerances.hpp"

namespace gambol::mover::detail {

inline constexpr float unlimited = std::numeric_limits<float>::infinity();

/// The body that a piece belongs to.
struct Source {
    BodyId body;
    Motion motion;
};

[[nodiscard]] constexpr unsigned bit_of(Motion motion) { return 1U << static_cast<unsigned>(motion); }

/// Which bodies a probe sees.
struct Selection {
    BodyId except{};
    BodyId only{};
    unsigned motions = ~0U;  ///< A set of `bit_of`.
    bool stored = true;      ///< False leaves out those that the cache keeps, which stand still.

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
    Vec3 lead{};  ///< As in `Probe`.
    /// m. Among much fine detail, a horizon this far off will do. Seeing farther there costs more than looking again.
    float enough = unlimited;
    bool stretch = false;  ///< The planes need their stretches, for a turn.
};

struct Plane {
    Vec3 normal{};
    Vec3 point{};
    Vec3 face_normal{};  ///< On an edge, that of the face there that is nearest to level.
    float gap = 0.0f;
    /// The stretch of the part's axis that the pieces behind the plane lie beside, as their corners' dot products with
    /// it. The rest of a long part may swing through the plane, as a wing does past a post.
    float stretch_min = -unlimited;
    float stretch_max = unlimited;
    /// The least rise of the normals of the faces that meet at `point`. It is -1 where the surface ends there.
    float steepest_rise = 0.0f;
    Motion motion = Motion::fixed;
    std::uint8_t part = 0;
    bool flat = false;     ///< The plane is that of a face.
    bool pierced = false;  ///< The part's axis passes through the face.
    BodyId body{};
};

inline constexpr std::size_t max_planes = 144;
inline constexpr std::size_t max_planes_of_part = 24;

struct Probe {
    Parts parts;                 ///< As they were placed.
    bool may_be_inside = false;  ///< A convex solid is near. A part deep inside one is near none of its faces.
    float skin = 0.0f;
    ProbeRequest request;
    FixedVector<Plane, max_planes> planes;  ///< For each part in turn, nearest first.
    /// m. Nothing nearer than this is missing from `planes`. It is below the reach where they ran out.
    float horizon = 0.0f;
    /// m. For a body that is going this way, more is known ahead than behind: all that is within `horizon` plus its
    /// length of the parts, once they are moved by it.
    Vec3 lead;

    bool shortened = false;  ///< It ran out of planes, and so reaches less far than was asked.

    /// m that a part can go, in the best direction, without leaving what is known.
    [[nodiscard]] float farthest() const { return horizon + 2.0f * length(lead); }

    /// Gives up all that is farther off than `gap` (m).
    void shorten(float gap) {
        shortened = true;
        horizon = horizon < gap ? horizon : gap;
        lead = clamp_length(lead, 0.5f * (gap - horizon));
    }
};

}  // namespace gambol::mover::detail
