// The field lists and validation of cameras and volumes, which share most of their settings.

#include <gambol/camera/settings.hpp>

#include "camera/boom.hpp"

namespace gambol::camera {
namespace {

constexpr Range any_offset = between(-1e5, 1e5);
constexpr Range any_speed{0, 1e4, true};

/// The fields that `Settings` has and a `Volume` may override.
template <class Owner> void visit_shot(Owner& owner, FieldVisitor& field) {
    field({"offset", "m", any_offset, "From the target to the camera."}, owner.offset);
    field({"focal_point", "m", any_offset, "From the target to what the camera faces."}, owner.focal_point);
    field({"roll", "degrees", between(-360, 360), "The camera's turn about its line of sight."}, owner.roll);
    field({"projection", "", {}, "Whether far things look smaller. A change is a cut."}, owner.projection);
    field({"fov", "degrees", strictly_between(0, 180), "The field of view, along fov_axis."}, owner.fov);
    field({"ortho_width", "m", {0, 1e6, true}, "The width of an orthographic view."}, owner.ortho_width);
    field(
        {"dead_zone", "", between(0, 1), "The shares of the view's width and height in which the target moves freely."},
        owner.dead_zone);
    field({"soft_zone", "", between(0, 1), "The shares of the view that lag never lets the target leave."},
          owner.soft_zone);
    field({"look_ahead", "s", between(0, 10), "Along each axis, the camera leads by this much of the target's travel."},
          owner.look_ahead);
    field({"noise_move", "m", between(0, 100), "How far endless shake moves the camera."}, owner.noise_move);
    field({"noise_turn", "degrees", between(0, 90), "How far endless shake turns it."}, owner.noise_turn);
    field({"noise_frequency", "Hz", between(0, 100), "How fast it shakes."}, owner.noise_frequency);
    field({"collision_test",
           "",
           {},
           "No wall may come between a movable camera and the focal point. Off, it only keeps out of solids."},
          owner.collision_test);
    field({"dimensions", "", {}, "Which sides a volume has, and where they stop the view."}, owner.dimensions);
    field({"smooth_speed", "1/s", any_speed, "A smooth transition takes the inverse of this."}, owner.smooth_speed);
    field({"easing", "", {}, "The curve of a smooth transition."}, owner.easing);
    field({"exponent", "", {0, 100, true}, "Shapes the power curves."}, owner.exponent);
    field({"steps", "", between(1, 1000), "The jumps of the step curve."}, owner.steps);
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
    field({"center", "m", any_offset, "In the volume's frame."}, shape.center);
    field({"rotation", "degrees", {}, "In the volume's frame."}, shape.rotation);
    field({"size", "m", between(0, 1e6), "The full edge lengths of a box."}, shape.size);
    field({"radius", "m", between(0, 1e6), "Grows the box all round. With no size, it makes a sphere."}, shape.radius);
}

void visit_fields(PairBlend& blend, FieldVisitor& field) {
    field({"from", "", {}, "The name of the volume left; empty for no volume."}, blend.from);
    field({"transition", "", {}, "How the camera changes on this way in."}, blend.transition);
    field({"smooth_speed", "1/s", any_speed, "A smooth transition takes the inverse of this."}, blend.smooth_speed);
    field({"easing", "", {}, "The curve of a smooth transition."}, blend.easing);
}

void visit_fields(Volume& volume, FieldVisitor& field) {
    static constexpr std::string_view side_keys[] = {"right_transition",  "left_transition",  "top_transition",
                                                     "bottom_transition", "front_transition", "back_transition"};
    field({"name", "", {}, "For messages, and for blends to refer to."}, volume.name);
    field({"center", "m", between(-1e12, 1e12), "In the parent's frame, if there is a parent."}, volume.center);
    field({"size", "m", {0, 1e6, true}, "The full edge lengths."}, volume.size);
    field({"rotation", "degrees", {}, "X is right, Y up, and +Z the front."}, volume.rotation);
    field({"parent", "", {}, "The name of a collider that it moves with; center and rotation are then in its frame."},
          volume.parent_name);
    field({"priority", "", {}, "Where volumes overlap, the highest wins."}, volume.priority);
    field({"closed", "", {}, "The sides that stop the view."}, FlagsRef{&volume.closed, choice_names(Side{})});
    field({"blocking", "", {}, "Off, closed sides stop nothing."}, volume.blocking);
    field({"oversize",
           "",
           {},
           "For X and Y, with a view too large for the room: fit moves closer or narrows, and center overshoots both "
           "sides."},
          volume.oversize);
    field({"transition", "", {}, "How the camera changes when any side is crossed."}, volume.transition);
    for (std::size_t side = 0; side < all_sides.size(); ++side) {
        field({side_keys[side], "", {}, "In place of transition, for this side."}, volume.side_transitions[side]);
    }
    field({"mobility",
           "",
           {},
           "A static camera stands at offset from the volume's centre, and faces focal_point likewise."},
          volume.mobility);
    field({"relative_to_volume", "", {}, "Depth counts from the volume, not the target."}, volume.relative_to_volume);
    field({"use_rotation_axis", "", {}, "The camera circles the volume's Y axis, on the target's side."},
          volume.use_rotation_axis);
    field({"look_at_player", "", {}, "A static or circling camera turns to the target."}, volume.look_at_player);
    field({"position_lag", "", {}, "Allows the camera's position to lag."}, volume.position_lag);
    field({"rotation_lag", "", {}, "Allows the camera's rotation to lag."}, volume.rotation_lag);
    visit_shot(volume, field);
    field({"use_main_box", "", {}, "Off, only the activation shapes trigger the volume."}, volume.use_main_box);
    field({"activation_shapes", "", {}, "Further triggers."}, volume.activation_shapes);
    field({"blends", "", {}, "Ways in from particular volumes, which overrule the sides."}, volume.blends);
}

void visit_fields(Settings& settings, FieldVisitor& field) {
    visit_shot(settings, field);
    field({"fov_axis", "", {}, "The edge of the viewport that fov spans."}, settings.fov_axis);
    field({"near_plane", "m", above(0), "Nothing nearer is drawn."}, settings.near_plane);
    field({"far_plane", "m", above(0), "Nothing farther is drawn."}, settings.far_plane);
    field({"look_ahead_speed", "1/s", any_speed, "How fast the lead follows a change of velocity."},
          settings.look_ahead_speed);
    field({"max_look_ahead", "m", between(0, 1e4), "The longest lead."}, settings.max_look_ahead);
    field({"group_margin", "", between(0, 0.9), "The share of the view kept clear around a group."},
          settings.group_margin);
    field({"max_group_zoom", "", between(1, 1000), "How many times farther or wider the view may go for a group."},
          settings.max_group_zoom);
    field({"position_lag_speed", "1/s", any_speed, "How fast the position catches up; absent is no lag."},
          settings.position_lag_speed);
    field({"rotation_lag_speed", "1/s", any_speed, "How fast the rotation catches up; absent is no lag."},
          settings.rotation_lag_speed);
    field({"fov_lag_speed", "1/s", any_speed, "How fast the field of view catches up; absent is no lag."},
          settings.fov_lag_speed);
    field({"ortho_width_lag_speed", "1/s", any_speed, "How fast the orthographic width catches up; absent is no lag."},
          settings.ortho_width_lag_speed);
    field({"max_lag_distance", "m", at_least(0), "The most that the camera trails; 0 is no limit."},
          settings.max_lag_distance);
    field({"max_step", "s", above(0), "A longer update is split into parts."}, settings.max_step);
    field({"blocking_enabled", "", {}, "Off, no closed side stops the view."}, settings.blocking_enabled);
    field({"coast_time", "s", between(0, 10), "How long the view that a smooth transition leaves keeps moving."},
          settings.coast_time);
    field({"teleport_distance", "m", above(0), "A sudden move this long is a cut."}, settings.teleport_distance);
    field({"use_control_rotation", "", {}, "Outside volumes, the player swings the camera."},
          settings.use_control_rotation);
    field({"inherit_pitch", "", {}, "The orbit follows the control rotation's pitch. Off, that angle holds."},
          settings.inherit_pitch);
    field({"inherit_yaw", "", {}, "The orbit follows its yaw."}, settings.inherit_yaw);
    field({"inherit_roll", "", {}, "The orbit follows its roll."}, settings.inherit_roll);
    field({"sync_control_rotation",
           "",
           {},
           "When not orbiting, the control rotation copies the camera's, so an orbit starts there."},
          settings.sync_control_rotation);
    field({"min_pitch", "degrees", between(-90, 90), "How far the player may look down."}, settings.min_pitch);
    field({"max_pitch", "degrees", between(-90, 90), "How far the player may look up."}, settings.max_pitch);
    visit_boom_settings(settings, field);
    field({"probe_filter", "", {}, "What counts as a wall."}, settings.probe_filter);
    field({"use_extras", "", {}, "Adds the four extras to Output::view, and not to Output::base."},
          settings.use_extras);
    field({"extra_offset", "m", any_offset, "Added to the position, in world axes."}, settings.extra_offset);
    field({"extra_rotation", "degrees", {}, "Added to the rotation, about the camera's own axes."},
          settings.extra_rotation);
    field({"extra_fov", "degrees", between(-180, 180), "Added to fov."}, settings.extra_fov);
    field({"extra_ortho_width", "m", between(-1e6, 1e6), "Added to ortho_width."}, settings.extra_ortho_width);
    field({"shake_scale", "", between(0, 10), "Multiplies all shake: the player's comfort setting."},
          settings.shake_scale);
    field({"update_camera", "", {}, "Off, the view holds still."}, settings.update_camera);
    field({"process_volumes", "", {}, "Off, the active volume stays active."}, settings.process_volumes);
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

Side nearest_side(const Volume& volume, Dimensions dimensions, Vec3 point) {
    const Vec3 beyond = abs_each(point) - volume.size * 0.5f;
    int axis = beyond.y > beyond.x ? 1 : 0;
    axis = dimensions == Dimensions::three && beyond.z > beyond[axis] ? 2 : axis;
    return side_at(axis, point[axis]);
}

}  // namespace gambol::camera
