#pragma once

// Holding on: sensing walls and edges, getting onto them, and moving along them.

#include "character/parkour/context.hpp"

namespace gambol::parkour {

/// Unit directions along a wall, for someone who faces it.
struct WallAxes {
    Vec3 right{};
    Vec3 up{};
};

[[nodiscard]] WallAxes wall_axes(const Context& context, Vec3 normal);

/// `Input::move` as a climber means it: +X to the right and +Y up the wall.
[[nodiscard]] Vec2 wall_input(const Context& context);

/// Which of the wall's four directions the stick asks a hop to take, as in `wall_input`, or zero.
[[nodiscard]] Vec2 hop_direction(const Context& context);

struct Wall {
    std::optional<Hold> hold{};
    Reason refusal = Reason::nothing_there;  ///< Why there is no hold.
    bool floor_near = false;                 ///< Something to stand on may be within `floor_probe_offset`.
};

/// Gathers the climbable contacts of the probe capsule, for a body with this centre and rotation.
[[nodiscard]] Wall sense_wall(const Context& context, const Position& center, Quat rotation);

/// The edge that the hands of a body hanging at `pose` are on.
[[nodiscard]] std::optional<Hold> sense_edge(const Context& context, const Pose& pose);

/// Where the body climbs on the wall that is within `reach` (m) of `from` along `inward`.
[[nodiscard]] std::optional<Pose> pose_on_wall(const Context& context, const Position& from, Vec3 inward, float reach);

[[nodiscard]] Offer offer_climb(const Context& context);
[[nodiscard]] Offer offer_hop(const Context& context);
[[nodiscard]] Offer offer_step_off(const Context& context);

/// Takes hold of the wall, or if hanging the edge, in front of the body. False if there is none.
[[nodiscard]] bool take_hold(Context& context);

/// One step of `Mode::climbing` or `Mode::hanging`, between timed moves.
void hold_on(Context& context);

}  // namespace gambol::parkour
