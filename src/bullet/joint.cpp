#include "bullet/joint.hpp"

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>

#include "bullet/convert.hpp"

namespace gambol::bullet {
namespace {

/// The fraction of the way back inside a limit that one step goes.
constexpr float limit_recovery = 0.5f;
constexpr float any_impulse = std::numeric_limits<float>::max();
constexpr std::array frame_axes{unit_x, unit_y, unit_z};

/// Radians: the twist about X, and then the swing about Y and Z.
Vec3 twist_and_swing(Quat turn) {
    const Quat twist = twist_about(turn, unit_x);
    const Vec3 swing = to_rotation_vector(turn * inverse(twist));
    return {to_rotation_vector(twist).x, swing.y, swing.z};
}

void write_vector(Vec3 v, btScalar* place) { std::ranges::copy(std::array{v.x, v.y, v.z}, place); }

}  // namespace

StepJoint::StepJoint(const JointEnd& first, const JointEnd& second, const vr::JointDescription& joint,
                     const vr::JointDrive& drive, float dt, Vec3& motor_impulse)
    : btTypedConstraint(D6_SPRING_2_CONSTRAINT_TYPE, first.body, second.body), motor_impulse_(&motor_impulse) {
    const vr::Frame now = vr::to_local(first.frame, second.frame);
    const Vec3 angles = twist_and_swing(now.rotation);
    const Vec3 turn_error = to_rotation_vector(inverse(now.rotation) * drive.target.rotation);
    // Both are pushed at the second frame, so the joint adds no angular momentum.
    const Vec3 first_lever = second.frame.position - from_bullet(first.body.getWorldTransform()).position;
    const Vec3 second_lever = second.frame.position - from_bullet(second.body.getWorldTransform()).position;
    for (int index = 0; index < 3; ++index) {
        const Vec3 axis = rotate(first.frame.rotation, frame_axes[index]);
        const DegreeOfFreedom slide{axis, cross(first_lever, axis), cross(second_lever, axis)};
        add_motor(slide, drive.linear[index], joint.travel[index].friction,
                  drive.target.position[index] - now.position[index], drive.velocity[index], dt, frame_axes[index]);
        const Vec3 spin_axis = rotate(second.frame.rotation, frame_axes[index]);
        add_motor({{}, spin_axis, spin_axis}, drive.angular, joint.turn[index].friction, turn_error[index],
                  drive.angular_velocity[index], dt, {});
        add_limits(slide, joint.travel[index], now.position[index], dt);
        add_limits({{}, axis, axis}, joint.turn[index], angles[index], dt);
    }
}

void StepJoint::add_limits(const DegreeOfFreedom& freedom, const vr::JointRange& range, float place, float dt) {
    if (range.min >= range.max) {
        rows_.push_back({freedom, limit_recovery * (range.min - place) / dt, 0.0f, -any_impulse, any_impulse});
        return;
    }
    // Inside a limit it may go as far as the limit in this step.
    if (range.min > vr::unlimited.min) {
        const float gap = range.min - place;
        rows_.push_back({freedom, (gap > 0.0f ? limit_recovery : 1.0f) * gap / dt, 0.0f, 0.0f, any_impulse});
    }
    if (range.max < vr::unlimited.max) {
        const float gap = range.max - place;
        rows_.push_back({freedom, (gap < 0.0f ? limit_recovery : 1.0f) * gap / dt, 0.0f, -any_impulse, 0.0f});
    }
}

void StepJoint::add_motor(const DegreeOfFreedom& freedom, const vr::Motor& motor, float friction, float error,
                          float speed, float dt, Vec3 motor_axis) {
    if (motor.min_force >= motor.max_force) {
        if (friction > 0.0f) {
            rows_.push_back({freedom, 0.0f, 0.0f, -friction * dt, friction * dt});
        }
        return;
    }
    Row row{freedom, speed, 0.0f, motor.min_force * dt, motor.max_force * dt, motor_axis};
    if (motor.stiffness > 0.0f) {
        // The spring's force as it will be at the end of the step, which is stable at any stiffness.
        const float resistance = motor.damping + motor.stiffness * dt;
        row.speed = (motor.stiffness * error + motor.damping * speed) / resistance;
        row.softness = 1.0f / (resistance * dt);
    }
    rows_.push_back(row);
}

void StepJoint::getInfo1(btConstraintInfo1* info) { *info = {static_cast<int>(rows_.size()), 0}; }

void StepJoint::getInfo2(btConstraintInfo2* info) {
    int place = 0;
    for (const Row& row : rows_) {
        write_vector(-row.freedom.linear, info->m_J1linearAxis + place);
        write_vector(-row.freedom.first_angular, info->m_J1angularAxis + place);
        write_vector(row.freedom.linear, info->m_J2linearAxis + place);
        write_vector(row.freedom.second_angular, info->m_J2angularAxis + place);
        info->m_constraintError[place] = row.speed;
        info->m_lowerLimit[place] = row.min_impulse;
        info->m_upperLimit[place] = row.max_impulse;
        place += info->rowskip;
    }
    info->m_damping = 1;
}

template <class Visit> void SpringSolver::for_each_row(const Visit& visit) {
    int place = m_tmpSolverNonContactConstraintPool.size();
    for (const StepJoint& joint : joints) {
        place -= static_cast<int>(joint.rows_.size());
    }
    for (const StepJoint& joint : joints) {
        for (const StepJoint::Row& row : joint.rows_) {
            visit(joint, row, m_tmpSolverNonContactConstraintPool[place++]);
        }
    }
}

void SpringSolver::convertJoints(btTypedConstraint** constraints, int count, const btContactSolverInfo& info) {
    btSequentialImpulseConstraintSolver::convertJoints(constraints, count, info);
    // Bullet leaves a joint's softness out of its effective mass, so its iterations would diverge on a weak spring.
    for_each_row([](const StepJoint&, const StepJoint::Row& row, btSolverConstraint& solved) {
        const btScalar fraction = 1 / (1 + row.softness * solved.m_jacDiagABInv);
        solved.m_rhs *= fraction;
        solved.m_jacDiagABInv *= fraction;
        solved.m_cfm = row.softness * solved.m_jacDiagABInv;
    });
}

btScalar SpringSolver::solveGroupCacheFriendlyFinish(btCollisionObject** bodies, int count,
                                                     const btContactSolverInfo& info) {
    for_each_row([](const StepJoint& joint, const StepJoint::Row& row, const btSolverConstraint& solved) {
        *joint.motor_impulse_ += row.motor_axis * static_cast<float>(solved.m_appliedImpulse);
    });
    return btSequentialImpulseConstraintSolver::solveGroupCacheFriendlyFinish(bodies, count, info);
}

}  // namespace gambol::bullet
