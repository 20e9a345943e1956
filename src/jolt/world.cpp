#include <gambol/jolt/world.hpp>

#include "jolt/convert.hpp"

#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhase.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterMask.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <bit>

#include "jolt/faces.hpp"
#include "jolt/shape_keys.hpp"
#include "jolt/shapes.hpp"
#include "world/boxes.hpp"
#include "world/proxy_table.hpp"
#include "world/shape_frame.hpp"

namespace gambol::jolt {
namespace {

const JPH::Body* body_in(const JPH::PhysicsSystem& system, const JPH::BodyID& id) {
    const JPH::Body* body = id.IsInvalid() ? nullptr : system.GetBodyLockInterfaceNoLock().TryGetBody(id);
    return body != nullptr && body->IsInBroadPhase() ? body : nullptr;
}

/// What the broad phase would say of a body that is reached some other way.
bool collides(const JPH::PhysicsSystem& system, JPH::ObjectLayer layer, const JPH::Body& body) {
    return system.GetDefaultLayerFilter(layer).ShouldCollide(body.GetObjectLayer()) &&
           system.GetDefaultBroadPhaseLayerFilter(layer).ShouldCollide(body.GetBroadPhaseLayer());
}

/// Hands `visit` each body that the broad phase finds. `Base` is one of Jolt's collectors.
template <class Base, class Visit> struct Collector final : Base {
    Collector(const JPH::PhysicsSystem& searched, const Visit& callback) : system(searched), visit(callback) {}

    void AddHit(const typename Base::ResultType& hit) override {
        if constexpr (std::is_same_v<Base, JPH::CollideShapeBodyCollector>) {
            if (const JPH::Body* body = body_in(system, hit)) {
                visit(*body);
            }
        } else if (const JPH::Body* body = body_in(system, hit.mBodyID)) {
            // A little over, so that a body that ties with the best is still seen.
            this->UpdateEarlyOutFraction(std::min(visit(*body) + 1e-5f, this->GetEarlyOutFraction()));
        }
    }

    const JPH::PhysicsSystem& system;
    const Visit& visit;
};

/// Calls `visit` with each body that `layer` collides with and whose bounds `box` may touch as it moves by `travel`.
/// `visit` returns the fraction of the travel beyond which nothing more is wanted.
template <class Visit>
void sweep_box(const JPH::PhysicsSystem& system, JPH::ObjectLayer layer, const JPH::AABox& box, JPH::Vec3Arg travel,
               const Visit& visit) {
    Collector<JPH::CastShapeBodyCollector, Visit> collector(system, visit);
    // The broad phase's other queries all take one lock, which threads stepping side by side would fight over.
    const auto& broad_phase = static_cast<const JPH::BroadPhase&>(system.GetBroadPhaseQuery());
    broad_phase.CastAABoxNoLock({box, travel}, collector, system.GetDefaultBroadPhaseLayerFilter(layer),
                                system.GetDefaultLayerFilter(layer));
}

/// The same for a box that stands still. It takes the broad phase's shared lock, but is quicker than a sweep, which
/// sorts the nodes at every level.
template <class Visit>
void search_box(const JPH::PhysicsSystem& system, JPH::ObjectLayer layer, const JPH::AABox& box, const Visit& visit) {
    Collector<JPH::CollideShapeBodyCollector, Visit> collector(system, visit);
    system.GetBroadPhaseQuery().CollideAABox(box, collector, system.GetDefaultBroadPhaseLayerFilter(layer),
                                             system.GetDefaultLayerFilter(layer));
}

/// As `enclosing_aabb`, in Jolt's vectors.
JPH::AABox enclosing_box(const Bounds& bounds) {
    const JPH::Vec3 far = JPH::Vec3::sReplicate(1e30f);
    const JPH::Vec3 min = JPH::Vec3::sMax(to_jolt(to_vec3(bounds.min)), -far);
    const JPH::Vec3 max = JPH::Vec3::sMin(to_jolt(to_vec3(bounds.max)), far);
    return {min - min.Abs() * 2.5e-7f, max + max.Abs() * 2.5e-7f};
}

/// Jolt does not say which filter a system has. But only a layer that packs a group and a mask fills both its halves.
std::uint8_t layer_of(JPH::ObjectLayer layer) {
    using Masks = JPH::ObjectLayerPairFilterMask;
    constexpr JPH::ObjectLayer last = 31;
    const bool packed = Masks::sGetMask(layer) != 0 && Masks::sGetGroup(layer) != 0;
    return static_cast<std::uint8_t>(packed ? std::countr_zero(Masks::sGetGroup(layer)) : std::min(layer, last));
}

using gambol::detail::ProxyTable;

/// Calls `visit` with the body of each proxy that `layer` collides with and whose character stands in `box`.
template <class Visit>
void for_each_proxy(const JPH::PhysicsSystem& system, JPH::ObjectLayer layer, const ProxyTable& proxies,
                    const Aabb& box, const Visit& visit) {
    proxies.for_each_near(box, [&](const ProxyTable::Entry& proxy) {
        const JPH::Body* body = body_in(system, to_jolt_id(proxy.id));
        if (body != nullptr && collides(system, layer, *body)) {
            visit(*body, proxy);
        }
    });
}

void read_pose_and_motion(const JPH::Body& body, Collider& collider) {
    const JPH::Vec3 center = body.GetShape()->GetCenterOfMass();
    collider.center_of_mass = from_jolt(center);
    collider.pose.rotation = from_jolt(body.GetRotation());
    const Vec3 to_center =
        center == JPH::Vec3::sZero() ? Vec3{} : rotate(collider.pose.rotation, collider.center_of_mass);
    collider.pose.position = position_from_jolt(body.GetCenterOfMassPosition()) - to_center;
    if (!body.IsStatic()) {
        collider.angular_velocity = from_jolt(body.GetAngularVelocity());
        collider.linear_velocity = from_jolt(body.GetLinearVelocity()) - cross(collider.angular_velocity, to_center);
        // What an impulse cannot move, such as a soft body or a wheel that only turns, counts as kinematic.
        const bool is_dynamic = body.IsDynamic() && body.IsRigidBody();
        const float inverse_mass = is_dynamic ? body.GetMotionProperties()->GetInverseMass() : 0.0f;
        collider.motion = inverse_mass > 0.0f ? Motion::dynamic : Motion::kinematic;
        collider.mass = inverse_mass > 0.0f ? 1.0f / inverse_mass : 0.0f;
        collider.continuous =
            is_dynamic && body.GetMotionProperties()->GetMotionQuality() == JPH::EMotionQuality::LinearCast;
    }
}

}  // namespace

BodyId to_body_id(const JPH::BodyID& id) { return {id.GetIndexAndSequenceNumber() + 1U}; }

JPH::BodyID to_jolt_id(BodyId body) {
    return body.value <= JPH::BodyID::cBroadPhaseBit ? JPH::BodyID(static_cast<JPH::uint32>(body.value) - 1U)
                                                     : JPH::BodyID();
}

JoltWorld::JoltWorld(const JPH::PhysicsSystem& system, std::uint32_t layer, Describe describe)
    : system_(&system),
      layer_(layer),
      describe_(std::move(describe)),
      shape_keys_(std::make_shared<detail::ShapeKeys>(system)),
      proxies_(ProxyTable::of(&system)) {
    assert(layer < JPH::cObjectLayerInvalid);
}

void JoltWorld::forget_shapes() { shape_keys_->clear(); }

bool JoltWorld::read(const JPH::Body& body, Collider& collider) const {
    collider.id = to_body_id(body.GetID());
    collider.layer = layer_of(body.GetObjectLayer());
    if (const ProxyTable::Entry* proxy = proxies_->find(collider.id)) {
        proxy->describe(collider);
    } else {
        read_pose_and_motion(body, collider);
        mark_height_field(height_field_up(*body.GetShape()), collider);
        collider.surface.friction = body.GetFriction();
        collider.shape_key = shape_keys_->key_of(body);
        collider.surface_varies = static_cast<bool>(materials_);
    }
    notes_.amend(collider);
    if (body.IsSensor() && !is_zone(collider.surface)) {
        collider.surface.tags |= tag::trigger;
    }
    return !describe_ || describe_(body, collider);
}

void JoltWorld::colliders(const Bounds& bounds, const QueryFilter& filter,
                          FunctionRef<void(const Collider&)> report) const {
    if (!overlaps(bounds, bounds)) {
        return;  // Inside out, or not a number.
    }
    const JPH::AABox box = enclosing_box(bounds);
    const auto layer = static_cast<JPH::ObjectLayer>(layer_);
    const auto offer = [&](const JPH::Body& body) {
        if (Collider collider; read(body, collider) && admits(filter, collider)) {
            report(collider);
        }
    };
    search_box(*system_, layer, box, [&](const JPH::Body& body) {
        if (body.GetWorldSpaceBounds().Overlaps(box) && proxies_->find(to_body_id(body.GetID())) == nullptr) {
            offer(body);
        }
    });
    for_each_proxy(*system_, layer, *proxies_, from_jolt(box),
                   [&](const JPH::Body& body, const ProxyTable::Entry& /*proxy*/) { offer(body); });
}

void JoltWorld::moving_colliders(const Bounds& bounds, const QueryFilter& filter,
                                 FunctionRef<void(const Collider&)> report) const {
    // Only an active body moves. A short list of them is quicker to go through than the broad phase.
    constexpr JPH::uint32 short_list = 32;
    const JPH::uint32 active = system_->GetNumActiveBodies(JPH::EBodyType::RigidBody);
    if (active == 0 || !overlaps(bounds, bounds)) {
        return;
    }
    const JPH::AABox box = enclosing_box(bounds);
    const auto layer = static_cast<JPH::ObjectLayer>(layer_);
    const auto offer = [&](const JPH::Body& body) {
        const bool slow = body.IsDynamic() && body.GetMotionProperties()->GetInverseMass() > 0.0f &&
                          body.GetLinearVelocity().LengthSq() < square(min_tunnelling_speed);
        if (Collider collider; body.IsActive() && body.IsRigidBody() && !slow &&
                               body.GetWorldSpaceBounds().Overlaps(box) && read(body, collider) &&
                               may_tunnel(collider) && admits(filter, collider)) {
            report(collider);
        }
    };
    if (active > short_list) {
        search_box(*system_, layer, box, offer);
        return;
    }
    for (const JPH::BodyID& id : std::span(system_->GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody), active)) {
        const JPH::Body* body = body_in(*system_, id);
        if (body != nullptr && collides(*system_, layer, *body)) {
            offer(*body);
        }
    }
}

