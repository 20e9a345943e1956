// The one file that is compiled with AVX2, and called only where the processor has it.

#if defined(GAMBOL_AVX2_KERNEL)

#include <immintrin.h>

#include "mover/kernel_loops.hpp"

namespace gambol::mover::detail {
namespace {

struct Lanes {
    __m256 value;

    static Lanes all(float scalar) { return {_mm256_set1_ps(scalar)}; }
    static Lanes load(const float* from) { return {_mm256_loadu_ps(from)}; }
    static Lanes of_bits(std::uint32_t bits) {
        const __m256i own_bit = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
        const __m256i set = _mm256_and_si256(_mm256_set1_epi32(static_cast<int>(bits)), own_bit);
        return {_mm256_castsi256_ps(_mm256_cmpeq_epi32(set, own_bit))};
    }
};

inline void store(Lanes a, float* to) { _mm256_storeu_ps(to, a.value); }
inline Lanes operator+(Lanes a, Lanes b) { return {_mm256_add_ps(a.value, b.value)}; }
inline Lanes operator-(Lanes a, Lanes b) { return {_mm256_sub_ps(a.value, b.value)}; }
inline Lanes operator*(Lanes a, Lanes b) { return {_mm256_mul_ps(a.value, b.value)}; }
inline Lanes operator/(Lanes a, Lanes b) { return {_mm256_div_ps(a.value, b.value)}; }
inline Lanes operator<(Lanes a, Lanes b) { return {_mm256_cmp_ps(a.value, b.value, _CMP_LT_OQ)}; }
inline Lanes operator<=(Lanes a, Lanes b) { return {_mm256_cmp_ps(a.value, b.value, _CMP_LE_OQ)}; }
inline Lanes operator&(Lanes a, Lanes b) { return {_mm256_and_ps(a.value, b.value)}; }
inline Lanes sqrt(Lanes a) { return {_mm256_sqrt_ps(a.value)}; }
inline Lanes abs(Lanes a) { return {_mm256_andnot_ps(_mm256_set1_ps(-0.0f), a.value)}; }
inline Lanes lesser(Lanes a, Lanes b) { return {_mm256_min_ps(a.value, b.value)}; }
inline Lanes greater(Lanes a, Lanes b) { return {_mm256_max_ps(a.value, b.value)}; }
inline Lanes select(Lanes mask, Lanes a, Lanes b) { return {_mm256_blendv_ps(b.value, a.value, mask.value)}; }
inline float least_of(Lanes a) {
    const __m128 four = _mm_min_ps(_mm256_castps256_ps128(a.value), _mm256_extractf128_ps(a.value, 1));
    const __m128 two = _mm_min_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_min_ss(two, _mm_movehdup_ps(two)));
}
inline std::uint32_t bits(Lanes mask) { return static_cast<std::uint32_t>(_mm256_movemask_ps(mask.value)); }

/// For each mask, the numbers of its lanes, a byte each.
struct LaneOrders {
    constexpr LaneOrders() {
        for (unsigned mask = 0; mask < 256; ++mask) {
            for (unsigned lane = lane_count; lane-- > 0;) {
                of[mask] = ((mask >> lane) & 1U) != 0 ? (of[mask] << 8U) | lane : of[mask];
            }
        }
    }

    std::uint64_t of[256]{};
};
constexpr LaneOrders lane_orders;

struct Picker {
    explicit Picker(std::uint32_t mask)
        : order(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<long long>(lane_orders.of[mask])))),
          count(_mm_popcnt_u32(mask)) {}

    void write(Lanes lanes, float* to) const { _mm256_storeu_ps(to, _mm256_permutevar8x32_ps(lanes.value, order)); }

    __m256i order;
    int count;
};

}  // namespace

const Kernel avx2_kernel = KernelLoops<Lanes, Picker>::kernel();

}  // namespace gambol::mover::detail

#endif
