/* Characters and crowds. */

#ifndef GAMBOL_C_CHARACTER_H
#define GAMBOL_C_CHARACTER_H

#include <gambol/c/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

typedef struct gambol_character_input {
    gambol_vec3 move; /* World axes, of length 0..1. */
    bool jump;        /* This and traverse are true on the one step in which the button went down. */
    bool traverse;
    bool jump_held, crouch, sprint, drop_through;
    bool fly, walk; /* Switch mode. */
    bool has_turn, has_control_rotation, has_root_motion;
    gambol_vec3 turn; /* rad/s about the world axes, in place of the setting "facing". */
    gambol_quat control_rotation;
    gambol_vec3 root_motion; /* m in this step, in place of `move`. */
    gambol_vec3 up;          /* Zero means +Y. */
    gambol_vec3 knock_back;  /* m/s, added once. */
} gambol_character_input;

/* Its strings are constants, and never null. */
typedef struct gambol_event {
    const char* type;   /* As in "landed" or "move_started". */
    const char* move;   /* The parkour move or added mode, as in "vault" or "dash"; otherwise "none". */
    const char* reason; /* Why that was refused or interrupted; otherwise "none". */
    gambol_body body;
    gambol_position point;
    gambol_vec3 normal;
    float speed;
    int32_t part;
} gambol_event;

/* N s, for the host to apply to one of its dynamic bodies. */
typedef struct gambol_impulse {
    gambol_body body;
    gambol_position point;
    gambol_vec3 impulse;
} gambol_impulse;

typedef struct gambol_character_output {
    gambol_pose pose;
    gambol_vec3 velocity;
    const char* mode; /* A constant, as in "walking". */
    bool grounded;
    float height;
    float visual_offset; /* m along up. Draw the body this far from `pose`, and stairs look smooth. */
    gambol_body ground;
    size_t event_count, events_dropped, impulse_count;
    gambol_event events[32];
    gambol_impulse impulses[8];
} gambol_character_output;

/* Beside the character's and the parkour settings it has "filter". */
GAMBOL_API gambol_status gambol_character_create(const gambol_pose* start, gambol_handle* character);
GAMBOL_API gambol_status gambol_character_teleport(gambol_handle character, const gambol_pose* pose);

/* Replaces the default capsule by up to 64 parts in the body's frame, or with none brings it back. Pushes the body
 * clear if they overlap something, and gives GAMBOL_BLOCKED if that fails. */
GAMBOL_API gambol_status gambol_character_set_parts(gambol_handle character, gambol_handle world,
                                                    const gambol_capsule* parts, size_t count);

/* Advances by `dt` seconds, above 0, after the world has moved. */
GAMBOL_API gambol_status gambol_character_step(gambol_handle character, gambol_handle world,
                                               const gambol_character_input* input, float dt,
                                               gambol_character_output* output);

/* What `traverse` would start now, for a prompt. The type of `offer` is "move_started", with the hands' place as its
 * point, or else "move_refused". It changes nothing. */
GAMBOL_API gambol_status gambol_character_check_traverse(gambol_handle character, gambol_handle world,
                                                         const gambol_character_input* input, gambol_event* offer);

/* The body after one of the steps to come. */
typedef struct gambol_foreseen {
    gambol_pose pose;
    gambol_vec3 velocity;
    const char* mode;
} gambol_foreseen;

/* Fills `path` with the outcome of `count` steps, at most 65,536, in which `input` is held. The character stays as it
 * is. */
GAMBOL_API gambol_status gambol_character_predict(gambol_handle character, gambol_handle world,
                                                  const gambol_character_input* input, float dt, gambol_foreseen* path,
                                                  size_t count);

/* Crowds --------------------------------------------------------------------------------------------------------- */

/* A world that is `level` with characters in it. Those that step in it meet each other, and rays hit them. No body of
 * `level` may have the top bit of its number set. */
GAMBOL_API gambol_status gambol_crowd_create(gambol_handle level, gambol_handle* crowd);

typedef struct gambol_member {
    gambol_handle character; /* 0 leaves this place empty. */
    gambol_surface surface;  /* How it looks to filters and rays. */
} gambol_member;

/* Makes these the members, where they stand now. Call it once a tick before the steps, and after a rollback. */
GAMBOL_API gambol_status gambol_crowd_update(gambol_handle crowd, const gambol_member* members, size_t count);

/* The body that stands for `members[index]` in hits and events. */
GAMBOL_API gambol_body gambol_crowd_body(uint32_t index);
/* The index of the member that a body stands for, or -1 for a body of the level. */
GAMBOL_API int32_t gambol_crowd_member(gambol_body body);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
