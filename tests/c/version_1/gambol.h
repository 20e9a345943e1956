/* Gambol's C API: worlds, characters, camera volumes and hovercraft, for any language that can call C. See docs/c.md.
 *
 * Metres, seconds, kilograms; right-handed, +Y up and -Z forward. A struct of zeros is a good default for every input,
 * and a rotation of four zeros counts as none. A call that fails changes nothing.
 *
 * Calls on different objects may run on different threads at once, and so may any number that only read one world or
 * one set of volumes, as steps do. */

#ifndef GAMBOL_H
#define GAMBOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(GAMBOL_BUILDING_C)
#define GAMBOL_API __declspec(dllexport)
#elif defined(__GNUC__)
#define GAMBOL_API __attribute__((visibility("default")))
#else
#define GAMBOL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

/* Rises when a struct or a function here changes, not when one is added. A binding should compare it with
 * gambol_api_version(). */
#define GAMBOL_API_VERSION 1
GAMBOL_API int gambol_api_version(void);

typedef enum gambol_status {
    GAMBOL_OK = 0,
    GAMBOL_BAD_HANDLE, /* Never made, destroyed, or of another kind. */
    GAMBOL_BAD_NAME,   /* No such setting. */
    GAMBOL_BAD_VALUE,  /* Null, not finite or out of range. */
    GAMBOL_BLOCKED,    /* There is no room for it in the world. */
    GAMBOL_FAILED      /* Out of memory. */
} gambol_status;

/* Why this thread's last failed call failed. Valid until the thread's next failure. */
GAMBOL_API const char* gambol_last_error(void);

typedef struct gambol_vec3 {
    float x, y, z;
} gambol_vec3;

typedef struct gambol_position {
    double x, y, z;
} gambol_position;

typedef struct gambol_quat {
    float x, y, z, w;
} gambol_quat;

typedef struct gambol_pose {
    gambol_position position;
    gambol_quat rotation;
} gambol_pose;

/* Objects and their settings ------------------------------------------------------------------------------------- */

/* Names an object. 0 is none, and no value is used twice. */
typedef uint64_t gambol_handle;

GAMBOL_API gambol_status gambol_destroy(gambol_handle object);

/* One setting, by its name in files, as in "walk_speed", "probe_filter.layers" or "blends[0].from". Give `text` for a
 * choice, a name or a list of tags, and otherwise `count` numbers: 3 for a vector, 4 for a rotation, 0 or 1 for a
 * switch, none to empty an optional value. An index just past a list's end adds an item. */
typedef struct gambol_setting {
    const char* name;
    const double* numbers;
    size_t count;
    const char* text;
} gambol_setting;

/* Makes all the changes and checks them together, or makes none. */
GAMBOL_API gambol_status gambol_configure(gambol_handle object, const gambol_setting* settings, size_t count);
GAMBOL_API gambol_status gambol_set_number(gambol_handle object, const char* name, double number);
GAMBOL_API gambol_status gambol_set_text(gambol_handle object, const char* name, const char* text);

/* Reads a setting, or under "state." any part of the state. Writes up to `capacity` numbers, and to `count` how many
 * there are. A choice reads as its index. */
GAMBOL_API gambol_status gambol_get(gambol_handle object, const char* name, double* numbers, size_t capacity,
                                    size_t* count);

/* The name, unit and meaning of setting number `index`, as constant strings; GAMBOL_BAD_NAME past the last. */
GAMBOL_API gambol_status gambol_describe(gambol_handle object, size_t index, const char** name, const char** unit,
                                         const char** meaning);

/* Gives a character, camera or craft the settings and state of another of its kind: a snapshot, or a rollback. */
GAMBOL_API gambol_status gambol_copy(gambol_handle from, gambol_handle to);
/* Of the state of a character, camera or craft. */
GAMBOL_API gambol_status gambol_state_hash(gambol_handle object, uint64_t* hash);

/* The state of a character, camera or craft, without its settings, as bytes for a file or a network. Sets `size` to
 * their number, and writes them unless `bytes` is null. If `capacity` is too small it fails, but still sets `size`. */
GAMBOL_API gambol_status gambol_state_save(gambol_handle object, void* bytes, size_t capacity, size_t* size);
/* Takes such bytes from any platform and any earlier release. They need not be trusted: those that are damaged, or of
 * another kind of object, give GAMBOL_BAD_VALUE. */
GAMBOL_API gambol_status gambol_state_load(gambol_handle object, const void* bytes, size_t size);

/* Worlds --------------------------------------------------------------------------------------------------------- */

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

/* Only from inside those callbacks. What is refused is left out of the world. */
GAMBOL_API gambol_status gambol_report_collider(const gambol_collider* collider);
/* A surface, with three corners for each triangle. */
GAMBOL_API gambol_status gambol_report_triangles(const gambol_vec3* corners, size_t triangle_count);
/* One convex solid, as all its faces: up to 512 triangles, counter-clockwise seen from outside. */
GAMBOL_API gambol_status gambol_report_convex(const gambol_vec3* corners, size_t triangle_count);
GAMBOL_API gambol_status gambol_report_box(gambol_vec3 center, gambol_quat rotation, gambol_vec3 size);
/* Around the axis from `a` to `b`. A capsule whose ends are equal is a sphere. */
GAMBOL_API gambol_status gambol_report_capsule(gambol_vec3 a, gambol_vec3 b, float radius);
GAMBOL_API gambol_status gambol_report_cylinder(gambol_vec3 a, gambol_vec3 b, float radius);

/* Characters ----------------------------------------------------------------------------------------------------- */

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
    const char* move;   /* The parkour move, as in "vault"; otherwise "none". */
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

typedef struct gambol_capsule {
    gambol_vec3 a, b;
    float radius;
} gambol_capsule;

/* Replaces the default capsule by up to 64 parts in the body's frame, or with none brings it back. Pushes the body
 * clear if they overlap something, and gives GAMBOL_BLOCKED if that fails. */
GAMBOL_API gambol_status gambol_character_set_parts(gambol_handle character, gambol_handle world,
                                                    const gambol_capsule* parts, size_t count);

/* Advances by `dt` seconds, above 0, after the world has moved. */
GAMBOL_API gambol_status gambol_character_step(gambol_handle character, gambol_handle world,
                                               const gambol_character_input* input, float dt,
                                               gambol_character_output* output);

/* Cameras -------------------------------------------------------------------------------------------------------- */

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

/* Hovercraft ----------------------------------------------------------------------------------------------------- */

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

/* Other engines' axes and units ---------------------------------------------------------------------------------- */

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
