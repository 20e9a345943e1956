#pragma once

// What the physical body needs from a physics engine beyond `World`: a few bodies of its own, joints with motors, and
// the contacts that they make. `jolt::make_dynamics` and `bullet::make_dynamics` each give one. Doors, levers and
// drawers may use the same joints.

#include <array>
#include <cstdint>
#include <limits>

#include <gambol/world/world.hpp>

namespace gambol::vr {

/// A rigid frame relative to some other.
struct Frame {
    Vec3 position{};
    Quat rotation{};

    friend constexpr bool operator==(const Frame&, const Frame&) = default;
};

void visit_fields(Frame& frame, FieldVisitor& field);

[[nodiscard]] constexpr Pose to_world(const Pose& parent, const Frame& frame) {
    return {to_world(parent, frame.position), parent.rotation * frame.rotation};
}
[[nodiscard]] constexpr Frame to_local(const Pose& parent, const Pose& pose) {
    return {to_local(parent, pose.position), inverse(parent.rotation) * pose.rotation};
}

struct BodyMotion {
    Pose pose{};
    Vec3 velocity{};          ///< m/s, of the centre of mass.
    Vec3 angular_velocity{};  ///< rad/s, world axes.
};

/// One rigid body of a rig. It never sleeps, and never tunnels through a thin wall.
struct LinkDescription {
    Position position{};  ///< m, world space: its centre.
    float radius = 0.0f;  ///< m. Above 0, the link is an upright capsule; otherwise it is a box.
    Vec3 half_size{};     ///< m, of the box. Of a capsule, Y is half the length of its axis.
    bool turns = false;   ///< Otherwise it keeps its axes whatever pushes it.
    BodyId sibling{};     ///< An earlier link of the same rig. The links of one rig never collide.
    /// For the body's user data in the engine, which the game's contact listener sees.
    std::uint64_t user_data = 0;
    /// A dynamic body of the host's to use in place of a new one. It keeps its place, shape, layer and user data.
    BodyId borrowed{};
};

/// What may change about a link from one step to the next.
struct LinkProperties {
    float mass = 1.0f;     ///< kg, > 0.
    float inertia = 1.0f;  ///< kg m², > 0, about every axis.
    float gravity_scale = 1.0f;
    float damping = 0.0f;           ///< 1/s, on its velocity.
    float grip = 0.0f;              ///< Its friction, as a multiple of that of whatever it touches.
    float min_grip_normal = -1.0f;  ///< A contact whose normal has less than this along `up` has no friction.
    bool solid = true;
    FixedVector<BodyId, 8> passing{};  ///< Bodies that it passes through. Those contacts are still reported.
    Vec3 up = unit_y;
};

/// The travel that a joint allows along (m) or about (radians) one axis. The default allows none.
struct JointRange {
    float min = 0.0f;
    float max = 0.0f;
    float friction = 0.0f;  ///< N or N m, while no motor drives the axis.

    friend constexpr bool operator==(const JointRange&, const JointRange&) = default;
};

inline constexpr JointRange unlimited{std::numeric_limits<float>::lowest(), (std::numeric_limits<float>::max)()};

/// Holds a frame of `second` to a frame of `first`. A joint is idle while it has no body at all, or one of its
/// bodies is gone.
struct JointDescription {
    BodyId first{};   ///< Null is the world, whose frame is at `world_origin`.
    BodyId second{};  ///< Null is the world here too.
    Frame first_frame{};
    Frame second_frame{};
    std::array<JointRange, 3> travel{};  ///< Along the axes of the first frame.
    std::array<JointRange, 3> turn{};    ///< About those axes. Those about Y and Z must be symmetrical.
    Position world_origin{};

