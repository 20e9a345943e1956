// Times a walker on the Bullet back end against Bullet's own controller.

#include "bench/bullet/walk.hpp"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletDynamicsCommon.h>

#include "bench/characters.hpp"
#include "bullet/convert.hpp"

namespace gambol::app {
namespace {

using bullet::to_bullet;

/// Runs `btKinematicCharacterController` with our shape, step height, slope limit, gravity and jump. It keeps its other
/// defaults, except for its penetration tolerance. Only `updateAction` is timed, and not the broad phase pass that
/// feeds its ghost objects.
class BulletRunners final : public Runners {
public:
    BulletRunners(const Course& course, btCollisionWorld& world)
        : Runners(course),
          world_(&world),
          shape_(course.settings.radius, course.settings.height - 2.0f * course.settings.radius),
          walkers_(course.starts.size()) {
        world.getPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
        // Games that use this controller set this too. By default its sweeps may sink 4 cm into things.
        world.getDispatchInfo().m_allowedCcdPenetration = 0.0001f;
    }
    BulletRunners(const BulletRunners&) = delete;
    BulletRunners& operator=(const BulletRunners&) = delete;
    ~BulletRunners() override {
        for (Walker& walker : walkers_) {
            dismiss(walker);
        }
        world_->getPairCache()->setInternalGhostPairCallback(nullptr);
    }

    [[nodiscard]] Pose pose_of(std::size_t body) const override {
        const btVector3& center = walkers_[body].ghost->getWorldTransform().getOrigin();
        return {{center.x(), center.y() - 0.5 * course().settings.height, center.z()}};
    }

    [[nodiscard]] bool is_on_ground(std::size_t body) const override { return walkers_[body].controller->onGround(); }

private:
    struct Walker {
        std::unique_ptr<btPairCachingGhostObject> ghost;
        std::unique_ptr<btKinematicCharacterController> controller;
    };

    void step_body(std::size_t body) override {
        const character::Input& input = inputs()[body];
        btKinematicCharacterController& controller = *walkers_[body].controller;
        controller.setWalkDirection(to_bullet(input.move * (course().settings.walk_speed * course().dt)));
        if (input.jump && controller.canJump()) {
            controller.jump({0.0f, course().settings.jump_speed, 0.0f});
        }
        controller.updateAction(world_, course().dt);
    }

    void dismiss(Walker& walker) {
        if (walker.ghost) {
            world_->removeCollisionObject(walker.ghost.get());
        }
        walker.controller.reset();
    }

    void place(std::size_t body, const Pose& start) override {
        const character::Settings& ours = course().settings;
        Walker& walker = walkers_[body];
        dismiss(walker);
        walker.ghost = std::make_unique<btPairCachingGhostObject>();
        walker.ghost->setCollisionShape(&shape_);
        walker.ghost->setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        walker.controller = std::make_unique<btKinematicCharacterController>(walker.ghost.get(), &shape_,
                                                                             ours.step_height, btVector3{0, 1, 0});
        walker.controller->setGravity({0.0f, -ours.gravity, 0.0f});
        walker.controller->setMaxSlope(radians(ours.max_slope));
        walker.controller->setMaxPenetrationDepth(0.004f);  // The default tolerance is 0.2 m.
        // The constructor takes up to be Z and turns the ghost to suit, so the pose is set after it.
        walker.ghost->setWorldTransform(btTransform(
            btQuaternion::getIdentity(), to_bullet(to_vec3(start.position) + unit_y * (0.5f * ours.height))));
        world_->addCollisionObject(walker.ghost.get(), btBroadphaseProxy::CharacterFilter,
                                   btBroadphaseProxy::AllFilter ^ btBroadphaseProxy::CharacterFilter);
    }

    btCollisionWorld* world_;
    btGhostPairCallback ghost_pairs_;
    btCapsuleShape shape_;
    std::vector<Walker> walkers_;
};

}  // namespace

std::unique_ptr<Runners> make_bullet_runners(const Course& course, BulletStage& stage) {
    return std::make_unique<BulletRunners>(course, stage.system());
}

Result<BenchRow> bench_walk_bullet(const BenchInput& input) {
    // Each side has its own copy of the level, or we would collide with the peer's ghost objects.
    const std::unique_ptr<BulletStage> our_stage = make_bullet_stage();
    const std::unique_ptr<BulletStage> peer_stage = make_bullet_stage();
    const Result<Course> course = make_course(site_for(input.level), walking_pattern, {}, input, *our_stage);
    if (const Result<void> added = course ? add_colliders(course->site, *peer_stage) : course.error(); !added) {
        return added.error();
    }
    OurRunners ours(*course, our_stage->world());
    BulletRunners peer(*course, peer_stage->system());
    return race(*course, ours, bullet_peer_name, peer, 0.1);
}

}  // namespace gambol::app
