#include <gambol/hover/craft.hpp>

namespace gambol::hover {

Names choice_names(CraftEvent::Type /*type*/) {
    static constexpr std::string_view names[] = {"landed", "left_ground", "jumped"};
    return names;
}

void visit_fields(CraftSettings& settings, FieldVisitor& field) {
    field({"mass", "kg", between(0.01, 1e7),
           "The game should give the craft's body this mass. Each step reads the body's actual mass."},
          settings.mass);
    field({"size", "m", between(0.05, 1000), "These are the width, height and length of the hull's box."},
          settings.size);
    field({"inertia", "kg m²", above(0),
           "This is the body's inertia about its own axes, for a body whose inertia is not that of the hull's box."},
          settings.inertia);
    field({"thrusters", "m", between(-1000, 1000),
           "These are the positions of the thrusters in the body's frame. Each points along the body's -Y."},
          settings.thrusters);
    field({"thruster_range", "m", between(0.01, 1000),
           "A thruster's lift falls linearly to zero at this distance from the ground."},
          settings.thruster_range);
    field({"thruster_force", "N", between(0, 1e10), "Each thruster lifts with this force at zero clearance."},
          settings.thruster_force);
    field({"ground_damping", "1/s", between(0, 1000),
           "Bobbing and rocking are damped at this rate while two or more thrusters reach the ground."},
          settings.ground_damping);
    field({"air_damping", "1/s", between(0, 1000),
           "Bobbing and rocking are damped at this rate while fewer than two thrusters reach the ground."},
          settings.air_damping);
    field({"max_speed", "m/s", between(0, 1000),
           "This is the craft's top speed, measured horizontally and relative to the ground."},
          settings.max_speed);
    field({"acceleration", "m/s²", between(0, 1e4), "The craft speeds up at this rate."}, settings.acceleration);
    field({"braking", "m/s²", between(0, 1e4), "The craft slows down at this rate when there is no move input."},
          settings.braking);
    field({"air_control", "", between(0, 1), "This fraction of the acceleration is available in the air."},
          settings.air_control);
    field({"turn_response", "1/s", between(0, 100), "The craft's heading closes on the wanted heading at this rate."},
          settings.turn_response);
    field({"mass_offset_y", "m", between(-100, 0),
           "The craft rights itself as if its centre of mass were at this height in its own frame. A lower value makes "
           "the craft steadier, as a keel does."},
          settings.mass_offset_y);
    field({"righting", "1/s²", between(0, 1e4),
           "A tilted craft is turned level with this angular acceleration for each radian of tilt."},
          settings.righting);
    field({"jump_speed", "m/s", between(0, 1000), "A jump leaves the ground at this speed."}, settings.jump_speed);
    field({"jump_contacts", "", between(1, max_thrusters),
           "The craft can jump only while this many thrusters reach the ground."},
          settings.jump_contacts);
    field({"gravity", "m/s²", between(0, 1000),
           "This must match the gravity that the physics engine applies to the craft's body."},
          settings.gravity);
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
    const float weight_per_thruster = settings.mass * settings.gravity / count;
    if (settings.thruster_force <= weight_per_thruster) {
        return field_error("thruster_force",
                           "must be above " + number_text(weight_per_thruster) + " to lift the craft");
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
