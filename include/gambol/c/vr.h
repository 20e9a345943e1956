/* The logical VR body, which needs no joints and so works in any world. docs/vr.md describes it. */

#ifndef GAMBOL_C_VR_H
#define GAMBOL_C_VR_H

#include <gambol/c/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

/* A tracked player whose play space starts at `position`, turned by `yaw` degrees. Its settings are the VR body's, and
 * "locomotion_mode" stays "logical". */
GAMBOL_API gambol_status gambol_vr_create(gambol_handle world, gambol_position position, float yaw,
                                          gambol_handle* player);

/* Adds or replaces what is known of a body, by the names of an object's traits, such as "tags". */
GAMBOL_API gambol_status gambol_vr_describe(gambol_handle player, gambol_body body, const gambol_setting* traits,
                                            size_t count);
GAMBOL_API gambol_status gambol_vr_forget(gambol_handle player, gambol_body body);

/* In the play space, whose origin is on the real floor. One that is not finite counts as lost. */
typedef struct gambol_tracked_pose {
    gambol_vec3 position;
    gambol_quat rotation;
    bool lost;
} gambol_tracked_pose;

/* Every switch is true for as long as it is held. */
typedef struct gambol_hand_controls {
    gambol_vec2 stick;
    float grip, trigger; /* 0..1 */
    bool a, b, stick_press, index_touch, thumb_touch, a_touch;
} gambol_hand_controls;

typedef struct gambol_vr_input {
    gambol_tracked_pose head, hands[2]; /* Left, then right. */
    gambol_hand_controls controls[2];   /* They work in the default layout. */
    /* Changes to the input that those make, for this step alone, by the names in its field list: "commands.respawn",
     * "commands.teleport.feet", "controls.jump", "up". A step that has some allocates. */
    const gambol_setting* changes;
    size_t change_count;
    /* s, on any steady clock: the moment that the poses are for. Give it wherever the display and the tick differ in
     * rate, or throws will be too fast. 0 takes the poses as this tick's own. */
    double time;
} gambol_vr_input;

/* Its strings are constants. gambol/vr/events.hpp says which fields each type fills. */
typedef struct gambol_vr_event {
    const char *type, *part, *button;
    int32_t hand; /* 0 is left, and 1 right. */
    int32_t index;
    gambol_body body, object;
    gambol_position point;
    gambol_vec3 vector;
    float value;
} gambol_vr_event;

/* For the host to do to a dynamic body that the player holds, pulls or walks into. */
typedef struct gambol_push {
    gambol_body body;
    gambol_vec3 velocity, angular_velocity; /* To give it. */
    bool has_pose;
    gambol_pose pose; /* Where to put it first. */
} gambol_push;

/* The rest is under "state.". */
typedef struct gambol_vr_output {
    float dt; /* s by which to step the world: the real time, times the time scale. */
    gambol_position feet;
    gambol_pose head, hands[2];
    gambol_pose play_space; /* Takes newer tracked poses into the world, to draw at display rate. */
    gambol_body held[2];
    float vignette; /* Its opacity. */
    size_t event_count, events_dropped, push_count;
    gambol_vr_event events[64];
    const gambol_push* pushes; /* Valid until the player's next call. */
} gambol_vr_output;

/* Call these two round the host's own physics step. After each, apply the pushes and read the events. */
GAMBOL_API gambol_status gambol_vr_before_physics(gambol_handle player, const gambol_vr_input* input, float dt,
                                                  gambol_vr_output* output);
GAMBOL_API gambol_status gambol_vr_after_physics(gambol_handle player, gambol_vr_output* output);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
