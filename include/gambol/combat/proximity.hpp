#pragma once

#include <gambol/core/events.hpp>
#include <gambol/core/fields.hpp>

namespace gambol::combat {

struct ProximitySettings {
    float activation_distance = 1.0f;  ///< m
    float exit_margin = 0.0f;          ///< m
};

/// Reset it when either party teleports, or the jump counts as a pass.
struct ProximityState {
    bool inside = false;
    std::optional<Vec3> last_offset{};  ///< m, from the sensor to the subject.
};

enum class ProximityEvent : std::uint8_t { entered, exited };

[[nodiscard]] Names choice_names(ProximityEvent event);
void visit_fields(ProximitySettings& settings, FieldVisitor& field);
void visit_fields(ProximityState& state, FieldVisitor& field);

/// Names the first field out of range.
[[nodiscard]] Result<void> validate(const ProximitySettings& settings);

/// Reports `subject` coming near `sensor` and leaving. A pass so fast that it falls between two calls reports both.
void step(const ProximitySettings& settings, const Position& sensor, const Position& subject, ProximityState& state,
          Events<ProximityEvent>& events);

}  // namespace gambol::combat
