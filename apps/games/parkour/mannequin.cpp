#include "games/parkour/mannequin.hpp"

#include <algorithm>

#include <gambol/core/easing.hpp>

namespace gambol::app::rooftops {
namespace {

using character::Mode;
using parkour::Move;

constexpr Color timber = rgb(0xf2d3a0);
constexpr Color joint = rgb(0x5a3d2b);
constexpr Color vest = rgb(0xe8452e);

/// A bone from its origin along +Y, with a ball at the joint.
MeshBuilder& add_bone(float bone, float root_radius, float end_radius, Color color, MeshBuilder& builder) {
    builder.segments(12).color(joint).sphere({}, 0.95f * root_radius);
    return builder.color(color).capsule(unit_y * (1.3f * root_radius), unit_y * (bone - 1.4f * end_radius), root_radius,
                                        end_radius);
}

}  // namespace

Mannequin::Mannequin() {
    MeshBuilder builder;
    pelvis_ = builder.color(palette::ink).ellipsoid({0.0f, 0.03f, 0.0f}, {0.175f, 0.135f, 0.125f}).build();
    builder.color(joint).sphere(unit_y * 0.18f, 0.105f).cylinder(unit_y * 0.55f, unit_y * 0.68f, 0.042f);
    builder.color(vest).place({}, {}, {1.0f, 1.0f, 0.68f}).capsule(unit_y * 0.31f, unit_y * 0.43f, 0.145f, 0.19f);
    chest_ = builder.place({}).color(palette::white).box({0.0f, 0.42f, 0.122f}, {0.05f, 0.2f, 0.02f}).build();
    builder.color(timber).ellipsoid({0.0f, 0.13f, -0.01f}, {0.105f, 0.14f, 0.118f});
    head_ = builder.color(joint).ellipsoid({0.0f, 0.15f, -0.07f}, {0.088f, 0.032f, 0.068f}).build();
    thigh_ = add_bone(leg_bone, 0.088f, 0.062f, rgb(0x2e3a55), builder).build();
    shin_ = add_bone(leg_bone, 0.063f, 0.04f, timber, builder).build();
    upper_arm_ = add_bone(arm_bone, 0.06f, 0.044f, timber, builder).build();
    forearm_ = add_bone(arm_bone, 0.045f, 0.033f, timber, builder)
                   .color(vest)
                   .ellipsoid(unit_y * arm_bone, {0.048f, 0.068f, 0.048f})
                   .build();
    foot_ = builder.color(joint)
                .sphere({}, 0.042f)
                .color(vest)
                .ellipsoid({0.0f, -0.035f, -0.06f}, {0.056f, 0.05f, 0.14f})
                .build();
}

void Mannequin::reset(const parkour::State& state) {
    gait_ = {};
    reach_ = {};
    unplanted_ = fading_from_ = stance_for(state, gait_);
    pose_.reset(visual_pose(state.body));
    stance_.reset(unplanted_);
}

void Mannequin::follow_gait(const parkour::Settings& settings, const parkour::State& state, float impact, float dt,
                            Feedback& feedback) {
    const character::State& body = state.body;
    const float share = lag_share(14.0f, dt);
    const Quat rotation = pose_.current.rotation;
    const float turn = signed_angle(forward_of(pose_.previous.rotation), forward_of(rotation), body.up);
    const bool ducks = body.mode <= Mode::falling && body.height < settings.body.height;
    const bool rises_from_ledge = state.moves.move == Move::mantle;
    gait_.velocity =
        mix(gait_.velocity, rises_from_ledge ? Vec3{} : unrotate(rotation, own_velocity(body)) / scale_, share);
    gait_.turning = mix(gait_.turning, turn / dt, 0.5f * share);
    gait_.crouch = std::max(mix(gait_.crouch, ducks ? 1.0f : 0.0f, 0.6f * share), std::min(impact / 14.0f, 0.85f));
    gait_.time = std::fmod(gait_.time + dt, 1000.0f * pi);
    if (is_grounded(body)) {
        const float speed = length(flatten(gait_.velocity, unit_y));
        take_stride(body.pose.position, speed, speed * dt / cycle_length(speed), gait_.phase, feedback);
    }
}

Stance Mannequin::faded_in(const Stance& wanted, const parkour::State& state, float dt) {
    if (state.body.mode != mode_ || state.moves.move != move_) {
        // Off a wall the capsule grows upward at once. Fading for as long as a fall takes to make that up hides it.
        const bool let_go = mode_ >= Mode::climbing && is_falling(state);
        const float of_move = state.moves.path.duration * (state.moves.move == Move::climb ? 1.0f : 0.25f);
        fade_time_ = state.moves.move != Move::none ? of_move : let_go || move_ == Move::mantle ? 0.32f : 0.12f;
        fading_from_ = unplanted_;
        fade_ = 0.0f;
        mode_ = state.body.mode;
        move_ = state.moves.move;
    }
    fade_ = saturate(fade_ + dt / fade_time_);
    unplanted_ = mix(fading_from_, wanted, smooth_step(fade_));
    return unplanted_;
}

void Mannequin::plant_on_ground(const World& world, float dt, Stance& stance) {
    constexpr float span = 0.35f;
    const Pose& frame = pose_.current;
    for (std::size_t side = 0; side < 2; ++side) {
        const Vec3 above{stance.feet[side].x, span, stance.feet[side].z};
        const std::optional<Hit> ground =
            mode_ == Mode::walking
                ? world.cast_ray({to_world(frame, above * scale_), up_of(frame.rotation) * (-2.0f * span * scale_)}, {})
                : std::nullopt;
        const float rise = ground && ground->fraction > 0.0f ? span * (1.0f - 2.0f * ground->fraction) : 0.0f;
        ground_rise_[side] = mix(ground_rise_[side], rise, lag_share(30.0f, dt));
        stance.feet[side].y += ground_rise_[side];
    }
    stance.hips.y += 0.7f * std::min({ground_rise_[0], ground_rise_[1], 0.0f});
}

void Mannequin::lift_out_of_ground(const World& world, Stance& stance) const {
    const Pose& frame = pose_.current;
    for (Vec3& foot : stance.feet) {
        const float depth = stance.hips.y - foot.y + ankle_height;
        const Ray down{to_world(frame, Vec3{foot.x, stance.hips.y, foot.z} * scale_),
                       up_of(frame.rotation) * (-depth * scale_)};
        if (const std::optional<Hit> ground = depth > 0.0f ? world.cast_ray(down, {}) : std::nullopt;
            ground && ground->fraction > 0.0f) {
            foot.y += depth * (1.0f - ground->fraction);
        }
    }
}

void Mannequin::plant_on_holds(const parkour::Limbs& limbs, bool vaulting, float dt, Stance& stance) {
    // `clearance` (m) is from the surface to the wrist or the ankle.
    const auto plant = [&](const parkour::Limb& limb, float clearance, Vec3& place, Vec3& reach) {
        if (limb.weight > 0.0f) {
            const Position point = limb.point + limb.normal * ((clearance + 0.1f * limb.lift) * scale_);
            const Vec3 wanted = (to_local(pose_.current, point) / scale_ - place) * limb.weight;
            reach = move_toward(reach, wanted, 8.0f * dt);
        } else {
            reach = mix(reach, Vec3{}, lag_share(16.0f, dt));
        }
        place += reach;
    };
    for (std::size_t side = 0; side < 2; ++side) {
        const bool is_free_hand = vaulting && side == 1;
        plant(is_free_hand ? parkour::Limb{} : limbs.hands[side], 0.04f, stance.hands[side], reach_[side]);
        plant(limbs.feet[side], 0.15f, stance.feet[side], reach_[2 + side]);
    }
}

void Mannequin::step(const parkour::Settings& settings, const parkour::State& state, const World& world, float impact,
                     float dt, Feedback& feedback) {
    scale_ = settings.body.height / parkour::reference_height;
    pose_.push(visual_pose(state.body));
    follow_gait(settings, state, impact, dt, feedback);
    Stance stance = faded_in(stance_for(state, gait_), state, dt);
    plant_on_ground(world, dt, stance);
    plant_on_holds(limb_targets(settings, {}, world, state), state.moves.move == Move::vault, dt, stance);
    if (mode_ >= Mode::climbing) {
        lift_out_of_ground(world, stance);
    }
    stance_.push(stance);
}

void Mannequin::draw(float blend, float opacity, Scene& scene) const {
    const Pose frame = pose(blend);
    const Stance stance = stance_.at(blend);
    const Material material =
        opacity > 0.0f ? Material{.color = faded(palette::white, opacity), .gloss = 0.35f} : Material{.views = 0};
    const auto part = [&](const Mesh& mesh, Vec3 place, Quat rotation) {
        scene.mesh(mesh, {to_world(frame, place * scale_), frame.rotation * rotation}, material, splat(scale_));
    };
    const auto bone = [&](const Mesh& mesh, Vec3 from, Vec3 to) {
        part(mesh, from, rotation_between(unit_y, normalized(to - from, unit_y)));
    };

    const Quat chest = from_euler(stance.bend);
    const Quat pelvis = from_euler({0.5f * stance.bend.x, -0.5f * stance.bend.y, 0.6f * stance.bend.z});
    part(pelvis_, stance.hips, pelvis);
    part(chest_, stance.hips, chest);
    part(head_, stance.hips + rotate(chest, unit_y * 0.65f),
         from_euler(stance.bend * 0.35f + unit_x * (0.4f * stance.splay)));
    for (std::size_t side = 0; side < 2; ++side) {
        const Vec3 outward = unit_x * sides[side];
        const Vec3 shoulder = stance.hips + rotate(chest, outward * 0.215f + unit_y * 0.54f);
        const Joints arm = solve_limb(shoulder, stance.hands[side], arm_bone,
                                      outward * (0.1f + stance.splay) + Vec3{0.0f, -0.5f, 0.8f});
        bone(upper_arm_, shoulder, arm.middle);
        bone(forearm_, arm.middle, arm.end);

        const Vec3 hip = stance.hips + rotate(pelvis, outward * 0.1f);
        const Joints leg = solve_limb(hip, stance.feet[side], leg_bone,
                                      outward * (0.1f + 1.2f * stance.splay) + Vec3{0.0f, 0.35f, -1.0f});
        bone(thigh_, hip, leg.middle);
        bone(shin_, leg.middle, leg.end);
        // A foot lies flat when it is down, and otherwise follows its shin.
        const float loose =
            saturate(6.0f * std::abs(leg.end.y - ankle_height - ground_rise_[side])) * (1.0f - stance.splay);
        const Quat hanging = rotation_between(unit_y, normalized(leg.middle - leg.end, unit_y));
        part(foot_, leg.end, mix(from_axis_angle(unit_y, -0.5f * sides[side] * stance.splay), hanging, loose));
    }
}

}  // namespace gambol::app::rooftops
