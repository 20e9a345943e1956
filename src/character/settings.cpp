#include <gambol/character/settings.hpp>

#include <algorithm>

#include "character/body_size.hpp"

namespace gambol::character {
namespace {

constexpr Range speed = between(0, 1000);
constexpr Range rate_of_change = between(0, 1e6);
constexpr Range share = between(0, 1);

void visit_shape(Settings& settings, FieldVisitor& field) {
    field({"radius", "m", between(0.001, 100), "The root capsule's radius."}, settings.radius);
    field({"height", "m", between(0.002, 1000), "The root capsule's height, tip to tip."}, settings.height);
    field({"crouch_height", "m", between(0, 1000), "Its height in a crouch, held between twice the radius and height."},
          settings.crouch_height);
    field({"part", "m", between(-1000, 1000), "Capsules that collide in place of the root capsule."}, settings.parts);
    field({"root_collides", "", {}, "The root capsule collides beside the parts."}, settings.root_collides);
    field({"skin", "m", between(0.0005, 0.1), "The gap kept to the world, which absorbs rounding."}, settings.skin);
}

void visit_ground(Settings& settings, FieldVisitor& field) {
    field({"walk_speed", "m/s", speed, "Top speed, measured horizontally. Also that of flight."}, settings.walk_speed);
    field({"sprint_speed", "m/s", speed, "Top speed in a sprint; never slower than walking."}, settings.sprint_speed);
    field({"crouch_speed", "m/s", speed, "Top speed in a crouch; never faster than walking."}, settings.crouch_speed);
    field({"min_analog_speed", "m/s", speed, "The speed for the slightest push of a stick."},
          settings.min_analog_speed);
    field({"acceleration", "m/s²", rate_of_change, "How fast the body gains speed."}, settings.acceleration);
    field({"braking", "m/s²", rate_of_change, "How fast it loses speed that is not asked for."}, settings.braking);
    field({"grip_friction", "", between(0, 10),
           "Ground with less friction weakens acceleration and braking, and is slid down."},
          settings.grip_friction);
    field({"step_height", "m", between(0, 100), "The highest step that is walked up."}, settings.step_height);
    field({"max_slope", "degrees", between(0, 89), "The steepest slope that is a floor."}, settings.max_slope);
    field({"snap_distance", "m", between(0, 100), "A drop of up to this, or step_height, is followed; 0 follows none."},
          settings.snap_distance);
    field({"step_smoothing", "1/s", between(0, 1000), "How fast the drawn height catches up after a step; 0 is off."},
          settings.step_smoothing);
}

void visit_air_and_water(Settings& settings, FieldVisitor& field) {
    field({"gravity", "m/s²", between(0, 1000), "Gravity outside any gravity zone."}, settings.gravity);
    field({"fall_gravity_scale", "", between(0, 100), "Multiplies gravity on the way down."},
          settings.fall_gravity_scale);
    field({"max_fall_speed", "m/s", speed, "Gravity adds nothing beyond this."}, settings.max_fall_speed);
    field({"jump_speed", "m/s", speed, "Upward speed at take-off; 0 never jumps."}, settings.jump_speed);
    field({"jump_grace", "s", between(0, 10), "How long after walking off an edge a jump still works."},
          settings.jump_grace);
    field({"jump_buffer", "s", between(0, 10), "How long before landing a press is kept."}, settings.jump_buffer);
    field({"variable_jump", "", {}, "Letting go of the button cuts the jump short."}, settings.variable_jump);
    field({"jump_cut", "", share, "The share of upward speed that is then kept."}, settings.jump_cut);
    field({"air_control", "", share, "The share of acceleration that works in the air."}, settings.air_control);

    field({"swim_speed", "m/s", speed, "Top speed through the water."}, settings.swim_speed);
    field({"swim_acceleration", "m/s²", rate_of_change, "How fast a swimmer changes speed."},
          settings.swim_acceleration);
    field({"swim_immersion", "", between(0.1, 0.95), "The share of the body under water at which it swims."},
          settings.swim_immersion);
    field({"float_speed", "m/s", between(-100, 100), "How fast an idle swimmer rises; negative sinks."},
          settings.float_speed);
    field({"water_drag", "1/s", between(0, 1000), "How fast water takes away speed above swim_speed."},
          settings.water_drag);
}

void visit_turning(Settings& settings, FieldVisitor& field) {
    field({"facing", "", {}, "What the body turns toward."}, settings.facing);
    field({"turn_rate", "degrees/s", rate_of_change, "The fastest yaw toward the facing."}, settings.turn_rate);
    field({"pitch_rate", "degrees/s", rate_of_change, "The fastest pitch toward it."}, settings.pitch_rate);
    field({"roll_rate", "degrees/s", rate_of_change, "The fastest roll toward it."}, settings.roll_rate);
    field({"stay_upright", "", {}, "Never pitches or rolls. If absent, so in every mode but flight."},
          settings.stay_upright);
    field({"upright_rate", "degrees/s", rate_of_change, "How fast a tilted body rights itself."},
          settings.upright_rate);
    field({"turn_assist", "", {}, "A contact in the way of a turn pushes the body aside."}, settings.turn_assist);
    field({"turn_with_ground", "", {}, "A rotating platform turns the body too."}, settings.turn_with_ground);
}

void visit_collision(Settings& settings, FieldVisitor& field) {
    field(
        {"mass", "kg", between(0.001, 1e9), "For its weight, the blows of loose bodies, and pushing other characters."},
        settings.mass);
    field({"push_bodies", "", {}, "Otherwise loose bodies block like walls and feel nothing."}, settings.push_bodies);
    field({"push_force", "N", between(0, 1e12), "The hardest push on a loose body."}, settings.push_force);
    field({"sweep", "", {}, "Off, the body passes through everything."}, settings.sweep);
    field({"combined_pass", "", {}, "Moves and turns at once. Off, it turns after moving."}, settings.combined_pass);
    field({"max_slides", "", between(0, 64), "Changes of direction in one move."}, settings.max_slides);
    field({"min_move", "m", between(0, 1), "A smaller motion is dropped."}, settings.min_move);
    field({"constraint_plane", "", between(-1e6, 1e6), "The normal of a plane to hold the body to, as in a 2.5D game."},
          settings.constraint_plane);
}

}  // namespace

Names choice_names(Facing /*facing*/) {
    static constexpr std::string_view names[] = {"movement", "control", "none"};
    return names;
}

void visit_fields(Settings& settings, FieldVisitor& field) {
    visit_shape(settings, field);
    visit_ground(settings, field);
    visit_air_and_water(settings, field);
    visit_turning(settings, field);
    visit_collision(settings, field);
}

Result<void> validate(const Settings& settings) {
    if (Result<void> ranges = check_ranges(settings); !ranges) {
        return ranges;
    }
    if (settings.height < 2.0f * settings.radius) {
        return field_error("height", "must be at least twice the radius, " + number_text(2.0f * settings.radius));
    }
    if (settings.root_collides && settings.parts.full()) {
        return field_error("root_collides",
                           "needs a place among the " + std::to_string(mover::max_parts) + " parts, which are taken");
    }
    for (std::size_t index = 0; index < settings.parts.size(); ++index) {
        const Capsule& part = settings.parts[index];
        const std::string name = "part[" + std::to_string(index) + "]";
        if (part.radius < 0.001f || part.radius > 100.0f) {
            return field_error(name + ".radius", "must be between 0.001 and 100");
        }
        if (length(part.a) > 1000.0f || length(part.b) > 1000.0f) {
            return field_error(name, "must lie within 1000 m of the body's origin");
        }
    }
    return {};
}

mover::Parts colliding_parts(const Settings& settings, float height) {
    mover::Parts parts;
    for (const Capsule& part : settings.parts) {
        parts.push_back(part);
    }
    if (parts.empty() || settings.root_collides) {
        const float radius = settings.radius;
        parts.push_back({unit_y * radius, unit_y * std::max(height - radius, radius), radius});
    }
    return parts;
}

mover::Parts tucked_parts(const Settings& settings, float height) {
    mover::Parts parts = colliding_parts(settings, height);
    // The soles stay where they are, so that the body stands alike before and after.
    float soles = std::numeric_limits<float>::max();
    for (const Capsule& part : parts) {
        soles = std::min(soles, std::min(part.a.y, part.b.y) - part.radius);
    }
    const float squash = height / settings.height;
    const float outer_radius = detail::size_of(settings).radius;
    const float span = detail::tucked_height_of(settings, height);
    for (std::size_t index = 0; index < settings.parts.size(); ++index) {
        Capsule& part = parts[index];
        const float radius = std::min(part.radius, outer_radius);
        for (Vec3* end : {&part.a, &part.b}) {
            const float lift = std::min((end->y - part.radius - soles) * squash, span - 2.0f * radius);
            *end = clamp_length({end->x, 0.0f, end->z}, outer_radius - radius) + unit_y * (soles + radius + lift);
        }
        part.radius = radius;
    }
    return parts;
}

}  // namespace gambol::character
