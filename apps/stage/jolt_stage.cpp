#include "stage/jolt_stage.hpp"

// Every other header of Jolt's needs this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorderImpl.h>
#include <Jolt/RegisterTypes.h>

#include <map>

#include <gambol/jolt/proxy.hpp>

#include "stage/backends.hpp"

namespace gambol::app {
namespace {

Vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }
JPH::Quat to_jolt(Quat q) { return {q.x, q.y, q.z, q.w}; }
JPH::RVec3 to_jolt(const Position& p) {
    return {static_cast<JPH::Real>(p.x), static_cast<JPH::Real>(p.y), static_cast<JPH::Real>(p.z)};
}

using ShapeResult = JPH::Shape::ShapeResult;

/// This allows for the 200,000 colliders that a level may have, and for a game's own bodies.
constexpr JPH::uint max_bodies = 210'000;
constexpr JPH::uint max_body_pairs = 16384;
constexpr JPH::uint max_contacts = 8192;
constexpr JPH::uint temp_bytes = 12U << 20U;
/// Each object layer that holds bodies has a broad phase layer with the same number.
constexpr JPH::uint broad_layer_count = 3;

/// Jolt does not check its allocator's result for null, so a failed allocation must throw.
template <auto& Hook, class... Arguments> void throw_when_out_of_memory(void* (*allocate)(Arguments...)) {
    static const auto plain = allocate;
    Hook = [](Arguments... arguments) {
        void* block = plain(arguments...);
        return block != nullptr ? block : throw std::bad_alloc();
    };
}

/// Jolt's registry of types, which all stages share.
struct JoltRuntime {
    JoltRuntime() {
        JPH::RegisterDefaultAllocator();
        throw_when_out_of_memory<JPH::Allocate>(JPH::Allocate);
        throw_when_out_of_memory<JPH::Reallocate>(JPH::Reallocate);
        throw_when_out_of_memory<JPH::AlignedAllocate>(JPH::AlignedAllocate);
        factory.emplace();
        JPH::Factory::sInstance = &*factory;
        JPH::RegisterTypes();
    }
    JoltRuntime(const JoltRuntime&) = delete;
    JoltRuntime& operator=(const JoltRuntime&) = delete;
    ~JoltRuntime() {
        JPH::UnregisterTypes();
        JPH::Factory::sInstance = nullptr;
    }

    std::optional<JPH::Factory> factory;
};

struct ShapeMaker {
    Vec3 scale;

    /// Returns the convex radius (m). It rounds edges for dynamic bodies but not for controllers, so it is kept small.
    static float rounding(float thinnest_half) { return std::min(0.01f, 0.25f * thinnest_half); }

    ShapeResult operator()(const BoxShape& box) const {
        const JPH::Vec3 half = to_jolt(abs_each(multiply_each(box.size, scale)) * 0.5f);
        return JPH::BoxShapeSettings(half, rounding(half.ReduceMin())).Create();
    }

    ShapeResult operator()(const SphereShape& sphere) const {
        return JPH::SphereShapeSettings(sphere.radius * std::abs(scale.x)).Create();
    }

    ShapeResult operator()(const CapsuleShape& capsule) const {
        const float size = std::abs(scale.x);
        return JPH::CapsuleShapeSettings((0.5f * capsule.height - capsule.radius) * size, capsule.radius * size)
            .Create();
    }

    ShapeResult operator()(const CylinderShape& cylinder) const {
        const float half = 0.5f * cylinder.height * std::abs(scale.y);
        const float radius = cylinder.radius * std::abs(scale.x);
        return JPH::CylinderShapeSettings(half, radius, rounding(std::min(half, radius))).Create();
    }

    ShapeResult operator()(const ConvexShape& convex) const {
        JPH::ConvexHullShapeSettings settings;
        for (const Vec3 point : convex.points) {
            settings.mPoints.push_back(to_jolt(multiply_each(point, scale)));
        }
        settings.mMaxConvexRadius = 0.01f;
        settings.mHullTolerance = 1e-4f;
        return settings.Create();
    }

