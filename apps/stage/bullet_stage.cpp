#include "stage/bullet_stage.hpp"

#include <BulletCollision/CollisionDispatch/btConvexConvexAlgorithm.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>

#include <gambol/bullet/proxy.hpp>

#include "stage/backends.hpp"

namespace gambol::app {
namespace {

Vec3 from_bullet(const btVector3& v) { return to_vec3(Position{v.x(), v.y(), v.z()}); }
btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }
btTransform to_bullet(const Pose& pose) {
    const Quat& q = pose.rotation;
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w), to_bullet(to_vec3(pose.position)));
}

/// Owns a Bullet shape, and all the data that the shape points to.
struct OwnedShape {
    MeshShape mesh;
    std::vector<float> heights;
    std::unique_ptr<btStridingMeshInterface> mesh_view;
    std::unique_ptr<btCollisionShape> child;
    std::unique_ptr<btCollisionShape> shape;
};

/// Bullet's height field has no holes, so this one drops the triangles that touch them.
class HoledTerrain final : public btHeightfieldTerrainShape {
public:
    /// `heights` are borrowed, and `holes` has a flag for each of them.
    HoledTerrain(int side, const float* heights, std::vector<bool> holes, float tallest, bool flip_diagonals)
        : btHeightfieldTerrainShape(side, side, heights, -tallest, tallest, 1, flip_diagonals),
          holes_(std::move(holes)) {}

    void processAllTriangles(btTriangleCallback* callback, const btVector3& min, const btVector3& max) const override {
        struct HoleFilter final : btTriangleCallback {
            HoleFilter(const HoledTerrain& field, btTriangleCallback& receiver) : terrain(field), next(receiver) {}

            void processTriangle(btVector3* corners, int part, int index) override {
                if (!terrain.is_hole(corners[0]) && !terrain.is_hole(corners[1]) && !terrain.is_hole(corners[2])) {
                    next.processTriangle(corners, part, index);
                }
            }

            const HoledTerrain& terrain;
            btTriangleCallback& next;
        };
        HoleFilter filter(*this, *callback);
        btHeightfieldTerrainShape::processAllTriangles(&filter, min, max);
    }

private:
    [[nodiscard]] bool is_hole(const btVector3& corner) const {
        const btVector3 sample = corner / m_localScaling + m_localOrigin;
        return holes_[std::lround(sample.z()) * m_heightStickWidth + std::lround(sample.x())];
    }

    std::vector<bool> holes_;
};

struct ShapeMaker {
    Vec3 scale;
    bool is_dynamic;
    OwnedShape& made;

    /// Returns the collision margin (m). Only dynamic bodies need one, and other bodies keep their exact size without
    /// it.
    [[nodiscard]] float margin(Vec3 half) const {
        return is_dynamic ? std::min({0.01f, 0.25f * half.x, 0.25f * half.y, 0.25f * half.z}) : 0.0f;
    }

    template <class Solid> Solid& make_with_inner_margin(Vec3 half) const {
        auto solid = std::make_unique<Solid>(to_bullet(half));
        solid->setMargin(margin(half));
        solid->setImplicitShapeDimensions(to_bullet(half - splat(margin(half))));
        made.shape = std::move(solid);
        return static_cast<Solid&>(*made.shape);
    }

    void operator()(const BoxShape& box) const {
        auto& solid = make_with_inner_margin<btBoxShape>(abs_each(multiply_each(box.size, scale)) * 0.5f);
        if (is_dynamic) {
            solid.initializePolyhedralFeatures();  // The box then gets all its contacts with a mesh in one step.
        }
    }

    void operator()(const SphereShape& sphere) const {
        made.shape = std::make_unique<btSphereShape>(sphere.radius * std::abs(scale.x));
    }

    void operator()(const CapsuleShape& capsule) const {
        const float size = std::abs(scale.x);
        made.shape =
            std::make_unique<btCapsuleShape>(capsule.radius * size, (capsule.height - 2.0f * capsule.radius) * size);
    }

    void operator()(const CylinderShape& cylinder) const {
        const float radius = cylinder.radius * std::abs(scale.x);
        make_with_inner_margin<btCylinderShape>({radius, 0.5f * cylinder.height * std::abs(scale.y), radius});
    }