void JoltWorld::geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const {
    if (const ProxyTable::Entry* proxy = proxies_->find(collider.id)) {
        proxy->report(local_box, sink);
    } else if (const JPH::Body* body = body_in(*system_, to_jolt_id(collider.id))) {
        report_shape(*body->GetShape(), local_box, sink);
    }
}

std::optional<Hit> JoltWorld::cast_ray(const Ray& ray, const QueryFilter& filter) const {
    if (!is_finite(ray.origin) || !is_finite(ray.travel)) {
        return std::nullopt;
    }
    RayCaster caster(ray);
    const Aabb start = grown(enclosing_aabb({ray.origin, ray.origin}), 1e-5f + 1e-6f * length(ray.travel));
    const Aabb whole = merged(start, moved(start, ray.travel));
    const auto layer = static_cast<JPH::ObjectLayer>(layer_);
    const auto begin = [&](const JPH::Body& body) {
        Collider collider;
        const bool wanted = read(body, collider) && admits(filter, collider);
        if (wanted) {
            caster.begin(collider);
        }
        return wanted;
    };
    const auto visit = [&](const JPH::Body& body) {
        if (proxies_->find(to_body_id(body.GetID())) == nullptr && begin(body)) {
            cast_shape(*body.GetShape(), caster);
        }
        return caster.fraction();
    };
    constexpr float short_ray = 4.0f;  // m; its box holds little that it does not pass close to.
    if (length(ray.travel) < short_ray) {
        search_box(*system_, layer, to_jolt(whole), visit);
    } else {
        sweep_box(*system_, layer, to_jolt(start), to_jolt(ray.travel), visit);
    }
    for_each_proxy(*system_, layer, *proxies_, whole, [&](const JPH::Body& body, const ProxyTable::Entry& proxy) {
        if (begin(body)) {
            proxy.report(caster.local_box(), caster);
        }
    });
    return caster.hit_in(*this);
}

