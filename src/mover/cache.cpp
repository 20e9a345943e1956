#include <gambol/mover/cache.hpp>

#include <new>

#include "mover/store.hpp"

namespace gambol::mover {

#if defined(__SSE2__) || defined(_M_X64)
constexpr Simd baseline_simd = Simd::sse2;
#elif defined(__aarch64__)
constexpr Simd baseline_simd = Simd::neon;
#else
constexpr Simd baseline_simd = Simd::scalar;
#endif

Names choice_names(Simd /*simd*/) {
    static constexpr std::string_view names[] = {"scalar", "sse2", "avx2", "neon"};
    return names;
}

bool is_available(Simd simd) {
#if defined(GAMBOL_AVX2_KERNEL)
    if (simd == Simd::avx2) {
        __builtin_cpu_init();  // A cache may be made before `main`, when this has not run yet.
        return __builtin_cpu_supports("avx2");
    }
#endif
    return simd == Simd::scalar || simd == baseline_simd;
}

Simd fastest_simd() { return is_available(Simd::avx2) ? Simd::avx2 : baseline_simd; }

namespace {

const detail::Kernel& kernel_for([[maybe_unused]] Simd simd) {
#if defined(GAMBOL_AVX2_KERNEL)
    if (simd == Simd::avx2) {
        return detail::avx2_kernel;
    }
#endif
    if constexpr (baseline_simd != Simd::scalar) {
        if (simd == baseline_simd) {
            return detail::baseline_kernel;
        }
    }
    return detail::scalar_kernel;
}

}  // namespace

Cache::Cache(Simd simd, Shortcuts shortcuts) {
    static_assert(sizeof(detail::Store) <= sizeof(storage_) && std::is_trivially_copyable_v<detail::Store>);
    assert(is_available(simd));
    new (storage_) detail::Store(kernel_for(simd), shortcuts);
}

void Cache::clear() {
    detail::Store& store = detail::Store::of(*this);
    store.forget();
    store.memo().kept = false;
}

}  // namespace gambol::mover
