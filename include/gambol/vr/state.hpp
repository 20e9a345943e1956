#pragma once

// All that the body's next step depends on, and all that a game reads to draw it. In each struct the fields that are
// of use to a game come first.

#include <gambol/character/state.hpp>
#include <gambol/vr/objects.hpp>
#include <gambol/vr/settings.hpp>

namespace gambol::vr {

enum class Activity : std::uint8_t { standing, walking, sprinting, crouching, tiptoeing, jumping, climbing, swimming };
enum class JumpStage : std::uint8_t { none, jump_crouch, jumping, in_air, landing };
enum class FingerPose : std::uint8_t { idle, open, grasping, grabbed, loose };

struct Flags {
    bool moving = false;
    bool sprinting = false;
    bool turning = false;
    bool jumping = false;
    bool crouching = false;
    bool stick_crouching = false;
    bool tiptoeing = false;
    bool climbing = false;
    bool climb_crouching = false;
    bool swimming = false;
    bool fast = false;
};

/// What a hand holds.
struct Hold {
    BodyId body{};                 ///< Null in an empty hand.
    std::int32_t grab_point = -1;  ///< An index into the object's grab points, or -1.
    bool loose = false;
    bool anchored = false;  ///< The body is fixed or kinematic, so pulling on it climbs.
    Vec2 stick{};           ///< The axes that the grab point captures.
    Frame frame{};          ///< Of the hand, in the body's frame.

    Tags tags = 0;
    bool mounted = false;
    float mass = 0.0f;  ///< kg
    Vec3 low{};         ///< m. This and the next are corners of the box around the body, in its frame.
    Vec3 high{};
    Vec3 throw_velocity{};   ///< m/s: the body's fastest of the last moments.
    float throw_age = 0.0f;  ///< s since then.
};

struct Fingers {
    FingerPose pose = FingerPose::idle;
    float thumb = 0.0f;  ///< 0 is straight and 1 is curled, as are the next two.
    float index = 0.0f;
    float others = 0.0f;
};

struct HandState {
    Pose pose{};      ///< Simulated.
    Pose ghost{};     ///< The controller's own pose, in world space.
    Vec3 velocity{};  ///< m/s
    Vec3 force{};     ///< N, that the arm puts on the hand.
    Hold hold{};
    Fingers fingers{};
    BodyId pulling{};  ///< What is flying to it.
    bool tracked = true;

    Frame controller{};        ///< The last good pose: play-space axes, from the head.
    Vec3 aim{};                ///< m, world axes, from the head to where the arm takes the hand.
    Vec3 slack{};              ///< m, from the controller to `aim`. It hides a jump in tracking, and fades.
    Vec3 stroke{};             ///< m/s of the controller from the head, in world axes and real time.
    Frame target{};            ///< From the torso: where the arm was last to take the hand.
    Vec3 obstacle{};           ///< The normal of the scenery that the hand or its load is pressing on, or zero.
    float caught_time = 0.0f;  ///< s
    bool gripping = false;     ///< The grip is down, as is the trigger in the next.
    bool pinching = false;
};

struct Calibration {
    float offset = 0.0f;  ///< m, added to the real height of the head.
    bool pending = true;  ///< It is taken from the next good pose.
    bool worn = true;
};

struct HeadState {
    Frame tracked{};  ///< The last good pose, in the play space.
    bool valid = true;
    float height_slack = 0.0f;  ///< m. It hides a jump in tracking, and fades.
    Vec3 lean{};                ///< m, level, world axes: from over the feet to the head.
    Vec3 target{};              ///< m, from the torso: what the neck's motors were last given.
};

/// The ground, or in the air the last that there was.
struct Floor {
    bool grounded = false;
    BodyId body{};
    Position point{};
    Vec3 normal = unit_y;
    Surface surface{};
    float angle = 0.0f;  ///< Degrees from level.
    bool uphill = false;
    Vec3 travel_direction{};  ///< Unit length, along the ground; zero at rest.
    Vec3 velocity{};          ///< m/s, of the ground under the feet.

