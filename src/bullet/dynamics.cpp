// Bullet's world is given the links' bodies, and nothing else. Their contacts and all joints are made again for each
// step, from ids, and slipped in as Bullet calls its solver. So nothing points at a body that the game might delete.

#include <gambol/bullet/dynamics.hpp>

#include <btBulletDynamicsCommon.h>

#include <mutex>

#include "bullet/convert.hpp"
#include "bullet/joint.hpp"
#include "bullet/link_contacts.hpp"
#include "bullet/solver_group.hpp"

namespace gambol::bullet {
namespace {

/// Bullet starts a joint from no impulse in each step, so a rig needs many more than its usual 10.
constexpr int rig_iterations = 80;
/// A box's margin, as a fraction of its least half size.
constexpr float box_margin_fraction = 0.5f;

std::unique_ptr<btCollisionShape> make_link_shape(const vr::LinkDescription& link) {
    if (link.radius <= 0.0f) {
        auto box = std::make_unique<btBoxShape>(to_bullet(link.half_size));
        box->setMargin(box_margin_fraction * std::min({link.half_size.x, link.half_size.y, link.half_size.z}));
        return box;
    }
    if (link.half_size.y > 0.0f) {
        return std::make_unique<btCapsuleShape>(link.radius, 2.0f * link.half_size.y);
    }
    return std::make_unique<btSphereShape>(link.radius);
}

void set_mass(btScalar inverse_mass, const btVector3& inverse_inertia, btRigidBody& body) {
    body.setMassProps(1 / inverse_mass, {0, 0, 0});
    body.setInvInertiaDiagLocal(inverse_inertia);
    body.updateInertiaTensor();
}

/// What a body has changed when it becomes a link. The defaults are a link's.
struct RigidTraits {
    btScalar inverse_mass = 1;
    btVector3 inverse_inertia{0, 0, 0};
    btVector3 gravity{0, 0, 0};
    btScalar linear_damping = 0;
    btScalar angular_damping = 0;
    btScalar sweep_threshold = 0;
    int flags = BT_DISABLE_WORLD_GRAVITY;
    int activation = DISABLE_DEACTIVATION;

    [[nodiscard]] static RigidTraits of(const btRigidBody& body) {
        return {body.getInvMass(),        body.getInvInertiaDiagLocal(), body.getGravity(), body.getLinearDamping(),
                body.getAngularDamping(), body.getCcdMotionThreshold(),  body.getFlags(),   body.getActivationState()};
    }

    void give_to(btRigidBody& body) const {
        if (!body.isStaticOrKinematicObject()) {
            set_mass(inverse_mass, inverse_inertia, body);
        }
        body.setGravity(gravity);
        body.setDamping(linear_damping, angular_damping);
        body.setCcdMotionThreshold(sweep_threshold);
        body.setFlags(flags);
        body.forceActivationState(activation);
        body.activate();
    }
};

class BulletDynamics final : public vr::Dynamics, public btConstraintSolver, public btActionInterface {
public:
    BulletDynamics(btDiscreteDynamicsWorld& system, const BulletWorld& world, CollisionFilter filter)
        : system_(system),
          world_(world),
          filter_(filter),
          game_solver_(*system.getConstraintSolver()),
          contacts_(system, world, log_) {
        system_.setConstraintSolver(this);
        system_.addAction(this);
    }
    BulletDynamics(const BulletDynamics&) = delete;
    BulletDynamics& operator=(const BulletDynamics&) = delete;

    ~BulletDynamics() override {
        while (!links_.empty()) {
            BulletDynamics::remove_link(links_.back().id);
        }
        system_.removeAction(this);
        if (system_.getConstraintSolver() == this) {
            system_.setConstraintSolver(&game_solver_);
        }
    }

    [[nodiscard]] Vec3 gravity() const override { return from_bullet(system_.getGravity()); }

    BodyId add_link(const vr::LinkDescription& description) override {
        Link link{.turns = description.turns};
        btRigidBody* body = find_dynamic(description.borrowed);
        if (body != nullptr) {
            link.own_traits = RigidTraits::of(*body);
        } else if (description.borrowed) {
            return {};
        } else {
            link.shape = make_link_shape(description);
            link.made = std::make_unique<btRigidBody>(1, nullptr, link.shape.get());
            body = link.made.get();
            body->setCenterOfMassTransform(to_bullet(Pose{description.position}));
            body->setFriction(0);
            // NOLINTNEXTLINE(performance-no-int-to-ptr): it is the game's own pointer.
            body->setUserPointer(reinterpret_cast<void*>(static_cast<std::uintptr_t>(description.user_data)));
            system_.addRigidBody(body, filter_.group, filter_.mask);
        }
        RigidTraits{}.give_to(*body);
        link.id = to_body_id(*body);
        link.address = body;
        const auto sibling = std::ranges::find(links_, description.sibling, &Link::id);
        link.rig = sibling != links_.end() ? sibling->rig : link.id;
        ignore_siblings(link, true);
        log_.set_link(link.id, true);
        return links_.emplace_back(std::move(link)).id;
    }