    void operator()(const ConvexShape& convex) const {
        auto hull = std::make_unique<btConvexHullShape>();
        hull->setMargin(is_dynamic ? 0.004f : 0.0f);
        for (const Vec3 point : convex.points) {
            hull->addPoint(to_bullet(multiply_each(point, scale)), false);
        }
        hull->recalcLocalAabb();
        made.shape = std::move(hull);
    }

    void operator()(const MeshShape& shape) const {
        made.mesh = tessellate(shape, scale);
        if (made.mesh.triangles.empty()) {
            made.shape = std::make_unique<btEmptyShape>();
            return;
        }
        btIndexedMesh part;
        part.m_numTriangles = static_cast<int>(made.mesh.triangles.size());
        part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(made.mesh.triangles.data());
        part.m_triangleIndexStride = sizeof(made.mesh.triangles[0]);
        part.m_numVertices = static_cast<int>(made.mesh.vertices.size());
        part.m_vertexBase = reinterpret_cast<const unsigned char*>(made.mesh.vertices.data());
        part.m_vertexStride = sizeof(Vec3);
        part.m_vertexType = PHY_FLOAT;
        auto view = std::make_unique<btTriangleIndexVertexArray>();
        view->addIndexedMesh(part);
        const bool fits_compact_tree = part.m_numTriangles < 1 << (31 - MAX_NUM_PARTS_IN_BITS);
        made.shape = std::make_unique<btBvhTriangleMeshShape>(view.get(), fits_compact_tree);
        made.mesh_view = std::move(view);
    }

    /// Bullet centres a height field and cannot mirror one, so this mirrors the samples and shifts it in a compound.
    void operator()(const HeightFieldShape& field) const {
        const std::size_t last = field.side - 1;
        float tallest = 0.0f;
        std::vector<bool> holes;
        for (std::size_t z = 0; z <= last; ++z) {
            for (std::size_t x = 0; x <= last; ++x) {
                const std::size_t from = (scale.z < 0 ? last - z : z) * field.side + (scale.x < 0 ? last - x : x);
                holes.push_back(field.heights[from] == HeightFieldShape::hole);
                made.heights.push_back(holes.back() ? 0.0f : field.heights[from] * scale.y);
                tallest = std::max(tallest, std::abs(made.heights.back()));
            }
        }
        const auto side = static_cast<int>(field.side);
        const bool keeps_diagonals = (scale.x < 0) == (scale.z < 0);
        made.child =
            std::make_unique<HoledTerrain>(side, made.heights.data(), std::move(holes), tallest, keeps_diagonals);
        const Vec3 cell{field.spacing * scale.x, 1.0f, field.spacing * scale.z};
        made.child->setLocalScaling(to_bullet(abs_each(cell)));
        auto shifted = std::make_unique<btCompoundShape>(false);
        const Vec3 center = Vec3{cell.x, 0.0f, cell.z} * (0.5f * static_cast<float>(last));
        shifted->addChildShape(to_bullet(Pose{to_position(center)}), made.child.get());
        made.shape = std::move(shifted);
    }
};

/// A Bullet world that keeps the velocities that were set on kinematic bodies. By default Bullet derives them from each
/// body's last move.
class Dynamics final : public btDiscreteDynamicsWorld {
public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

private:
    void saveKinematicState(btScalar /*dt*/) override {}
};

class BulletStageImpl final : public BulletStage {
public:
    BulletStageImpl() {
        system_.setGravity({0.0f, -9.81f, 0.0f});
        system_.setForceUpdateAllAabbs(false);
        // Bullet cannot save its contacts, so each step finds them again, in a fixed order, to make rollback exact.
        // This needs several contact points from each pair in one step, and more solver iterations to make up for
        // having no warm start.
        system_.getDispatchInfo().m_deterministicOverlappingPairs = true;
        configuration_.setConvexConvexMultipointIterations(4, 4);
        // A sphere has only one contact point, and extra ones would start it rolling.
        for (const int other :
             {BOX_SHAPE_PROXYTYPE, CONVEX_HULL_SHAPE_PROXYTYPE, CAPSULE_SHAPE_PROXYTYPE, CYLINDER_SHAPE_PROXYTYPE}) {
            dispatcher_.registerCollisionCreateFunc(SPHERE_SHAPE_PROXYTYPE, other, &single_contact_);
            dispatcher_.registerCollisionCreateFunc(other, SPHERE_SHAPE_PROXYTYPE, &single_contact_);
        }
        system_.getSolverInfo().m_numIterations = 30;
        system_.getSolverInfo().m_linearSlop = 0.002f;
        system_.getSolverInfo().m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    }

