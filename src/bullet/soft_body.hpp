#pragma once

// A soft body has no shape to read. Its faces are in world space, so its collider's pose is the world's origin.

#include <BulletCollision/CollisionDispatch/btCollisionObject.h>

#include <gambol/world/world.hpp>

namespace gambol::bullet {

[[nodiscard]] inline bool is_soft_body(const btCollisionObject& object) {
    return object.getInternalType() == btCollisionObject::CO_SOFT_BODY;
}

/// Changes as its nodes move.
[[nodiscard]] std::uint64_t soft_body_key(const btCollisionObject& object);

/// Reports the faces that touch `box`.
void report_soft_body(const btCollisionObject& object, const Aabb& box, GeometrySink& sink);

}  // namespace gambol::bullet
