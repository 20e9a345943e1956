#include <gambol/jolt/dynamics.hpp>

#include "jolt/contact_log.hpp"

#include <algorithm>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/SixDOFConstraint.h>
#include <Jolt/Physics/PhysicsStepListener.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <gambol/jolt/world.hpp>

namespace gambol::jolt {
namespace {

using Axis = JPH::SixDOFConstraintSettings::EAxis;

/// With Jolt's usual 10, a sprinting head bobs by 15 mm. Only islands that hold one of these joints pay for it.
constexpr JPH::uint velocity_iterations = 32;
/// Far from the numbers that a game gives its ragdolls.
constexpr JPH::CollisionGroup::GroupID first_group = 0x6a000000;
/// rad/s. Jolt's usual 47 would hold the sphere back in a sprint, and the hands in slow motion.
constexpr float max_link_spin = 1000.0f;
/// Radians by which a wrist's target is led at most.
constexpr float max_angular_lead = 1.0f;

Axis linear_axis(int index) { return static_cast<Axis>(Axis::TranslationX + index); }
Axis angular_axis(int index) { return static_cast<Axis>(Axis::RotationX + index); }

JPH::RefConst<JPH::Shape> make_shape(const vr::LinkDescription& link) {
    if (link.radius <= 0.0f) {
        const JPH::Vec3 half = to_jolt(link.half_size);
        return new JPH::BoxShape(half, 0.5f * half.ReduceMin());
    }
    if (link.half_size.y > 0.0f) {
        return new JPH::CapsuleShape(link.half_size.y, link.radius);
    }
    return new JPH::SphereShape(link.radius);
}

/// s. Jolt damps a position motor toward rest, not toward a velocity; leading the target by this makes up for it.
float lead_time(const vr::Motor& motor) { return motor.stiffness > 0.0f ? motor.damping / motor.stiffness : 0.0f; }

void set_motor(const vr::Motor& motor, Axis axis, JPH::SixDOFConstraint& joint) {
    JPH::MotorSettings& settings = joint.GetMotorSettings(axis);
    settings.mSpringSettings = {JPH::ESpringMode::StiffnessAndDamping, motor.stiffness, motor.damping};
    settings.SetForceLimits(motor.min_force, motor.max_force);
    settings.SetTorqueLimits(motor.min_force, motor.max_force);
    const auto state = motor.stiffness > 0.0f ? JPH::EMotorState::Position : JPH::EMotorState::Velocity;
    joint.SetMotorState(axis, motor.min_force < motor.max_force ? state : JPH::EMotorState::Off);
}

/// What a body has changed when it becomes a link. The defaults are a link's.
struct BodyTraits {
    JPH::CollisionGroup group{};
    JPH::EAllowedDOFs allowed_dofs = JPH::EAllowedDOFs::All;
    JPH::EMotionQuality quality = JPH::EMotionQuality::LinearCast;
    bool removes_edges = true;
    bool sleeps = false;
    float max_spin = max_link_spin;
    float angular_damping = 0.0f;
    float linear_damping = 0.0f;
    float gravity_factor = 1.0f;
    float inverse_mass = 1.0f;
    Vec3 inverse_inertia{};
    Quat inertia_rotation{};
};

BodyTraits traits_of(const JPH::Body& body) {
    const JPH::MotionProperties& motion = *body.GetMotionProperties();
    return {body.GetCollisionGroup(),
            motion.GetAllowedDOFs(),
            motion.GetMotionQuality(),
            body.GetEnhancedInternalEdgeRemoval(),
            body.GetAllowSleeping(),
            motion.GetMaxAngularVelocity(),
            motion.GetAngularDamping(),
            motion.GetLinearDamping(),
            motion.GetGravityFactor(),
            motion.GetInverseMass(),
            from_jolt(motion.GetInverseInertiaDiagonal()),
            from_jolt(motion.GetInertiaRotation())};
}

void set_traits(const BodyTraits& traits, JPH::BodyInterface& bodies, JPH::Body& body) {
    JPH::MotionProperties& motion = *body.GetMotionPropertiesUnchecked();
    body.SetCollisionGroup(traits.group);
    // The only way to change the degrees of freedom. The mass that it gives is replaced below.
    motion.SetMassProperties(traits.allowed_dofs, {1.0f, JPH::Mat44::sIdentity()});
    bodies.SetMotionQuality(body.GetID(), traits.quality);
    body.SetEnhancedInternalEdgeRemoval(traits.removes_edges);
    body.SetAllowSleeping(traits.sleeps);
    motion.SetMaxAngularVelocity(traits.max_spin);
    motion.SetAngularDamping(traits.angular_damping);
    motion.SetLinearDamping(traits.linear_damping);
    motion.SetGravityFactor(traits.gravity_factor);
    motion.SetInverseMass(traits.inverse_mass);
    motion.SetInverseInertia(to_jolt(traits.inverse_inertia), to_jolt(traits.inertia_rotation));
}

/// The masses that bodies of the host had before `Dynamics::scale_mass`.
class OwnMasses {
public:
    struct Mass {
        BodyId body{};
        float inverse_mass = 0.0f;
        Vec3 inverse_inertia{};
    };

