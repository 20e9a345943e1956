#include <gambol/vr/settings.hpp>

namespace gambol::vr {
namespace {

/// A curve may wind up or overshoot by half of its way.
constexpr Range key_range = between(-0.5, 1.5);
/// m, at a height of 1.7.
constexpr Range pelvis_range = between(0.6f, 1.3f);

Result<void> check_keys(const std::string& name, const CurveKeys& keys) {
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (keys[index].x <= (index == 0 ? 0.0f : keys[index - 1].x) || keys[index].x >= 1.0f) {
            return field_error(name + "[" + std::to_string(index) + "]",
                               "must have a time above 0, below 1, and later than the point before it");
        }
    }
    return {};
}

void visit_body(Settings& settings, FieldVisitor& field) {
    field({"locomotion_mode",
           "",
           {},
           "The body is a jointed rig of dynamic bodies in physical mode, and a kinematic capsule in logical mode."},
          settings.locomotion_mode);
    field(
        {"mass", "kg", between(10, 1000), "This is the mass of the whole body when its eyes are at a height of 1.7 m."},
        settings.mass);
    field({"height", "m", between(0.8, 3), "The eyes are this high above the feet when the body stands."},
          settings.height);
    field({"pelvis_height", "m", above(0), "The pelvis is this high when the body stands with its eyes at 1.7 m."},
          settings.pelvis_height);
    field({"use_leg_ratio", "", {}, "The height of the pelvis comes from leg_ratio in place of pelvis_height."},
          settings.use_leg_ratio);
    field({"leg_ratio", "", between(0.35, 0.75),
           "With use_leg_ratio, the pelvis is at this fraction of the height of the eyes."},
          settings.leg_ratio);
    field({"arm_length", "m", between(0.2, 3),
           "An arm reaches this far from the shoulder when the eyes are at a height of 1.7 m."},
          settings.arm_length);
    field({"scale_with_proportions", "", {}, "The body's mass, strength, speed and jumps scale with its height."},
          settings.scale_with_proportions);
    field({"left_hand", "", {}, "These are the size, mass and button settings of the left hand."}, settings.left_hand);
    field({"right_hand", "", {}, "These are the size, mass and button settings of the right hand."},
          settings.right_hand);
    field({"rig", "", {}, "These are the sizes and masses of the rig's links, other than the hands."}, settings.rig);
    field({"follow_head", "", {}, "The body follows the player's real steps around the room (room-scale movement)."},
          settings.follow_head);
    field(
        {"max_lean", "m", between(0.3, 1.5), "The head may lean this far horizontally from the point above the feet."},
        settings.max_lean);
    field({"seated", "", {}, "Calibration accepts any head height, for seated play or a tracking space with no floor."},
          settings.seated);
    field({"min_head_height", "m", at_least(0), "Calibration is refused if the headset is lower than this."},
          settings.min_head_height);
    field({"max_head_height", "m", above(0), "Calibration is refused if the headset is higher than this."},
          settings.max_head_height);
    field({"fast_speed", "m/s", above(0), "The body sends a fast_motion event when it passes this speed."},
          settings.fast_speed);
    field({"gravity", "m/s²", above(0),
           "The body falls with this acceleration if it has no Dynamics, or if it is given Input::up in an engine with "
           "no gravity."},
          settings.gravity);
    field({"tags",
           "",
           {},
           "These choose which surface tags mean that an object can be grabbed, pulled, climbed and so on."},
          settings.tags);
    field(
        {"filter", "", {}, "This filter chooses the colliders that ray casts, grabs and the logical capsule can hit."},
        settings.filter);
}

void visit_permissions(Settings& settings, FieldVisitor& field) {
    field({"allow_moving", "", {}, "The player may move with the stick and aim teleports."}, settings.allow_moving);
    field({"allow_sprinting", "", {}, "The player may sprint."}, settings.allow_sprinting);
    field({"allow_turning", "", {}, "The player may turn with the stick."}, settings.allow_turning);
    field({"allow_jumping", "", {}, "The player may jump."}, settings.allow_jumping);
    field({"allow_crouching", "", {}, "The player may crouch with the stick."}, settings.allow_crouching);
    field({"allow_climbing", "", {}, "The player may hold on to fixed and kinematic bodies, and so climb."},
          settings.allow_climbing);
    field({"allow_swimming", "", {}, "The player may swim."}, settings.allow_swimming);
}

void visit_walking(Settings& settings, FieldVisitor& field) {
    field({"walk_speed", "m/s", between(0, 15), "This is the walking speed with the stick pushed all the way."},
          settings.walk_speed);
    field({"sprint_speed", "m/s", between(0, 15), "This is the sprinting speed with the stick pushed all the way."},
          settings.sprint_speed);
    field(
        {"acceleration", "m/s²", above(0), "The body speeds up at this rate toward the speed that the stick asks for."},
        settings.acceleration);
    field({"braking", "m/s²", above(0), "The body slows down at this rate when the stick asks for a lower speed."},
          settings.braking);
    field({"air_control", "", between(0, 1), "This fraction of the acceleration is available in the air and in water."},
          settings.air_control);
    field({"crouch_speed_scale", "", between(0, 1), "The body keeps this fraction of its speed in the lowest crouch."},
          settings.crouch_speed_scale);
    field({"logical_crouch_speed", "m/s", between(0, 15), "This is the speed of a crouched body in logical mode."},
          settings.logical_crouch_speed);
    field({"logical_auto_sprint", "", {}, "In logical mode, holding the stick all the way forward starts a sprint."},
          settings.logical_auto_sprint);
    field({"auto_sprint_delay", "s", at_least(0),
           "With logical_auto_sprint, the sprint starts after the stick has been held for this long."},
          settings.auto_sprint_delay);
    field({"step_height", "m", between(0, 0.6), "The body walks up steps of this height or less."},
          settings.step_height);
    field(
        {"max_walkable_slope", "degrees", between(0, 80), "The body cannot walk up ground that is steeper than this."},
        settings.max_walkable_slope);
    field({"max_standable_slope", "degrees", between(0, 80),
           "An idle body slides down ground that is steeper than this."},
          settings.max_standable_slope);
    field({"turn_mode", "", {}, "The stick turns the view smoothly, or in snap turns."}, settings.turn_mode);
    field(
        {"turn_speed", "degrees/s", between(0, 720), "A smooth turn has this speed with the stick pushed all the way."},
        settings.turn_speed);
    field({"snap_angle", "degrees", between(0, 180), "Each snap turn rotates the view by this angle."},
          settings.snap_angle);
    field({"scripted_turn_time", "s", above(0), "A turn that the game asks for with Commands::turn takes this long."},
          settings.scripted_turn_time);
}

void visit_crouching(Settings& settings, FieldVisitor& field) {
    field({"levels",
           "",
           {},
           "These are the postures from standing to the lowest crouch, each lower than the one before. They are scaled "
           "to the body's height."},
          settings.levels);
    field({"crouch_speed", "m/s", between(0.01, 3),
           "The body crouches and rises at this speed with the stick pushed all the way."},
          settings.crouch_speed);
    field({"crouch_dead_zone", "", between(0, 1), "The stick must be pushed down farther than this to crouch."},
          settings.crouch_dead_zone);
    field({"tiptoe_input_threshold", "", between(0, 1),
           "The stick must be pushed up farther than this to rise or to stand on tiptoe."},
          settings.tiptoe_input_threshold);
    field({"tiptoe_max_offset", "m", between(0, 0.5),
           "Standing on tiptoe raises the eyes and the pelvis by up to this much."},
          settings.tiptoe_max_offset);
    field({"tiptoe_threshold", "m", above(0),
           "The body counts as on tiptoe when its eyes are this far above their standing height."},
          settings.tiptoe_threshold);
    field(
        {"crouch_curve", "", {}, "A crouch that the game asks for with Commands::crouch_to follows this easing curve."},
        settings.crouch_curve);
    field({"crouch_keys", "", key_range,
           "These points, each a fraction of the time and a fraction of the distance, replace crouch_curve if there "
           "are any."},
          settings.crouch_keys);
    field({"crouch_interpolation_speed", "1/s", above(0),
           "A crouch by Commands::crouch_to runs through its curve this many times a second."},
          settings.crouch_interpolation_speed);
}

void visit_jumping(Settings& settings, FieldVisitor& field) {
    field({"jump_type", "", {}, "In physical mode, the body jumps by pushing with its legs, or by an instant impulse."},
          settings.jump_type);
    field({"jump_scale", "", between(0, 4), "The height of every type of jump is multiplied by this."},
          settings.jump_scale);
    field({"jump_impulse", "N s", between(0, 5000), "An impulse jump gives the body this upward impulse."},
          settings.jump_impulse);
    field({"jump_reset_delay", "s", at_least(0),
           "This is the cooldown between impulse jumps, and between jumps in logical mode."},
          settings.jump_reset_delay);
    field({"crouch_before_jump", "", {}, "The body dips before an impulse jump."}, settings.crouch_before_jump);
    field({"crouch_before_jump_amount", "", between(0, 1),
           "The dip before an impulse jump is this fraction of the lowest crouch."},
          settings.crouch_before_jump_amount);
    field({"jump_crouch_amount", "", between(0.05, 1),
           "The dip before a physical jump is this fraction of the lowest crouch."},
          settings.jump_crouch_amount);
    field({"jump_extension_multiplier", "", between(0, 2),
           "This sets how hard the legs push in a physical jump, whose height is proportional to it."},
          settings.jump_extension_multiplier);
    field({"min_jump_crouch_time", "s", at_least(0),
           "The dip before a physical jump lasts at least this long, even if the button is released sooner."},
          settings.min_jump_crouch_time);
    field({"logical_jump_speed", "m/s", between(0, 20), "A jump in logical mode leaves the ground at this speed."},
          settings.logical_jump_speed);
    field({"crouch_in_air", "", {}, "The body tucks its legs up while it is in the air after a jump."},
          settings.crouch_in_air);
    field({"air_crouch_level", "", {}, "With crouch_in_air, the legs tuck up to this crouch level."},
          settings.air_crouch_level);
    field({"air_crouch_curve", "", {}, "With crouch_in_air, the legs tuck up along this easing curve."},
          settings.air_crouch_curve);
    field({"air_crouch_keys", "", key_range,
           "These points, each a fraction of the time and a fraction of the distance, replace air_crouch_curve if "
           "there are any."},
          settings.air_crouch_keys);
    field({"landing_threshold", "m/s", at_least(0), "A landing that is slower than this sends no event."},
          settings.landing_threshold);
    field({"crouch_landing", "", {}, "The body crouches on landing, in proportion to the speed of the impact."},
          settings.crouch_landing);
}

void visit_hands(Settings& settings, FieldVisitor& field) {
    field({"hand_force", "N", between(1, 20000), "An arm that holds something can exert this force along each axis."},
          settings.hand_force);
    field({"hand_torque", "N m", between(0.1, 2000), "A wrist that holds something can exert this torque."},
          settings.hand_torque);
    field({"ghost_hands", "", {}, "The game is asked to draw ghost hands at the controllers' own poses."},
          settings.ghost_hands);
    field({"strength_switch", "", {}, "An arm weakens while the object that it holds is pressed against scenery."},
          settings.strength_switch);
    field({"hand_separation_limit", "m", at_least(0.3),
           "An empty hand that is stuck this far from its controller is teleported back."},
          settings.hand_separation_limit);
    field({"grab_reach", "m", between(0.03, 1), "A hand can grab a surface within this distance of its centre."},
          settings.grab_reach);
    field({"auto_release_threshold", "m", above(0), "A hand lets go when it is this far from its controller."},
          settings.auto_release_threshold);
    field({"pull_range", "m", between(0, 50),
           "A hand can pull a tagged object toward it from this far away (a distance grab)."},
          settings.pull_range);
    field({"force_grab_distance", "m", between(0.1, 2),
           "A hand catches an object that it is pulling once the object is this near."},
          settings.force_grab_distance);
    field({"hard_threshold", "m/s", above(0), "A contact at this speed or more is reported as hard."},
          settings.hard_threshold);
    field({"contact_reset", "s", at_least(0), "A contact ends once the two bodies have been apart for this long."},
          settings.contact_reset);
    field({"hard_reset", "s", at_least(0),
           "A contact can be reported as hard again once it has been slower than hard_threshold for this long."},
          settings.hard_reset);
    field({"tracked_parts", "", {}, "These parts of the body send contact events."},
          FlagsRef{&settings.tracked_parts, choice_names(Part{})});
}

void visit_climbing(Settings& settings, FieldVisitor& field) {
    field({"climb_strength", "", between(0, 1),
           "This makes a climbing body lighter: at 0 the arms bear its full weight, and at 1 they bear a fifth."},
          settings.climb_strength);
    field({"climb_release_scale", "", at_least(1),
           "While a hand is on a climbing hold, auto_release_threshold is multiplied by this."},
          settings.climb_release_scale);
    field({"max_climb_speed", "m/s", above(0), "The arms move a climbing body no faster than this."},
          settings.max_climb_speed);
    field({"climb_crouch", "", {}, "A climber's legs tuck up at a ledge, to help the body over it."},
          settings.climb_crouch);
    field({"climb_crouch_head_offset", "m", between(-1, 1),
           "A climber's legs tuck up once a hand on a hold is no higher than this above the head."},
          settings.climb_crouch_head_offset);
    field({"two_handed_climb_crouch", "", {}, "A climber's legs tuck up at a ledge only if both hands are on holds."},
          settings.two_handed_climb_crouch);
    field({"always_climb_crouch",
           "",
           {},
           "A climber's legs stay tucked up for as long as a hand is on a hold with the climb tag."},
          settings.always_climb_crouch);
    field({"swim_damping", "1/s", between(0, 20), "Water damps the body's velocity at this rate."},
          settings.swim_damping);
    field({"swim_strength", "", between(0, 100), "The thrust of a swimming stroke is proportional to this."},
          settings.swim_strength);
}

void visit_teleporting(Settings& settings, FieldVisitor& field) {
    field(
        {"movement_mode", "", {}, "The player gets about by walking (smooth locomotion), by teleporting, or by both."},
        settings.movement_mode);
    field({"teleport_only_hand",
           "",
           {},
           "Where movement_mode is teleport, this hand aims a teleport while its stick is pushed up."},
          settings.teleport_only_hand);
    field({"teleport_both_hand",
           "",
           {},
           "Where movement_mode is both, this hand aims a teleport while its stick is pressed."},
          settings.teleport_both_hand);
    field({"tap_time", "s", above(0),
           "Where movement_mode is both, a press of the stick that is shorter than this acts as the slow motion "
           "button, and a longer press aims a teleport."},
          settings.tap_time);
    field(
        {"arc_speed", "m/s", between(0.1, 50), "The teleport arc leaves the hand at this speed, which sets its range."},
        settings.arc_speed);
    field({"arc_radius", "m", between(0.001, 0.5), "The teleport arc is swept as a sphere of this radius."},
          settings.arc_radius);
    field({"use_navigation", "", {}, "Only ground with the teleport tag can be the target of a teleport."},
          settings.use_navigation);
    field({"teleport_height_offset", "m", between(-2, 2),
           "The feet arrive this far above the target of an aimed teleport."},
          settings.teleport_height_offset);
    field({"teleport_mode", "", {}, "A teleport glides smoothly to its target (a dash), or arrives instantly."},
          settings.teleport_mode);
    field({"teleport_time", "s", above(0), "A smooth teleport takes this long."}, settings.teleport_time);
    field({"stop_on_arrival",
           "",
           {},
           "The body arrives from a teleport at rest, rather than with the velocity that it had."},
          settings.stop_on_arrival);
    field({"use_mass_limit", "", {}, "A teleport leaves behind a held object that is heavier than max_teleport_mass."},
          settings.use_mass_limit);
    field({"max_teleport_mass", "kg", at_least(0),
           "With use_mass_limit, a held object comes along on a teleport only up to this mass."},
          settings.max_teleport_mass);
    field({"apply_rotation",
           "",
           {},
           "A teleport that the game commands with a yaw turns the player to face that way. An aimed teleport has no "
           "yaw."},
          settings.apply_rotation);
    field({"teleport_debug",
           "",
           {},
           "The state shows the capsule that needs room at a teleport's target, for the game to draw."},
          settings.teleport_debug);
}

void visit_comfort(Settings& settings, FieldVisitor& field) {
    field({"vignette", "", {}, "A comfort vignette narrows the view while the body moves or turns by itself."},
          settings.vignette);
    field({"max_opacity", "", between(0, 1), "The vignette fades in to this opacity."}, settings.max_opacity);
    field(
        {"speed_threshold", "m/s", at_least(0), "The vignette shows while the body moves by itself faster than this."},
        settings.speed_threshold);
    field({"show_time", "s", above(0), "The vignette takes this long to fade in."}, settings.show_time);
    field({"hide_time", "s", above(0), "The vignette takes this long to fade out."}, settings.hide_time);
    field({"vignette_ease", "", {}, "The vignette fades along an easing curve, rather than linearly."},
          settings.vignette_ease);
    field({"slow_motion", "", {}, "The player may slow time with a button."}, settings.slow_motion);
    field({"step_factor", "", between(0.01, 4),
           "Each press of the slow motion button multiplies the time scale by this."},
          settings.step_factor);
    field({"min_time_scale", "", between(0.01, 1), "The slow motion button takes the time scale no lower than this."},
          settings.min_time_scale);
    field(
        {"press_threshold", "s", at_least(0),
         "A press of the slow motion button that comes this long after the last, in real time, restores normal speed."},
        settings.press_threshold);
    field({"menu_offset",
           "m",
           {},
           "The menu opens at this offset from the head, where -Z is the direction that the player faces."},
          settings.menu_offset);
}

}  // namespace

