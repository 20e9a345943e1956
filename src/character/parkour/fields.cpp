#include <gambol/character/parkour.hpp>

#include <algorithm>

#include "character/parkour/path.hpp"

namespace gambol::parkour {
namespace {

// Scans take a sample every few centimetres, so a bound on lengths is a bound on the cost of a step.
constexpr Range some_length{.min = 0, .max = 10, .excludes_min = true};
constexpr Range any_length = between(0, 10);
constexpr Range some_time = between(0.01, 60);

}  // namespace

Names choice_names(Move /*move*/) {
    static constexpr std::string_view names[] = {"none",   "climb", "climb_down",  "vault",
                                                 "mantle", "hop",   "catch_ledge", "step_off"};
    return names;
}

Names choice_names(Reason /*reason*/) {
    static constexpr std::string_view names[] = {
        "none",        "nothing_there",  "switched_off", "in_the_air", "busy",      "not_climbable",
        "too_loose",   "too_fast",       "too_far",      "too_low",    "too_high",  "too_deep",
        "too_flat",    "drop_too_small", "no_wall",      "no_ground",  "too_steep", "no_room",
        "no_headroom", "path_blocked",   "hold_lost",    "overridden"};
    return names;
}

Names choice_names(EventType /*type*/) {
    static constexpr std::string_view names[] = {"move_started",  "move_finished", "move_interrupted", "move_refused",
                                                 "entered_climb", "left_climb",    "jumped_off"};
    return names;
}

std::string_view describe(Reason reason) {
    switch (reason) {
        case Reason::nothing_there: return "nothing there for this move";
        case Reason::switched_off: return "the move is switched off";
        case Reason::in_the_air: return "not on the ground";
        case Reason::busy: return "not from this mode, or during another move";
        case Reason::not_climbable: return "the surface is not climbable";
        case Reason::too_loose: return "the body is too light to hold on to";
        case Reason::too_fast: return "the surface is moving too fast";
        case Reason::too_far: return "the wall is out of reach";
        case Reason::too_low: return "the obstacle is too low";
        case Reason::too_high: return "the obstacle is too high";
        case Reason::too_deep: return "the obstacle is too deep";
        case Reason::too_flat: return "the slope is too gentle to climb";
        case Reason::drop_too_small: return "the drop is too small";
        case Reason::no_wall: return "no wall to hold at the target";
        case Reason::no_ground: return "no ground at the landing";
        case Reason::too_steep: return "the landing is too steep";
        case Reason::no_room: return "no room at the landing";
        case Reason::no_headroom: return "no headroom at the landing";
        case Reason::path_blocked: return "something is in the way";
        case Reason::hold_lost: return "the hold is gone";
        case Reason::overridden: return "the game moved the body or changed its mode";
        case Reason::none: break;
    }
    return {};
}

void visit_fields(Clip& clip, FieldVisitor& field) {
    field({"move", "", {}, "The move that the clip paces."}, clip.move);
    field({"duration", "s", some_time, "Of the clip, and so of the move."}, clip.duration);
    field({"keys", "m", between(-1000, 1000), "The root's position at equal steps of time."}, clip.keys);
    field({"height", "m", between(-10, 10),
           "Of the hands above the feet. The clip of the nearest height and speed plays."},
          clip.height);
    field({"speed", "m/s", between(0, 100), "At which the clip starts."}, clip.speed);
}

void visit_fields(MoveSettings& settings, FieldVisitor& field) {
    field({"allow_climb", "", {}, "Walls can be climbed."}, settings.allow_climb);
    field({"allow_climb_down", "", {}, "The body can lower itself over an edge."}, settings.allow_climb_down);
    field({"allow_vault", "", {}, "Obstacles can be vaulted."}, settings.allow_vault);
    field({"allow_mantle", "", {}, "The body can pull itself onto a ledge."}, settings.allow_mantle);
    field({"allow_hop", "", {}, "A climber can hop along the wall, and from ledge to ledge."}, settings.allow_hop);
    field({"allow_hang", "", {}, "The body can hang from a ledge that has no wall to climb."}, settings.allow_hang);
    field({"allow_wall_jump", "", {}, "A climber can jump away from the wall."}, settings.allow_wall_jump);
    field({"catch_ledges", "", {}, "A falling body catches a ledge that it moves toward."}, settings.catch_ledges);
    field({"climbable_filter", "", {}, "What may be climbed and hung from."}, settings.climbable_filter);
    field({"probe_radius", "m", some_length, "Of the capsule that gathers a wall's contacts."}, settings.probe_radius);
    field({"probe_height", "m", some_length, "Of that capsule, tip to tip."}, settings.probe_height);
    field({"probe_offset", "m", any_length, "How far ahead that capsule is."}, settings.probe_offset);
    field({"eye_height", "m", some_length, "Above the centre. A wall must reach this high to be climbed."},
          settings.eye_height);
    field({"eye_reach", "m", some_length, "The length of each forward ray."}, settings.eye_reach);
    field({"min_climb_angle", "degrees", between(10, 90), "The gentlest slope that is climbed."},
          settings.min_climb_angle);
    field({"max_climb_angle", "degrees", between(90, 160), "The steepest; over 90 overhangs."},
          settings.max_climb_angle);
    field({"max_hold_speed", "m/s", above(0), "What passes faster than this cannot be taken hold of."},
          settings.max_hold_speed);
    field({"min_hold_mass", "kg", at_least(0), "A lighter loose body is not climbed."}, settings.min_hold_mass);
    field({"mount_time", "s", some_time, "To get onto a wall."}, settings.mount_time);
    field({"climb_height", "m", some_length, "Of the capsule in every move."}, settings.climb_height);
    field({"climb_speed", "m/s", between(0, 50), "On a wall and along a ledge."}, settings.climb_speed);
    field({"climb_acceleration", "m/s²", above(0), "On a wall."}, settings.climb_acceleration);
    field({"climb_braking", "m/s²", above(0), "On a wall, with no input."}, settings.climb_braking);
    field({"align_rate", "1/s", above(0), "How fast the body turns to face the wall."}, settings.align_rate);
    field({"snap_rate", "1/s", above(0), "How fast it closes the gap to the wall."}, settings.snap_rate);
    field({"floor_probe_offset", "m", some_length, "A floor this near below ends a descent."},
          settings.floor_probe_offset);
    field({"min_vertical_speed", "m/s", at_least(0), "What counts as ascending or descending."},
          settings.min_vertical_speed);
    field({"wall_jump_speed", "m/s", between(0, 100), "Away from the wall."}, settings.wall_jump_speed);
    field({"wall_jump_lift", "", between(0, 10), "The share of jump_speed that goes upward in a jump off a wall."},
          settings.wall_jump_lift);
    field({"ledge_probe_rise", "m", any_length, "Above the eyes, where the hands find a ledge."},
          settings.ledge_probe_rise);
    field({"ledge_probe_depth", "m", some_length, "How far below the hands its top may lie."},
          settings.ledge_probe_depth);
    field({"mantle_reach", "m", some_length, "The highest ledge that is mantled from the ground."},
          settings.mantle_reach);
    field({"mantle_time", "s", some_time, "A low ledge takes as little as half."}, settings.mantle_time);
    field({"near_offset", "m", any_length, "Ahead, of the ray that should find ground before a drop."},
          settings.near_offset);
    field({"near_depth", "m", some_length, "The length of that ray."}, settings.near_depth);
    field({"far_offset", "m", some_length, "Farther ahead, of the ray that must find no ground."}, settings.far_offset);
    field({"far_depth", "m", some_length, "The length of that ray, which sets the least drop."}, settings.far_depth);
    field({"climb_down_time", "s", some_time, "To lower the body over an edge."}, settings.climb_down_time);
    field({"vault_reach", "m", some_length, "To an obstacle, from a standstill."}, settings.vault_reach);
    field({"vault_rays", "", between(2, 16), "Downward rays for the hand point and the landing."}, settings.vault_rays);
    field({"vault_spacing", "m", some_length, "Between those rays."}, settings.vault_spacing);
    field({"vault_ray_rise", "m", any_length, "Above the centre, where they start."}, settings.vault_ray_rise);
    field({"min_vault_height", "m", some_length, "Also the lowest mantle."}, settings.min_vault_height);
    field({"max_vault_height", "m", some_length, "The highest obstacle that is vaulted."}, settings.max_vault_height);
    field({"max_vault_depth", "m", some_length, "Square to the obstacle's face."}, settings.max_vault_depth);
    field({"max_vault_drop", "m", any_length, "How far below the feet the landing may lie."}, settings.max_vault_drop);
    field({"vault_time", "s", some_time, "From a standstill; a runner is quicker."}, settings.vault_time);
    field({"hop_threshold", "", between(0.71, 1), "The least cosine between the input and a hop's direction."},
          settings.hop_threshold);
    field({"hop_time", "s", some_time, "Of a hop."}, settings.hop_time);
    field({"hop_up_distance", "m", some_length, "Of a hop upward."}, settings.hop_up_distance);
    field({"hop_down_distance", "m", some_length, "Of a hop downward."}, settings.hop_down_distance);
    field({"hop_side_distance", "m", some_length, "Of a hop to the left or right."}, settings.hop_side_distance);
    field({"root_motion", "", {}, "Animation clips that pace moves."}, settings.root_motion);
    field({"debug_probes", "", {}, "Each step lists its probes."}, settings.debug_probes);
    field({"allow_air_grab", "", {}, "A wall can be taken hold of in the air."}, settings.allow_air_grab);
    field({"leap_distance", "m", any_length, "Of a hanging body's leap to a ledge beside or behind it."},
          settings.leap_distance);
}

void visit_fields(Settings& settings, FieldVisitor& field) {
    visit_fields(settings.body, field);
    visit_fields(settings.moves, field);
}

void visit_fields(Path& path, FieldVisitor& field) {
    field({"frame"}, path.frame);
    field({"carrier"}, path.carrier);
    field({"carrier_pose"}, path.carrier_pose);
    field({"points", "m"}, path.points);
    field({"start_rotation"}, path.start_rotation);
    field({"end_rotation"}, path.end_rotation);
    field({"hand", "m"}, path.hand);
    field({"normal"}, path.normal);
    field({"target", "m"}, path.target);
    field({"exit_velocity", "m/s"}, path.exit_velocity);
    field({"duration", "s"}, path.duration);
    field({"ends_in"}, path.ends_in);
    field({"turn_span"}, path.turn_span);
    field({"entry_pace"}, path.entry_pace);
    field({"clip"}, path.clip);
}

void visit_fields(Hold& hold, FieldVisitor& field) {
    field({"body"}, hold.body);
    field({"point", "m"}, hold.point);
    field({"normal"}, hold.normal);
    field({"gap", "m"}, hold.gap);
}

void visit_fields(MoveState& state, FieldVisitor& field) {
    field({"move"}, state.move);
    field({"elapsed", "s"}, state.elapsed);
    field({"path"}, state.path);
    field({"on_wall"}, state.on_wall);
    field({"hold"}, state.hold);
    field({"wall_velocity", "m/s"}, state.wall_velocity);
    field({"climbed", "m"}, state.climbed);
    field({"ledge_refusal"}, state.ledge_refusal);
    field({"catch_delay", "s"}, state.catch_delay);
}

void visit_fields(State& state, FieldVisitor& field) {
    field({"body"}, state.body);
    field({"moves"}, state.moves);
}

void visit_fields(Event& event, FieldVisitor& field) {
    field({"type"}, event.type);
    field({"move"}, event.move);
    field({"reason"}, event.reason);
    field({"hand", "m"}, event.hand);
    field({"target", "m"}, event.target);
}

Result<void> validate(const MoveSettings& settings) {
    if (Result<void> ranges = check_ranges(settings); !ranges) {
        return ranges;
    }
    if (settings.max_vault_height < settings.min_vault_height) {
        return field_error("max_vault_height", "must be at least min_vault_height");
    }
    for (std::size_t index = 0; index < settings.root_motion.size(); ++index) {
        const Clip& clip = settings.root_motion[index];
        const std::string path = "root_motion[" + std::to_string(index) + "].";
        const auto is_alike = [&](const Clip& other) {
            return other.move == clip.move && other.height == clip.height && other.speed == clip.speed;
        };
        if (clip.move == Move::none || std::any_of(settings.root_motion.begin(), &clip, is_alike)) {
            return field_error(path + "move", "must name a move that has no other clip of this height and speed");
        }
        if (length_along(clip.keys) < least_clip_length) {
            return field_error(path + "keys", "must hold at least two different positions");
        }
    }
    return {};
}

Result<void> validate(const Settings& settings) {
    const Result<void> body = validate(settings.body);
    return body ? validate(settings.moves) : body;
}

Settings runner_preset() {
    Settings settings;
    settings.body.radius = 0.42f;
    settings.body.height = reference_height;
    settings.body.walk_speed = 5.0f;
    settings.body.min_analog_speed = 0.2f;
    settings.body.turn_rate = 500.0f;
    settings.body.jump_speed = 7.0f;
    settings.body.gravity = 9.8f;
    return settings;
}

}  // namespace gambol::parkour