    /// This runs when a body is first watched, before it can be held, so that `scaled` never allocates during a hold.
    void make_room() { masses_.reserve(masses_.size() + room); }

    /// The mass to give a body that has the mass `now`, unless it can stay as it is.
    [[nodiscard]] std::optional<Mass> scaled(const Mass& now, float scale) {
        const auto known = std::ranges::find(masses_, now.body, &Mass::body);
        if (known == masses_.end() && scale == 1.0f) {
            return std::nullopt;
        }
        const Mass own = known != masses_.end() ? *known : masses_.emplace_back(now);
        if (scale == 1.0f) {
            forget(now.body);
        }
        return Mass{own.body, own.inverse_mass / scale, own.inverse_inertia / scale};
    }

    void forget(BodyId body) {
        std::erase_if(masses_, [&](const Mass& mass) { return mass.body == body; });
    }

private:
    static constexpr std::size_t room = 8;

    std::vector<Mass> masses_;
};

class JoltDynamics final : public vr::Dynamics, public JPH::PhysicsStepListener {
public:
    JoltDynamics(JPH::PhysicsSystem& system, JPH::ObjectLayer layer)
        : system_(system), layer_(layer), listener_(system.GetContactListener(), log_) {
        system_.SetContactListener(&listener_);
        system_.AddStepListener(this);
    }
    JoltDynamics(const JoltDynamics&) = delete;
    JoltDynamics& operator=(const JoltDynamics&) = delete;

    ~JoltDynamics() override {
        for (const Joint& joint : joints_) {
            if (joint.constraint != nullptr) {
                system_.RemoveConstraint(joint.constraint);
            }
        }
        system_.RemoveStepListener(this);
        if (system_.GetContactListener() == &listener_) {
            system_.SetContactListener(listener_.game());
        }
    }

    /// A constraint keeps pointers to its bodies, and Jolt does not tell it when they go. This is the last moment
    /// before they are used.
    void OnStep(const JPH::PhysicsStepListenerContext& /*step*/) override {
        const auto is_there = [&](BodyId id, const JPH::Body* body) {
            return !id || (find(id) == body && body->IsInBroadPhase());
        };
        for (const auto& [constraint, joint] : joints_) {
            if (constraint != nullptr) {
                constraint->SetEnabled((joint.first || joint.second) && is_there(joint.first, constraint->GetBody1()) &&
                                       is_there(joint.second, constraint->GetBody2()));
            }
        }
    }

    [[nodiscard]] Vec3 gravity() const override { return from_jolt(system_.GetGravity()); }

    BodyId add_link(const vr::LinkDescription& link) override {
        JPH::Body* body = link.borrowed ? find_dynamic(link.borrowed) : make_body(link);
        if (body == nullptr) {
            return {};
        }
        const BodyId id = to_body_id(body->GetID());
        if (link.borrowed) {
            scale_mass(id, 1.0f);
            borrowed_.push_back({id, traits_of(*body)});
        }
        const JPH::Body* sibling = find(link.sibling);
        BodyTraits traits{.group = sibling != nullptr
                                       ? sibling->GetCollisionGroup()
                                       : JPH::CollisionGroup(siblings_, first_group + body->GetID().GetIndex(), 0)};
        if (!link.turns) {
            traits.allowed_dofs =
                JPH::EAllowedDOFs::TranslationX | JPH::EAllowedDOFs::TranslationY | JPH::EAllowedDOFs::TranslationZ;
        }
        set_traits(traits, bodies(), *body);
        if (!body->IsInBroadPhase()) {
            bodies().AddBody(body->GetID(), JPH::EActivation::Activate);
        }
        log_.set_link(id, true);
        return id;
    }

    void remove_link(BodyId link) override {
        log_.set_link(link, false);
        JPH::Body* body = find(link);
        if (const auto lent = std::ranges::find(borrowed_, link, &Borrowed::body); lent != borrowed_.end()) {
            if (body != nullptr) {
                set_traits(lent->traits, bodies(), *body);
            }
            borrowed_.erase(lent);
        } else if (body != nullptr) {
            const JPH::AABox around = body->GetWorldSpaceBounds();
            bodies().RemoveBody(to_jolt_id(link));
            bodies().DestroyBody(to_jolt_id(link));
            bodies().ActivateBodiesInAABox(around, {}, {});
        }
    }

