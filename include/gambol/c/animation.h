/* Poses a humanoid skeleton from what a character does. docs/animation.md describes how.
 *
 * A pose is an array of transforms, one for each joint of the rig. In a local pose each is relative to the joint's
 * parent, or to the character for a joint that has none. In a model pose all are in the character's frame. */

#ifndef GAMBOL_C_ANIMATION_H
#define GAMBOL_C_ANIMATION_H

#include <gambol/c/character.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

/* Scales, turns and then moves. */
typedef struct gambol_transform {
    gambol_vec3 translation;
    float scale; /* 0 means 1. */
    gambol_quat rotation;
} gambol_transform;

/* Joints are in depth-first order: each is followed by all its descendants. */
typedef struct gambol_joint {
    const char* name;
    int32_t parent; /* An index, or -1. */
    gambol_transform rest;
} gambol_joint;

typedef struct gambol_clip {
    const char* name;
    float duration;                 /* s from the first frame to the last. */
    const gambol_transform* frames; /* One local pose after another, at even intervals. */
    size_t frame_count;
} gambol_clip;

/* A role and the name of its joint, or a state and the name of its clip. */
typedef struct gambol_assignment {
    const char* key;
    const char* name;
} gambol_assignment;

/* Its arrays are copied. Roles and clips are guessed from their names, and a state that has no clip is posed by IK. */
typedef struct gambol_rig_description {
    const gambol_joint* joints; /* With none, the rig has the standard skeleton. */
    size_t joint_count;
    const gambol_clip* clips;
    size_t clip_count;
    const gambol_assignment* roles; /* Corrections to the guesses, such as {"hips", "Bip01"}. */
    size_t role_count;
    const gambol_assignment* states; /* Each state's clip, as {"run", "Take 3"}. A state may be the game's own. */
    size_t state_count;
} gambol_rig_description;

/* A rig never changes, so any number of animators may share one. */
GAMBOL_API gambol_status gambol_rig_create(const gambol_rig_description* description, gambol_handle* rig);
/* Writes up to `capacity` joints, and to `count` how many there are. Their rest pose stands 1.8 m tall on the origin
 * and faces -Z. The names last as long as the rig. */
GAMBOL_API gambol_status gambol_rig_joints(gambol_handle rig, gambol_joint* joints, size_t capacity, size_t* count);
/* The joint that has a role, such as "left_hand"; -1 for a toe that the skeleton lacks. */
GAMBOL_API gambol_status gambol_rig_role(gambol_handle rig, const char* role, int32_t* joint);

/* These two convert a whole pose of `count` joints. `from` and `to` may be the same array. */
GAMBOL_API gambol_status gambol_rig_to_local(gambol_handle rig, const gambol_transform* from, gambol_transform* to,
                                             size_t count);
GAMBOL_API gambol_status gambol_rig_to_model(gambol_handle rig, const gambol_transform* from, gambol_transform* to,
                                             size_t count);

/* Two-bone IK on a model pose: brings "left_hand", "right_hand", "left_foot" or "right_foot" to `target`, in the
 * character's frame, by `weight` (0..1). */
GAMBOL_API gambol_status gambol_rig_reach(gambol_handle rig, const char* limb, gambol_vec3 target, float weight,
                                          gambol_transform* model, size_t count);

/* Where a hand or a foot belongs. */
typedef struct gambol_hold {
    gambol_position point; /* On the surface. */
    gambol_vec3 normal;
    float weight; /* 0..1. With 0 there is no point. */
    float lift;   /* 0..1: how far off the surface it is, on its way to the next hold. */
} gambol_hold;

typedef struct gambol_animator_input {
    gambol_pose pose;     /* Where the feet are drawn. */
    gambol_vec3 velocity; /* World axes, relative to the ground. */
    bool airborne, crouched;
    bool has_progress, has_look_at;
    const char* state;             /* One of the rig's, such as "mantle". With null, the other fields choose. */
    float progress;                /* 0..1 of a timed move. */
    gambol_hold hands[2], feet[2]; /* Left, then right. */
    gambol_position look_at;
    float scale;      /* The character's height over 1.8 m; 0 means 1. */
    float fade_time;  /* s of the cross-fade to a new state; 0 means 0.18. */
    gambol_body self; /* The character's own body in the world, if it has one. */
} gambol_animator_input;

/* Fills in all of `input` from what a character is doing. Climbing costs a few casts. */
GAMBOL_API gambol_status gambol_character_animation(gambol_handle character, gambol_handle world,
                                                    gambol_animator_input* input);

typedef struct gambol_animator_output {
    const char* state; /* What is playing or fading in. It lasts as long as the rig. */
    bool footfalls[2]; /* Whether each foot came down in this step. */
} gambol_animator_output;

/* Its one setting is "filter", for the ground under the feet. gambol_copy takes it, but it has no state to save. */
GAMBOL_API gambol_status gambol_animator_create(gambol_handle rig, gambol_handle* animator);
/* After a spawn or a teleport, so that nothing fades and no foot stays behind. */
GAMBOL_API gambol_status gambol_animator_reset(gambol_handle animator);
/* Advances by `dt` seconds, at least 0, and writes the model pose of all `count` joints. `output` may be null. */
GAMBOL_API gambol_status gambol_animator_step(gambol_handle animator, gambol_handle world,
                                              const gambol_animator_input* input, float dt, gambol_transform* model,
                                              size_t count, gambol_animator_output* output);
/* In place of that, for a game that plays its own clips: fits their model pose to the ground and the holds.
 * `left_down` and `right_down` say which feet the clip has on the floor. */
GAMBOL_API gambol_status gambol_animator_fit(gambol_handle animator, gambol_handle world,
                                             const gambol_animator_input* input, bool left_down, bool right_down,
                                             float dt, gambol_transform* model, size_t count);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
