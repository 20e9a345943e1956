#include "bullet/link_contacts.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <LinearMath/btAabbUtil2.h>

#include "bullet/convert.hpp"

namespace gambol::bullet {
namespace {

/// m. Bodies this near are in contact whatever their speed, since a motor may close the gap within the step.
constexpr float contact_margin = 0.02f;
/// A contact is in the plane of another if it is within this far (m), and faces the same way above this cosine.
constexpr float plane_tolerance = 0.001f;
constexpr float same_plane_cosine = 0.999f;
/// One that faces away by more than this is a wall that stands in that plane, and no seam.
constexpr float seam_cosine = 0.5f;

Position position_from(const btVector3& point) { return {point.x(), point.y(), point.z()}; }

Vec3 point_velocity(const btCollisionObject& object, const Position& point) {
    const btRigidBody* body = btRigidBody::upcast(&object);
    return body == nullptr
               ? Vec3{}
               : from_bullet(body->getVelocityInLocalPoint(to_bullet(point) - body->getCenterOfMassPosition()));
}

/// What `own` feels of `other`. `is_first` says that it is the point's body A.
vr::Touch touch_of(const btManifoldPoint& point, bool is_first, const btCollisionObject& own,
                   const btCollisionObject& other) {
    const Position place = position_from(is_first ? point.m_positionWorldOnB : point.m_positionWorldOnA);
    const Vec3 normal = from_bullet(point.m_normalWorldOnB) * (is_first ? 1.0f : -1.0f);
    return {to_body_id(other), place, normal, static_cast<float>(point.getDistance()),
            dot(normal, point_velocity(other, place) - point_velocity(own, place))};
}

struct NearObjects final : btBroadphaseAabbCallback {
    explicit NearObjects(FunctionRef<void(btCollisionObject&)> callback) : visit(callback) {}

    bool process(const btBroadphaseProxy* proxy) override {
        visit(*static_cast<btCollisionObject*>(proxy->m_clientObject));
        return true;
    }

    FunctionRef<void(btCollisionObject&)> visit;
};

struct NearPoints final : btCollisionWorld::ContactResultCallback {
    using Visit = FunctionRef<void(const btManifoldPoint& point, const btCollisionObject& first)>;

    NearPoints(float reach, Visit callback) : visit(callback) { m_closestDistanceThreshold = reach; }

    btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* first, int /*part*/, int /*index*/,
                             const btCollisionObjectWrapper* /*second*/, int /*second_part*/,
                             int /*second_index*/) override {
        visit(point, *first->getCollisionObject());
        return 0;
    }

    Visit visit;
};

bool is_ball(const btCollisionObject& object) {
    return object.getCollisionShape()->getShapeType() == SPHERE_SHAPE_PROXYTYPE;
}

}  // namespace

void LinkContacts::begin_step() {
    manifolds_.clear();
    btDispatcher& dispatcher = *system_.getDispatcher();
    for (int index = 0; index < dispatcher.getNumManifolds(); ++index) {
        const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(index);
        for (const bool is_first : {true, false}) {
            const btCollisionObject& own = *(is_first ? manifold.getBody0() : manifold.getBody1());
            const btCollisionObject& other = *(is_first ? manifold.getBody1() : manifold.getBody0());
            vr::detail::TouchLog::Entry* entry = log_.find(to_body_id(own));
            if (entry == nullptr || entry->is_link || properties_of(other) != nullptr || !other.hasContactResponse()) {
                continue;
            }
            for (int point = 0; point < manifold.getNumContacts(); ++point) {
                entry->add(touch_of(manifold.getContactPoint(point), is_first, own, other));
            }
        }
    }
}

void LinkContacts::add(btRigidBody& link, float dt) {
    btVector3 low;
    btVector3 high;
    link.getAabb(low, high);
    const btVector3 reach = to_bullet(splat(contact_margin + length(from_bullet(link.getLinearVelocity())) * dt));
    contacts_.clear();
    // The broad phase pads its boxes by amounts that depend on earlier steps, which a replay must not notice.
    const auto visit = [&](btCollisionObject& other) {
        const btBroadphaseProxy& proxy = *other.getBroadphaseHandle();
        if (TestAabbAgainstAabb2(low - reach, high + reach, proxy.m_aabbMin, proxy.m_aabbMax)) {
            gather(link, other, dt);
        }
    };
    NearObjects near(visit);
    system_.getBroadphase()->aabbTest(low - reach, high + reach, near);
    std::ranges::sort(contacts_, vr::detail::TouchLog::comes_before, &Contact::touch);

    const BodyId id = to_body_id(link);
    for (std::size_t index = 0; index < contacts_.size(); ++index) {
        if (is_hidden(link, index)) {
            continue;
        }
        const Contact& contact = contacts_[index];
        const vr::Touch& touch = contact.touch;
        vr::detail::TouchLog::Entry* other = log_.find(touch.other);
        if (touch.gap < std::max(contact_margin, touch.speed * dt)) {
            log_.find(id)->add(touch);
            if (other != nullptr && !other->is_link) {
                other->add({id, touch.point, -touch.normal, touch.gap, touch.speed});
            }
        }
        // The links of two players find each other, and only one of them need push.
        if (contact.solid && (other == nullptr || !other->is_link || id < touch.other)) {
            add_manifold(link, contact);
        }
    }
}

