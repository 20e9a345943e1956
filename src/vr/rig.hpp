#pragma once

// Physical locomotion. Only the sphere and the hands turn; the other links keep the axes of `BodyState::upright`, and
// which way the body faces is a number.
//
//                  head
//                   | neck
//     hand -arm-  torso  -arm- hand -grip- whatever it holds
//                   |  `-hips
//               leg |   pelvis
//                  legs -foot- the world, on steps
//                   | axle
//                 sphere
//
// rig.cpp owns the links and joints. The functions here work out what it tells them, in the axes that `JointDrive`
// asks for, and make sense of what they touch.

#include "vr/locomotion.hpp"

namespace gambol::vr::detail {

using LinkTouches = std::array<Touches, part_count>;

/// A drive of a joint whose first link stands upright, given in world axes.
[[nodiscard]] inline JointDrive in_upright_axes(const Up& up, JointDrive drive) {
    drive.target = {unrotate(up.rotation, drive.target.position), inverse(up.rotation) * drive.target.rotation};
    drive.velocity = unrotate(up.rotation, drive.velocity);
    return drive;
}

// rig_feet.cpp

[[nodiscard]] JointDrive axle_drive(const Tick& tick, const WalkMemory& walk, const BodyState& body, Vec3 slip_error);
[[nodiscard]] JointDrive foot_drive(const Tick& tick, const Intent& intent, const BodyState& body,
                                    const RigMemory& rig);
/// Finds the floor among the sphere's contacts. Returns whether there is one.
[[nodiscard]] bool read_sphere(const Tick& tick, const Touches& touches, const HandsState& hands, bool striding,
                               BodyState& body);
/// `sphere_rolls` says that what the sphere runs into is a wall, and not a step.
[[nodiscard]] Walls read_walls(const Tick& tick, const LinkTouches& touches, bool sphere_rolls);
/// `slip_error` with this tick's slip.
[[nodiscard]] Vec3 add_slip(const Tick& tick, Vec3 target_velocity, const Walls& walls, const BodyState& body,
                            Vec3 slip_error);

// rig_stride.cpp

/// What follows the stride `before`. It plants the foot, by setting the floor.
[[nodiscard]] Stride plan_stride(const Tick& tick, const Intent& intent, Stride before, BodyState& body);
/// The face under the sphere's centre, if it is within a step and walkable.
[[nodiscard]] std::optional<Hit> ground_below(const Tick& tick, const Position& feet);

// rig_spine.cpp

/// m, of the axis of the pelvis's capsule.
inline constexpr float pelvis_half_length = 0.14f;

/// m above the feet, for eyes at `height`. The pelvis's link is long, so in a deep crouch it rides clear of the ground.
[[nodiscard]] float pelvis_link_height(const Proportions& shape, float height);
[[nodiscard]] JointDrive leg_drive(const Tick& tick, const Intent& intent, const BodyState& body,
                                   const Position& torso);
/// `pelvis` (m) is where that link is, from the torso.
[[nodiscard]] JointDrive hip_drive(const Tick& tick, const LegsState& legs, const BodyState& body, Vec3 pelvis,
                                   Vec3& hips);
[[nodiscard]] JointDrive neck_drive(const Tick& tick, const Intent& intent, Vec3& neck);
/// A head that is stopped gives up the lean that it could not make, so backing off moves the view at once. `head` (m)
/// is where it is, from the torso.
void read_head(const Tick& tick, const Intent& intent, const Touches& touches, Vec3 head, Vec3& neck,
               LegsResult& result);

// rig_arms.cpp

[[nodiscard]] JointDrive arm_drive(const Tick& tick, const Intent& intent, const BodyState& body, Side side,
                                   const Position& torso, RigMemory& rig);
[[nodiscard]] JointDescription grip_joint(const Tick& tick, const Hold& hold, BodyId hand);
/// Of `best` and the normals of what in `touches` will not give way, the one that is most in the way of `error`.
[[nodiscard]] Vec3 obstacle_among(const Tick& tick, const HandsState& hands, const Touches& touches, Vec3 error,
                                  Vec3 best);

}  // namespace gambol::vr::detail
