#pragma once

// Bullet's islands, its batches and their order depend on stale pairs in its broad phase, which no rollback restores.
// So that a replay is deterministic, the rig's island is found here from real contacts and joints, and put in order.

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <vector>

namespace gambol::bullet {

/// A set of dynamic bodies, sorted by address for look-up only.
class BodySet {
public:
    void clear() { bodies_.clear(); }
    /// Returns whether it is new. A static or kinematic body joins no set.
    bool add(const btCollisionObject& body);
    [[nodiscard]] bool contains(const btCollisionObject& body) const;

private:
    std::vector<const btCollisionObject*> bodies_;
};

/// What one call of a constraint solver is given.
struct SolverGroup {
    std::vector<btCollisionObject*> bodies;
    std::vector<btPersistentManifold*> manifolds;
    std::vector<btTypedConstraint*> constraints;

    /// Grows `seeds` by every body that contacts and constraints connect to them, and moves all that belongs to those
    /// into `island`. Both groups are left in an order that does not depend on earlier steps.
    void split_off(btDiscreteDynamicsWorld& system, BodySet& seeds, SolverGroup& island);
    /// Leaves the group empty.
    void solve(btConstraintSolver& solver, const btContactSolverInfo& info, btIDebugDraw* drawer,
               btDispatcher* dispatcher);
};

}  // namespace gambol::bullet
