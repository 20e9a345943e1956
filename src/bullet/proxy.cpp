#include <gambol/bullet/proxy.hpp>

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <mutex>

#include "bullet/convert.hpp"
#include "character/proxy_hits.hpp"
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

/// Notes the dynamic bodies that approach it. Bullet asks whether two bodies may collide before it solves any contact
/// between them, a continuous one too. The contact callbacks would tell as much, but they are global and the game's.
class ProxyBody final : public btRigidBody {
public:
    ProxyBody(float mass, btCollisionShape& shape, const gambol::detail::ProxyTable& proxies)
        : btRigidBody(mass, nullptr, &shape), proxies_(proxies) {}

    /// Makes Bullet call `checkCollideWithOverride`. Removing a constraint from the body would turn that off again.
    void watch_for_hits() { m_checkCollideWith = 1; }
    [[nodiscard]] character::detail::ProxyHits& hits() { return hits_; }

    bool checkCollideWithOverride(const btCollisionObject* other) const override {
        const btRigidBody* body = btRigidBody::upcast(other);
        if (body != nullptr && !body->isStaticOrKinematicObject() && body->getInvMass() > 0 &&
            body->hasContactResponse() && proxies_.find(to_body_id(*body)) == nullptr) {
            note(*body);
        }
        return btRigidBody::checkCollideWithOverride(other);
    }

private:
    static Aabb box_at(const btRigidBody& body, const btTransform& transform) {
        btVector3 min;
        btVector3 max;
        body.getCollisionShape()->getAabb(transform, min, max);
        return {from_bullet(min), from_bullet(max)};
    }

    void note(const btRigidBody& body) const {
        // The broad phase keeps pairs for a while after they part, and a rollback does not restore those. So a body
        // counts only if the path that Bullet predicts for it in this step comes within contact range.
        const Aabb own = box_at(*this, getWorldTransform());
        const Aabb start = box_at(body, body.getWorldTransform());
        const Aabb swept = merged(start, box_at(body, body.getInterpolationWorldTransform()));
        if (!overlaps(grown(own, static_cast<float>(gContactBreakingThreshold)), swept)) {
            return;
        }
        const Vec3 nearest = min_each(max_each(center_of(own), start.min), start.max);
        const btVector3 velocity = body.getVelocityInLocalPoint(to_bullet(nearest) - body.getCenterOfMassPosition());
        const std::scoped_lock lock(hits_lock_);
        hits_.note({to_body_id(body), static_cast<float>(1 / body.getInvMass()), from_bullet(velocity),
                    static_cast<float>(body.getRestitution() * getRestitution())});
    }

    const gambol::detail::ProxyTable& proxies_;
    mutable std::mutex hits_lock_;  ///< A multithreaded world checks many pairs at once.
    mutable character::detail::ProxyHits hits_;
};

}  // namespace

/// A kinematic body would have no limit to its force: it would stop a lorry dead, and drive crates through walls. So
/// this is a rigid body with a mass. It is added as a plain object, which Bullet solves contacts for, but neither pulls
/// down nor moves on.
struct CharacterProxy::Contents {
    Contents(btCollisionWorld& host, const ProxyOptions& proxy, const ProxyPlacement& placement, float mass)
        : world(host), shape(placement.parts), table(gambol::detail::ProxyTable::of(&host)) {
        body = std::make_unique<ProxyBody>(mass, *shape.compound, *table);
        body->setUserPointer(proxy.user_pointer);
        body->setUserIndex(proxy.user_index);
        body->setFriction(0.0f);  // The controller applies friction.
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

    /// Returns whether a dynamic body hit the proxy in the last physics step.
    bool pass_on_hit(const character::Settings& settings, character::State& state) {
        const auto* placed = table->find(to_body_id(*body));
        const auto refund =
            placed != nullptr
                ? body->hits().shove(placed->velocity, from_bullet(body->getLinearVelocity()), settings, state)
                : std::nullopt;
        // The game may have destroyed the other body since the step, so it is looked up by its id.
        btCollisionObjectArray& objects = world.getCollisionObjectArray();
        for (int index = 0; refund && refund->max_impulse > 0.0f && index < objects.size(); ++index) {
            if (btRigidBody* other = btRigidBody::upcast(objects[index]);
                other != nullptr && to_body_id(*other) == refund->body.id) {
                other->applyCentralImpulse(to_bullet(refund->impulse(from_bullet(other->getLinearVelocity()))));
            }
        }
        return refund.has_value();
    }

    btCollisionWorld& world;
    ProxyShape shape;
    std::unique_ptr<ProxyBody> body;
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
    std::optional<ProxyPlacement> placement = character::detail::proxy_placement(settings, state);
    if (!placement) {
        return false;
    }
    ProxyBody& body = *contents_->body;
    btCollisionWorld& world = contents_->world;
    if (!contents_->table->has_parts(id(), placement->parts)) {
        // The contacts that Bullet keeps refer to the old capsules.
        world.getPairCache()->cleanProxyFromPairs(body.getBroadphaseHandle(), world.getDispatcher());
        contents_->shape = ProxyShape(placement->parts);
        body.setCollisionShape(contents_->shape.compound.get());
    }
    if (contents_->pass_on_hit(settings, state)) {
        placement = character::detail::proxy_placement(settings, state);
    }
    body.watch_for_hits();
    body.setMassProps(settings.mass, btVector3(0, 0, 0));
    body.setLinearVelocity(to_bullet(placement->velocity));
    body.setCenterOfMassTransform(to_bullet(placement->pose));
    world.updateSingleAabb(&body);
    contents_->table->place(id(), placement->pose, placement->velocity, settings.mass, placement->parts);
    state.proxy = id();
    return true;
}

}  // namespace gambol::bullet
