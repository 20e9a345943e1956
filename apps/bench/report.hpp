#pragma once

#include <span>

#include "bench/harness.hpp"

namespace gambol::app {

/// Returns an array of `{name, ours_us, peer, peer_us}`, with each row's figures. `peer` and `peer_us` are null in a
/// row that has no peer.
[[nodiscard]] std::string bench_json(std::span<const BenchRow> rows);
[[nodiscard]] std::string bench_table(std::span<const BenchRow> rows);
/// An SVG picture with a pair of bars for each row that has a peer. Each pair has its own scale.
[[nodiscard]] std::string bench_chart(std::span<const BenchRow> rows);

}  // namespace gambol::app
