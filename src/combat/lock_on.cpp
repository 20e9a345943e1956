#include <gambol/combat/lock_on.hpp>

#include <algorithm>

#include "core/usable.hpp"

namespace gambol::combat {
namespace {

/// s. Thirty ticks of 1/60 s must make half a second, however they round.
constexpr float interval_tolerance = 1e-4f;

std::optional<Target> next_lock(const LockSettings& settings, const LockInput& input, const TargetRegistry& targets,
                                const Locks& locks) {
    const Cone view{input.eye, input.forward, radians(settings.lock_half_angle), settings.lock_range};
    return targets.most_central(view, input.kinds, [&](const Target& target) {
        return !locks.contains(target.entity) &&
               (input.world == nullptr ||
                !input.world->cast_ray({input.eye, target.position - input.eye}, input.cover));
    });
}

}  // namespace

Names choice_names(LockEvent::Type /*type*/) {
    static constexpr std::string_view names[] = {"locked", "lost", "released"};
    return names;
}

void visit_fields(LockSettings& settings, FieldVisitor& field) {
    field({"lock_interval", "s", at_least(0), "Each new lock takes this long to acquire."}, settings.lock_interval);
    field({"max_locks", "", between(1, Locks::capacity()), "This many targets can be locked at once."},
          settings.max_locks);
    field({"lock_half_angle", "degrees", between(0, 180),
           "A target can be locked within this angle of the centre of the view."},
          settings.lock_half_angle);
    field({"lock_range", "m", above(0), "A target can be locked within this distance."}, settings.lock_range);
}

void visit_fields(LockState& state, FieldVisitor& field) {
    field({"locks"}, state.locks);
    field({"waited", "s"}, state.waited);
}

Result<void> validate(const LockSettings& settings) { return check_ranges(settings); }

void step(const LockSettings& settings, const LockInput& input, const TargetRegistry& targets, float dt,
          LockState& state, Events<LockEvent>& events) {
    for (std::size_t index = state.locks.size(); index-- > 0;) {
        if (!targets.find(state.locks[index])) {
            events.push({LockEvent::Type::lost, state.locks[index]});
            state.locks.erase_at(index);
        }
    }
    if (!input.held) {
        for (const EntityId target : state.locks) {
            events.push({LockEvent::Type::released, target});
        }
        state = {};
        return;
    }
    state.waited += usable_time(dt);
    const std::size_t most = std::min(static_cast<std::size_t>(settings.max_locks), Locks::capacity());
    while (state.waited + interval_tolerance >= settings.lock_interval) {
        const std::optional<Target> target =
            state.locks.size() < most ? next_lock(settings, input, targets, state.locks) : std::nullopt;
        if (!target) {
            state.waited = settings.lock_interval;  // Ready for one target, but no time is banked for more.
            return;
        }
        state.waited -= settings.lock_interval;
        state.locks.push_back(target->entity);
        events.push({LockEvent::Type::locked, target->entity});
    }
}

}  // namespace gambol::combat
