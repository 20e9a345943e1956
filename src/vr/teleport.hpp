#pragma once

// Aiming a teleport, checking where it ends, and timing the way there. It moves nothing itself.

#include <gambol/vr/player.hpp>

#include "vr/tick.hpp"

namespace gambol::vr::detail {

struct TeleportInput {
    const BodyState& body;
    const PerHand<Frame>& controllers;  ///< From the head, in world axes.
    const Input& given;
    Vec3 lean{};  ///< m, from over the feet to the head.
    Position spawn{};
    const TeleportRules* rules = nullptr;
};

/// What to do with the body, in this order.
struct TeleportOutput {
    bool respawns = false;
    float turn = 0.0f;  ///< Radians to snap round by.
    bool departs = false;
    std::optional<Vec3> glide{};        ///< m to carry it by.
    float lean_kept = 1.0f;             ///< The fraction of the lean that is left after that.
    std::optional<Position> arrival{};  ///< Where to put its feet.
    Vec3 velocity{};                    ///< m/s that it then has.
};

[[nodiscard]] TeleportOutput plan_teleport(const Tick& tick, const TeleportInput& input, TeleportState& teleport);

}  // namespace gambol::vr::detail
