#pragma once

// What the public structs of animation keep for each limb. Only the library reads these.

#include <array>

#include <gambol/world/world.hpp>

namespace gambol::animation::detail {

/// A foot that `place_feet` fits to the ground.
struct FootState {
    bool planted = false;    ///< It is locked to `ground`.
    BodyId ground{};         ///< What it is planted on.
    Vec3 anchor{};           ///< m, in the frame of `ground`.
    Vec3 anchor_normal{};    ///< Unit length, in the axes of `ground`.
    Vec3 offset{};           ///< m from where the animation has it.
    Vec3 normal = unit_y;    ///< Unit length, of its sole.
    float step_left = 0.0f;  ///< 0..1 of a step that it takes to catch up with the body.
};

/// When a foot is on the floor, in cycles. A cycle is two steps, and starts in the middle of the left foot's.
struct FootContact {
    float middle = 0.0f;
    float span = 0.0f;
};

/// A hold in the model's frame. It outlasts the real one for a moment, so that a limb lets go smoothly.
struct HeldLimb {
    Vec3 point{};
    Vec3 normal = unit_y;
    float weight = 0.0f;
};

/// A foot of an `Avatar`, which has no clip to follow.
struct SteppingFoot {
    Vec3 place{};        ///< m, in the model's frame: the middle of the sole, without the arc of a step.
    Quat rotation{};     ///< Of the sole, in the model's frame.
    float swing = 0.0f;  ///< 0..1 of the step that it is taking.
    float arc = 0.0f;    ///< m, the height of that step.
    bool planted = false;
    BodyId ground{};  ///< What it is planted on; null where nothing was found under it.
    Pose anchor{};    ///< Of the sole in the frame of `ground`, or else in the world.
};

struct Stepping {
    std::array<SteppingFoot, 2> feet{};
    float since_lift = 0.0f;  ///< s since either foot left the ground.
};

}  // namespace gambol::animation::detail
