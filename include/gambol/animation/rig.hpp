#pragma once

// A humanoid skeleton made ready to play: stood upright, measured, and with a clip for every state.

#include <gambol/animation/gait.hpp>
#include <gambol/animation/holds.hpp>
#include <gambol/animation/humanoid.hpp>

namespace gambol::animation {

/// Corrections to what `make_rig` guesses, for up to 256 states.
struct RigMap {
    std::vector<Assignment> joints{};  ///< Roles, and the names of their joints.
    /// States, and the names of their clips. A state may be the game's own. With an empty name, IK poses it.
    std::vector<Assignment> clips{};
};

/// The states that every rig has a clip for, from "idle" to "slide".
[[nodiscard]] Names stock_states();

/// What the animator plays in one state: a clip, or a blend of several by speed.
struct Playable {
    std::string state{};
    std::vector<Gait> gaits{};  ///< In order of speed.
    bool loops = true;          ///< Otherwise it stops on its last frame.
};

/// It never changes, so any number of characters may share one.
struct Rig {
    Skeleton skeleton{};  ///< Its root stands it on the origin, `standard_height` tall and facing -Z.
    Humanoid humanoid{};
    Arms arms{};
    Legs legs{};
    Vec3 gaze = -unit_z;  ///< Where the face points, in the head's axes.
    /// One for each of `stock_states`, in that order, and then those of the game's own states. All play on the spot.
    /// One that was posed by IK has no name.
    std::vector<Clip> clips{};
    std::vector<Playable> playables{};
    Vec3 head_center{};        ///< Of the sphere that is kept out of walls, in the frame of the head's joint.
    float head_radius = 0.0f;  ///< m, of that sphere at a scale of 1.
};

/// Guesses which joint has which role and which clip suits which state, unless `map` says. A state that has no clip
/// gets one posed by IK. `outline` is any points of the body at rest, such as its vertices, which give its height
/// and the size of its head; without them the head's joint does. An error's field is the key of `map` that would
/// correct it.
[[nodiscard]] Result<Rig> make_rig(Skeleton skeleton, std::span<const Clip> clips = {}, const RigMap& map = {},
                                   std::span<const Vec3> outline = {});

}  // namespace gambol::animation
