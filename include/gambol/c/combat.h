/* Health, targets, weapons and missions. docs/hover.md describes them. */

#ifndef GAMBOL_C_COMBAT_H
#define GAMBOL_C_COMBAT_H

#include <gambol/c/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

/* Names one of the game's own things. The game chooses the values; 0 is nothing. */
typedef uint32_t gambol_entity;

typedef struct gambol_damage {
    float amount;
    const char* type; /* As in "bullet"; null means "generic". */
    gambol_position point;
    gambol_vec3 normal;
    gambol_entity instigator; /* Who is to blame. */
    gambol_entity causer;     /* What did it. */
} gambol_damage;

/* Each function that sends events says which types, and which other fields they fill. Its strings are constants. */
typedef struct gambol_combat_event {
    const char* type;
    gambol_entity entity;
    uint32_t index;
    gambol_body body;
    gambol_position point;
    gambol_vec3 direction;
    gambol_damage damage;
    float lost;  /* Health really taken. */
    float ratio; /* 0..1, of the health that remains. */
} gambol_combat_event;

/* The caller's room for events. Calls only add; the caller reads them and sets `count` back to 0. In place of one,
 * null drops all events. */
typedef struct gambol_combat_events {
    gambol_combat_event* items;
    size_t capacity, count;
    size_t dropped; /* How many found no room. */
} gambol_combat_events;

/* Health --------------------------------------------------------------------------------------------------------- */

/* It starts with 100. After changing "max_health", fill it with gambol_health_restore. Read "state.health" and
 * "state.dead". Its events have `entity` and `ratio`: "damaged", with `damage` and `lost`; "died", with the killer as
 * `damage.instigator`; and "health_changed". */
GAMBOL_API gambol_status gambol_health_create(gambol_entity entity, gambol_handle* health);
GAMBOL_API gambol_status gambol_health_damage(gambol_handle health, const gambol_damage* damage,
                                              gambol_combat_events* events);
/* Neither of these two revives the dead. */
GAMBOL_API gambol_status gambol_health_heal(gambol_handle health, float amount, gambol_combat_events* events);
GAMBOL_API gambol_status gambol_health_set(gambol_handle health, float value, gambol_combat_events* events);
/* Back to life at full health. */
GAMBOL_API gambol_status gambol_health_restore(gambol_handle health, gambol_combat_events* events);

GAMBOL_API gambol_status gambol_proximity_create(gambol_handle* proximity);
/* Sends "entered" and "exited" as `subject` comes near `sensor` and leaves. */
GAMBOL_API gambol_status gambol_proximity_step(gambol_handle proximity, gambol_position sensor, gambol_position subject,
                                               gambol_combat_events* events);

/* Targets -------------------------------------------------------------------------------------------------------- */

/* Wherever there are `kinds`, each bit is one of the game's own kinds of target, and 0 means all. */
typedef struct gambol_target {
    gambol_entity entity; /* 0 where a query finds none. */
    gambol_position position;
    uint32_t kinds;
} gambol_target;

typedef struct gambol_cone {
    gambol_position apex;
    gambol_vec3 direction; /* Zero means -Z. */
    float half_angle;      /* Radians, 0..pi. With pi it is a sphere. */
    float range;
} gambol_cone;

/* The points that can be aimed at. gambol_copy takes it, but it has no state to save. */
GAMBOL_API gambol_status gambol_targets_create(gambol_handle* targets);
/* Adds a target, or moves the one with that entity. */
GAMBOL_API gambol_status gambol_targets_set(gambol_handle targets, const gambol_target* target);
GAMBOL_API gambol_status gambol_targets_remove(gambol_handle targets, gambol_entity entity);
GAMBOL_API gambol_status gambol_targets_closest(gambol_handle targets, gambol_position point, uint32_t kinds,
                                                gambol_target* found);
/* The one at the least angle from the cone's axis. */
GAMBOL_API gambol_status gambol_targets_most_central(gambol_handle targets, const gambol_cone* cone, uint32_t kinds,
                                                     gambol_target* found);
/* Writes up to `capacity` of them in any order, and to `count` how many there are. */
GAMBOL_API gambol_status gambol_targets_in_cone(gambol_handle targets, const gambol_cone* cone, uint32_t kinds,
                                                gambol_target* found, size_t capacity, size_t* count);

typedef struct gambol_lock_input {
    bool held; /* True for as long as the lock button is down. */
    gambol_position eye;
    gambol_vec3 forward; /* Zero means -Z. */
    uint32_t kinds;
} gambol_lock_input;

