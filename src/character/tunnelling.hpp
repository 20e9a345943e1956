#pragma once

// Continuous collision detection for dynamic bodies. The physics engine does not know of a character without a proxy,
// and a fast body may be clear of it at the end of every tick. So each such body is traced back along its velocity.

#include <gambol/character/modes.hpp>

namespace gambol::character::detail {

/// A dynamic body whose path in one tick goes in at one side of the character and out at the other.
struct Crossing {
    mover::Contact contact{};  ///< Where the path enters the character.
    Vec3 velocity{};           ///< m/s, of the body's centre of mass.
    /// The path is that of the last tick. Otherwise it is that of the next one, after which the body could not be
    /// traced: it would have hit something else, or be so near that the character might have fired it.
    bool is_past = true;
};

inline constexpr std::size_t max_crossings = 8;
/// One longer than the most that it holds, for sorting a new item in.
using Crossings = FixedVector<Crossing, max_crossings + 1>;

/// m. A body that is this near to the character's surface, on either side, may have been touching it during the tick.
[[nodiscard]] float surface_margin(const Step& step);

/// The crossings of the dynamic bodies within `bounds` that have the lowest ids, in order of id.
[[nodiscard]] Crossings find_crossings(const Bounds& bounds, const Step& step);

}  // namespace gambol::character::detail
