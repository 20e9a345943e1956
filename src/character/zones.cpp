// What water, triggers and gravity zones mean to a body of any number of parts.

#include <algorithm>

#include <gambol/world/queries.hpp>
#include <gambol/world/zones.hpp>

#include "character/pieces.hpp"
#include "core/sort_few.hpp"

namespace gambol::character::detail {
namespace {

using Triggers = decltype(State::triggers);

/// The lowest ids of those that it is given, in order.
struct TriggerList {
    Triggers ids;
    BodyId first_left_out{};

    void insert(BodyId trigger) {
        if (ids.contains(trigger)) {
            return;
        }
        if (!ids.push_back(trigger)) {
            const BodyId left_out = std::max(ids.back(), trigger);
            ids.back() = std::min(ids.back(), trigger);
            first_left_out = first_left_out ? std::min(first_left_out, left_out) : left_out;
        }
        sort_few(ids);
    }
};

void for_each_trigger_at(const Pose& pose, const QueryFilter& filter, const Step& step,
                         FunctionRef<void(BodyId)> report) {
    for (const Capsule& part : step.parts) {
        overlap_capsule(step.world, pose.position, rotated(part, pose.rotation), filter,
                        [&](const Overlap& zone) { report(zone.body); });
    }
}

/// The triggers that the body has passed right through in this step: they overlap at neither of its ends.
TriggerList triggers_passed(const Triggers& now, const QueryFilter& filter, const Step& step) {
    const Pose& end = step.state.pose;
    float thinnest = step.parts[0].radius;
    float arm = 0.0f;
    float size = 0.0f;
    for (const Capsule& part : step.parts) {
        thinnest = std::min(thinnest, part.radius);
        arm = std::max({arm, length(part.a), length(part.b)});
        size = std::max(size, arm + part.radius);
    }
    const float swing =
        end.rotation == step.start.rotation ? 0.0f : arm * angle_between(step.start.rotation, end.rotation);
    const Aabb box = grown(merged(Aabb{}, step.start.position - end.position), size);

    TriggerList passed;
    const auto check = [&](const Collider& trigger) {
        if (now.contains(trigger.id) || step.state.triggers.contains(trigger.id)) {
            return;
        }
        // Seen from the trigger as it is now. Places no more than a radius apart leave no room for it between them.
        const Pose start{step.start.position + velocity_at(trigger, end.position) * step.dt, step.start.rotation};
        const int places =
            static_cast<int>(std::min((distance(start.position, end.position) + swing) / thinnest, 1023.0f));
        for (int place = 1; place <= places && !passed.ids.contains(trigger.id); ++place) {
            const Pose pose = mix(start, end, static_cast<float>(place) / static_cast<float>(places + 1));
            for_each_trigger_at(pose, filter, step, [&](BodyId met) {
                if (met == trigger.id) {
                    passed.insert(met);
                }
            });
        }
    };
    step.world.colliders(to_world({end.position}, box), filter, check);
    step.world.moving_colliders(to_world({end.position}, grown(box, mover::max_detected_speed * step.dt)), filter,
                                check);
    return passed;
}

/// The scene has looked only where the body was swept.
bool may_have_zones(const Step& step) { return step.scene.has_zones() || !step.settings.sweep; }

}  // namespace

WaterContact measure_water(const Step& step) {
    const State& state = step.state;
    WaterContact contact;
    float whole = 0.0f;
    float wettest = 0.0f;
    const auto dip = [&](Vec3 center, float height, float volume) {
        const Position foot = state.pose.position + (center - state.up * (0.5f * height));
        whole += volume;
        contact.height += volume * height;
        if (const std::optional<Water> water = water_along(step.world, foot, state.up, height, step.input.filter)) {
            contact.immersion += volume * water->immersion;
            if (water->immersion > wettest) {
                wettest = water->immersion;
                contact.zone = water->zone;
                contact.velocity = water->velocity;
            }
        }
    };
    for (const Capsule& local : step.parts) {
        // An upright part is one column. One that lies across is three, so that its tips are felt.
        const Capsule part = rotated(local, state.pose.rotation);
        const Vec3 axis = part.b - part.a;
        const float rise = std::abs(dot(axis, state.up));
        const float volume = square(part.radius) * (length(axis) + part.radius * (4.0f / 3.0f));
        const bool lies_across = length(flatten(axis, state.up)) > 2.0f * part.radius;
        dip(mix(part.a, part.b, 0.5f), rise + 2.0f * part.radius, lies_across ? 0.6f * volume : volume);
        if (lies_across) {
            dip(part.a, 2.0f * part.radius, 0.2f * volume);
            dip(part.b, 2.0f * part.radius, 0.2f * volume);
        }
    }
    contact.immersion = saturate(contact.immersion / whole);
    contact.height /= whole;
    return contact;
}

void update_swimming(Step& step) {
    State& state = step.state;
    const WaterContact water = may_have_zones(step) ? measure_water(step) : WaterContact{};
    state.immersion = water.immersion;
    if (state.mode == Mode::swimming && water.immersion < step.settings.swim_immersion - immersion_margin) {
        step.events.push(event_of(EventType::left_water, state, water.zone));
        state.mode = Mode::falling;
        stand(step.settings.skin * 2.0f, step);
        return;
    }
    // A jump from the surface starts as deep as a swimmer floats.
    const bool may_swim = state.mode == Mode::walking || (state.mode == Mode::falling && !state.jump_rising);
    if (may_swim && water.immersion >= step.settings.swim_immersion) {
        Event entered = event_of(EventType::entered_water, state, water.zone);
        entered.speed = length(state.velocity - water.velocity);
        step.events.push(entered);
        detach(step);
        state.base_velocity = {};
        state.coyote_time_left = 0.0f;
        state.mode = Mode::swimming;
    }
}

void update_triggers(Step& step) {
    State& state = step.state;
    if (!may_have_zones(step) && state.triggers.empty()) {
        return;
    }
    const QueryFilter filter = zone_filter(step.input.filter, tag::trigger);
    TriggerList overlapped;
    for_each_trigger_at(state.pose, filter, step, [&](BodyId trigger) { overlapped.insert(trigger); });
    const Triggers& now = overlapped.ids;
    for (const BodyId trigger : state.triggers) {
        if (!now.contains(trigger)) {
            step.events.push(event_of(EventType::left_trigger, state, trigger));
        }
    }
    // With the list full, a trigger that has no place in it would seem to be passed on every step.
    const TriggerList passed = overlapped.first_left_out ? TriggerList{} : triggers_passed(now, filter, step);
    if (const BodyId left_out = std::max(overlapped.first_left_out, passed.first_left_out)) {
        step.events.push(event_of(EventType::too_many_triggers, state, left_out));
    }
    for (const BodyId trigger : passed.ids) {
        step.events.push(event_of(EventType::entered_trigger, state, trigger));
        step.events.push(event_of(EventType::left_trigger, state, trigger));
    }
    for (const BodyId trigger : now) {
        if (!state.triggers.contains(trigger)) {
            step.events.push(event_of(EventType::entered_trigger, state, trigger));
        }
    }
    state.triggers = now;
}

std::optional<Vec3> zone_gravity_at(const Position& point, const World& world, const QueryFilter& filter) {
    const std::optional<Gravity> zone = gravity_at(world, point, filter);
    return zone ? std::optional{zone->acceleration} : std::nullopt;
}

}  // namespace gambol::character::detail
