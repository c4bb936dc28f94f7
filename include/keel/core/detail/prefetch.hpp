#pragma once

namespace keel::detail {

/// Starts to bring memory into the cache. Any address will do, since nothing is read.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__) && !defined(__wasm__)
    __builtin_prefetch(address);
    // Or GCC finds that a function which only prefetches does nothing, and drops the calls to it.
    asm volatile("");
#endif
}

} // namespace keel::detail
