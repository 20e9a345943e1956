#pragma once

#include <optional>

#include <gambol/mover/scene.hpp>

namespace gambol::mover {

struct RecoveryOptions {
    /// Where the body last was, if the game has put it elsewhere since. A mesh has no inside, so a body that is stuck
    /// through one leaves toward this side.
    std::optional<Position> came_from{};
    /// m. How far to look for a free place when pushing does not find one; 0 does not look.
    float search_distance = 1.0f;
    Vec3 plane_normal{};  ///< Unit length to hold pushes to a plane, or zero.
    BodyId except{};      ///< An overlap with this body is left alone.
};

enum class Freedom : std::uint8_t {
    free,     ///< Overlaps nothing.
    crowded,  ///< Clear of the level, but squeezed by loose bodies or characters, which can give way.
    crushed,  ///< Squeezed by a kinematic body. It is clear of everything else.
    stuck,    ///< No free place was found, and the body has not moved.
};

[[nodiscard]] Names choice_names(Freedom freedom);

struct Recovery {
    Position position{};
    Freedom freedom = Freedom::free;
    std::optional<Contact> deepest{};  ///< The overlap that was found, or the one that remains.
};

/// Pushes `body` out of whatever it overlaps by the shortest way that frees every part, without turning it. It leaves a
/// solid by the nearest face and a height field upward. A body that is already clear does not move.
[[nodiscard]] Recovery recover(const Body& body, const Pose& pose, const RecoveryOptions& options, Scene& scene);

/// Where `body` ends up when the kinematic bodies that swept over `pose` in the last `dt` seconds push it ahead of
/// them. It catches what is too fast for `recover`, which sees only where bodies are now. `except` does not push.
/// `carried` (m) is how far the body has come to `pose` in that time without heeding them, as on a vehicle. The
/// result's `deepest` is the last to have pushed.
[[nodiscard]] Recovery give_way(const Body& body, const Pose& pose, Vec3 carried, const RecoveryOptions& options,
                                float dt, Scene& scene);

}  // namespace gambol::mover