std::optional<Collider> JoltWorld::find(BodyId body) const {
    const JPH::Body* found = body_in(*system_, to_jolt_id(body));
    Collider collider;
    return found != nullptr && read(*found, collider) ? std::optional{collider} : std::nullopt;
}

Surface JoltWorld::surface_at(const Collider& collider, const Position& point) const {
    const JPH::Body* body = materials_ && collider.surface_varies && is_finite(point)
                                ? body_in(*system_, to_jolt_id(collider.id))
                                : nullptr;
    const std::optional<Face> face = body != nullptr ? face_near(*body, to_local(collider.pose, point)) : std::nullopt;
    return face ? with_material(collider.surface, materials_(*face)) : collider.surface;
}

void apply(const Impulse& impulse, JPH::PhysicsSystem& system) {
    const JPH::Body* body = body_in(system, to_jolt_id(impulse.body));
    if (body != nullptr && body->IsDynamic() && body->IsRigidBody() && is_finite(impulse.impulse) &&
        is_finite(impulse.point)) {
        system.GetBodyInterface().AddImpulse(body->GetID(), to_jolt(impulse.impulse), to_jolt(impulse.point));
        // A body that pushes hold still would otherwise doze off twice a second, and lose its velocity each time.
        system.GetBodyInterface().ResetSleepTimer(body->GetID());
    }
}

}  // namespace gambol::jolt
