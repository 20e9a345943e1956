#include "expect.h"

static gambol_vr_output output;

/* Returns how many events of this type came. */
static int play(gambol_handle player, const gambol_vr_input* input, int steps, const char* type) {
    int count = 0;
    for (int call = 0; call < 2 * steps; ++call) {
        OK(call % 2 == 0 ? gambol_vr_before_physics(player, input, DT, &output)
                         : gambol_vr_after_physics(player, &output));
        for (size_t index = 0; index < output.event_count; ++index) {
            count += same(output.events[index].type, type);
        }
    }
    return count;
}

void test_vr(void) {
    const gambol_handle world = floored_world();
    const gambol_body wall = add_box(world, (gambol_position){0, 2, -3.5}, (gambol_vec3){9, 4, 1}, 0);
    gambol_handle player = 0;
    gambol_handle other = 0;
    OK(gambol_vr_create(world, (gambol_position){0, 0, 0}, 0, &player));
    OK(gambol_vr_create(world, (gambol_position){0, 0, 0}, 0, &other));
    OK(gambol_vr_describe(player, wall, &(gambol_setting){"tags", .text = "grab, climb"}, 1));
    REFUSED(gambol_set_text(player, "locomotion_mode", "physical"), GAMBOL_BAD_VALUE, "logical");

    gambol_vr_input input = {.head = {{0, 1.7f, 0}}, .hands = {{{-0.25f, 1.1f, -0.3f}}, {{0.25f, 1.1f, -0.3f}}}};
    input.controls[0].stick.y = 1;
    EXPECT(play(player, &input, 180, "move_started") >= 1);
    EXPECT(output.feet.z > -3 && output.feet.z < -2.5 && output.dt == DT);
    EXPECT_NEAR(output.head.position.y, 1.7, 0.1);
    send_state(player, other);

    input.controls[0].stick.y = 0;
    input.controls[1].grip = 1;
    EXPECT(play(player, &input, 20, "grabbed") == 1 && output.held[1] == wall && output.held[0] == 0);
    input.controls[1].grip = 0;
    play(player, &input, 20, "released");

    input.changes = &(gambol_setting){"commands.teleport.feet", (double[]){5, 0, 5}, 3};
    input.change_count = 1;
    int arrivals = play(player, &input, 1, "teleported");
    input.change_count = 0;
    arrivals += play(player, &input, 120, "teleported");
    EXPECT(arrivals == 1);
    EXPECT_NEAR(output.feet.x, 5, 0.05);

    /* The same poses leave another state behind when they carry a time. */
    uint64_t untimed = 0;
    uint64_t timed = 0;
    OK(gambol_copy(player, other));
    play(other, &input, 1, "");
    input.time = 12.5;
    play(player, &input, 1, "");
    OK(gambol_state_hash(other, &untimed));
    OK(gambol_state_hash(player, &timed));
    EXPECT(timed != untimed);
    input.time = NAN;
    REFUSED(gambol_vr_before_physics(player, &input, DT, &output), GAMBOL_BAD_VALUE, "time");
}
