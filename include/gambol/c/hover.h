/* Hovercraft. */

#ifndef GAMBOL_C_HOVER_H
#define GAMBOL_C_HOVER_H

#include <gambol/c/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

typedef struct gambol_craft_input {
    gambol_body body;   /* The craft's own dynamic body, in a world of the host's. */
    gambol_vec3 move;   /* World axes, of length 0..1. */
    gambol_vec3 facing; /* Zero leaves the heading to `turn`. */
    gambol_vec3 turn;   /* rad/s */
    gambol_vec3 up;     /* Zero means +Y. */
    bool jump;          /* Held; it acts once. */
} gambol_craft_input;

typedef struct gambol_craft_output {
    gambol_vec3 linear_impulse;  /* N s, through the centre of mass. */
    gambol_vec3 angular_impulse; /* N m s, world axes. */
    bool supported, landed, left_ground, jumped;
} gambol_craft_output;

/* Beside the hovercraft's settings it has "filter". */
GAMBOL_API gambol_status gambol_craft_create(gambol_handle* craft);
GAMBOL_API gambol_status gambol_craft_step(gambol_handle craft, gambol_handle world, const gambol_craft_input* input,
                                           float dt, gambol_craft_output* output);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
