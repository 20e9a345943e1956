// The motors that hold the rig up: the leg, the hips and the neck.

#include "vr/rig.hpp"

namespace gambol::vr::detail {
namespace {

constexpr Motor leg_motor{16000.0f, 1800.0f, -1500.0f, 2500.0f};
constexpr Motor hip_motor{40000.0f, 1200.0f, -2000.0f, 2000.0f};
constexpr Motor neck_motor{60000.0f, 1000.0f, -800.0f, 800.0f};

/// A push's motor aims at this multiple of the jump's speed, so that only its force limits it.
constexpr float push_overdrive = 3.0f;
/// m above the leg's present length. A farther target would throw the body on arrival.
constexpr float max_leg_lead = 0.1f;
// These limit how far the legs compress to stop a landing.
constexpr float landing_give = 0.25f;           ///< m below the wanted height, at most.
constexpr float lowest_give = 0.05f;            ///< m below the lowest crouch level, at most.
constexpr float least_stopping_stroke = 0.04f;  ///< m of travel, at least.

/// m that the pelvis's link stays above the ground.
constexpr float pelvis_clearance = 0.04f;
/// m/s at which the hips go back, and up or down.
constexpr float hip_swing_speed = 0.6f;
constexpr float hip_rise_speed = 1.5f;
/// m. A pelvis that is caught on a corner draws the body back as if it were only this far off, and not as a catapult.
constexpr float max_hip_error = 0.04f;

/// How much harder the neck holds the head up than it pulls it down, for landings.
constexpr float neck_lift = 10.0f;
/// m that the head may be off its target before it counts as stopped.
constexpr float neck_play = 0.002f;
/// A contact whose normal goes up or down by more than this takes no lean away.
constexpr float upright_contact = 0.9f;
// A climber whose head is hooked on something must not haul the body away from under it.
/// m that the neck gives before it holds.
constexpr float climbing_neck_give = 0.2f;
/// How hard it then holds, as a multiple of `Settings::hand_force`: more than both arms.
constexpr float climbing_neck_strength = 3.0f;

Motor scaled(const Motor& motor, float scale) {
    return {motor.stiffness * scale, motor.damping * scale, motor.min_force * scale, motor.max_force * scale};
}

/// The leg's length, as the height of the eyes above the feet (m), and the mass that it bears (kg).
struct Leg {
    float height = 0.0f;
    float supported_mass = 0.0f;
};

/// The leg pushes as hard as it takes to bring the whole body's centre of mass to the jump's speed. Gravity has the
/// part of a step that lies beyond full length, so the jump is as high at any rate.
JointDrive push_off(const Tick& tick, const LegsState& legs, const BodyState& body, Leg leg) {
    const JumpMemory& jump = legs.jump.memory;
    float momentum = 0.0f;
    for (const BodyId link : tick.surroundings.links.bodies) {
        if (const std::optional<Collider> collider = tick.surroundings.find(link)) {
            momentum += collider->mass * tick.up.of(collider->linear_velocity);
        }
    }
    const float rising = tick.up.of(body.velocity) - jump.floor_speed;
    const float beyond = std::max(leg.height + rising * tick.dt - push_off_height(tick.shape, legs.crouch), 0.0f) *
                         leg.supported_mass / body.mass;
    const float speed = jump.floor_speed + std::sqrt(std::max(square(jump.speed) - 2.0f * tick.gravity * beyond, 0.0f));
    const float force = leg.supported_mass * tick.gravity + (body.mass * speed - momentum) / tick.dt;
    JointDrive drive{.velocity = unit_y * (push_overdrive * jump.speed)};
    drive.linear[1].max_force = std::max(std::min(force, jump.force), 0.0f);
    return drive;
}

/// The leg as a spring.
JointDrive hold_up(const Tick& tick, const Intent& intent, const BodyState& body, Leg leg) {
    const CrouchState& crouch = intent.legs.crouch;
    const float wanted = leg_height(crouch);
    Motor motor = scaled(leg_motor, tick.shape.mass_scale);
    JointDrive drive;
    drive.target.position.y = std::min(wanted, leg.height + max_leg_lead);
    // The spring makes up a lag at a speed of its own, which counts toward the limit.
    const float catching_up = std::max(drive.target.position.y - leg.height, 0.0f) * motor.stiffness / motor.damping;
    drive.velocity.y = std::min(crouch.memory.body_speed - crouch.memory.duck_speed, fastest_rise - catching_up);
    if (body.floor.memory.touching && !intent.support.swimming && !is_leaping(intent.legs)) {
        drive.target.position.y += leg.supported_mass * tick.gravity / motor.stiffness;
    }
    // However hard the landing, the legs stop it within a short stroke.
    const float sinking = std::max(tick.up.of(body.feet_velocity - body.velocity), 0.0f);
    const float bottom = std::max(wanted - landing_give, tick.shape.lowest() - lowest_give);
    const float stroke = std::max(leg.height - bottom, least_stopping_stroke);
    motor.max_force =
        std::max(motor.max_force, leg.supported_mass * (tick.gravity + square(sinking) / (2.0f * stroke)));
    drive.linear[1] = motor;
    return drive;
}

}  // namespace

float pelvis_link_height(const Proportions& shape, float height) {
    return std::max(shape.posture_at(height).pelvis_height,
                    shape.trunk_radius + (pelvis_half_length + pelvis_clearance) * shape.size);
}

JointDrive leg_drive(const Tick& tick, const Intent& intent, const BodyState& body, const Position& torso) {
    const RigSettings& rig = tick.settings.rig;
    const Leg leg{tick.up.of(torso - body.feet) + tick.shape.neck,
                  body.mass * (1.0f - (rig.sphere_mass + rig.legs_mass) / reference_mass)};
    return intent.legs.jump.stage == JumpStage::jumping ? push_off(tick, intent.legs, body, leg)
                                                        : hold_up(tick, intent, body, leg);
}

JointDrive hip_drive(const Tick& tick, const LegsState& legs, const BodyState& body, Vec3 pelvis, Vec3& hips) {
    const Proportions& shape = tick.shape;
    const float height = leg_height(legs.crouch);
    const Vec3 back = rotate(tick.up.facing_as(body.head.rotation), unit_z) * shape.posture_at(height).pelvis_back;
    const float below = pelvis_link_height(shape, height) - height + shape.neck;
    // Swinging the hips during a jump would bend it.
    const float swing = legs.jump.stage == JumpStage::none ? hip_swing_speed * tick.dt : 0.0f;
    const Vec3 before = hips;
    hips = move_toward(tick.up.level(before), back, swing) +
           tick.up * move_toward(tick.up.of(before), below, hip_rise_speed * tick.dt);
    const Motor motor = scaled(hip_motor, body.mass / reference_mass);
    const Vec3 target = pelvis + clamp_length(hips - pelvis, max_hip_error + length(hips - before));
    return in_upright_axes(
        tick.up, {.target = {target}, .velocity = (hips - before) / tick.dt, .linear = {motor, motor, motor}});
}

JointDrive neck_drive(const Tick& tick, const Intent& intent, Vec3& neck) {
    const Vec3 before = neck;
    neck = intent.legs.walk.lean + tick.up * (tick.shape.neck + neck_stretch(tick.shape, intent.legs.crouch));
    Motor level = scaled(neck_motor, tick.shape.mass_scale);
    level.damping *= std::sqrt(limb_mass_scale(tick));
    Motor upright = level;
    upright.max_force *= neck_lift;
    if (intent.support.climbing) {
        level.max_force =
            std::max(level.max_force, climbing_neck_strength * tick.settings.hand_force * tick.shape.strength);
        level.min_force = -level.max_force;
    }
    return in_upright_axes(
        tick.up, {.target = {neck}, .velocity = (neck - before) / tick.dt, .linear = {level, upright, level}});
}

void read_head(const Tick& tick, const Intent& intent, const Touches& touches, Vec3 head, Vec3& neck,
               LegsResult& result) {
    for (const Touch& touch : touches) {
        if (touch.gap > touching_gap + std::max(touch.speed, 0.0f) * tick.dt ||
            passes_through(touch.other, intent.hands)) {
            continue;
        }
        const float rise = tick.up.of(touch.normal);
        result.hit_ceiling = result.hit_ceiling || rise < -ceiling_normal;
        const Vec3 out = normalized(tick.up.level(touch.normal));
        float lost = dot(head - neck, out) - neck_play;
        if (intent.support.climbing) {
            lost = std::min(lost, climbing_neck_give * tick.shape.size - dot(result.lean, out));
        }
        if (lost > 0.0f && std::abs(rise) < upright_contact) {
            result.lean += out * lost;
            neck += out * lost;
            // Nor does a body that is held back from a hooked head gather speed toward it.
            result.follow -= out * std::clamp(dot(result.follow, out), 0.0f, lost / tick.dt);
        }
    }
}

}  // namespace gambol::vr::detail
