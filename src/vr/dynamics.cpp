#include <gambol/vr/dynamics.hpp>

namespace gambol::vr {
namespace {

/// A joint that allows no motion yet, whose X axis is `axis`.
JointDescription joint_at(const Dynamics& dynamics, BodyId body, const Position& point, Vec3 axis, BodyId mount) {
    const Pose pose{point, rotation_between(unit_x, normalized(axis, unit_x))};
    return {.first = mount,
            .second = body,
            .first_frame = to_local(mount ? dynamics.motion(mount).pose : Pose{point}, pose),
            .second_frame = to_local(dynamics.motion(body).pose, pose),
            .world_origin = point};
}

}  // namespace

void visit_fields(Frame& frame, FieldVisitor& field) {
    field({"position", "m", {}, "This is the frame's origin, measured in its parent frame."}, frame.position);
    field({"rotation", "degrees", {}, "This is the frame's rotation relative to its parent frame."}, frame.rotation);
}

JointDescription hinge(const Dynamics& dynamics, BodyId body, const Position& pivot, Vec3 axis, JointRange range,
                       BodyId mount) {
    JointDescription joint = joint_at(dynamics, body, pivot, axis, mount);
    joint.turn[0] = range;
    return joint;
}

JointDescription slider(const Dynamics& dynamics, BodyId body, Vec3 axis, JointRange range, BodyId mount) {
    JointDescription joint = joint_at(dynamics, body, dynamics.motion(body).pose.position, axis, mount);
    joint.travel[0] = range;
    return joint;
}

}  // namespace gambol::vr
