#include "expect.h"

static const gambol_position origin = {0, 0, 0};
static const gambol_character_input idle = {0};
static const gambol_character_input ahead = {.move = {0, 0, -1}};

static bool heard(const gambol_character_output* output, const char* type, const char* move) {
    for (size_t index = 0; index < output->event_count; ++index) {
        if (same(output->events[index].type, type) && same(output->events[index].move, move)) {
            return true;
        }
    }
    return false;
}

static bool is_in(gambol_handle character, const char* wanted) {
    const char* mode = NULL;
    OK(gambol_character_active_mode(character, &mode));
    return same(mode, wanted);
}

static void has_only_the_modes_that_it_lists(void) {
    const gambol_handle world = floored_world();
    const gambol_handle dasher = character_with("dash, air_jump", origin);
    const gambol_handle plain = character_with("", origin);
    OK(gambol_set_number(dasher, "dash.distance", 5));
    REFUSED(gambol_set_number(plain, "dash.distance", 5), GAMBOL_BAD_NAME, "dash.distance");
    REFUSED(gambol_set_number(dasher, "dash.duration", -1), GAMBOL_BAD_VALUE, "dash.duration");
    const char* name = NULL;
    OK(gambol_describe_in(dasher, "dash", 0, &name, NULL, NULL));
    EXPECT(same(name, "distance"));

    gambol_character_output output;
    const gambol_modes_input press = {.dash = true};
    OK(gambol_character_step_with(dasher, world, &idle, &press, DT, &output));
    EXPECT(heard(&output, "move_started", "dash"));
    EXPECT_NEAR(run(dasher, world, idle, 11).pose.position.z, -5, 0.05);
    OK(gambol_character_step_with(plain, world, &idle, &press, DT, &output));
    EXPECT_NEAR(run(plain, world, idle, 11).pose.position.z, 0, 1e-6);

    run(dasher, world, (gambol_character_input){.jump = true}, 1);
    run(dasher, world, idle, 20);
    output = run(dasher, world, (gambol_character_input){.jump = true}, 1);
    EXPECT(heard(&output, "move_started", "air_jump") && number(dasher, "state.air_jump.used") == 1);
    send_state(dasher, character_with("dash, air_jump", origin));
    OK(gambol_copy(dasher, plain));
    EXPECT(hash_of(plain) == hash_of(dasher) && number(plain, "dash.distance") == 5);

    gambol_handle none = 0;
    REFUSED(gambol_character_create_with(&(gambol_pose){0}, "dash glide", &none), GAMBOL_BAD_VALUE, "wall_run");
    REFUSED(gambol_character_create_with(&(gambol_pose){0}, "dash,dash", &none), GAMBOL_BAD_VALUE, "twice");
    EXPECT(none == 0);
}

static void climbs_a_ladder_and_jumps_off(void) {
    const gambol_handle world = floored_world();
    add_box(world, (gambol_position){0, 5, -2}, (gambol_vec3){1, 10, 0.2f}, GAMBOL_TAG_CLIMB);
    const gambol_handle player = character_with("ladder", origin);
    EXPECT(run(player, world, ahead, 90).pose.position.y > 2 && is_in(player, "ladder"));
    size_t holding = 0;
    OK(gambol_get_count(player, "state.holding.ladder", &holding));
    EXPECT(holding == 1);
    const gambol_character_output output = run(player, world, (gambol_character_input){.jump = true}, 1);
    EXPECT(heard(&output, "jumped_off", "ladder") && heard(&output, "move_finished", "ladder") &&
           is_in(player, "none"));
}

static void swings_and_rides_a_cable(void) {
    const gambol_handle world = floored_world();
    const gambol_modes_input rope = {.grab_rope = true, .rope_pivot = {{0, 16, -4}}};
    const gambol_modes_input cable = {.grab_cable = true, .cable_from = {{0, 12, 0}}, .cable_to = {{30, 8, 0}}};
    const gambol_handle swinger = character_with("zip_line rope_swing", (gambol_position){0, 10, 0});
    const gambol_handle rider = character_with("zip_line rope_swing", (gambol_position){0, 10, 0});
    gambol_character_output output;
    for (int step = 0; step < 3; ++step) {
        OK(gambol_character_step_with(swinger, world, &idle, &rope, DT, &output));
        OK(gambol_character_step_with(rider, world, &idle, &cable, DT, &output));
    }
    output = run(swinger, world, idle, 75);
    EXPECT(is_in(swinger, "rope_swing") && output.pose.position.z < -3 && output.pose.position.y > 7);
    output = run(rider, world, idle, 75);
    EXPECT(is_in(rider, "zip_line") && output.pose.position.x > 3 && output.pose.position.y > 7);

    const uint64_t before = hash_of(rider);
    const gambol_modes_input bad = {.grab_rope = true, .rope_pivot = {{NAN, 0, 0}}};
    REFUSED(gambol_character_step_with(rider, world, &idle, &bad, DT, &output), GAMBOL_BAD_VALUE, "rope_pivot");
    EXPECT(hash_of(rider) == before);
}