void LinkContacts::gather(btRigidBody& link, btCollisionObject& other, float dt) {
    if (&other == &link || !other.hasContactResponse() || other.getInternalType() == btCollisionObject::CO_SOFT_BODY ||
        !system_.getPairCache()->needsBroadphaseCollision(link.getBroadphaseHandle(), other.getBroadphaseHandle()) ||
        !system_.getDispatcher()->needsCollision(&link, &other)) {
        return;
    }
    const Position center = position_from(link.getCenterOfMassPosition());
    const float speed = length(point_velocity(other, center) - point_velocity(link, center));
    const bool solid = are_solid(link, other);
    const auto visit = [&](const btManifoldPoint& point, const btCollisionObject& first) {
        vr::Touch touch = touch_of(point, &first == &link, link, other);
        if (is_ball(link)) {
            // Bullet may tip a shape to find more points, and any but this one would set a ball rolling.
            const auto radius = static_cast<float>(static_cast<btSphereShape*>(link.getCollisionShape())->getRadius());
            touch.point = center - touch.normal * (radius + touch.gap);
        }
        if (touch.gap < contact_margin + std::max(touch.speed, 0.0f) * dt) {
            contacts_.push_back({&other, touch, solid});
        }
    };
    NearPoints points(contact_margin + speed * dt, visit);
    system_.contactPairTest(&link, &other, points);
}

/// Whether a nearer contact stands for this one, as a floor does for the seams that lie in it.
bool LinkContacts::is_hidden(const btRigidBody& link, std::size_t index) const {
    const Contact& contact = contacts_[index];
    // A shape that can tip needs all of its points on a face.
    const bool tips = !is_ball(link) && !link.getInvInertiaDiagLocal().isZero();
    return std::ranges::any_of(std::span(contacts_).first(index), [&](const Contact& nearer) {
        const bool same_ground = nearer.other == contact.other ||
                                 (nearer.other->isStaticObject() && contact.other->isStaticObject() && nearer.solid);
        const float cosine = dot(contact.touch.normal, nearer.touch.normal);
        return same_ground && !(tips && cosine > same_plane_cosine) && cosine > seam_cosine &&
               dot(contact.touch.point - nearer.touch.point, nearer.touch.normal) < plane_tolerance;
    });
}

void LinkContacts::add_manifold(const btRigidBody& link, const Contact& contact) {
    const vr::Touch& touch = contact.touch;
    const std::optional<Collider> other = world_.find(touch.other);
    const float friction = other ? other->surface.friction : static_cast<float>(contact.other->getFriction());
    btManifoldPoint point({0, 0, 0}, {0, 0, 0}, to_bullet(touch.normal), touch.gap);
    point.m_positionWorldOnB = to_bullet(touch.point);
    point.m_positionWorldOnA = to_bullet(touch.point + touch.normal * touch.gap);
    point.m_combinedFriction = vr::detail::friction_of(*properties_of(link), friction, touch.normal);
    btPersistentManifold& manifold = manifolds_.emplace_back(&link, contact.other, 0, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
    manifold.addManifoldPoint(point, true);
}

bool LinkContacts::keeps(const btPersistentManifold& manifold) const {
    const btCollisionObject* a = manifold.getBody0();
    const btCollisionObject* b = manifold.getBody1();
    if (properties_of(*a) == nullptr && properties_of(*b) == nullptr) {
        return true;
    }
    const auto is_same_pair = [&](const btPersistentManifold& own) {
        return (own.getBody0() == a && own.getBody1() == b) || (own.getBody0() == b && own.getBody1() == a);
    };
    return !a->isStaticOrKinematicObject() && !b->isStaticOrKinematicObject() && are_solid(*a, *b) &&
           std::ranges::none_of(manifolds_, is_same_pair);
}

const vr::LinkProperties* LinkContacts::properties_of(const btCollisionObject& object) const {
    const vr::detail::TouchLog::Entry* entry = log_.find(to_body_id(object));
    return entry != nullptr && entry->is_link ? &entry->properties : nullptr;
}

bool LinkContacts::are_solid(const btCollisionObject& a, const btCollisionObject& b) const {
    const auto passes = [&](const btCollisionObject& own, const btCollisionObject& other) {
        const vr::LinkProperties* link = properties_of(own);
        return link != nullptr && vr::detail::passes(*link, to_body_id(other));
    };
    return !passes(a, b) && !passes(b, a);
}

}  // namespace gambol::bullet
