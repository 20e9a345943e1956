#include <gambol/bullet/world.hpp>

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btCollisionShape.h>
#include <BulletDynamics/Dynamics/btActionInterface.h>
#include <BulletDynamics/Dynamics/btDynamicsWorld.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include <gambol/world/ray_caster.hpp>

#include "bullet/convert.hpp"
#include "bullet/shapes.hpp"
#include "bullet/soft_body.hpp"
#include "world/boxes.hpp"
#include "world/proxy_table.hpp"
#include "world/shape_frame.hpp"

namespace gambol::bullet {
namespace {

/// m. A slanting ray is cut into pieces whose boxes are about this wide, up to a number of them.
constexpr float ray_piece_width = 4.0f;
constexpr float max_ray_pieces = 256.0f;

static_assert(CollisionFilter{}.group == btBroadphaseProxy::CharacterFilter &&
              CollisionFilter{}.mask == btBroadphaseProxy::AllFilter);

using gambol::detail::ProxyTable;

bool collides(CollisionFilter own, const btBroadphaseProxy& other) {
    return (other.m_collisionFilterGroup & own.mask) != 0 && (own.group & other.m_collisionFilterMask) != 0;
}

/// Calls `visit` with each object that `filter` collides with and whose box in the broad phase touches `box`, and
/// with a serial number that tells it from earlier objects with the same id. A sweep-and-prune broad phase reuses ids,
/// but answers from a tree of its own whose ids it never reuses. The serial number is 0 for other broad phases.
template <class Visit>
void search_broad_phase(btCollisionWorld& world, CollisionFilter filter, const Aabb& box, const Visit& visit) {
    struct Callback final : btBroadphaseAabbCallback {
        Callback(CollisionFilter asking, const Visit& callback) : own(asking), visit(callback) {}

        bool process(const btBroadphaseProxy* proxy) override {
            if (collides(own, *proxy)) {
                const auto& object = *static_cast<const btCollisionObject*>(proxy->m_clientObject);
                visit(object, proxy == object.getBroadphaseHandle() ? 0U : static_cast<std::uint32_t>(proxy->getUid()));
            }
            return true;
        }

        CollisionFilter own;
        const Visit& visit;
    };
    Callback callback(filter, visit);
    world.getBroadphase()->aabbTest(to_bullet(box.min), to_bullet(box.max), callback);
}

void read_motion(const btCollisionObject& object, Collider& collider) {
    if (object.isStaticObject() && !object.isKinematicObject()) {
        return;
    }
    collider.motion = Motion::kinematic;
    const btRigidBody* body = btRigidBody::upcast(&object);
    if (body == nullptr) {
        collider.linear_velocity = from_bullet(object.getInterpolationLinearVelocity());
        collider.angular_velocity = from_bullet(object.getInterpolationAngularVelocity());
        return;
    }
    collider.linear_velocity = from_bullet(body->getLinearVelocity());
    collider.angular_velocity = from_bullet(body->getAngularVelocity());
    // What an impulse cannot move, such as a wheel that only turns, counts as kinematic.
    if (!object.isKinematicObject() && body->getInvMass() > 0 && !body->getLinearFactor().isZero()) {
        collider.motion = Motion::dynamic;
        collider.mass = static_cast<float>(1 / body->getInvMass());
        // Bullet sweeps only convex shapes.
        collider.continuous = body->getCcdMotionThreshold() > 0 && body->getCollisionShape()->isConvex();
    }
}

Aabb box_between(Vec3 start, Vec3 travel, float from, float to) {
    const Vec3 a = start + travel * from;
    const Vec3 b = start + travel * to;
    return grown({min_each(a, b), max_each(a, b)}, 1e-5f + 1e-6f * (length(start) + length(travel)));
}

/// Bullet updates its broad phase before it moves bodies, so a body that was struck in a step can end it outside its
/// box. Actions run once the bodies have moved.
class BroadPhaseUpdater final : public btActionInterface {
    void updateAction(btCollisionWorld* world, btScalar /*dt*/) override {
        btCollisionObjectArray& objects = world->getCollisionObjectArray();
        for (int index = 0; index < objects.size(); ++index) {
            if (!objects[index]->isStaticOrKinematicObject() && objects[index]->isActive()) {
                world->updateSingleAabb(objects[index]);
            }
        }
    }
    void debugDraw(btIDebugDraw* /*drawer*/) override {}
};

}  // namespace

struct BulletWorld::Caches {
    /// Bullet cannot look an object up by id. This holds where in its array each id was last seen, by the id's low
    /// bits. It is only a hint and is checked on use, so a stale one costs a search and changes no result.
    std::array<std::atomic<int>, 8192> places{};
    ShapeReader shapes;
    std::shared_ptr<const ProxyTable> proxies;

