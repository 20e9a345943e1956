#include <gambol/character/settings.hpp>

#include <algorithm>

#include "character/body_size.hpp"

namespace gambol::character {
namespace {

constexpr Range speed = between(0, 1000);
constexpr Range rate_of_change = between(0, 1e6);
constexpr Range fraction = between(0, 1);

void visit_shape(Settings& settings, FieldVisitor& field) {
    field({"radius", "m", between(0.001, 100), "The radius of the character's root capsule."}, settings.radius);
    field({"height", "m", between(0.002, 1000), "The height of the root capsule, from tip to tip."}, settings.height);
    field({"crouch_height", "m", between(0, 1000),
           "This is the root capsule's height in a crouch. It is clamped between twice the radius and the standing "
           "height."},
          settings.crouch_height);
    field({"part", "m", between(-1000, 1000), "These capsules collide in place of the root capsule, if there are any."},
          settings.parts);
    field({"root_collides",
           "",
           {},
           "The root capsule collides as well as the parts. Its part index is the one after the last part's."},
          settings.root_collides);
    field({"skin", "m", between(0.0005, 0.1),
           "The skin width: the character keeps this gap to the world, which absorbs rounding errors."},
          settings.skin);
}

void visit_ground(Settings& settings, FieldVisitor& field) {
    field({"walk_speed", "m/s", speed,
           "This is the top walking speed, measured horizontally, and also the top speed in flight."},
          settings.walk_speed);
    field({"sprint_speed", "m/s", speed, "This is the top sprinting speed. A sprint is never slower than a walk."},
          settings.sprint_speed);
    field({"crouch_speed", "m/s", speed, "This is the top speed in a crouch. A crouch is never faster than a walk."},
          settings.crouch_speed);
    field({"min_analog_speed", "m/s", speed, "The slightest push of a stick moves the character at this speed."},
          settings.min_analog_speed);
    field({"acceleration", "m/s²", rate_of_change,
           "The character gains speed at this rate, on the ground and in flight."},
          settings.acceleration);
    field({"braking", "m/s²", rate_of_change,
           "The character slows down at this rate when it moves faster than the input asks for."},
          settings.braking);
    field({"grip_friction", "", between(0, 10),
           "Ground with less friction than this is ice: acceleration and braking weaken in proportion, and the "
           "character slides down slopes."},
          settings.grip_friction);
    field({"step_height", "m", between(0, 100), "The character walks up steps that are no higher than this."},
          settings.step_height);
    field({"max_slope", "degrees", between(0, 89),
           "The slope limit: the character can stand on slopes up to this angle, and steeper ones are walls."},
          settings.max_slope);
    field({"snap_distance", "m", between(0, 100),
           "The character snaps to ground that drops away by up to this distance or step_height, whichever is more. 0 "
           "turns ground snapping off."},
          settings.snap_distance);
    field({"step_smoothing", "1/s", between(0, 1000),
           "The drawn height catches up with the real one at this rate after a stair step. 0 turns the smoothing off."},
          settings.step_smoothing);
}

void visit_air_and_water(Settings& settings, FieldVisitor& field) {
    field({"gravity", "m/s²", between(0, 1000), "This is the strength of gravity outside any gravity zone."},
          settings.gravity);
    field({"fall_gravity_scale", "", between(0, 100),
           "Gravity is multiplied by this factor while the character is on the way down."},
          settings.fall_gravity_scale);
    field({"max_fall_speed", "m/s", speed, "The terminal velocity: gravity does not speed up a fall beyond this."},
          settings.max_fall_speed);
    field({"jump_speed", "m/s", speed, "A jump leaves the ground with this upward speed. 0 turns jumping off."},
          settings.jump_speed);
    field({"jump_grace", "s", between(0, 10),
           "The coyote time: a jump still works for this long after the character walks off an edge."},
          settings.jump_grace);
    field({"jump_buffer", "s", between(0, 10),
           "The jump buffer: a press of jump up to this long before a landing still makes a jump."},
          settings.jump_buffer);
    field(
        {"variable_jump", "", {}, "Variable jump height: releasing the jump button on the way up cuts the jump short."},
        settings.variable_jump);
    field({"jump_cut", "", fraction,
           "A variable jump keeps this fraction of its upward speed when the button is released."},
          settings.jump_cut);
    field({"air_control", "", fraction, "This fraction of the acceleration steers the character in the air."},
          settings.air_control);

    field({"swim_speed", "m/s", speed, "This is the top swimming speed, relative to the water."}, settings.swim_speed);
    field({"swim_acceleration", "m/s²", rate_of_change, "A swimmer changes speed at this rate."},
          settings.swim_acceleration);
    field({"swim_immersion", "", between(0.1, 0.95),
           "The character starts to swim when this fraction of its height is under water."},
          settings.swim_immersion);
    field(
        {"float_speed", "m/s", between(-100, 100), "An idle swimmer rises at this speed, or sinks if it is negative."},
        settings.float_speed);
    field({"water_drag", "1/s", between(0, 1000), "Water damps any speed above swim_speed at this rate."},
          settings.water_drag);
}

void visit_turning(Settings& settings, FieldVisitor& field) {
    field({"facing", "", {}, "This chooses what the character turns toward, unless the input gives a turn of its own."},
          settings.facing);
    field({"turn_rate", "degrees/s", rate_of_change,
           "The character yaws toward its facing direction at up to this rate."},
          settings.turn_rate);
    field({"pitch_rate", "degrees/s", rate_of_change,
           "A character that need not stay upright pitches toward its facing direction at up to this rate."},
          settings.pitch_rate);
    field({"roll_rate", "degrees/s", rate_of_change,
           "A character that need not stay upright rolls toward its facing direction at up to this rate."},
          settings.roll_rate);
    field({"stay_upright",
           "",
           {},
           "The character never pitches or rolls. If this is left out, it stays upright in every mode but flight."},
          settings.stay_upright);
    field({"upright_rate", "degrees/s", rate_of_change,
           "A tilted character that should be upright rights itself at this rate."},
          settings.upright_rate);
    field({"turn_assist",
           "",
           {},
           "An obstacle in the way of a turn pushes the character aside, rather than stop the turn."},
          settings.turn_assist);
    field({"turn_with_ground", "", {}, "A rotating platform turns the character that stands on it."},
          settings.turn_with_ground);
}

void visit_collision(Settings& settings, FieldVisitor& field) {
    field({"mass", "kg", between(0.001, 1e9),
           "The character's mass sets its weight on dynamic bodies, how far their hits shove it, and how it pushes "
           "other characters."},
          settings.mass);
    field({"push_bodies",
           "",
           {},
           "The character pushes dynamic bodies. When this is off, they block it like walls and get no impulses."},
          settings.push_bodies);
    field({"push_force", "N", between(0, 1e12), "The character pushes dynamic bodies with at most this force."},
          settings.push_force);
    field({"sweep",
           "",
           {},
           "The character collides with the world. When this is off, it passes through everything (noclip)."},
          settings.sweep);
    field({"combined_pass",
           "",
           {},
           "Movement and rotation are swept together. When this is off, the character turns after it has moved."},
          settings.combined_pass);
    field({"max_slides", "", between(0, 64),
           "Collide and slide changes the direction of one move at most this many times."},
          settings.max_slides);
    field({"min_move", "m", between(0, 1), "A motion that is shorter than this is ignored."}, settings.min_move);
    field({"constraint_plane", "", between(-1e6, 1e6),
           "The character is held to the plane that has this normal, as in a 2.5D game."},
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
