#pragma once

#include <gambol/core/easing.hpp>
#include <gambol/vr/input.hpp>

namespace gambol::vr {

enum class LocomotionMode : std::uint8_t { physical, logical };
enum class TurnMode : std::uint8_t { smooth, snap };
enum class JumpType : std::uint8_t { physical, impulse };
enum class MovementMode : std::uint8_t { walk, teleport, both };
enum class TeleportMode : std::uint8_t { smooth, instant };

/// The bodies of the rig, and `object` for one that is not part of it.
enum class Part : std::uint8_t { sphere, legs, pelvis, torso, head, left_hand, right_hand, object };

inline constexpr std::size_t part_count = static_cast<std::size_t>(Part::object);

[[nodiscard]] constexpr Part part_of(Side side) { return side == Side::left ? Part::left_hand : Part::right_hand; }

struct HandSettings {
    Vec3 size{0.09f, 0.04f, 0.1f};  ///< m
    float mass = 2.0f;              ///< kg
    bool index_grab = true;
    bool override_trigger = false;
    bool override_a = false;
    bool override_b = false;
    bool override_stick_press = false;
};

/// A game may choose bits of its own for these, such as `tag::game(0)`.
struct TagSettings {
    Tags grab = tag::grab;
    Tags pull = tag::pull;
    Tags climb = tag::climb;
    Tags autocrouch = tag::autocrouch;
    Tags rotate = tag::rotate;
    Tags no_grab = tag::no_grab;
};

struct Posture {
    float height = 0.0f;         ///< m
    float pelvis_back = 0.0f;    ///< m
    float pelvis_height = 0.0f;  ///< m
};

struct CrouchLevels {
    Posture standing{1.7f, 0.01f, 0.95f};
    Posture slight{1.3f, 0.15f, 0.55f};
    Posture medium{1.0f, 0.2f, 0.35f};
    Posture deep{0.6f, 0.25f, 0.22f};
    Posture max{0.5f, 0.25f, 0.18f};
};

/// The links of the rig, for a body of 75 kg with its eyes at 1.7 m. The torso has the mass that the rest leave.
struct RigSettings {
    float sphere_radius = 0.2f;
    float trunk_radius = 0.16f;
    float head_radius = 0.11f;
    float neck_length = 0.3f;
    float sphere_mass = 5.0f;
    float legs_mass = 5.0f;
    float pelvis_mass = 10.0f;
    float head_mass = 4.0f;
};

/// Points on a designer's curve from (0, 0) to (1, 1), which are left out. X is the fraction of the time, and Y the
/// fraction of the distance. Straight lines join them.
using CurveKeys = FixedVector<Vec2, 16>;

struct Settings {
    // Body
    LocomotionMode locomotion_mode = LocomotionMode::physical;
    float mass = 75.0f;           ///< kg
    float height = 1.7f;          ///< m
    float pelvis_height = 0.95f;  ///< m
    bool use_leg_ratio = false;
    float leg_ratio = 0.56f;
    float arm_length = 0.7f;  ///< m
    bool scale_with_proportions = true;
    HandSettings left_hand{};
    HandSettings right_hand{};
    bool follow_head = true;
    float max_lean = 0.6f;  ///< m
    bool seated = false;
    float min_head_height = 0.5f;  ///< m
    float max_head_height = 2.5f;  ///< m
    float fast_speed = 8.0f;       ///< m/s
    float gravity = 9.81f;         ///< m/s²
    TagSettings tags{};
    QueryFilter filter{};

    // What the player may do
    bool allow_moving = true;
    bool allow_sprinting = true;
    bool allow_turning = true;
    bool allow_jumping = true;
    bool allow_crouching = true;
    bool allow_climbing = true;
    bool allow_swimming = true;

    // Walking and turning
    float walk_speed = 2.4f;    ///< m/s
    float sprint_speed = 3.4f;  ///< m/s
    float acceleration = 8.0f;  ///< m/s²
    float braking = 10.0f;      ///< m/s²
    float air_control = 0.25f;
    float crouch_speed_scale = 0.2f;
    float logical_crouch_speed = 1.0f;  ///< m/s
    bool logical_auto_sprint = false;
    float auto_sprint_delay = 1.0f;     ///< s
    float step_height = 0.3f;           ///< m
    float max_walkable_slope = 55.0f;   ///< degrees
    float max_standable_slope = 45.0f;  ///< degrees
    TurnMode turn_mode = TurnMode::smooth;
    float turn_speed = 120.0f;        ///< degrees/s
    float snap_angle = 45.0f;         ///< degrees
    float scripted_turn_time = 0.3f;  ///< s

