#pragma once

// The stock states, as places for the hips, hands and feet of one reference body. Any rig can be posed from them.

#include <gambol/animation/rig.hpp>

namespace gambol::animation {

/// In the order of `stock_states`.
enum class Stock : std::uint8_t {
    idle,
    walk,
    run,
    sprint,
    crouch_idle,
    crouch_walk,
    jump,
    fall,
    swim_idle,
    swim,
    climb,
    hang,
    mantle,
    climb_down,
    vault,
    hop,
    slide,
};

inline constexpr std::size_t stock_count = static_cast<std::size_t>(Stock::slide) + 1;
inline constexpr std::array side_signs{-1.0f, 1.0f};  ///< Left and right, along X.

/// m, of the body that postures are written for. Its hips are midway between its hip joints.
namespace reference_body {
inline constexpr float height = 1.92f;
inline constexpr float leg = 0.92f;
inline constexpr float arm = 0.66f;
inline constexpr float ankle_height = 0.08f;
inline constexpr Vec3 hip{0.1f, 0.0f, 0.0f};          ///< The right one, from the hips.
inline constexpr Vec3 shoulder{0.215f, 0.54f, 0.0f};  ///< The right one, from the hips.
}  // namespace reference_body

struct Posture {
    Vec3 hips{};
    Vec3 bend{};  ///< rad of the chest, about X, Y and Z.
    std::array<Vec3, 2> hands{};
    std::array<Vec3, 2> feet{};  ///< Of each ankle, before its heel is raised.
    float splay = 0.0f;          ///< 0..1: how far knees and elbows turn outward, as against a wall.
    float hung = 0.0f;  ///< 0..1. A body of other proportions keeps its feet in place at 0, its shoulders at 1.
    std::array<float, 2> heels{};  ///< rad by which each foot is tipped forward about its ball.
};

/// s that the state's clip lasts.
[[nodiscard]] float stock_duration(Stock state);
/// `fraction` is 0..1 of the clip.
[[nodiscard]] Posture stock_posture(Stock state, float fraction);

/// The clip of a stock state for this rig, posed by IK. Joints that IK does not turn are as in the local pose `base`.
[[nodiscard]] Clip pose_stock_clip(const Rig& rig, std::span<const Transform> base, Stock state);

}  // namespace gambol::animation
