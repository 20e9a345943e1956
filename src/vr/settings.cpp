#include <gambol/vr/settings.hpp>

#include <gambol/vr/objects.hpp>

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
    field({"locomotion_mode", "", {}, "A jointed rig, or a kinematic capsule."}, settings.locomotion_mode);
    field({"mass", "kg", between(10, 1000), "Of the whole rig, at a height of 1.7."}, settings.mass);
    field({"height", "m", between(0.8, 3), "Of the eyes, standing."}, settings.height);
    field({"pelvis_height", "m", above(0), "Standing, at a height of 1.7."}, settings.pelvis_height);
    field({"use_leg_ratio", "", {}, "Sets the pelvis by leg_ratio instead."}, settings.use_leg_ratio);
    field({"leg_ratio", "", between(0.35, 0.75), "The pelvis's share of height."}, settings.leg_ratio);
    field({"arm_length", "m", between(0.2, 3), "From the shoulder, at a height of 1.7."}, settings.arm_length);
    field({"scale_with_proportions", "", {}, "Mass, strength, speed and jumps follow height."},
          settings.scale_with_proportions);
    field({"left_hand", "", {}, "The left hand's shape and buttons."}, settings.left_hand);
    field({"right_hand", "", {}, "The right hand's shape and buttons."}, settings.right_hand);
    field({"rig", "", {}, "These are the sizes and masses of the rig's other links."}, settings.rig);
    field({"follow_head", "", {}, "The body follows real steps."}, settings.follow_head);
    field({"max_lean", "m", between(0.3, 1.5), "How far the head may be from over the feet."}, settings.max_lean);
    field({"seated", "", {}, "Calibrates at any head height, for a space with no floor."}, settings.seated);
    field({"min_head_height", "m", at_least(0), "Calibration refuses a lower head."}, settings.min_head_height);
    field({"max_head_height", "m", above(0), "Calibration refuses a higher head."}, settings.max_head_height);
    field({"fast_speed", "m/s", above(0), "Passing it sends fast_motion."}, settings.fast_speed);
    field({"gravity", "m/s²", above(0),
           "It is used without Dynamics, and along Input::up where the engine has no gravity."},
          settings.gravity);
    field({"tags", "", {}, "Which tags mean what."}, settings.tags);
    field({"filter", "", {}, "What probes, grabs and the logical capsule see."}, settings.filter);
}

void visit_permissions(Settings& settings, FieldVisitor& field) {
    field({"allow_moving", "", {}, "Off, moving is barred."}, settings.allow_moving);
    field({"allow_sprinting", "", {}, "Off, sprinting is barred."}, settings.allow_sprinting);
    field({"allow_turning", "", {}, "Off, turning is barred."}, settings.allow_turning);
    field({"allow_jumping", "", {}, "Off, jumping is barred."}, settings.allow_jumping);
    field({"allow_crouching", "", {}, "Off, crouching is barred."}, settings.allow_crouching);
    field({"allow_climbing", "", {}, "Off, climbing is barred."}, settings.allow_climbing);
    field({"allow_swimming", "", {}, "Off, swimming is barred."}, settings.allow_swimming);
}

void visit_walking(Settings& settings, FieldVisitor& field) {
    field({"walk_speed", "m/s", between(0, 15), "At full stick."}, settings.walk_speed);
    field({"sprint_speed", "m/s", between(0, 15), "At full stick, sprinting."}, settings.sprint_speed);
    field({"acceleration", "m/s²", above(0), "Toward the stick's speed."}, settings.acceleration);
    field({"braking", "m/s²", above(0), "Toward a lower speed."}, settings.braking);
    field({"air_control", "", between(0, 1), "The share of acceleration that works off the ground."},
          settings.air_control);
    field({"crouch_speed_scale", "", between(0, 1), "The share of speed left in the lowest crouch."},
          settings.crouch_speed_scale);
    field({"logical_crouch_speed", "m/s", between(0, 15), "Crouched, in logical mode."}, settings.logical_crouch_speed);
    field({"logical_auto_sprint", "", {}, "In logical mode, full stick becomes a sprint."},
          settings.logical_auto_sprint);
    field({"auto_sprint_delay", "s", at_least(0), "At full stick before that sprint starts."},
          settings.auto_sprint_delay);
    field({"step_height", "m", between(0, 0.6), "The highest step that is walked up."}, settings.step_height);
    field({"max_walkable_slope", "degrees", between(0, 80), "Steeper ground cannot be walked up."},
          settings.max_walkable_slope);
    field({"max_standable_slope", "degrees", between(0, 80), "On steeper ground an idle body slides."},
          settings.max_standable_slope);
    field({"turn_mode", "", {}, "How the stick turns."}, settings.turn_mode);
    field({"turn_speed", "degrees/s", between(0, 720), "Of a smooth turn."}, settings.turn_speed);
    field({"snap_angle", "degrees", between(0, 180), "Of one snap."}, settings.snap_angle);
    field({"scripted_turn_time", "s", above(0), "For Commands::turn."}, settings.scripted_turn_time);
}