    ShapeResult operator()(const MeshShape& shape) const {
        const MeshShape mesh = tessellate(shape, scale);
        JPH::MeshShapeSettings settings;
        for (const Vec3 vertex : mesh.vertices) {
            settings.mTriangleVertices.emplace_back(vertex.x, vertex.y, vertex.z);
        }
        settings.mPerTriangleUserData = !mesh.triangle_materials.empty();
        for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
            const auto [a, b, c] = mesh.triangles[index];
            const std::uint32_t material = settings.mPerTriangleUserData ? mesh.triangle_materials[index] : 0;
            settings.mIndexedTriangles.emplace_back(a, b, c, 0, material);
        }
        settings.Sanitize();
        return settings.mIndexedTriangles.empty() ? JPH::EmptyShapeSettings().Create() : settings.Create();
    }

    ShapeResult operator()(const HeightFieldShape& field) const {
        static_assert(HeightFieldShape::hole == JPH::HeightFieldShapeConstants::cNoCollisionValue);
        // Jolt wants at least two blocks of two samples along each side.
        const std::uint32_t side = std::max(field.side, 4U);
        JPH::HeightFieldShapeSettings settings;
        settings.mSampleCount = side;
        settings.mScale = to_jolt(multiply_each({field.spacing, 1.0f, field.spacing}, abs_each(scale)));
        settings.mHeightSamples.resize(std::size_t{side} * side, JPH::HeightFieldShapeConstants::cNoCollisionValue);
        for (std::size_t row = 0; row < field.side; ++row) {
            std::copy_n(&field.heights[row * field.side], field.side, &settings.mHeightSamples[row * side]);
        }
        ShapeResult made = settings.Create();
        if (made.HasError() || (scale.x > 0.0f && scale.z > 0.0f)) {
            return made;
        }
        return JPH::ScaledShapeSettings(made.Get(), to_jolt(scale).GetSign()).Create();
    }
};

JPH::BodyCreationSettings body_settings(const BodyDescription& body, const JPH::Shape& shape) {
    const ColliderDescription& collider = body.collider;
    JPH::BodyCreationSettings settings(&shape, to_jolt(collider.pose.position),
                                       to_jolt(normalized(collider.pose.rotation)), JPH::EMotionType::Static,
                                       body.motion == Motion::fixed ? jolt_layer::fixed : jolt_layer::moving);
    settings.mFriction = collider.surface.friction;
    settings.mRestitution = body.restitution;
    if (is_zone(collider.surface)) {
        settings.mIsSensor = true;
        settings.mObjectLayer = jolt_layer::zone;
    }
    if (body.motion == Motion::kinematic) {
        // Jolt turns a body about its centre of mass, and a platform should turn about its origin.
        if (shape.GetCenterOfMass() != JPH::Vec3::sZero()) {
            settings.SetShape(new JPH::OffsetCenterOfMassShape(&shape, -shape.GetCenterOfMass()));
        }
        settings.mMotionType = JPH::EMotionType::Kinematic;
        settings.mAllowSleeping = false;
        settings.mMaxLinearVelocity = 1e9f;
        settings.mMaxAngularVelocity = 1e9f;
        // Jolt cannot compute the mass of a mesh, and needs one even for a kinematic body.
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1.0f);
    } else if (body.motion == Motion::dynamic) {
        settings.mMotionType = JPH::EMotionType::Dynamic;
        settings.mMotionQuality = body.continuous ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
        settings.mLinearDamping = 0.0f;
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = body.mass;
    }
    return settings;
}

/// Implements conveyor belts, by giving contacts a surface velocity.
class Belts final : public JPH::ContactListener {
public:
    std::map<BodyId, Vec3> velocities;  ///< m/s, each in its body's frame.

private:
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& /*manifold*/,
                        JPH::ContactSettings& settings) override {
        if (!velocities.empty()) {
            settings.mRelativeLinearSurfaceVelocity = velocity_of(second) - velocity_of(first);
        }
    }

    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override {
        OnContactAdded(first, second, manifold, settings);
    }

    [[nodiscard]] JPH::Vec3 velocity_of(const JPH::Body& body) const {
        const auto found = velocities.find(jolt::to_body_id(body.GetID()));
        return found == velocities.end() ? JPH::Vec3::sZero() : body.GetRotation() * to_jolt(found->second);
    }
};

