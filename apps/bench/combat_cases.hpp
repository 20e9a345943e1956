#pragma once

#include "bench/harness.hpp"

namespace gambol::app {

[[nodiscard]] Result<BenchRow> bench_targets(const BenchInput& input);
/// This exists only in a build with Jolt.
[[nodiscard]] Result<BenchRow> bench_projectiles(const BenchInput& input);

}  // namespace gambol::app
