#include <gambol/hover/craft.hpp>

namespace gambol::hover {

Names choice_names(CraftEvent::Type /*type*/) {
    static constexpr std::string_view names[] = {"landed", "left_ground", "jumped"};
    return names;
}

void visit_fields(CraftSettings& settings, FieldVisitor& field) {
    field({"mass", "kg", between(0.01, 1e7), "The mass of the craft's body."}, settings.mass);
    field({"size", "m", between(0.05, 1000), "The hull's width, height and length."}, settings.size);
    field({"inertia", "kg m²", above(0), "The body's inertia, where it is not that of the hull's box."},
          settings.inertia);
    field({"thrusters", "m", between(-1000, 1000), "Where the nozzles are on the body."}, settings.thrusters);
    field({"thruster_range", "m", between(0.01, 1000), "Ground farther than this gives no lift."},
          settings.thruster_range);
    field({"thruster_force", "N", between(0, 1e10), "Each thruster's lift at zero clearance."},
          settings.thruster_force);
    field({"ground_damping", "1/s", between(0, 1000), "How fast bobbing and rocking die down over ground."},
          settings.ground_damping);
    field({"air_damping", "1/s", between(0, 1000), "The same, while fewer than two thrusters reach ground."},
          settings.air_damping);
    field({"max_speed", "m/s", between(0, 1000), "Top speed over the ground."}, settings.max_speed);
    field({"acceleration", "m/s²", between(0, 1e4), "How fast the craft gains speed."}, settings.acceleration);
    field({"braking", "m/s²", between(0, 1e4), "How fast it slows with no move asked for."}, settings.braking);
    field({"air_control", "", between(0, 1), "The share of acceleration left in the air."}, settings.air_control);
    field({"turn_response", "1/s", between(0, 100), "How fast the heading closes on the view's."},
          settings.turn_response);
    field({"mass_offset_y", "m", between(-100, 0), "How far below the hull its weight hangs, like a keel."},
          settings.mass_offset_y);
    field({"righting", "1/s²", between(0, 1e4), "How hard a tilted craft is turned level."}, settings.righting);
    field({"jump_speed", "m/s", between(0, 1000), "Upward speed at take-off."}, settings.jump_speed);
    field({"jump_contacts", "", between(1, max_thrusters), "How many thrusters must reach ground for a jump."},
          settings.jump_contacts);
    field({"gravity", "m/s²", between(0, 1000), "The gravity that the host applies to the body."}, settings.gravity);
}

void visit_fields(CraftState& state, FieldVisitor& field) {
    field({"supported"}, state.supported);
    field({"jump_held"}, state.jump_held);
    field({"jumping"}, state.jumping);
    field({"last_center", "m"}, state.last_center);
}

Result<void> validate(const CraftSettings& settings) {
    if (Result<void> ranges = check_ranges(settings); !ranges) {
        return ranges;
    }
    if (settings.thrusters.size() < 2) {
        return field_error("thrusters", "must list at least two nozzles");
    }
    const auto count = static_cast<float>(settings.thrusters.size());
    const float share_of_weight = settings.mass * settings.gravity / count;
    if (settings.thruster_force <= share_of_weight) {
        return field_error("thruster_force", "must be above " + number_text(share_of_weight) + " to lift the craft");
    }
    if (static_cast<std::size_t>(settings.jump_contacts) > settings.thrusters.size()) {
        return field_error("jump_contacts", "must be at most the number of thrusters");
    }
    return {};
}

float ride_height(const CraftSettings& settings) {
    const float full_lift = settings.thruster_force * static_cast<float>(settings.thrusters.size());
    return settings.thruster_range * (1.0f - settings.mass * settings.gravity / full_lift);
}

}  // namespace gambol::hover
