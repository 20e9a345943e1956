#include "vr/rig.hpp"

namespace gambol::vr::detail {
namespace {

/// m: from the sphere's centre to that of the legs, and half the axis of their capsule.
constexpr float legs_above_sphere = 0.25f;
constexpr float legs_half_length = 0.05f;
/// m that the leg can be pushed below the lowest level, and drawn above the highest.
constexpr float leg_undershoot = 0.1f;
constexpr float leg_overshoot = 0.4f;
/// kg m². Both are far more than their shapes would have, so that the motors can hold them steady.
constexpr float sphere_inertia = 0.8f;
constexpr float hand_inertia = 0.03f;
/// The torso has at least this fraction of the body's mass.
constexpr float lightest_torso = 0.3f;
/// m/s². The body's own gravity is the engine's if they differ by less.
constexpr float gravity_tolerance = 1e-3f;
/// Ground with less friction has none.
constexpr float least_friction = 1e-4f;

constexpr std::array<JointRange, 3> free_axes{unlimited, unlimited, unlimited};
constexpr std::array upright_parts{Part::legs, Part::pelvis, Part::torso, Part::head};

struct Joints {
    JointId foot{};
    JointId axle{};
    JointId leg{};
    JointId hips{};
    JointId neck{};
    PerHand<JointId> arms{};
    PerHand<JointId> grips{};
};

std::array<LinkDescription, part_count> describe_links(const Settings& settings, const Proportions& shape) {
    return {{
        {.radius = shape.sphere_radius, .turns = true},
        {.radius = shape.sphere_radius, .half_size = unit_y * (legs_half_length * shape.size)},
        {.radius = shape.trunk_radius, .half_size = unit_y * (pelvis_half_length * shape.size)},
        {.radius = shape.trunk_radius},
        {.radius = shape.head_radius},
        {.half_size = settings.left_hand.size * 0.5f, .turns = true},
        {.half_size = settings.right_hand.size * 0.5f, .turns = true},
    }};
}

Joints join_links(const Proportions& shape, const Links& links, Dynamics& dynamics) {
    const auto tether = [&](Part first, BodyId second) {
        return dynamics.add_joint({.first = links[first], .second = second, .travel = free_axes, .turn = free_axes});
    };
    Joints joints;
    joints.foot = tether(Part::legs, {});
    // With the sphere first, the motors' axes are those of the legs, which stand upright.
    joints.axle = dynamics.add_joint({.first = links[Part::sphere],
                                      .second = links[Part::legs],
                                      .second_frame = {unit_y * (-legs_above_sphere * shape.size)},
                                      .turn = free_axes});
    // Its frames are at the feet and the eyes, so its travel is the eyes' height.
    const JointRange stroke{shape.lowest() - leg_undershoot * shape.size,
                            shape.height_of(CrouchLevel::tiptoe) + leg_overshoot * shape.size};
    joints.leg = dynamics.add_joint({.first = links[Part::legs],
                                     .second = links[Part::torso],
                                     .first_frame = {unit_y * -(shape.sphere_radius + legs_above_sphere * shape.size)},
                                     .second_frame = {unit_y * shape.neck},
                                     .travel = {JointRange{}, stroke, JointRange{}},
                                     .turn = free_axes});
    joints.hips = tether(Part::torso, links[Part::pelvis]);
    joints.neck = tether(Part::torso, links[Part::head]);
    for (const Side side : both_sides) {
        joints.arms[side] = tether(Part::torso, links[part_of(side)]);
        joints.grips[side] = dynamics.add_joint({});
    }
    return joints;
}

void remove_links(const Links& links, Dynamics& dynamics) {
    for (const BodyId link : links.bodies) {
        if (link) {
            dynamics.remove_link(link);
        }
    }
}

/// What all links have in common.
LinkProperties common_properties(const Tick& tick, const Intent& intent) {
    const Support& support = intent.support;
    LinkProperties link{.gravity_scale = support.swimming || support.gliding ? 0.0f : 1.0f,
                        .damping = support.swimming ? tick.settings.swim_damping : 0.0f,
                        .solid = !support.gliding,
                        .up = tick.up.axis};
    for (const Side side : both_sides) {
        const HandState& hand = intent.hands[side];
        if (const BodyId load = hand.pulling ? hand.pulling : load_of(hand.hold)) {
            link.passing.push_back(load);
        }
    }
    for (const Passing& passing : intent.hands.passing) {
        link.passing.push_back(passing.body);
    }
    return link;
}

/// The sphere's friction, as a multiple of the floor's.
float sphere_grip(const Tick& tick, const Intent& intent, const Floor& floor) {
    const bool idle = intent.legs.walk.desired_velocity == Vec3{};
    if (idle && (intent.support.climbing || floor.angle > tick.settings.max_standable_slope)) {
        return 0.0f;
    }
    const float friction = std::max(floor.surface.friction, least_friction);
    return traction(tick.shape, friction) / friction;
}

class Rig final : public Locomotion {
public:
    Rig(const Links& links, const Joints& joints, Dynamics& dynamics, const HostBodies& host, RigMemory& memory)
        : links_(links), joints_(joints), dynamics_(dynamics), host_(host), memory_(memory) {}
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;

