#pragma once

#include <cstring>
#include <optional>
#include <span>

namespace gambol {

/// Compares two values bit for bit, which is quicker than comparing their floats. `T` must have no padding.
template <class T> [[nodiscard]] bool bit_identical(const T& a, const T& b) {
    return std::memcmp(&a, &b, sizeof(T)) == 0;  // NOLINT(bugprone-suspicious-memory-comparison)
}

template <class T> [[nodiscard]] bool bit_identical(const std::optional<T>& a, const std::optional<T>& b) {
    return a.has_value() == b.has_value() && (!a || bit_identical(*a, *b));
}

template <class T> [[nodiscard]] bool bit_identical(std::span<const T> a, std::span<const T> b) {
    bool same = a.size() == b.size();
    for (std::size_t index = 0; same && index < a.size(); ++index) {
        same = bit_identical(a[index], b[index]);
    }
    return same;
}

}  // namespace gambol
