#pragma once

// Characters are soft to each other. Each may press slowly into another, and both are then pushed apart, the lighter
// one farther. Hard bodies would lock into an arch before a door. They step at once, each seeing where the other
// started, so all of this is reckoned from the starts and is the same in any order.

#include "mover/surroundings.hpp"
#include "world/separation.hpp"

namespace gambol::mover::detail {

inline constexpr float pressing_speed = 0.4f;  ///< m/s at which a character can press into another.

/// Whether a contact with another character gives. One that is stood on does not.
[[nodiscard]] constexpr bool is_soft(Vec3 normal, Vec3 up) {
    constexpr float highest_rise = 0.5f;
    return square(dot(normal, up)) < square(highest_rise);
}

/// The plane that keeps part `index` of `probe` from `other`, a part of the character `other_id`. Either could take all
/// the gap between them, so both stay on their own side of the plane halfway across it, but for what they may press.
[[nodiscard]] Separation share_gap(const Probe& probe, std::size_t index, const Lump& other, BodyId other_id,
                                   const Surroundings& scene);

/// m that the visitor, of `mass` (kg), is to give way in this step to the characters that it overlaps. It also
/// sets the scene's `clear_of_characters`.
[[nodiscard]] Vec3 crowd_push(float mass, Surroundings& scene);

}  // namespace gambol::mover::detail