    void report(const btCollisionObject& object, const Aabb& box, GeometrySink& sink) {
        if (const ProxyTable::Entry* proxy = proxies->find(to_body_id(object))) {
            proxy->report(box, sink);
        } else if (is_soft_body(object)) {
            report_soft_body(object, box, sink);
        } else {
            shapes.report(*object.getCollisionShape(), box, sink);
        }
    }

    std::atomic<int>& place_of(BodyId body) { return places[body.value % places.size()]; }

    void remember(BodyId body, int place) {
        // Threads that only read share the cache line.
        if (place_of(body).load(std::memory_order_relaxed) != place) {
            place_of(body).store(place, std::memory_order_relaxed);
        }
    }
};

BodyId to_body_id(const btCollisionObject& object) {
    const btBroadphaseProxy* proxy = object.getBroadphaseHandle();
    return {proxy != nullptr ? static_cast<std::uint32_t>(proxy->getUid()) : 0U};
}

BulletWorld::BulletWorld(btCollisionWorld& world, CollisionFilter filter, Describe describe)
    : world_(&world), filter_(filter), describe_(std::move(describe)), caches_(std::make_unique<Caches>()) {
    caches_->proxies = ProxyTable::of(&world);
}

BulletWorld::BulletWorld(btDynamicsWorld& world, CollisionFilter filter, Describe describe)
    : BulletWorld(static_cast<btCollisionWorld&>(world), filter, std::move(describe)) {
    // It has no state and is never taken out, so the two worlds may be destroyed in either order.
    static BroadPhaseUpdater updater;
    world.removeAction(&updater);
    world.addAction(&updater);
}

BulletWorld::~BulletWorld() = default;

void BulletWorld::prepare(const btCollisionShape& shape) const { caches_->shapes.prepare(shape); }

void BulletWorld::forget_hulls() { caches_->shapes.forget_hulls(); }

btCollisionObject* BulletWorld::object_of(BodyId body) const {
    if (!body) {
        return nullptr;
    }
    const btCollisionObjectArray& objects = world_->getCollisionObjectArray();
    const int hint = caches_->place_of(body).load(std::memory_order_relaxed);
    if (hint < objects.size() && to_body_id(*objects[hint]) == body) {
        return objects[hint];
    }
    // The newest objects are the likeliest not to have been seen yet.
    for (int place = objects.size() - 1; place >= 0; --place) {
        if (to_body_id(*objects[place]) == body) {
            caches_->remember(body, place);
            return objects[place];
        }
    }
    return nullptr;
}

bool BulletWorld::read(const btCollisionObject& object, Collider& collider) const {
    const auto group = static_cast<std::uint32_t>(object.getBroadphaseHandle()->m_collisionFilterGroup);
    collider.id = to_body_id(object);
    caches_->remember(collider.id, std::max(object.getWorldArrayIndex(), 0));
    const ProxyTable::Entry* proxy = caches_->proxies->find(collider.id);
    if (proxy != nullptr) {
        proxy->describe(collider);
    } else if (is_soft_body(object)) {
        collider.motion = Motion::kinematic;
        collider.shape_key = soft_body_key(object);
    } else {
        collider.pose = from_bullet(object.getWorldTransform());
        read_motion(object, collider);
        mark_height_field(height_field_up(*object.getCollisionShape()), collider);
        collider.shape_key = shape_key_of(object);
        collider.surface_varies = static_cast<bool>(materials_);
    }
    collider.layer = static_cast<std::uint8_t>(std::countr_zero(group) % 32);
    if (proxy == nullptr) {
        collider.surface.friction = static_cast<float>(object.getFriction());
    }
    notes_.amend(collider);
    if (!object.hasContactResponse() && !is_zone(collider.surface)) {
        collider.surface.tags |= tag::trigger;
    }
    return !describe_ || describe_(object, collider);
}

template <class Visit> void BulletWorld::for_each_object(const Bounds& bounds, const Visit& visit) const {
    const Aabb box = enclosing_aabb(bounds);
    const ProxyTable& proxies = *caches_->proxies;
    search_broad_phase(*world_, filter_, box, [&](const btCollisionObject& object, std::uint32_t serial) {
        if (proxies.find(to_body_id(object)) == nullptr) {
            visit(object, serial);
        }
    });
    proxies.for_each_near(box, [&](const ProxyTable::Entry& proxy) {
        if (const btCollisionObject* object = object_of(proxy.id);
            object != nullptr && collides(filter_, *object->getBroadphaseHandle())) {
            visit(*object, 0U);
        }
    });
}

void BulletWorld::colliders(const Bounds& bounds, const QueryFilter& filter,
                            FunctionRef<void(const Collider&)> report) const {
    if (!overlaps(bounds, bounds)) {
        return;  // Inside out, or not a number.
    }
    for_each_object(bounds, [&](const btCollisionObject& object, std::uint32_t serial) {
        if (Collider collider; read(object, collider) && admits(filter, collider)) {
            collider.shape_key ^= std::uint64_t{serial} << 32U;
            report(collider);
        }
    });
}

void BulletWorld::moving_colliders(const Bounds& bounds, const QueryFilter& filter,
                                   FunctionRef<void(const Collider&)> report) const {
    if (!overlaps(bounds, bounds)) {
        return;
    }
    search_broad_phase(*world_, filter_, enclosing_aabb(bounds),
                       [&](const btCollisionObject& object, std::uint32_t /*serial*/) {
                           const bool fixed = object.isStaticObject() && !object.isKinematicObject();
                           if (Collider collider;
                               !fixed && read(object, collider) && may_tunnel(collider) && admits(filter, collider)) {
                               report(collider);
                           }
                       });
}

void BulletWorld::geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const {
    if (const btCollisionObject* object = object_of(collider.id)) {
        caches_->report(*object, local_box, sink);
    }
}

/// Bullet's own ray test keeps its stack in the broad phase, so two threads cannot run it. This asks for boxes along
/// the ray instead, the nearest first.
std::optional<Hit> BulletWorld::cast_ray(const Ray& ray, const QueryFilter& filter) const {
    if (!is_finite(ray.origin) || !is_finite(ray.travel)) {
        return std::nullopt;
    }
    const Vec3 size = abs_each(ray.travel);
    const float width = std::max(std::min(size.x, size.y), std::min(std::max(size.x, size.y), size.z));
    const auto pieces = static_cast<int>(std::clamp(std::ceil(width / ray_piece_width), 1.0f, max_ray_pieces));
    const auto fraction_at = [&](int piece) { return static_cast<float>(piece) / static_cast<float>(pieces); };

    RayCaster caster(ray);
    for (int piece = 0; piece < pieces && fraction_at(piece) <= caster.fraction(); ++piece) {
        const Bounds bounds =
            to_world({ray.origin}, box_between({}, ray.travel, fraction_at(piece), fraction_at(piece + 1)));
        for_each_object(bounds, [&](const btCollisionObject& object, std::uint32_t /*serial*/) {
            if (Collider collider; read(object, collider) && admits(filter, collider)) {
                caster.begin(collider);
                const Aabb box = box_between(caster.local_origin(), caster.local_travel(), fraction_at(piece),
                                             std::min(fraction_at(piece + 1), caster.fraction()));
                caches_->report(object, box, caster);
            }
        });
    }
    return caster.hit_in(*this);
}

std::optional<Collider> BulletWorld::find(BodyId body) const {
    const btCollisionObject* object = object_of(body);
    Collider collider;
    return object != nullptr && read(*object, collider) ? std::optional{collider} : std::nullopt;
}

Surface BulletWorld::surface_at(const Collider& collider, const Position& point) const {
    const btCollisionObject* object =
        materials_ && collider.surface_varies && is_finite(point) ? object_of(collider.id) : nullptr;
    if (object == nullptr) {
        return collider.surface;
    }
    const Piece piece = caches_->shapes.piece_near(*object->getCollisionShape(), to_local(collider.pose, point));
    return piece.shape == nullptr
               ? collider.surface
               : with_material(collider.surface, materials_({*object, *piece.shape, piece.part, piece.index}));
}

void apply(const Impulse& impulse, BulletWorld& world) {
    btCollisionObject* object = world.object_of(impulse.body);
    btRigidBody* body = object != nullptr ? btRigidBody::upcast(object) : nullptr;
    if (body != nullptr && !body->isStaticOrKinematicObject() && is_finite(impulse.impulse) &&
        is_finite(impulse.point)) {
        body->activate();
        body->applyImpulse(to_bullet(impulse.impulse), to_bullet(impulse.point) - body->getCenterOfMassPosition());
    }
}

}  // namespace gambol::bullet
