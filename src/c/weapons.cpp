// Targets, locks, turrets, weapons and projectiles.

#include <gambol/combat/lock_on.hpp>
#include <gambol/combat/turret.hpp>
#include <gambol/combat/weapon.hpp>

#include "c/combat.hpp"
#include "c/world.hpp"

namespace gambol::c {
namespace {

constexpr std::size_t max_muzzles = 64;

struct Targets final : Object {
    static constexpr const char* kind = "a set of targets";

    void copy_from(const Object& other) override { registry = same_kind(*this, other).registry; }

    combat::TargetRegistry registry;
};

struct Lock final : Controller<Filtered<combat::LockSettings>, combat::LockState> {
    static constexpr const char* kind = "a lock";
};

struct Turret final : Controller<combat::TurretSettings, combat::TurretState> {
    static constexpr const char* kind = "a turret";
};

struct Projectiles final : Controller<NoSettings, combat::ProjectilePool> {
    static constexpr const char* kind = "a pool of projectiles";
};

struct Weapon final : Controller<combat::WeaponSettings, combat::WeaponState> {
    static constexpr const char* kind = "a weapon";
};

/// In a mask of kinds or layers, 0 stands for all of them.
std::uint32_t read_mask(std::uint32_t mask) { return mask != 0 ? mask : ~mask; }

combat::Cone read_cone(const gambol_cone& cone) {
    require(cone.half_angle >= 0.0f && cone.half_angle <= pi, "half_angle", "must be from 0 to pi");
    return {read(cone.apex, "apex"), read_direction(cone.direction, "direction", -unit_z), cone.half_angle,
            read_at_least_zero(cone.range, "range")};
}

gambol_target target_to_c(const std::optional<combat::Target>& target) {
    return target ? gambol_target{target->entity.value, to_c(target->position), target->kinds} : gambol_target{};
}

gambol_combat_event hit_event(const combat::ProjectileHit& hit) {
    return {.type = "hit",
            .index = hit.projectile.shooter.style,
            .body = hit.body.value,
            .point = to_c(hit.damage.point),
            .direction = to_c(normalized(hit.projectile.velocity)),
            .damage = to_c(hit.damage)};
}

gambol_combat_event shot_event(const combat::ShotFired& shot) {
    return {.type = "fired", .index = shot.muzzle, .point = to_c(shot.position), .direction = to_c(shot.direction)};
}

}  // namespace
}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

gambol_status gambol_targets_create(gambol_handle* targets) { return create<Targets>(targets, "targets"); }

gambol_status gambol_targets_set(gambol_handle targets, const gambol_target* target) {
    return with<Targets>(targets, [&](Targets& self) {
        require(given(target, "target").entity != 0, "entity", "must not be 0");
        self.registry.set({{target->entity}, read(target->position, "position"), read_mask(target->kinds)});
    });
}

gambol_status gambol_targets_remove(gambol_handle targets, gambol_entity entity) {
    return with<Targets>(targets, [&](Targets& self) { self.registry.remove({entity}); });
}

gambol_status gambol_targets_closest(gambol_handle targets, gambol_position point, uint32_t kinds,
                                     gambol_target* found) {
    return with<Targets>(targets, [&](const Targets& self) {
        given(found, "found") = target_to_c(self.registry.closest(read(point, "point"), read_mask(kinds)));
    });
}

gambol_status gambol_targets_most_central(gambol_handle targets, const gambol_cone* cone, uint32_t kinds,
                                          gambol_target* found) {
    return with<Targets>(targets, [&](const Targets& self) {
        given(found, "found") =
            target_to_c(self.registry.most_central(read_cone(given(cone, "cone")), read_mask(kinds)));
    });
}

gambol_status gambol_targets_in_cone(gambol_handle targets, const gambol_cone* cone, uint32_t kinds,
                                     gambol_target* found, size_t capacity, size_t* count) {
    return with<Targets>(targets, [&](const Targets& self) {
        const combat::Cone region = read_cone(given(cone, "cone"));
        Listing<gambol_target> listing(found, capacity, count);
        self.registry.in_cone(region, read_mask(kinds),
                              [&](const combat::Target& target) { listing.add(target_to_c(target)); });
    });
}

gambol_status gambol_lock_create(gambol_handle* lock) { return create<Lock>(lock, "lock"); }

