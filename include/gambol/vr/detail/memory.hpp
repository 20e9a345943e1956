#pragma once

// What each part of a VR player remembers for its own use. It is in a header only so that `State` copies as a plain
// struct. It is no part of the API, and changes freely; src/vr/stored_names.cpp keeps old snapshots opening.
// Vectors are in world axes unless they say otherwise.

#include <gambol/character/state.hpp>
#include <gambol/vr/settings.hpp>

namespace gambol::vr {
enum class Activity : std::uint8_t;
}

namespace gambol::vr::detail {

// Tracking

/// One explanation of how many frames each move of the untimed poses took.
struct FrameHypothesis {
    float cost = 0.0f;  ///< Lower is likelier.
    float frames_per_tick = 1.0f;
    float trend = 0.0f;  ///< The relative change in speed that it expects of the next move.
    float phase = 0.5f;  ///< Frames that have arrived ahead of the ticks; 0..1.
};

using FrameHypotheses = std::array<FrameHypothesis, 3>;
/// m, for the head and each hand, in the play space.
using DevicePoints = std::array<Vec3, 3>;

/// What has been inferred of the timing of poses that come with no time.
struct FramePacing {
    float moves_until_even = 0.0f;  ///< Above 0 while poses have lately been seen to repeat or to skip frames.
    DevicePoints points{};
    DevicePoints last_move{};
    std::optional<float> last_change{};  ///< The relative change in length from the move before that one.
    float waited_ticks = 0.0f;           ///< Since the poses last changed.
    float counted_ticks = 0.0f;          ///< That the frame rate has been averaged over.
    float backlog = 0.0f;                ///< Ticks by which playback is behind the newest poses.
    FrameHypotheses hypotheses{};
};

/// Plays the poses back at the rate of the ticks.
struct Playback {
    std::optional<double> time{};  ///< s, on the poses' own clock, that the last tick stood for.
    double newest = 0.0;           ///< s, of the newest poses that it was given.
    bool behind = false;
    TrackedPose head{};  ///< As of `time`, as are the hands.
    PerHand<TrackedPose> hands{};
    FramePacing pacing{};
};

struct Calibration {
    float offset = 0.0f;  ///< m, added to the real height of the head.
    bool pending = true;  ///< It is taken from the next good pose.
    bool worn = true;
};

struct TrackingMemory {
    Playback playback{};
    Calibration calibration{};
    Frame head{};  ///< The last good pose, in the play space.
    bool head_valid = true;
    float height_slack = 0.0f;     ///< m. It hides a jump in tracking, and fades.
    PerHand<Frame> controllers{};  ///< The last good poses: play-space axes, from the head.
    PerHand<Vec3> strokes{};       ///< m/s of each controller from the head, in play-space axes and real time.
};

// Hands

struct HoldMemory {
    Tags tags = 0;
    Vec3 low{};                      ///< m: the lowest corner of the held body's bounding box, in its frame.
    Vec3 high{};                     ///< m: the highest corner of that box.
    Vec3 throw_velocity{};           ///< m/s: the held body's peak velocity in the last few ticks.
    float throw_age = 0.0f;          ///< s since that peak.
    std::optional<Frame> slipped{};  ///< Of the hand in the body's frame, where that is not `Hold::frame`.
};

struct HandMemory {
    Vec3 aim{};                ///< m, from the head to where the arm takes the hand.
    Quat wrist{};              ///< How the arm is to turn it.
    Vec3 slack{};              ///< m, from the controller to `aim`. It hides a jump in tracking, and fades.
    Vec3 obstacle{};           ///< The normal of the scenery that the hand or its load is pressing on, or zero.
    float caught_time = 0.0f;  ///< s
    bool gripping = false;     ///< The grip is pressed.
    bool pinching = false;     ///< The trigger is pressed.
    BodyId struck{};           ///< The dynamic body that the hand or its load met in the last tick of slow motion.
};

/// Something let go of, which passes through the body until the two are apart.
struct Passing {
    BodyId body{};
    float apart_time = 0.0f;  ///< s
};

// Legs

/// The level normals of the scenery that the body touches.
using Walls = FixedVector<Vec3, 4>;

struct WalkMemory {
    Vec3 lean{};              ///< m, level: from over the feet to the head.
    Vec3 desired_velocity{};  ///< m/s over the ground, that the stick asks for.
    Vec3 command{};           ///< m/s over the ground, that the stick has built up.
    Vec3 follow{};            ///< m/s at which the feet catch up with real steps.
    Vec3 target_velocity{};   ///< m/s: the feet's target, which includes real steps and pushes off walls.
    Walls walls{};
    bool moving = false;
    bool sprinting = false;
    float full_stick_time = 0.0f;  ///< s
};

enum class CrouchDriver : std::uint8_t { none, stick, settling, curve, rate };

/// Heights are in metres above the feet.
struct CrouchMemory {
    CrouchDriver driver = CrouchDriver::none;
    float stance = 0.0f;  ///< The height that the stick or the game has chosen.
    // The driver moves the stance between these two heights, along a curve or at a rate.
    float from = 0.0f;
    float to = 0.0f;
    float progress = 0.0f;
    float rate = 0.0f;
    float duck = 0.0f;        ///< m lower still, for a jump, a ledge or a ceiling.
    float duck_speed = 0.0f;  ///< m/s
    float chosen = 0.0f;      ///< `stance` with the player's real crouch.
    float body = 0.0f;        ///< It follows `chosen` as fast as the legs can; the neck makes up the rest.
    float body_speed = 0.0f;  ///< m/s
    bool crouching = false;
    bool by_stick = false;
    bool tiptoeing = false;
    bool tucked = false;  ///< For a climb.
};

struct JumpMemory {
    float time = 0.0f;         ///< s in this stage.
    float cooldown = 0.0f;     ///< s
    float speed = 0.0f;        ///< m/s that the leg is to give the body.
    float floor_speed = 0.0f;  ///< m/s at which the floor was rising as it began to.
    float force = 0.0f;        ///< N that it may use.
    float landing_dip = 0.0f;  ///< m
};

// Water, teleports and comfort

struct WaterMemory {
    bool wants_to_swim = false;  ///< By the water, or by `Commands::swim`.
    bool swimming = false;
};

struct TeleportMemory {
    Position from{};          ///< Where the feet began the glide.
    Position to{};            ///< Where they end it.
    float progress = 0.0f;    ///< 0..1
    Vec3 velocity{};          ///< m/s, to go on with after arrival.
    float press_time = 0.0f;  ///< Real seconds for which the button has been down.
};

struct ComfortMemory {
    float vignette_progress = 0.0f;
    float since_slow_press = 0.0f;  ///< Real seconds.
    bool turning = false;
    bool snap_ready = true;
    float scripted_angle = 0.0f;     ///< Radians.
    float scripted_progress = 1.0f;  ///< 0..1
};

// Locomotion

struct FloorMemory {
    float turn_rate = 0.0f;       ///< rad/s about the up direction.
    bool uneven = false;          ///< The sphere is on an edge, or on a body too light to bear it steadily.
    bool touching = false;        ///< `Floor::grounded` outlasts this by the coyote time.
    float air_time = 0.0f;        ///< s since then.
    float fall_speed = 0.0f;      ///< m/s, in the last step in the air.
    float reported_angle = 0.0f;  ///< Degrees, in the last `slope_changed`.
    float load = 0.0f;            ///< N of the body's weight that a dynamic floor has been given.
};

/// On steps and over clutter the sphere is lifted clear, and a planted foot bears the body along a smooth line.
struct Stride {
    bool active = false;
    float rise_speed = 0.0f;  ///< m/s, of that line.
};

struct RigMemory {
    Vec3 neck{};  ///< m from the torso: the last target of the neck's motors. `hips` and `arms` hold theirs.
    Vec3 hips{};
    PerHand<Frame> arms{};
    Vec3 slip_error{};  ///< m by which the feet have slipped behind their target.
    Stride stride{};
};

// Events

struct TrackedContact {
    Part part = Part::object;
    BodyId object{};
    BodyId other{};
    float apart_time = 0.0f;  ///< s
    float calm_time = 0.0f;   ///< s since it was last hard.
    bool hard = false;
};

using TrackedContacts = FixedVector<TrackedContact, 24>;
/// The activities in progress, oldest first.
using Activities = FixedVector<Activity, 8>;

/// The state of the parts that have no public state.
struct PlayerMemory {
    TrackingMemory tracking{};
    RigMemory rig{};
    character::State capsule{};
    TrackedContacts contacts{};
    Activities activities{};
    Controls last_controls{};
    Quat spawn_upright{};
    bool started = false;
};

}  // namespace gambol::vr::detail
