/* Cameras that follow volumes, the orbit, and the director that blends between cameras. */

#ifndef GAMBOL_C_CAMERA_H
#define GAMBOL_C_CAMERA_H

#include <gambol/c/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

GAMBOL_API gambol_status gambol_volume_set_create(gambol_handle* volumes);
/* Adds a camera volume to a set. Change it with gambol_configure, and remove it with gambol_destroy. */
GAMBOL_API gambol_status gambol_volume_create(gambol_handle volumes, const gambol_setting* settings, size_t count,
                                              gambol_handle* volume);
/* Makes a volume move with a body of the world, or with 0 stand still. */
GAMBOL_API gambol_status gambol_volume_attach(gambol_handle volume, gambol_body parent);

typedef struct gambol_camera_input {
    gambol_position target;
    gambol_capsule body;       /* The target's shape, in world axes from `target`. */
    gambol_vec3 up;            /* Zero means +Y. */
    float aspect;              /* Width over height; 0 means 16/9. */
    float look_right, look_up; /* Radians, for an orbit. */
    bool teleported;
} gambol_camera_input;

typedef struct gambol_view {
    gambol_pose pose; /* The camera looks along its -Z. */
    bool orthographic;
    float fov; /* Degrees along the setting "fov_axis". */
    float ortho_width, near_plane, far_plane;
    gambol_handle volume; /* The active one, or 0. */
    bool cut, blending;
} gambol_view;

GAMBOL_API gambol_status gambol_camera_create(gambol_handle* camera);
/* Once a drawn frame, with `dt` at least 0. Either of `volumes` and `world` may be 0. */
GAMBOL_API gambol_status gambol_camera_update(gambol_handle camera, gambol_handle volumes, gambol_handle world,
                                              const gambol_camera_input* input, float dt, gambol_view* view);

/* A blow or a blast. */
typedef struct gambol_shake {
    gambol_position source;
    float radius;    /* m at which nothing is felt, above 0. */
    float move;      /* m along each of the camera's axes, at most. */
    float turn;      /* Degrees about each, at most. */
    float frequency; /* Hz */
    float duration;  /* s, above 0. */
} gambol_shake;

GAMBOL_API gambol_status gambol_camera_shake(gambol_handle camera, const gambol_shake* shake);

/* The orbit ------------------------------------------------------------------------------------------------------ */

/* A third-person camera that the player swings round a target. It starts out looking along -Z. Beside the orbit's
 * settings it has "filter". */
GAMBOL_API gambol_status gambol_orbit_create(gambol_handle* orbit);
/* After a teleport: looks along `forward`, levelled against `up`, and pitched up by `pitch` radians. Zero vectors mean
 * -Z and +Y. */
GAMBOL_API gambol_status gambol_orbit_restart(gambol_handle orbit, gambol_vec3 forward, gambol_vec3 up, float pitch);

typedef struct gambol_orbit_input {
    gambol_position target;    /* The feet, as drawn. */
    gambol_vec3 up;            /* Zero means +Y. */
    float aspect;              /* Width over height; 0 means 16/9. */
    float look_right, look_up; /* Radians to turn in this update. */
    bool other_shoulder;       /* Mirrors the setting "shoulder" for as long as it is true. */
    gambol_vec3 recenter_on;   /* Unless zero, a direction to come round to now. */
} gambol_orbit_input;

typedef struct gambol_orbit_output {
    gambol_view view;
    gambol_vec3 right, forward; /* Level and of unit length. A stick moves the player along these. */
    float boom;                 /* m from the pivot to the camera. */
} gambol_orbit_output;

/* Once a drawn frame, with `dt` at least 0. */
GAMBOL_API gambol_status gambol_orbit_update(gambol_handle orbit, gambol_handle world, const gambol_orbit_input* input,
                                             float dt, gambol_orbit_output* output);

/* The director --------------------------------------------------------------------------------------------------- */

/* A camera that may go live in this frame. */
typedef struct gambol_candidate {
    uint32_t id;          /* The game's own number for it, from 1, as in the setting "blends". */
    int32_t priority;     /* The highest wins. */
    gambol_handle camera; /* A camera, an orbit or another director, which has been updated in this frame. */
    gambol_view view;     /* With 0 for `camera`, the game's own. Its lens must be filled in. */
} gambol_candidate;

typedef struct gambol_director_input {
    const gambol_candidate* cameras; /* Up to 32. With none, the view holds. */
    size_t count;
    gambol_vec3 up; /* Zero means +Y. */
} gambol_director_input;

/* Beside the director's settings it has "filter". Read the camera that is shown from "state.live". */
GAMBOL_API gambol_status gambol_director_create(gambol_handle* director);
/* Once a drawn frame, with `dt` at least 0. */
GAMBOL_API gambol_status gambol_director_update(gambol_handle director, gambol_handle world,
                                                const gambol_director_input* input, float dt, gambol_view* view);

/* What a game needs to know beside the view. */
typedef struct gambol_shot {
    float target_opacity;  /* 0..1: how opaque to draw the target. */
    gambol_vec2 crosshair; /* Where the player aims, from -1 to 1 with +Y up. */
    size_t occluder_count;
    gambol_body occluders[8]; /* What hides the target and does not move the camera. Fade these. */
} gambol_shot;

/* Of the last update of a camera, an orbit or a director. */
GAMBOL_API gambol_status gambol_camera_shot(gambol_handle camera, gambol_shot* shot);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
