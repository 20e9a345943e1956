#pragma once

#include <cstddef>

#include <gambol/core/function_ref.hpp>

namespace gambol::test {

/// How many bytes in all this thread asks of `operator new` while running `work`.
[[nodiscard]] std::size_t count_allocated_bytes(FunctionRef<void()> work);

}  // namespace gambol::test
