/* A character runs at a low wall and vaults it, through the C API. */

#include <gambol.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(gambol_status status) {
    if (status != GAMBOL_OK) {
        fprintf(stderr, "%s\n", gambol_last_error());
        exit(1);
    }
}

int main(void) {
    gambol_handle world = 0;
    gambol_handle player = 0;
    check(gambol_world_create(&world));
    check(gambol_world_add(world, &(gambol_shape){.kind = GAMBOL_BOX, .size = {40, 1, 40}},
                           &(gambol_pose){.position = {0, -0.5, 0}}, NULL, NULL));
    check(gambol_world_add(world, &(gambol_shape){.kind = GAMBOL_BOX, .size = {6, 1, 0.3f}},
                           &(gambol_pose){.position = {0, 0.5, -4}}, NULL, NULL));
    // [step]
    check(gambol_character_create(&(gambol_pose){.position = {0, 0, 0}}, &player));
    check(gambol_set_number(player, "walk_speed", 5));

    gambol_character_output output;
    for (int tick = 0; tick < 120; ++tick) {
        const gambol_character_input input = {.move = {0, 0, -1}, .traverse = tick == 40};
        check(gambol_character_step(player, world, &input, 1.0f / 60, &output));
        for (size_t index = 0; index < output.event_count; ++index) {
            printf("%s (%s) at tick %d\n", output.events[index].type, output.events[index].move, tick);
        }
    }
    // [/step]
    check(gambol_destroy(player));
    check(gambol_destroy(world));

    printf("%s at z = %.2f\n", output.mode, output.pose.position.z);
    return strcmp(output.mode, "walking") == 0 && output.pose.position.z < -5 ? 0 : 1;
}
