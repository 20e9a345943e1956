// The field lists and validation of the orbit.

#include <gambol/camera/orbit.hpp>

#include "camera/boom.hpp"
#include "camera/limits.hpp"

namespace gambol::camera {

void visit_fields(OrbitSettings& settings, FieldVisitor& field) {
    field({"distance", "m", between(0, 1000),
           "The camera is this far from the pivot where nothing is in the way. 0 is a first-person view."},
          settings.distance);
    field({"pivot_height", "m", between(-100, 100), "The camera circles a pivot this far above the target."},
          settings.pivot_height);
    field({"shoulder", "m", between(-100, 100),
           "The pivot lies this far to the right of the target, for a view over the shoulder."},
          settings.shoulder);
    field({"anchor_height", "m", between(-100, 100),
           "The anchor is a point inside the target's body, this far above the target. The pivot stays on the same "
           "side of any wall as the anchor."},
          settings.anchor_height);
    field({"min_pitch", "degrees", between(-90, 90), "The player may look down as far as this pitch."},
          settings.min_pitch);
    field({"max_pitch", "degrees", between(-90, 90), "The player may look up as far as this pitch."},
          settings.max_pitch);
    field({"lag_speed", "1/s", above(0),
           "The pivot catches up with the target at this rate. If absent, the pivot does not lag. In a first-person "
           "view, the lag only smooths stair steps."},
          settings.lag_speed);
    field({"max_lag_distance", "m", at_least(0),
           "The pivot trails the target by no more than this distance. 0 is no limit."},
          settings.max_lag_distance);
    visit_boom_settings(settings, field);
    field({"lens", "", {}, "These settings give the camera's projection, field of view and clip planes."},
          settings.lens);
    field({"blend_time", "s", between(0, 100),
           "When the distance, pivot, pitch limits or lens change, the camera blends most of the way to the new values "
           "in this time. At 0 the camera cuts."},
          settings.blend_time);
    field({"target_radius", "m", between(0, 100),
           "The target's body has this radius, and fades out as the camera nears its surface."},
          settings.target_radius);
    field({"min_height", "m", between(-100, 100),
           "The camera swings no lower than this height above the target. When the player aims higher, the crosshair "
           "climbs the screen and the target stays in view."},
          settings.min_height);
    field({"recenter_speed", "1/s", between(0, 100),
           "The camera recentres behind the target's direction of travel at this rate. If absent, the camera does not "
           "recentre."},
          settings.recenter_speed);
    field({"recenter_wait", "s", between(0, 100), "Recentring starts this long after the player last turned the view."},
          settings.recenter_wait);
    field({"recenter_pitch", "degrees", between(-90, 90),
           "Recentring also returns the view to this pitch. If absent, the pitch is left alone."},
          settings.recenter_pitch);
}

void detail::visit_fields(OrbitFraming& framing, FieldVisitor& field) {
    field({"distance"}, framing.distance);
    field({"pivot_height"}, framing.pivot_height);
    field({"shoulder"}, framing.shoulder);
    field({"min_pitch"}, framing.min_pitch);
    field({"max_pitch"}, framing.max_pitch);
    field({"fov"}, framing.fov);
    field({"ortho_width"}, framing.ortho_width);
}

void visit_fields(OrbitState& state, FieldVisitor& field) {
    field({"heading"}, state.heading);
    field({"pitch", "rad"}, state.pitch);
    field({"boom", "m"}, state.boom);
    field({"boom_speed", "m/s"}, state.boom_speed);
    field({"target", "m"}, state.target);
    field({"pivot_gap", "m"}, state.pivot_gap);
    field({"started"}, state.started);
    field({"slide"}, state.slide);
    field({"framing"}, state.framing);
    field({"framing_speed"}, state.framing_speed);
    field({"projection"}, state.projection);
    field({"rise_speed", "m/s"}, state.rise_speed);
    field({"idle_time", "s"}, state.idle_time);
    field({"lock", "m"}, state.lock);
    field({"detour_time", "s"}, state.detour_time);
    field({"shift", "m"}, state.shift);
}

Result<void> validate(const OrbitSettings& settings) {
    if (Result<void> ranges = check_ranges(settings); !ranges) {
        return ranges;
    }
    if (settings.max_pitch < settings.min_pitch) {
        return field_error("max_pitch", "must be at least min_pitch");
    }
    return within_table("lens", validate(settings.lens));
}

}  // namespace gambol::camera