    [[nodiscard]] Backend backend() const override { return Backend::bullet; }
    [[nodiscard]] const World& world() const override { return world_; }
    [[nodiscard]] btDiscreteDynamicsWorld& system() override { return system_; }

    Result<BodyId> add(const BodyDescription& description) override {
        if (const auto checked = validate(description); !checked) {
            return checked.error();
        }
        const ColliderDescription& collider = description.collider;
        Body body{.motion = description.motion, .pose = {collider.pose.position, normalized(collider.pose.rotation)}};
        std::visit(ShapeMaker{collider.scale, body.motion == Motion::dynamic, body.shape}, collider.shape);
        body.rigid = make_rigid_body(description, body.pose, *body.shape.shape);

        int group = btBroadphaseProxy::StaticFilter;
        int mask = btBroadphaseProxy::AllFilter ^ btBroadphaseProxy::StaticFilter;
        if (is_zone(collider.surface)) {
            group = btBroadphaseProxy::SensorTrigger;
            mask = btBroadphaseProxy::CharacterFilter;
        } else if (body.motion == Motion::dynamic) {
            group = btBroadphaseProxy::DefaultFilter;
            mask = btBroadphaseProxy::AllFilter;
        }
        system_.addRigidBody(body.rigid.get(), group, mask);

        const BodyId id = bullet::to_body_id(*body.rigid);
        world_.prepare(*body.shape.shape);
        // Both passed `validate` above.
        static_cast<void>(world_.notes().set_surface(id, collider.surface));
        static_cast<void>(world_.notes().set_layer(id, collider.layer));
        if (description.hinge) {
            body.hinge = make_hinge(*description.hinge, *body.rigid);
            system_.addConstraint(body.hinge.get());
        }
        if (!body.shape.mesh.materials.empty()) {
            world_.read_materials([this](const bullet::Face& face) { return material_of(face); });
        }
        if (collider.surface.velocity != Vec3{} && body.motion != Motion::dynamic) {
            belts_.push_back({id, collider.surface.velocity});
        }
        bodies_.emplace(id, std::move(body));
        set_velocity(id, description.linear_velocity, description.angular_velocity);
        return id;
    }

    void remove(BodyId id) override {
        if (Body* body = find(id)) {
            if (body->hinge) {
                system_.removeConstraint(body->hinge.get());
            }
            std::erase_if(belts_, [&](const Belt& belt) { return belt.id == id; });
            system_.removeRigidBody(body->rigid.get());
            world_.notes().forget(id);
            bodies_.erase(id);
        }
    }

    Result<std::unique_ptr<Proxy>> add_proxy(const character::Settings& settings, character::State& state) override {
        return as_proxy(bullet::CharacterProxy::create(system_, {}, settings, state));
    }

    void teleport(BodyId id, const Pose& pose) override {
        if (Body* body = find(id); body != nullptr && is_finite(pose)) {
            body->pose = {pose.position, normalized(pose.rotation)};
            place(*body->rigid, to_bullet(body->pose));
        }
    }

    void set_velocity(BodyId id, Vec3 linear, Vec3 angular) override {
        Body* body = find(id);
        if (body != nullptr && body->motion != Motion::fixed && is_finite(linear) && is_finite(angular)) {
            body->rigid->setLinearVelocity(to_bullet(linear));
            body->rigid->setAngularVelocity(to_bullet(angular));
        }
    }

    void apply(const Impulse& impulse) override { bullet::apply(impulse, world_); }

    void set_gravity(Vec3 gravity) override {
        if (is_finite(gravity) && gravity != from_bullet(system_.getGravity())) {
            system_.setGravity(to_bullet(gravity));
        }
    }

    void step(float dt) override {
        if (dt > 0.0f && std::isfinite(dt)) {
            // Bullet is stable in steps of up to 1/60 s.
            const int parts = 1 + static_cast<int>(std::min(dt * 59.0f, 59.0f));
            for (int part = 0; part < parts; ++part) {
                advance(dt / static_cast<float>(parts));
            }
        }
    }

