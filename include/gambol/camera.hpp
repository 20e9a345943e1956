#pragma once

// Orbit, aim, lock-on, chase and rail cameras that avoid walls; camera volumes; and a director that blends them.
// The manual is docs/camera.md, and these lines are from examples/camera.cpp:
//
//     const camera::OrbitSettings settings{.distance = 5.0f};
//     camera::OrbitState orbit = camera::start_orbit(facing);
//
//     // Once a drawn frame:
//     const camera::View view = update(settings, {.target = feet, .look = mouse_radians}, world, dt, orbit);
//     const Vec3 move = camera::view_relative(view.pose.rotation, unit_y, stick);

#include <gambol/camera/aim.hpp>
#include <gambol/camera/camera.hpp>
#include <gambol/camera/chase.hpp>
#include <gambol/camera/debug.hpp>
#include <gambol/camera/director.hpp>
#include <gambol/camera/layout.hpp>
#include <gambol/camera/lock_on.hpp>
#include <gambol/camera/orbit.hpp>
#include <gambol/camera/rail.hpp>
#include <gambol/camera/settings.hpp>
#include <gambol/camera/shake.hpp>
#include <gambol/camera/shot.hpp>
#include <gambol/camera/view.hpp>
#include <gambol/camera/volume.hpp>
#include <gambol/camera/volume_set.hpp>
#include <gambol/world.hpp>
