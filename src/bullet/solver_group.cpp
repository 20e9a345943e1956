#include "bullet/solver_group.hpp"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btConstraintSolver.h>
#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>

#include <algorithm>
#include <iterator>
#include <tuple>

#include <gambol/bullet/world.hpp>

namespace gambol::bullet {
namespace {

void add_connected(const SolverGroup& group, BodySet& set) {
    for (bool grown = true; grown;) {
        grown = false;
        const auto connect = [&](const btCollisionObject& a, const btCollisionObject& b) {
            grown = (set.contains(a) && set.add(b)) || (set.contains(b) && set.add(a)) || grown;
        };
        for (const btPersistentManifold* manifold : group.manifolds) {
            connect(*manifold->getBody0(), *manifold->getBody1());
        }
        for (const btTypedConstraint* constraint : group.constraints) {
            connect(constraint->getRigidBodyA(), constraint->getRigidBodyB());
        }
    }
}

template <class T, class Predicate> void move_if(const Predicate& wanted, std::vector<T>& from, std::vector<T>& to) {
    std::ranges::copy_if(from, std::back_inserter(to), wanted);
    std::erase_if(from, wanted);
}

}  // namespace

bool BodySet::add(const btCollisionObject& body) {
    if (body.isStaticOrKinematicObject() || contains(body)) {
        return false;
    }
    bodies_.insert(std::ranges::lower_bound(bodies_, &body), &body);
    return true;
}

bool BodySet::contains(const btCollisionObject& body) const { return std::ranges::binary_search(bodies_, &body); }

void SolverGroup::split_off(btDiscreteDynamicsWorld& system, BodySet& seeds, SolverGroup& island) {
    std::erase_if(manifolds, [](const btPersistentManifold* manifold) { return manifold->getNumContacts() == 0; });
    std::ranges::sort(manifolds, {}, [](const btPersistentManifold* manifold) {
        return std::tuple{to_body_id(*manifold->getBody0()), to_body_id(*manifold->getBody1()), manifold->m_index1a};
    });

    // The constraints take the order that they have in the world.
    std::ranges::sort(constraints);
    for (int index = 0; index < system.getNumConstraints(); ++index) {
        btTypedConstraint* constraint = system.getConstraint(index);
        if (constraint->isEnabled() && std::ranges::binary_search(constraints, constraint)) {
            island.constraints.push_back(constraint);
        }
    }
    constraints.swap(island.constraints);
    island.constraints.clear();

    add_connected(*this, seeds);
    move_if([&](const btCollisionObject* body) { return seeds.contains(*body); }, bodies, island.bodies);
    move_if(
        [&](const btPersistentManifold* manifold) {
            return seeds.contains(*manifold->getBody0()) || seeds.contains(*manifold->getBody1());
        },
        manifolds, island.manifolds);
    move_if(
        [&](const btTypedConstraint* constraint) {
            return seeds.contains(constraint->getRigidBodyA()) || seeds.contains(constraint->getRigidBodyB());
        },
        constraints, island.constraints);
}

void SolverGroup::solve(btConstraintSolver& solver, const btContactSolverInfo& info, btIDebugDraw* drawer,
                        btDispatcher* dispatcher) {
    if (!bodies.empty()) {
        solver.solveGroup(bodies.data(), static_cast<int>(bodies.size()), manifolds.data(),
                          static_cast<int>(manifolds.size()), constraints.data(), static_cast<int>(constraints.size()),
                          info, drawer, dispatcher);
    }
    bodies.clear();
    manifolds.clear();
    constraints.clear();
}

}  // namespace gambol::bullet