/* Beside the lock's settings it has "filter", for what gives cover. Read the locks from "state.locks". */
GAMBOL_API gambol_status gambol_lock_create(gambol_handle* lock);
/* Sends "locked", "lost" and "released", with `entity`. With 0 for `world`, nothing gives cover. */
GAMBOL_API gambol_status gambol_lock_step(gambol_handle lock, gambol_handle targets, gambol_handle world,
                                          const gambol_lock_input* input, float dt, gambol_combat_events* events);

/* Weapons -------------------------------------------------------------------------------------------------------- */

GAMBOL_API gambol_status gambol_turret_create(gambol_handle* turret);
/* Turns a turret, whose pivot is at `mount`, toward `aim`. The muzzle points along its -Z. `error`, which may be null,
 * receives the radians still to go. */
GAMBOL_API gambol_status gambol_turret_step(gambol_handle turret, const gambol_pose* mount, gambol_position aim,
                                            float dt, gambol_pose* muzzle, float* error);
/* Where to aim so that a shot at `speed` meets a target that keeps its velocity. */
GAMBOL_API gambol_status gambol_lead_target(gambol_position muzzle, float speed, gambol_position target,
                                            gambol_vec3 velocity, gambol_position* aim);

/* A pool of from 1 to 262,144 projectiles. When it is full, it reuses the oldest. */
GAMBOL_API gambol_status gambol_projectiles_create(size_t pool_size, gambol_handle* projectiles);
/* Sends "hit", with `body`, `point`, the shot's `direction`, its style as `index`, and a `damage` that is ready for
 * gambol_health_damage. `targets` may be 0; without them nothing homes. */
GAMBOL_API gambol_status gambol_projectiles_step(gambol_handle projectiles, gambol_handle world, gambol_handle targets,
                                                 float dt, gambol_combat_events* events);

typedef struct gambol_projectile {
    gambol_position position;
    gambol_vec3 velocity;
    float age; /* s */
    uint32_t style;
} gambol_projectile;

/* Writes up to `capacity` of those in flight, oldest first, and to `count` how many there are. */
GAMBOL_API gambol_status gambol_projectiles_list(gambol_handle projectiles, gambol_projectile* list, size_t capacity,
                                                 size_t* count);

typedef struct gambol_weapon_input {
    bool trigger;                   /* True for as long as it is held. */
    const gambol_position* muzzles; /* Up to 64, which take turns. */
    size_t muzzle_count;
    gambol_position aim;
    gambol_entity target; /* For projectiles that home. */
    gambol_entity instigator, causer;
    gambol_body body; /* Spared by its own shots. */
    uint32_t layers;  /* Those that its shots hit, a bit each; 0 means all. */
    uint32_t style;   /* The game's own number, for tracers and sounds. */
    gambol_vec3 up;   /* Zero means +Y. */
} gambol_weapon_input;

/* Give two weapons different seeds, and they scatter differently. */
GAMBOL_API gambol_status gambol_weapon_create(uint64_t seed, gambol_handle* weapon);
/* Fires into a pool. Sends "fired", with the muzzle's `index`, `point` and `direction`. */
GAMBOL_API gambol_status gambol_weapon_step(gambol_handle weapon, gambol_handle projectiles,
                                            const gambol_weapon_input* input, float dt, gambol_combat_events* events);

/* Missions ------------------------------------------------------------------------------------------------------- */

typedef struct gambol_mission_entity {
    const char* name; /* What the stages call it; may be null. */
    gambol_entity entity;
    bool immortal;
    bool dormant;                  /* Cannot be hurt until a stage activates it. */
    const char* const* guarded_by; /* Cannot be hurt until all of these are dead or removed. */
    size_t guard_count;
} gambol_mission_entity;

/* Its settings are its plan, "lives" and the list "stage", and count from the next start. Its events have the stage as
 * their `index`: "stage_began", "victory" and "defeat", and with `entity`, "objective_added", "objective_done",
 * "activate" and "remove". */
GAMBOL_API gambol_status gambol_mission_create(gambol_handle* mission);
/* Begins the first stage, unless the plan names an unknown entity or can never finish. Load a saved state after it. */
GAMBOL_API gambol_status gambol_mission_start(gambol_handle mission, const gambol_mission_entity* entities,
                                              size_t count, gambol_combat_events* events);
GAMBOL_API gambol_status gambol_mission_report_death(gambol_handle mission, gambol_entity entity,
                                                     gambol_combat_events* events);
GAMBOL_API gambol_status gambol_mission_report_player_death(gambol_handle mission, gambol_combat_events* events);
/* Writes up to `capacity` of the stage's objectives that still live, and to `count` how many there are. */
GAMBOL_API gambol_status gambol_mission_objectives(gambol_handle mission, gambol_entity* entities, size_t capacity,
                                                   size_t* count);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
