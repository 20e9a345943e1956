#include "expect.h"

static void bind(gambol_handle mapper, const char* action, const char* control, const char* to) {
    const gambol_setting binding[] = {{"action", .text = action}, {"control", .text = control}, {"to", .text = to}};
    OK(gambol_append(mapper, "context[0].binding", binding, COUNT(binding)));
}

static gambol_handle walking_mapper(void) {
    gambol_handle mapper = 0;
    OK(gambol_mapper_create(&mapper));
    OK(gambol_append(mapper, "action", (gambol_setting[]){{"name", .text = "move"}, {"kind", .text = "axis_2d"}}, 2));
    OK(gambol_append(mapper, "action", (gambol_setting[]){{"name", .text = "look"}, {"kind", .text = "axis_2d"}}, 2));
    OK(gambol_append(mapper, "action", &(gambol_setting){"name", .text = "jump"}, 1));
    OK(gambol_append(mapper, "context", &(gambol_setting){"name", .text = "ground"}, 1));
    bind(mapper, "jump", "key_space", "whole");
    bind(mapper, "move", "key_w", "up");
    bind(mapper, "look", "mouse_motion", "whole");
    return mapper;
}

static void feed(gambol_handle mapper, const char* name, float x) {
    gambol_control control = 0;
    OK(gambol_control_named(name, &control));
    EXPECT(same(gambol_control_name(control), name));
    OK(gambol_mapper_feed(mapper, control, x, 0));
}

static gambol_action after_a_step(gambol_handle mapper, const char* name) {
    gambol_action action;
    OK(gambol_mapper_step(mapper, DT));
    OK(gambol_mapper_action(mapper, name, &action));
    return action;
}

static void maps_controls_to_actions(void) {
    const gambol_handle mapper = walking_mapper();
    feed(mapper, "key_space", 1);
    feed(mapper, "key_space", 0);
    feed(mapper, "key_w", 1);
    const gambol_action jump = after_a_step(mapper, "jump");
    EXPECT(jump.pressed && jump.down && jump.triggered && same(jump.phase, "started"));
    EXPECT(after_a_step(mapper, "jump").released && after_a_step(mapper, "move").value.y == 1);

    gambol_handle other = 0;
    OK(gambol_mapper_create(&other));
    send_state(mapper, other);
    EXPECT(after_a_step(other, "move").value.y == 1);
    OK(gambol_mapper_release_all(other, "keyboard"));
    EXPECT(after_a_step(other, "move").value.y == 0);

    gambol_vec2 motion;
    const char* device = NULL;
    feed(mapper, "mouse_motion", 30);
    OK(gambol_mapper_look(mapper, "look", NULL, &motion));
    OK(gambol_mapper_last_device(mapper, &device));
    EXPECT(motion.x == 30 && same(device, "mouse"));
    OK(gambol_mapper_set_active(mapper, "ground", false));
    EXPECT(after_a_step(mapper, "move").value.y == 0);
}

static void rebinds_to_what_the_player_presses(void) {
    const gambol_handle mapper = walking_mapper();
    gambol_capture capture;
    OK(gambol_mapper_set_capturing(mapper, true));
    OK(gambol_mapper_take_capture(mapper, &capture));
    EXPECT(capture.control == 0);
    feed(mapper, "pad_south", 1);
    feed(mapper, "pad_south", 0);
    OK(gambol_mapper_take_capture(mapper, &capture));
    OK(gambol_mapper_rebind(mapper, "ground", 0, &capture));
    feed(mapper, "pad_south", 1);
    EXPECT(after_a_step(mapper, "jump").pressed);

    char text[10];
    size_t size = 0;
    OK(gambol_get_text(mapper, "context[0].binding[0].control", text, sizeof text, &size));
    EXPECT(same(text, "pad_south") && size == 10);
    REFUSED(gambol_get_text(mapper, "context[0].binding[2].control", text, sizeof text, &size), GAMBOL_BAD_VALUE,
            "too small");
    EXPECT(size == 13);
}

static void refuses_unknown_names(void) {
    const gambol_handle mapper = walking_mapper();
    gambol_action action;
    gambol_control control = 0;
    size_t count = 0;
    REFUSED(gambol_append(mapper, "context[0].binding", &(gambol_setting){"action", .text = "fly"}, 1),
            GAMBOL_BAD_VALUE, "fly");
    OK(gambol_get_count(mapper, "context[0].binding", &count));
    EXPECT(count == 3);
    REFUSED(gambol_mapper_action(mapper, "fly", &action), GAMBOL_BAD_NAME, "fly");
    REFUSED(gambol_mapper_set_active(mapper, "air", true), GAMBOL_BAD_NAME, "air");
    REFUSED(gambol_control_named("key_any", &control), GAMBOL_BAD_VALUE, "key_any");
    REFUSED(gambol_mapper_feed(mapper, 9999, 1, 0), GAMBOL_BAD_VALUE, "control");
    REFUSED(gambol_mapper_rebind(mapper, "ground", 3, &(gambol_capture){0}), GAMBOL_BAD_VALUE, "index");
    EXPECT(gambol_control_name(-1) == NULL);
}

void test_input(void) {
    maps_controls_to_actions();
    rebinds_to_what_the_player_presses();
    refuses_unknown_names();
}
