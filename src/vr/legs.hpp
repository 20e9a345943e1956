#pragma once

// What the legs mean to do: how fast the feet go (walk.cpp), when they jump (jump.cpp) and how high they hold the eyes
// (crouch.cpp). A `Locomotion` carries that out.

#include "vr/floor.hpp"

namespace gambol::vr::detail {

/// m/s at which the legs straighten at most, but for a jump.
inline constexpr float fastest_rise = 2.0f;

struct LegsInput {
    const BodyState& body;
    const HandsState& hands;
    const Input& given;
    const Controls& last_controls;
    Support support{};
    float head_height = reference_height;  ///< m: the player's own, once calibrated.
};

/// What physics has made of the legs' plans.
struct LegsResult {
    Walls walls{};
    Vec3 lean{};    ///< What is left of `WalkMemory::lean` where something has stopped the head or the feet.
    Vec3 follow{};  ///< What is left of `WalkMemory::follow`, for the same reason.
    bool hit_ceiling = false;
    std::optional<Landing> landing{};
};

/// Returns the m/s that a jump adds to the body's velocity at once.
[[nodiscard]] Vec3 step_legs(const Tick& tick, const LegsInput& input, LegsState& legs);
void update_legs(const Tick& tick, const BodyState& body, const LegsResult& result, LegsState& legs);

/// The head has really moved by `step` (m, level). The feet will follow it.
void lean_head(const Tick& tick, Vec3 step, LegsState& legs);
/// Removes the part of `step` (m, level) that would take `head` into scenery. A climber has a strong neck and a light
/// body, so pressing the head into a wall would otherwise throw the body back, and very fast in slow motion.
[[nodiscard]] Vec3 clear_of_scenery(const Tick& tick, const Position& head, Vec3 step);
/// Brings the legs to rest under the head, in the posture that they are taking.
void rest_legs(const Proportions& shape, LegsState& legs);
/// For a body whose `Settings::height` was `before` and is `now`. It keeps its posture.
void resize_legs(float before, float now, LegsState& legs);
void finish_jump(const Tick& tick, const BodyState& body, LegsState& legs);

[[nodiscard]] inline bool is_leaping(const LegsState& legs) {
    return legs.jump.stage == JumpStage::jumping || legs.jump.stage == JumpStage::in_air;
}
/// m above the feet at which the legs, without the neck, are to hold the eyes.
[[nodiscard]] inline float leg_height(const CrouchState& crouch) { return crouch.memory.body - crouch.memory.duck; }
/// m that the neck adds to that, while the legs catch up with the player.
[[nodiscard]] float neck_stretch(const Proportions& shape, const CrouchState& crouch);
/// m: the eyes' height above the feet at which the legs' push ends.
[[nodiscard]] float push_off_height(const Proportions& shape, const CrouchState& crouch);
/// `velocity` without what would run into `walls`.
[[nodiscard]] Vec3 clear_of_walls(Vec3 velocity, const Walls& walls);

// Between the three files of the legs.

/// What has begun in this tick.
struct Onset {
    bool moving = false;
    bool sprinting = false;
};

Onset plan_walk(const Tick& tick, const LegsInput& input, LegsState& legs);
[[nodiscard]] Vec3 plan_jump(const Tick& tick, const LegsInput& input, LegsState& legs);
void plan_crouch(const Tick& tick, const LegsInput& input, Onset onset, LegsState& legs);
void land(const Tick& tick, const BodyState& body, const Landing& landing, LegsState& legs);
/// m: the highest that a jump or a landing lets the eyes be above the feet.
[[nodiscard]] float jump_ceiling(const Tick& tick, const BodyState& body, const LegsState& legs);
/// The fraction of the distance covered at `progress`: along `keys` if there are any, and otherwise by `easing`.
[[nodiscard]] float along_curve(const CurveKeys& keys, Easing easing, float progress);

}  // namespace gambol::vr::detail
