#pragma once

#include <cstddef>

namespace support {

/// Calls of any operator new, on any thread, in a program that links allocation_counter.cpp.
std::size_t allocations_so_far();

/// Makes the allocation with this number throw, counting from the next as 1. Zero lets all succeed.
void fail_allocation(std::size_t number);

} // namespace support
