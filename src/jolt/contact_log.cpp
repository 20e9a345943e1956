#include "jolt/contact_log.hpp"

#include <Jolt/Physics/Body/Body.h>

#include <gambol/jolt/world.hpp>

namespace gambol::jolt {

JPH::ValidateResult ContactLog::OnContactValidate(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg offset,
                                                  const JPH::CollideShapeResult& result) {
    return game_ != nullptr ? game_->OnContactValidate(first, second, offset, result)
                            : JPH::ValidateResult::AcceptAllContactsForThisBodyPair;
}

void ContactLog::OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                                JPH::ContactSettings& settings) {
    if (game_ != nullptr) {
        game_->OnContactAdded(first, second, manifold, settings);
    }
    note(first, second, manifold, settings);
}

void ContactLog::OnContactPersisted(const JPH::Body& first, const JPH::Body& second,
                                    const JPH::ContactManifold& manifold, JPH::ContactSettings& settings) {
    if (game_ != nullptr) {
        game_->OnContactPersisted(first, second, manifold, settings);
    }
    note(first, second, manifold, settings);
}

void ContactLog::OnContactRemoved(const JPH::SubShapeIDPair& pair) {
    if (game_ != nullptr) {
        game_->OnContactRemoved(pair);
    }
}

void ContactLog::note(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& settings) {
    if (settings.mIsSensor || manifold.mRelativeContactPointsOn1.empty()) {
        return;
    }
    // The middle of a flat contact stands for it. A corner would make a square hit look like a glancing one.
    JPH::Vec3 sum = JPH::Vec3::sZero();
    for (const JPH::Vec3& corner : manifold.mRelativeContactPointsOn2) {
        sum += corner;
    }
    const JPH::RVec3 point = manifold.mBaseOffset + sum / static_cast<float>(manifold.mRelativeContactPointsOn2.size());
    const auto note_side = [&](const JPH::Body& body, const JPH::Body& other, JPH::Vec3Arg normal) {
        vr::detail::TouchLog::Entry* entry = log_.find(to_body_id(body.GetID()));
        if (entry == nullptr) {
            return;
        }
        if (entry->is_link) {
            settings.mCombinedRestitution = 0.0f;
            settings.mCombinedFriction =
                vr::detail::friction_of(entry->properties, other.GetFriction(), from_jolt(normal));
            // Unlike a rejected pair, this takes effect at once on a contact that Jolt has cached.
            settings.mIsSensor = settings.mIsSensor || vr::detail::passes(entry->properties, to_body_id(other.GetID()));
        }
        const vr::Touch touch{.other = to_body_id(other.GetID()),
                              .point = position_from_jolt(point),
                              .normal = from_jolt(normal),
                              .gap = -manifold.mPenetrationDepth,
                              .speed = normal.Dot(other.GetPointVelocity(point) - body.GetPointVelocity(point))};
        const std::scoped_lock lock(mutex_);
        entry->add(touch);
    };
    note_side(first, second, -manifold.mWorldSpaceNormal);
    note_side(second, first, manifold.mWorldSpaceNormal);
}

}  // namespace gambol::jolt
