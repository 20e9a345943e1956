// The kernel in plain C++, for any processor. A mask holds 1 or 0 in each lane.

#include <algorithm>
#include <cmath>

#include "mover/kernel_loops.hpp"

namespace gambol::mover::detail {
namespace {

struct Lanes {
    float value[lane_count];

    template <class Function> static Lanes each(const Function& function) {
        Lanes result;
        for (int lane = 0; lane < lane_count; ++lane) {
            result.value[lane] = function(lane);
        }
        return result;
    }
    static Lanes all(float scalar) {
        return each([&](int) { return scalar; });
    }
    static Lanes load(const float* from) {
        return each([&](int lane) { return from[lane]; });
    }
    static Lanes of_bits(std::uint32_t bits) {
        return each([&](int lane) { return static_cast<float>((bits >> lane) & 1U); });
    }
    float operator[](int lane) const { return value[lane]; }
};

void store(const Lanes& a, float* to) {
    for (int lane = 0; lane < lane_count; ++lane) {
        to[lane] = a[lane];
    }
}
Lanes operator+(const Lanes& a, const Lanes& b) {
    return Lanes::each([&](int lane) { return a[lane] + b[lane]; });
}
Lanes operator-(const Lanes& a, const Lanes& b) {
    return Lanes::each([&](int lane) { return a[lane] - b[lane]; });
}
Lanes operator*(const Lanes& a, const Lanes& b) {
    return Lanes::each([&](int lane) { return a[lane] * b[lane]; });
}
Lanes operator/(const Lanes& a, const Lanes& b) {
    return Lanes::each([&](int lane) { return a[lane] / b[lane]; });
}
Lanes operator<(const Lanes& a, const Lanes& b) {
    return Lanes::each([&](int lane) { return a[lane] < b[lane] ? 1.0f : 0.0f; });
}
Lanes operator<=(const Lanes& a, const Lanes& b) {
    return Lanes::each([&](int lane) { return a[lane] <= b[lane] ? 1.0f : 0.0f; });
}
Lanes operator&(const Lanes& a, const Lanes& b) { return a * b; }
Lanes sqrt(const Lanes& a) {
    return Lanes::each([&](int lane) { return std::sqrt(a[lane]); });
}
Lanes abs(const Lanes& a) {
    return Lanes::each([&](int lane) { return std::abs(a[lane]); });
}
Lanes select(const Lanes& mask, const Lanes& a, const Lanes& b) {
    return Lanes::each([&](int lane) { return mask[lane] != 0.0f ? a[lane] : b[lane]; });
}
Lanes lesser(const Lanes& a, const Lanes& b) { return select(a < b, a, b); }
Lanes greater(const Lanes& a, const Lanes& b) { return select(b < a, a, b); }
float least_of(const Lanes& a) { return std::ranges::min(a.value); }
std::uint32_t bits(const Lanes& mask) {
    std::uint32_t result = 0;
    for (int lane = 0; lane < lane_count; ++lane) {
        result |= mask[lane] != 0.0f ? 1U << lane : 0U;
    }
    return result;
}

}  // namespace

const Kernel scalar_kernel = KernelLoops<Lanes>::kernel();

}  // namespace gambol::mover::detail
