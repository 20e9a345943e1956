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

/// A system with one layer, in which everything collides.
class Physics {
public:
    static constexpr JPH::ObjectLayer layer = 0;

    Physics() {
        pairs_.EnableCollision(layer, layer);
        system.Init(64, 0, 256, 256, layers_, broad_pairs_.emplace(layers_, 1, pairs_, 1), pairs_);
    }

    /// With no mass it is static. `size` holds full edge lengths.
    JPH::BodyID add_box(JPH::Vec3 size, JPH::RVec3 center, float mass = 0) {
        JPH::BodyCreationSettings box(new JPH::BoxShape(0.5f * size, 0.01f), center, JPH::Quat::sIdentity(),
                                      mass > 0 ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static, layer);
        box.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        box.mMassPropertiesOverride.mMass = mass;
        box.mLinearDamping = 0;
        return system.GetBodyInterface().CreateAndAddBody(box, JPH::EActivation::Activate);
    }

    void step(float dt) { system.Update(dt, 1, &memory_, &jobs_); }

private:
    JoltLibrary library_;
    JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
    JPH::ObjectLayerPairFilterTable pairs_{1};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> broad_pairs_;
    JPH::TempAllocatorMalloc memory_;
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};

public:
    JPH::PhysicsSystem system;  ///< Last, so that it is destroyed before what it borrows.
};
