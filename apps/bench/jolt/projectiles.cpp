// Times a pool of swept projectiles against one Jolt body with continuous collision for each, over a field of pillars.
// Two things favour the peer: making and removing its bodies is not timed, and they pass through one another.

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <gambol/combat/projectiles.hpp>
#include <gambol/core/random.hpp>

#include "bench/combat_cases.hpp"
#include "stage/jolt_stage.hpp"

namespace gambol::app {
namespace {

constexpr float tick = 1.0f / 60.0f;
constexpr int steps = 30;
constexpr std::size_t most_shots = 10'000;
constexpr combat::ProjectileSettings bullet{};

struct Launch {
    Vec3 muzzle{};
    Vec3 direction{};
};

/// A Jolt system with a floor and pillars, in which what moves collides only with what is fixed.
class Field {
public:
    Field() {
        layers_.MapObjectToBroadPhaseLayer(jolt_layer::fixed, JPH::BroadPhaseLayer(jolt_layer::fixed));
        layers_.MapObjectToBroadPhaseLayer(jolt_layer::moving, JPH::BroadPhaseLayer(jolt_layer::moving));
        pairs_.EnableCollision(jolt_layer::moving, jolt_layer::fixed);
        broad_pairs_.emplace(layers_, 2, pairs_, 2);
        system.Init(2 * most_shots, 1, 2 * most_shots, most_shots, layers_, *broad_pairs_, pairs_);
        system.SetGravity(JPH::Vec3::sZero());

        add_box({0, -1, 0}, {500, 1, 500});
        Random random{1};
        for (int pillar = 0; pillar < 200; ++pillar) {
            add_box({random.between(-400, 400), 6, random.between(-400, 400)}, {2, 6, 2});
        }
        system.OptimizeBroadPhase();
    }

    JPH::PhysicsSystem system;

private:
    void add_box(JPH::RVec3 center, JPH::Vec3 half_size) {
        system.GetBodyInterface().CreateAndAddBody(
            {new JPH::BoxShape(half_size), center, JPH::Quat::sIdentity(), JPH::EMotionType::Static, jolt_layer::fixed},
            JPH::EActivation::DontActivate);
    }

    JPH::BroadPhaseLayerInterfaceTable layers_{2, 2};
    JPH::ObjectLayerPairFilterTable pairs_{2};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> broad_pairs_;
};

class Pooled final : public Contender {
public:
    explicit Pooled(std::span<const Launch> volley) : volley_(volley) {}

    void reset() override {
        pool_.clear();
        hits.clear();
        for (const Launch& launch : volley_) {
            pool_.launch(bullet, {}, to_position(launch.muzzle), launch.direction);
        }
    }
    void step(int /*index*/) override { pool_.step(world_, nullptr, tick, hits); }

    EventBuffer<combat::ProjectileHit, most_shots> hits;

private:
    std::span<const Launch> volley_;
    Field field_;
    jolt::JoltWorld world_{field_.system, jolt_layer::moving};
    combat::ProjectilePool pool_{most_shots};
};

class Bodies final : public Contender, JPH::ContactListener {
public:
    explicit Bodies(std::span<const Launch> volley) : volley_(volley) { field_.system.SetContactListener(this); }

    void reset() override {
        field_.system.GetActiveBodies(JPH::EBodyType::RigidBody, spent_);
        after_step(0);
        hits = 0;
        JPH::BodyCreationSettings settings(new JPH::SphereShape(0.01f), {}, JPH::Quat::sIdentity(),
                                           JPH::EMotionType::Dynamic, jolt_layer::moving);
        settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
        settings.mLinearDamping = 0.0f;
        for (const auto& [muzzle, direction] : volley_) {
            settings.mPosition = {muzzle.x, muzzle.y, muzzle.z};
            settings.mLinearVelocity = JPH::Vec3(direction.x, direction.y, direction.z) * bullet.speed;
            field_.system.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate);
        }
        field_.system.OptimizeBroadPhase();
    }
    void step(int /*index*/) override { field_.system.Update(tick, 1, &memory_, &jobs_); }
    void after_step(int /*index*/) override {
        JPH::BodyInterface& bodies = field_.system.GetBodyInterface();
        for (const JPH::BodyID body : spent_) {
            if (bodies.IsAdded(body)) {
                bodies.RemoveBody(body);
                bodies.DestroyBody(body);
                ++hits;
            }
        }
        spent_.clear();
    }

    int hits = 0;

private:
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& /*manifold*/,
                        JPH::ContactSettings& /*settings*/) override {
        spent_.push_back(first.IsDynamic() ? first.GetID() : second.GetID());
    }

    std::span<const Launch> volley_;
    Field field_;
    JPH::TempAllocatorImpl memory_{32U << 20U};
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
    JPH::BodyIDVector spent_;
};

}  // namespace

Result<BenchRow> bench_projectiles(const BenchInput& input) {
    const std::unique_ptr<JoltStage> keeps_jolt_registered = make_jolt_stage();
    std::vector<Launch> volley(input.quick ? 1000 : most_shots);
    Random random{2};
    for (Launch& launch : volley) {
        launch.muzzle = {random.between(-350, 350), random.between(1, 10), random.between(-350, 350)};
        launch.direction = normalized(normalized(flatten(random.direction(), unit_y), unit_x) +
                                      unit_y * random.between(-0.02f, 0.05f));
    }
    const auto ours = std::make_unique<Pooled>(volley);
    Bodies peer(volley);
    BenchRow row =
        make_row("Jolt bodies", compare({input.runs, steps, static_cast<int>(volley.size()), 10}, *ours, peer));
    require_agreement("hits", static_cast<double>(ours->hits.size()), peer.hits, 0.05, row);
    return row;
}

}  // namespace gambol::app