    float turn_rate = 0.0f;       ///< rad/s about +Y.
    bool uneven = false;          ///< The sphere is on an edge, or on a body too light to bear it steadily.
    bool touching = false;        ///< `grounded` outlasts this by a moment.
    float air_time = 0.0f;        ///< s since then.
    float fall_speed = 0.0f;      ///< m/s, in the last step in the air.
    float reported_angle = 0.0f;  ///< Degrees, in the last `slope_changed`.
};

/// On steps and over clutter the sphere is lifted clear, and a planted foot bears the body along a smooth line.
struct Stride {
    bool active = false;
    float rise_speed = 0.0f;  ///< m/s, of that line.
};

struct WalkState {
    Vec3 wish{};                   ///< m/s over the ground, that the stick asks for.
    Vec3 command{};                ///< m/s over the ground, that the stick has built up.
    Vec3 follow{};                 ///< m/s at which the feet catch up with real steps.
    Vec3 asked{};                  ///< m/s: all that the feet were last asked for.
    Vec3 owed{};                   ///< m that they were asked for and have not made.
    Vec3 feet_velocity{};          ///< m/s
    FixedVector<Vec3, 4> walls{};  ///< The level normals of the scenery that the body touches.
    bool sprint_latched = false;
    float full_stick_time = 0.0f;  ///< s
    Stride stride{};
};

struct TurnState {
    bool snap_ready = true;
    float scripted_angle = 0.0f;     ///< Radians.
    float scripted_progress = 1.0f;  ///< 0..1
};

enum class CrouchDriver : std::uint8_t { none, stick, settling, curve, rate };

/// Heights are in metres above the feet.
struct CrouchState {
    float height = 0.0f;                        ///< That the eyes are taken to.
    float fraction = 0.0f;                      ///< 0 standing and 1 at the lowest level.
    CrouchLevel level = CrouchLevel::standing;  ///< The nearest.
    bool head_blocked = false;

    CrouchDriver driver = CrouchDriver::none;
    float stance = 0.0f;  ///< The height that the stick or the game has chosen.
    float from = 0.0f;    ///< This and the next three belong to the driver.
    float to = 0.0f;
    float progress = 0.0f;
    float rate = 0.0f;
    float duck = 0.0f;        ///< m lower still, for a jump, a ledge or a ceiling.
    float duck_speed = 0.0f;  ///< m/s
    float chosen = 0.0f;      ///< `stance` with the player's real crouch.
    float body = 0.0f;        ///< It follows `chosen` as fast as the legs can; the neck makes up the rest.
    float body_speed = 0.0f;  ///< m/s
    Vec3 hips{};              ///< m, from the torso: what the pelvis's motors were last given.
};

struct JumpState {
    JumpStage stage = JumpStage::none;

    float time = 0.0f;         ///< s in this stage.
    float cooldown = 0.0f;     ///< s
    float speed = 0.0f;        ///< m/s that the leg is to give the body.
    float floor_speed = 0.0f;  ///< m/s at which the floor was rising as it began to.
    float force = 0.0f;        ///< N that it may use.
    float landing_dip = 0.0f;  ///< m
};

struct WaterState {
    BodyId zone{};                   ///< The water that the body is in.
    bool underwater_effect = false;  ///< The game should show it now, as it should the next.
    bool colour_overlay = false;
    WaterLook look{};

    bool wants_to_swim = false;  ///< By the water, or by `Commands::swim`.
};

/// The result of a search for somewhere to teleport to.
struct Arc {
    FixedVector<Position, 48> points{};  ///< From the hand. The last is `target`.
    Position target{};
    Vec3 normal = unit_y;
    BodyId body{};  ///< What it ends on, if anything.
    bool valid = false;
};

struct TeleportState {
    bool aiming = false;
    Side hand = Side::left;
    Arc arc{};                           ///< While aiming.
    float area_radius = 0.0f;            ///< m, of the ground that the body will take up.
    std::optional<Capsule> clearance{};  ///< With `teleport_debug`: what needs room, from the target.
    bool gliding = false;

    Position from{};          ///< Where the feet began the glide.
    Position to{};            ///< Where they end it.
    float progress = 0.0f;    ///< 0..1
    Vec3 velocity{};          ///< m/s, to go on with after arrival.
    float press_time = 0.0f;  ///< Real seconds for which the button has been down.
};

struct ComfortState {
    float vignette = 0.0f;  ///< Its opacity.
    bool ghost_hands = false;
    bool menu_open = false;
    Pose menu{};  ///< Its face is toward +Z.

