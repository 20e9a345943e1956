#pragma once

#include <array>
#include <optional>
#include <vector>

#include <gambol/input/mapper.hpp>

#include "shell/hud.hpp"

namespace gambol::app {

using input::Control;

inline constexpr int max_gamepads = 4;
inline constexpr int any_gamepad = -1;

/// Assigns a gamepad to one player of a split screen. The keyboard is divided between the players by their bindings.
struct Seat {
    int gamepad = any_gamepad;  ///< Gamepads take the lowest free number, from 0, when they are plugged in.
};

/// The poses of a headset and its controllers in the play space. Each is empty while it is not tracked.
struct TrackedPoses {
    std::optional<Pose> head{};
    std::optional<Pose> left_hand{};
    std::optional<Pose> right_hand{};
    /// The display time that these poses were predicted for, in seconds on the headset's clock.
    std::optional<double> time{};
};

/// The state of the player's input devices over one frame or one step: their current values, and the changes in that
/// interval.
class Devices {
public:
    struct Change {
        Control control = Control::none;
        Vec2 value{};
        Vec2 before{};
        int gamepad = 0;
    };

    Vec2 pointer{};                    ///< The mouse, in HUD units.
    Vec2 screen{1280.0f, hud_height};  ///< The HUD's size.
    int gamepads = 0;                  ///< The number of gamepads that are plugged in.
    TrackedPoses tracked{};

    /// Takes the strongest value among the gamepads. A relative control gives its movement over the interval.
    [[nodiscard]] Vec2 value(Control control, int gamepad = any_gamepad) const;
    [[nodiscard]] bool down(Control control) const { return value(control).x > 0.5f; }
    /// Whether the control went down during the interval, however briefly.
    [[nodiscard]] bool pressed(Control control) const;
    [[nodiscard]] bool released(Control control) const;
    [[nodiscard]] const std::vector<Change>& changes() const { return changes_; }
    /// Passes the changes to `mapper`, in order. With `any_gamepad`, each control takes the strongest value among the
    /// gamepads.
    void feed(input::Mapper& mapper, Seat seat = {}) const;

    /// Records a control's new value, or a relative control's movement.
    void set(Control control, Vec2 value, int gamepad = 0);
    void set(Control control, float value, int gamepad = 0) { set(control, Vec2{value, 0.0f}, gamepad); }
    /// Repeats a change that other `Devices` recorded, even if the control has that value already.
    void report(const Change& change);
    /// Releases every control, or only one gamepad's.
    void release_all(std::optional<int> gamepad = {});
    /// Adds the changes of `later` to the end of this interval.
    void append(const Devices& later);
    /// Removes the matching changes, so that `append` and `feed` do not pass them on.
    void withhold(FunctionRef<bool(const Change& change)> is_withheld) { std::erase_if(changes_, is_withheld); }
    /// Starts a new interval.
    void forget_changes();

private:
    /// Returns the strongest value among the gamepads, just after change number `index`, of the control that it
    /// changed.
    [[nodiscard]] Vec2 strongest_after(std::size_t index) const;

    std::array<std::array<Vec2, input::control_count>, max_gamepads> values_{};
    std::vector<Change> changes_;
};

}  // namespace gambol::app
