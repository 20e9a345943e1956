#pragma once

// All that the body's next step depends on, and all that a game reads to draw it. Members of a type in `detail` are the
// library's own.

#include <gambol/vr/detail/memory.hpp>
#include <gambol/vr/objects.hpp>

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
    bool loose = false;            ///< The body slides through the hand.
    bool anchored = false;         ///< The body is fixed or kinematic, so pulling on it climbs.
    Vec2 stick{};                  ///< The axes that the grab point captures.
    Frame frame{};                 ///< The hand's pose in the held body's frame.
    bool mounted = false;          ///< The body is on a joint.
    float mass = 0.0f;             ///< kg
    detail::HoldMemory memory{};
};

struct Fingers {
    FingerPose pose = FingerPose::idle;
    float thumb = 0.0f;  ///< 0 is straight and 1 is curled, as are the next two.
    float index = 0.0f;
    float others = 0.0f;
};

struct HandState {
    Pose pose{};      ///< The simulated hand, in world space.
    Pose ghost{};     ///< The controller's own pose, in world space.
    Vec3 velocity{};  ///< m/s
    Vec3 force{};     ///< N, that the arm puts on the hand.
    Hold hold{};
    Fingers fingers{};
    BodyId pulling{};  ///< What is flying to it.
    bool tracked = true;
    detail::HandMemory memory{};
};

struct HandsState : PerHand<HandState> {
    FixedVector<detail::Passing, 6> passing{};
};

/// The ground under the feet. In the air, it is the ground that they last touched.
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
    detail::FloorMemory memory{};
};

/// Where the body is.
struct BodyState {
    Position feet{};       ///< m, world space: the lowest point of the sphere or the capsule.
    Position pelvis{};     ///< m, world space.
    Pose head{};           ///< The simulated head, which is the view.
    Vec3 velocity{};       ///< m/s, of the torso or the capsule.
    Vec3 feet_velocity{};  ///< m/s
    Pose play_space{};     ///< Takes tracked poses into the world. Use it with newer poses to draw at display rate.
    Quat upright{};        ///< Takes +Y to the body's up direction.
    float yaw = 0.0f;      ///< Radians about that direction, from `upright` to the play space.
    float mass = 0.0f;     ///< kg. It is less than usual while the body climbs.
    Floor floor{};
};

struct CrouchState {
    float height = 0.0f;                        ///< m above the feet, that the eyes are taken to.
    float fraction = 0.0f;                      ///< 0 standing and 1 at the lowest level.
    CrouchLevel level = CrouchLevel::standing;  ///< The level that is nearest to `height`.
    bool head_blocked = false;
    detail::CrouchMemory memory{};
};

struct JumpState {
    JumpStage stage = JumpStage::none;
    detail::JumpMemory memory{};
};

/// What the legs are doing.
struct LegsState {
    CrouchState crouch{};
    JumpState jump{};
    detail::WalkMemory walk{};
};

struct WaterState {
    BodyId zone{};                   ///< The water that the body is in.
    bool underwater_effect = false;  ///< The game should show its underwater effect now.
    bool colour_overlay = false;     ///< The game should cover the view with the overlay colour now.
    WaterLook look{};
    detail::WaterMemory memory{};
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
    detail::TeleportMemory memory{};
};

struct ComfortState {
    float vignette = 0.0f;  ///< Its opacity.
    bool ghost_hands = false;
    bool menu_open = false;
    Pose menu{};         ///< Its face is toward +Z.
    Frame menu_frame{};  ///< The same in the play space, to draw at display rate.
    detail::ComfortMemory memory{};
};

struct State : BodyState, LegsState {
    float time_scale = 1.0f;
    Activity activity = Activity::standing;  ///< Of the activities in progress, the one that began last.
    Flags flags{};
    HandsState hands{};
    WaterState water{};
    TeleportState teleport{};
    ComfortState comfort{};
    detail::PlayerMemory memory{};
};

[[nodiscard]] Names choice_names(Activity activity);
[[nodiscard]] Names choice_names(JumpStage stage);
[[nodiscard]] Names choice_names(FingerPose pose);
void visit_fields(Flags& flags, FieldVisitor& field);
void visit_fields(Hold& hold, FieldVisitor& field);
void visit_fields(Fingers& fingers, FieldVisitor& field);
void visit_fields(Floor& floor, FieldVisitor& field);
void visit_fields(JumpState& jump, FieldVisitor& field);
void visit_fields(Arc& arc, FieldVisitor& field);
void visit_fields(TeleportState& teleport, FieldVisitor& field);
void visit_fields(State& state, FieldVisitor& field);

/// m, of the view above the feet.
[[nodiscard]] constexpr float eye_height(const BodyState& body) {
    return dot(body.head.position - body.feet, up_of(body.upright));
}

/// m/s, relative to the ground that it stands on.
[[nodiscard]] constexpr Vec3 own_velocity(const BodyState& body) {
    return body.floor.grounded ? body.velocity - body.floor.velocity : body.velocity;
}

/// Where to draw what a hand carries, so that it stays in that hand drawn at `drawn_hand`, however the game blends or
/// predicts that pose. Empty for an empty hand, and for a hold that is anchored or mounted.
[[nodiscard]] std::optional<Pose> drawn_load(const Hold& hold, const Pose& drawn_hand);

}  // namespace gambol::vr
