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
    Vec3 size{0.09f, 0.04f, 0.1f};  ///< m, of its box.
    float mass = 2.0f;              ///< kg, in a body of 75.
    bool index_grab = true;         ///< The trigger grabs too.
    bool override_trigger = false;  ///< This and the next three keep a button from the held object.
    bool override_a = false;
    bool override_b = false;
    bool override_stick_press = false;
};

/// An object has a meaning if it has any of these bits. A game may choose its own, such as `tag::game(0)`.
struct TagSettings {
    Tags grab = tag::grab;              ///< A hand may hold it; if it is fixed or kinematic, that is climbing.
    Tags pull = tag::pull;              ///< It flies to a hand that points at it and grips.
    Tags climb = tag::climb;            ///< Where `always_climb_crouch` applies.
    Tags autocrouch = tag::autocrouch;  ///< The body ducks under it though it is loose.
    Tags rotate = tag::rotate;          ///< A floor that turns the body with it.
    Tags no_grab = tag::no_grab;        ///< A zone in which nothing can be grabbed.
};

/// m
struct Posture {
    float height = 0.0f;  ///< Of the eyes.
    float pelvis_back = 0.0f;
    float pelvis_height = 0.0f;
};

/// Each is lower than the one before. Tiptoes add up to `tiptoe_max_offset` to the standing eyes and pelvis.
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

/// Points on a designer's curve from (0, 0) to (1, 1), which are left out. X is the share of the time, and Y the share
/// of the way. Straight lines join them.
using CurveKeys = FixedVector<Vec2, 16>;

struct Settings {
    // Body
    LocomotionMode locomotion_mode = LocomotionMode::physical;  ///< A jointed rig, or a kinematic capsule.
    float mass = 75.0f;                                         ///< kg. Of the whole rig, at a height of 1.7.
    float height = 1.7f;                                        ///< m. Of the eyes, standing.
    float pelvis_height = 0.95f;                                ///< m. Standing, at a height of 1.7.
    bool use_leg_ratio = false;                                 ///< Sets the pelvis by `leg_ratio` instead.
    float leg_ratio = 0.56f;                                    ///< The pelvis's share of `height`.
    float arm_length = 0.7f;                                    ///< m. From the shoulder, at a height of 1.7.
    bool scale_with_proportions = true;                         ///< Mass, strength, speed and jumps follow `height`.
    HandSettings left_hand{};                                   ///< The left hand's shape and buttons.
    HandSettings right_hand{};                                  ///< The right hand's shape and buttons.
    bool follow_head = true;                                    ///< The body follows real steps.
    float max_lean = 0.6f;                                      ///< m. How far the head may be from over the feet.
    bool seated = false;           ///< Calibrates at any head height, for a space with no floor.
    float min_head_height = 0.5f;  ///< m. Calibration refuses a lower head.
    float max_head_height = 2.5f;  ///< m. Calibration refuses a higher head.
    float fast_speed = 8.0f;       ///< m/s. Passing it sends `fast_motion`.
    float gravity = 9.81f;         ///< m/s²
    TagSettings tags{};            ///< Which tags mean what.
    QueryFilter filter{};          ///< What probes, grabs and the logical capsule see.

    // What the player may do
    bool allow_moving = true;
    bool allow_sprinting = true;
    bool allow_turning = true;
    bool allow_jumping = true;
    bool allow_crouching = true;
    bool allow_climbing = true;
    bool allow_swimming = true;

    // Walking and turning
    float walk_speed = 2.4f;                ///< m/s. At full stick.
    float sprint_speed = 3.4f;              ///< m/s. At full stick, sprinting.
    float acceleration = 8.0f;              ///< m/s². Toward the stick's speed.
    float braking = 10.0f;                  ///< m/s². Toward a lower speed.
    float air_control = 0.25f;              ///< The share of `acceleration` that works off the ground.
    float crouch_speed_scale = 0.2f;        ///< The share of speed left in the lowest crouch.
    float logical_crouch_speed = 1.0f;      ///< m/s. Crouched, in logical mode.
    bool logical_auto_sprint = false;       ///< In logical mode, full stick becomes a sprint.
    float auto_sprint_delay = 1.0f;         ///< s. At full stick before it does.
    float step_height = 0.3f;               ///< m. The highest step that is walked up.
    float max_walkable_slope = 55.0f;       ///< Degrees. Steeper ground cannot be walked up.
    float max_standable_slope = 45.0f;      ///< Degrees. On steeper ground an idle body slides.
    TurnMode turn_mode = TurnMode::smooth;  ///< How the stick turns.
    float turn_speed = 120.0f;              ///< Degrees/s. Of a smooth turn.
    float snap_angle = 45.0f;               ///< Degrees. Of one snap.
    float scripted_turn_time = 0.3f;        ///< s. For `Commands::turn`.

    // Crouching
    CrouchLevels levels{};                      ///< The postures, which are scaled to `height`.
    float crouch_speed = 1.5f;                  ///< m/s. At full stick.
    float crouch_dead_zone = 0.15f;             ///< Less stick than this does not crouch.
    float tiptoe_input_threshold = 0.2f;        ///< Less stick than this does not rise.
    float tiptoe_max_offset = 0.15f;            ///< m. The most that tiptoes add.
    float tiptoe_threshold = 0.03f;             ///< m. Above standing by this much is tiptoeing.
    Easing crouch_curve = Easing::sine_in_out;  ///< For `Commands::crouch_to`.
    float crouch_interpolation_speed = 2.5f;    ///< 1/s. The share of that curve run in a second.

