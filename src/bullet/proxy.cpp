#include <gambol/bullet/proxy.hpp>

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "bullet/convert.hpp"
#include "character/proxy_placement.hpp"
#include "world/proxy_table.hpp"

namespace gambol::bullet {
namespace {

using character::detail::ProxyPlacement;

/// A compound, with the capsules that it borrows.
struct ProxyShape {
    explicit ProxyShape(const mover::Parts& parts) {
        for (const Capsule& part : parts) {
            capsules.push_back(std::make_unique<btCapsuleShape>(part.radius, length(part.b - part.a)));
            compound->addChildShape(to_bullet(character::detail::capsule_pose(part)), capsules.back().get());
        }
    }

    std::vector<std::unique_ptr<btCapsuleShape>> capsules;
    std::unique_ptr<btCompoundShape> compound = std::make_unique<btCompoundShape>();
};

}  // namespace

/// A kinematic body would have no limit to its force: it would stop a lorry dead, and drive crates through walls. So
/// this is a rigid body with a mass. It is added as a plain object, which Bullet solves contacts for, but neither pulls
/// down nor moves on.
struct CharacterProxy::Contents {
    Contents(btCollisionWorld& host, const ProxyOptions& proxy, const ProxyPlacement& placement, float mass)
        : world(host), shape(placement.parts), table(gambol::detail::ProxyTable::of(&host)) {
        body = std::make_unique<btRigidBody>(mass, nullptr, shape.compound.get());
        body->setUserPointer(proxy.user_pointer);
        body->setUserIndex(proxy.user_index);
        body->setFriction(0.0f);  // The controller sees to grip.
        body->setAngularFactor(0.0f);
        body->setActivationState(DISABLE_DEACTIVATION);
        body->setWorldTransform(to_bullet(placement.pose));
        world.addCollisionObject(body.get(), proxy.filter.group, proxy.filter.mask);
    }
    Contents(const Contents&) = delete;
    Contents& operator=(const Contents&) = delete;
    ~Contents() {
        table->remove(to_body_id(*body));
        world.removeCollisionObject(body.get());
    }

    btCollisionWorld& world;
    ProxyShape shape;
    std::unique_ptr<btRigidBody> body;
    std::shared_ptr<gambol::detail::ProxyTable> table;
};

CharacterProxy::CharacterProxy(std::unique_ptr<Contents> contents) : contents_(std::move(contents)) {}
CharacterProxy::CharacterProxy(CharacterProxy&& other) noexcept = default;
CharacterProxy& CharacterProxy::operator=(CharacterProxy&& other) noexcept = default;
CharacterProxy::~CharacterProxy() = default;

Result<CharacterProxy> CharacterProxy::create(btCollisionWorld& world, const ProxyOptions& proxy,
                                              const character::Settings& settings, character::State& state) {
    const Result<ProxyPlacement> placement = character::detail::first_proxy_placement(settings, state);
    if (!placement) {
        return placement.error();
    }
    CharacterProxy made(std::make_unique<Contents>(world, proxy, *placement, settings.mass));
    made.follow(settings, state);
    return made;
}

BodyId CharacterProxy::id() const { return to_body_id(*contents_->body); }

bool CharacterProxy::follow(const character::Settings& settings, character::State& state) {
    const std::optional<ProxyPlacement> placement = character::detail::proxy_placement(settings, state);
    if (!placement) {
        return false;
    }
    btRigidBody& body = *contents_->body;
    btCollisionWorld& world = contents_->world;
    if (!contents_->table->has_parts(id(), placement->parts)) {
        // The contacts that Bullet keeps refer to the old capsules.
        world.getPairCache()->cleanProxyFromPairs(body.getBroadphaseHandle(), world.getDispatcher());
        contents_->shape = ProxyShape(placement->parts);
        body.setCollisionShape(contents_->shape.compound.get());
    }
    body.setMassProps(settings.mass, btVector3(0, 0, 0));
    body.setLinearVelocity(to_bullet(placement->velocity));
    body.setCenterOfMassTransform(to_bullet(placement->pose));
    world.updateSingleAabb(&body);
    contents_->table->place(id(), placement->pose, placement->velocity, settings.mass, placement->parts);
    state.proxy = id();
    return true;
}

}  // namespace gambol::bullet
