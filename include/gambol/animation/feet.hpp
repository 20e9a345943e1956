#pragma once

// Foot placement: fits a model pose that was made for a level floor to the ground that is really there.

#include <array>

#include <gambol/animation/detail/limbs.hpp>
#include <gambol/animation/ik.hpp>
#include <gambol/world/world.hpp>

namespace gambol::animation {

struct Leg {
    Chain chain{};
    int toe = no_joint;  ///< The ball of the foot, which is what stays still. Without one, the ankle does.
    /// Of the ankle and of the ball above the sole, in the units of the ankle's own frame. With 0, a planted foot is
    /// left as high as the animation has it.
    float ankle_height = 0.0f;
    float ball_height = 0.0f;
};

/// With the heights that it has in `standing`, a model pose whose soles are on the floor.
[[nodiscard]] Leg measure_leg(const Chain& chain, int toe, std::span<const Transform> standing);

/// Left, then right.
using Legs = std::array<Leg, 2>;

struct FeetInput {
    Pose pose{};  ///< Where the model's origin is drawn.
    bool grounded = true;
    std::array<bool, 2> down{true, true};  ///< Whether the animation has each foot on the floor.
    float reach = 0.7f;                    ///< m above and below the origin in which ground is looked for.
    float dip = 0.0f;                      ///< m by which to lower the pelvis besides, as after a landing.
    bool standing = false;                 ///< No gait will lift the feet, so they step sooner to follow a turn.
    /// Level and of unit length, in the model's frame: the way that a gait goes. If it is given, steps are
    /// shortened on stairs and slopes, and the gait must be quickened to match: see `FeetState::stride`.
    Vec3 travel{};
};

/// Start from `{}`, and again after a teleport.
struct FeetState {
    std::array<detail::FootState, 2> feet{};
    float pelvis = 0.0f;  ///< m by which the hips are raised.
    float stride = 1.0f;  ///< The fraction of the gait's stride that is taken. Divide the cadence by it.
    Vec2 spread{};        ///< m between the feet along the travel (X) and in the ground's height (Y), smoothed.
};

/// Locks each foot that is down to the ground under it, which may move, tilts it to the slope, and lowers `hips` until
/// both legs reach. A foot that is left too far behind takes a step. It casts up to three rays for each foot that is
/// not planted; `filter` should exclude the character's own body.
void place_feet(Parents parents, int hips, const Legs& legs, const FeetInput& input, const World& world,
                const QueryFilter& filter, float dt, FeetState& state, std::span<Transform> model);

}  // namespace gambol::animation
