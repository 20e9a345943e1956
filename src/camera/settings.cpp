// The field lists and validation of cameras and volumes, which share most of their settings.

#include <gambol/camera/settings.hpp>

#include "camera/boom.hpp"

namespace gambol::camera {
namespace {

constexpr Range any_offset = between(-1e5, 1e5);
constexpr Range any_speed{0, 1e4, true};

/// The fields that `Settings` has and a `Volume` may override.
template <class Owner> void visit_shot(Owner& owner, FieldVisitor& field) {
    field({"offset", "m", any_offset, "The camera stands at this offset from the target."}, owner.offset);
    field({"focal_point", "m", any_offset, "The camera faces the point at this offset from the target."},
          owner.focal_point);
    field({"roll", "degrees", between(-360, 360), "The camera is rolled by this angle about its line of sight."},
          owner.roll);
    field({"projection",
           "",
           {},
           "This chooses a perspective or an orthographic projection. The camera cuts when the projection changes."},
          owner.projection);
    field({"fov", "degrees", strictly_between(0, 180), "This is the field of view, measured along fov_axis."},
          owner.fov);
    field({"ortho_width", "m", {0, 1e6, true}, "An orthographic view is this wide."}, owner.ortho_width);
    field({"dead_zone", "", between(0, 1),
           "The dead zone, as fractions of the view's width and height: the camera does not follow while the target "
           "stays inside this zone."},
          owner.dead_zone);
    field({"soft_zone", "", between(0, 1),
           "The soft zone, as fractions of the view's width and height: however much the camera lags, the target stays "
           "inside this zone."},
          owner.soft_zone);
    field({"look_ahead", "s", between(0, 10),
           "Along each axis, the camera leads the target by the distance that the target travels in this time."},
          owner.look_ahead);
    field({"noise_move", "m", between(0, 100), "Continuous shake moves the camera by up to this distance."},
          owner.noise_move);
    field({"noise_turn", "degrees", between(0, 90), "Continuous shake turns the camera by up to this angle."},
          owner.noise_turn);
    field({"noise_frequency", "Hz", between(0, 100), "Continuous shake has this frequency."}, owner.noise_frequency);
    field({"collision_test",
           "",
           {},
           "A movable camera avoids occlusion of the focal point by walls. When off, the camera only keeps out of "
           "solids."},
          owner.collision_test);
    field({"dimensions",
           "",
           {},
           "A 2d volume has four sides, which confine the view on its middle plane. A 2.5d volume confines the view on "
           "its front face, and a 3d volume has six sides."},
          owner.dimensions);
    field({"smooth_speed", "1/s", any_speed,
           "This is the speed of a smooth transition between volumes: at 1 a transition takes a second, and at 2 it "
           "takes half a second."},
          owner.smooth_speed);
    field({"easing", "", {}, "A smooth transition follows this easing curve."}, owner.easing);
    field({"exponent", "", {0, 100, true}, "If easing is one of the power curves, the curve has this exponent."},
          owner.exponent);
    field({"steps", "", between(1, 1000), "If easing is the step curve, a transition is made in this many jumps."},
          owner.steps);
}

Result<void> check_volume(const Volume& volume) {
    if (Result<void> ranges = check_ranges(volume); !ranges) {
        return ranges;
    }
    if ((volume.closed & ~six_sides) != 0) {
        return field_error("closed", "holds something that is not a side");
    }
    if (!volume.use_main_box && volume.activation_shapes.empty()) {
        return field_error("use_main_box", "can be off only where there are activation_shapes");
    }
    if (volume.offset && volume.offset == volume.focal_point && !volume.look_at_player) {
        return field_error("focal_point", "must differ from offset, or the camera faces nowhere");
    }
    return {};
}

void visit_control_rotation(Settings& settings, FieldVisitor& field) {
    field({"use_control_rotation",
           "",
           {},
           "Outside volumes, the camera orbits the target by the control rotation, which the player turns."},
          settings.use_control_rotation);
    field({"inherit_pitch",
           "",
           {},
           "An orbiting camera follows the pitch of the control rotation. When off, the camera keeps the pitch that "
           "offset and roll give."},
          settings.inherit_pitch);
    field({"inherit_yaw",
           "",
           {},
           "An orbiting camera follows the yaw of the control rotation. When off, the camera keeps the yaw that offset "
           "and roll give."},
          settings.inherit_yaw);
    field({"inherit_roll",
           "",
           {},
           "An orbiting camera follows the roll of the control rotation. When off, the camera keeps the roll that "
           "offset and roll give."},
          settings.inherit_roll);
    field({"sync_control_rotation",
           "",
           {},
           "While the camera is not orbiting, the control rotation copies the camera's rotation, so that an orbit "
           "starts without a jump."},
          settings.sync_control_rotation);
    field({"min_pitch", "degrees", between(-90, 90), "The player may look down as far as this pitch."},
          settings.min_pitch);
    field({"max_pitch", "degrees", between(-90, 90), "The player may look up as far as this pitch."},
          settings.max_pitch);
}

}  // namespace

Names choice_names(Side /*side*/) {
    static constexpr std::string_view names[] = {"right", "left", "top", "bottom", "front", "back"};
    return names;
}

Names choice_names(Dimensions /*dimensions*/) {
    static constexpr std::string_view names[] = {"2d", "2.5d", "3d"};
    return names;
}

Names choice_names(Transition /*transition*/) {
    static constexpr std::string_view names[] = {"normal", "smooth", "cut"};
    return names;
}

Names choice_names(Mobility /*mobility*/) {
    static constexpr std::string_view names[] = {"movable", "static"};
    return names;
}

Names choice_names(Oversize /*oversize*/) {
    static constexpr std::string_view names[] = {"fit", "center"};
    return names;
}

void visit_fields(ActivationShape& shape, FieldVisitor& field) {
    field({"center", "m", any_offset, "The centre of the trigger shape, in the volume's frame."}, shape.center);
    field({"rotation", "degrees", {}, "The rotation of the trigger shape, in the volume's frame."}, shape.rotation);
    field({"size", "m", between(0, 1e6), "The trigger shape is a box with these full edge lengths."}, shape.size);
    field({"radius", "m", between(0, 1e6),
           "The trigger box is grown by this radius all round. With a size of zero, the shape is a sphere."},
          shape.radius);
}

void visit_fields(PairBlend& blend, FieldVisitor& field) {
    field({"from",
           "",
           {},
           "The blend applies when the target comes from the volume of this name. An empty name stands for no volume."},
          blend.from);
    field({"transition", "", {}, "The camera makes this transition when the target comes from the named volume."},
          blend.transition);
    field({"smooth_speed", "1/s", any_speed,
           "This is the speed of a smooth transition between volumes: at 1 a transition takes a second, and at 2 it "
           "takes half a second."},
          blend.smooth_speed);
    field({"easing", "", {}, "A smooth transition follows this easing curve."}, blend.easing);
}

void visit_fields(Volume& volume, FieldVisitor& field) {
    static constexpr std::string_view side_keys[] = {"right_transition",  "left_transition",  "top_transition",
                                                     "bottom_transition", "front_transition", "back_transition"};
    field({"name", "", {}, "Messages, blends and camera files refer to the volume by this name."}, volume.name);
    field({"center", "m", between(-1e12, 1e12),
           "The centre of the volume, in its parent's frame if the volume has a parent."},
          volume.center);
    field({"size", "m", {0, 1e6, true}, "The volume is a box with these full edge lengths."}, volume.size);
    field({"rotation", "degrees", {}, "The rotation of the volume, whose X is right, Y is up and +Z is the front."},
          volume.rotation);
    field({"parent",
           "",
           {},
           "The volume moves with the collider of this name, and is inactive while that collider is missing."},
          volume.parent_name);
    field({"priority",
           "",
           {},
           "Where volumes overlap, the highest priority wins. Among equals the active volume stays, or else the "
           "earliest added wins."},
          volume.priority);
    field({"closed",
           "",
           {},
           "These sides of the volume are closed: the camera stops so that the view does not show past them."},
          FlagsRef{&volume.closed, choice_names(Side{})});
    field({"blocking", "", {}, "The volume's closed sides confine the view. When off, the view passes them."},
          volume.blocking);
    field({"oversize",
           "",
           {},
           "This chooses, for X and for Y, what happens when the view is too large for the volume. With fit, the "
           "camera moves closer or narrows the view. With center, the view passes both sides equally."},
          volume.oversize);
    field({"transition",
           "",
           {},
           "The camera makes this transition when the target crosses a side that has no transition of its own."},
          volume.transition);
    for (std::size_t side = 0; side < all_sides.size(); ++side) {
        field({side_keys[side],
               "",
               {},
               "When the target crosses the side that this key names, the camera makes this transition in place of the "
               "one in the key transition."},
              volume.side_transitions[side]);
    }
    field({"mobility",
           "",
           {},
           "A movable camera follows the target. A static camera stays in place, and its offset and focal_point are "
           "measured from the volume's centre."},
          volume.mobility);
    field({"relative_to_volume",
           "",
           {},
           "A movable camera's distance along the volume's Z axis is measured from the volume's centre. When off, the "
           "distance is measured from the target."},
          volume.relative_to_volume);
    field({"use_rotation_axis", "", {}, "The camera circles the volume's Y axis, on the target's side."},
          volume.use_rotation_axis);
    field(
        {"look_at_player", "", {}, "A camera that is static, or that has use_rotation_axis, turns to face the target."},
        volume.look_at_player);
    field({"position_lag", "", {}, "The camera's position may lag inside this volume."}, volume.position_lag);
    field({"rotation_lag", "", {}, "The camera's rotation may lag inside this volume."}, volume.rotation_lag);
    visit_shot(volume, field);
    field(
        {"use_main_box", "", {}, "The volume's own box activates the volume. When off, only the activation shapes do."},
        volume.use_main_box);
    field({"activation_shapes", "", {}, "These trigger shapes also activate the volume."}, volume.activation_shapes);
    field({"blends",
           "",
           {},
           "These transitions apply when the target comes from particular volumes, and override those of the sides."},
          volume.blends);
}

void visit_fields(Settings& settings, FieldVisitor& field) {
    visit_shot(settings, field);
    field({"fov_axis", "", {}, "This chooses the axis of the viewport along which fov is measured."},
          settings.fov_axis);
    field({"near_plane", "m", above(0), "Nothing nearer to the camera than this distance is drawn."},
          settings.near_plane);
    field({"far_plane", "m", above(0), "Nothing farther from the camera than this distance is drawn."},
          settings.far_plane);
    field({"look_ahead_speed", "1/s", any_speed,
           "The look-ahead follows a change of the target's velocity at this rate."},
          settings.look_ahead_speed);
    field({"max_look_ahead", "m", between(0, 1e4), "The camera leads the target by no more than this distance."},
          settings.max_look_ahead);
    field({"group_margin", "", between(0, 0.9), "This fraction of the view is kept clear around a group of targets."},
          settings.group_margin);
    field({"max_group_zoom", "", between(1, 1000),
           "To keep a group of targets in view, the camera may zoom out by up to this factor."},
          settings.max_group_zoom);
    field({"position_lag_speed", "1/s", any_speed,
           "The camera's position catches up at this exponential rate. If absent, the position does not lag."},
          settings.position_lag_speed);
    field({"rotation_lag_speed", "1/s", any_speed,
           "The camera's rotation catches up at this exponential rate. If absent, the rotation does not lag."},
          settings.rotation_lag_speed);
    field(
        {"fov_lag_speed", "1/s", any_speed,
         "The camera's field of view catches up at this exponential rate. If absent, the field of view does not lag."},
        settings.fov_lag_speed);
    field({"ortho_width_lag_speed", "1/s", any_speed,
           "The camera's orthographic width catches up at this exponential rate. If absent, the orthographic width "
           "does not lag."},
          settings.ortho_width_lag_speed);
    field({"max_lag_distance", "m", at_least(0), "The camera trails by no more than this distance. 0 is no limit."},
          settings.max_lag_distance);
    field({"max_step", "s", above(0),
           "An update longer than this time is split into at most 64 substeps. Substeps make a lagging camera more "
           "accurate where it meets a closed side or circles a volume's axis."},
          settings.max_step);
    field({"blocking_enabled",
           "",
           {},
           "The closed sides of volumes confine the view. When off, the view passes the sides of every volume."},
          settings.blocking_enabled);
    field({"coast_time", "s", between(0, 10),
           "During a smooth transition, the old view keeps its momentum and comes to rest in about this time, so that "
           "the camera does not stop abruptly."},
          settings.coast_time);
    field({"teleport_distance", "m", above(0),
           "If the target moves this far in one update, at over 100 m/s, the move counts as a teleport: the camera "
           "cuts, and ignores the volumes on the way."},
          settings.teleport_distance);
    visit_control_rotation(settings, field);
    visit_boom_settings(settings, field);
    field({"probe_filter",
           "",
           {},
           "This filter chooses the colliders that block the camera. Characters and colliders tagged no_camera never "
           "do."},
          settings.probe_filter);
    field({"use_extras",
           "",
           {},
           "This switches on extra_offset, extra_rotation, extra_fov and extra_ortho_width. They change the final view "
           "(Output::view), and not the camera's own (Output::base)."},
          settings.use_extras);
    field({"extra_offset", "m", any_offset,
           "With use_extras, this offset in world axes is added to the camera's position."},
          settings.extra_offset);
    field({"extra_rotation",
           "degrees",
           {},
           "With use_extras, the camera is also turned by this rotation about its own axes."},
          settings.extra_rotation);
    field({"extra_fov", "degrees", between(-180, 180), "With use_extras, this angle is added to the field of view."},
          settings.extra_fov);
    field({"extra_ortho_width", "m", between(-1e6, 1e6),
           "With use_extras, this distance is added to the width of an orthographic view."},
          settings.extra_ortho_width);
    field({"shake_scale", "", between(0, 10),
           "All camera shake is multiplied by this factor, which suits a player's comfort option."},
          settings.shake_scale);
    field({"update_camera", "", {}, "The camera follows its target. When off, the view is frozen."},
          settings.update_camera);
    field({"process_volumes",
           "",
           {},
           "The camera changes volume as the target moves. When off, the active volume stays active."},
          settings.process_volumes);
}

Result<void> validate(const Volume& volume) {
    const Result<void> checked = check_volume(volume);
    if (checked) {
        return {};
    }
    const std::string which = volume.name.empty() ? "" : " (in the camera volume \"" + volume.name + "\")";
    return Error{checked.error().message + which, checked.error().field};
}

Result<void> validate(const Settings& settings) {
    if (Result<void> ranges = check_ranges(settings); !ranges) {
        return ranges;
    }
    if (settings.max_pitch < settings.min_pitch) {
        return field_error("max_pitch", "must be at least min_pitch");
    }
    return validate(Lens{.near_plane = settings.near_plane, .far_plane = settings.far_plane});
}

}  // namespace gambol::camera
