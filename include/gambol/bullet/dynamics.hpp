#pragma once

#include <memory>

#include <gambol/bullet/world.hpp>
#include <gambol/vr/dynamics.hpp>

class btDiscreteDynamicsWorld;  // NOLINT(readability-identifier-naming)

namespace gambol::bullet {

/// Links and joints in a game's own `system`, of which `world` is the view. Both must outlive the result. Links are
/// added with `filter`. Any number of players may share one.
///
/// It puts a constraint solver in front of the one that `system` has now, and puts that one back when destroyed. The
/// game's still solves every body that is not connected to a link or a joint. So `system` must have been given
/// its solver, and not left to make one, and must not be a `btMultiBodyDynamicsWorld`.
[[nodiscard]] std::unique_ptr<vr::Dynamics> make_dynamics(btDiscreteDynamicsWorld& system, const BulletWorld& world,
                                                          CollisionFilter filter = {});

}  // namespace gambol::bullet