Names choice_names(LocomotionMode /*mode*/) {
    static constexpr std::string_view names[] = {"physical", "logical"};
    return names;
}

Names choice_names(TurnMode /*mode*/) {
    static constexpr std::string_view names[] = {"smooth", "snap"};
    return names;
}

Names choice_names(JumpType /*type*/) {
    static constexpr std::string_view names[] = {"physical", "impulse"};
    return names;
}

Names choice_names(MovementMode /*mode*/) {
    static constexpr std::string_view names[] = {"walk", "teleport", "both"};
    return names;
}

Names choice_names(TeleportMode /*mode*/) {
    static constexpr std::string_view names[] = {"smooth", "instant"};
    return names;
}

Names choice_names(Part /*part*/) {
    static constexpr std::string_view names[] = {"sphere", "legs",      "pelvis",     "torso",
                                                 "head",   "left_hand", "right_hand", "object"};
    return names;
}

void visit_fields(HandSettings& hand, FieldVisitor& field) {
    field({"size", "m", between(0.02, 0.5), "This is the size of the hand's collision box."}, hand.size);
    field({"mass", "kg", between(0.5, 8), "The hand has this mass in a body of 75 kg."}, hand.mass);
    field({"index_grab", "", {}, "The trigger grabs, as well as the grip."}, hand.index_grab);
    field({"override_trigger", "", {}, "The trigger sends no button events to the held object."},
          hand.override_trigger);
    field({"override_a", "", {}, "The A button sends no button events to the held object."}, hand.override_a);
    field({"override_b", "", {}, "The B button sends no button events to the held object."}, hand.override_b);
    field({"override_stick_press", "", {}, "A press of the stick sends no button events to the held object."},
          hand.override_stick_press);
}

