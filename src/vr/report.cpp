// The events that come of comparing one step with the last: contacts, and what the body is doing.

#include <utility>

#include "vr/context.hpp"

namespace gambol::vr::detail {
namespace {

/// s for which something let go of must be clear of the body before the two collide again.
constexpr float passing_time = 0.1f;

void note_touch(Part part, BodyId object, const Touch& touch, Context& context) {
    State& state = context.state;
    const bool meets = touch.gap < 0.003f + std::max(touch.speed, 0.0f) * context.dt;
    const bool own = part != Part::object && (passes_through(touch.other, state) ||
                                              (part == Part::left_hand && holders(state, touch.other).left) ||
                                              (part == Part::right_hand && holders(state, touch.other).right));
    if (!meets || own) {
        return;
    }
    TrackedContact* known = std::ranges::find_if(state.contacts, [&](const TrackedContact& contact) {
        return contact.part == part && contact.object == object && contact.other == touch.other;
    });
    Event event{.type = EventType::contact,
                .hand = part == Part::right_hand ? Side::right : Side::left,
                .part = part,
                .body = touch.other,
                .point = touch.point,
                .vector = touch.normal,
                .value = std::max(touch.speed, 0.0f),
                .object = object};
    if (known == state.contacts.end() &&
        !state.contacts.push_back({.part = part, .object = object, .other = touch.other, .apart_time = context.dt})) {
        return;
    }
    if (known->apart_time > 0.0f) {
        context.send(event);
    }
    known->apart_time = 0.0f;
    if (touch.speed < context.settings.hard_threshold) {
        return;
    }
    known->calm_time = 0.0f;
    if (!std::exchange(known->hard, true)) {
        event.type = EventType::hard_contact;
        context.send(event);
        if (part == Part::left_hand || part == Part::right_hand) {
            event.type = EventType::feedback;
            event.index = static_cast<std::int32_t>(EventType::hard_contact);
            event.feedback =
                traits_of(touch.other, context).hit_feedback.value_or(Feedback{.amplitude = 0.9f, .duration = 0.06f});
            context.send(event);
        }
    }
}

bool is_inside_body(BodyId body, const Context& context) {
    if (!context.physical()) {
        const character::State& capsule = context.state.capsule;
        const float radius = context.shape.sphere_radius;
        bool inside = false;
        overlap_capsule(context.world, capsule.pose.position,
                        {unit_y * radius, unit_y * (capsule.height - radius), radius + 0.02f}, context.settings.filter,
                        [&](const Overlap& overlap) { inside = inside || overlap.body == body; });
        return inside;
    }
    return std::ranges::any_of(context.touches, [&](const Touches& touches) {
        return std::ranges::any_of(touches,
                                   [&](const Touch& touch) { return touch.other == body && touch.gap < touching_gap; });
    });
}

}  // namespace

void track_contacts(Context& context) {
    State& state = context.state;
    for (TrackedContact& contact : state.contacts) {
        contact.apart_time += context.dt;
        contact.calm_time += context.dt;
        contact.hard = contact.hard && contact.calm_time <= context.settings.hard_reset;
    }
    for (std::size_t index = 0; index < part_count && context.physical(); ++index) {
        if ((context.settings.tracked_parts >> index & 1U) != 0) {
            for (const Touch& touch : context.touches[index]) {
                note_touch(static_cast<Part>(index), {}, touch, context);
            }
        }
    }
    Touches taken;
    for (const ObjectTraits& traits : context.objects) {
        if (!traits.track_contacts || context.dynamics == nullptr) {
            continue;
        }
        context.dynamics->take_touches(traits.body, taken);
        const Side holder = context.watched.left == traits.body ? Side::left : Side::right;
        for (const Touch& touch : context.watched[holder] == traits.body ? context.load_touches[holder] : taken) {
            if (!passes_through(traits.body, state) ||
                std::ranges::find(context.rig.links, touch.other) == context.rig.links.end()) {
                note_touch(Part::object, traits.body, touch, context);
            }
        }
    }
    for (std::size_t index = state.contacts.size(); index-- > 0;) {
        if (const TrackedContact contact = state.contacts[index]; contact.apart_time > context.settings.contact_reset) {
            context.send({.type = EventType::contact_ended,
                          .hand = contact.part == Part::right_hand ? Side::right : Side::left,
                          .part = contact.part,
                          .body = contact.other,
                          .object = contact.object});
            state.contacts.erase_at(index);
        }
    }
    for (std::size_t index = state.passing.size(); index-- > 0;) {
        Passing& passing = state.passing[index];
        passing.apart_time = is_inside_body(passing.body, context) ? 0.0f : passing.apart_time + context.dt;
        if (passing.apart_time > passing_time) {
            state.passing.erase_at(index);
        }
    }
}

void report_activity(Context& context) {
    State& state = context.state;
    struct Episode {
        bool Flags::* flag;
        Activity activity;
        std::optional<EventType> started;  ///< The type after it is the one for stopping.
    };
    static constexpr Episode episodes[] = {{&Flags::moving, Activity::walking, EventType::move_started},
                                           {&Flags::sprinting, Activity::sprinting, EventType::sprint_started},
                                           {&Flags::crouching, Activity::crouching, EventType::crouch_started},
                                           {&Flags::tiptoeing, Activity::tiptoeing, EventType::tiptoe_started},
                                           {&Flags::jumping, Activity::jumping, std::nullopt},
                                           {&Flags::climbing, Activity::climbing, EventType::climb_started},
                                           {&Flags::swimming, Activity::swimming, EventType::swim_started}};
    for (const auto& [flag, activity, started] : episodes) {
        if (state.flags.*flag == state.reported_flags.*flag) {
            continue;
        }
        if (state.flags.*flag) {
            state.activities.push_back(activity);
        } else if (state.activities.contains(activity)) {
            state.activities.erase_at(std::ranges::find(state.activities, activity) - state.activities.begin());
        }
        if (started) {
            context.send({.type = static_cast<EventType>(static_cast<int>(*started) + (state.flags.*flag ? 0 : 1))});
        }
    }
    const Activity latest = state.activities.empty() ? Activity::standing : state.activities.back();
    if (std::exchange(state.activity, latest) != latest) {
        context.send({.type = EventType::activity_changed, .index = static_cast<std::int32_t>(latest)});
    }
    const Vec3 own = own_velocity(state);
    if (state.flags.moving) {
        context.send({.type = EventType::move_updated, .vector = own, .value = length(own)});
    }
    if (state.flags.swimming) {
        context.send({.type = EventType::swim_updated, .vector = state.velocity, .value = length(state.velocity)});
    }
    state.flags.fast = length(own) > context.settings.fast_speed * (state.flags.fast ? 0.9f : 1.0f);
    if (state.flags.fast && !state.reported_flags.fast) {
        context.send({.type = EventType::fast_motion, .vector = own, .value = length(own)});
    }
    state.reported_flags = state.flags;
}

}  // namespace gambol::vr::detail