    void remove_link(BodyId id) override {
        const auto found = std::ranges::find(links_, id, &Link::id);
        if (found == links_.end()) {
            return;
        }
        const Link link = std::move(*found);
        links_.erase(found);
        log_.set_link(id, false);
        ignore_siblings(link, false);
        if (link.made) {
            system_.removeRigidBody(link.made.get());
        } else if (btRigidBody* body = find(id)) {
            link.own_traits.give_to(*body);
        }
    }

    void set_properties(BodyId id, const vr::LinkProperties& properties) override {
        const auto link = std::ranges::find(links_, id, &Link::id);
        if (btRigidBody* body = find_dynamic(id); body != nullptr && link != links_.end()) {
            log_.find(id)->properties = properties;
            set_mass(1 / properties.mass, to_bullet(splat(link->turns ? 1.0f / properties.inertia : 0.0f)), *body);
            body->setGravity(system_.getGravity() * properties.gravity_scale);
        }
    }

    vr::JointId add_joint(const vr::JointDescription& description) override {
        const auto index = std::ranges::find(joints_, false, &Joint::used) - joints_.begin();
        joints_.resize(std::max<std::size_t>(joints_.size(), index + 1));
        joints_[index] = {true, description};
        return {static_cast<std::uint32_t>(index + 1)};
    }

    void replace_joint(vr::JointId id, const vr::JointDescription& description) override {
        if (Joint& joint = joints_[id.value - 1]; joint.description != description) {
            joint = {true, description};
        }
    }

    void remove_joint(vr::JointId id) override { joints_[id.value - 1] = {}; }

    void drive(vr::JointId id, const vr::JointDrive& drive) override { joints_[id.value - 1].drive = drive; }

    [[nodiscard]] Vec3 motor_impulse(vr::JointId id) const override { return joints_[id.value - 1].motor_impulse; }

    [[nodiscard]] vr::BodyMotion motion(BodyId id) const override {
        const btCollisionObject* object = world_.object_of(id);
        vr::BodyMotion result{object != nullptr ? from_bullet(object->getWorldTransform()) : Pose{}};
        if (const btRigidBody* body = find(id)) {
            result.velocity = from_bullet(body->getLinearVelocity());
            result.angular_velocity = from_bullet(body->getAngularVelocity());
        }
        return result;
    }

    void set_pose(BodyId id, const Pose& pose) override {
        if (btRigidBody* body = find_dynamic(id)) {
            body->setCenterOfMassTransform(to_bullet(Pose{pose.position, normalized(pose.rotation)}));
            body->activate();
            system_.updateSingleAabb(body);
        }
    }

    void set_velocity(BodyId id, Vec3 velocity, Vec3 angular_velocity) override {
        if (btRigidBody* body = find_dynamic(id)) {
            body->setLinearVelocity(to_bullet(velocity));
            body->setAngularVelocity(to_bullet(angular_velocity));
            body->activate();
        }
    }

    void apply(const Impulse& impulse) override {
        if (btRigidBody* body = find_dynamic(impulse.body)) {
            body->applyImpulse(to_bullet(impulse.impulse), to_bullet(impulse.point) - body->getCenterOfMassPosition());
            body->activate();
        }
    }

    /// The mass is changed only while it is solved. A body that the game takes out of its world cannot be found again
    /// to be given its own back.
    void scale_mass(BodyId id, float scale) override {
        std::erase_if(scaled_, [&](const Scaled& scaled) { return scaled.body == id; });
        if (scale != 1.0f) {
            scaled_.push_back({id, scale});
        }
    }

    void watch(BodyId body, bool watched) override {
        log_.watch(body, watched);
        // Whatever is held is watched, so `scale_mass` never has to allocate in the middle of a hold.
        scaled_.reserve(links_.size());
    }

    void take_touches(BodyId body, vr::Touches& touches) override { log_.take(body, touches); }

    // Bullet calls these in this order in each of its steps.

