#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gambol::test {

/// `snapshot` with its last four bytes set to the checksum of the rest, so that a change to it gets past that check.
inline std::vector<std::byte> resealed(std::vector<std::byte> snapshot) {
    if (snapshot.size() < 4) {
        return snapshot;
    }
    const std::size_t end = snapshot.size() - 4;
    std::uint32_t sum = 0xffffffffU;
    for (std::size_t place = 0; place < end; ++place) {
        sum ^= std::to_integer<std::uint32_t>(snapshot[place]);
        for (int bit = 0; bit < 8; ++bit) {
            sum = (sum >> 1U) ^ (0xedb88320U * (sum & 1U));
        }
    }
    for (std::size_t place = 0; place < 4; ++place) {
        snapshot[end + place] = static_cast<std::byte>(~sum >> (8 * place));
    }
    return snapshot;
}

}  // namespace gambol::test
