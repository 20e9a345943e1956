// The physical body. Only the sphere and the hands turn; which way the body faces is a number, `State::yaw`.
//
//                  head
//                   | neck
//     hand -arm-  torso  -arm- hand -grip- whatever it holds
//                   |  `-hips
//               leg |   pelvis
//                  legs -foot- the world, on steps
//                   | axle
//                 sphere

#include "vr/context.hpp"

namespace gambol::vr::detail {
namespace {

// For a body of 75 kg whose eyes are at 1.7 m.
constexpr float sphere_mass = 5.0f;
constexpr float legs_mass = 5.0f;
constexpr float pelvis_mass = 10.0f;
constexpr float head_mass = 4.0f;
constexpr float legs_above_sphere = 0.25f;
constexpr float trunk_radius = 0.16f;
constexpr float pelvis_half_length = 0.14f;
/// The share of its mass that the body has at a `climb_strength` of 1.
constexpr float lightest_climb = 0.2f;

constexpr std::array<JointRange, 3> free_axes{unlimited, unlimited, unlimited};

void shift(BodyId body, Vec3 offset, Vec3 velocity, Context& context) {
    if (const std::optional<Collider> collider = context.world.find(body)) {
        push({body, velocity, {}, Pose{collider->pose.position + offset, collider->pose.rotation}}, context);
    }
}

/// Calls `visit` once for each link and each load.
template <class Visit> void for_each_carried(const Context& context, const Visit& visit) {
    const BodyId left = load_of(context.state.hands.left);
    const BodyId right = load_of(context.state.hands.right);
    for (const BodyId body : context.rig.links) {
        if (body) {
            visit(body);
        }
    }
    if (left) {
        visit(left);
    }
    if (right && right != left) {
        visit(right);
    }
}

}  // namespace

Result<void> build_rig(Context& context) {
    Dynamics& dynamics = *context.dynamics;
    const Proportions& shape = context.shape;
    const float size = shape.size;
    const std::array<LinkDescription, part_count> links{{
        {.radius = shape.sphere_radius, .turns = true},
        {.radius = shape.sphere_radius, .half_size = unit_y * (0.05f * size)},
        {.radius = trunk_radius * size, .half_size = unit_y * (pelvis_half_length * size)},
        {.radius = trunk_radius * size},
        {.radius = shape.head_radius},
        {.half_size = context.settings.left_hand.size * 0.5f, .turns = true},
        {.half_size = context.settings.right_hand.size * 0.5f, .turns = true},
    }};
    Rig& rig = context.rig;
    for (std::size_t index = 0; index < part_count; ++index) {
        LinkDescription link = links[index];
        link.position = context.state.feet;
        link.sibling = rig[Part::sphere];
        rig.links[index] = dynamics.add_link(link);
        if (!rig.links[index]) {
            remove_rig(context);
            return Error{"the physics engine has no room for the bodies of a VR rig"};
        }
    }
    const auto tether = [&](Part part) {
        return dynamics.add_joint(
            {.first = rig[Part::torso], .second = rig[part], .travel = free_axes, .turn = free_axes});
    };
    const float legs_height = shape.sphere_radius + legs_above_sphere * size;
    rig.foot = dynamics.add_joint({.second = rig[Part::legs], .travel = free_axes, .turn = free_axes});
    // With the sphere first, the motors' axes are those of the legs, which are the world's.
    rig.axle = dynamics.add_joint({.first = rig[Part::sphere],
                                   .second = rig[Part::legs],
                                   .second_frame = {unit_y * (-legs_above_sphere * size)},
                                   .turn = free_axes});
    // Its frames are at the feet and the eyes, so its travel is the eyes' height.
    const JointRange stroke{shape.lowest() - 0.1f * size, shape.height_of(CrouchLevel::tiptoe) + 0.4f * size};
    rig.leg = dynamics.add_joint({.first = rig[Part::legs],
                                  .second = rig[Part::torso],
                                  .first_frame = {unit_y * -legs_height},
                                  .second_frame = {unit_y * shape.neck},
                                  .travel = {JointRange{}, stroke, JointRange{}},
                                  .turn = free_axes});
    rig.hips = tether(Part::pelvis);
    rig.neck = tether(Part::head);
    for (const Side side : both_sides) {
        rig.arms[side] = tether(part_of(side));
        rig.grips[side] = dynamics.add_joint({});
    }
    return {};
}

void remove_rig(Context& context) {
    const Rig& rig = context.rig;
    for (const JointId joint : {rig.grips.right, rig.arms.right, rig.grips.left, rig.arms.left, rig.neck, rig.hips,
                                rig.leg, rig.axle, rig.foot}) {
        if (joint.value != 0) {
            context.dynamics->remove_joint(joint);
        }
    }
    for (const BodyId link : rig.links) {
        if (link) {
            context.dynamics->remove_link(link);
        }
    }
    context.rig = {};
}

void place_body(const Position& feet, Context& context) {
    State& state = context.state;
    const Proportions& shape = context.shape;
    CrouchState& crouch = state.crouch;
    crouch.body = crouch.chosen;
    crouch.body_speed = crouch.duck_speed = 0.0f;
    crouch.duck = std::clamp(crouch.duck, 0.0f, crouch.body - shape.lowest());
    crouch.height = crouch.body - crouch.duck;
    const Position head = feet + unit_y * crouch.height;
    const Position torso = head - unit_y * shape.neck;
    crouch.hips = (feet + unit_y * pelvis_link_height(crouch.height, shape)) - torso;
    state.feet = feet;
    state.velocity = {};
    state.head.position = head;
    state.pelvis = feet + unit_y * posture_at(crouch.height, shape).pelvis_height;
    state.neck.lean = {};
    state.neck.target = head - torso;
    state.walk = {.sprint_latched = state.walk.sprint_latched};
    state.floor.touching = state.floor.uneven = false;
    state.floor.fall_speed = 0.0f;
    state.capsule = {.pose = {feet}, .height = crouch.height + shape.head_radius};
    if (context.physical()) {
        const Position sphere = feet + unit_y * shape.sphere_radius;
        for (const auto& [part, position] : {std::pair{Part::sphere, sphere},
                                             {Part::legs, sphere + unit_y * (legs_above_sphere * shape.size)},
                                             {Part::pelvis, torso + crouch.hips},
                                             {Part::torso, torso},
                                             {Part::head, head}}) {
            push({context.rig[part], {}, {}, Pose{position}}, context);
        }
    }
    for (const Side side : both_sides) {
        HandState& hand = state.hands[side];
        // A hand that would arrive in a wall stops short of it.
        const std::optional<Hit> hit =
            cast_sphere(context.world, {head, hand.aim}, hand_radius, filter_for(Sees::obstacles, context));
        const Pose pose{head + hand.aim * (hit ? hit->fraction : 1.0f),
                        yaw_rotation(state.yaw) * hand.controller.rotation};
        const bool moved_already = side == Side::right && hand.hold.body == state.hands.left.hold.body;
        move_hand(side, pose, moved_already ? BodyId{} : load_of(hand), {}, context);
        hand.target = {state.neck.target + hand.aim, pose.rotation};
    }
}

void carry_body(Vec3 offset, Vec3 velocity, Context& context) {
    State& state = context.state;
    for_each_carried(context, [&](BodyId body) { shift(body, offset, velocity, context); });
    for (Position* position : {&state.feet, &state.head.position, &state.pelvis, &state.capsule.pose.position,
                               &state.hands.left.pose.position, &state.hands.right.pose.position}) {
        *position += offset;
    }
    state.velocity = state.walk.feet_velocity = state.capsule.velocity = velocity;
}

void add_velocity(Vec3 change, Context& context) {
    State& state = context.state;
    state.velocity += change;
    state.walk.feet_velocity += change;
    state.walk.command += level_part(change);
    if (change.y > 0.5f) {
        state.walk.stride = {};
        state.floor.touching = false;
    }
    if (!context.physical()) {
        state.capsule.velocity += change;
        return;
    }
    for_each_carried(context, [&](BodyId body) {
        const BodyMotion motion = context.dynamics->motion(body);
        context.dynamics->set_velocity(body, motion.velocity + change, motion.angular_velocity);
    });
}

float quick_share(const State& state) { return square(std::min(state.time_scale, 1.0f)); }

void weigh_rig(Context& context) {
    State& state = context.state;
    const Settings& settings = context.settings;
    const float full = mass_scale(context);
    const float scale = full * (state.flags.climbing ? mix(1.0f, lightest_climb, settings.climb_strength) : 1.0f);
    state.mass = reference_mass * scale;
    if (!context.physical()) {
        return;
    }
    LinkProperties link{.gravity_scale = state.flags.swimming || state.teleport.gliding ? 0.0f : 1.0f,
                        .damping = state.flags.swimming ? settings.swim_damping : 0.0f,
                        .solid = !state.teleport.gliding};
    for (const Side side : both_sides) {
        const HandState& hand = state.hands[side];
        if (const BodyId load = hand.pulling ? hand.pulling : load_of(hand)) {
            link.passing.push_back(load);
        }
    }
    for (const Passing& passing : state.passing) {
        link.passing.push_back(passing.body);
    }
    float unplaced = state.mass;
    const auto give = [&](Part part, float mass, LinkProperties properties) {
        properties.mass = mass;
        context.dynamics->set_properties(context.rig[part], properties);
    };
    const auto share = [&](Part part, float mass, const LinkProperties& properties) {
        give(part, mass, properties);
        unplaced -= mass;
    };

    LinkProperties sphere = link;
    const bool idle = state.walk.wish == Vec3{};
    const bool slides = idle && (state.flags.climbing || state.floor.angle > settings.max_standable_slope);
    sphere.inertia = 0.8f * scale * square(context.shape.size);
    sphere.grip = slides ? 0.0f : sphere_grip;
    sphere.min_grip_normal = context.shape.walkable_cosine;
    sphere.solid = link.solid && !state.walk.stride.active;
    share(Part::sphere, sphere_mass * scale, sphere);
    share(Part::legs, legs_mass * scale, link);
    share(Part::pelvis, pelvis_mass * scale, link);
    share(Part::head, head_mass * scale * quick_share(state), link);
    for (const Side side : both_sides) {
        const Hold& hold = state.hands[side].hold;
        const float quick = hold.anchored ? 1.0f : quick_share(state);
        LinkProperties hand = link;
        hand.inertia = 0.03f * full * quick;
        hand.grip = 1.0f;
        // A closed hand may be partly inside its handle.
        hand.solid = link.solid && !hold.anchored && !hold.mounted;
        share(part_of(side), hand_settings(settings, side).mass * full * quick, hand);
        if (const BodyId load = load_of(state.hands[side])) {
            context.dynamics->scale_mass(load, quick);
        }
    }
    give(Part::torso, std::max(unplaced, 0.3f * state.mass), link);
}

float pelvis_link_height(float height, const Proportions& shape) {
    return std::max(posture_at(height, shape).pelvis_height, (trunk_radius + pelvis_half_length + 0.04f) * shape.size);
}

float mass_above_legs(const State& state) { return state.mass * (1.0f - (sphere_mass + legs_mass) / reference_mass); }

void read_rig(Context& context) {
    State& state = context.state;
    Dynamics& dynamics = *context.dynamics;
    for (std::size_t index = 0; index < part_count; ++index) {
        dynamics.take_touches(context.rig.links[index], context.touches[index]);
    }
    const BodyMotion sphere = dynamics.motion(context.rig[Part::sphere]);
    const BodyMotion torso = dynamics.motion(context.rig[Part::torso]);
    state.feet = sphere.pose.position - unit_y * context.shape.sphere_radius;
    state.walk.feet_velocity = sphere.velocity;
    state.velocity = torso.velocity;
    state.head.position = dynamics.motion(context.rig[Part::head]).pose.position;
    const float height = state.crouch.body - state.crouch.duck;
    const float riding_clear =
        pelvis_link_height(height, context.shape) - posture_at(height, context.shape).pelvis_height;
    state.pelvis = dynamics.motion(context.rig[Part::pelvis]).pose.position - unit_y * riding_clear;
    read_head(torso.pose.position, context);
}

}  // namespace gambol::vr::detail
