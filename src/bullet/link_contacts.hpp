#pragma once

// The contacts of links, found anew for each step. Bullet's own begin only at a touch, so a quick hand would sink into
// a wall, and they can be given a friction or turned off only through callbacks that are global.

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <gambol/bullet/world.hpp>

#include "vr/touch_log.hpp"

namespace gambol::bullet {

class LinkContacts {
public:
    LinkContacts(btDiscreteDynamicsWorld& system, const BulletWorld& world, vr::detail::TouchLog& log)
        : system_(system), world_(world), log_(log) {}

    /// Forgets the last step's, and records Bullet's own contacts of watched bodies.
    void begin_step();
    /// Finds and records all that `link` could reach within `dt`.
    void add(btRigidBody& link, float dt);

    /// For the solver, with one point in each. The link is the first body.
    [[nodiscard]] std::span<btPersistentManifold> manifolds() { return manifolds_; }
    /// Whether one of Bullet's manifolds is solved too: it has no link, or has caught a fast body that these did not.
    [[nodiscard]] bool keeps(const btPersistentManifold& manifold) const;

private:
    struct Contact {
        btCollisionObject* other = nullptr;
        vr::Touch touch{};
        bool solid = true;
    };

    void gather(btRigidBody& link, btCollisionObject& other, float dt);
    [[nodiscard]] bool is_hidden(const btRigidBody& link, std::size_t index) const;
    void add_manifold(const btRigidBody& link, const Contact& contact);
    [[nodiscard]] const vr::LinkProperties* properties_of(const btCollisionObject& object) const;
    [[nodiscard]] bool are_solid(const btCollisionObject& a, const btCollisionObject& b) const;

    btDiscreteDynamicsWorld& system_;
    const BulletWorld& world_;
    vr::detail::TouchLog& log_;
    std::vector<Contact> contacts_;  ///< Of one link, the nearest first.
    std::vector<btPersistentManifold> manifolds_;
};

}  // namespace gambol::bullet
