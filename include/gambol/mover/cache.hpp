#pragma once

#include <cstddef>
#include <cstdint>

#include <gambol/core/fields.hpp>

namespace gambol::mover {

/// The instructions that measure triangles several at a time. All give the same bits.
enum class Simd : std::uint8_t { scalar, sse2, avx2, neon };

[[nodiscard]] Names choice_names(Simd simd);
/// Whether this build and this processor have it.
[[nodiscard]] bool is_available(Simd simd);
[[nodiscard]] Simd fastest_simd();

/// The work that a cache may spare a step. None of them changes a result, and tests turn them off to show it.
struct Shortcuts {
    bool geometry = true;   ///< Keeps the triangles nearby, in place of asking the world for them at each look.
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
