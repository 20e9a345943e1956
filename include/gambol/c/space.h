/* Other engines' axes and units. */

#ifndef GAMBOL_C_SPACE_H
#define GAMBOL_C_SPACE_H

#include <gambol/c/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

/* An engine's conventions: three unit vectors along its own axes, and its unit of length. */
typedef struct gambol_space {
    gambol_vec3 right, up, forward;
    double units_per_metre;
} gambol_space;

GAMBOL_API gambol_pose gambol_pose_from(gambol_space space, gambol_pose pose);
GAMBOL_API gambol_pose gambol_pose_to(gambol_space space, gambol_pose pose);
/* For offsets, velocities and impulses. */
GAMBOL_API gambol_vec3 gambol_vector_from(gambol_space space, gambol_vec3 vector);
GAMBOL_API gambol_vec3 gambol_vector_to(gambol_space space, gambol_vec3 vector);
/* For normals and stick directions. */
GAMBOL_API gambol_vec3 gambol_direction_from(gambol_space space, gambol_vec3 direction);
GAMBOL_API gambol_vec3 gambol_direction_to(gambol_space space, gambol_vec3 direction);
/* For angular velocities, which change sign with handedness. */
GAMBOL_API gambol_vec3 gambol_spin_from(gambol_space space, gambol_vec3 spin);
GAMBOL_API gambol_vec3 gambol_spin_to(gambol_space space, gambol_vec3 spin);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