class JoltStageImpl final : public JoltStage {
public:
    JoltStageImpl() {
        for (const std::uint8_t layer : {jolt_layer::fixed, jolt_layer::moving, jolt_layer::zone}) {
            broad_layers_.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer));
            pairs_.EnableCollision(jolt_layer::query, layer);
        }
        pairs_.EnableCollision(jolt_layer::moving, jolt_layer::fixed);
        pairs_.EnableCollision(jolt_layer::moving, jolt_layer::moving);
        broad_pairs_.emplace(broad_layers_, broad_layer_count, pairs_, jolt_layer::count);
        system_.Init(max_bodies, 1, max_body_pairs, max_contacts, broad_layers_, *broad_pairs_, pairs_);
        // Jolt lets bodies rest 2 cm deep in each other, which would show on a small crate.
        JPH::PhysicsSettings settings = system_.GetPhysicsSettings();
        settings.mPenetrationSlop = 0.005f;
        system_.SetPhysicsSettings(settings);
        system_.SetContactListener(&belts_);
        world_ = jolt::JoltWorld(system_, jolt_layer::query);  // Made after `Init`, so that no query allocates.
    }

    [[nodiscard]] Backend backend() const override { return Backend::jolt; }
    [[nodiscard]] const World& world() const override { return world_; }
    [[nodiscard]] JPH::PhysicsSystem& system() override { return system_; }
    [[nodiscard]] JPH::TempAllocator& temp_allocator() override { return temp_allocator_; }
    [[nodiscard]] jolt::JoltWorld& jolt_world() override { return world_; }

    Result<BodyId> add(const BodyDescription& body) override {
        if (const auto checked = validate(body); !checked) {
            return checked.error();
        }
        const ShapeResult shape = std::visit(ShapeMaker{body.collider.scale}, body.collider.shape);
        if (shape.HasError()) {
            return field_error("shape", "was refused by Jolt: " + std::string(shape.GetError()));
        }
        const BodyId id =
            jolt::to_body_id(bodies().CreateAndAddBody(body_settings(body, *shape.Get()), JPH::EActivation::Activate));
        if (!id) {
            return Error{"the stage is full: it holds " + std::to_string(max_bodies) + " bodies"};
        }
        // Both passed `validate` above.
        static_cast<void>(world_.notes().set_surface(id, body.collider.surface));
        static_cast<void>(world_.notes().set_layer(id, body.collider.layer));
        set_velocity(id, body.linear_velocity, body.angular_velocity);
        if (body.collider.surface.velocity != Vec3{}) {
            belts_.velocities[id] = body.collider.surface.velocity;
        }
        if (body.hinge) {
            add_hinge(id, *body.hinge);
        }
        if (const auto* mesh = std::get_if<MeshShape>(&body.collider.shape); mesh && !mesh->materials.empty()) {
            add_materials(id, mesh->materials);
        }
        // Adding bodies one at a time unbalances Jolt's broad phase tree. It is rebuilt less often as it grows, or
        // loading would take quadratic time.
        const JPH::uint count = system_.GetNumBodies();
        if (++added_since_rebuild_ > std::max(std::min(4 + count / 8, 128U), count / 32)) {
            system_.OptimizeBroadPhase();
            added_since_rebuild_ = 0;
        }
        return id;
    }

    void remove(BodyId body) override {
        if (world_.find(body)) {
            wake_around(body);
            if (const auto hinge = hinges_.extract(body)) {
                system_.RemoveConstraint(hinge.mapped());
            }
            belts_.velocities.erase(body);
            materials_.erase(body);
            bodies().RemoveBody(jolt::to_jolt_id(body));
            bodies().DestroyBody(jolt::to_jolt_id(body));
            world_.notes().forget(body);
        }
    }

    Result<std::unique_ptr<Proxy>> add_proxy(const character::Settings& settings, character::State& state) override {
        return as_proxy(jolt::CharacterProxy::create(system_, {jolt_layer::moving}, settings, state));
    }

    void teleport(BodyId body, const Pose& pose) override {
        if (world_.find(body) && is_finite(pose)) {
            wake_around(body);
            bodies().SetPositionAndRotation(jolt::to_jolt_id(body), to_jolt(pose.position),
                                            to_jolt(normalized(pose.rotation)), JPH::EActivation::Activate);
            wake_around(body);
        }
    }

    void set_velocity(BodyId body, Vec3 linear, Vec3 angular) override {
        const auto collider = world_.find(body);
        if (collider && collider->motion != Motion::fixed && is_finite(linear) && is_finite(angular)) {
            const Vec3 of_center = linear + cross(angular, rotate(collider->pose.rotation, collider->center_of_mass));
            bodies().SetLinearAndAngularVelocity(jolt::to_jolt_id(body), to_jolt(of_center), to_jolt(angular));
        }
    }

    void apply(const Impulse& impulse) override { jolt::apply(impulse, system_); }

    void set_gravity(Vec3 gravity) override {
        if (is_finite(gravity) && gravity != from_jolt(system_.GetGravity())) {
            system_.SetGravity(to_jolt(gravity));
            bodies().ActivateBodiesInAABox(system_.GetBounds(), {}, {});
        }
    }

    void step(float dt) override {
        if (dt > 0.0f && std::isfinite(dt)) {
            // Jolt is stable in steps of up to 1/60 s.
            const int parts = 1 + static_cast<int>(std::min(dt * 59.0f, 59.0f));
            system_.Update(dt, parts, &temp_allocator_, &jobs_);
        }
    }

    [[nodiscard]] Snapshot save() const override {
        JPH::StateRecorderImpl recorder;
        system_.SaveState(recorder);
        const std::string bytes = recorder.GetData();
        return {bytes.begin(), bytes.end()};
    }

    void restore(const Snapshot& snapshot) override {
        JPH::StateRecorderImpl recorder;
        recorder.WriteBytes(snapshot.data(), snapshot.size());
        system_.RestoreState(recorder);
    }

