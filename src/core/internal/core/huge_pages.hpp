#pragma once

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <cstddef>
#include <memory>

namespace keel::detail {

/// Asks for the whole 2 MiB pages inside a new block to be mapped as such. A large block then takes 512
/// times fewer faults to fill, and a lookup in it seldom misses the TLB. It is only a hint.
inline void prefer_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t PAGE = std::size_t{2} << 20;
    if (std::align(PAGE, PAGE, block, bytes)) madvise(block, bytes / PAGE * PAGE, MADV_HUGEPAGE);
#endif
}

/// `reserve`, for a vector or a string that may be large.
template <class Container>
void reserve_in_huge_pages(Container& container, std::size_t count) {
    container.reserve(count);
    prefer_huge_pages(container.data(), container.capacity() * sizeof(*container.data()));
}

} // namespace keel::detail
