// The array forms of new and delete call these, or under a sanitizer are both its own.
#include "allocation_counter.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> allocations;
std::atomic<std::size_t> doomed_allocation;

#ifdef _WIN32
constexpr auto allocate = [](std::size_t alignment, std::size_t size) {
    return _aligned_malloc(size, alignment);
};
constexpr auto release = [](void* memory) { _aligned_free(memory); };
#else
constexpr auto allocate = [](std::size_t alignment, std::size_t size) {
    return std::aligned_alloc(alignment, size);
};
constexpr auto release = [](void* memory) { std::free(memory); };
#endif

} // namespace

std::size_t support::allocations_so_far() {
    return allocations;
}

void support::fail_allocation(std::size_t number) {
    doomed_allocation = number == 0 ? 0 : allocations + number;
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    if (++allocations == doomed_allocation) throw std::bad_alloc();
    const auto step = static_cast<std::size_t>(alignment);
    if (void* memory = allocate(step, (size / step + 1) * step)) return memory;
    throw std::bad_alloc();
}

void* operator new(std::size_t size) {
    return operator new(size, std::align_val_t{alignof(std::max_align_t)});
}

void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept {
    try {
        return operator new(size, alignment);
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

void* operator new(std::size_t size, const std::nothrow_t& tag) noexcept {
    return operator new(size, std::align_val_t{alignof(std::max_align_t)}, tag);
}

// Never inlined, or the compiler would warn of `free` on what came from `new`.
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    release(memory);
}

void operator delete(void* memory, std::size_t) noexcept {
    operator delete(memory);
}

void operator delete(void* memory, std::align_val_t) noexcept {
    operator delete(memory);
}

void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
    operator delete(memory);
}
