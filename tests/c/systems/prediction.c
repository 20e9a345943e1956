#include "expect.h"

#define TICKS 40
#define DELAY 6
#define SHOVED_AT 20

static void count_step(void* user, gambol_tick tick) {
    EXPECT(tick >= 1 && tick <= TICKS);
    ++*(int*)user;
}

/* The server alone jumps, and its state is corrected only once the jump is past. */
static void test_server_events(void) {
    static char packet[1 << 13];
    size_t size = 0;
    const gambol_handle world = floored_world();
    const gambol_handle server = character_with("dash", (gambol_position){0, 0, 0});
    const gambol_handle client = character_with("dash", (gambol_position){0, 0, 0});
    gambol_handle predictor = 0;
    OK(gambol_predictor_create(client, 0, NULL, 0, &predictor));

    gambol_timed_event events[8];
    size_t count = 0;
    gambol_prediction prediction;
    for (gambol_tick tick = 1; tick <= DELAY; ++tick) {
        gambol_character_output output;
        OK(gambol_character_step(server, world, &(gambol_character_input){.jump = tick == DELAY - 1}, DT, &output));
        for (size_t index = 0; index < output.event_count && count < 8; ++index) {
            events[count++] = (gambol_timed_event){tick, output.events[index]};
        }
        OK(gambol_predictor_advance(predictor, world, &(gambol_character_input){0}, NULL, DT, NULL, &prediction));
    }
    OK(gambol_state_save(server, packet, sizeof packet, &size));
    REFUSED(
        gambol_predictor_correct_with(predictor, world, DELAY, packet, size, &(gambol_timed_event){0}, 1, &prediction),
        GAMBOL_BAD_VALUE, "type");
    OK(gambol_predictor_correct_with(predictor, world, DELAY, packet, size, events, count, &prediction));
    EXPECT(prediction.notice_count == 1 && same(prediction.notices[0].type, "late"));
    EXPECT(same(prediction.notices[0].event.type, "jumped") && prediction.notices[0].tick == DELAY - 1);
}

void test_prediction(void) {
    test_server_events();

    static char packets[TICKS + 1][1 << 13];
    size_t sizes[TICKS + 1];
    const gambol_handle world = floored_world();
    const gambol_handle server = character_with("dash", (gambol_position){0, 0, 0});
    const gambol_handle client = character_with("dash", (gambol_position){0, 0, 0});
    gambol_handle predictor = 0;
    int steps = 0;
    OK(gambol_predictor_create(client, 0, NULL, 0, &predictor));
    OK(gambol_predictor_on_tick(predictor, count_step, &steps));

    gambol_prediction prediction;
    int corrections = 0;
    int jumps = 0;
    for (gambol_tick tick = 1; tick <= TICKS; ++tick) {
        const gambol_character_input input = {.move = {0, 0, -1}, .jump = tick == SHOVED_AT + 2};
        gambol_character_input on_server = input;
        on_server.knock_back.x = tick == SHOVED_AT ? 5.0f : 0.0f;
        run(server, world, on_server, 1);
        OK(gambol_state_save(server, packets[tick], sizeof packets[tick], &sizes[tick]));

        OK(gambol_predictor_advance(predictor, world, &input, NULL, DT, NULL, &prediction));
        jumps += prediction.notice_count > 0 && same(prediction.notices[0].event.type, "jumped");
        if (tick > DELAY) {
            OK(gambol_predictor_correct(predictor, world, tick - DELAY, packets[tick - DELAY], sizes[tick - DELAY],
                                        &prediction));
            EXPECT(prediction.tick == tick && prediction.lead == DELAY && prediction.notice_count == 0);
            corrections += same(prediction.verdict, "corrected");
        }
    }
    EXPECT(corrections == 1 && jumps == 1 && steps == TICKS + DELAY && hash_of(client) == hash_of(server));

    gambol_pose drawn;
    const double x = number(client, "state.body.pose.position");
    OK(gambol_predictor_drawn_pose(predictor, world, 0, &drawn));
    EXPECT(drawn.position.x < x - 0.05);
    const gambol_handle walled = floored_world();
    add_box(walled, (gambol_position){x - 0.82, 0, 0}, (gambol_vec3){1, 20, 200}, 0);
    OK(gambol_predictor_drawn_pose(predictor, walled, 0, &drawn));
    EXPECT_NEAR(drawn.position.x, x - 0.01, 0.005);
    OK(gambol_predictor_drawn_pose(predictor, world, 10, &drawn));
    EXPECT(drawn.position.x == x);

    OK(gambol_predictor_correct(predictor, world, 1, packets[1], sizes[1], &prediction));
    REFUSED(gambol_predictor_correct(predictor, world, TICKS, packets[1], 9, &prediction), GAMBOL_BAD_VALUE,
            "snapshot");
    EXPECT(same(prediction.verdict, "stale") && hash_of(client) == hash_of(server));
}
