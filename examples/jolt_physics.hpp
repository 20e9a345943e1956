#pragma once

// Stands for a game's own Jolt set-up, in the examples that need one. It uses nothing of Gambol's.

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <optional>

/// Jolt's globals. Make one before anything else of Jolt's.
struct JoltLibrary {
    JoltLibrary() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = &factory;
        JPH::RegisterTypes();
    }

    JPH::Factory factory;
};

/// The game's object layers.
namespace layers {
inline constexpr JPH::ObjectLayer fixed = 0;
inline constexpr JPH::ObjectLayer moving = 1;
inline constexpr JPH::ObjectLayer debris = 2;  ///< Lies on the level, and is in nobody's way.
inline constexpr JPH::ObjectLayer player = 3;
inline constexpr JPH::ObjectLayer count = 4;
}  // namespace layers

class Physics {
public:
    Physics() {
        for (const JPH::ObjectLayer layer : {layers::moving, layers::player}) {
            pairs_.EnableCollision(layer, layers::fixed);
            pairs_.EnableCollision(layer, layers::moving);
            pairs_.EnableCollision(layer, layers::player);
        }
        pairs_.EnableCollision(layers::debris, layers::fixed);
        system.Init(64, 0, 256, 256, layers_, broad_pairs_.emplace(layers_, 1, pairs_, layers::count), pairs_);
    }

    /// With no mass it is static, and otherwise on `layer`. `size` holds full edge lengths.
    JPH::BodyID add_box(JPH::Vec3 size, JPH::RVec3 center, float mass = 0, JPH::ObjectLayer layer = layers::moving) {
        JPH::BodyCreationSettings box(new JPH::BoxShape(0.5f * size, 0.01f), center, JPH::Quat::sIdentity(),
                                      mass > 0 ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static,
                                      mass > 0 ? layer : layers::fixed);
        box.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        box.mMassPropertiesOverride.mMass = mass;
        box.mLinearDamping = 0;
        return system.GetBodyInterface().CreateAndAddBody(box, JPH::EActivation::Activate);
    }

    void step(float dt) { system.Update(dt, 1, &memory_, &jobs_); }

private:
    JoltLibrary library_;
    JPH::BroadPhaseLayerInterfaceTable layers_{layers::count, 1};
    JPH::ObjectLayerPairFilterTable pairs_{layers::count};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> broad_pairs_;
    JPH::TempAllocatorMalloc memory_;
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};

public:
    JPH::PhysicsSystem system;  ///< Last, so that it is destroyed before what it borrows.
};
