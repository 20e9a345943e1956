#pragma once

#include <gambol/vr/objects.hpp>
#include <gambol/vr/settings.hpp>

namespace gambol::vr::detail {

/// Returns `input` with every number finite and in range. Actions that the settings forbid are removed, and so are the
/// stick axes that a held handle has `captured`.
[[nodiscard]] Input sanitized(const Input& input, const Settings& settings, PerHand<CaptureStick> captured);

[[nodiscard]] constexpr bool captures_x(CaptureStick axes) {
    return axes == CaptureStick::x || axes == CaptureStick::both;
}
[[nodiscard]] constexpr bool captures_y(CaptureStick axes) {
    return axes == CaptureStick::y || axes == CaptureStick::both;
}

}  // namespace gambol::vr::detail
