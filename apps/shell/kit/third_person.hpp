#pragma once

#include <gambol/camera/aim.hpp>
#include <gambol/camera/lock_on.hpp>
#include <gambol/character/character.hpp>

#include "shell/game.hpp"
#include "shell/kit/controls.hpp"

namespace gambol::app {

/// Returns bindings for "move", "look", "zoom", "jump", "sprint" and "crouch", in the context "on_foot". A game adds
/// its own actions to them.
[[nodiscard]] input::InputMap player_bindings();
/// Lists the bindings above for `GameEntry::controls`.
inline constexpr const char* player_controls =
    "Move\t{move}\nLook\t{look}\nJump, swim up\t{jump}\nSprint\t{sprint}\nCrouch, dive\t{crouch}\nZoom\t{zoom}\n";

/// An orbit camera, and the player's controls turned into a character's input relative to that camera.
class ThirdPerson {
public:
    explicit ThirdPerson(input::InputMap bindings = player_bindings());

    /// Puts the camera behind a body that stands at `pose`.
    void reset(const Pose& pose, float pitch = -0.22f);
    /// Copies the camera's direction and zoom from `other`.
    void take_view_of(const ThirdPerson& other);
    /// Flashes the view white for a moment, so that a respawn does not look like a glitch.
    void flash() { flash_ = 1.0f; }
    /// Call it from `Game::update`.
    void update(const Devices& devices, float dt);
    /// Turns the camera to the right by `angle` (rad) in the next `follow`, in addition to the player's input.
    void swing(float angle) { turn_.x += angle; }
    /// Call it once a step. It steps the mapper, so read the game's own actions after it.
    [[nodiscard]] character::Input read(const character::State& state, float dt);
    /// Call it from `Game::follow`. `feet` is where the body is drawn.
    void follow(const character::State& state, const Position& feet, const World& world, const FrameInfo& frame,
                float dt);

    /// The view is tinted while the camera is under water.
    [[nodiscard]] const View& view() const { return view_; }
    /// The view as the library gives it, for aiming and for a director.
    [[nodiscard]] const camera::Shot& shot() const { return shot_; }
    /// Returns the opacity for `Figure::draw`, which falls as the camera nears the body.
    [[nodiscard]] float body_opacity() const { return shot_.target_opacity; }
    /// Call it after `follow` when another camera is live.
    void set_body_opacity(float opacity) { shot_.target_opacity = opacity; }
    [[nodiscard]] const camera::OrbitState& orbit() const { return orbit_; }
    /// Returns the camera's heading in degrees, which grows to the left.
    [[nodiscard]] float yaw() const { return degrees(to_euler(orbit_.heading).y); }
    /// Returns the game's `own` tunables, followed by "camera" and "look".
    [[nodiscard]] std::vector<Tunable> tunables(std::vector<Tunable> own = {});

    /// For an autopilot: pushes the left stick to go along `move` (world axes, length 0..1).
    void steer(Vec3 move, VirtualInput& virtual_input) const;
    /// For an autopilot: pushes the right stick to bring the view round to `direction` and `pitch` (rad).
    void look_along(Vec3 direction, float pitch, VirtualInput& virtual_input) const;

    input::Mapper mapper;
    camera::OrbitSettings camera;
    LookSettings look;
    QueryFilter filter;  ///< What blocks the camera.

    // A game can set these for the next `follow`, and the view blends to each change.
    bool aiming = false;  ///< Aims over the shoulder, with `aim_camera`. It overrides `lock`.
    bool other_shoulder = false;
    std::optional<Position> lock;  ///< The drawn position of a target to keep in view with the player.
    camera::OrbitSettings aim_camera = camera::aim_preset();

private:
    camera::OrbitState orbit_;
    camera::Shot shot_;
    View view_;
    Vec2 turn_;             ///< The turn (rad) that the next `follow` applies.
    float flash_ = 0.0f;    ///< 0..1
    float zoom_ = 1.0f;     ///< Multiplies the camera's distance.
    float tallest_ = 0.0f;  ///< m
};

}  // namespace gambol::app
