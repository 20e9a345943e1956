#pragma once

// The benchmarks that move characters. All but the last two need Jolt.

#include "audit/site.hpp"
#include "bench/harness.hpp"

namespace gambol::app {

[[nodiscard]] Result<BenchRow> bench_walk(const BenchInput& input);
/// Runs the walking benchmark on `site`, and ignores the input's level.
[[nodiscard]] Result<BenchRow> bench_walk_on(Site site, const BenchInput& input);
/// Runs the walk on the ground of `make_scanned_ground`.
[[nodiscard]] Result<BenchRow> bench_walk_on_scan(float spacing, float roughness, const BenchInput& input);
[[nodiscard]] Result<BenchRow> bench_idle(const BenchInput& input);
[[nodiscard]] Result<BenchRow> bench_walk_large(const BenchInput& input);
[[nodiscard]] Result<BenchRow> bench_compound_2(const BenchInput& input);
[[nodiscard]] Result<BenchRow> bench_compound_8(const BenchInput& input);
[[nodiscard]] Result<BenchRow> bench_compound_fast(const BenchInput& input);
[[nodiscard]] Result<BenchRow> bench_crowd_1000(const BenchInput& input);
[[nodiscard]] Result<BenchRow> bench_crowd_10000(const BenchInput& input);
[[nodiscard]] Result<BenchRow> bench_crowd_level(const BenchInput& input);
[[nodiscard]] Result<BenchRow> bench_climb(const BenchInput& input);
[[nodiscard]] Result<BenchRow> bench_walk_bullet(const BenchInput& input);

}  // namespace gambol::app