void visit_fields(TagSettings& tags, FieldVisitor& field) {
    const auto bits = [](Tags& value) { return FlagsRef{&value, tag::names()}; };
    field({"grab",
           "",
           {},
           "A hand may hold an object with any of these tags. Holding a fixed or kinematic body is climbing."},
          bits(tags.grab));
    field({"pull", "", {}, "An object with any of these tags flies to a hand that points at it and grips."},
          bits(tags.pull));
    field({"climb", "", {}, "The setting always_climb_crouch applies to a hold with any of these tags."},
          bits(tags.climb));
    field(
        {"autocrouch", "", {}, "The body ducks under a dynamic body with any of these tags, as it does under scenery."},
        bits(tags.autocrouch));
    field({"rotate", "", {}, "A rotating floor with any of these tags turns the player with it."}, bits(tags.rotate));
    field({"no_grab", "", {}, "Nothing can be grabbed inside a zone with any of these tags."}, bits(tags.no_grab));
}

void visit_fields(Posture& posture, FieldVisitor& field) {
    field({"height", "m", above(0), "The eyes are this high above the feet in this posture."}, posture.height);
    field({"pelvis_back", "m", between(0, 0.6), "The pelvis is this far behind the head in this posture."},
          posture.pelvis_back);
    field({"pelvis_height", "m", above(0), "The pelvis is this high above the feet in this posture."},
          posture.pelvis_height);
}

