#include "vr/legs.hpp"

namespace gambol::vr::detail {
namespace {

/// m
constexpr float longest_neck_stretch = 0.35f;
/// m that the legs straighten in a push, at least.
constexpr float shortest_push = 0.15f;

}  // namespace

Vec3 step_legs(const Tick& tick, const LegsInput& input, LegsState& legs) {
    const Onset onset = plan_walk(tick, input, legs);
    const Vec3 kick = plan_jump(tick, input, legs);
    plan_crouch(tick, input, onset, legs);
    return kick;
}

void update_legs(const Tick& tick, const BodyState& body, const LegsResult& result, LegsState& legs) {
    legs.walk.walls = result.walls;
    legs.walk.lean = result.lean;
    legs.walk.follow = result.follow;
    if (result.hit_ceiling && is_leaping(legs)) {
        finish_jump(tick, body, legs);
    }
    if (result.landing) {
        land(tick, body, *result.landing, legs);
    }
}

void lean_head(const Tick& tick, Vec3 step, LegsState& legs) {
    WalkMemory& walk = legs.walk;
    if (tick.tilt) {
        for (Vec3* level : {&walk.lean, &walk.command, &walk.follow}) {
            *level = tick.up.level(rotate(*tick.tilt, *level));
        }
    }
    walk.lean = clamp_length(walk.lean + step, tick.settings.max_lean * tick.shape.size);
}

Vec3 clear_of_scenery(const Tick& tick, const Position& head, Vec3 step) {
    const std::optional<Hit> hit =
        step != Vec3{} ? tick.surroundings.sphere({head, step}, tick.shape.head_radius, QueryKind::scenery)
                       : std::nullopt;
    if (!hit) {
        return step;
    }
    const Vec3 out = tick.up.level(hit->normal);
    return step - out * (std::min(dot(step, out), 0.0f) * (1.0f - hit->fraction));
}

void rest_legs(const Proportions& shape, LegsState& legs) {
    CrouchMemory& crouch = legs.crouch.memory;
    crouch.body = crouch.chosen;
    crouch.body_speed = crouch.duck_speed = 0.0f;
    crouch.duck = std::max(std::min(crouch.duck, crouch.body - shape.lowest()), 0.0f);
    legs.crouch.height = leg_height(legs.crouch);
    legs.walk = {.moving = legs.walk.moving, .sprinting = legs.walk.sprinting};
}

void resize_legs(float before, float now, LegsState& legs) {
    CrouchMemory& crouch = legs.crouch.memory;
    crouch.stance = crouch.chosen = now;
    crouch.driver = CrouchDriver::none;
    crouch.duck = now * (1.0f - legs.crouch.height / before);
    legs.jump = {};
}

float neck_stretch(const Proportions& shape, const CrouchState& crouch) {
    const float most = longest_neck_stretch * shape.size;
    return std::clamp(crouch.memory.chosen - crouch.memory.body, -most, most);
}

float push_off_height(const Proportions& shape, const CrouchState& crouch) {
    return std::max(crouch.memory.body, leg_height(crouch) + shortest_push * shape.size);
}

float along_curve(const CurveKeys& keys, Easing easing, float progress) {
    if (keys.empty()) {
        return ease(easing, progress);
    }
    const float time = saturate(progress);
    const Vec2* next = std::ranges::upper_bound(keys, time, {}, &Vec2::x);
    const Vec2 from = next == keys.begin() ? Vec2{} : *(next - 1);
    const Vec2 to = next == keys.end() ? Vec2{1.0f, 1.0f} : *next;
    return mix(from.y, to.y, (time - from.x) / (to.x - from.x));
}

}  // namespace gambol::vr::detail
