#pragma once

#include <span>

#include "bench/harness.hpp"

namespace gambol::app {

/// An array of `{name, ours_us, peer, peer_us}` with each row's figures. Without a peer, those two are null.
[[nodiscard]] std::string bench_json(std::span<const BenchRow> rows);
[[nodiscard]] std::string bench_table(std::span<const BenchRow> rows);
/// An SVG picture with a pair of bars for each row that has a peer. Each pair has its own scale.
[[nodiscard]] std::string bench_chart(std::span<const BenchRow> rows);

}  // namespace gambol::app
