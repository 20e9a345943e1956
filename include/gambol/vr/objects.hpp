#pragma once

// What a game may say about an object beyond its tags. Most objects need none of it.

#include <optional>

#include <gambol/vr/input.hpp>

namespace gambol::vr {

enum class AllowedHands : std::uint8_t { both, left, right };
enum class CaptureStick : std::uint8_t { off, x, y, both };

/// A handle. A hand that takes it is put in its pose.
struct GrabPoint {
    Frame frame{};
    std::int32_t priority = 0;
    float max_distance = 0.15f;  ///< m
    AllowedHands allowed_hands = AllowedHands::both;
    CaptureStick capture_stick = CaptureStick::off;
};

/// Tags for one part of an object.
struct TaggedPart {
    Capsule region{};
    Tags tags = 0;
};

/// A pulse for the controller and a sound for the game to play.
struct Feedback {
    float amplitude = 0.4f;
    float duration = 0.03f;  ///< s
    std::uint32_t sound = 0;
};

/// How a water zone looks from inside.
struct WaterLook {
    bool underwater_effect = true;
    bool colour_overlay = false;
    Vec3 overlay_colour{0.1f, 0.35f, 0.7f};
    float overlay_opacity = 0.4f;
};

struct ObjectTraits {
    BodyId body{};
    Tags tags = 0;
    FixedVector<TaggedPart, 4> parts{};
    FixedVector<GrabPoint, 4> grab_points{};
    bool loose_grab = false;
    Vec3 loose_axis = unit_y;
    float linear_strength = 1.0f;
    float angular_strength = 1.0f;
    bool track_contacts = false;
    std::optional<Feedback> grab_feedback{};
    std::optional<Feedback> release_feedback{};
    std::optional<Feedback> hit_feedback{};
    WaterLook water{};
    bool mounted = false;
};

[[nodiscard]] Names choice_names(AllowedHands hands);
[[nodiscard]] Names choice_names(CaptureStick axes);
void visit_fields(GrabPoint& point, FieldVisitor& field);
void visit_fields(TaggedPart& part, FieldVisitor& field);
void visit_fields(Feedback& feedback, FieldVisitor& field);
void visit_fields(WaterLook& look, FieldVisitor& field);
void visit_fields(ObjectTraits& traits, FieldVisitor& field);

}  // namespace gambol::vr
