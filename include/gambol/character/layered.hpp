#pragma once

// Layered moves: timed contributions to a character's velocity, on top of whichever mode it is in. They live in
// `State::layers`, so they roll back with it. See docs/modes.md.

#include <optional>

#include <gambol/core/fields.hpp>
#include <gambol/world/world.hpp>

namespace gambol::character {

/// A point that moves with a body.
struct Anchor {
    Position point{};  ///< m, in the frame of `body`.
    BodyId body{};     ///< Null for the world.

    friend bool operator==(const Anchor&, const Anchor&) = default;
};

/// Where an anchor is now.
struct AnchorPose {
    Pose pose{};      ///< Its point, with the rotation of its body.
    Vec3 velocity{};  ///< m/s
};

/// Absent if the anchor's body is gone, or its point is not finite.
[[nodiscard]] std::optional<AnchorPose> locate(const Anchor& anchor, const World& world);

/// How a layered move combines with the velocity of the mode.
enum class Mixing : std::uint8_t {
    add,            ///< On top of all else.
    replace_level,  ///< In place of the stick. Gravity and jumps still work.
    replace_all,    ///< In place of the stick and of gravity.
};

[[nodiscard]] Names choice_names(Mixing mixing);

struct LayeredMove {
    Vec3 velocity{};        ///< m/s in world axes, relative to what carries the body.
    float duration = 0.0f;  ///< s. With 0 it lasts for one step.
    Mixing mixing = Mixing::add;
    /// Each step sets `velocity` so that the body's origin reaches `target` as the time ends.
    bool seeks_target = false;
    /// The replacing move with the highest priority applies, and the latest wins a tie. `Input::root_motion` has 0.
    std::int32_t priority = 0;
    float fade = 0.0f;        ///< 0..1: the fraction of `velocity` that it has steadily lost by the end.
    float speed_left = 0.0f;  ///< m/s of its last velocity, at most, that the body keeps at the end.
    std::uint32_t id = 0;     ///< The game's own number. Unless it is 0, a move replaces any other with this id.
    float elapsed = 0.0f;     ///< s
    Anchor target{};
    /// m/s at which the body may close on `target`. With 0, the first step sets it to 1.5 times the speed that is
    /// needed.
    float max_speed = 0.0f;
};

inline constexpr std::size_t max_layered_moves = 4;
/// m/s. Far beyond any game, and far from overflowing a float. As a `speed_left`, it keeps all.
inline constexpr float speed_limit = 10'000.0f;

/// What replaces the stick.
enum class Replaced : std::uint8_t {
    nothing,
    by_move,
    by_root_motion,
    by_lifting_root_motion,  ///< It has risen, so it sets the upward speed too until the body lands.
};

[[nodiscard]] Names choice_names(Replaced replaced);

struct Layers {
    Replaced replaced = Replaced::nothing;  ///< In the last step.
    /// m/s. What is left of the knock-backs taken while the stick is replaced. It is part of `State::velocity`.
    Vec3 knock{};
    FixedVector<LayeredMove, max_layered_moves> moves{};  ///< Oldest first.
};

void visit_fields(Anchor& anchor, FieldVisitor& field);
void visit_fields(LayeredMove& move, FieldVisitor& field);
void visit_fields(Layers& layers, FieldVisitor& field);

/// Starts `move` with the next step. False, and nothing changes, if there is no room or a field is out of its range.
bool add_move(const LayeredMove& move, Layers& layers);
/// Ends each move that has this `id`, with none of its speed left. Says whether there was one.
bool cancel_move(std::uint32_t id, Layers& layers);
/// The oldest move that has this `id`, or null.
[[nodiscard]] const LayeredMove* find_move(std::uint32_t id, const Layers& layers);

/// A shove of `velocity` (m/s) that dies away over `duration` (s), whatever the stick and the ground's grip.
[[nodiscard]] constexpr LayeredMove knock_back(Vec3 velocity, float duration) {
    return {.velocity = velocity, .duration = duration, .fade = 1.0f};
}

/// Throws the body at `velocity` (m/s), whatever it had, as a jump pad does.
[[nodiscard]] constexpr LayeredMove launch(Vec3 velocity) {
    return {.velocity = velocity, .mixing = Mixing::replace_all, .speed_left = speed_limit};
}

/// Takes the body's origin straight to `target` in `duration` (s), and stops there. It still collides, and a body that
/// is held back for long ends short of the target.
[[nodiscard]] constexpr LayeredMove move_to(const Anchor& target, float duration) {
    return {.duration = duration, .mixing = Mixing::replace_all, .seeks_target = true, .target = target};
}

}  // namespace gambol::character
