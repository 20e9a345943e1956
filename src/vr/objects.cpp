#include <gambol/vr/objects.hpp>

namespace gambol::vr {

Names choice_names(AllowedHands /*hands*/) {
    static constexpr std::string_view names[] = {"both", "left", "right"};
    return names;
}

Names choice_names(CaptureStick /*axes*/) {
    static constexpr std::string_view names[] = {"off", "x", "y", "both"};
    return names;
}

void visit_fields(GrabPoint& point, FieldVisitor& field) {
    field({"frame", "", {}, "A hand that takes this handle is put in this pose, in the object's frame."}, point.frame);
    field({"priority",
           "",
           {},
           "Of the handles in reach, a hand takes the one with the highest priority, and then the nearest."},
          point.priority);
    field({"max_distance", "m", between(0, 0.5), "A hand can take this handle from this far away."},
          point.max_distance);
    field({"allowed_hands", "", {}, "These hands may take this handle."}, point.allowed_hands);
    field({"capture_stick",
           "",
           {},
           "While this handle is held, these axes of the hand's stick control the object and not the body."},
          point.capture_stick);
}

void visit_fields(TaggedPart& part, FieldVisitor& field) {
    field({"region", "", {}, "This capsule, in the object's frame, covers the tagged part."}, part.region);
    field({"tags", "", {}, "The part of the object inside the region has these tags."},
          FlagsRef{&part.tags, tag::names()});
}

void visit_fields(Feedback& feedback, FieldVisitor& field) {
    field({"amplitude", "", between(0, 1), "This is the strength of the haptic pulse."}, feedback.amplitude);
    field({"duration", "s", at_least(0), "The haptic pulse lasts this long."}, feedback.duration);
    field({"sound",
           "",
           {},
           "This is the game's own number for the sound to play, where 0 means its default for the cause."},
          feedback.sound);
}

void visit_fields(WaterLook& look, FieldVisitor& field) {
    field({"underwater_effect",
           "",
           {},
           "The game is asked to show its underwater effect while the head is in this water."},
          look.underwater_effect);
    field({"colour_overlay",
           "",
           {},
           "The game is asked to cover the view with a plain colour in place of its underwater effect."},
          look.colour_overlay);
    field({"overlay_colour", "", between(0, 1), "This is the colour of the underwater overlay, in linear RGB."},
          look.overlay_colour);
    field({"overlay_opacity", "", between(0, 1), "This is the opacity of the underwater overlay."},
          look.overlay_opacity);
}

void visit_fields(ObjectTraits& traits, FieldVisitor& field) {
    field({"body", "", {}, "These traits apply to the body with this id."}, traits.body);
    field({"tags", "", {}, "The object has these tags as well as those of its surface."},
          FlagsRef{&traits.tags, tag::names()});
    field({"parts", "", {}, "Each entry gives tags to one region of the object."}, traits.parts);
    field({"grab_points",
           "",
           {},
           "These are the object's handles. They need no tag, and a hand prefers them to the object's surface."},
          traits.grab_points);
    field({"loose_grab", "", {}, "The object slides through a hand that holds it by the trigger alone."},
          traits.loose_grab);
    field({"loose_axis", "", {}, "With loose_grab, the object slides along this axis of its own frame."},
          traits.loose_axis);
    field({"linear_strength", "", between(0.01, 10),
           "The strength of an arm that holds the object is multiplied by this."},
          traits.linear_strength);
    field({"angular_strength", "", between(0.01, 10),
           "The strength of a wrist that holds the object is multiplied by this."},
          traits.angular_strength);
    field({"track_contacts", "", {}, "The object sends contact events, whether or not it is held."},
          traits.track_contacts);
    field({"grab_feedback", "", {}, "This replaces the default haptics and sound when the object is grabbed."},
          traits.grab_feedback);
    field({"release_feedback", "", {}, "This replaces the default haptics and sound when the object is released."},
          traits.release_feedback);
    field({"hit_feedback", "", {}, "This replaces the default haptics and sound when a hand hits the object hard."},
          traits.hit_feedback);
    field({"water", "", {}, "If the object is a water zone, this is how it looks from inside."}, traits.water);
    field({"mounted",
           "",
           {},
           "The object is on a joint, as a door is, so it still blocks the body while it is held and stays behind in a "
           "teleport."},
          traits.mounted);
}

}  // namespace gambol::vr
