#pragma once

// Any struct that has a field list, as bytes that mean the same on every platform and in every later release: for a
// saved game, or a server's correction. docs/files.md gives the format.
//
//     const std::vector<std::byte> bytes = save_snapshot(state);
//     if (const Result<void> loaded = load_snapshot(bytes, state); !loaded) { report(loaded.error().message); }

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <gambol/core/fields.hpp>

namespace gambol {

/// A snapshot past one of these limits is refused by `load_snapshot`.
inline constexpr std::size_t max_snapshot_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t max_snapshot_items = std::size_t{1} << 18U;  ///< Counted over all of its lists.
inline constexpr std::size_t max_snapshot_depth = 32;                     ///< Levels of nested structs and lists.

/// Every listed field, bit for bit. Equal states give equal bytes.
[[nodiscard]] std::vector<std::byte> save_snapshot(const StructRef& object);
template <class T> [[nodiscard]] std::vector<std::byte> save_snapshot(const T& object) {
    return save_snapshot(read_only_ref(object));
}

/// Works like the template below, for an object whose type is not known. A field that the snapshot lacks keeps the
/// value that it has.
[[nodiscard]] Result<void> load_snapshot(std::span<const std::byte> bytes, const StructRef& object);

namespace detail {
/// Leaves `object` half written after an error.
[[nodiscard]] Result<void> read_snapshot(std::span<const std::byte> bytes, const StructRef& object);
}  // namespace detail

/// Replaces `object` with what was saved. A field that the snapshot lacks, being newer, takes its default. The bytes
/// need not be trusted: if they are cut short, damaged, of another kind of state or fail `check_ranges`, the error
/// says so and `object` is untouched.
template <class T>
    requires(!std::is_same_v<std::remove_const_t<T>, StructRef>)
[[nodiscard]] Result<void> load_snapshot(std::span<const std::byte> bytes, T& object) {
    T loaded = T();
    Result<void> result = detail::read_snapshot(bytes, struct_ref(loaded));
    if (result) {
        object = std::move(loaded);
    }
    return result;
}

}  // namespace gambol
