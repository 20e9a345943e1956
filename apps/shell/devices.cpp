#include "shell/devices.hpp"

#include <algorithm>

namespace gambol::app {

Vec2 Devices::value(Control control, int gamepad) const {
    Vec2 strongest;
    for (int index = 0; index < max_gamepads; ++index) {
        const Vec2 candidate = values_[index][static_cast<std::size_t>(control)];
        if ((gamepad == any_gamepad || gamepad == index) && length(candidate) > length(strongest)) {
            strongest = candidate;
        }
    }
    return strongest;
}

bool Devices::pressed(Control control) const {
    return std::any_of(changes_.begin(), changes_.end(), [control](const Change& change) {
        return change.control == control && change.value.x > 0.5f && change.before.x <= 0.5f;
    });
}

bool Devices::released(Control control) const {
    return std::any_of(changes_.begin(), changes_.end(), [control](const Change& change) {
        return change.control == control && change.value.x <= 0.5f && change.before.x > 0.5f;
    });
}

Vec2 Devices::strongest_after(std::size_t index) const {
    const Change& change = changes_[index];
    Vec2 strongest = change.value;
    for (int gamepad = 0; gamepad < max_gamepads; ++gamepad) {
        const auto next = std::ranges::find_if(
            changes_.begin() + static_cast<std::ptrdiff_t>(index), changes_.end(),
            [&](const Change& later) { return later.control == change.control && later.gamepad == gamepad; });
        const Vec2 held = next != changes_.end() ? next->before : value(change.control, gamepad);
        if (gamepad != change.gamepad && length(held) > length(strongest)) {
            strongest = held;
        }
    }
    return strongest;
}

void Devices::feed(input::Mapper& mapper, Seat seat) const {
    for (std::size_t index = 0; index < changes_.size(); ++index) {
        const Change& change = changes_[index];
        const bool on_gamepad = input::device_of(change.control) == input::Device::gamepad;
        if (on_gamepad && seat.gamepad == any_gamepad) {
            mapper.feed(change.control, strongest_after(index));
        } else if (!on_gamepad || seat.gamepad == change.gamepad) {
            mapper.feed(change.control, change.value);
        }
    }
}

void Devices::set(Control control, Vec2 value, int gamepad) {
    if (!is_finite(value) || control == Control::none || gamepad < 0 || gamepad >= max_gamepads) {
        return;
    }
    Vec2& stored = values_[gamepad][static_cast<std::size_t>(control)];
    const Vec2 next = input::is_relative(control) ? stored + value : value;
    if (next != stored) {
        changes_.push_back({control, value, stored, gamepad});
        stored = next;
    }
}

void Devices::report(const Change& change) {
    const std::size_t count = changes_.size();
    set(change.control, change.value, change.gamepad);
    if (changes_.size() == count) {
        changes_.push_back({change.control, change.value, change.value, change.gamepad});
    }
}

void Devices::release_all(std::optional<int> gamepad) {
    for (int index = 0; index < max_gamepads; ++index) {
        for (std::size_t number = 0; number < input::control_count; ++number) {
            const auto control = static_cast<Control>(number);
            if (!gamepad || (*gamepad == index && input::device_of(control) == input::Device::gamepad)) {
                set(control, Vec2{}, index);
            }
        }
    }
}

void Devices::append(const Devices& later) {
    for (const Change& change : later.changes_) {
        set(change.control, change.value, change.gamepad);
    }
    pointer = later.pointer;
    screen = later.screen;
    gamepads = later.gamepads;
    tracked = later.tracked;
}

void Devices::forget_changes() {
    for (const Change& change : changes_) {
        if (input::is_relative(change.control)) {
            values_[change.gamepad][static_cast<std::size_t>(change.control)] = {};
        }
    }
    changes_.clear();
}

}  // namespace gambol::app
