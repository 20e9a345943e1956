#pragma once

// Poses for a humanoid from what its controller does: clips, blends, foot placement, IK, and a VR avatar.
// The manual is docs/animation.md, and these lines are from examples/animation.cpp:
//
//     const Result<animation::Rig> rig = animation::make_rig(animation::standard_skeleton());
//     animation::Animator animator(*rig);
//
//     // Each tick, after the character's step:
//     animator.step({.pose = visual_pose(state),
//                    .velocity = own_velocity(state),
//                    .grounded = is_grounded(state),
//                    .scale = settings.height / animation::standard_height},
//                   world, dt);

#include <gambol/animation/animator.hpp>
#include <gambol/animation/avatar.hpp>
#include <gambol/animation/clip.hpp>
#include <gambol/animation/feet.hpp>
#include <gambol/animation/fingers.hpp>
#include <gambol/animation/gait.hpp>
#include <gambol/animation/holds.hpp>
#include <gambol/animation/humanoid.hpp>
#include <gambol/animation/ik.hpp>
#include <gambol/animation/rig.hpp>
#include <gambol/animation/skeleton.hpp>
#include <gambol/world.hpp>