    [[nodiscard]] Snapshot save() const override {
        Snapshot snapshot;
        // Save every object in Bullet's world, since the links of a VR rig are added without the stage.
        const btCollisionObjectArray& objects = system_.getCollisionObjectArray();
        for (int index = 0; index < objects.size(); ++index) {
            const BodyId id = bullet::to_body_id(*objects[index]);
            const btRigidBody* rigid = btRigidBody::upcast(objects[index]);
            if (rigid != nullptr && !rigid->isStaticObject()) {
                const auto own = bodies_.find(id);
                Saved saved{id, own != bodies_.end() ? own->second.pose : Pose{},
                            from_bullet(rigid->getLinearVelocity()), from_bullet(rigid->getAngularVelocity())};
                rigid->getWorldTransform().serialize(saved.transform);
                append(saved, snapshot);
            }
        }
        return snapshot;
    }

    void restore(const Snapshot& snapshot) override {
        std::span<const std::uint8_t> bytes = snapshot;
        for (Saved saved; take(bytes, saved);) {
            if (Body* body = find(saved.id)) {
                body->pose = saved.pose;
            }
            if (btCollisionObject* object = world_.object_of(saved.id)) {
                btRigidBody& rigid = *btRigidBody::upcast(object);
                btTransform transform;
                transform.deSerialize(saved.transform);
                rigid.setLinearVelocity(to_bullet(saved.linear_velocity));
                rigid.setAngularVelocity(to_bullet(saved.angular_velocity));
                place(rigid, transform);
            }
        }
    }

private:
    struct Body {
        Motion motion = Motion::fixed;
        Pose pose{};  ///< A kinematic body's pose is kept here, because Bullet's floats would accumulate error.
        OwnedShape shape{};
        std::unique_ptr<btRigidBody> rigid{};
        std::unique_ptr<btHingeConstraint> hinge{};
    };

    struct Belt {
        BodyId id{};
        Vec3 sliding{};       ///< m/s, in the body's frame.
        Vec3 own_velocity{};  ///< m/s. The body's real velocity and flags are kept here during a step.
        int own_flags = 0;
    };

    struct Saved {
        BodyId id{};
        Pose pose{};
        Vec3 linear_velocity{};
        Vec3 angular_velocity{};
        btTransformData transform{};
    };