static void offers_a_vault_and_then_makes_it(void) {
    const gambol_handle world = floored_world();
    add_box(world, (gambol_position){0, 0.5, -3}, (gambol_vec3){6, 1, 0.3f}, 0);
    const gambol_handle player = character_with("parkour", origin);
    gambol_event offer;
    run(player, world, idle, 1);
    OK(gambol_character_check_traverse(player, world, &ahead, &offer));
    EXPECT(same(offer.type, "move_refused"));
    run(player, world, ahead, 40);
    OK(gambol_character_check_traverse(player, world, &ahead, &offer));
    EXPECT(same(offer.type, "move_started") && same(offer.move, "vault"));
    EXPECT_NEAR(offer.point.y, 1, 0.02);
    const gambol_character_output output =
        run(player, world, (gambol_character_input){.move = ahead.move, .traverse = true}, 1);
    EXPECT(heard(&output, "move_started", "vault") && is_in(player, "parkour"));
    REFUSED(gambol_character_check_traverse(character_with("dash", origin), world, &ahead, &offer), GAMBOL_BAD_VALUE,
            "parkour");
}

static void takes_layered_moves(void) {
    const gambol_handle world = floored_world();
    gambol_handle player = 0;
    OK(gambol_character_create(&(gambol_pose){0}, &player));
    const gambol_layered_move pull = {
        .duration = 0.5f, .mixing = GAMBOL_MIX_REPLACE_ALL, .seeks_target = true, .target = {{3, 2, 0}}};
    OK(gambol_character_add_move(player, &pull));
    const gambol_character_output output = run(player, world, idle, 30);
    EXPECT_NEAR(output.pose.position.x, 3, 0.01);
    EXPECT_NEAR(output.pose.position.y, 2, 0.01);
    run(player, world, idle, 2);

    for (uint32_t id = 1; id <= 4; ++id) {
        OK(gambol_character_add_move(player, &(gambol_layered_move){.velocity = {1, 0, 0}, .duration = 9, .id = id}));
    }
    REFUSED(gambol_character_add_move(player, &pull), GAMBOL_BLOCKED, "layered moves");
    REFUSED(gambol_character_add_move(player, &(gambol_layered_move){.fade = 2}), GAMBOL_BAD_VALUE, "fade");
    bool found = false;
    OK(gambol_character_cancel_move(player, 2, &found));
    EXPECT(found);
    EXPECT_NEAR(run(player, world, idle, 60).pose.position.x, 6, 0.02);
}

static void warps_root_motion_to_a_target(void) {
    const gambol_handle world = floored_world();
    const gambol_handle player = character_with("", origin);
    const gambol_root_key keys[] = {{{0, 0, 0}, 0}, {{0, 0, -2}, 0}};
    const gambol_warp warp = {.closes = 1, .target = {{1, 0, -3}}};
    const gambol_root_clip clip = {keys, COUNT(keys), 1, &warp, 1};
    gambol_character_input input = {0};
    gambol_character_output output = run(player, world, idle, 1);
    float time = 0;
    for (int step = 0; step < 70; ++step) {
        OK(gambol_character_play_root_motion(player, world, &clip, DT, &time, &input));
        output = run(player, world, input, 1);
    }
    EXPECT(!input.has_root_motion);
    EXPECT_NEAR(output.pose.position.x, 1, 0.02);
    EXPECT_NEAR(output.pose.position.z, -3, 0.02);
}

static void goes_where_it_was_predicted_to(void) {
    const gambol_handle world = floored_world();
    const gambol_handle player = character_with("air_jump", origin);
    run(player, world, ahead, 5);
    const uint64_t before = hash_of(player);
    const gambol_character_input leap = {.move = ahead.move, .jump = true};
    gambol_foreseen path[20];
    OK(gambol_character_predict(player, world, &leap, DT, path, COUNT(path)));
    EXPECT(hash_of(player) == before && same(path[19].mode, "falling"));
    run(player, world, leap, 1);
    const gambol_position end = run(player, world, ahead, 19).pose.position;
    EXPECT(end.y == path[19].pose.position.y && end.z == path[19].pose.position.z);
}

static void meets_the_other_members_of_a_crowd(void) {
    gambol_handle crowd = 0;
    OK(gambol_crowd_create(floored_world(), &crowd));
    gambol_member members[] = {{character_with("", (gambol_position){0, 0, -3})}, {0}, {character_with("", origin)}};
    gambol_character_output walker = {0};
    gambol_character_output other = {0};
    for (int step = 0; step < 60; ++step) {
        OK(gambol_crowd_update(crowd, members, COUNT(members)));
        other = run(members[0].character, crowd, idle, 1);
        walker = run(members[2].character, crowd, ahead, 1);
    }
    EXPECT(walker.pose.position.z < -2);
    EXPECT(walker.pose.position.z - other.pose.position.z > 1.9 * number(members[0].character, "radius"));

    gambol_hit hit;
    OK(gambol_world_cast_ray(crowd, (gambol_position){0, 1, 5}, (gambol_vec3){0, 0, -50}, &hit));
    EXPECT(hit.body == gambol_crowd_body(2) && gambol_crowd_member(hit.body) == 2 && gambol_crowd_member(1) == -1);
    members[1] = members[0];
    REFUSED(gambol_crowd_update(crowd, members, COUNT(members)), GAMBOL_BAD_VALUE, "twice");
    OK(gambol_crowd_update(crowd, members, 1));
    OK(gambol_world_cast_ray(crowd, (gambol_position){0, 1, 5}, (gambol_vec3){0, 0, -50}, &hit));
    EXPECT(hit.body == gambol_crowd_body(0));
}

void test_characters(void) {
    has_only_the_modes_that_it_lists();
    climbs_a_ladder_and_jumps_off();
    swings_and_rides_a_cable();
    offers_a_vault_and_then_makes_it();
    takes_layered_moves();
    warps_root_motion_to_a_target();
    goes_where_it_was_predicted_to();
    meets_the_other_members_of_a_crowd();
}
