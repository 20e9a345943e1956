#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <gambol/core/error.hpp>

namespace gambol::test {

/// Gives the packet to a server and to a client in the middle of their game, with its token put right, which a fuzzer
/// could never do. It fails unless one of them takes it, and aborts if either is left unsound.
[[nodiscard]] Result<std::uint64_t> use_packet(std::span<const std::byte> given);

/// A hello, commands and an update that would come next in that game.
[[nodiscard]] std::array<std::vector<std::byte>, 3> next_packets();

}  // namespace gambol::test
