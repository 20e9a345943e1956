#include "expect.h"

#define PLAYER 1
#define DRONE 2
#define TOWER 3

static gambol_combat_event items[16];
static gambol_combat_events events = {items, COUNT(items)};

/* Whether the events since the last call are these types, each followed by a space. */
static bool heard(const char* wanted) {
    char types[256] = "";
    for (size_t index = 0, used = 0; index < events.count; ++index) {
        used += (size_t)snprintf(types + used, sizeof types - used, "%s ", items[index].type);
    }
    events.count = 0;
    return same(types, wanted);
}

static void shoots_a_drone_dead(void) {
    const gambol_handle world = floored_world();
    const gambol_body drone = add_box(world, (gambol_position){0, 2, -20}, (gambol_vec3){1, 1, 1}, 0);
    gambol_handle weapon = 0;
    gambol_handle pool = 0;
    gambol_handle other_pool = 0;
    gambol_handle health = 0;
    OK(gambol_weapon_create(1, &weapon));
    OK(gambol_set_number(weapon, "projectile.damage", 150));
    OK(gambol_projectiles_create(8, &pool));
    OK(gambol_projectiles_create(2, &other_pool));
    OK(gambol_health_create(DRONE, &health));

    const gambol_position muzzle = {0, 2, 0};
    const gambol_weapon_input fire = {true, &muzzle, 1, {0, 2, -20}, .instigator = PLAYER, .style = 9};
    OK(gambol_weapon_step(weapon, pool, &fire, DT, &events));
    EXPECT(heard("fired ") && items[0].direction.z == -1);
    gambol_projectile flying;
    size_t count = 0;
    OK(gambol_projectiles_list(pool, &flying, 1, &count));
    EXPECT(count == 1 && flying.style == 9 && flying.velocity.z == -150);
    EXPECT(number(pool, "state.projectiles[0].settings.damage") == 150);
    send_state(pool, other_pool);
    for (int tick = 0; tick < 20; ++tick) {
        OK(gambol_projectiles_step(other_pool, world, 0, DT, &events));
    }
    EXPECT(heard("hit ") && items[0].body == drone && items[0].index == 9 && same(items[0].damage.type, "bullet"));
    EXPECT_NEAR(items[0].point.z, -19.5, 1e-3);

    const gambol_damage damage = items[0].damage;
    OK(gambol_health_damage(health, &damage, &events));
    EXPECT(heard("damaged died ") && items[0].lost == 100 && items[1].entity == DRONE);
    EXPECT(items[1].damage.instigator == PLAYER && number(health, "state.dead") == 1);
    OK(gambol_health_restore(health, NULL));
    OK(gambol_health_set(health, 20, NULL));
    OK(gambol_health_heal(health, 5, &events));
    EXPECT(heard("health_changed ") && items[0].ratio == 0.25f);

    gambol_combat_events one = {items, 1};
    OK(gambol_health_damage(health, &damage, &one));
    EXPECT(one.count == 1 && one.dropped == 1);
    REFUSED(gambol_health_damage(health, &(gambol_damage){1, "psychic"}, NULL), GAMBOL_BAD_VALUE, "explosion");
    REFUSED(gambol_projectiles_create(0, &pool), GAMBOL_BAD_VALUE, "pool_size");
}