private:
    JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }

    void add_hinge(BodyId body, const Hinge& hinge) {
        const Pose pose = world_.find(body)->pose;
        const Vec3 axis = normalized(rotate(pose.rotation, hinge.axis));
        JPH::HingeConstraintSettings settings;
        settings.mPoint1 = settings.mPoint2 = to_jolt(to_world(pose, hinge.pivot));
        settings.mHingeAxis1 = settings.mHingeAxis2 = to_jolt(axis);
        settings.mNormalAxis1 = settings.mNormalAxis2 = to_jolt(any_perpendicular(axis));
        settings.mLimitsMin = hinge.min_angle;
        settings.mLimitsMax = hinge.max_angle;
        hinges_[body] = bodies().CreateConstraint(&settings, {}, jolt::to_jolt_id(body));
        system_.AddConstraint(hinges_[body]);
    }

    void add_materials(BodyId body, const std::vector<TriangleMaterial>& materials) {
        materials_[body] = materials;
        world_.read_materials([this](const jolt::Face& face) {
            const auto found = materials_.find(jolt::to_body_id(face.body.GetID()));
            return found == materials_.end() ? TriangleMaterial{} : found->second[face.triangle_user_data];
        });
    }

    /// Jolt does not wake a sleeping body when the body under it is moved or removed.
    void wake_around(BodyId body) {
        JPH::AABox box = bodies().GetTransformedShape(jolt::to_jolt_id(body)).GetWorldSpaceBounds();
        box.ExpandBy(JPH::Vec3::sReplicate(0.1f));
        bodies().ActivateBodiesInAABox(box, {}, {});
    }

    JPH::BroadPhaseLayerInterfaceTable broad_layers_{jolt_layer::count, broad_layer_count};
    JPH::ObjectLayerPairFilterTable pairs_{jolt_layer::count};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> broad_pairs_;
    JPH::TempAllocatorImplWithMallocFallback temp_allocator_{temp_bytes};
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
    Belts belts_;
    JPH::PhysicsSystem system_;
    jolt::JoltWorld world_{system_, jolt_layer::query};
    std::map<BodyId, JPH::Ref<JPH::Constraint>> hinges_;
    /// Each list is indexed by a triangle's user data.
    std::map<BodyId, std::vector<TriangleMaterial>> materials_;
    JPH::uint added_since_rebuild_ = 0;
};

}  // namespace

std::unique_ptr<JoltStage> make_jolt_stage() {
    static const JoltRuntime runtime;
    return std::make_unique<JoltStageImpl>();
}

}  // namespace gambol::app
