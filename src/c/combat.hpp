#pragma once

// How combat's events reach the caller.

#include <gambol/combat/health.hpp>

#include "c/controller.hpp"

namespace gambol::c {

/// Adds a step's events to the caller's list, each as `convert` gives it.
template <class Event> class Relay final : public Events<Event> {
public:
    using Convert = gambol_combat_event (*)(const Event& event);

    /// If `list` is null, the events are discarded.
    Relay(gambol_combat_events* list, Convert convert) : list_(list), convert_(convert) {
        if (list != nullptr) {
            given(list->items, list->capacity, "events.items");
            require(list->count <= list->capacity, "events.count", "must not be above the capacity");
        }
    }

private:
    bool store(const Event& event) override {
        if (list_ != nullptr && list_->count < list_->capacity) {
            gambol_combat_event& stored = list_->items[list_->count++] = convert_(event);
            stored.damage.type =
                stored.damage.type != nullptr ? stored.damage.type : text_of(combat::DamageType::generic);
        } else if (list_ != nullptr) {
            ++list_->dropped;
        }
        return true;
    }

    gambol_combat_events* list_;
    Convert convert_;
};

[[nodiscard]] inline gambol_damage to_c(const combat::Damage& damage) {
    return {damage.amount,       text_of(damage.type),    to_c(damage.point),
            to_c(damage.normal), damage.instigator.value, damage.causer.value};
}

}  // namespace gambol::c
