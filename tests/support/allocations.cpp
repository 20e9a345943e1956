#include "support/allocations.hpp"

#include <cstdlib>
#include <new>

#include "support/allocated_bytes.hpp"

namespace {

thread_local std::size_t allocations = 0;
thread_local std::size_t allocated_bytes = 0;

}  // namespace

// The standard library's array forms call these.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    allocated_bytes += size;
    return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) {
        return memory;
    }
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace gambol::test {

std::size_t count_allocations(FunctionRef<void()> work) {
    const std::size_t before = allocations;
    work();
    return allocations - before;
}

std::size_t count_allocated_bytes(FunctionRef<void()> work) {
    const std::size_t before = allocated_bytes;
    work();
    return allocated_bytes - before;
}

}  // namespace gambol::test