gambol_status gambol_lock_step(gambol_handle lock, gambol_handle targets, gambol_handle world,
                               const gambol_lock_input* input, float dt, gambol_combat_events* events) {
    return with<Lock>(lock, [&](Lock& self) {
        const std::shared_ptr<WorldObject> scene = optional_object<WorldObject>(world);
        const gambol_lock_input& c_input = given(input, "input");
        const combat::LockInput aim{.held = c_input.held,
                                    .eye = read(c_input.eye, "eye"),
                                    .forward = read_direction(c_input.forward, "forward", -unit_z),
                                    .kinds = read_mask(c_input.kinds),
                                    .world = scene ? &scene->world() : nullptr,
                                    .cover = self.tuning.filter};
        Relay<combat::LockEvent> relay(
            events, [](const auto& event) { return gambol_combat_event{text_of(event.type), event.target.value}; });
        combat::step(self.tuning.own, aim, object_of<Targets>(targets)->registry, read_above_zero(dt, "dt"), self.now,
                     relay);
    });
}

gambol_status gambol_turret_create(gambol_handle* turret) { return create<Turret>(turret, "turret"); }

gambol_status gambol_turret_step(gambol_handle turret, const gambol_pose* mount, gambol_position aim, float dt,
                                 gambol_pose* muzzle, float* error) {
    return with<Turret>(turret, [&](Turret& self) {
        gambol_pose& result = given(muzzle, "muzzle");
        const combat::TurretOutput output = combat::step(self.tuning, read(given(mount, "mount"), "mount"),
                                                         read(aim, "aim"), read_above_zero(dt, "dt"), self.now);
        result = to_c(output.muzzle);
        give(error, output.error);
    });
}

gambol_status gambol_lead_target(gambol_position muzzle, float speed, gambol_position target, gambol_vec3 velocity,
                                 gambol_position* aim) {
    return guarded([&] {
        given(aim, "aim") = to_c(combat::lead_target(read(muzzle, "muzzle"), read_above_zero(speed, "speed"),
                                                     read(target, "target"), read(velocity, "velocity")));
    });
}

gambol_status gambol_projectiles_create(size_t pool_size, gambol_handle* projectiles) {
    return create<Projectiles>(projectiles, "projectiles", [&](Projectiles& self) {
        require(pool_size >= 1 && pool_size <= max_snapshot_items, "pool_size", "must be from 1 to 262144");
        self.now = combat::ProjectilePool(pool_size);
    });
}

gambol_status gambol_projectiles_step(gambol_handle projectiles, gambol_handle world, gambol_handle targets, float dt,
                                      gambol_combat_events* events) {
    return with<Projectiles>(projectiles, [&](Projectiles& self) {
        const std::shared_ptr<Targets> homing = optional_object<Targets>(targets);
        Relay<combat::ProjectileHit> relay(events, hit_event);
        self.now.step(object_of<WorldObject>(world)->world(), homing ? &homing->registry : nullptr,
                      read_above_zero(dt, "dt"), relay);
    });
}

gambol_status gambol_projectiles_list(gambol_handle projectiles, gambol_projectile* list, size_t capacity,
                                      size_t* count) {
    return with<Projectiles>(projectiles, [&](const Projectiles& self) {
        Listing<gambol_projectile> listing(list, capacity, count);
        for (std::size_t index = 0; index < self.now.size(); ++index) {
            const combat::Projectile& each = self.now[index];
            listing.add({to_c(each.position), to_c(each.velocity), each.age, each.shooter.style});
        }
    });
}

gambol_status gambol_weapon_create(uint64_t seed, gambol_handle* weapon) {
    return create<Weapon>(weapon, "weapon", [&](Weapon& self) { self.now.random = {seed}; });
}

gambol_status gambol_weapon_step(gambol_handle weapon, gambol_handle projectiles, const gambol_weapon_input* input,
                                 float dt, gambol_combat_events* events) {
    return with<Weapon>(weapon, [&](Weapon& self) {
        const gambol_weapon_input& c_input = given(input, "input");
        require(c_input.muzzle_count <= max_muzzles, "muzzle_count", "must be at most 64");
        FixedVector<Position, max_muzzles> muzzles;
        for (const gambol_position& muzzle : given(c_input.muzzles, c_input.muzzle_count, "muzzles")) {
            muzzles.push_back(read(muzzle, "each muzzle"));
        }
        const combat::Shooter shooter{{c_input.instigator},      {c_input.causer}, {c_input.body},
                                      read_mask(c_input.layers), c_input.style,    read_up(c_input.up)};
        Relay<combat::ShotFired> relay(events, shot_event);
        combat::step(self.tuning, {c_input.trigger, muzzles, read(c_input.aim, "aim"), shooter, {c_input.target}},
                     read_above_zero(dt, "dt"), self.now, object_of<Projectiles>(projectiles)->now, relay);
    });
}
