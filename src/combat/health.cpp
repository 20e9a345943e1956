#include <gambol/combat/health.hpp>

#include <algorithm>

namespace gambol::combat {

Names choice_names(OwnerKind /*kind*/) {
    static constexpr std::string_view names[] = {"npc", "player", "environment", "other"};
    return names;
}

Names choice_names(DamageType /*type*/) {
    static constexpr std::string_view names[] = {"generic", "bullet", "explosion", "beam", "collision"};
    return names;
}

void visit_fields(HealthSettings& settings, FieldVisitor& field) {
    field({"max_health", "", above(0), "This is the entity's full health."}, settings.max_health);
    field({"owner_kind",
           "",
           {},
           "Health events carry this kind of owner, so that a listener can tell the player from an enemy."},
          settings.owner_kind);
    field({"invulnerable", "", {}, "Hits on the entity are reported, but take no health."}, settings.invulnerable);
    field({"broadcast_global", "", {}, "If true, combat::relay publishes the entity's health events on the event bus."},
          settings.broadcast_global);
}

void visit_fields(HealthState& state, FieldVisitor& field) {
    field({"health"}, state.health);
    field({"dead"}, state.dead);
}

Result<void> validate(const HealthSettings& settings) { return check_ranges(settings); }

void apply_damage(const HealthSettings& settings, EntityId self, const Damage& damage, HealthState& state,
                  Events<HealthEvent>& events) {
    if (state.dead || !(damage.amount > 0.0f)) {
        return;
    }
    const float lost = settings.invulnerable ? 0.0f : std::min(damage.amount, state.health);
    state.health -= lost;
    events.push(Damaged{self, settings.owner_kind, damage, lost, health_ratio(settings, state)});
    if (state.health <= 0.0f) {
        state.dead = true;
        events.push(Died{self, settings.owner_kind, damage.instigator});
    }
}

void set_health(const HealthSettings& settings, EntityId self, float health, HealthState& state,
                Events<HealthEvent>& events) {
    const float clamped = std::clamp(health, 0.0f, settings.max_health);
    if (state.dead || std::isnan(health) || clamped == state.health) {
        return;
    }
    state.health = clamped;
    events.push(HealthChanged{self, settings.owner_kind, health_ratio(settings, state)});
    if (state.health <= 0.0f) {
        state.dead = true;
        events.push(Died{self, settings.owner_kind});
    }
}

void heal(const HealthSettings& settings, EntityId self, float amount, HealthState& state,
          Events<HealthEvent>& events) {
    if (amount > 0.0f) {
        set_health(settings, self, state.health + amount, state, events);
    }
}

void restore(const HealthSettings& settings, EntityId self, HealthState& state, Events<HealthEvent>& events) {
    state = full_health(settings);
    events.push(HealthChanged{self, settings.owner_kind, 1.0f});
}

}  // namespace gambol::combat
