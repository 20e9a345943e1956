#pragma once

// A probe turns the geometry around a body into a few planes. Every piece within reach of a part lies behind one of
// that part's planes, so a motion that respects the planes touches nothing. All vectors are in the scene's frame.

#include <limits>
#include <optional>

#include <gambol/mover/scene.hpp>

#include "core/same_bits.hpp"

namespace gambol::mover::detail {

// Gaps, in skins. A motion ends at `face_stop` from a face. It may come nearer to an edge or a curve, whose plane is
// only a tangent: stopping at the touching gap itself would take ever smaller steps and never arrive.
inline constexpr float touching_gap = 1.05f;
inline constexpr float spare_gap = 1.1f * touching_gap;  ///< What a probe must see beyond the end of a motion.
inline constexpr float face_stop = 1.0f;
inline constexpr float edge_stop = 0.5f;
inline constexpr float least_gap = 0.3f;      ///< Not even rounding takes a motion nearer.
inline constexpr float recovery_gap = 0.25f;  ///< Nearer than this, something else has moved.
inline constexpr float overlap_gap = -0.1f;   ///< Nearer than this, a body does not fit.

inline constexpr float longest_round = 0.65f;  ///< m of motion to one probe. More brings in planes that never matter.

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
    Vec3 lead{};                         ///< As in `Probe`.
};

/// What a motion by `travel` (m) needs to know, if it turns its parts through `arc` (m) too. However it slides, it ends
/// within the sphere that has `travel` for a diameter, which holds far less than one around its start.
[[nodiscard]] inline ProbeRequest request_ahead(Vec3 travel, float arc, float skin, const Selection& selection) {
    return {.reach = 2.0f * spare_gap * skin + 1.5f * arc,
            .selection = selection,
            .least_reach = spare_gap * skin + 1.2f * arc,
            .lead = travel * 0.5f};
}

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

    /// m. For a body that is going this way, more is known ahead than behind: all that is within `horizon` plus its
    /// length of the parts, once they are moved by it.
    Vec3 lead;

    /// m that a part can go, in the best direction, without leaving what is known.
    [[nodiscard]] float farthest() const { return horizon + 2.0f * length(lead); }

    /// Whether all that `wanted` asks about is known.
    [[nodiscard]] bool reaches(const ProbeRequest& wanted) const {
        const float reach = wanted.least_reach.value_or(wanted.reach);
        const bool centred = same_bits(lead, Vec3{}) && same_bits(wanted.lead, Vec3{});
        return horizon > 0.0f &&
               horizon >= reach + (centred ? 0.0f : length(wanted.lead) + length(wanted.lead - lead) - length(lead));
    }

    void restart(float reach, Vec3 new_lead = {}) {
        planes.clear();
        horizon = reach;
        lead = new_lead;
        may_be_inside = false;
    }

    /// Gives up all that is farther off than `gap` (m).
    void shorten(float gap) {
        horizon = horizon < gap ? horizon : gap;
        lead = clamp_length(lead, 0.5f * (gap - horizon));
    }
};

}  // namespace gambol::mover::detail
