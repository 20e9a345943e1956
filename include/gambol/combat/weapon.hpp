#pragma once

#include <gambol/combat/projectiles.hpp>
#include <gambol/core/random.hpp>

namespace gambol::combat {

struct WeaponSettings {
    float rate = 10.0f;     ///< 1/s
    float cooldown = 0.0f;  ///< s
    std::int32_t pellets = 1;
    float spread = 0.0f;  ///< degrees
    ProjectileSettings projectile{};
};

struct WeaponState {
    float wait = 0.0f;        ///< s until it can fire.
    std::uint32_t shots = 0;  ///< Fired so far; picks the next muzzle.
    Random random{};          ///< For the spread. Give two weapons different seeds, and they scatter differently.
};

struct WeaponInput {
    bool trigger = false;                 ///< True for as long as it is held.
    std::span<const Position> muzzles{};  ///< They take turns.
    Position aim{};                       ///< Every muzzle fires toward this point.
    Shooter shooter{};
    EntityId target{};  ///< For projectiles that home.
};

struct ShotFired {
    std::uint32_t muzzle = 0;  ///< Its index in the input.
    Position position{};       ///< m, world space: the muzzle.
    Vec3 direction{};          ///< Unit length, before any spread.
};

void visit_fields(WeaponSettings& settings, FieldVisitor& field);
void visit_fields(WeaponState& state, FieldVisitor& field);

/// Names the first field out of range.
[[nodiscard]] Result<void> validate(const WeaponSettings& settings);

/// Fires into `pool` while the trigger is held, at the same rate whatever the tick.
void step(const WeaponSettings& settings, const WeaponInput& input, float dt, WeaponState& state, ProjectilePool& pool,
          Events<ShotFired>& events);

}  // namespace gambol::combat
