#pragma once

#include "jolt/convert.hpp"

#include <mutex>

#include <Jolt/Physics/Body/BodyID.h>
#include <Jolt/Physics/Collision/ContactListener.h>

#include "vr/touch_log.hpp"

namespace gambol::jolt {

/// Records the contacts of links and watched bodies, and gives links their friction, after the game's own listener has
/// had its say. Jolt calls it from its worker threads; everything else happens between steps.
class ContactLog final : public JPH::ContactListener {
public:
    ContactLog(JPH::ContactListener* game, vr::detail::TouchLog& log) : game_(game), log_(log) {}

    [[nodiscard]] JPH::ContactListener* game() const { return game_; }

    JPH::ValidateResult OnContactValidate(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg offset,
                                          const JPH::CollideShapeResult& result) override;
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override;
    void OnContactRemoved(const JPH::SubShapeIDPair& pair) override;

private:
    void note(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
              JPH::ContactSettings& settings);

    JPH::ContactListener* game_;
    vr::detail::TouchLog& log_;
    std::mutex mutex_;
};

}  // namespace gambol::jolt
