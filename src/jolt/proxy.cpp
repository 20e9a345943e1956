#include <gambol/jolt/proxy.hpp>

#include "jolt/convert.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "character/proxy_placement.hpp"
#include "jolt/hit_watcher.hpp"
#include "world/one_per_world.hpp"
#include "world/proxy_table.hpp"

namespace gambol::jolt {
namespace {

using character::detail::ProxyPlacement;

/// m by which the body is thinner than the character. Jolt makes a contact a little before two shapes touch. What the
/// character keeps at its skin must stay out of that range, or it would be pushed twice: by the controller and by Jolt.
float proxy_inset(const JPH::PhysicsSystem& system, const character::Settings& settings) {
    constexpr float spare = 0.002f;  // m
    return std::max(0.0f, system.GetPhysicsSettings().mSpeculativeContactDistance + spare - settings.skin);
}

/// Null if Jolt refuses the capsules.
JPH::RefConst<JPH::Shape> proxy_shape(const mover::Parts& parts, float inset) {
    JPH::StaticCompoundShapeSettings compound;
    for (const Capsule& part : parts) {
        const Pose pose = character::detail::capsule_pose(part);
        compound.AddShape(to_jolt(to_vec3(pose.position)), to_jolt(normalized(pose.rotation)),
                          new JPH::CapsuleShapeSettings(0.5f * length(part.b - part.a),
                                                        std::max(part.radius - inset, 0.5f * part.radius)));
    }
    const JPH::Shape::ShapeResult made = compound.Create();
    return made.IsValid() ? made.Get() : nullptr;
}

/// A kinematic body would have no limit to its force: it would stop a lorry dead, and drive crates through walls.
JPH::BodyCreationSettings proxy_body(const ProxyOptions& proxy, const JPH::Shape& shape, const Pose& pose, float mass) {
    JPH::BodyCreationSettings body(&shape, to_jolt(pose.position), to_jolt(pose.rotation), JPH::EMotionType::Dynamic,
                                   static_cast<JPH::ObjectLayer>(proxy.layer));
    body.mUserData = proxy.user_data;
    body.mAllowedDOFs =
        JPH::EAllowedDOFs::TranslationX | JPH::EAllowedDOFs::TranslationY | JPH::EAllowedDOFs::TranslationZ;
    body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    body.mMassPropertiesOverride.mMass = mass;
    // The controller applies gravity and friction.
    body.mGravityFactor = 0.0f;
    body.mFriction = 0.0f;
    body.mLinearDamping = 0.0f;
    body.mAllowSleeping = false;
    return body;
}

}  // namespace

struct CharacterProxy::Contents {
    Contents(JPH::PhysicsSystem& host, JPH::Body& created)
        : system(host),
          body(created),
          table(gambol::detail::ProxyTable::of(&host)),
          watcher(gambol::detail::one_per_world<HitWatcher>(&host, host)) {
        watcher->add(body, hits);
    }
    Contents(const Contents&) = delete;
    Contents& operator=(const Contents&) = delete;
    ~Contents() {
        const JPH::BodyID id = body.GetID();
        watcher->remove(body);
        table->remove(to_body_id(id));
        if (body.IsInBroadPhase()) {
            system.GetBodyInterface().RemoveBody(id);
        }
        system.GetBodyInterface().DestroyBody(id);
    }

    /// Returns whether a dynamic body hit the proxy in the last physics step.
    bool pass_on_hit(const character::Settings& settings, character::State& state) {
        const auto* placed = table->find(to_body_id(body.GetID()));
        const auto refund = placed != nullptr
                                ? hits.shove(placed->velocity, from_jolt(body.GetLinearVelocity()), settings, state)
                                : std::nullopt;
        if (refund) {
            JPH::BodyInterface& bodies = system.GetBodyInterface();
            if (const JPH::BodyID id = to_jolt_id(refund->body.id); bodies.IsAdded(id)) {
                bodies.AddImpulse(id, to_jolt(refund->impulse(from_jolt(bodies.GetLinearVelocity(id)))));
            }
        }
        return refund.has_value();
    }

    JPH::PhysicsSystem& system;
    JPH::Body& body;
    std::shared_ptr<gambol::detail::ProxyTable> table;
    std::shared_ptr<HitWatcher> watcher;
    character::detail::ProxyHits hits;
};

CharacterProxy::CharacterProxy(std::unique_ptr<Contents> contents) : contents_(std::move(contents)) {}
CharacterProxy::CharacterProxy(CharacterProxy&& other) noexcept = default;
CharacterProxy& CharacterProxy::operator=(CharacterProxy&& other) noexcept = default;
CharacterProxy::~CharacterProxy() = default;

Result<CharacterProxy> CharacterProxy::create(JPH::PhysicsSystem& system, const ProxyOptions& proxy,
                                              const character::Settings& settings, character::State& state) {
    if (proxy.layer >= JPH::cObjectLayerInvalid) {
        return field_error("layer", "is " + std::to_string(proxy.layer) + ", which no object layer of Jolt's can be");
    }
    const Result<ProxyPlacement> placement = character::detail::first_proxy_placement(settings, state);
    if (!placement) {
        return placement.error();
    }
    const JPH::RefConst<JPH::Shape> shape = proxy_shape(placement->parts, proxy_inset(system, settings));
    if (shape == nullptr) {
        return field_error("part", "makes a shape that Jolt refuses");
    }
    JPH::Body* body = system.GetBodyInterface().CreateBody(proxy_body(proxy, *shape, placement->pose, settings.mass));
    if (body == nullptr) {
        return Error{"the Jolt system has no room for a proxy: it holds at most " +
                     std::to_string(system.GetMaxBodies()) + " bodies"};
    }
    system.GetBodyInterface().AddBody(body->GetID(), JPH::EActivation::Activate);
    CharacterProxy made(std::make_unique<Contents>(system, *body));
    made.follow(settings, state);
    return made;
}

BodyId CharacterProxy::id() const { return to_body_id(contents_->body.GetID()); }

bool CharacterProxy::follow(const character::Settings& settings, character::State& state) {
    std::optional<ProxyPlacement> placement = character::detail::proxy_placement(settings, state);
    if (!placement) {
        return false;
    }
    JPH::Body& body = contents_->body;
    JPH::BodyInterface& bodies = contents_->system.GetBodyInterface();
    if (!contents_->table->has_parts(id(), placement->parts)) {
        const JPH::RefConst<JPH::Shape> shape = proxy_shape(placement->parts, proxy_inset(contents_->system, settings));
        if (shape == nullptr) {
            return false;
        }
        bodies.SetShape(body.GetID(), shape, false, JPH::EActivation::DontActivate);
    }
    if (contents_->pass_on_hit(settings, state)) {
        placement = character::detail::proxy_placement(settings, state);
    }
    // A new shape does this too. Doing it always makes a tick the same whether or not a rollback changed the shape.
    bodies.InvalidateContactCache(body.GetID());
    bodies.SetPositionAndRotation(body.GetID(), to_jolt(placement->pose.position), to_jolt(placement->pose.rotation),
                                  JPH::EActivation::Activate);
    body.SetLinearVelocityClamped(to_jolt(placement->velocity));
    body.GetMotionProperties()->SetInverseMass(1.0f / settings.mass);
    contents_->table->place(id(), placement->pose, placement->velocity, settings.mass, placement->parts);
    state.proxy = id();
    return true;
}

}  // namespace gambol::jolt