    ~Rig() override {
        for (const JointId joint : {joints_.grips.right, joints_.arms.right, joints_.grips.left, joints_.arms.left,
                                    joints_.neck, joints_.hips, joints_.leg, joints_.axle, joints_.foot}) {
            dynamics_.remove_joint(joint);
        }
        remove_links(links_, dynamics_);
    }

    [[nodiscard]] LocomotionTraits traits(const Settings& settings) const override {
        LocomotionTraits traits{.has_inertia = true, .solid_hands = true, .jump_dip = settings.jump_crouch_amount};
        if (settings.jump_type == JumpType::impulse) {
            traits.kick_speed = settings.jump_impulse / settings.mass;
            traits.jump_dip =
                settings.crouch_before_jump ? std::optional{settings.crouch_before_jump_amount} : std::nullopt;
        }
        return traits;
    }

    [[nodiscard]] Links links() const override { return links_; }

    void drive(const Tick& tick, const Intent& intent, BodyState& body) override {
        if (tick.tilt) {
            tilt(tick, intent.hands);
        }
        if (tick.time_scale > tick.last_time_scale) {
            retime_limbs(tick.last_time_scale / tick.time_scale, intent.hands, body.velocity);
        }
        // Where the body's up is not the engine's, it makes up the difference.
        if (const Vec3 missing = tick.up * -tick.gravity - tick.host_gravity;
            length(missing) > gravity_tolerance && !intent.support.swimming && !intent.support.gliding) {
            add_velocity(missing * tick.dt, false, intent.hands);
        }
        drive_feet(tick, intent, body);
        restore(tick, intent, body);

        const Position torso = position_of(Part::torso);
        dynamics_.drive(joints_.leg, leg_drive(tick, intent, body, torso));
        dynamics_.drive(joints_.hips,
                        hip_drive(tick, intent.legs, body, position_of(Part::pelvis) - torso, memory_.hips));
        dynamics_.drive(joints_.neck, neck_drive(tick, intent, memory_.neck));
        for (const Side side : both_sides) {
            dynamics_.drive(joints_.arms[side], arm_drive(tick, intent, body, side, torso, memory_));
        }
    }

    StepResult sense(const Tick& tick, const Intent& intent, BodyState& body) override {
        for (std::size_t index = 0; index < part_count; ++index) {
            dynamics_.take_touches(links_.bodies[index], touches_[index]);
        }
        const BodyMotion sphere = dynamics_.motion(links_[Part::sphere]);
        const BodyMotion torso = dynamics_.motion(links_[Part::torso]);
        const float height = leg_height(intent.legs.crouch);
        const float riding_clear = pelvis_link_height(tick.shape, height) - tick.shape.posture_at(height).pelvis_height;
        body.feet = sphere.pose.position - tick.up * tick.shape.sphere_radius;
        body.feet_velocity = sphere.velocity;
        body.velocity = torso.velocity;
        body.head.position = position_of(Part::head);
        body.pelvis = position_of(Part::pelvis) - tick.up * riding_clear;

        StepResult result{.legs = {.lean = intent.legs.walk.lean, .follow = intent.legs.walk.follow},
                          .touches = touches_};
        read_head(tick, intent, touches_of(Part::head), body.head.position - torso.pose.position, memory_.neck,
                  result.legs);
        sense_feet(tick, intent, body, result.legs);
        for (const Side side : both_sides) {
            result.hands[side] = sense_hand(tick, intent.hands, side, body);
        }
        return result;
    }

    [[nodiscard]] bool contains(const Tick& /*tick*/, BodyId other) const override {
        const auto is_inside = [&](const Touch& touch) { return touch.other == other && touch.gap < touching_gap; };
        return std::ranges::any_of(touches_,
                                   [&](const Touches& touches) { return std::ranges::any_of(touches, is_inside); });
    }

