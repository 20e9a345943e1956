// The kernel on SSE2 or NEON, as two halves of four lanes.

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define GAMBOL_BASELINE_SSE2
#elif defined(__aarch64__)
#include <arm_neon.h>
#define GAMBOL_BASELINE_NEON
#endif

#include <algorithm>

#include "mover/kernel_loops.hpp"

#if defined(GAMBOL_BASELINE_SSE2) || defined(GAMBOL_BASELINE_NEON)

namespace gambol::mover::detail {
namespace {

namespace half {
#if defined(GAMBOL_BASELINE_SSE2)

using Four = __m128;

inline Four all(float scalar) { return _mm_set1_ps(scalar); }
inline Four load(const float* from) { return _mm_loadu_ps(from); }
inline void store(Four a, float* to) { _mm_storeu_ps(to, a); }
inline Four add(Four a, Four b) { return _mm_add_ps(a, b); }
inline Four subtract(Four a, Four b) { return _mm_sub_ps(a, b); }
inline Four multiply(Four a, Four b) { return _mm_mul_ps(a, b); }
inline Four divide(Four a, Four b) { return _mm_div_ps(a, b); }
inline Four less(Four a, Four b) { return _mm_cmplt_ps(a, b); }
inline Four at_most(Four a, Four b) { return _mm_cmple_ps(a, b); }
inline Four both(Four a, Four b) { return _mm_and_ps(a, b); }
inline Four root(Four a) { return _mm_sqrt_ps(a); }
inline Four magnitude(Four a) { return _mm_andnot_ps(_mm_set1_ps(-0.0f), a); }
inline Four lesser(Four a, Four b) { return _mm_min_ps(a, b); }
inline Four greater(Four a, Four b) { return _mm_max_ps(a, b); }
inline Four select(Four mask, Four a, Four b) { return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b)); }
inline std::uint32_t bits(Four mask) { return static_cast<std::uint32_t>(_mm_movemask_ps(mask)); }

#else

using Four = float32x4_t;

inline Four all(float scalar) { return vdupq_n_f32(scalar); }
inline Four load(const float* from) { return vld1q_f32(from); }
inline void store(Four a, float* to) { vst1q_f32(to, a); }
inline Four add(Four a, Four b) { return vaddq_f32(a, b); }
inline Four subtract(Four a, Four b) { return vsubq_f32(a, b); }
inline Four multiply(Four a, Four b) { return vmulq_f32(a, b); }
inline Four divide(Four a, Four b) { return vdivq_f32(a, b); }
inline Four less(Four a, Four b) { return vreinterpretq_f32_u32(vcltq_f32(a, b)); }
inline Four at_most(Four a, Four b) { return vreinterpretq_f32_u32(vcleq_f32(a, b)); }
inline Four both(Four a, Four b) {
    return vreinterpretq_f32_u32(vandq_u32(vreinterpretq_u32_f32(a), vreinterpretq_u32_f32(b)));
}
inline Four root(Four a) { return vsqrtq_f32(a); }
inline Four magnitude(Four a) { return vabsq_f32(a); }
inline Four select(Four mask, Four a, Four b) { return vbslq_f32(vreinterpretq_u32_f32(mask), a, b); }
// NEON's own minimum and maximum tell -0 from 0, which those of x86 do not.
inline Four lesser(Four a, Four b) { return select(less(a, b), a, b); }
inline Four greater(Four a, Four b) { return select(less(b, a), a, b); }
inline std::uint32_t bits(Four mask) {
    const uint32x4_t weights{1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vreinterpretq_u32_f32(mask), weights));
}

#endif
}  // namespace half

struct Lanes {
    half::Four low;
    half::Four high;

    static Lanes all(float scalar) { return {half::all(scalar), half::all(scalar)}; }
    static Lanes load(const float* from) { return {half::load(from), half::load(from + 4)}; }
    static Lanes of_bits(std::uint32_t bits) {
        alignas(16) float flags[lane_count];
        for (int lane = 0; lane < lane_count; ++lane) {
            flags[lane] = static_cast<float>((bits >> lane) & 1U);
        }
        return {half::less(half::all(0.0f), half::load(flags)), half::less(half::all(0.0f), half::load(flags + 4))};
    }
};

inline void store(Lanes a, float* to) {
    half::store(a.low, to);
    half::store(a.high, to + 4);
}
inline Lanes operator+(Lanes a, Lanes b) { return {half::add(a.low, b.low), half::add(a.high, b.high)}; }
inline Lanes operator-(Lanes a, Lanes b) { return {half::subtract(a.low, b.low), half::subtract(a.high, b.high)}; }
inline Lanes operator*(Lanes a, Lanes b) { return {half::multiply(a.low, b.low), half::multiply(a.high, b.high)}; }
inline Lanes operator/(Lanes a, Lanes b) { return {half::divide(a.low, b.low), half::divide(a.high, b.high)}; }
inline Lanes operator<(Lanes a, Lanes b) { return {half::less(a.low, b.low), half::less(a.high, b.high)}; }
inline Lanes operator<=(Lanes a, Lanes b) { return {half::at_most(a.low, b.low), half::at_most(a.high, b.high)}; }
inline Lanes operator&(Lanes a, Lanes b) { return {half::both(a.low, b.low), half::both(a.high, b.high)}; }
inline Lanes sqrt(Lanes a) { return {half::root(a.low), half::root(a.high)}; }
inline Lanes abs(Lanes a) { return {half::magnitude(a.low), half::magnitude(a.high)}; }
inline Lanes lesser(Lanes a, Lanes b) { return {half::lesser(a.low, b.low), half::lesser(a.high, b.high)}; }
inline Lanes greater(Lanes a, Lanes b) { return {half::greater(a.low, b.low), half::greater(a.high, b.high)}; }
inline Lanes select(Lanes mask, Lanes a, Lanes b) {
    return {half::select(mask.low, a.low, b.low), half::select(mask.high, a.high, b.high)};
}
inline float least_of(Lanes a) {
    alignas(16) float four[4];
    half::store(half::lesser(a.low, a.high), four);
    return std::min(std::min(four[0], four[1]), std::min(four[2], four[3]));
}
inline std::uint32_t bits(Lanes mask) { return half::bits(mask.low) | (half::bits(mask.high) << 4U); }

}  // namespace

const Kernel baseline_kernel = KernelLoops<Lanes>::kernel();

}  // namespace gambol::mover::detail

#endif
