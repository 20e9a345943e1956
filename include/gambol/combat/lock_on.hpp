#pragma once

#include <gambol/combat/targets.hpp>
#include <gambol/core/events.hpp>
#include <gambol/world/world.hpp>

namespace gambol::combat {

using Locks = FixedVector<EntityId, 16>;

struct LockSettings {
    float lock_interval = 0.5f;  ///< s
    std::int32_t max_locks = 4;
    float lock_half_angle = 20.0f;  ///< degrees
    float lock_range = 200.0f;      ///< m
};

struct LockState {
    Locks locks{};        ///< Oldest first.
    float waited = 0.0f;  ///< s toward the next lock.
};

struct LockInput {
    bool held = false;        ///< True for as long as the lock button is down.
    Position eye{};           ///< m, world space.
    Vec3 forward = -unit_z;   ///< World axes; any length but zero.
    Kinds kinds = all_kinds;  ///< Those that may be locked.
    /// With a world, nothing that `cover` admits may lie between the eye and a new lock. It should leave out the
    /// bodies of the targets and of the one who aims.
    const World* world = nullptr;
    QueryFilter cover{};
};

struct LockEvent {
    enum class Type : std::uint8_t {
        locked,
        lost,      ///< The target left the registry.
        released,  ///< The button was let go: fire at this one.
    };

    Type type = Type::locked;
    EntityId target{};
};

[[nodiscard]] Names choice_names(LockEvent::Type type);
void visit_fields(LockSettings& settings, FieldVisitor& field);
void visit_fields(LockState& state, FieldVisitor& field);

/// Names the first field out of range.
[[nodiscard]] Result<void> validate(const LockSettings& settings);

/// While held, locks one new target an interval, the most central first. Letting go releases and clears them all.
void step(const LockSettings& settings, const LockInput& input, const TargetRegistry& targets, float dt,
          LockState& state, Events<LockEvent>& events);

}  // namespace gambol::combat
