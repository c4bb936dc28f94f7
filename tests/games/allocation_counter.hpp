#pragma once

#include <cstddef>

namespace support {

/// Calls of any operator new, on any thread, in a program that links allocation_counter.cpp.
std::size_t allocations_so_far();

} // namespace support
