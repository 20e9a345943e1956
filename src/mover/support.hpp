#pragma once

// What a body can stand on. Landing, walking, snapping down and stepping up all ask here, and nowhere else.

#include <optional>

#include "mover/probe.hpp"

namespace gambol::mover::detail {

/// What counts as ground. Heights are along `up`, from the scene's origin.
struct GroundRules {
    Vec3 up{};
    float floor_cosine = 0.0f;
    Vec3 plane_normal{};  ///< As in `Move`.
    float rim_rise = landing_rim_rise;
    float highest_ledge = unlimited;  ///< m. Where a surface ends higher than this, it is a wall and no step.
    float highest_floor = unlimited;  ///< m. Nothing higher is ground at all.
};

/// Whether a contact with these normals is on a floor or on the rim of one, as opposed to a steep slope, a wall or a
/// ceiling. A round foot that is on a rim has a steep normal, and stands all the same.
[[nodiscard]] constexpr bool is_floor(Vec3 normal, Vec3 face_normal, const GroundRules& rules) {
    const float rise = dot(normal, rules.up);
    return rise > 0.0f &&
           (rise >= rules.floor_cosine || (rise >= rules.rim_rise && dot(face_normal, rules.up) >= rules.floor_cosine));
}

/// Whether `plane` is on an edge beyond which the floor does not go on, as at a step or a cliff.
[[nodiscard]] constexpr bool is_ledge(const Plane& plane, const GroundRules& rules) {
    return !plane.flat && plane.steepest_rise < rules.floor_cosine && plane.normal != plane.face_normal;
}

/// Whether `plane` alone holds a body up.
[[nodiscard]] constexpr bool supports(const Plane& plane, const GroundRules& rules) {
    return is_floor(plane.normal, plane.face_normal, rules) &&
           dot(plane.point, rules.up) <= (is_ledge(plane, rules) ? rules.highest_ledge : rules.highest_floor);
}

/// A floor under the body: a plane that bears it, or the floor that several steep ones make between them.
struct Support {
    Vec3 normal{};
    float slack = 0.0f;            ///< m along `normal` by which the body is farther off than a skin.
    const Plane* plane = nullptr;  ///< That plane, or of several the one nearest to level.
    bool crease = false;

    /// m that the body must rise to rest on it, after a level `shift`.
    [[nodiscard]] float lift(Vec3 shift, Vec3 up) const { return -(slack + dot(normal, shift)) / dot(normal, up); }
};

/// Of the supports among the planes up to `farthest` (m) off, the one that holds the body highest after a level
/// `shift`.
[[nodiscard]] std::optional<Support> find_support(const Probe& probe, float farthest, Vec3 shift,
                                                  const GroundRules& rules);

}  // namespace gambol::mover::detail