    static std::unique_ptr<btRigidBody> make_rigid_body(const BodyDescription& description, const Pose& pose,
                                                        btCollisionShape& shape) {
        const bool is_dynamic = description.motion == Motion::dynamic;
        btRigidBody::btRigidBodyConstructionInfo info(is_dynamic ? description.mass : 0.0f, nullptr, &shape);
        info.m_startWorldTransform = to_bullet(pose);
        // Bullet multiplies two bodies' frictions, where Jolt takes their geometric mean.
        info.m_friction = std::sqrt(description.collider.surface.friction);
        info.m_restitution = description.restitution;
        if (is_dynamic) {
            shape.calculateLocalInertia(description.mass, info.m_localInertia);
            info.m_angularDamping = 0.05f;
        }
        auto body = std::make_unique<btRigidBody>(info);
        if (description.motion != Motion::fixed) {
            body->setActivationState(DISABLE_DEACTIVATION);
            body->setCollisionFlags(is_dynamic ? 0 : btCollisionObject::CF_KINEMATIC_OBJECT);
        }
        if (is_dynamic && description.continuous) {
            btVector3 min;
            btVector3 max;
            shape.getAabb(btTransform::getIdentity(), min, max);
            const btScalar thinnest = (max - min)[(max - min).minAxis()];
            body->setCcdMotionThreshold(0.4f * thinnest);
            body->setCcdSweptSphereRadius(0.3f * thinnest);
        }
        if (is_zone(description.collider.surface)) {
            body->setCollisionFlags(body->getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
        }
        return body;
    }

    std::unique_ptr<btHingeConstraint> make_hinge(const Hinge& hinge, btRigidBody& body) {
        // Bullet's hinge turns about the Z of its frames.
        const btTransform in_body =
            to_bullet(Pose{to_position(hinge.pivot), rotation_between(unit_z, normalized(hinge.axis))});
        auto joint =
            std::make_unique<btHingeConstraint>(anchor_, body, body.getWorldTransform() * in_body, in_body, true);
        if (hinge.min_angle > -pi || hinge.max_angle < pi) {
            joint->setLimit(hinge.min_angle, hinge.max_angle);
        }
        return joint;
    }

    [[nodiscard]] TriangleMaterial material_of(const bullet::Face& face) const {
        const auto found = bodies_.find(bullet::to_body_id(face.object));
        if (found == bodies_.end() || found->second.shape.mesh.materials.empty()) {
            return {};
        }
        const MeshShape& mesh = found->second.shape.mesh;
        return mesh.materials[mesh.triangle_materials[face.index]];
    }

    /// Bullet has no surface velocity, but friction drags things along a kinematic body that has a velocity. Each
    /// conveyor belt therefore becomes such a body for the length of the step.
    void simulate(float dt) {
        for (Belt& belt : belts_) {
            const Body& body = *find(belt.id);
            belt.own_velocity = from_bullet(body.rigid->getLinearVelocity());
            belt.own_flags = body.rigid->getCollisionFlags();
            body.rigid->setLinearVelocity(to_bullet(belt.own_velocity + rotate(body.pose.rotation, belt.sliding)));
            body.rigid->setCollisionFlags(belt.own_flags | btCollisionObject::CF_KINEMATIC_OBJECT);
        }
        system_.stepSimulation(dt, 0);
        for (const Belt& belt : belts_) {
            btRigidBody& rigid = *find(belt.id)->rigid;
            rigid.setLinearVelocity(to_bullet(belt.own_velocity));
            rigid.setCollisionFlags(belt.own_flags);
        }
    }

    Body* find(BodyId id) {
        const auto found = bodies_.find(id);
        return found == bodies_.end() ? nullptr : &found->second;
    }

    void place(btRigidBody& body, const btTransform& transform) {
        body.setCenterOfMassTransform(transform);
        body.setInterpolationWorldTransform(transform);
        system_.updateSingleAabb(&body);
    }

    void advance(float dt) {
        btOverlappingPairCache& pairs = *system_.getPairCache();
        for (int pair = 0; pair < pairs.getNumOverlappingPairs(); ++pair) {
            pairs.cleanOverlappingPair(pairs.getOverlappingPairArray()[pair], &dispatcher_);
        }
        // The broad phase pads its boxes by amounts that depend on earlier steps. Reset them, or continuous collision
        // could differ after a rollback.
        const btAlignedObjectArray<btRigidBody*>& moving = system_.getNonStaticRigidBodies();
        for (int index = 0; index < moving.size(); ++index) {
            btBroadphaseProxy* proxy = moving[index]->getBroadphaseHandle();
            broad_phase_.setAabbForceUpdate(proxy, proxy->m_aabbMin, proxy->m_aabbMax, &dispatcher_);
        }
        simulate(dt);
        for (auto& [id, body] : bodies_) {
            if (body.motion == Motion::kinematic) {
                const Quat turn = from_rotation_vector(from_bullet(body.rigid->getAngularVelocity()) * dt);
                body.pose.position += from_bullet(body.rigid->getLinearVelocity()) * dt;
                body.pose.rotation = normalized(turn * body.pose.rotation);
                place(*body.rigid, to_bullet(body.pose));
            }
        }
    }

    btRigidBody anchor_{0, nullptr, nullptr};  ///< The fixed body that every hinge is attached to.
    /// These must outlive the world, whose destructor removes them from its broad phase.
    std::map<BodyId, Body> bodies_;
    std::vector<Belt> belts_;
    btDefaultCollisionConfiguration configuration_;
    btGjkEpaPenetrationDepthSolver depth_solver_;
    btConvexConvexAlgorithm::CreateFunc single_contact_{&depth_solver_};
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broad_phase_;
    btSequentialImpulseConstraintSolver solver_;
    Dynamics system_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
    bullet::BulletWorld world_{system_};
};

}  // namespace

std::unique_ptr<BulletStage> make_bullet_stage() {
    // Bullet does not check its allocator's result for null, so a failed allocation must throw.
    static std::once_flag hooked;
    const auto allocate = [](std::size_t size) {
        void* block = std::malloc(size);
        return block != nullptr ? block : throw std::bad_alloc();
    };
    std::call_once(hooked, btAlignedAllocSetCustom, +allocate, nullptr);
    return std::make_unique<BulletStageImpl>();
}

}  // namespace gambol::app
