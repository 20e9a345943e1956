#include "jolt/hit_watcher.hpp"

#include <gambol/jolt/world.hpp>

namespace gambol::jolt {

HitWatcher::HitWatcher(JPH::PhysicsSystem& system)
    : system_(system), proxies_(gambol::detail::ProxyTable::of(&system)) {
    system_.AddStepListener(this);
}

HitWatcher::~HitWatcher() { system_.RemoveStepListener(this); }

void HitWatcher::add(const JPH::Body& proxy, character::detail::ProxyHits& hits) {
    watched_.push_back({&proxy, &hits});
}

void HitWatcher::remove(const JPH::Body& proxy) {
    std::erase_if(watched_, [&](const Watched& watched) { return watched.proxy == &proxy; });
}

void HitWatcher::OnStep(const JPH::PhysicsStepListenerContext& context) {
    const JPH::uint32 count = system_.GetNumActiveBodies(JPH::EBodyType::RigidBody);
    for (const JPH::BodyID& id : std::span(system_.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody), count)) {
        const JPH::Body* body = system_.GetBodyLockInterfaceNoLock().TryGetBody(id);
        if (body != nullptr && body->IsDynamic() && !body->IsSensor() && proxies_->find(to_body_id(id)) == nullptr) {
            note_where_near(*body, context.mDeltaTime);
        }
    }
}

void HitWatcher::note_where_near(const JPH::Body& body, float dt) {
    constexpr float contact_margin = 0.1f;  // m; more than the distance at which Jolt makes a speculative contact.
    const JPH::AABox& bounds = body.GetWorldSpaceBounds();
    const float rim_speed = body.GetAngularVelocity().Length() * bounds.GetSize().Length();
    const float inverse_mass = body.GetMotionProperties()->GetInverseMass();
    if (body.GetLinearVelocity().Length() + rim_speed < character::detail::min_proxy_hit_speed ||
        inverse_mass <= 0.0f) {
        return;
    }
    JPH::AABox start = bounds;
    start.ExpandBy(JPH::Vec3::sReplicate(contact_margin + rim_speed * dt));
    for (const auto& [proxy, hits] : watched_) {
        JPH::AABox swept = start;
        swept.Translate((body.GetLinearVelocity() - proxy->GetLinearVelocity()) * dt);
        swept.Encapsulate(start);
        if (swept.Overlaps(proxy->GetWorldSpaceBounds())) {
            const JPH::RVec3 nearest(bounds.GetClosestPoint(proxy->GetWorldSpaceBounds().GetCenter()));
            hits->note({to_body_id(body.GetID()), 1.0f / inverse_mass, from_jolt(body.GetPointVelocity(nearest)),
                        std::max(body.GetRestitution(), proxy->GetRestitution())});
        }
    }
}

}  // namespace gambol::jolt