static void finds_and_locks_targets_that_are_not_behind_cover(void) {
    gambol_handle targets = 0;
    gambol_handle lock = 0;
    OK(gambol_targets_create(&targets));
    OK(gambol_lock_create(&lock));
    OK(gambol_targets_set(targets, &(gambol_target){DRONE, {0, 2, -30}, 1}));
    OK(gambol_targets_set(targets, &(gambol_target){TOWER, {2, 2, -10}, 2}));
    const gambol_cone cone = {.apex = {0, 2, 0}, .half_angle = 0.5f, .range = 50};
    gambol_target found;
    size_t count = 0;
    OK(gambol_targets_closest(targets, cone.apex, 0, &found));
    EXPECT(found.entity == TOWER);
    OK(gambol_targets_most_central(targets, &cone, 0, &found));
    EXPECT(found.entity == DRONE);
    OK(gambol_targets_closest(targets, cone.apex, 4, &found));
    OK(gambol_targets_in_cone(targets, &cone, 0, NULL, 0, &count));
    EXPECT(found.entity == 0 && count == 2);

    const gambol_handle world = floored_world();
    add_box(world, (gambol_position){0, 2, -20}, (gambol_vec3){2, 4, 1}, 0);
    for (int tick = 0; tick < 120; ++tick) {
        OK(gambol_lock_step(lock, targets, world, &(gambol_lock_input){true, cone.apex}, DT, &events));
    }
    EXPECT(heard("locked ") && items[0].entity == TOWER && number(lock, "state.locks") == TOWER);
    OK(gambol_targets_remove(targets, TOWER));
    OK(gambol_lock_step(lock, targets, 0, &(gambol_lock_input){true, cone.apex}, DT, &events));
    EXPECT(same(items[0].type, "lost") && items[0].entity == TOWER);
    events.count = 0;
}

static void turns_a_turret_ahead_of_its_target(void) {
    gambol_handle turret = 0;
    gambol_position aim;
    OK(gambol_turret_create(&turret));
    OK(gambol_lead_target((gambol_position){0, 0, 0}, 50, (gambol_position){40, 0, 0}, (gambol_vec3){0, 0, 30}, &aim));
    EXPECT_NEAR(aim.z, 30, 1e-3);
    gambol_pose muzzle;
    float error = 0;
    OK(gambol_turret_step(turret, &(gambol_pose){0}, aim, DT, &muzzle, &error));
    EXPECT(error > 1);
    OK(gambol_turret_step(turret, &(gambol_pose){0}, aim, 1, &muzzle, &error));
    EXPECT_NEAR(muzzle.position.x, 0.8 * number(turret, "barrel"), 1e-3);
}

static void senses_a_pass(void) {
    gambol_handle sensor = 0;
    OK(gambol_proximity_create(&sensor));
    OK(gambol_proximity_step(sensor, (gambol_position){0, 0, 0}, (gambol_position){-9, 0, 0}, &events));
    OK(gambol_proximity_step(sensor, (gambol_position){0, 0, 0}, (gambol_position){9, 0, 0}, &events));
    EXPECT(heard("entered exited "));
}

static void plays_a_mission_through(void) {
    gambol_handle mission = 0;
    gambol_handle saved = 0;
    OK(gambol_mission_create(&mission));
    OK(gambol_mission_create(&saved));
    OK(gambol_set_number(mission, "lives", 1));
    OK(gambol_append(mission, "stage", &(gambol_setting){"destroy[0]", .text = "drone"}, 1));
    OK(gambol_append(mission, "stage", &(gambol_setting){"title", .text = "Fell the tower"}, 1));
    OK(gambol_append(mission, "stage[1].destroy", &(gambol_setting){"", .text = "tower"}, 1));
    const gambol_mission_entity entities[] = {{"drone", DRONE},
                                              {"tower", TOWER, .guarded_by = (const char*[]){"drone"}, 1}};
    REFUSED(gambol_mission_start(mission, entities, 1, &events), GAMBOL_BAD_VALUE, "tower");
    REFUSED(gambol_mission_report_death(mission, DRONE, &events), GAMBOL_BAD_VALUE, "not been started");

    OK(gambol_mission_start(mission, entities, COUNT(entities), &events));
    OK(gambol_mission_report_death(mission, DRONE, &events));
    EXPECT(heard("stage_began objective_added objective_done stage_began objective_added ") && items[4].index == 1);
    gambol_entity objective = 0;
    OK(gambol_mission_objectives(mission, &objective, 1, NULL));
    EXPECT(objective == TOWER);
    OK(gambol_copy(mission, saved));
    OK(gambol_mission_report_death(mission, TOWER, &events));
    OK(gambol_mission_report_player_death(saved, &events));
    EXPECT(heard("objective_done victory defeat "));
}

void test_combat(void) {
    shoots_a_drone_dead();
    finds_and_locks_targets_that_are_not_behind_cover();
    turns_a_turret_ahead_of_its_target();
    senses_a_pass();
    plays_a_mission_through();
}