    void prepareSolve(int bodies, int manifolds) override {
        game_solver_.prepareSolve(bodies, manifolds);
        const auto dt = static_cast<float>(system_.getSolverInfo().m_timeStep);
        involved_.clear();
        contacts_.begin_step();
        for_each_link([&](btRigidBody& link) {
            const float damping = log_.find(to_body_id(link))->properties.damping;
            link.setLinearVelocity(link.getLinearVelocity() * std::max(1.0f - damping * dt, 0.0f));
            involve(link);
        });
        for_each_link([&](btRigidBody& link) { contacts_.add(link, dt); });
        for (const btPersistentManifold& manifold : contacts_.manifolds()) {
            involve(*manifold.getBody1());
        }
        step_joints_.clear();
        for (Joint& joint : joints_) {
            add_step_joint(joint, dt);
        }
    }

    /// Bullet knows nothing of what joins the links, so the batches that they reach are deferred to `allSolved`.
    /// A game that asks for deterministic pairs has all of its batches deferred, so that all are put in order.
    btScalar solveGroup(btCollisionObject** bodies, int body_count, btPersistentManifold** manifolds,
                        int manifold_count, btTypedConstraint** constraints, int constraint_count,
                        const btContactSolverInfo& info, btIDebugDraw* drawer, btDispatcher* dispatcher) override {
        const auto is_involved = [&](const btCollisionObject* body) { return involved_.contains(*body); };
        if (!system_.getDispatchInfo().m_deterministicOverlappingPairs &&
            std::none_of(bodies, bodies + body_count, is_involved)) {
            return game_solver_.solveGroup(bodies, body_count, manifolds, manifold_count, constraints, constraint_count,
                                           info, drawer, dispatcher);
        }
        const std::scoped_lock lock(deferred_mutex_);
        deferred_.bodies.insert(deferred_.bodies.end(), bodies, bodies + body_count);
        std::copy_if(manifolds, manifolds + manifold_count, std::back_inserter(deferred_.manifolds),
                     [&](const btPersistentManifold* manifold) { return contacts_.keeps(*manifold); });
        deferred_.constraints.insert(deferred_.constraints.end(), constraints, constraints + constraint_count);
        return 0;
    }

    void allSolved(const btContactSolverInfo& info, btIDebugDraw* drawer) override {
        if (!deferred_.bodies.empty()) {
            deferred_.split_off(system_, involved_, island_);
            deferred_.solve(game_solver_, info, drawer, system_.getDispatcher());
        }
        game_solver_.allSolved(info, drawer);
        if (!island_.bodies.empty()) {
            apply_scales();
            solve_involved(info, drawer);
            undo_scales();
        }
        // A body that Bullet sweeps as it moves would be stopped even by the hand that holds it.
        set_links_solid(false);
    }

    void updateAction(btCollisionWorld* /*world*/, btScalar /*dt*/) override {
        set_links_solid(true);
        for_each_link([&](btRigidBody& link) { system_.updateSingleAabb(&link); });
    }

    void reset() override { game_solver_.reset(); }
    [[nodiscard]] btConstraintSolverType getSolverType() const override { return game_solver_.getSolverType(); }
    // Bullet draws the links with its other bodies.
    void debugDraw(btIDebugDraw* /*drawer*/) override {}

private:
    struct Link {
        BodyId id{};
        BodyId rig{};  ///< The id of the first of its siblings.
        bool turns = false;
        const btCollisionObject* address = nullptr;  ///< Never followed, since a borrowed body may be gone.
        std::unique_ptr<btCollisionShape> shape{};   ///< Null if it is borrowed, as is the next.
        std::unique_ptr<btRigidBody> made{};
        RigidTraits own_traits{};  ///< Of a borrowed body.
    };

    struct Joint {
        bool used = false;
        vr::JointDescription description{};
        vr::JointDrive drive{};
        Vec3 motor_impulse{};
    };

    struct Scaled {
        BodyId body{};
        float scale = 1.0f;
        RigidTraits own{};  ///< This and the next are kept here while it is solved.
        btVector3 added_force{0, 0, 0};
    };

    [[nodiscard]] btRigidBody* find(BodyId id) const {
        btCollisionObject* object = world_.object_of(id);
        return object != nullptr ? btRigidBody::upcast(object) : nullptr;
    }

    [[nodiscard]] btRigidBody* find_dynamic(BodyId id) const {
        btRigidBody* body = find(id);
        return body != nullptr && !body->isStaticOrKinematicObject() ? body : nullptr;
    }

    template <class Visit> void for_each_link(const Visit& visit) const {
        for (const Link& link : links_) {
            if (btRigidBody* body = find_dynamic(link.id)) {
                visit(*body);
            }
        }
    }

