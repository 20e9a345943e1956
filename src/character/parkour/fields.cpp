#include <gambol/character/parkour.hpp>

#include <algorithm>

#include "character/parkour/path.hpp"

namespace gambol::parkour {
namespace {

// Scans take a sample every few centimetres, so a bound on lengths is a bound on the cost of a step.
constexpr Range some_length{.min = 0, .max = 10, .excludes_min = true};
constexpr Range any_length = between(0, 10);
constexpr Range some_time = between(0.01, 60);

void visit_vaults_and_hops(MoveSettings& settings, FieldVisitor& field) {
    field({"vault_reach", "m", some_length,
           "A vault or a mantle from a standstill reaches an obstacle this far away. Running adds to the reach."},
          settings.vault_reach);
    field({"vault_rays", "", between(2, 16),
           "A vault casts this many downward rays to find where the hand goes and where the character lands."},
          settings.vault_rays);
    field({"vault_spacing", "m", some_length,
           "A vault's downward rays are this far apart, and each is longer than the last by the same amount."},
          settings.vault_spacing);
    field({"vault_ray_rise", "m", any_length, "A vault's downward rays start this far above the character's centre."},
          settings.vault_ray_rise);
    field({"min_vault_height", "m", some_length, "This is the lowest obstacle that is vaulted or mantled."},
          settings.min_vault_height);
    field({"max_vault_height", "m", some_length, "This is the highest obstacle that is vaulted."},
          settings.max_vault_height);
    field({"max_vault_depth", "m", some_length,
           "This is the deepest obstacle that is vaulted, measured perpendicular to its face."},
          settings.max_vault_depth);
    field({"max_vault_drop", "m", any_length, "A vault's landing may lie up to this far below the feet."},
          settings.max_vault_drop);
    field({"vault_time", "s", some_time,
           "A vault from a standstill takes this long. A running vault is quicker, and a very long vault slower."},
          settings.vault_time);
    field({"hop_threshold", "", between(0.71, 1),
           "For a hop, the stick must point nearly up, down, left or right: the cosine of its angle from that "
           "direction must be at least this value."},
          settings.hop_threshold);
    field({"hop_time", "s", some_time, "A hop takes this long."}, settings.hop_time);
    field({"hop_up_distance", "m", some_length, "A hop up a wall covers this distance."}, settings.hop_up_distance);
    field({"hop_down_distance", "m", some_length, "A hop down a wall covers this distance."},
          settings.hop_down_distance);
    field({"hop_side_distance", "m", some_length, "A hop to the left or right covers this distance."},
          settings.hop_side_distance);
}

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
    field({"move", "", {}, "The clip sets the pace of this move."}, clip.move);
    field({"duration", "s", some_time, "The clip lasts this long, and so does a move that plays the clip."},
          clip.duration);
    field({"keys", "m", between(-1000, 1000),
           "These are the positions of the clip's root at equal intervals, from the first frame to the last."},
          clip.keys);
    field({"height", "m", between(-10, 10),
           "The hands are this far above the feet as the clip starts. A move plays the clip with the nearest height "
           "and speed."},
          clip.height);
    field({"speed", "m/s", between(0, 100),
           "The clip starts at this horizontal speed. A move plays the clip with the nearest height and speed."},
          clip.speed);
}

void visit_fields(MoveSettings& settings, FieldVisitor& field) {
    field({"allow_climb", "", {}, "The character can climb walls."}, settings.allow_climb);
    field({"allow_climb_down", "", {}, "The character can lower itself over an edge."}, settings.allow_climb_down);
    field({"allow_vault", "", {}, "The character can vault over obstacles."}, settings.allow_vault);
    field({"allow_mantle", "", {}, "The character can pull itself up onto a ledge."}, settings.allow_mantle);
    field({"allow_hop", "", {}, "A climber can hop along the wall, and from ledge to ledge."}, settings.allow_hop);
    field({"allow_hang", "", {}, "The character can hang from a ledge that has no wall to climb."},
          settings.allow_hang);
    field({"allow_wall_jump", "", {}, "A climber can jump away from the wall."}, settings.allow_wall_jump);
    field({"catch_ledges", "", {}, "A falling character catches a ledge at hand height when steered toward the ledge."},
          settings.catch_ledges);
    field({"climbable_filter",
           "",
           {},
           "Only colliders that pass this filter can be climbed and hung from. A collider with the tag no_climb allows "
           "no parkour move at all."},
          settings.climbable_filter);
    field({"probe_radius", "m", some_length, "The radius of the probe capsule, which finds the wall to climb."},
          settings.probe_radius);
    field({"probe_height", "m", some_length,
           "The height of the probe capsule that finds the wall to climb, from tip to tip."},
          settings.probe_height);
    field({"probe_offset", "m", any_length,
           "The probe capsule that finds the wall to climb is this far ahead of the character."},
          settings.probe_offset);
    field({"eye_height", "m", some_length,
           "The eyes are this far above the character's centre. A wall must reach the eyes to be climbed."},
          settings.eye_height);
    field({"eye_reach", "m", some_length, "The forward rays that look for a wall are this long."}, settings.eye_reach);
    field({"min_climb_angle", "degrees", between(10, 90),
           "This is the gentlest slope that can be climbed, measured from the horizontal."},
          settings.min_climb_angle);
    field({"max_climb_angle", "degrees", between(90, 160),
           "This is the steepest slope that can be climbed. A slope of more than 90 degrees is an overhang."},
          settings.max_climb_angle);
    field({"max_hold_speed", "m/s", above(0),
           "The character cannot grab a surface that moves past faster than this speed."},
          settings.max_hold_speed);
    field({"min_hold_mass", "kg", at_least(0),
           "A dynamic body with less than this mass cannot be climbed, and does not carry a move along."},
          settings.min_hold_mass);
    field({"mount_time", "s", some_time, "Getting onto a wall takes this long."}, settings.mount_time);
    field({"climb_height", "m", some_length,
           "The capsule shrinks to this height during every move, but never to less than twice its radius."},
          settings.climb_height);
    field({"climb_speed", "m/s", between(0, 50), "This is the top speed on a wall and along a ledge."},
          settings.climb_speed);
    field({"climb_acceleration", "m/s²", above(0), "A climber speeds up at this rate."}, settings.climb_acceleration);
    field({"climb_braking", "m/s²", above(0), "A climber slows down at this rate when the stick is released."},
          settings.climb_braking);
    field({"align_rate", "1/s", above(0), "A climber turns to face the wall at this rate."}, settings.align_rate);
    field({"snap_rate", "1/s", above(0), "A climber closes the gap to the wall at this rate."}, settings.snap_rate);
    field({"floor_probe_offset", "m", some_length,
           "A descending climber steps off onto a floor that is within this distance below the capsule."},
          settings.floor_probe_offset);
    field({"min_vertical_speed", "m/s", at_least(0),
           "A climber counts as ascending or descending above this vertical speed."},
          settings.min_vertical_speed);
    field({"wall_jump_speed", "m/s", between(0, 100), "A jump off a climbed wall has this speed away from the wall."},
          settings.wall_jump_speed);
    field({"wall_jump_lift", "", between(0, 10),
           "A jump off a climbed wall has this fraction of the character's jump_speed upward."},
          settings.wall_jump_lift);
    field({"ledge_probe_rise", "m", any_length, "The hands look for a ledge this far above the eyes."},
          settings.ledge_probe_rise);
    field({"ledge_probe_depth", "m", some_length, "The top of a ledge may lie up to this far below the hands."},
          settings.ledge_probe_depth);
    field({"mantle_reach", "m", some_length,
           "This is the highest ledge that can be mantled from the ground, measured from the feet."},
          settings.mantle_reach);
    field(
        {"mantle_time", "s", some_time, "A mantle takes this long, or as little as half of this time at a low ledge."},
        settings.mantle_time);
    field({"near_offset", "m", any_length,
           "To climb down, a downward ray this far ahead of the character must find the ground before the edge."},
          settings.near_offset);
    field({"near_depth", "m", some_length, "The ray that finds the ground before an edge is this long."},
          settings.near_depth);
    field({"far_offset", "m", some_length,
           "To climb down, a second downward ray this far beyond near_offset must find no ground."},
          settings.far_offset);
    field({"far_depth", "m", some_length,
           "The ray that must find no ground beyond an edge is this long, which sets the smallest drop to climb down."},
          settings.far_depth);
    field({"climb_down_time", "s", some_time, "Climbing down over an edge takes this long."}, settings.climb_down_time);
    visit_vaults_and_hops(settings, field);
    field({"root_motion",
           "",
           {},
           "These animation clips set the pace of moves. A move with no clip takes the time in its own setting."},
          settings.root_motion);
    field({"debug_probes", "", {}, "Each step returns the rays and sweeps that it tried, for a debug view."},
          settings.debug_probes);
    field({"allow_air_grab", "", {}, "The traverse button grabs a wall while the character is in the air."},
          settings.allow_air_grab);
    field({"leap_distance", "m", any_length,
           "A hanging character leaps up to this far to a ledge beside or behind it. A value of 0 switches leaps off."},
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
