#pragma once

// Health, targets, lock-on, weapons, projectiles, turrets and missions. Each part works by itself.
// The manual is docs/hover.md, and these lines are from examples/combat.cpp:
//
//     combat::ProjectilePool pool(1024);
//     combat::WeaponState gun;
//
//     // Each tick:
//     const combat::WeaponInput input{
//         .trigger = trigger_down, .muzzles = {&muzzle, 1}, .aim = aim, .shooter = {.instigator = player}};
//     EventBuffer<combat::ShotFired> shots;
//     combat::step(combat::WeaponSettings{}, input, dt, gun, pool, shots);
//
//     EventBuffer<combat::ProjectileHit> hits;
//     pool.step(world, &targets, dt, hits);  // Each hit has the body, and a `Damage` for `apply_damage`.

#include <gambol/combat/bus.hpp>
#include <gambol/combat/entity.hpp>
#include <gambol/combat/health.hpp>
#include <gambol/combat/lock_on.hpp>
#include <gambol/combat/mission.hpp>
#include <gambol/combat/projectiles.hpp>
#include <gambol/combat/proximity.hpp>
#include <gambol/combat/targets.hpp>
#include <gambol/combat/turret.hpp>
#include <gambol/combat/weapon.hpp>
#include <gambol/world.hpp>
