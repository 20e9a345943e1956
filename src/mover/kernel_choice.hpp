#pragma once

#include <gambol/mover/cache.hpp>

#include "mover/kernel.hpp"

namespace gambol::mover::detail {

/// `simd` must be available.
[[nodiscard]] const Kernel& kernel_for(Simd simd);

}  // namespace gambol::mover::detail