void visit_crouching(Settings& settings, FieldVisitor& field) {
    field({"levels", "", {}, "The postures, which are scaled to height."}, settings.levels);
    field({"crouch_speed", "m/s", between(0.01, 3), "How fast the body crouches at full stick."},
          settings.crouch_speed);
    field({"crouch_dead_zone", "", between(0, 1), "Less stick than this does not crouch."}, settings.crouch_dead_zone);
    field({"tiptoe_input_threshold", "", between(0, 1), "Less stick than this does not rise."},
          settings.tiptoe_input_threshold);
    field({"tiptoe_max_offset", "m", between(0, 0.5), "The most that tiptoes add."}, settings.tiptoe_max_offset);
    field({"tiptoe_threshold", "m", above(0), "Above standing by this much is tiptoeing."}, settings.tiptoe_threshold);
    field({"crouch_curve", "", {}, "For Commands::crouch_to."}, settings.crouch_curve);
    field({"crouch_keys", "", key_range,
           "These points, each a share of the time and a share of the way, replace crouch_curve if there are any."},
          settings.crouch_keys);
    field({"crouch_interpolation_speed", "1/s", above(0), "The share of that curve run in a second."},
          settings.crouch_interpolation_speed);
}

void visit_jumping(Settings& settings, FieldVisitor& field) {
    field({"jump_type", "", {}, "In physical mode: by the legs, or by a kick."}, settings.jump_type);
    field({"jump_scale", "", between(0, 4), "Multiplies the height of every type of jump."}, settings.jump_scale);
    field({"jump_impulse", "N s", between(0, 5000), "Of an impulse jump."}, settings.jump_impulse);
    field({"jump_reset_delay", "s", at_least(0), "From one impulse or logical jump to the next."},
          settings.jump_reset_delay);
    field({"crouch_before_jump", "", {}, "An impulse jump dips first."}, settings.crouch_before_jump);
    field({"crouch_before_jump_amount", "", between(0, 1), "That dip, as a crouch fraction."},
          settings.crouch_before_jump_amount);
    field({"jump_crouch_amount", "", between(0.05, 1), "The dip of a physical jump, as a crouch fraction."},
          settings.jump_crouch_amount);
    field({"jump_extension_multiplier", "", between(0, 2), "How hard the legs push."},
          settings.jump_extension_multiplier);
    field({"min_jump_crouch_time", "s", at_least(0), "An earlier release waits for this."},
          settings.min_jump_crouch_time);
    field({"logical_jump_speed", "m/s", between(0, 20), "In logical mode."}, settings.logical_jump_speed);
    field({"crouch_in_air", "", {}, "The legs tuck during a jump."}, settings.crouch_in_air);
    field({"air_crouch_level", "", {}, "How far they tuck."}, settings.air_crouch_level);
    field({"air_crouch_curve", "", {}, "The curve of that tuck."}, settings.air_crouch_curve);
    field({"air_crouch_keys", "", key_range, "These points replace air_crouch_curve in the same way."},
          settings.air_crouch_keys);
    field({"landing_threshold", "m/s", at_least(0), "A softer landing sends no event."}, settings.landing_threshold);
    field({"crouch_landing", "", {}, "A landing crouches in proportion to its speed."}, settings.crouch_landing);
}

