/* Worlds: Gambol's static one, or the host's own through callbacks. */

#ifndef GAMBOL_C_WORLD_H
#define GAMBOL_C_WORLD_H

#include <gambol/c/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

/* Names a body of a world. 0 is none. */
typedef uint64_t gambol_body;

enum {
    GAMBOL_TAG_WATER = 1 << 0,
    GAMBOL_TAG_TRIGGER = 1 << 1,
    GAMBOL_TAG_GRAVITY = 1 << 2,
    GAMBOL_TAG_ONE_WAY = 1 << 3,
    GAMBOL_TAG_CLIMB = 1 << 5,
    GAMBOL_TAG_NO_CLIMB = 1 << 6,
    GAMBOL_TAG_NO_CAMERA = 1 << 9
};

typedef struct gambol_surface {
    uint64_t tags; /* The upper 32 bits are the game's own. */
    bool has_friction;
    float friction; /* 0.6 unless has_friction. */
    uint32_t material;
    uint32_t layer;      /* 0..31 */
    gambol_vec3 gravity; /* m/s^2 in the body's frame, for GAMBOL_TAG_GRAVITY. */
    float gravity_pull;  /* m/s^2 toward its origin. */
    int32_t gravity_priority;
} gambol_surface;

enum { GAMBOL_BOX, GAMBOL_SPHERE, GAMBOL_CAPSULE, GAMBOL_CYLINDER, GAMBOL_MESH, GAMBOL_CONVEX, GAMBOL_HEIGHT_FIELD };

/* Its arrays are copied. */
typedef struct gambol_shape {
    int32_t kind;
    gambol_vec3 size;          /* A box's full edge lengths. */
    float radius, height;      /* Of a sphere, capsule or cylinder; the height is tip to tip. */
    const gambol_vec3* points; /* Of a mesh or a convex hull. */
    size_t point_count;
    const uint32_t* indices; /* Three for each triangle of a mesh. */
    size_t triangle_count;
    const float* heights; /* side * side samples, row by row along +X, `spacing` apart. */
    uint32_t side;
    float spacing;
} gambol_shape;

/* A world that needs no physics engine: level geometry, zones and platforms. */
GAMBOL_API gambol_status gambol_world_create(gambol_handle* world);
/* `surface` and `body` may be null. */
GAMBOL_API gambol_status gambol_world_add(gambol_handle world, const gambol_shape* shape, const gambol_pose* pose,
                                          const gambol_surface* surface, gambol_body* body);
GAMBOL_API gambol_status gambol_world_remove(gambol_handle world, gambol_body body);
/* Puts a body at `pose`. With `dt` above 0 it is a platform that took that long to get there, and carries what stands
 * on it: call this once a tick, before the steps. With 0 it carries nothing along. */
GAMBOL_API gambol_status gambol_world_move(gambol_handle world, gambol_body body, const gambol_pose* pose, float dt);

/* What a part of a body has in place of the body's own friction and material. */
typedef struct gambol_material {
    bool has_friction, has_material;
    float friction;
    uint32_t material;
} gambol_material;

/* Its arrays are copied. */
typedef struct gambol_mesh_materials {
    const gambol_material* materials;
    size_t count;
    const uint32_t* by_triangle; /* For each triangle of the mesh, an index into `materials`. */
} gambol_mesh_materials;

/* As gambol_world_add, for a mesh whose triangles differ. */
GAMBOL_API gambol_status gambol_world_add_mesh(gambol_handle world, const gambol_shape* mesh,
                                               const gambol_mesh_materials* materials, const gambol_pose* pose,
                                               const gambol_surface* surface, gambol_body* body);

