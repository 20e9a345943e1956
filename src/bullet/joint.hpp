#pragma once

// A joint for one step, and a solver that makes its motors true springs. Bullet's own six-axis joint steps its springs
// explicitly, which is unstable at the stiffness of an arm, and keeps pointers to bodies that the game may delete.

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>

#include <gambol/vr/dynamics.hpp>

namespace gambol::bullet {

/// One of a joint's two bodies, and the joint's frame on it in world space.
struct JointEnd {
    btRigidBody& body;
    Pose frame;
};

class StepJoint final : public btTypedConstraint {
public:
    /// Once it is solved, the impulse of its linear motors is added to `motor_impulse`.
    StepJoint(const JointEnd& first, const JointEnd& second, const vr::JointDescription& joint,
              const vr::JointDrive& drive, float dt, Vec3& motor_impulse);

    void getInfo1(btConstraintInfo1* info) override;
    void getInfo2(btConstraintInfo2* info) override;
    // It has none of Bullet's parameters.
    void setParam(int /*parameter*/, btScalar /*value*/, int /*axis*/) override {}
    [[nodiscard]] btScalar getParam(int /*parameter*/, int /*axis*/) const override { return 0; }

private:
    friend class SpringSolver;

    /// One way in which the second body can move against the first.
    struct DegreeOfFreedom {
        Vec3 linear{};
        Vec3 first_angular{};
        Vec3 second_angular{};
    };

    /// The speed along `freedom`, plus `softness` times the impulse, is to be `speed`.
    struct Row {
        DegreeOfFreedom freedom{};
        float speed = 0.0f;
        float softness = 0.0f;
        float min_impulse = 0.0f;
        float max_impulse = 0.0f;
        Vec3 motor_axis{};  ///< In the first frame. Zero unless it is a linear motor's.
    };

    void add_limits(const DegreeOfFreedom& freedom, const vr::JointRange& range, float place, float dt);
    void add_motor(const DegreeOfFreedom& freedom, const vr::Motor& motor, float friction, float error, float speed,
                   float dt, Vec3 motor_axis);

    FixedVector<Row, 18> rows_;  ///< Two limits and a motor for each of six axes.
    Vec3* motor_impulse_;
};

/// Bullet's solver, for a group whose last constraints are `joints`.
class SpringSolver final : public btSequentialImpulseConstraintSolver {
public:
    std::span<const StepJoint> joints;

private:
    void convertJoints(btTypedConstraint** constraints, int count, const btContactSolverInfo& info) override;
    btScalar solveGroupCacheFriendlyFinish(btCollisionObject** bodies, int count,
                                           const btContactSolverInfo& info) override;

    template <class Visit> void for_each_row(const Visit& visit);
};

}  // namespace gambol::bullet
