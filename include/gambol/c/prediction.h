/* Predicts a client's own character ahead of its server. docs/rollback.md describes how. */

#ifndef GAMBOL_C_PREDICTION_H
#define GAMBOL_C_PREDICTION_H

#include <gambol/c/moves.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

/* Numbers the fixed steps, and wraps round. The state at a tick is the one after that tick's input. */
typedef uint32_t gambol_tick;

/* Takes over `character`, whose state is the server's at `tick`. From then on, step it only through the predictor.
 * `settings` are the predictor's, such as "history", and those under "smoothing". They cannot change later. */
GAMBOL_API gambol_status gambol_predictor_create(gambol_handle character, gambol_tick tick,
                                                 const gambol_setting* settings, size_t count,
                                                 gambol_handle* predictor);

/* Puts the world as it is at `tick`, which in a replay lies in the past. It must not call the predictor. */
typedef void (*gambol_tick_callback)(void* user, gambol_tick tick);
/* Has the predictor call `callback` before each step. A world in which nothing moves needs none. */
GAMBOL_API gambol_status gambol_predictor_on_tick(gambol_handle predictor, gambol_tick_callback callback, void* user);

/* Each event comes once, however often its tick is replayed. */
typedef struct gambol_notice {
    const char* type; /* "predicted"; "late", if only a correction raised it; or "cancelled". */
    gambol_tick tick;
    gambol_event event;
} gambol_notice;

typedef struct gambol_prediction {
    gambol_tick tick;    /* The latest that has been predicted. The character is as it is then. */
    int32_t lead;        /* Ticks since the server's last state. Stop advancing before this exceeds "history". */
    const char* verdict; /* Of a correction: "matched", "corrected", "ahead", "stale" or "too_old"; otherwise "none". */
    size_t notice_count, notices_dropped;
    gambol_notice notices[32];
} gambol_prediction;

/* Predicts the next tick, as gambol_character_step_with steps it. `modes` and `output` may be null. Act on the notices,
 * and not on the events of `output`. */
GAMBOL_API gambol_status gambol_predictor_advance(gambol_handle predictor, gambol_handle world,
                                                  const gambol_character_input* input, const gambol_modes_input* modes,
                                                  float dt, gambol_character_output* output,
                                                  gambol_prediction* prediction);
/* Takes what gambol_state_save gave for the server's character at `tick`, in whatever order it comes. If that was not
 * predicted, the ticks since are replayed from it. */
GAMBOL_API gambol_status gambol_predictor_correct(gambol_handle predictor, gambol_handle world, gambol_tick tick,
                                                  const void* bytes, size_t size, gambol_prediction* prediction);

/* An event of the server's character, and the tick whose step raised it. */
typedef struct gambol_timed_event {
    gambol_tick tick;
    gambol_event event;
} gambol_timed_event;

/* As gambol_predictor_correct, with all of the server's events since its last state that was taken, in order. Older
 * ones are ignored. The events that are delivered and not cancelled are then exactly the server's. A notice of one of
 * `events` points to that event's strings. */
GAMBOL_API gambol_status gambol_predictor_correct_with(gambol_handle predictor, gambol_handle world, gambol_tick tick,
                                                       const void* bytes, size_t size, const gambol_timed_event* events,
                                                       size_t event_count, gambol_prediction* prediction);
/* Gives the pose to draw the character at, which hides the jumps of corrections and stays out of the walls of `world`.
 * Call it once for each drawn frame, with the frame's length in seconds as `dt`. */
GAMBOL_API gambol_status gambol_predictor_drawn_pose(gambol_handle predictor, gambol_handle world, float dt,
                                                     gambol_pose* pose);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
