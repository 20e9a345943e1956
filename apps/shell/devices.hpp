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

/// Which gamepad one player of a split screen has. Bindings divide the keyboard between the players.
struct Seat {
    int gamepad = any_gamepad;  ///< Gamepads take the lowest free number, from 0, when they are plugged in.
};

/// A headset and its controllers in the play space; empty where not tracked.
struct TrackedPoses {
    std::optional<Pose> head{};
    std::optional<Pose> left_hand{};
    std::optional<Pose> right_hand{};
    /// s on the headset's clock: when the frame that these poses were predicted for will be shown.
    std::optional<double> time{};
};

/// The player's devices over an interval, which is a frame or a step: their values, and what changed meanwhile.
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
    int gamepads = 0;                  ///< How many are plugged in.
    TrackedPoses tracked{};

    /// Takes the strongest value among the gamepads. A relative control gives its movement over the interval.
    [[nodiscard]] Vec2 value(Control control, int gamepad = any_gamepad) const;
    [[nodiscard]] bool down(Control control) const { return value(control).x > 0.5f; }
    /// Whether the control went down during the interval, however briefly.
    [[nodiscard]] bool pressed(Control control) const;
    [[nodiscard]] bool released(Control control) const;
    [[nodiscard]] const std::vector<Change>& changes() const { return changes_; }
    /// Passes the changes on, in order. A seat that has every gamepad gets each control from the one that pushes it
    /// most.
    void feed(input::Mapper& mapper, Seat seat = {}) const;

    /// Records a control's new value, or a relative control's movement.
    void set(Control control, Vec2 value, int gamepad = 0);
    void set(Control control, float value, int gamepad = 0) { set(control, Vec2{value, 0.0f}, gamepad); }
    /// Repeats a change that other `Devices` recorded, even if the control has that value already.
    void report(const Change& change);
    /// Releases every control, or only one gamepad's.
    void release_all(std::optional<int> gamepad = {});
    /// Extends the interval by `later`.
    void append(const Devices& later);
    /// Removes the matching changes, so that `append` and `feed` do not pass them on.
    void withhold(FunctionRef<bool(const Change& change)> is_withheld) { std::erase_if(changes_, is_withheld); }
    /// Starts a new interval.
    void forget_changes();

private:
    /// The strongest value, among the gamepads, of the control of change number `index`, just after that change.
    [[nodiscard]] Vec2 strongest_after(std::size_t index) const;

    std::array<std::array<Vec2, input::control_count>, max_gamepads> values_{};
    std::vector<Change> changes_;
};

}  // namespace gambol::app
