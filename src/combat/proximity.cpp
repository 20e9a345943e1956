#include <gambol/combat/proximity.hpp>

namespace gambol::combat {

Names choice_names(ProximityEvent /*event*/) {
    static constexpr std::string_view names[] = {"entered", "exited"};
    return names;
}

void visit_fields(ProximitySettings& settings, FieldVisitor& field) {
    field({"activation_distance", "m", at_least(0),
           "The proximity sensor is triggered when its subject, such as the player, comes within this distance."},
          settings.activation_distance);
    field({"exit_margin", "m", at_least(0),
           "The hysteresis: the subject leaves only when it is this far beyond the activation distance."},
          settings.exit_margin);
}

void visit_fields(ProximityState& state, FieldVisitor& field) {
    field({"inside"}, state.inside);
    field({"last_offset", "m"}, state.last_offset);
}

Result<void> validate(const ProximitySettings& settings) { return check_ranges(settings); }

void step(const ProximitySettings& settings, const Position& sensor, const Position& subject, ProximityState& state,
          Events<ProximityEvent>& events) {
    const Vec3 offset = subject - sensor;
    if (!is_finite(offset)) {
        return;
    }
    const Vec3 start = state.last_offset.value_or(offset);
    const Vec3 travel = offset - start;
    const Vec3 nearest = start + travel * saturate(-dot(start, travel) / (length_squared(travel) + 1e-20f));
    state.last_offset = offset;

    if (!state.inside && length(nearest) <= settings.activation_distance) {
        state.inside = true;
        events.push(ProximityEvent::entered);
    }
    if (state.inside && length(offset) > settings.activation_distance + settings.exit_margin) {
        state.inside = false;
        events.push(ProximityEvent::exited);
    }
}

}  // namespace gambol::combat
