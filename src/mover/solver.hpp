#pragma once

#include <optional>
#include <span>

#include <gambol/mover/move.hpp>

namespace gambol::mover::detail {

/// Allows the vectors `v` with `dot(normal, v) >= least`.
struct Limit {
    Vec3 normal{};
    float least = 0.0f;
    float spare = 0.0f;  ///< For `relax_for_corridor`: how far `least` may be lowered.
    bool floor = false;  ///< For `steer`: the surface can be stood on.
};

struct Solution {
    Vec3 vector{};
    FixedVector<std::uint16_t, 6> binding{};  ///< Indices of the limits that changed it.
};

inline constexpr std::size_t max_limits = 128;
using Limits = FixedVector<Limit, max_limits>;

/// The allowed vector nearest to `wanted`, if there is one. It is exact rather than iterated, so a body in a corner
/// neither creeps nor shakes.
[[nodiscard]] std::optional<Solution> nearest_allowed(Vec3 wanted, std::span<const Limit> limits);

/// What becomes of the travel or velocity `wanted` among `limits`, by the footing and the plane of `rules`.
[[nodiscard]] std::optional<Solution> steer(Vec3 wanted, std::span<const Limit> limits, const Move& rules, Vec3 up);

/// The normal of a limit as it bears on a level motion, where the height follows a floor that falls by `downhill` (m a
/// metre).
[[nodiscard]] constexpr Vec3 level_normal(Vec3 normal, Vec3 downhill, Vec3 plane_normal, Vec3 up) {
    return flatten(flatten(normal, up) - downhill * dot(normal, up), plane_normal);
}

[[nodiscard]] constexpr Vec3 downhill_of(Vec3 floor_normal, Vec3 up) {
    return flatten(floor_normal, up) / dot(floor_normal, up);
}

using Solve = FunctionRef<std::optional<Solution>()>;

/// A corridor whose sides converge ever so slightly would stop the body dead. This eases `limits` a little, and takes
/// what `solve` then gives in place of `solution`, if that goes much farther along the travel `wanted`.
void relax_for_corridor(Vec3 wanted, std::span<Limit> limits, Solution& solution, const Solve& solve);

}  // namespace gambol::mover::detail