void visit_fields(CrouchLevels& levels, FieldVisitor& field) {
    field({"standing", "", {}, "This is the upright posture, at a crouch fraction of 0."}, levels.standing);
    field({"slight", "", {}, "A crouched body rises to this posture when it starts to sprint."}, levels.slight);
    field({"medium", "", {}, "A crouched body rises to this posture when it starts to walk."}, levels.medium);
    field({"deep", "", {}, "This is the lowest posture that the stick reaches."}, levels.deep);
    field({"max", "", {}, "This is the lowest posture, at a crouch fraction of 1, which is used for jumps and ledges."},
          levels.max);
}

void visit_fields(RigSettings& rig, FieldVisitor& field) {
    field({"sphere_radius", "m", between(0.12, 0.25),
           "The locomotion sphere, the legs and the logical capsule have this radius."},
          rig.sphere_radius);
    field({"trunk_radius", "m", between(0.08, 0.25), "The pelvis and the torso have this radius."}, rig.trunk_radius);
    field({"head_radius", "m", between(0.06, 0.16), "The head has this radius, so the view stays this far from walls."},
          rig.head_radius);
    field({"neck_length", "m", between(0.2, 0.35), "The eyes are this far above the middle of the torso."},
          rig.neck_length);
    field({"sphere_mass", "kg", between(3, 10), "The locomotion sphere has this mass in a body of 75 kg."},
          rig.sphere_mass);
    field({"legs_mass", "kg", between(3, 10), "The legs have this mass in a body of 75 kg."}, rig.legs_mass);
    field({"pelvis_mass", "kg", between(3, 15), "The pelvis has this mass in a body of 75 kg."}, rig.pelvis_mass);
    field({"head_mass", "kg", between(2, 8), "The head has this mass in a body of 75 kg."}, rig.head_mass);
}

