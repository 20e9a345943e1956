#pragma once

// A physically simulated VR player, which walks, grabs, throws, climbs, swims and teleports.
// The manual is docs/vr.md, and these lines are from examples/vr.cpp:
//
//     const std::unique_ptr<vr::Dynamics> dynamics = jolt::make_dynamics(physics.system, layers::moving);
//     Result<vr::Player> player = vr::Player::create({}, world, dynamics.get(), {.user_data = player_entity});
//
//     // Each tick:
//     const vr::Input input{.tracking = poses, .controls = vr::default_controls(left, right)};
//     EventBuffer<vr::Event, 64> events;
//     const float dt = player->before_physics(input, real_dt, events);  // Shorter in slow motion.
//     physics.step(dt);
//     player->after_physics(events);

#include <gambol/character.hpp>
#include <gambol/input.hpp>
#include <gambol/vr/actions.hpp>
#include <gambol/vr/dynamics.hpp>
#include <gambol/vr/events.hpp>
#include <gambol/vr/input.hpp>
#include <gambol/vr/menu.hpp>
#include <gambol/vr/objects.hpp>
#include <gambol/vr/player.hpp>
#include <gambol/vr/settings.hpp>
#include <gambol/vr/state.hpp>
