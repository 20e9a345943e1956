#pragma once

#include "shell/devices.hpp"

namespace gambol::app {

/// Lets an autopilot or a test operate the input devices, one step at a time. A control that is not held again in the
/// next step is released.
class VirtualInput {
public:
    void hold(Control control, float value = 1.0f, int gamepad = 0) { hold(control, Vec2{value, 0.0f}, gamepad); }
    /// Pushes a stick, clamped to a length of 1, or moves the mouse by `value` pixels.
    void hold(Control control, Vec2 value, int gamepad = 0);
    /// Presses the control for this step, unless it was down in the last one. Calling this on every step therefore
    /// presses it on every other step.
    void tap(Control control, int gamepad = 0);
    /// Puts the mouse pointer here, in HUD units.
    void point(Vec2 pointer) { pointer_ = pointer; }
    void track(const TrackedPoses& poses) { tracked_ = poses; }

    /// Ends the step, and writes its input to `devices`.
    void apply(Devices& devices);

private:
    std::vector<Devices::Change> held_;
    std::vector<Devices::Change> held_before_;
    Vec2 pointer_;
    TrackedPoses tracked_;
};

}  // namespace gambol::app
