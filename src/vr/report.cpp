#include "vr/report.hpp"

#include <utility>

namespace gambol::vr::detail {
namespace {

/// m. Two bodies that come this near within a tick have met.
constexpr float meeting_gap = 0.003f;
constexpr Feedback default_hit_feedback{.amplitude = 0.9f, .duration = 0.06f};
/// Fast motion lasts until the speed falls to this fraction of `fast_speed`.
constexpr float fast_motion_ends = 0.9f;

struct ActivityFlag {
    bool Flags::* flag;
    Activity activity;
    std::optional<EventType> started;
    std::optional<EventType> stopped;
};

constexpr ActivityFlag activity_flags[] = {
    {&Flags::moving, Activity::walking, EventType::move_started, EventType::move_stopped},
    {&Flags::sprinting, Activity::sprinting, EventType::sprint_started, EventType::sprint_stopped},
    {&Flags::crouching, Activity::crouching, EventType::crouch_started, EventType::crouch_stopped},
    {&Flags::tiptoeing, Activity::tiptoeing, EventType::tiptoe_started, EventType::tiptoe_stopped},
    {&Flags::jumping, Activity::jumping, std::nullopt, std::nullopt},
    {&Flags::climbing, Activity::climbing, EventType::climb_started, EventType::climb_stopped},
    {&Flags::swimming, Activity::swimming, EventType::swim_started, EventType::swim_stopped}};

Event event_of(EventType type, const TrackedContact& contact) {
    return {.type = type,
            .hand = contact.part == Part::right_hand ? Side::right : Side::left,
            .part = contact.part,
            .body = contact.other,
            .object = contact.object};
}

void report_touch(const Tick& tick, const Swings& swings, Part part, BodyId object, const Touch& touch,
                  TrackedContacts& contacts) {
    if (touch.gap >= meeting_gap + std::max(touch.speed, 0.0f) * tick.dt) {
        return;
    }
    const BodyId own = part == Part::object ? object : tick.surroundings.links[part];
    const float speed = std::max(swings.impact_speed(own, touch), 0.0f);
    TrackedContact* known = std::ranges::find_if(contacts, [&](const TrackedContact& contact) {
        return contact.part == part && contact.object == object && contact.other == touch.other;
    });
    if (known == contacts.end() &&
        !contacts.push_back({.part = part, .object = object, .other = touch.other, .apart_time = tick.dt})) {
        return;
    }
    Event event = event_of(EventType::contact, *known);
    event.point = touch.point;
    event.vector = touch.normal;
    event.value = speed;
    if (std::exchange(known->apart_time, 0.0f) > 0.0f) {
        tick.events.push(event);
    }
    if (speed < tick.settings.hard_threshold) {
        return;
    }
    known->calm_time = 0.0f;
    if (!std::exchange(known->hard, true)) {
        event.type = EventType::hard_contact;
        tick.events.push(event);
        if (part == Part::left_hand || part == Part::right_hand) {
            event.type = EventType::feedback;
            event.index = static_cast<std::int32_t>(EventType::hard_contact);
            event.feedback = tick.surroundings.traits_of(touch.other).hit_feedback.value_or(default_hit_feedback);
            tick.events.push(event);
        }
    }
}

/// Whether `part` touches `other` only because the player has hold of it.
bool is_own(Part part, BodyId other, const HandsState& hands) {
    return passes_through(other, hands) || (part == Part::left_hand && hands.left.hold.body == other) ||
           (part == Part::right_hand && hands.right.hold.body == other);
}

Activity latest_of(const Activities& activities) { return activities.empty() ? Activity::standing : activities.back(); }

}  // namespace

void report_contacts(const Tick& tick, const Swings& swings, std::span<const Touches> link_touches,
                     const HandsState& hands, HostBodies& host, TrackedContacts& contacts) {
    for (TrackedContact& contact : contacts) {
        contact.apart_time += tick.dt;
        contact.calm_time += tick.dt;
        contact.hard = contact.hard && contact.calm_time <= tick.settings.hard_reset;
    }
    for (std::size_t index = 0; index < link_touches.size(); ++index) {
        const auto part = static_cast<Part>(index);
        for (const Touch& touch : link_touches[index]) {
            if ((tick.settings.tracked_parts >> index & 1U) != 0 && !is_own(part, touch.other, hands)) {
                report_touch(tick, swings, part, {}, touch, contacts);
            }
        }
    }
    for (const ObjectTraits& traits : tick.surroundings.objects) {
        if (!traits.track_contacts) {
            continue;
        }
        for (const Touch& touch : host.take_touches(traits.body)) {
            if (!passes_through(traits.body, hands) || tick.surroundings.links.part_of(touch.other) == Part::object) {
                report_touch(tick, swings, Part::object, traits.body, touch, contacts);
            }
        }
    }
    for (std::size_t index = contacts.size(); index-- > 0;) {
        if (contacts[index].apart_time > tick.settings.contact_reset) {
            tick.events.push(event_of(EventType::contact_ended, contacts[index]));
            contacts.erase_at(index);
        }
    }
}

Activity report_activity(const Tick& tick, const BodyState& body, Flags now, Flags& flags, Activities& activities) {
    const Activity before = latest_of(activities);
    for (const auto& [flag, activity, started, stopped] : activity_flags) {
        if (now.*flag == flags.*flag) {
            continue;
        }
        if (now.*flag) {
            activities.push_back(activity);
        } else if (activities.contains(activity)) {
            activities.erase_at(std::ranges::find(activities, activity) - activities.begin());
        }
        if (const std::optional<EventType> type = now.*flag ? started : stopped) {
            tick.events.push({.type = *type});
        }
    }
    const Activity latest = latest_of(activities);
    if (latest != before) {
        tick.events.push({.type = EventType::activity_changed, .index = static_cast<std::int32_t>(latest)});
    }
    const Vec3 own = own_velocity(body);
    if (now.moving) {
        tick.events.push({.type = EventType::move_updated, .vector = own, .value = length(own)});
    }
    if (now.swimming) {
        tick.events.push({.type = EventType::swim_updated, .vector = body.velocity, .value = length(body.velocity)});
    }
    now.fast = length(own) > tick.settings.fast_speed * (flags.fast ? fast_motion_ends : 1.0f);
    if (now.fast && !flags.fast) {
        tick.events.push({.type = EventType::fast_motion, .vector = own, .value = length(own)});
    }
    flags = now;
    return latest;
}

}  // namespace gambol::vr::detail
