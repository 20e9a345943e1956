/* Turns one player's keys, buttons and sticks into actions. docs/input.md describes the maps. */

#ifndef GAMBOL_C_INPUT_H
#define GAMBOL_C_INPUT_H

#include <gambol/c/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

/* Its settings are its map, which starts empty: the lists "action" and "context", as in a bindings file. */
GAMBOL_API gambol_status gambol_mapper_create(gambol_handle* mapper);

/* A key, button or stick. The numbers may change between releases, so look each up by its name. */
typedef int32_t gambol_control;

/* `name` is as in files: "key_w", "mouse_motion", "pad_left_stick". */
GAMBOL_API gambol_status gambol_control_named(const char* name, gambol_control* control);
/* A constant, or null if there is no such control. 0 is "none". */
GAMBOL_API const char* gambol_control_name(gambol_control control);

/* Reports a control's new value, or a mouse's movement, as it comes. A button uses `x`. */
GAMBOL_API gambol_status gambol_mapper_feed(gambol_handle mapper, gambol_control control, float x, float y);
/* Lets go of one device, such as "gamepad", or with null of everything, as when the window loses focus. */
GAMBOL_API gambol_status gambol_mapper_release_all(gambol_handle mapper, const char* device);
GAMBOL_API gambol_status gambol_mapper_set_active(gambol_handle mapper, const char* context, bool active);

/* Delivers what was fed. Call it once before each fixed step, with `dt` at least 0. */
GAMBOL_API gambol_status gambol_mapper_step(gambol_handle mapper, float dt);

typedef struct gambol_action {
    const char* phase; /* A constant: "idle", "started", "ongoing", "completed" or "canceled". */
    bool down, pressed, released;
    bool triggered;     /* Its gesture happened in this step. */
    gambol_vec2 value;  /* After modifiers. A button and a 1D axis use `x`. */
    gambol_vec2 raw;    /* As the device gave it. */
    gambol_vec2 motion; /* What a mouse added since the last step. */
    float held_time;    /* s */
} gambol_action;

/* As of the last step. */
GAMBOL_API gambol_status gambol_mapper_action(gambol_handle mapper, const char* name, gambol_action* action);
/* For looking around at display rate: an action's value at this moment, and what a mouse has added since the last such
 * call. Either may be null. */
GAMBOL_API gambol_status gambol_mapper_look(gambol_handle mapper, const char* name, gambol_vec2* value,
                                            gambol_vec2* motion);
/* The device that the player used last, as a constant such as "keyboard", to choose button prompts by. */
GAMBOL_API gambol_status gambol_mapper_last_device(gambol_handle mapper, const char** device);

/* A control that the player chose. */
typedef struct gambol_capture {
    gambol_control control; /* 0 while there is none. */
    const char* from;       /* The half axis of a 2D control, such as "left"; otherwise "whole" or null. */
} gambol_capture;

/* For a rebinding menu: keeps the next press from the actions, and holds it for gambol_mapper_take_capture. */
GAMBOL_API gambol_status gambol_mapper_set_capturing(gambol_handle mapper, bool capturing);
GAMBOL_API gambol_status gambol_mapper_take_capture(gambol_handle mapper, gambol_capture* capture);
/* Gives a context's binding number `index` that control. Any other binding that was on it takes the old one. */
GAMBOL_API gambol_status gambol_mapper_rebind(gambol_handle mapper, const char* context, size_t index,
                                              const gambol_capture* capture);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
