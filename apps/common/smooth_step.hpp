#pragma once

#include <gambol/core/math.hpp>

namespace gambol::app {

/// Goes from 0 to 1 as `value` goes from `from` to `to`, and starts and ends at rest.
[[nodiscard]] constexpr float smooth_step(float value, float from = 0.0f, float to = 1.0f) {
    const float share = saturate((value - from) / (to - from));
    return share * share * (3.0f - 2.0f * share);
}

}  // namespace gambol::app
