/* A world over the host's own Jolt system. docs/jolt.md says what such a world sees.
 *
 * Link gambol_c_jolt in place of gambol_c: it holds the whole C API, and must be built with the host's Jolt. Make no
 * call that uses such a world while the system updates. */

#ifndef GAMBOL_C_JOLT_H
#define GAMBOL_C_JOLT_H

#include <gambol/c/character.h>
#include <gambol/c/hover.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

/* `system` is a JPH::PhysicsSystem, which must outlive the world and its proxies. The world holds what the system's own
 * filters let the object layer `layer` collide with. */
GAMBOL_API gambol_status gambol_jolt_world_create(void* system, uint32_t layer, gambol_handle* world);

/* Between a body and the value of JPH::BodyID::GetIndexAndSequenceNumber. An invalid id and 0 stand for each other. */
GAMBOL_API gambol_body gambol_jolt_body(uint32_t jolt_id);
GAMBOL_API uint32_t gambol_jolt_id(gambol_body body);

/* Applies a character's pushes, and wakes the bodies. */
GAMBOL_API gambol_status gambol_jolt_apply(gambol_handle world, const gambol_impulse* impulses, size_t count);
/* Applies what a hovercraft's step returned to its body. */
GAMBOL_API gambol_status gambol_jolt_apply_craft(gambol_handle world, gambol_body body,
                                                 const gambol_craft_output* output);

/* Fills in what a face is made of, or leaves `material` empty for the body's own. `jolt_material` is a
 * JPH::PhysicsMaterial. It may be called from each thread that steps. */
typedef void (*gambol_jolt_material_callback)(void* user, gambol_body body, const void* jolt_material,
                                              uint32_t triangle_user_data, gambol_material* material);
/* Has the world ask `callback`. Null ends that. */
GAMBOL_API gambol_status gambol_jolt_read_materials(gambol_handle world, gambol_jolt_material_callback callback,
                                                    void* user);
/* After a shape was edited in place, as by HeightFieldShape::SetHeights. */
GAMBOL_API gambol_status gambol_jolt_shape_changed(gambol_handle world, gambol_body body);

/* Gives a character a body in the system, on the object layer `layer`, for the host's rays, sensors and rigid bodies to
 * meet. gambol_destroy takes it out again. `body` may be null. */
GAMBOL_API gambol_status gambol_jolt_proxy_create(gambol_handle world, gambol_handle character, uint32_t layer,
                                                  uint64_t user_data, gambol_handle* proxy, gambol_body* body);
/* Call it each tick once all characters have stepped, and after a teleport or a rollback. */
GAMBOL_API gambol_status gambol_jolt_proxy_follow(gambol_handle proxy);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
