#pragma once

// Fingers that close onto what a hand holds. A hand's frame is a tracked controller's: its origin is in the middle of
// the palm, the open fingers point along -Z, and the thumb is on the side of +Y.

#include <gambol/animation/holds.hpp>

namespace gambol::animation {

inline constexpr std::size_t finger_count = 5;  ///< From the thumb to the little finger.
inline constexpr std::size_t finger_joints = 3;

/// For each joint of a finger, from the knuckle outward: 0 is open, and 1 is as in a fist.
using Curls = std::array<float, finger_joints>;
using FingerPose = std::array<Curls, finger_count>;

/// The pose in which all the joints of a finger curl alike, as a controller's sensors report it.
[[nodiscard]] constexpr FingerPose curled(float thumb, float index, float others) {
    const Curls rest{others, others, others};
    return {Curls{thumb, thumb, thumb}, Curls{index, index, index}, rest, rest, rest};
}

/// m, in the hand's frame: each joint of a finger, and then its tip.
using FingerPoints = std::array<Vec3, finger_joints + 1>;

struct Finger {
    FingerPoints points{};                      ///< When it is open. All are alike in a finger that is missing.
    Vec3 axis = unit_y;                         ///< Unit length, in the hand's frame: what its joints curl about.
    std::array<float, finger_joints> angles{};  ///< rad by which each joint turns at a curl of 1.
    std::array<int, finger_joints> joints{no_joint, no_joint, no_joint};  ///< In the skeleton.
};

/// The shape of one hand. Measure a skeleton's, or fill it in for a glove that has none.
struct Hand {
    std::array<Finger, finger_count> fingers{};
    float finger_radius = 0.01f;  ///< m
    float palm_radius = 0.02f;    ///< m: half of the palm's thickness.
    Vec3 palm_normal = -unit_x;   ///< Unit length: the way that the palm faces. A left one faces +X.
    Transform wrist{};            ///< Of the skeleton's hand joint, in the hand's frame.
};

/// Finds the fingers under the arm's last joint by their names. `side` is 0 for the left hand and 1 for the right.
/// The skeleton must stand at rest as a `Rig`'s does.
[[nodiscard]] Hand measure_hand(const Skeleton& skeleton, const Arm& arm, std::size_t side);

[[nodiscard]] FingerPoints finger_points(const Finger& finger, const Curls& curls);

/// Where a hand is, and what it holds.
struct Grasp {
    Pose pose{};
    FingerPose curls{};               ///< How far the fingers close if nothing stops them.
    BodyId held{};                    ///< Null in an empty hand. No other body stops the fingers.
    std::optional<Pose> held_pose{};  ///< Where that body is drawn, if that is not where the world has it.
    /// A pose that was made for the handle that is held. It is taken as it is, and the hand stays where it is.
    std::optional<FingerPose> authored{};
};

/// Where to draw a hand that took hold from a little way off: with its palm on the nearest surface of the held body.
/// It is `grasp.pose` if there is none within three lengths of the palm.
[[nodiscard]] Pose seat_palm(const Hand& hand, const Grasp& grasp, const World& world);

/// Curls each finger until it touches the held body. A bone that touches stops the joints behind it, and those beyond
/// it go on, so that the finger wraps. A finger that is inside the body when open takes the nearest curl that frees it.
/// Allocates nothing.
[[nodiscard]] FingerPose close_fingers(const Hand& hand, const Grasp& grasp, const World& world);

/// Bends the open fingers of a model pose. `rotation` is that of the hand's frame, in the model's.
void curl_fingers(Parents parents, const Hand& hand, const FingerPose& pose, Quat rotation, std::span<Transform> model);

}  // namespace gambol::animation