    float vignette_progress = 0.0f;
    float since_slow_press = 0.0f;  ///< Real seconds.
    Frame menu_frame{};             ///< In the play space.
};

struct TrackedContact {
    Part part = Part::object;
    BodyId object{};
    BodyId other{};
    float apart_time = 0.0f;  ///< s
    float calm_time = 0.0f;   ///< s since it was last hard.
    bool hard = false;
};

/// Something let go of, which passes through the body until the two are apart.
struct Passing {
    BodyId body{};
    float apart_time = 0.0f;  ///< s
};

struct State {
    Position feet{};    ///< m, world space: the lowest point of the sphere or the capsule.
    Vec3 velocity{};    ///< m/s, of the torso or the capsule.
    Pose head{};        ///< Simulated: the view.
    Pose play_space{};  ///< Takes tracked poses into the world. Use it with newer poses to draw at display rate.
    float yaw = 0.0f;   ///< Radians about +Y, of the play space.
    float time_scale = 1.0f;
    float mass = 0.0f;                       ///< kg, now.
    Activity activity = Activity::standing;  ///< The latest begun of those that are going on.
    Flags flags{};
    PerHand<HandState> hands{};
    Floor floor{};
    CrouchState crouch{};
    JumpState jump{};
    WaterState water{};
    TeleportState teleport{};
    ComfortState comfort{};

    Position pelvis{};
    Calibration calibration{};
    HeadState neck{};
    WalkState walk{};
    TurnState turn{};
    character::State capsule{};             ///< In logical mode.
    FixedVector<Activity, 8> activities{};  ///< Those going on, oldest first.
    FixedVector<TrackedContact, 24> contacts{};
    FixedVector<Passing, 6> passing{};
    Controls last_controls{};
    Flags reported_flags{};
    bool started = false;
};

[[nodiscard]] Names choice_names(Activity activity);
[[nodiscard]] Names choice_names(JumpStage stage);
[[nodiscard]] Names choice_names(FingerPose pose);
[[nodiscard]] Names choice_names(CrouchDriver driver);
void visit_fields(Flags& flags, FieldVisitor& field);
void visit_fields(Hold& hold, FieldVisitor& field);
void visit_fields(Fingers& fingers, FieldVisitor& field);
void visit_fields(HandState& hand, FieldVisitor& field);
void visit_fields(Calibration& calibration, FieldVisitor& field);
void visit_fields(HeadState& head, FieldVisitor& field);
void visit_fields(Floor& floor, FieldVisitor& field);
void visit_fields(Stride& stride, FieldVisitor& field);
void visit_fields(WalkState& walk, FieldVisitor& field);
void visit_fields(TurnState& turn, FieldVisitor& field);
void visit_fields(CrouchState& crouch, FieldVisitor& field);
void visit_fields(JumpState& jump, FieldVisitor& field);
void visit_fields(WaterState& water, FieldVisitor& field);
void visit_fields(Arc& arc, FieldVisitor& field);
void visit_fields(TeleportState& teleport, FieldVisitor& field);
void visit_fields(ComfortState& comfort, FieldVisitor& field);
void visit_fields(TrackedContact& contact, FieldVisitor& field);
void visit_fields(Passing& passing, FieldVisitor& field);
void visit_fields(State& state, FieldVisitor& field);

/// m, of the view above the feet.
[[nodiscard]] constexpr float eye_height(const State& state) { return (state.head.position - state.feet).y; }

/// m/s, relative to the ground that it stands on.
[[nodiscard]] constexpr Vec3 own_velocity(const State& state) {
    return state.floor.grounded ? state.velocity - state.floor.velocity : state.velocity;
}

/// m/s; zero unless swimming. `normalized` gives the direction.
[[nodiscard]] constexpr Vec3 swim_velocity(const State& state) {
    return state.flags.swimming ? state.velocity : Vec3{};
}

/// Which hands hold `body`.
[[nodiscard]] constexpr PerHand<bool> holders(const State& state, BodyId body) {
    return {body && state.hands.left.hold.body == body, body && state.hands.right.hold.body == body};
}

}  // namespace gambol::vr
