#pragma once

// Collisions between characters are soft, since rigid ones would jam in an arch in front of a door. Each may press
// slowly into another, and both are then pushed apart, the lighter one farther. All of this is computed from where the
// characters started the tick, so it is deterministic in any order of steps.

#include "mover/surroundings.hpp"
#include "world/separation.hpp"

namespace gambol::mover::detail {

inline constexpr float pressing_speed = 0.4f;  ///< m/s at which a character can press into another.

/// Whether a contact with another character is soft. A contact from above or below is rigid.
[[nodiscard]] constexpr bool is_soft(Vec3 normal, Vec3 up) {
    constexpr float highest_rise = 0.5f;
    return square(dot(normal, up)) < square(highest_rise);
}

/// The plane that keeps part `index` of `probe` from `other`, a part of the character `other_id`. Both may be moving
/// into the gap between them, so each stays on its own side of its middle, except for the little that it may press in.
[[nodiscard]] Separation split_gap(const Probe& probe, std::size_t index, const CurvedSolid& other, BodyId other_id,
                                   const Surroundings& scene);

/// m that the body, of `mass` (kg), is to be pushed in this step by the characters that it overlaps. It also
/// sets the scene's `clear_of_characters`.
[[nodiscard]] Vec3 separation_push(float mass, Surroundings& scene);

}  // namespace gambol::mover::detail
