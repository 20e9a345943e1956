#include "shell/virtual_input.hpp"

#include <algorithm>

namespace gambol::app {
namespace {

bool has(const std::vector<Devices::Change>& list, Control control, int gamepad) {
    return std::any_of(list.begin(), list.end(),
                       [&](const Devices::Change& held) { return held.control == control && held.gamepad == gamepad; });
}

}  // namespace

void VirtualInput::hold(Control control, Vec2 value, int gamepad) {
    if (!input::is_relative(control) && length(value) > 1.0f) {
        value = value / length(value);
    }
    held_.push_back({.control = control, .value = value, .gamepad = gamepad});
}

void VirtualInput::tap(Control control, int gamepad) {
    if (!has(held_before_, control, gamepad)) {
        hold(control, 1.0f, gamepad);
    }
}

void VirtualInput::apply(Devices& devices) {
    for (const Devices::Change& held : held_before_) {
        if (!has(held_, held.control, held.gamepad)) {
            devices.set(held.control, Vec2{}, held.gamepad);
        }
    }
    for (const Devices::Change& held : held_) {
        devices.set(held.control, held.value, held.gamepad);
        if (input::device_of(held.control) == input::Device::gamepad) {
            devices.gamepads = std::max(devices.gamepads, held.gamepad + 1);
        }
    }
    devices.pointer = pointer_;
    devices.tracked = tracked_;
    held_before_.swap(held_);
    held_.clear();
}

}  // namespace gambol::app