void visit_fields(Settings& settings, FieldVisitor& field) {
    visit_body(settings, field);
    visit_permissions(settings, field);
    visit_walking(settings, field);
    visit_crouching(settings, field);
    visit_jumping(settings, field);
    visit_hands(settings, field);
    visit_climbing(settings, field);
    visit_teleporting(settings, field);
    visit_comfort(settings, field);
}

Result<void> validate(const Settings& settings) {
    if (auto checked = check_ranges(settings); !checked) {
        return checked;
    }
    const CrouchLevels& levels = settings.levels;
    const Posture* higher = nullptr;
    for (const auto& [name, posture] : {std::pair{"standing", &levels.standing},
                                        {"slight", &levels.slight},
                                        {"medium", &levels.medium},
                                        {"deep", &levels.deep},
                                        {"max", &levels.max}}) {
        const std::string path = std::string("levels.") + name;
        if (higher != nullptr && posture->height >= higher->height) {
            return field_error(path + ".height", "must be lower than the level before it");
        }
        if (posture->pelvis_height >= posture->height ||
            (higher != nullptr && posture->pelvis_height > higher->pelvis_height)) {
            return field_error(path + ".pelvis_height",
                               "must be below the eyes, and no higher than in the level before it");
        }
        higher = posture;
    }
    if (settings.pelvis_height < pelvis_range.min || settings.pelvis_height > pelvis_range.max) {
        return field_error("pelvis_height", "must be between 0.6 and 1.3, being given for a height of 1.7");
    }
    if (settings.min_head_height >= settings.max_head_height) {
        return field_error("max_head_height", "must be above min_head_height");
    }
    if (auto checked = check_keys("crouch_keys", settings.crouch_keys); !checked) {
        return checked;
    }
    return check_keys("air_crouch_keys", settings.air_crouch_keys);
}

}  // namespace gambol::vr