    void place(const Tick& tick, const Intent& intent, const BodyState& body) override {
        const Proportions& shape = tick.shape;
        const Position sphere = body.feet + tick.up * shape.sphere_radius;
        const Position pelvis = body.feet + tick.up * pelvis_link_height(shape, intent.legs.crouch.height);
        const Position torso = body.head.position - tick.up * shape.neck;
        for (const auto& [part, position] : {std::pair{Part::sphere, sphere},
                                             {Part::legs, sphere + tick.up * (legs_above_sphere * shape.size)},
                                             {Part::pelvis, pelvis},
                                             {Part::torso, torso},
                                             {Part::head, body.head.position}}) {
            put(links_[part], {position, body.upright}, {});
        }
        memory_ = {.neck = body.head.position - torso, .hips = pelvis - torso};
        for (const Side side : both_sides) {
            const HandState& hand = intent.hands[side];
            put(links_[part_of(side)], hand.pose, {});
            memory_.arms[side] = {memory_.neck + hand.memory.aim, hand.pose.rotation};
        }
        restore(tick, intent, body);
    }

    void shift(Vec3 offset) override {
        for (const BodyId link : links_.bodies) {
            const Pose pose = dynamics_.motion(link).pose;
            put(link, {pose.position + offset, pose.rotation}, {});
        }
    }

    void add_velocity(Vec3 change, bool takes_off, const HandsState& hands) override {
        const auto speed_up = [&](BodyId body) {
            const BodyMotion motion = dynamics_.motion(body);
            dynamics_.set_velocity(body, motion.velocity + change, motion.angular_velocity);
        };
        std::ranges::for_each(links_.bodies, speed_up);
        speed_up(loads_of(hands).left);
        speed_up(loads_of(hands).right);
        memory_.stride = takes_off ? Stride{} : memory_.stride;
    }

    void move_hand(const HandMove& move) override {
        put(links_[part_of(move.side)], move.pose, move.velocity);
        Frame& target = memory_.arms[move.side];
        target = {target.position + move.aim_shift, normalized(move.turn * target.rotation)};
    }

    void restore(const Tick& tick, const Intent& intent, const BodyState& body) override {
        for (const Side side : both_sides) {
            dynamics_.replace_joint(joints_.grips[side],
                                    grip_joint(tick, intent.hands[side].hold, links_[part_of(side)]));
        }
        weigh_links(tick, intent, body);
    }

private:
    [[nodiscard]] Position position_of(Part part) const { return dynamics_.motion(links_[part]).pose.position; }
    [[nodiscard]] const Touches& touches_of(Part part) const { return touches_[static_cast<std::size_t>(part)]; }

    void put(BodyId link, const Pose& pose, Vec3 velocity) {
        dynamics_.set_pose(link, pose);
        dynamics_.set_velocity(link, velocity, {});
    }

    /// Turns about the sphere with the up direction. A hand that cannot come along stays.
    void tilt(const Tick& tick, const HandsState& hands) {
        const Quat turn = *tick.tilt;
        const Position pivot = position_of(Part::sphere);
        const auto turned = [&](BodyId body) {
            const Pose pose = dynamics_.motion(body).pose;
            return Pose{pivot + rotate(turn, pose.position - pivot), turn * pose.rotation};
        };
        for (const Part part : upright_parts) {
            dynamics_.set_pose(links_[part], {turned(links_[part]).position, tick.up.rotation});
        }
        for (const Side side : both_sides) {
            const HandState& hand = hands[side];
            if (!hand.hold.anchored && !hand.hold.mounted && hand.memory.obstacle == Vec3{}) {
                for (const BodyId body : {links_[part_of(side)], loads_of(hands)[side]}) {
                    dynamics_.set_pose(body, turned(body));
                }
            }
            memory_.arms[side] = {rotate(turn, memory_.arms[side].position), turn * memory_.arms[side].rotation};
        }
        for (Vec3* offset : {&memory_.neck, &memory_.hips, &memory_.slip_error}) {
            *offset = rotate(turn, *offset);
        }
    }

    /// The head and the hands move in real time, so their speed in game time changes with the time scale.
    void retime_limbs(float ratio, const HandsState& hands, Vec3 body_velocity) {
        for (const BodyId limb : {links_[Part::head], links_[Part::left_hand], links_[Part::right_hand],
                                  loads_of(hands).left, loads_of(hands).right}) {
            const BodyMotion motion = dynamics_.motion(limb);
            dynamics_.set_velocity(limb, mix(body_velocity, motion.velocity, ratio), motion.angular_velocity * ratio);
        }
    }

    void drive_feet(const Tick& tick, const Intent& intent, BodyState& body) {
        if (!body.floor.grounded || intent.support.swimming) {
            memory_.slip_error = {};
        }
        memory_.stride = plan_stride(tick, intent, memory_.stride, body);
        dynamics_.drive(joints_.axle, axle_drive(tick, intent.legs.walk, body, memory_.slip_error));
        dynamics_.drive(joints_.foot, foot_drive(tick, intent, body, memory_));
        // The foot joint pushes against the world, so what is underfoot is given the weight by hand.
        if (!memory_.stride.active) {
            body.floor.memory.load = 0.0f;
        } else if (const std::optional<Impulse> weight = weigh_on_floor(tick, intent.hands, body)) {
            dynamics_.apply(*weight);
        }
    }

