#pragma once

/// Deterministic versions of the functions of <cmath> whose results differ between platforms. These use arithmetic
/// alone, so they are bit-identical everywhere. Each is within a float's rounding of the true value.
namespace gambol::portable {

[[nodiscard]] float sin(float angle);
[[nodiscard]] float cos(float angle);
[[nodiscard]] float tan(float angle);
/// `value` is clamped to -1..1, so rounding in a dot product does no harm.
[[nodiscard]] float asin(float value);
/// `value` is clamped to -1..1.
[[nodiscard]] float acos(float value);
[[nodiscard]] float atan(float value);
/// 0 where both are 0.
[[nodiscard]] float atan2(float y, float x);
[[nodiscard]] float exp(float value);
/// `value` > 0.
[[nodiscard]] float log(float value);
/// `base` >= 0.
[[nodiscard]] float pow(float base, float exponent);
/// The same direction as `angle`, within -pi..pi.
[[nodiscard]] float wrap_angle(float angle);

}  // namespace gambol::portable
