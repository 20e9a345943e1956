// Jumps by the legs and by a kick, and landings.

#include "vr/legs.hpp"

namespace gambol::vr::detail {
namespace {

/// m that a jump by the legs lifts the feet for each unit of `jump_extension_multiplier`.
constexpr float leap_height = 0.66f;
/// m over which the legs are taken to push, at least.
constexpr float least_push_stroke = 0.05f;
/// m/s of the legs' own bending that a kick makes up for, at most.
constexpr float max_bending_speed = 1.0f;
/// m from the bottom of its dip at which a kick comes.
constexpr float dip_tolerance = 0.005f;

/// s. The legs push for no longer than this.
constexpr float longest_push = 0.6f;
/// s that the legs take to tuck up in the air.
constexpr float tuck_time = 0.3f;
/// s. If the feet still touch the ground this long after the push, the jump has failed to leave it.
constexpr float lift_off_time = 0.2f;
/// s. A landing ends after this long, even if the body has not settled.
constexpr float longest_landing = 1.5f;
/// m/s downward at which tucked legs reach for the ground again.
constexpr float untuck_speed = 0.5f;

/// m in which the legs stop a landing.
constexpr float landing_stroke = 0.25f;
/// With `crouch_landing`, the dip is this many metres for each m/s, and fades at this many m/s.
constexpr float dip_per_speed = 0.12f;
constexpr float dip_fade_speed = 1.2f;
/// m. Legs that are drawn up by more than this are bent as they land.
constexpr float least_tuck = 0.05f;
/// A landing is over when the eyes are this near their height (m) and they and the feet are this slow (m/s).
constexpr float settled_distance = 0.02f;
constexpr float settled_speed = 0.3f;

void enter(const Tick& tick, JumpStage stage, JumpState& jump) {
    jump.stage = stage;
    jump.memory.time = 0.0f;
    tick.events.push(stage == JumpStage::none
                         ? Event{.type = EventType::jump_finished}
                         : Event{.type = EventType::jump_stage_changed, .index = static_cast<std::int32_t>(stage)});
}

/// m/s that semi-implicit Euler integration loses from a launch. Adding it makes a jump as high at any time step.
float integration_loss(const Tick& tick) { return tick.locomotion.has_inertia ? 0.5f * tick.gravity * tick.dt : 0.0f; }

/// m above the feet at which the legs now hold the eyes.
float real_leg_height(const Tick& tick, const BodyState& body, const CrouchState& crouch) {
    return eye_height(body) - neck_stretch(tick.shape, crouch);
}

/// Makes the legs' present length the one that they start again from.
void accept_leg_height(const Tick& tick, const BodyState& body, CrouchState& crouch) {
    crouch.memory.duck = std::max(crouch.memory.body - real_leg_height(tick, body, crouch), 0.0f);
    crouch.memory.duck_speed = 0.0f;
}

Vec3 kick(const Tick& tick, const BodyState& body, JumpState& jump) {
    const float launch = *tick.locomotion.kick_speed * tick.shape.pace * std::sqrt(tick.settings.jump_scale);
    // It is as high whether the legs were bending or straightening.
    const float bending =
        std::clamp(tick.up.of(body.feet_velocity - body.velocity), -max_bending_speed, max_bending_speed);
    jump.memory.cooldown = tick.settings.jump_reset_delay;
    tick.events.push({.type = EventType::jumped, .body = body.floor.body, .value = launch});
    enter(tick, JumpStage::in_air, jump);
    return tick.up * (launch + bending + integration_loss(tick));
}

void extend_legs(const Tick& tick, const BodyState& body, LegsState& legs) {
    CrouchMemory& crouch = legs.crouch.memory;
    // The legs straighten whatever stance they start from.
    const float unbent = std::max(tick.shape.standing() - crouch.stance, 0.0f);
    for (float* height : {&crouch.stance, &crouch.chosen, &crouch.body, &crouch.duck}) {
        *height += unbent;
    }
    crouch.driver = CrouchDriver::none;

    const float height =
        leap_height * tick.settings.jump_extension_multiplier * tick.settings.jump_scale * square(tick.shape.pace);
    const float launch = std::sqrt(2.0f * tick.gravity * height);
    const float stroke = std::max(push_off_height(tick.shape, legs.crouch) - eye_height(body), least_push_stroke);
    JumpMemory& jump = legs.jump.memory;
    jump.speed = launch + integration_loss(tick);
    jump.floor_speed = tick.up.of(body.floor.velocity);
    // Enough to reach that speed well before the legs are straight.
    jump.force = body.mass * (tick.gravity + square(jump.speed) / stroke);
    tick.events.push({.type = EventType::jumped, .body = body.floor.body, .value = launch});
    enter(tick, JumpStage::jumping, legs.jump);
}

Vec3 begin_jump(const Tick& tick, const LegsInput& input, LegsState& legs) {
    if (!input.given.controls.jump || input.last_controls.jump || !input.body.floor.grounded ||
        legs.jump.memory.cooldown != 0.0f || legs.crouch.head_blocked) {
        return {};
    }
    tick.events.push({.type = EventType::jump_started});
    if (!tick.locomotion.jump_dip) {
        return kick(tick, input.body, legs.jump);
    }
    enter(tick, JumpStage::jump_crouch, legs.jump);
    return {};
}

Vec3 leave_dip(const Tick& tick, const LegsInput& input, LegsState& legs) {
    const CrouchState& crouch = legs.crouch;
    if (!input.body.floor.grounded || crouch.head_blocked || !tick.settings.allow_jumping) {
        finish_jump(tick, input.body, legs);
    } else if (tick.locomotion.kick_speed) {
        if (crouch.memory.chosen - crouch.memory.duck < crouch.height + dip_tolerance) {
            return kick(tick, input.body, legs.jump);
        }
    } else if (!input.given.controls.jump && legs.jump.memory.time >= tick.settings.min_jump_crouch_time) {
        extend_legs(tick, input.body, legs);
    }
    return {};
}

bool has_settled(const Tick& tick, const BodyState& body, const LegsState& legs) {
    return legs.jump.memory.landing_dip == 0.0f && std::abs(eye_height(body) - legs.crouch.height) < settled_distance &&
           std::abs(tick.up.of(body.velocity - body.feet_velocity)) < settled_speed &&
           dot(body.floor.velocity - body.feet_velocity, body.floor.normal) < settled_speed;
}

}  // namespace

float jump_ceiling(const Tick& tick, const BodyState& body, const LegsState& legs) {
    const Settings& settings = tick.settings;
    const float chosen = legs.crouch.memory.chosen;
    if (legs.jump.stage == JumpStage::jump_crouch) {
        return chosen - tick.locomotion.jump_dip.value_or(0.0f) * tick.shape.crouch_range();
    }
    if (legs.jump.stage == JumpStage::in_air && settings.crouch_in_air &&
        tick.up.of(body.velocity - body.floor.velocity) > -untuck_speed) {
        return mix(chosen, tick.shape.height_of(settings.air_crouch_level),
                   along_curve(settings.air_crouch_keys, settings.air_crouch_curve, legs.jump.memory.time / tuck_time));
    }
    return chosen - legs.jump.memory.landing_dip;
}

void finish_jump(const Tick& tick, const BodyState& body, LegsState& legs) {
    if (legs.jump.stage == JumpStage::jumping) {
        accept_leg_height(tick, body, legs.crouch);
    }
    if (legs.jump.stage != JumpStage::none) {
        enter(tick, JumpStage::none, legs.jump);
    }
}

void land(const Tick& tick, const BodyState& body, const Landing& landing, LegsState& legs) {
    const bool after_jump = legs.jump.stage == JumpStage::in_air;
    if (landing.speed >= tick.settings.landing_threshold) {
        tick.events.push({.type = EventType::landed,
                          .body = body.floor.body,
                          .point = body.floor.point,
                          .vector = body.floor.normal,
                          .value = landing.speed,
                          .force = body.mass * (tick.gravity + square(landing.speed) / (2.0f * landing_stroke)),
                          .after_jump = after_jump});
        if (tick.settings.crouch_landing) {
            legs.jump.memory.landing_dip =
                std::min(dip_per_speed * landing.speed * tick.shape.size, tick.shape.crouch_range());
        }
    }
    if (legs.crouch.memory.duck > least_tuck && !landing.was_grounded) {
        accept_leg_height(tick, body, legs.crouch);
    }
    if (after_jump) {
        enter(tick, JumpStage::landing, legs.jump);
    }
}

Vec3 plan_jump(const Tick& tick, const LegsInput& input, LegsState& legs) {
    const BodyState& body = input.body;
    JumpMemory& jump = legs.jump.memory;
    jump.time += tick.dt;
    jump.cooldown = std::max(jump.cooldown - tick.dt, 0.0f);
    jump.landing_dip = std::max(jump.landing_dip - dip_fade_speed * tick.dt, 0.0f);
    if (input.support.any()) {
        finish_jump(tick, body, legs);
        return {};
    }
    switch (legs.jump.stage) {
        case JumpStage::none: return begin_jump(tick, input, legs);
        case JumpStage::jump_crouch: return leave_dip(tick, input, legs);
        case JumpStage::jumping:
            if (real_leg_height(tick, body, legs.crouch) >= push_off_height(tick.shape, legs.crouch) ||
                jump.time > longest_push) {
                legs.crouch.memory.duck = legs.crouch.memory.duck_speed = 0.0f;
                enter(tick, JumpStage::in_air, legs.jump);
            }
            break;
        case JumpStage::in_air:
            if (body.floor.memory.touching && jump.time > lift_off_time) {
                enter(tick, JumpStage::landing, legs.jump);
            }
            break;
        case JumpStage::landing:
            if (jump.time > longest_landing || has_settled(tick, body, legs)) {
                finish_jump(tick, body, legs);
            }
            break;
    }
    return {};
}

}  // namespace gambol::vr::detail
