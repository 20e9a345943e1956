#include <gambol/core/easing.hpp>

#include <algorithm>

namespace gambol {
namespace {

using Curve = float (*)(float progress, float exponent);

float sine(float progress, float /*exponent*/) { return 1.0f - portable::cos(progress * 0.5f * pi); }
float power(float progress, float exponent) { return portable::pow(progress, exponent); }
float exponential(float progress, float /*exponent*/) { return (portable::pow(1024.0f, progress) - 1.0f) / 1023.0f; }
float circular(float progress, float /*exponent*/) { return 1.0f - std::sqrt(1.0f - square(progress)); }

float reversed(Curve curve, float progress, float exponent) { return 1.0f - curve(1.0f - progress, exponent); }

float mirrored(Curve curve, float progress, float exponent) {
    return progress < 0.5f ? 0.5f * curve(2.0f * progress, exponent)
                           : 1.0f - 0.5f * curve(2.0f - 2.0f * progress, exponent);
}

}  // namespace

Names choice_names(Easing /*easing*/) {
    static constexpr std::string_view names[] = {
        "linear",       "step",           "sine_in",        "sine_out",        "sine_in_out",        "power_in",
        "power_out",    "power_in_out",   "exponential_in", "exponential_out", "exponential_in_out", "circular_in",
        "circular_out", "circular_in_out"};
    return names;
}

float ease(Easing easing, float progress, float exponent, int steps) {
    progress = saturate(progress);
    if (progress == 0.0f || progress == 1.0f) {
        return progress;
    }
    const auto jumps = static_cast<float>(std::max(steps, 1));
    switch (easing) {
        case Easing::linear: break;
        case Easing::step: return std::floor(progress * jumps) / jumps;
        case Easing::sine_in: return sine(progress, exponent);
        case Easing::sine_out: return reversed(sine, progress, exponent);
        case Easing::sine_in_out: return mirrored(sine, progress, exponent);
        case Easing::power_in: return power(progress, exponent);
        case Easing::power_out: return reversed(power, progress, exponent);
        case Easing::power_in_out: return mirrored(power, progress, exponent);
        case Easing::exponential_in: return exponential(progress, exponent);
        case Easing::exponential_out: return reversed(exponential, progress, exponent);
        case Easing::exponential_in_out: return mirrored(exponential, progress, exponent);
        case Easing::circular_in: return circular(progress, exponent);
        case Easing::circular_out: return reversed(circular, progress, exponent);
        case Easing::circular_in_out: return mirrored(circular, progress, exponent);
    }
    return progress;
}

float lag_fraction(float speed, float dt) {
    const float decay = speed * dt;
    if (!(decay > 0.0f)) {
        return 0.0f;
    }
    // 1 - exp(-decay) loses most of its digits for a short step, so that case uses the series.
    if (decay < 0.05f) {
        return decay * (1.0f - decay * (0.5f - decay * (1.0f / 6 - decay * (1.0f / 24))));
    }
    return decay < 30.0f ? 1.0f - portable::exp(-decay) : 1.0f;
}

float detail::lag_trail(float speed, float dt) {
    const float decay = speed * dt;
    return decay > 0.0f ? lag_fraction(speed, dt) / decay : 1.0f;
}

}  // namespace gambol