    void set_properties(BodyId link, const vr::LinkProperties& properties) override {
        JPH::Body* body = find_dynamic(link);
        vr::detail::TouchLog::Entry* entry = log_.find(link);
        if (body == nullptr || entry == nullptr) {
            return;
        }
        entry->properties = properties;
        JPH::MotionProperties& motion = *body->GetMotionProperties();
        motion.SetInverseMass(1.0f / properties.mass);
        if (motion.GetAllowedDOFs() == JPH::EAllowedDOFs::All) {
            motion.SetInverseInertia(JPH::Vec3::sReplicate(1.0f / properties.inertia), JPH::Quat::sIdentity());
        }
        motion.SetGravityFactor(properties.gravity_scale);
        motion.SetLinearDamping(properties.damping);
    }

    vr::JointId add_joint(const vr::JointDescription& description) override {
        const auto unused =
            std::ranges::find_if(joints_, [](const Joint& joint) { return joint.constraint == nullptr; });
        const auto index = static_cast<std::uint32_t>(unused - joints_.begin());
        joints_.resize(std::max<std::size_t>(joints_.size(), index + 1));
        const vr::JointId id{index + 1};
        joints_[index] = {make_constraint(id, description), description};
        system_.AddConstraint(joints_[index].constraint);
        return id;
    }

    void replace_joint(vr::JointId id, const vr::JointDescription& description) override {
        Joint& joint = joints_[id.value - 1];
        if (joint.description == description) {
            return;
        }
        // Jolt fills the gap that a constraint leaves with its last one. Doing that twice puts the new one in the gap.
        const JPH::Ref<JPH::Constraint> last = system_.GetConstraints().back();
        const bool was_last = last.GetPtr() == joint.constraint.GetPtr();
        system_.RemoveConstraint(joint.constraint);
        joint = {make_constraint(id, description), description};
        system_.AddConstraint(joint.constraint);
        if (!was_last) {
            system_.RemoveConstraint(last);
            system_.AddConstraint(last);
        }
    }

    void remove_joint(vr::JointId id) override {
        system_.RemoveConstraint(joints_[id.value - 1].constraint);
        joints_[id.value - 1] = {};
    }

    void drive(vr::JointId id, const vr::JointDrive& drive) override {
        JPH::SixDOFConstraint& joint = *joints_[id.value - 1].constraint;
        Vec3 target = drive.target.position;
        for (int axis = 0; axis < 3; ++axis) {
            set_motor(drive.linear[axis], linear_axis(axis), joint);
            set_motor(drive.angular, angular_axis(axis), joint);
            target[axis] += drive.velocity[axis] * lead_time(drive.linear[axis]);
        }
        joint.SetTargetPositionCS(to_jolt(target));
        joint.SetTargetVelocityCS(to_jolt(drive.velocity));
        joint.SetTargetAngularVelocityCS(to_jolt(drive.angular_velocity));
        if (drive.angular.stiffness > 0.0f) {
            const Quat lead =
                from_rotation_vector(clamp_length(drive.angular_velocity * lead_time(drive.angular), max_angular_lead));
            joint.SetTargetOrientationCS(to_jolt(normalized(drive.target.rotation * lead)));
        }
    }

    [[nodiscard]] Vec3 motor_impulse(vr::JointId id) const override {
        return from_jolt(joints_[id.value - 1].constraint->GetTotalLambdaMotorTranslation());
    }

    [[nodiscard]] vr::BodyMotion motion(BodyId id) const override {
        const JPH::Body* body = find(id);
        if (body == nullptr) {
            return {};
        }
        return {{position_from_jolt(body->GetPosition()), from_jolt(body->GetRotation())},
                from_jolt(body->GetLinearVelocity()),
                from_jolt(body->GetAngularVelocity())};
    }

    void set_pose(BodyId id, const Pose& pose) override {
        if (find_dynamic(id) != nullptr) {
            bodies().SetPositionAndRotation(to_jolt_id(id), to_jolt(pose.position), to_jolt(normalized(pose.rotation)),
                                            JPH::EActivation::Activate);
            bodies().ResetSleepTimer(to_jolt_id(id));
        }
    }

    void set_velocity(BodyId id, Vec3 velocity, Vec3 angular_velocity) override {
        if (find_dynamic(id) != nullptr) {
            bodies().SetLinearAndAngularVelocity(to_jolt_id(id), to_jolt(velocity), to_jolt(angular_velocity));
            bodies().ActivateBody(to_jolt_id(id));
            bodies().ResetSleepTimer(to_jolt_id(id));
        }
    }

