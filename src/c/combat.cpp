// Health, proximity and missions.

#include "c/combat.hpp"

#include <gambol/combat/mission.hpp>
#include <gambol/combat/proximity.hpp>

namespace gambol::c {
namespace {

struct Health final : Controller<combat::HealthSettings, combat::HealthState> {
    static constexpr const char* kind = "a health";

    combat::EntityId entity;  ///< `gambol_copy` does not copy this.
};

gambol_combat_event health_event(const combat::HealthEvent& event) {
    return std::visit(
        Overloaded{[](const combat::Damaged& hurt) -> gambol_combat_event {
                       return {.type = "damaged",
                               .entity = hurt.victim.value,
                               .damage = to_c(hurt.damage),
                               .lost = hurt.lost,
                               .ratio = hurt.ratio};
                   },
                   [](const combat::Died& death) -> gambol_combat_event {
                       return {
                           .type = "died", .entity = death.victim.value, .damage = {.instigator = death.killer.value}};
                   },
                   [](const combat::HealthChanged& change) -> gambol_combat_event {
                       return {.type = "health_changed", .entity = change.entity.value, .ratio = change.ratio};
                   }},
        event);
}

/// Calls `change` with the health and a sink for its events.
template <class Change>
gambol_status change_health(gambol_handle health, gambol_combat_events* events, const Change& change) {
    return with<Health>(health, [&](Health& self) {
        Relay<combat::HealthEvent> relay(events, health_event);
        change(self, relay);
    });
}

struct Proximity final : Controller<combat::ProximitySettings, combat::ProximityState> {
    static constexpr const char* kind = "a proximity sensor";
};

/// A plan is checked as a whole when it starts, against its entities.
struct Plan : combat::MissionPlan {};
Result<void> validate(const Plan& /*plan*/) { return {}; }

struct Mission final : Controller<Plan, combat::MissionState> {
    static constexpr const char* kind = "a mission";

    void copy_from(const Object& other) override { *this = same_kind(*this, other); }

    [[nodiscard]] const combat::Mission& started() const {
        require(checked != nullptr, "mission", "has not been started");
        return *checked;
    }

    std::shared_ptr<const combat::Mission> checked;
};

gambol_combat_event mission_event(const combat::MissionEvent& event) {
    return {.type = text_of(event.type), .entity = event.entity.value, .index = event.stage};
}

combat::MissionEntity read_entity(const gambol_mission_entity& entity) {
    combat::MissionEntity result{
        entity.name != nullptr ? entity.name : "", {entity.entity}, !entity.immortal, entity.dormant};
    require(entity.guard_count <= combat::max_mission_entities, "guard_count", "is too large");
    for (const char* guard : given(entity.guarded_by, entity.guard_count, "guarded_by")) {
        result.guarded_by.emplace_back(&given(guard, "each guard"));
    }
    return result;
}

}  // namespace
}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

gambol_status gambol_health_create(gambol_entity entity, gambol_handle* health) {
    return create<Health>(health, "health", [&](Health& self) { self.entity = {entity}; });
}

gambol_status gambol_health_damage(gambol_handle health, const gambol_damage* damage, gambol_combat_events* events) {
    return change_health(health, events, [&](Health& self, Events<combat::HealthEvent>& relay) {
        const gambol_damage& harm = given(damage, "damage");
        const combat::Damage dealt{read(harm.amount, "amount"), read_choice<combat::DamageType>(harm.type, "type"),
                                   read(harm.point, "point"),   read(harm.normal, "normal"),
                                   {harm.instigator},           {harm.causer}};
        apply_damage(self.tuning, self.entity, dealt, self.now, relay);
    });
}

gambol_status gambol_health_heal(gambol_handle health, float amount, gambol_combat_events* events) {
    return change_health(health, events, [&](Health& self, Events<combat::HealthEvent>& relay) {
        heal(self.tuning, self.entity, read_above_zero(amount, "amount"), self.now, relay);
    });
}

gambol_status gambol_health_set(gambol_handle health, float value, gambol_combat_events* events) {
    return change_health(health, events, [&](Health& self, Events<combat::HealthEvent>& relay) {
        set_health(self.tuning, self.entity, read(value, "value"), self.now, relay);
    });
}

gambol_status gambol_health_restore(gambol_handle health, gambol_combat_events* events) {
    return change_health(health, events, [&](Health& self, Events<combat::HealthEvent>& relay) {
        restore(self.tuning, self.entity, self.now, relay);
    });
}

gambol_status gambol_proximity_create(gambol_handle* proximity) { return create<Proximity>(proximity, "proximity"); }

gambol_status gambol_proximity_step(gambol_handle proximity, gambol_position sensor, gambol_position subject,
                                    gambol_combat_events* events) {
    return with<Proximity>(proximity, [&](Proximity& self) {
        Relay<combat::ProximityEvent> relay(events,
                                            [](const auto& event) { return gambol_combat_event{text_of(event)}; });
        combat::step(self.tuning, read(sensor, "sensor"), read(subject, "subject"), self.now, relay);
    });
}

gambol_status gambol_mission_create(gambol_handle* mission) { return create<Mission>(mission, "mission"); }

gambol_status gambol_mission_start(gambol_handle mission, const gambol_mission_entity* entities, size_t count,
                                   gambol_combat_events* events) {
    return with<Mission>(mission, [&](Mission& self) {
        Relay<combat::MissionEvent> relay(events, mission_event);
        require(count <= combat::max_mission_entities, "count", "must be at most 512");
        std::vector<combat::MissionEntity> all;
        for (const gambol_mission_entity& entity : given(entities, count, "entities")) {
            all.push_back(read_entity(entity));
        }
        self.checked = std::make_shared<combat::Mission>(required(combat::Mission::create(self.tuning, all)));
        self.now = self.checked->start(relay);
    });
}

gambol_status gambol_mission_report_death(gambol_handle mission, gambol_entity entity, gambol_combat_events* events) {
    return with<Mission>(mission, [&](Mission& self) {
        Relay<combat::MissionEvent> relay(events, mission_event);
        self.started().report_death({entity}, self.now, relay);
    });
}

gambol_status gambol_mission_report_player_death(gambol_handle mission, gambol_combat_events* events) {
    return with<Mission>(mission, [&](Mission& self) {
        Relay<combat::MissionEvent> relay(events, mission_event);
        self.started().report_player_death(self.now, relay);
    });
}

gambol_status gambol_mission_objectives(gambol_handle mission, gambol_entity* entities, size_t capacity,
                                        size_t* count) {
    return with<Mission>(mission, [&](const Mission& self) {
        const combat::Mission& started = self.started();
        Listing<gambol_entity> listing(entities, capacity, count);
        started.objectives(self.now, [&](combat::EntityId entity) { listing.add(entity.value); });
    });
}
