#pragma once

// Playing a clip's root motion, warped so that it reaches a target. See docs/modes.md.

#include <gambol/character/character.hpp>

namespace gambol::character {

/// The root of an animation at one moment, in the frame of a body that plays it: +Y up and -Z forward.
struct RootKey {
    Vec3 position{};   ///< m
    float yaw = 0.0f;  ///< Radians to the left. It goes on past a full turn.
};

/// Borrows its keys, which lie at equal steps of time from the first frame to the last. Fewer than two do nothing.
struct RootClip {
    std::span<const RootKey> keys{};
    float duration = 1.0f;  ///< s, > 0.
};

/// A window of a clip in which its travel and turn are warped, so that the body is at a target as the window closes.
/// The target may move, with its body or by being given anew in each step. Windows must not overlap.
struct Warp {
    float opens = 0.0f;   ///< s into the clip.
    float closes = 0.0f;  ///< s into the clip.
    /// For the body's origin. Its height counts only if the clip rises or sinks in the window.
    Anchor target{};
    std::optional<Vec3> facing{};  ///< The way to face, in the frame of the target's body.
};

/// Start a clip with a new one. Copy it with the character's state to roll back.
struct Playback {
    float time = 0.0f;  ///< s into the clip. Sample the pose here.
};

void visit_fields(Playback& playback, FieldVisitor& field);

/// Before a step of `dt`: sets `input.root_motion` and `input.turn` to the clip's next stretch, and advances
/// `playback`. Once the clip is over it sets neither, and returns false. A window whose target's body is gone warps
/// nothing.
bool play_root_motion(const RootClip& clip, std::span<const Warp> warps, const World& world, const State& state,
                      float dt, Playback& playback, Input& input);

}  // namespace gambol::character
