#pragma once

#include <cstddef>

namespace keel {

/// For a loop that goes up through an array which is not in the cache. The processor's own read-ahead starts
/// anew at every page, and falls behind when there are many arrays. Past the array's end this does no harm.
inline void prefetch_ahead_of(const void* element) {
    constexpr std::ptrdiff_t DISTANCE = 1024;
    __builtin_prefetch(static_cast<const std::byte*>(element) + DISTANCE);
}

} // namespace keel