    void weigh_links(const Tick& tick, const Intent& intent, const BodyState& body) {
        const RigSettings& rig = tick.settings.rig;
        const LinkProperties common = common_properties(tick, intent);
        const float scale = body.mass / reference_mass;
        float remaining_mass = body.mass;
        const auto give = [&](Part part, float mass, LinkProperties properties) {
            properties.mass = mass;
            dynamics_.set_properties(links_[part], properties);
            remaining_mass -= mass;
        };
        LinkProperties sphere = common;
        sphere.inertia = sphere_inertia * scale * square(tick.shape.size);
        sphere.grip = sphere_grip(tick, intent, body.floor);
        sphere.min_grip_normal = tick.shape.walkable_cosine;
        sphere.solid = common.solid && !memory_.stride.active;
        give(Part::sphere, rig.sphere_mass * scale, sphere);
        give(Part::legs, rig.legs_mass * scale, common);
        give(Part::pelvis, rig.pelvis_mass * scale, common);
        give(Part::head, rig.head_mass * scale * limb_mass_scale(tick), common);
        for (const Side side : both_sides) {
            const Hold& hold = intent.hands[side].hold;
            const float mass_fraction = hold.anchored ? 1.0f : limb_mass_scale(tick);
            LinkProperties hand = common;
            hand.inertia = hand_inertia * tick.shape.mass_scale * mass_fraction;
            hand.grip = 1.0f;
            // A closed hand may be partly inside its handle.
            hand.solid = common.solid && !hold.anchored && !hold.mounted;
            give(part_of(side), hand_settings(tick.settings, side).mass * tick.shape.mass_scale * mass_fraction, hand);
            if (const BodyId load = load_of(hold)) {
                dynamics_.scale_mass(load, mass_fraction);
            }
        }
        give(Part::torso, std::max(remaining_mass, lightest_torso * body.mass), common);
    }

    void sense_feet(const Tick& tick, const Intent& intent, BodyState& body, LegsResult& result) {
        const bool striding = memory_.stride.active;
        const bool touching =
            !intent.support.gliding && read_sphere(tick, touches_of(Part::sphere), intent.hands, striding, body);
        result.walls = read_walls(tick, touches_, !striding && !body.floor.memory.uneven);
        if (touching && body.floor.memory.touching) {
            memory_.slip_error =
                add_slip(tick, intent.legs.walk.target_velocity, result.walls, body, memory_.slip_error);
        }
        result.landing = update_footing(tick, touching, is_leaping(intent.legs) || intent.support.any(), body);
    }

    [[nodiscard]] HandResult sense_hand(const Tick& tick, const HandsState& hands, Side side,
                                        const BodyState& body) const {
        const BodyMotion motion = dynamics_.motion(links_[part_of(side)]);
        const Vec3 error = aim_error(motion.pose.position, hands[side].memory.aim, body);
        const Vec3 obstacle = obstacle_among(tick, hands, touches_of(part_of(side)), error, {});
        return {motion.pose, motion.velocity,
                rotate(tick.up.rotation, dynamics_.motor_impulse(joints_.arms[side])) / tick.dt,
                obstacle_among(tick, hands, host_.held_touches(side), error, obstacle)};
    }

    Links links_;
    Joints joints_;
    Dynamics& dynamics_;
    const HostBodies& host_;
    RigMemory& memory_;
    LinkTouches touches_;  ///< Of the last physics step. Only that tick reads them.
};

}  // namespace

Result<std::unique_ptr<Locomotion>> make_rig(const Settings& settings, const RigOptions& options, Dynamics& dynamics,
                                             const HostBodies& host, RigMemory& memory) {
    const Proportions shape(settings);
    std::array<LinkDescription, part_count> described = describe_links(settings, shape);
    Links links;
    for (std::size_t index = 0; index < part_count; ++index) {
        LinkDescription& link = described[index];
        link.position = options.position;
        link.sibling = links[Part::sphere];
        link.user_data = options.user_data;
        link.borrowed = options.borrowed.bodies[index];
        links.bodies[index] = dynamics.add_link(link);
        if (!links.bodies[index]) {
            remove_links(links, dynamics);
            return Error{"the physics engine has no room for the bodies of a VR rig"};
        }
    }
    return std::unique_ptr<Locomotion>(
        std::make_unique<Rig>(links, join_links(shape, links, dynamics), dynamics, host, memory));
}

}  // namespace gambol::vr::detail
