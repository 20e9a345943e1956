#pragma once

#include "jolt/convert.hpp"

#include <Jolt/Physics/PhysicsStepListener.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "character/proxy_hits.hpp"
#include "world/proxy_table.hpp"

namespace gambol::jolt {

/// Before each collision step, notes the dynamic bodies that may reach a proxy in it. A system has one for all its
/// proxies. It is a step listener because a system takes many of those, but only one contact listener: the game's.
class HitWatcher final : public JPH::PhysicsStepListener {
public:
    explicit HitWatcher(JPH::PhysicsSystem& system);
    HitWatcher(const HitWatcher&) = delete;
    HitWatcher& operator=(const HitWatcher&) = delete;
    ~HitWatcher() override;

    /// Both must live until `remove`.
    void add(const JPH::Body& proxy, character::detail::ProxyHits& hits);
    void remove(const JPH::Body& proxy);

private:
    struct Watched {
        const JPH::Body* proxy;
        character::detail::ProxyHits* hits;
    };

    void OnStep(const JPH::PhysicsStepListenerContext& context) override;
    void note_where_near(const JPH::Body& body, float dt);

    JPH::PhysicsSystem& system_;
    std::shared_ptr<const gambol::detail::ProxyTable> proxies_;
    std::vector<Watched> watched_;
};

}  // namespace gambol::jolt
