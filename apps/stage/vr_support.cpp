#include "stage/vr_support.hpp"

#ifdef GAMBOL_HAS_JOLT
#include <gambol/jolt/dynamics.hpp>

#include "stage/jolt_stage.hpp"
#endif
#ifdef GAMBOL_HAS_BULLET
#include <gambol/bullet/dynamics.hpp>

#include "stage/bullet_stage.hpp"
#endif

namespace gambol::app {

std::unique_ptr<vr::Dynamics> make_dynamics([[maybe_unused]] Stage& stage) {
#ifdef GAMBOL_HAS_JOLT
    if (stage.backend() == Backend::jolt) {
        return jolt::make_dynamics(static_cast<JoltStage&>(stage).system(), jolt_layer::moving);
    }
#endif
#ifdef GAMBOL_HAS_BULLET
    if (stage.backend() == Backend::bullet) {
        return bullet::make_dynamics(static_cast<BulletStage&>(stage).system(),
                                     static_cast<const bullet::BulletWorld&>(stage.world()));
    }
#endif
    return nullptr;
}

void apply_pushes(const vr::Player& player, Stage& stage) {
    for (const vr::Push& push : player.pushes()) {
        if (push.pose) {
            stage.teleport(push.body, *push.pose);
        }
        if (const std::optional<Collider> body = stage.world().find(push.body)) {
            const Vec3 to_center = rotate(body->pose.rotation, body->center_of_mass);
            stage.set_velocity(push.body, push.velocity - cross(push.angular_velocity, to_center),
                               push.angular_velocity);
        }
    }
}

}  // namespace gambol::app
