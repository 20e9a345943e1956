// Which kernels this processor can run. A unity build leaves this file alone, so <windows.h> reaches no other.

#include "mover/kernel_choice.hpp"

#if defined(_WIN32) && defined(GAMBOL_AVX2_KERNEL)
#include <windows.h>
#endif

namespace gambol::mover {
namespace {

#if defined(__SSE2__) || defined(_M_X64)
constexpr Simd baseline_simd = Simd::sse2;
#elif defined(__aarch64__)
constexpr Simd baseline_simd = Simd::neon;
#else
constexpr Simd baseline_simd = Simd::scalar;
#endif

bool has_avx2_kernel() {
#if !defined(GAMBOL_AVX2_KERNEL)
    return false;
#elif defined(_WIN32)
    constexpr DWORD avx2_feature = 40;  // PF_AVX2_INSTRUCTIONS_AVAILABLE, which older SDKs lack.
    return IsProcessorFeaturePresent(avx2_feature) != 0;
#else
    __builtin_cpu_init();  // A cache may be made before `main`, when this has not run yet.
    return __builtin_cpu_supports("avx2");
#endif
}

}  // namespace

bool is_available(Simd simd) {
    return simd == Simd::avx2 ? has_avx2_kernel() : simd == Simd::scalar || simd == baseline_simd;
}

Simd fastest_simd() { return is_available(Simd::avx2) ? Simd::avx2 : baseline_simd; }

const detail::Kernel& detail::kernel_for([[maybe_unused]] Simd simd) {
#if defined(GAMBOL_AVX2_KERNEL)
    if (simd == Simd::avx2) {
        return avx2_kernel;
    }
#endif
    if constexpr (baseline_simd != Simd::scalar) {
        if (simd == baseline_simd) {
            return baseline_kernel;
        }
    }
    return scalar_kernel;
}

}  // namespace gambol::mover
