/* Added modes, layered moves and root motion. docs/modes.md describes them. */

#ifndef GAMBOL_C_MOVES_H
#define GAMBOL_C_MOVES_H

#include <gambol/c/character.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

/* A character with the modes that `modes` lists, as in "dash, wall_run, parkour". One that is listed earlier is tried
 * first, and may interrupt one listed later. The modes are air_jump, crouch_slide, dash, ladder, parkour, rope_swing,
 * wall_run and zip_line, and each has its settings and state under its name, as in "dash.distance". */
GAMBOL_API gambol_status gambol_character_create_with(const gambol_pose* start, const char* modes,
                                                      gambol_handle* character);

/* A point that goes along with a body. */
typedef struct gambol_anchor {
    gambol_position point; /* In the frame of `body`. */
    gambol_body body;      /* 0 for the world. */
} gambol_anchor;

/* What some modes need beside the character's own input. A character that lacks the mode ignores its part. */
typedef struct gambol_modes_input {
    bool dash; /* True on the one step in which the button went down. */
    bool grab_rope, grab_cable;
    gambol_anchor rope_pivot;
    gambol_anchor cable_from, cable_to; /* Of a zip line. */
} gambol_modes_input;

/* As gambol_character_step. A mode's events are "move_started", "jumped_off" and "move_finished", with its name as
 * their `move`. An air jump and a dash send only the first. */
GAMBOL_API gambol_status gambol_character_step_with(gambol_handle character, gambol_handle world,
                                                    const gambol_character_input* input,
                                                    const gambol_modes_input* modes, float dt,
                                                    gambol_character_output* output);

/* The name of the added mode that holds the body, or "none", as a constant. */
GAMBOL_API gambol_status gambol_character_active_mode(gambol_handle character, const char** mode);

/* Layered moves -------------------------------------------------------------------------------------------------- */

enum {
    GAMBOL_MIX_ADD,           /* On top of all else. */
    GAMBOL_MIX_REPLACE_LEVEL, /* In place of the stick. Gravity and jumps still work. */
    GAMBOL_MIX_REPLACE_ALL    /* In place of the stick and of gravity. */
};

typedef struct gambol_layered_move {
    gambol_vec3 velocity; /* m/s in world axes, relative to what carries the body. */
    float duration;       /* s. With 0 it lasts for one step. */
    int32_t mixing;
    int32_t priority;  /* Of the moves that replace, the highest counts. */
    float fade;        /* 0..1: the fraction of `velocity` that it has lost by the end. */
    float speed_left;  /* m/s, up to 10,000, of its last velocity that the body may keep. */
    uint32_t id;       /* The game's own. Unless it is 0, a move takes the place of its namesake. */
    bool seeks_target; /* In place of `velocity`, it brings the body to `target` as the time ends. */
    gambol_anchor target;
} gambol_layered_move;

/* Starts a move with any character's next step. Gives GAMBOL_BLOCKED if four others are under way. */
GAMBOL_API gambol_status gambol_character_add_move(gambol_handle character, const gambol_layered_move* move);
/* Ends each move that has this `id`. `found` may be null. */
GAMBOL_API gambol_status gambol_character_cancel_move(gambol_handle character, uint32_t id, bool* found);

/* Root motion ---------------------------------------------------------------------------------------------------- */

/* The root of an animation at one moment, in the frame of a body that plays it. */
typedef struct gambol_root_key {
    gambol_vec3 position;
    float yaw; /* Radians to the left. */
} gambol_root_key;

/* A window in which a clip is bent, so that the body is at `target` as it closes. Windows must not overlap. */
typedef struct gambol_warp {
    float opens, closes; /* s into the clip. */
    gambol_anchor target;
    gambol_vec3 facing; /* In the frame of the target's body. Zero leaves the turn as it is. */
} gambol_warp;

typedef struct gambol_root_clip {
    const gambol_root_key* keys; /* At equal steps of time, from the first frame to the last. */
    size_t key_count;
    float duration; /* s, above 0. */
    const gambol_warp* warps;
    size_t warp_count;
} gambol_root_clip;

/* Before a step: sets the root motion and the turn of `input` to the clip's next stretch, and advances `time`, which
 * starts at 0. Once the clip is over, `input->has_root_motion` is false. */
GAMBOL_API gambol_status gambol_character_play_root_motion(gambol_handle character, gambol_handle world,
                                                           const gambol_root_clip* clip, float dt, float* time,
                                                           gambol_character_input* input);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