    friend constexpr bool operator==(const JointDescription&, const JointDescription&) = default;
};

/// A damped spring of limited strength. With no stiffness it holds a velocity, and with no strength it is off.
struct Motor {
    float stiffness = 0.0f;  ///< N/m or N m/rad.
    float damping = 0.0f;    ///< N s/m or N m s/rad.
    float min_force = 0.0f;  ///< N or N m, <= 0, on the second body.
    float max_force = 0.0f;  ///< N or N m, >= 0.
};

/// Where a joint's motors take the second frame by the end of the next step, and how fast it should then be going.
struct JointDrive {
    Frame target{};           ///< In the first frame.
    Vec3 velocity{};          ///< m/s, in the first frame's axes.
    Vec3 angular_velocity{};  ///< rad/s, in the second frame's axes.
    std::array<Motor, 3> linear{};
    Motor angular{};
};

struct JointId {
    std::uint32_t value = 0;  ///< Zero is no joint.
};

/// Two bodies that touched, or were about to, as the last physics step began.
struct Touch {
    BodyId other{};
    Position point{};
    Vec3 normal{};       ///< Unit length, out of the other body.
    float gap = 0.0f;    ///< m; negative in an overlap.
    float speed = 0.0f;  ///< m/s at which they were closing.
};

using Touches = FixedVector<Touch, 12>;

/// Call it only between physics steps, from one thread at a time. Its ids are those of the `World` over the same
/// engine. Only the functions that add, replace or watch something may allocate.
class Dynamics {
public:
    virtual ~Dynamics() = default;

    /// m/s²
    [[nodiscard]] virtual Vec3 gravity() const = 0;

    /// Null if the engine has no room.
    [[nodiscard]] virtual BodyId add_link(const LinkDescription& link) = 0;
    /// Remove its joints first. A borrowed body stays, and gets back the properties that it had.
    virtual void remove_link(BodyId link) = 0;
    virtual void set_properties(BodyId link, const LinkProperties& properties) = 0;

    /// The host may remove or destroy either body at any time between physics steps.
    [[nodiscard]] virtual JointId add_joint(const JointDescription& joint) = 0;
    /// The joint keeps its place in the engine's order, so snapshots still fit. An equal description changes nothing.
    virtual void replace_joint(JointId joint, const JointDescription& description) = 0;
    virtual void remove_joint(JointId joint) = 0;
    virtual void drive(JointId joint, const JointDrive& drive) = 0;
    /// N s that the linear motors gave the second body in the last step, in the first frame's axes.
    [[nodiscard]] virtual Vec3 motor_impulse(JointId joint) const = 0;

    /// Of any body; the default for one that is gone.
    [[nodiscard]] virtual BodyMotion motion(BodyId body) const = 0;
    /// These four do nothing unless the body is dynamic. The first three wake it, and the first two keep it awake.
    virtual void set_pose(BodyId body, const Pose& pose) = 0;
    virtual void set_velocity(BodyId body, Vec3 velocity, Vec3 angular_velocity) = 0;
    virtual void apply(const Impulse& impulse) = 0;
    /// Multiplies the mass and inertia that a body of the host had. A scale of 1 gives them back exactly.
    virtual void scale_mass(BodyId body, float scale) = 0;

    /// Starts or stops recording the contacts of a body of the host. Calls nest. Links are always recorded.
    virtual void watch(BodyId body, bool watched) = 0;
    /// Hands over the deepest contacts recorded since the last call, in an order that depends on them alone.
    virtual void take_touches(BodyId body, Touches& touches) = 0;
};

/// A door or a lever: `body` turns about `axis` through `pivot`, both in world space, by `range` from where it is now.
/// It is mounted on `mount`, or on the world if that is null.
[[nodiscard]] JointDescription hinge(const Dynamics& dynamics, BodyId body, const Position& pivot, Vec3 axis,
                                     JointRange range, BodyId mount = {});

/// A drawer or a button: `body` slides along `axis`, in world space, by `range` from where it is now.
[[nodiscard]] JointDescription slider(const Dynamics& dynamics, BodyId body, Vec3 axis, JointRange range,
                                      BodyId mount = {});

}  // namespace gambol::vr
