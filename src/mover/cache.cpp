#include <gambol/mover/cache.hpp>

#include <new>

#include "mover/kernel_choice.hpp"
#include "mover/store.hpp"

namespace gambol::mover {

Names choice_names(Simd /*simd*/) {
    static constexpr std::string_view names[] = {"scalar", "sse2", "avx2", "neon"};
    return names;
}

Cache::Cache(Simd simd, Shortcuts shortcuts) {
    static_assert(sizeof(detail::Store) <= sizeof(storage_) && std::is_trivially_copyable_v<detail::Store>);
    assert(is_available(simd));
    new (storage_) detail::Store(detail::kernel_for(simd), shortcuts);
}

void Cache::clear() {
    detail::Store& store = detail::Store::of(*this);
    store.forget();
    store.memo().kept = false;
}

}  // namespace gambol::mover
