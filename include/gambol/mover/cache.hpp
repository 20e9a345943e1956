#pragma once

#include <cstddef>
#include <cstdint>

#include <gambol/core/fields.hpp>

namespace gambol::mover {

/// The instruction set that measures several triangles at a time. All of them give bit-identical results.
enum class Simd : std::uint8_t { scalar, sse2, avx2, neon };

[[nodiscard]] Names choice_names(Simd simd);
/// Whether both this build and this processor support `simd`.
[[nodiscard]] bool is_available(Simd simd);
[[nodiscard]] Simd fastest_simd();

/// The ways in which a cache saves work. None of them changes a result, and tests turn them off to show that.
struct Shortcuts {
    bool geometry = true;   ///< Keeps the nearby triangles, rather than query the world for them at each probe.
    bool clearance = true;  ///< Remembers that the last step ended clear of the level, and does not check it again.
    bool rest = true;       ///< Skips a step that would repeat one which changed nothing.
};

namespace detail {
class Store;
}

/// The geometry around one body, kept from step to step so that the world is seldom asked for it. It never changes a
/// result: do not save it, and do not clear it after a rollback or when bodies change. It belongs to one world, and to
/// one thread at a time.
class Cache {
public:
    Cache() : Cache(fastest_simd()) {}
    /// `simd` must be available.
    explicit Cache(Simd simd, Shortcuts shortcuts = {});

    /// Forgets everything. Needed only before using the cache with another world.
    void clear();

private:
    friend class detail::Store;

    alignas(32) std::byte storage_[24 * 1024];
};

}  // namespace gambol::mover