    void apply(const Impulse& impulse) override {
        if (find_dynamic(impulse.body) != nullptr) {
            bodies().AddImpulse(to_jolt_id(impulse.body), to_jolt(impulse.impulse), to_jolt(impulse.point));
        }
    }

    void scale_mass(BodyId id, float scale) override {
        JPH::Body* body = find(id);
        JPH::MotionProperties* motion = body != nullptr ? body->GetMotionPropertiesUnchecked() : nullptr;
        if (motion == nullptr) {
            own_masses_.forget(id);
            return;
        }
        const Vec3 inverse_inertia = from_jolt(motion->GetInverseInertiaDiagonal());
        if (const auto mass = own_masses_.scaled({id, motion->GetInverseMassUnchecked(), inverse_inertia}, scale)) {
            motion->SetInverseMass(mass->inverse_mass);
            motion->SetInverseInertia(to_jolt(mass->inverse_inertia), motion->GetInertiaRotation());
        }
    }

    void watch(BodyId body, bool watched) override {
        log_.watch(body, watched);
        own_masses_.make_room();
    }

    void take_touches(BodyId body, vr::Touches& touches) override { log_.take(body, touches); }

private:
    struct Joint {
        JPH::Ref<JPH::SixDOFConstraint> constraint;
        vr::JointDescription description;
    };

    struct Borrowed {
        BodyId body;
        BodyTraits traits;  ///< Its own.
    };

    JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }

    [[nodiscard]] JPH::Body* find(BodyId id) const {
        return id ? system_.GetBodyLockInterfaceNoLock().TryGetBody(to_jolt_id(id)) : nullptr;
    }

    [[nodiscard]] JPH::Body* find_dynamic(BodyId id) const {
        JPH::Body* body = find(id);
        return body != nullptr && body->IsDynamic() && body->IsRigidBody() && body->IsInBroadPhase() ? body : nullptr;
    }

    /// Null if there is no room.
    [[nodiscard]] JPH::Body* make_body(const vr::LinkDescription& link) {
        JPH::BodyCreationSettings settings(make_shape(link), to_jolt(link.position), JPH::Quat::sIdentity(),
                                           JPH::EMotionType::Dynamic, layer_);
        settings.mUserData = link.user_data;
        return bodies().CreateBody(settings);
    }

    [[nodiscard]] JPH::SixDOFConstraint* make_constraint(vr::JointId id, const vr::JointDescription& joint) const {
        JPH::Body* first = find(joint.first);
        JPH::Body* second = find(joint.second);
        const auto anchor = [&](const JPH::Body* body, Vec3 point) {
            return body != nullptr ? to_jolt(to_position(point - from_jolt(body->GetShape()->GetCenterOfMass())))
                                   : to_jolt(joint.world_origin + point);
        };
        JPH::SixDOFConstraintSettings settings;
        settings.mEnabled = false;  // Until `OnStep` has seen its bodies.
        // Solved in the order of their ids, whatever else the game adds and removes.
        settings.mConstraintPriority = id.value;
        settings.mNumVelocityStepsOverride = velocity_iterations;
        settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
        settings.mPosition1 = anchor(first, joint.first_frame.position);
        settings.mAxisX1 = to_jolt(right_of(joint.first_frame.rotation));
        settings.mAxisY1 = to_jolt(up_of(joint.first_frame.rotation));
        settings.mPosition2 = anchor(second, joint.second_frame.position);
        settings.mAxisX2 = to_jolt(right_of(joint.second_frame.rotation));
        settings.mAxisY2 = to_jolt(up_of(joint.second_frame.rotation));
        for (int index = 0; index < 3; ++index) {
            for (const auto& [axis, range] :
                 {std::pair{linear_axis(index), joint.travel[index]}, {angular_axis(index), joint.turn[index]}}) {
                settings.SetLimitedAxis(axis, range.min, range.max);
                settings.mMaxFriction[axis] = range.friction;
            }
        }
        return new JPH::SixDOFConstraint(first != nullptr ? *first : JPH::Body::sFixedToWorld,
                                         second != nullptr ? *second : JPH::Body::sFixedToWorld, settings);
    }

    JPH::PhysicsSystem& system_;
    JPH::ObjectLayer layer_;
    vr::detail::TouchLog log_;
    ContactLog listener_;
    JPH::Ref<JPH::GroupFilterTable> siblings_ = new JPH::GroupFilterTable(1);
    std::vector<Joint> joints_;
    std::vector<Borrowed> borrowed_;
    OwnMasses own_masses_;
};

}  // namespace

std::unique_ptr<vr::Dynamics> make_dynamics(JPH::PhysicsSystem& system, std::uint32_t object_layer) {
    return std::make_unique<JoltDynamics>(system, static_cast<JPH::ObjectLayer>(object_layer));
}

}  // namespace gambol::jolt
