#include <gambol/core/portable_math.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

// Each function reduces its argument and sums a Taylor series in doubles, which leaves the float result exact to its
// rounding. Only operations that IEEE 754 defines exactly are used: arithmetic, sqrt, floor, frexp and ldexp.
namespace gambol::portable {
namespace {

constexpr double half_turn = std::numbers::pi;
constexpr double quarter_turn = half_turn / 2.0;

double wrapped(double angle) {
    if (std::abs(angle) <= half_turn) {
        return angle;
    }
    const double reduced = angle - 2.0 * half_turn * std::floor(angle / (2.0 * half_turn) + 0.5);
    return std::clamp(reduced, -half_turn, half_turn);  // A huge angle has no digits left below one turn.
}

double sine(double angle) {
    double x = wrapped(angle);
    if (std::abs(x) > quarter_turn) {
        x = std::copysign(half_turn, x) - x;
    }
    const double x2 = x * x;
    double sum = 1.0 - x2 * (1.0 / (12.0 * 13.0));
    sum = 1.0 - x2 * (1.0 / (10.0 * 11.0)) * sum;
    sum = 1.0 - x2 * (1.0 / (8.0 * 9.0)) * sum;
    sum = 1.0 - x2 * (1.0 / (6.0 * 7.0)) * sum;
    sum = 1.0 - x2 * (1.0 / (4.0 * 5.0)) * sum;
    return x * (1.0 - x2 * (1.0 / (2.0 * 3.0)) * sum);
}

double cosine(double angle) { return sine(quarter_turn - std::abs(wrapped(angle))); }

/// For 0 <= `ratio` <= 1.
double arc_tangent(double ratio) {
    const bool past_sixteenth_turn = ratio > std::numbers::sqrt2 - 1.0;
    const double x = past_sixteenth_turn ? (ratio - 1.0) / (ratio + 1.0) : ratio;
    const double x2 = x * x;
    double sum = 0.0;
    for (const double term : {1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3}) {
        sum = term - x2 * sum;
    }
    return x * (1.0 - x2 * sum) + (past_sixteenth_turn ? quarter_turn / 2.0 : 0.0);
}

double direction_of(double y, double x) {
    const double rise = std::abs(y);
    const double run = std::abs(x);
    if (rise == 0.0 && run == 0.0) {
        return 0.0;
    }
    const double in_quadrant = rise <= run ? arc_tangent(rise / run) : quarter_turn - arc_tangent(run / rise);
    return std::copysign(x < 0.0 ? half_turn - in_quadrant : in_quadrant, y);
}

double exponential(double value) {
    if (std::isnan(value)) {
        return value;
    }
    const double clamped = std::clamp(value, -200.0, 200.0);  // Beyond a float's range either way.
    const double doublings = std::floor(clamped / std::numbers::ln2 + 0.5);
    const double x = clamped - doublings * std::numbers::ln2;
    double sum = 1.0;
    for (const double term : {1.0 / 9, 1.0 / 8, 1.0 / 7, 1.0 / 6, 1.0 / 5, 1.0 / 4, 1.0 / 3, 1.0 / 2, 1.0}) {
        sum = 1.0 + x * term * sum;
    }
    return std::ldexp(sum, static_cast<int>(doublings));
}

double logarithm(double value) {
    int doublings = 0;
    double mantissa = std::frexp(value, &doublings);
    if (mantissa < std::numbers::sqrt2 / 2.0) {
        mantissa *= 2.0;
        --doublings;
    }
    const double x = (mantissa - 1.0) / (mantissa + 1.0);
    double sum = 0.0;
    for (const double term : {1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1.0}) {
        sum = term + x * x * sum;
    }
    return 2.0 * x * sum + doublings * std::numbers::ln2;
}

float to_float(double value) {
    constexpr float largest = std::numeric_limits<float>::max();
    return value > largest ? std::numeric_limits<float>::infinity() : static_cast<float>(value);
}

}  // namespace

float sin(float angle) { return to_float(sine(angle)); }
float cos(float angle) { return to_float(cosine(angle)); }
float tan(float angle) { return to_float(sine(angle) / cosine(angle)); }
float atan(float value) { return to_float(direction_of(value, 1.0)); }
float atan2(float y, float x) { return to_float(direction_of(y, x)); }
float exp(float value) { return to_float(exponential(value)); }
float log(float value) { return to_float(logarithm(value)); }
float wrap_angle(float angle) { return to_float(wrapped(angle)); }

float asin(float value) {
    const double rise = std::clamp(value, -1.0f, 1.0f);
    return to_float(direction_of(rise, std::sqrt(1.0 - rise * rise)));
}

float acos(float value) {
    const double run = std::clamp(value, -1.0f, 1.0f);
    return to_float(direction_of(std::sqrt(1.0 - run * run), run));
}

float pow(float base, float exponent) {
    if (base == 0.0f) {
        return exponent == 0.0f ? 1.0f : 0.0f;
    }
    return to_float(exponential(exponent * logarithm(base)));
}

}  // namespace gambol::portable
