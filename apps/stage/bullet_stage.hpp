#pragma once

#include <gambol/bullet/world.hpp>

#include "stage/stage.hpp"

class btDiscreteDynamicsWorld;  // NOLINT(readability-identifier-naming)

namespace gambol::app {

/// A stage that exposes its Bullet world, for code that needs more than a `World`. Such code links `Bullet::Bullet`. As
/// always in Bullet, a body's centre of mass is its origin.
class BulletStage : public Stage {
public:
    [[nodiscard]] virtual btDiscreteDynamicsWorld& system() = 0;
};

[[nodiscard]] std::unique_ptr<BulletStage> make_bullet_stage();

}  // namespace gambol::app
