#pragma once

#include <gambol/vr/objects.hpp>
#include <gambol/vr/settings.hpp>

namespace gambol::vr::detail {

/// `input` with every number finite and in range, and without what the settings bar or the handles have `captured`.
[[nodiscard]] Input made_safe(const Input& input, const Settings& settings, PerHand<CaptureStick> captured);

[[nodiscard]] constexpr bool captures_x(CaptureStick axes) {
    return axes == CaptureStick::x || axes == CaptureStick::both;
}
[[nodiscard]] constexpr bool captures_y(CaptureStick axes) {
    return axes == CaptureStick::y || axes == CaptureStick::both;
}

}  // namespace gambol::vr::detail
