/* What all of the C API shares: errors, vectors, handles, settings by name and snapshots. */

#ifndef GAMBOL_C_CORE_H
#define GAMBOL_C_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(GAMBOL_BUILDING_C)
#define GAMBOL_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define GAMBOL_API __attribute__((visibility("default")))
#else
#define GAMBOL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

/* Rises when a struct or a function of this API changes, not when one is added. A binding should compare it with
 * gambol_api_version(). */
#define GAMBOL_API_VERSION 1
GAMBOL_API int gambol_api_version(void);

typedef enum gambol_status {
    GAMBOL_OK = 0,
    GAMBOL_BAD_HANDLE, /* Never made, destroyed, or of another kind. */
    GAMBOL_BAD_NAME,   /* No such setting, action or context. */
    GAMBOL_BAD_VALUE,  /* Null, not finite or out of range. */
    GAMBOL_BLOCKED,    /* There is no room for it in the world, or in a list. */
    GAMBOL_FAILED      /* Out of memory. */
} gambol_status;

/* Why this thread's last failed call failed. Valid until the thread's next failure. */
GAMBOL_API const char* gambol_last_error(void);

typedef struct gambol_vec2 {
    float x, y;
} gambol_vec2;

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

typedef struct gambol_capsule {
    gambol_vec3 a, b;
    float radius;
} gambol_capsule;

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
/* Adds an item to a list of the settings, such as "context[0].binding". The names of `settings`, of which there is at
 * least one, are those inside the item; "" is the item itself. */
GAMBOL_API gambol_status gambol_append(gambol_handle object, const char* list, const gambol_setting* settings,
                                       size_t count);

/* Reads a setting, or under "state." any part of the state. Writes up to `capacity` numbers, and to `count` how many
 * there are. A choice reads as its index. */
GAMBOL_API gambol_status gambol_get(gambol_handle object, const char* name, double* numbers, size_t capacity,
                                    size_t* count);
/* Reads a name or a choice. Sets `size` to its bytes with the terminator, and writes them unless `text` is null.
 * If `capacity` is too small it fails, but still sets `size`. */
GAMBOL_API gambol_status gambol_get_text(gambol_handle object, const char* name, char* text, size_t capacity,
                                         size_t* size);
/* Reads how many items a list has. An optional value has 0 or 1. */
GAMBOL_API gambol_status gambol_get_count(gambol_handle object, const char* name, size_t* count);

/* The name, unit and meaning of setting number `index`, as constant strings; GAMBOL_BAD_NAME past the last. */
GAMBOL_API gambol_status gambol_describe(gambol_handle object, size_t index, const char** name, const char** unit,
                                         const char** meaning);
/* The same for the fields inside a setting or a part of the state, such as "dash" or "state.body". */
GAMBOL_API gambol_status gambol_describe_in(gambol_handle object, const char* table, size_t index, const char** name,
                                            const char** unit, const char** meaning);

/* Gives an object the settings and state of another of its kind: a snapshot, or a rollback. */
GAMBOL_API gambol_status gambol_copy(gambol_handle from, gambol_handle to);
/* Of the state alone. */
GAMBOL_API gambol_status gambol_state_hash(gambol_handle object, uint64_t* hash);

/* The state of an object, without its settings, as bytes for a file or a network. Sets `size` to
 * their number, and writes them unless `bytes` is null. If `capacity` is too small it fails, but still sets `size`. */
GAMBOL_API gambol_status gambol_state_save(gambol_handle object, void* bytes, size_t capacity, size_t* size);
/* Takes such bytes from any platform and any earlier release. They need not be trusted: those that are damaged, or of
 * another kind of object, give GAMBOL_BAD_VALUE. */
GAMBOL_API gambol_status gambol_state_load(gambol_handle object, const void* bytes, size_t size);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
