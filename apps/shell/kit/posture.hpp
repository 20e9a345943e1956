#pragma once

// What any animated figure with two arms and two legs needs.

#include <array>

#include "shell/feedback.hpp"

namespace gambol::app {

/// Left, then right, along X.
inline constexpr std::array sides{-1.0f, 1.0f};
inline constexpr float ankle_height = 0.08f;  ///< m

/// A figure's joints in its own frame. Knees and elbows follow from these.
struct Posture {
    Vec3 hips{};
    Vec3 bend{};  ///< rad of the chest, about X, Y and Z.
    std::array<Vec3, 2> hands{};
    std::array<Vec3, 2> feet{};
};

[[nodiscard]] Posture mix(const Posture& from, const Posture& to, float share);
using gambol::mix;

struct Joints {
    Vec3 middle{};
    Vec3 end{};
};

/// The knee or elbow between two bones of length `bone`, bent toward `hint`, and where the limb ends: at `target`, or
/// as near as it reaches.
[[nodiscard]] Joints solve_limb(Vec3 root, Vec3 target, float bone, Vec3 hint);

/// Moves `phase` (0..1 of two steps) on by `share`, and sounds each footfall of a body at `speed` (m/s). True at one.
bool take_stride(const Position& feet, float speed, float share, float& phase, Feedback& feedback);

}  // namespace gambol::app
