#pragma once

#include <variant>

#include <gambol/combat/entity.hpp>
#include <gambol/core/events.hpp>

namespace gambol::combat {

/// Whose health it is, so that a listener can tell the player's wounds from an enemy's without knowing either.
enum class OwnerKind : std::uint8_t { npc, player, environment, other };

enum class DamageType : std::uint8_t { generic, bullet, explosion, beam, collision };

struct HealthSettings {
    float max_health = 100.0f;
    OwnerKind owner_kind = OwnerKind::npc;
    bool invulnerable = false;
    bool broadcast_global = true;
};

/// Start it with `full_health`.
struct HealthState {
    float health = 100.0f;
    bool dead = false;
};

struct Damage {
    float amount = 0.0f;
    DamageType type = DamageType::generic;
    Position point{};       ///< Where it hit.
    Vec3 normal{};          ///< Out of the surface that it hit, if any.
    EntityId instigator{};  ///< The entity that is responsible, such as the one who pulled the trigger.
    EntityId causer{};      ///< The entity that dealt the damage, such as a gun or a mine.
};

struct Damaged {
    EntityId victim{};
    OwnerKind owner_kind = OwnerKind::npc;
    Damage damage{};
    float lost = 0.0f;   ///< Health really taken: none from the invulnerable, and no more than was left.
    float ratio = 1.0f;  ///< 0..1, of the health that remains.
};

struct Died {
    EntityId victim{};
    OwnerKind owner_kind = OwnerKind::npc;
    EntityId killer{};  ///< The instigator of the last damage, if damage did it.
};

/// Health was healed, set or restored.
struct HealthChanged {
    EntityId entity{};
    OwnerKind owner_kind = OwnerKind::npc;
    float ratio = 1.0f;  ///< 0..1, of `max_health`.
};

using HealthEvent = std::variant<Damaged, Died, HealthChanged>;

[[nodiscard]] Names choice_names(OwnerKind kind);
[[nodiscard]] Names choice_names(DamageType type);
void visit_fields(HealthSettings& settings, FieldVisitor& field);
void visit_fields(HealthState& state, FieldVisitor& field);

/// Names the first field out of range.
[[nodiscard]] Result<void> validate(const HealthSettings& settings);

[[nodiscard]] constexpr HealthState full_health(const HealthSettings& settings) { return {settings.max_health}; }
[[nodiscard]] constexpr float health_ratio(const HealthSettings& settings, const HealthState& state) {
    return saturate(state.health / settings.max_health);
}

/// Reports `Damaged`, then `Died` if that was the end. The dead, and amounts that are not above zero, report nothing.
void apply_damage(const HealthSettings& settings, EntityId self, const Damage& damage, HealthState& state,
                  Events<HealthEvent>& events);

/// Clamps `health` to 0..max. Zero kills, even the invulnerable; the dead stay dead.
void set_health(const HealthSettings& settings, EntityId self, float health, HealthState& state,
                Events<HealthEvent>& events);

/// Adds `amount` (> 0), up to the maximum. The dead stay dead.
void heal(const HealthSettings& settings, EntityId self, float amount, HealthState& state, Events<HealthEvent>& events);

/// Revives the entity at full health, so that it can take damage and die again.
void restore(const HealthSettings& settings, EntityId self, HealthState& state, Events<HealthEvent>& events);

}  // namespace gambol::combat