    /// `link` is not in `links_`.
    void ignore_siblings(const Link& link, bool ignored) const {
        const auto ignore = [&](const Link& own, const Link& other) {
            if (btRigidBody* body = find(own.id)) {
                body->setIgnoreCollisionCheck(other.address, ignored);
            }
        };
        for (const Link& other : links_) {
            if (other.rig == link.rig) {
                ignore(link, other);
                ignore(other, link);
            }
        }
    }

    void set_links_solid(bool solid) const {
        for_each_link([&](btRigidBody& link) {
            constexpr int flag = btCollisionObject::CF_NO_CONTACT_RESPONSE;
            link.setCollisionFlags(solid ? link.getCollisionFlags() & ~flag : link.getCollisionFlags() | flag);
        });
    }

    void involve(const btCollisionObject& object) {
        if (involved_.add(object) && object.getActivationState() != ACTIVE_TAG) {
            object.activate();
        }
    }

    /// Empty if the body is gone. The world, and an object that is no rigid body, are `ground_` to the solver.
    [[nodiscard]] std::optional<JointEnd> end_of(BodyId id, const vr::Frame& frame, const Position& world_origin) {
        if (id && world_.object_of(id) == nullptr) {
            return std::nullopt;
        }
        btRigidBody* body = find(id);
        return JointEnd{body != nullptr ? *body : ground_, to_world(id ? motion(id).pose : Pose{world_origin}, frame)};
    }

    void add_step_joint(Joint& joint, float dt) {
        const vr::JointDescription& given = joint.description;
        const std::optional<JointEnd> first = end_of(given.first, given.first_frame, given.world_origin);
        const std::optional<JointEnd> second = end_of(given.second, given.second_frame, given.world_origin);
        const auto is_awake = [](const btRigidBody& body) {
            const int state = body.getActivationState();
            return !body.isStaticObject() && (state == ACTIVE_TAG || state == DISABLE_DEACTIVATION);
        };
        joint.motor_impulse = {};
        if (first && second && (is_awake(first->body) || is_awake(second->body))) {
            involve(first->body);
            involve(second->body);
            step_joints_.emplace_back(*first, *second, given, joint.drive, dt, joint.motor_impulse);
        }
    }

    /// Its weight, and any other force that it has been given, shrink with a body's mass.
    void apply_scales() {
        for (Scaled& scaled : scaled_) {
            if (btRigidBody* body = find_dynamic(scaled.body)) {
                scaled.own = RigidTraits::of(*body);
                scaled.added_force = body->getTotalForce() * (scaled.scale - 1.0f);
                body->applyCentralForce(scaled.added_force);
                set_mass(scaled.own.inverse_mass / scaled.scale, scaled.own.inverse_inertia / scaled.scale, *body);
            }
        }
    }

    void undo_scales() const {
        for (const Scaled& scaled : scaled_) {
            if (btRigidBody* body = find_dynamic(scaled.body)) {
                body->applyCentralForce(-scaled.added_force);
                set_mass(scaled.own.inverse_mass, scaled.own.inverse_inertia, *body);
            }
        }
    }

    void solve_involved(btContactSolverInfo info, btIDebugDraw* drawer) {
        for (btPersistentManifold& manifold : contacts_.manifolds()) {
            island_.manifolds.push_back(&manifold);
        }
        for (StepJoint& joint : step_joints_) {
            island_.constraints.push_back(&joint);
        }
        info.m_numIterations = std::max(info.m_numIterations, rig_iterations);
        info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
        solver_.joints = step_joints_;
        island_.solve(solver_, info, drawer, system_.getDispatcher());
    }

    btDiscreteDynamicsWorld& system_;
    const BulletWorld& world_;
    CollisionFilter filter_;
    btConstraintSolver& game_solver_;
    btRigidBody ground_{0, nullptr, nullptr};
    std::vector<Link> links_;
    std::vector<Joint> joints_;
    vr::detail::TouchLog log_;
    std::vector<Scaled> scaled_;

    // These last for one step.
    LinkContacts contacts_;
    std::vector<StepJoint> step_joints_;
    BodySet involved_;  ///< The dynamic bodies that those contacts and joints act on.
    SolverGroup deferred_;
    SolverGroup island_;  ///< The part of `deferred_` that is connected to `involved_`.
    std::mutex deferred_mutex_;
    SpringSolver solver_;
};

}  // namespace

std::unique_ptr<vr::Dynamics> make_dynamics(btDiscreteDynamicsWorld& system, const BulletWorld& world,
                                            CollisionFilter filter) {
    return std::make_unique<BulletDynamics>(system, world, filter);
}

}  // namespace gambol::bullet