void visit_hands(Settings& settings, FieldVisitor& field) {
    field({"hand_force", "N", between(1, 20000), "Of an arm that holds something, along each axis."},
          settings.hand_force);
    field({"hand_torque", "N m", between(0.1, 2000), "Of a wrist."}, settings.hand_torque);
    field({"ghost_hands", "", {}, "Asks the game to draw the controllers' own poses too."}, settings.ghost_hands);
    field({"strength_switch", "", {}, "An arm softens while its load presses on something."}, settings.strength_switch);
    field({"hand_separation_limit", "m", at_least(0.3), "An empty hand caught this far away comes back."},
          settings.hand_separation_limit);
    field({"grab_reach", "m", between(0.03, 1), "From the middle of the hand."}, settings.grab_reach);
    field({"auto_release_threshold", "m", above(0), "A hand this far from its controller lets go."},
          settings.auto_release_threshold);
    field({"pull_range", "m", between(0, 50), "For objects tagged to be pulled."}, settings.pull_range);
    field({"force_grab_distance", "m", between(0.1, 2), "A pulled object is caught from here."},
          settings.force_grab_distance);
    field({"hard_threshold", "m/s", above(0), "A faster contact is hard."}, settings.hard_threshold);
    field({"contact_reset", "s", at_least(0), "Apart for this long, a contact has ended."}, settings.contact_reset);
    field({"hard_reset", "s", at_least(0), "Calm for this long, a contact can be hard again."}, settings.hard_reset);
    field({"tracked_parts", "", {}, "The parts that send contact events."},
          FlagsRef{&settings.tracked_parts, choice_names(Part{})});
}

void visit_climbing(Settings& settings, FieldVisitor& field) {
    field({"climb_strength", "", between(0, 1), "0 climbs with the full weight, 1 with the least."},
          settings.climb_strength);
    field({"climb_release_scale", "", at_least(1), "Multiplies auto_release_threshold on a hold."},
          settings.climb_release_scale);
    field({"max_climb_speed", "m/s", above(0), "The arms move the body no faster."}, settings.max_climb_speed);
    field({"climb_crouch", "", {}, "The legs tuck at a ledge."}, settings.climb_crouch);
    field({"climb_crouch_head_offset", "m", between(-1, 1),
           "They tuck once the hand is no higher than this above the head."},
          settings.climb_crouch_head_offset);
    field({"two_handed_climb_crouch", "", {}, "That tuck takes both hands on holds."},
          settings.two_handed_climb_crouch);
    field({"always_climb_crouch", "", {}, "They tuck for all of a climb on what is tagged for it."},
          settings.always_climb_crouch);
    field({"swim_damping", "1/s", between(0, 20), "Of the body's velocity in water."}, settings.swim_damping);
    field({"swim_strength", "", between(0, 100), "The gain of a stroke."}, settings.swim_strength);
}

void visit_teleporting(Settings& settings, FieldVisitor& field) {
    field({"movement_mode", "", {}, "How the player gets about."}, settings.movement_mode);
    field({"teleport_only_hand", "", {}, "Aims with its stick pushed up, where movement_mode is teleport."},
          settings.teleport_only_hand);
    field({"teleport_both_hand", "", {}, "Aims with its stick pressed, where movement_mode is both."},
          settings.teleport_both_hand);
    field({"tap_time", "s", above(0), "Where movement_mode is both, a shorter press slows time instead."},
          settings.tap_time);
    field({"arc_speed", "m/s", between(0.1, 50), "Of the teleport's thrown arc."}, settings.arc_speed);
    field({"arc_radius", "m", between(0.001, 0.5), "Its thickness."}, settings.arc_radius);
    field({"use_navigation", "", {}, "Only ground with the teleport tag is a target."}, settings.use_navigation);
    field({"teleport_height_offset", "m", between(-2, 2), "Added to the target's height."},
          settings.teleport_height_offset);
    field({"teleport_mode", "", {}, "Glides there, or takes one step."}, settings.teleport_mode);
    field({"teleport_time", "s", above(0), "Of the glide."}, settings.teleport_time);
    field({"stop_on_arrival", "", {}, "A teleport clears all velocity."}, settings.stop_on_arrival);
    field({"use_mass_limit", "", {}, "A teleport leaves heavy objects behind."}, settings.use_mass_limit);
    field({"max_teleport_mass", "kg", at_least(0), "The heaviest that comes along."}, settings.max_teleport_mass);
    field({"apply_rotation", "", {}, "Obeys TeleportCommand::yaw."}, settings.apply_rotation);
    field({"teleport_debug", "", {}, "Publishes the shape that needs room."}, settings.teleport_debug);
}

