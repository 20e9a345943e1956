#pragma once

#include <gambol/mover/move.hpp>

#include "mover/support.hpp"
#include "mover/surroundings.hpp"

namespace gambol::mover::detail {

[[nodiscard]] constexpr Selection selection_of(const Move& move) {
    return {move.except, move.only, move.fixed_only ? bit_of(Motion::fixed) : ~0U};
}

[[nodiscard]] constexpr GroundRules ground_rules_of(const Move& move, Vec3 up) {
    return {up, move.floor_cosine, move.plane_normal};
}

/// As `move`, into a new `result`. After a landing, the floor is the last of the blockers. If the motion is `likely` to
/// end within some metres, saying so saves time.
void sweep(const Body& body, const Pose& from, const Move& wanted, const GroundRules& rules, Surroundings& scene,
           MoveResult& result, float likely = unlimited);

/// m. The farthest that `turn` (axis times radians, world axes) takes any part's axis, from `rotation`.
[[nodiscard]] float turn_travel(const Body& body, Quat rotation, Vec3 turn);

/// m that `turn` moves the body's parts, as `turn_travel`. It is 0 for a capsule that turns about its own axis.
[[nodiscard]] float arc_of(const Body& body, const Quat& rotation, Vec3 turn);

/// m. Between nearly facing walls a turn would eject the body at great speed, so it may push it only this far.
[[nodiscard]] constexpr float farthest_push(float travel, float arc) { return 2.0f * travel + 4.0f * arc; }

[[nodiscard]] inline Contact contact_of(const Support& support, const Surroundings& scene) {
    Contact ground = scene.contact_of(*support.plane);
    if (support.crease) {
        ground.normal = ground.face_normal = support.normal;
    }
    return ground;
}

/// Adds `contact` unless it repeats one. The last place is given to the newest. True if it was new.
bool note_blocker(const Contact& contact, FixedVector<Contact, 8>& blockers);

}  // namespace gambol::mover::detail
