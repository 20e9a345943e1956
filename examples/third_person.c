/* A third-person character from C: keys become actions, the stick follows the orbit, and an animator poses the body. */

#include <gambol.h>

#include <stdio.h>
#include <stdlib.h>

static void check(gambol_status status) {
    if (status != GAMBOL_OK) {
        fprintf(stderr, "%s\n", gambol_last_error());
        exit(1);
    }
}

static gambol_handle make_mapper(void) {
    gambol_handle mapper;
    // [map]
    check(gambol_mapper_create(&mapper));
    const gambol_setting move[] = {{"name", .text = "move"}, {"kind", .text = "axis_2d"}};
    const gambol_setting forward[] = {{"action", .text = "move"}, {"control", .text = "key_w"}, {"to", .text = "up"}};
    check(gambol_append(mapper, "action", move, 2));
    check(gambol_append(mapper, "context", &(gambol_setting){"name", .text = "ground"}, 1));
    check(gambol_append(mapper, "context[0].binding", forward, 3));
    // [/map]
    return mapper;
}

int main(void) {
    gambol_handle world, player, orbit, rig, animator;
    const gambol_shape floor = {.kind = GAMBOL_BOX, .size = {100, 1, 100}};
    check(gambol_world_create(&world));
    check(gambol_world_add(world, &floor, &(gambol_pose){.position = {0, -0.5, 0}}, NULL, NULL));
    const gambol_handle mapper = make_mapper();
    gambol_control key_w;
    check(gambol_control_named("key_w", &key_w));
    check(gambol_mapper_feed(mapper, key_w, 1, 0));

    // [frame]
    check(gambol_character_create_with(&(gambol_pose){0}, "air_jump, wall_run, parkour", &player));
    check(gambol_orbit_create(&orbit));
    check(gambol_rig_create(&(gambol_rig_description){0}, &rig)); /* The standard skeleton, of 52 joints. */
    check(gambol_animator_create(rig, &animator));

    const float dt = 1.0f / 60;
    gambol_character_output body = {0};
    gambol_orbit_output camera;
    gambol_transform pose[52];
    for (int tick = 0; tick < 120; ++tick) {
        gambol_action move;
        check(gambol_mapper_step(mapper, dt));
        check(gambol_mapper_action(mapper, "move", &move));
        check(gambol_orbit_update(orbit, world, &(gambol_orbit_input){body.pose.position}, dt, &camera));

        const gambol_vec3 way = {camera.right.x * move.value.x + camera.forward.x * move.value.y, 0,
                                 camera.right.z * move.value.x + camera.forward.z * move.value.y};
        check(gambol_character_step(player, world, &(gambol_character_input){.move = way}, dt, &body));

        gambol_animator_input act;
        check(gambol_character_animation(player, world, &act));
        check(gambol_animator_step(animator, world, &act, dt, pose, 52, NULL));
    }
    // [/frame]

    printf("the player is at z = %.2f, and the camera at z = %.2f\n", body.pose.position.z,
           camera.view.pose.position.z);
    return body.pose.position.z < -5 && camera.view.pose.position.z > body.pose.position.z + 3 ? 0 : 1;
}