void visit_comfort(Settings& settings, FieldVisitor& field) {
    field({"vignette", "", {}, "Narrows the view while the body moves by itself."}, settings.vignette);
    field({"max_opacity", "", between(0, 1), "Of the vignette."}, settings.max_opacity);
    field({"speed_threshold", "m/s", at_least(0), "The vignette shows above this speed."}, settings.speed_threshold);
    field({"show_time", "s", above(0), "For the vignette to fade in."}, settings.show_time);
    field({"hide_time", "s", above(0), "For the vignette to fade out."}, settings.hide_time);
    field({"vignette_ease", "", {}, "Eases the vignette's fade."}, settings.vignette_ease);
    field({"slow_motion", "", {}, "The player may slow time."}, settings.slow_motion);
    field({"step_factor", "", between(0.01, 4), "Each press for slow motion multiplies the time scale by this."},
          settings.step_factor);
    field({"min_time_scale", "", between(0.01, 1), "Presses go no lower."}, settings.min_time_scale);
    field({"press_threshold", "s", at_least(0), "A press after this long, in real time, restores time."},
          settings.press_threshold);
    field({"menu_offset", "m", {}, "From the head, in the direction that it faces."}, settings.menu_offset);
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

Names choice_names(AllowedHands /*hands*/) {
    static constexpr std::string_view names[] = {"both", "left", "right"};
    return names;
}

Names choice_names(CaptureStick /*axes*/) {
    static constexpr std::string_view names[] = {"off", "x", "y", "both"};
    return names;
}

void visit_fields(HandSettings& hand, FieldVisitor& field) {
    field({"size", "m", between(0.02, 0.5), "Of its box."}, hand.size);
    field({"mass", "kg", between(0.5, 8), "In a body of 75 kg."}, hand.mass);
    field({"index_grab", "", {}, "The trigger grabs too."}, hand.index_grab);
    field({"override_trigger", "", {}, "Keeps the trigger from the held object."}, hand.override_trigger);
    field({"override_a", "", {}, "Keeps A from the held object."}, hand.override_a);
    field({"override_b", "", {}, "Keeps B from the held object."}, hand.override_b);
    field({"override_stick_press", "", {}, "Keeps the stick's press from the held object."}, hand.override_stick_press);
}

void visit_fields(TagSettings& tags, FieldVisitor& field) {
    const auto bits = [](Tags& value) { return FlagsRef{&value, tag::names()}; };
    field({"grab", "", {}, "What a hand may hold."}, bits(tags.grab));
    field({"pull", "", {}, "What flies to a hand."}, bits(tags.pull));
    field({"climb", "", {}, "Where always_climb_crouch applies."}, bits(tags.climb));
    field({"autocrouch", "", {}, "Loose objects that the body ducks under."}, bits(tags.autocrouch));
    field({"rotate", "", {}, "Floors that turn the body."}, bits(tags.rotate));
    field({"no_grab", "", {}, "Zones in which nothing can be grabbed."}, bits(tags.no_grab));
}

void visit_fields(Posture& posture, FieldVisitor& field) {
    field({"height", "m", above(0), "Of the eyes."}, posture.height);
    field({"pelvis_back", "m", between(0, 0.6), "How far the pelvis is behind the head."}, posture.pelvis_back);
    field({"pelvis_height", "m", above(0), "Of the pelvis."}, posture.pelvis_height);
}

void visit_fields(CrouchLevels& levels, FieldVisitor& field) {
    field({"standing", "", {}, "Crouch fraction 0."}, levels.standing);
    field({"slight", "", {}, "The lowest for a sprint."}, levels.slight);
    field({"medium", "", {}, "The lowest for a walk."}, levels.medium);
    field({"deep", "", {}, "The lowest that the stick reaches."}, levels.deep);
    field({"max", "", {}, "Crouch fraction 1, for jumps and ledges."}, levels.max);
}

void visit_fields(RigSettings& rig, FieldVisitor& field) {
    field({"sphere_radius", "m", between(0.12, 0.25), "The sphere, the legs and the logical capsule have this radius."},
          rig.sphere_radius);
    field({"trunk_radius", "m", between(0.08, 0.25), "The pelvis and the torso have this radius."}, rig.trunk_radius);
    field({"head_radius", "m", between(0.06, 0.16), "The view stays this far from walls."}, rig.head_radius);
    field({"neck_length", "m", between(0.2, 0.35), "The eyes are this far above the middle of the torso."},
          rig.neck_length);
    field({"sphere_mass", "kg", between(3, 10), "The sphere has this mass."}, rig.sphere_mass);
    field({"legs_mass", "kg", between(3, 10), "The legs have this mass."}, rig.legs_mass);
    field({"pelvis_mass", "kg", between(3, 15), "The pelvis has this mass."}, rig.pelvis_mass);
    field({"head_mass", "kg", between(2, 8), "The head has this mass."}, rig.head_mass);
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

void visit_fields(GrabPoint& point, FieldVisitor& field) {
    field({"frame", "", {}, "Of the hand, in the object's frame."}, point.frame);
    field({"priority", "", {}, "Of those in reach the highest wins."}, point.priority);
    field({"max_distance", "m", between(0, 0.5), "From the hand."}, point.max_distance);
    field({"allowed_hands", "", {}, "Which hands may take it."}, point.allowed_hands);
    field({"capture_stick", "", {}, "The stick axes that go to the object."}, point.capture_stick);
}

void visit_fields(TaggedPart& part, FieldVisitor& field) {
    field({"region", "", {}, "In the object's frame."}, part.region);
    field({"tags", "", {}, "What that region means."}, FlagsRef{&part.tags, tag::names()});
}

void visit_fields(Feedback& feedback, FieldVisitor& field) {
    field({"amplitude", "", between(0, 1), "Of the pulse."}, feedback.amplitude);
    field({"duration", "s", at_least(0), "Of the pulse."}, feedback.duration);
    field({"sound", "", {}, "The game's own number; 0 is its default."}, feedback.sound);
}

void visit_fields(WaterLook& look, FieldVisitor& field) {
    field({"underwater_effect", "", {}, "Asks for the game's underwater effect."}, look.underwater_effect);
    field({"colour_overlay", "", {}, "Asks for a plain colour instead."}, look.colour_overlay);
    field({"overlay_colour", "", between(0, 1), "Linear RGB."}, look.overlay_colour);
    field({"overlay_opacity", "", between(0, 1), "Of that colour."}, look.overlay_opacity);
}

void visit_fields(ObjectTraits& traits, FieldVisitor& field) {
    field({"body", "", {}, "The object."}, traits.body);
    field({"tags", "", {}, "Beside those of its surface."}, FlagsRef{&traits.tags, tag::names()});
    field({"parts", "", {}, "Tags for parts of it."}, traits.parts);
    field({"grab_points", "", {}, "Its handles."}, traits.grab_points);
    field({"loose_grab", "", {}, "Held by the trigger alone, it slides through the hand."}, traits.loose_grab);
    field({"loose_axis", "", {}, "The way that it slides, in its own frame."}, traits.loose_axis);
    field({"linear_strength", "", between(0.01, 10), "Multiplies the arm's strength."}, traits.linear_strength);
    field({"angular_strength", "", between(0.01, 10), "Multiplies the wrist's strength."}, traits.angular_strength);
    field({"track_contacts", "", {}, "Sends contact events for it."}, traits.track_contacts);
    field({"grab_feedback", "", {}, "In place of the default."}, traits.grab_feedback);
    field({"release_feedback", "", {}, "In place of the default."}, traits.release_feedback);
    field({"hit_feedback", "", {}, "In place of the default."}, traits.hit_feedback);
    field({"water", "", {}, "How it looks from inside, if it is water."}, traits.water);
    field({"mounted", "", {}, "On a joint: it blocks the body while held, and stays behind."}, traits.mounted);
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