    // Crouching
    CrouchLevels levels{};
    float crouch_speed = 1.5f;  ///< m/s
    float crouch_dead_zone = 0.15f;
    float tiptoe_input_threshold = 0.2f;
    float tiptoe_max_offset = 0.15f;  ///< m
    float tiptoe_threshold = 0.03f;   ///< m
    Easing crouch_curve = Easing::sine_in_out;
    float crouch_interpolation_speed = 2.5f;  ///< 1/s

    // Jumping
    JumpType jump_type = JumpType::physical;
    float jump_scale = 1.0f;
    float jump_impulse = 240.0f;     ///< N s
    float jump_reset_delay = 0.55f;  ///< s
    bool crouch_before_jump = false;
    float crouch_before_jump_amount = 0.3f;
    float jump_crouch_amount = 0.18f;
    float jump_extension_multiplier = 0.8f;
    float min_jump_crouch_time = 0.25f;  ///< s
    float logical_jump_speed = 3.2f;     ///< m/s
    bool crouch_in_air = false;
    CrouchLevel air_crouch_level = CrouchLevel::max;
    Easing air_crouch_curve = Easing::sine_in_out;
    float landing_threshold = 2.0f;  ///< m/s
    bool crouch_landing = false;

    // Hands
    float hand_force = 900.0f;  ///< N
    float hand_torque = 60.0f;  ///< N m
    bool ghost_hands = false;
    bool strength_switch = true;
    float hand_separation_limit = 0.6f;   ///< m
    float grab_reach = 0.1f;              ///< m
    float auto_release_threshold = 0.6f;  ///< m
    float pull_range = 5.0f;              ///< m
    float force_grab_distance = 0.4f;     ///< m
    float hard_threshold = 4.0f;          ///< m/s
    float contact_reset = 0.03f;          ///< s
    float hard_reset = 0.05f;             ///< s
    std::uint64_t tracked_parts = 0b1111110;

    // Climbing and swimming
    float climb_strength = 1.0f;
    float climb_release_scale = 2.0f;
    float max_climb_speed = 2.5f;  ///< m/s
    bool climb_crouch = true;
    float climb_crouch_head_offset = -0.1f;  ///< m
    bool two_handed_climb_crouch = true;
    bool always_climb_crouch = false;
    float swim_damping = 2.0f;  ///< 1/s
    float swim_strength = 9.0f;

    // Teleporting
    MovementMode movement_mode = MovementMode::walk;
    Side teleport_only_hand = Side::left;
    Side teleport_both_hand = Side::right;
    float tap_time = 0.25f;     ///< s
    float arc_speed = 6.5f;     ///< m/s
    float arc_radius = 0.036f;  ///< m
    bool use_navigation = false;
    float teleport_height_offset = 0.0f;  ///< m
    TeleportMode teleport_mode = TeleportMode::smooth;
    float teleport_time = 0.2f;  ///< s
    bool stop_on_arrival = true;
    bool use_mass_limit = false;
    float max_teleport_mass = 30.0f;  ///< kg
    bool apply_rotation = false;
    bool teleport_debug = false;

    // Comfort and time
    bool vignette = true;
    float max_opacity = 1.0f;
    float speed_threshold = 0.1f;  ///< m/s
    float show_time = 0.1f;        ///< s
    float hide_time = 0.1f;        ///< s
    bool vignette_ease = false;
    bool slow_motion = true;
    float step_factor = 0.5f;
    float min_time_scale = 0.125f;
    float press_threshold = 0.5f;         ///< s
    Vec3 menu_offset{0.0f, 0.0f, -1.0f};  ///< m

    RigSettings rig{};
    CurveKeys crouch_keys{};
    CurveKeys air_crouch_keys{};
};

[[nodiscard]] Names choice_names(LocomotionMode mode);
[[nodiscard]] Names choice_names(TurnMode mode);
[[nodiscard]] Names choice_names(JumpType type);
[[nodiscard]] Names choice_names(MovementMode mode);
[[nodiscard]] Names choice_names(TeleportMode mode);
[[nodiscard]] Names choice_names(Part part);
void visit_fields(HandSettings& hand, FieldVisitor& field);
void visit_fields(TagSettings& tags, FieldVisitor& field);
void visit_fields(Posture& posture, FieldVisitor& field);
void visit_fields(CrouchLevels& levels, FieldVisitor& field);
void visit_fields(RigSettings& rig, FieldVisitor& field);
void visit_fields(Settings& settings, FieldVisitor& field);

/// Names the first field out of range.
[[nodiscard]] Result<void> validate(const Settings& settings);

}  // namespace gambol::vr
