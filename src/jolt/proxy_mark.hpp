#pragma once

#include <cstdint>

namespace gambol::jolt {

/// The user data of a proxy's shape, by which every `JoltWorld` knows it. That of the body belongs to the game.
inline constexpr std::uint64_t proxy_mark = 0x67616d626f6c7078;

}  // namespace gambol::jolt
