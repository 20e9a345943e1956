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

/// How far depenetration has succeeded.
enum class OverlapStatus : std::uint8_t {
    free,     ///< Overlaps nothing.
    crowded,  ///< Clear of the level, but squeezed by dynamic bodies or characters, which can give way.
    crushed,  ///< Squeezed by a kinematic body. It is clear of everything else.
    stuck,    ///< No free place was found, and the body has not moved.
};

[[nodiscard]] Names choice_names(OverlapStatus status);

struct Recovery {
    Position position{};
    OverlapStatus status = OverlapStatus::free;
    std::optional<Contact> deepest{};  ///< The overlap that was found, or the one that remains.
};

/// Depenetration. It pushes `body` out of whatever it overlaps by the shortest way that frees every part, without
/// turning it. The body leaves a solid by the nearest face and a height field upward. If it is clear, it does not move.
[[nodiscard]] Recovery recover(const Body& body, const Pose& pose, const RecoveryOptions& options, Scene& scene);

}  // namespace gambol::mover