    // Jumping
    JumpType jump_type = JumpType::physical;          ///< In physical mode: by the legs, or by a kick.
    float jump_scale = 1.0f;                          ///< Multiplies the height of every type of jump.
    float jump_impulse = 240.0f;                      ///< N s. Of an impulse jump.
    float jump_reset_delay = 0.55f;                   ///< s. From one impulse or logical jump to the next.
    bool crouch_before_jump = false;                  ///< An impulse jump dips first.
    float crouch_before_jump_amount = 0.3f;           ///< That dip, as a crouch fraction.
    float jump_crouch_amount = 0.18f;                 ///< The dip of a physical jump, as a crouch fraction.
    float jump_extension_multiplier = 0.8f;           ///< How hard the legs push.
    float min_jump_crouch_time = 0.25f;               ///< s. An earlier release waits for this.
    float logical_jump_speed = 3.2f;                  ///< m/s. In logical mode.
    bool crouch_in_air = false;                       ///< The legs tuck during a jump.
    CrouchLevel air_crouch_level = CrouchLevel::max;  ///< How far they tuck.
    Easing air_crouch_curve = Easing::sine_in_out;    ///< How they get there.
    float landing_threshold = 2.0f;                   ///< m/s. A softer landing sends no event.
    bool crouch_landing = false;                      ///< A landing crouches in proportion to its speed.

    // Hands
    float hand_force = 900.0f;                ///< N. Of an arm that holds something, along each axis.
    float hand_torque = 60.0f;                ///< N m. Of a wrist.
    bool ghost_hands = false;                 ///< Asks the game to draw the controllers' own poses too.
    bool strength_switch = true;              ///< An arm softens while its load presses on something.
    float hand_separation_limit = 0.6f;       ///< m. An empty hand caught this far away comes back.
    float grab_reach = 0.1f;                  ///< m. From the middle of the hand.
    float auto_release_threshold = 0.6f;      ///< m. A hand this far from its controller lets go.
    float pull_range = 5.0f;                  ///< m. For objects tagged to be pulled.
    float force_grab_distance = 0.4f;         ///< m. A pulled object is caught from here.
    float hard_threshold = 4.0f;              ///< m/s. A faster contact is hard.
    float contact_reset = 0.03f;              ///< s. Apart for this long, a contact has ended.
    float hard_reset = 0.05f;                 ///< s. Calm for this long, it can be hard again.
    std::uint64_t tracked_parts = 0b1111110;  ///< Bit n sends contact events for `Part` n.

    // Climbing and swimming
    float climb_strength = 1.0f;             ///< 0 climbs with the full weight, 1 with the least.
    float climb_release_scale = 2.0f;        ///< Multiplies `auto_release_threshold` on a hold.
    float max_climb_speed = 2.5f;            ///< m/s. The arms move the body no faster.
    bool climb_crouch = true;                ///< The legs tuck at a ledge.
    float climb_crouch_head_offset = -0.1f;  ///< m. They do once hand minus head height falls to this.
    bool two_handed_climb_crouch = true;     ///< That takes both hands.
    bool always_climb_crouch = false;        ///< They tuck for all of a climb on what is tagged for it.
    float swim_damping = 2.0f;               ///< 1/s. Of the body's velocity in water.
    float swim_strength = 9.0f;              ///< The gain of a stroke.

    // Teleporting
    MovementMode movement_mode = MovementMode::walk;    ///< How the player gets about.
    Side teleport_only_hand = Side::left;               ///< Aims with its stick pushed up, in teleport mode.
    Side teleport_both_hand = Side::right;              ///< Aims with its stick pressed, in both mode.
    float tap_time = 0.25f;                             ///< s. In both mode, a shorter press slows time instead.
    float arc_speed = 6.5f;                             ///< m/s. Of the thrown arc.
    float arc_radius = 0.036f;                          ///< m. Its thickness.
    bool use_navigation = false;                        ///< Only ground with the teleport tag is a target.
    float teleport_height_offset = 0.0f;                ///< m. Added to the target's height.
    TeleportMode teleport_mode = TeleportMode::smooth;  ///< Glides there, or takes one step.
    float teleport_time = 0.2f;                         ///< s. Of the glide.
    bool stop_on_arrival = true;                        ///< Clears all velocity.
    bool use_mass_limit = false;                        ///< Heavy objects are left behind.
    float max_teleport_mass = 30.0f;                    ///< kg. The heaviest that comes along.
    bool apply_rotation = false;                        ///< Obeys `TeleportCommand::yaw`.
    bool teleport_debug = false;                        ///< Publishes the shape that needs room.

    // Comfort and time
    bool vignette = true;                 ///< Narrows the view while the body moves by itself.
    float max_opacity = 1.0f;             ///< Of the vignette.
    float speed_threshold = 0.1f;         ///< m/s. It shows above this speed.
    float show_time = 0.1f;               ///< s. To fade in.
    float hide_time = 0.1f;               ///< s. To fade out.
    bool vignette_ease = false;           ///< Eases the fade.
    bool slow_motion = true;              ///< The player may slow time.
    float step_factor = 0.5f;             ///< Each press multiplies the time scale by this.
    float min_time_scale = 0.125f;        ///< Presses go no lower.
    float press_threshold = 0.5f;         ///< s. A press after this long, in real time, restores time.
    Vec3 menu_offset{0.0f, 0.0f, -1.0f};  ///< m. From the head, in the direction that it faces.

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
