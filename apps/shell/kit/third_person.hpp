#pragma once

#include <gambol/camera/aim.hpp>
#include <gambol/camera/lock_on.hpp>
#include <gambol/character/character.hpp>

#include "shell/game.hpp"
#include "shell/kit/controls.hpp"

namespace gambol::app {

/// The actions "move", "look", "zoom", "jump", "sprint" and "crouch", in the context "on_foot". A game adds its own.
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
    /// Looks the way that `other` does, from as far.
    void take_view_of(const ThirdPerson& other);
    /// Whites the view out for a moment, so that a respawn does not read as a glitch.
    void flash() { flash_ = 1.0f; }
    /// Call it from `Game::update`.
    void update(const Devices& devices, float dt);
    /// Turns the camera by `angle` (rad, to the right) in the next `follow`, beside what the player asks for.
    void swing(float angle) { turn_.x += angle; }
    /// Once a step. It steps the mapper, so read the game's own actions after it.
    [[nodiscard]] character::Input read(const character::State& state, float dt);
    /// Call it from `Game::follow`. `feet` is where the body is drawn.
    void follow(const character::State& state, const Position& feet, const World& world, const FrameInfo& frame,
                float dt);

    /// Tinted while the camera is under water.
    [[nodiscard]] const View& view() const { return view_; }
    /// The view as the library gives it, for aiming and for a director.
    [[nodiscard]] const camera::Shot& shot() const { return shot_; }
    /// For `Figure::draw`: it falls as the camera is pressed against the body.
    [[nodiscard]] float body_opacity() const { return shot_.target_opacity; }
    /// Call it after `follow`, when another camera has the picture.
    void set_body_opacity(float opacity) { shot_.target_opacity = opacity; }
    [[nodiscard]] const camera::OrbitState& orbit() const { return orbit_; }
    /// Degrees, to the left.
    [[nodiscard]] float yaw() const { return degrees(to_euler(orbit_.heading).y); }
    /// The game's own, and then "camera" and "look".
    [[nodiscard]] std::vector<Tunable> tunables(std::vector<Tunable> own = {});

    /// For an autopilot: pushes the left stick to go along `move` (world axes, length 0..1).
    void steer(Vec3 move, Hands& hands) const;
    /// For an autopilot: pushes the right stick to bring the view round to `direction` and `pitch` (rad).
    void look_along(Vec3 direction, float pitch, Hands& hands) const;

    input::Mapper mapper;
    camera::OrbitSettings camera;
    LookSettings look;
    QueryFilter filter;  ///< What blocks the camera.

    // What a game may ask of the next `follow`. The view blends to each.
    bool aiming = false;  ///< Over the shoulder, with `aim_camera`. It overrules `lock`.
    bool other_shoulder = false;
    std::optional<Position> lock;  ///< Something to keep in view with the player, where it is drawn.
    camera::OrbitSettings aim_camera = camera::aim_preset();

private:
    camera::OrbitState orbit_;
    camera::Shot shot_;
    View view_;
    Vec2 turn_;             ///< rad that the camera has yet to make.
    float flash_ = 0.0f;    ///< 0..1
    float zoom_ = 1.0f;     ///< Multiplies the camera's distance.
    float tallest_ = 0.0f;  ///< m
};

}  // namespace gambol::app