/* Changes a body of any world but a crowd. It keeps its layer and its belt, and its friction unless that is given. */
GAMBOL_API gambol_status gambol_world_set_surface(gambol_handle world, gambol_body body, const gambol_surface* surface);
/* Makes a body's surface slide at `velocity`, in m/s in its own frame, while the body stays. */
GAMBOL_API gambol_status gambol_world_set_belt(gambol_handle world, gambol_body body, gambol_vec3 velocity);
/* Over the host's own world or its Jolt system, frees what those two have noted of a body. */
GAMBOL_API gambol_status gambol_world_forget(gambol_handle world, gambol_body body);
/* The surface of a body at a point on it, such as that of a hit. `belt` may be null. */
GAMBOL_API gambol_status gambol_world_surface_at(gambol_handle world, gambol_body body, gambol_position point,
                                                 gambol_surface* surface, gambol_vec3* belt);

typedef struct gambol_hit {
    gambol_body body; /* 0 for a miss. */
    float fraction;
    gambol_position point;
    gambol_vec3 normal;
} gambol_hit;

GAMBOL_API gambol_status gambol_world_cast_ray(gambol_handle world, gambol_position origin, gambol_vec3 travel,
                                               gambol_hit* hit);

enum { GAMBOL_FIXED, GAMBOL_KINEMATIC, GAMBOL_DYNAMIC };

/* One body of the host's world, as it is now. */
typedef struct gambol_collider {
    gambol_body body;
    gambol_pose pose;
    gambol_vec3 linear_velocity;  /* m/s, of the pose's origin. */
    gambol_vec3 angular_velocity; /* rad/s, world axes. */
    int32_t motion;
    float mass;                 /* kg, above 0 if it is dynamic. */
    gambol_vec3 center_of_mass; /* In its own frame. */
    gambol_surface surface;
    uint64_t shape_key; /* Geometry is cached: change this when the geometry changes. */
    bool height_field;  /* All below its triangles counts as inside. */
} gambol_collider;

/* The host's own world. The callbacks must return normally, and may be called from each thread that steps. */
typedef struct gambol_world_callbacks {
    /* Calls gambol_report_collider once for each body whose bounds touch this box. More do no harm. */
    void (*colliders)(void* user, const gambol_position* min, const gambol_position* max);
    /* Calls the other gambol_report functions for the body's geometry in this box, all in the body's own frame. More
     * does no harm. */
    void (*geometry)(void* user, gambol_body body, const gambol_vec3* min, const gambol_vec3* max);
    /* Fills in `collider`, or returns false if the body is gone. */
    bool (*find)(void* user, gambol_body body, gambol_collider* collider);
    void* user;
} gambol_world_callbacks;

GAMBOL_API gambol_status gambol_world_create_custom(const gambol_world_callbacks* callbacks, gambol_handle* world);

/* Fills in what `body` is made of at `point`, or leaves `material` empty for the body's own. */
typedef void (*gambol_material_callback)(void* user, gambol_body body, const gambol_position* point,
                                         gambol_material* material);
/* Has such a world ask `callback`, with the `user` of its other callbacks. Null ends that. */
GAMBOL_API gambol_status gambol_world_read_materials(gambol_handle world, gambol_material_callback callback);

/* Only from inside the callbacks `colliders` and `geometry`. What is refused is left out of the world. */
GAMBOL_API gambol_status gambol_report_collider(const gambol_collider* collider);
/* A surface, with three corners for each triangle. */
GAMBOL_API gambol_status gambol_report_triangles(const gambol_vec3* corners, size_t triangle_count);
/* One convex solid, as all its faces: up to 512 triangles, counter-clockwise seen from outside. */
GAMBOL_API gambol_status gambol_report_convex(const gambol_vec3* corners, size_t triangle_count);
GAMBOL_API gambol_status gambol_report_box(gambol_vec3 center, gambol_quat rotation, gambol_vec3 size);
/* Around the axis from `a` to `b`. A capsule whose ends are equal is a sphere. */
GAMBOL_API gambol_status gambol_report_capsule(gambol_vec3 a, gambol_vec3 b, float radius);
GAMBOL_API gambol_status gambol_report_cylinder(gambol_vec3 a, gambol_vec3 b, float radius);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
