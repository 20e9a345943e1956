#pragma once

// What a game gives the body each step: poses, controls and its own commands. No device is known here.

#include <array>
#include <optional>

#include <gambol/vr/dynamics.hpp>

namespace gambol::vr {

enum class Side : std::uint8_t { left, right };

inline constexpr std::array<Side, 2> both_sides{Side::left, Side::right};

/// One value for each hand.
template <class T> struct PerHand {
    T left{};
    T right{};

    [[nodiscard]] constexpr T& operator[](Side side) { return side == Side::left ? left : right; }
    [[nodiscard]] constexpr const T& operator[](Side side) const { return side == Side::left ? left : right; }
};

template <class T> void visit_fields(PerHand<T>& hands, FieldVisitor& field) {
    field({"left"}, hands.left);
    field({"right"}, hands.right);
}

[[nodiscard]] constexpr Side other(Side side) { return side == Side::left ? Side::right : Side::left; }

/// A pose in the play space, whose origin is on the real floor. The head looks, and a hand points, along -Z.
struct TrackedPose {
    Vec3 position{};
    Quat rotation{};
    bool valid = true;  ///< False while tracking is lost. A value that is not finite counts the same.
};

struct Tracking {
    TrackedPose head{{0.0f, 1.7f, 0.0f}};
    PerHand<TrackedPose> hands{{{-0.25f, 1.1f, -0.3f}}, {{0.25f, 1.1f, -0.3f}}};
    bool worn = true;         ///< The headset is on a head. Putting it on calibrates.
    bool recentered = false;  ///< True on the step in which the play space moved. The view stays as it was.
    /// s, on any steady clock: the moment that the poses are for, such as a frame's predicted display time. Give each
    /// tick the newest poses, and they are resampled to the ticks. Without it, their timing is inferred.
    std::optional<double> time{};
};

/// One controller. Every `bool` is true for as long as the control is held.
struct HandControls {
    Vec2 stick{};          ///< X right, Y forward.
    float grip = 0.0f;     ///< 0..1
    float trigger = 0.0f;  ///< 0..1
    bool a = false;
    bool b = false;
    bool stick_press = false;
    bool index_touch = false;
    bool thumb_touch = false;
    bool a_touch = false;
};

/// The body's actions. Fill it through an input map (actions.hpp), with `default_controls`, or directly.
struct Controls {
    Vec2 move{};          ///< X right and Y forward of where the head faces; length 0..1.
    float turn = 0.0f;    ///< -1..1, positive to the right.
    float crouch = 0.0f;  ///< -1..1. Negative crouches; positive rises, and then tiptoes.
    bool jump = false;
    bool sprint = false;  ///< A press lasts until the stick is let go.
    bool calibrate = false;
    bool menu = false;
    bool slow_motion = false;
    PerHand<HandControls> hands{};
};

/// The default layout: the left stick moves and its press sprints; the right stick turns and crouches, and its press
/// slows time; right A jumps; left B opens the menu.
[[nodiscard]] Controls default_controls(const HandControls& left, const HandControls& right);

enum class CrouchLevel : std::uint8_t { tiptoe, standing, slight, medium, deep, max };

/// Crouches at a steady rate until another command or the stick takes over.
struct CrouchRate {
    float rate = 0.0f;  ///< A fraction of `Settings::crouch_speed`. Positive lowers, negative raises and zero holds.
    std::optional<float> until_fraction{};
};

struct TeleportCommand {
    Position feet{};             ///< m, world space. If there is no room, the body goes to a free place nearby.
    std::optional<float> yaw{};  ///< Degrees for the head to face, if `Settings::apply_rotation` is on.
    bool force = false;          ///< Skips the check for room.
};

/// What the game's own code asks for. Each acts once, on the step in which it is given, unless it says otherwise.
struct Commands {
    std::optional<float> turn{};             ///< Degrees to turn smoothly, positive to the left.
    std::optional<CrouchLevel> crouch_to{};  ///< Goes there along the settings' crouch curve.
    std::optional<CrouchRate> crouch_rate{};
    bool cancel_crouch = false;  ///< Stops either of those where it is.
    std::optional<TeleportCommand> teleport{};
    std::optional<Side> aim_teleport{};  ///< Searches from this hand on each step that it is given, and then goes.
    std::optional<bool> swim{};          ///< Starts or stops swimming, until the body next enters or leaves water.
    std::optional<float> time_scale{};   ///< 0.01..4
    Vec3 shove{};                        ///< N s. Moves only a physical body.
    Vec3 launch{};                       ///< m/s added in either mode, as by a game's own jump.
    PerHand<bool> release{};             ///< Makes a hand let go of what it holds.
    bool calibrate = false;
    bool respawn = false;
    bool restart = false;  ///< Respawns, and sends `restart_requested` for the game to reset its level.
};

struct Input {
    Tracking tracking{};
    Controls controls{};
    Commands commands{};
    /// The body turns to stand along this, and falls against it. Without it, up is against the engine's gravity.
    std::optional<Vec3> up{};
};

[[nodiscard]] Names choice_names(Side side);
[[nodiscard]] Names choice_names(CrouchLevel level);
void visit_fields(TrackedPose& pose, FieldVisitor& field);
void visit_fields(Tracking& tracking, FieldVisitor& field);
void visit_fields(HandControls& controls, FieldVisitor& field);
void visit_fields(Controls& controls, FieldVisitor& field);
void visit_fields(CrouchRate& rate, FieldVisitor& field);
void visit_fields(TeleportCommand& command, FieldVisitor& field);
void visit_fields(Commands& commands, FieldVisitor& field);
void visit_fields(Input& input, FieldVisitor& field);

}  // namespace gambol::vr
