// The motors that hold the rig up: the leg, the hips and the neck. rig.cpp has a drawing of them.

#include "vr/context.hpp"

namespace gambol::vr::detail {
namespace {

constexpr Motor leg_motor{16000.0f, 1800.0f, -1500.0f, 2500.0f};
constexpr Motor hip_motor{40000.0f, 1200.0f, -2000.0f, 2000.0f};
constexpr Motor neck_motor{60000.0f, 1000.0f, -800.0f, 800.0f};

// A climber whose head is hooked on something must not haul the body away from under it.
/// m that the neck gives before it holds.
constexpr float climbing_neck_give = 0.2f;
/// How hard it then holds, as a multiple of `Settings::hand_force`: more than both arms.
constexpr float climbing_neck_strength = 3.0f;

Motor scaled(const Motor& motor, float scale) {
    return {motor.stiffness * scale, motor.damping * scale, motor.min_force * scale, motor.max_force * scale};
}

/// The leg pushes as hard as it takes to bring the whole body's centre of mass to the jump's speed. Gravity has the
/// part of a step that lies beyond full length, so the jump is as high at any rate.
JointDrive push_off(float height, float borne, const Context& context) {
    const State& state = context.state;
    float momentum = 0.0f;
    for (const BodyId link : context.rig.links) {
        if (const std::optional<Collider> collider = context.world.find(link)) {
            momentum += collider->mass * collider->linear_velocity.y;
        }
    }
    const float rising = state.velocity.y - state.jump.floor_speed;
    const float beyond = std::max(height + rising * context.dt - push_off_height(context), 0.0f) * borne / state.mass;
    const float speed =
        state.jump.floor_speed + std::sqrt(std::max(square(state.jump.speed) - 2.0f * context.gravity * beyond, 0.0f));
    const float force = borne * context.gravity + (state.mass * speed - momentum) / context.dt;
    JointDrive drive{.velocity = unit_y * (3.0f * state.jump.speed)};
    drive.linear[1].max_force = std::clamp(force, 0.0f, state.jump.force);
    return drive;
}

/// The leg as a spring. `height` (m) is that of the eyes above the feet by the leg's present length, and
/// `borne` (kg) the mass above it.
JointDrive stand(float height, float borne, const Context& context) {
    const State& state = context.state;
    const float wanted = state.crouch.body - state.crouch.duck;
    Motor motor = scaled(leg_motor, mass_scale(context));
    JointDrive drive;
    // A far target would throw the body on arrival.
    drive.target.position.y = std::min(wanted, height + 0.1f);
    drive.velocity.y = state.crouch.body_speed - state.crouch.duck_speed;
    if (state.floor.touching && !state.flags.swimming && !is_leaping(state)) {
        drive.target.position.y += borne * context.gravity / motor.stiffness;
    }
    // However hard the landing, the legs stop it within a short stroke.
    const float sinking = std::max(state.walk.feet_velocity.y - state.velocity.y, 0.0f);
    const float stroke = std::max(height - std::max(wanted - 0.25f, context.shape.lowest() - 0.05f), 0.04f);
    motor.max_force = std::max(motor.max_force, borne * (context.gravity + square(sinking) / (2.0f * stroke)));
    drive.linear[1] = motor;
    return drive;
}

void drive_hips(const Position& torso, Context& context) {
    State& state = context.state;
    const Proportions& shape = context.shape;
    const float height = state.crouch.body - state.crouch.duck;
    const Vec3 back = rotate(yaw_rotation(heading_of(state.head.rotation)), unit_z);
    // Swinging the hips during a jump would bend it.
    const float swing = state.jump.stage == JumpStage::none ? 0.6f * context.dt : 0.0f;
    Vec3 hips = move_toward(level_part(state.crouch.hips), back * posture_at(height, shape).pelvis_back, swing);
    hips.y =
        move_toward(state.crouch.hips.y, pelvis_link_height(height, shape) - height + shape.neck, 1.5f * context.dt);
    const Motor motor = scaled(hip_motor, state.mass / reference_mass);
    // A pelvis that is caught on a corner draws the body back gently, and not as a catapult.
    const Vec3 now = context.dynamics->motion(context.rig[Part::pelvis]).pose.position - torso;
    const Vec3 target = now + clamp_length(hips - now, 0.04f + length(hips - state.crouch.hips));
    context.dynamics->drive(
        context.rig.hips,
        {.target = {target}, .velocity = (hips - state.crouch.hips) / context.dt, .linear = {motor, motor, motor}});
    state.crouch.hips = hips;
}

void drive_neck(Context& context) {
    State& state = context.state;
    const float reach = 0.35f * context.shape.size;
    const float lag = std::clamp(state.crouch.chosen - state.crouch.body, -reach, reach);
    const Vec3 target = state.neck.lean + unit_y * (context.shape.neck + lag);
    Motor motor = scaled(neck_motor, mass_scale(context));
    motor.damping *= std::sqrt(quick_share(state));
    Motor upright = motor;
    upright.max_force *= 10.0f;
    if (state.flags.climbing) {
        motor.max_force =
            std::max(motor.max_force, climbing_neck_strength * context.settings.hand_force * context.shape.strength);
        motor.min_force = -motor.max_force;
    }
    context.dynamics->drive(
        context.rig.neck,
        {.target = {target}, .velocity = (target - state.neck.target) / context.dt, .linear = {motor, upright, motor}});
    state.neck.target = target;
}

}  // namespace

void drive_spine(Context& context) {
    const Position torso = context.dynamics->motion(context.rig[Part::torso]).pose.position;
    const float height = (torso - context.state.feet).y + context.shape.neck;
    const float borne = mass_above_legs(context.state);
    const bool pushing = context.state.jump.stage == JumpStage::jumping;
    context.dynamics->drive(context.rig.leg,
                            pushing ? push_off(height, borne, context) : stand(height, borne, context));
    drive_hips(torso, context);
    drive_neck(context);
}

void read_head(const Position& torso, Context& context) {
    State& state = context.state;
    for (const Touch& touch : context.touches_of(Part::head)) {
        if (touch.gap > touching_gap + std::max(touch.speed, 0.0f) * context.dt || passes_through(touch.other, state)) {
            continue;
        }
        if (touch.normal.y < -0.5f && is_leaping(state)) {
            finish_jump(context);
        }
        const Vec3 out = normalized(level_part(touch.normal));
        float lost = dot((state.head.position - torso) - state.neck.target, out) - 0.002f;
        if (state.flags.climbing) {
            lost = std::min(lost, climbing_neck_give * context.shape.size - dot(state.neck.lean, out));
        }
        if (lost > 0.0f && std::abs(touch.normal.y) < 0.9f) {
            state.neck.lean += out * lost;
            state.neck.target += out * lost;
            // Nor does a body that is held back from a hooked head gather speed toward it.
            state.walk.follow -= out * std::clamp(dot(state.walk.follow, out), 0.0f, lost / context.dt);
        }
    }
}

}  // namespace gambol::vr::detail
