#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace keel::render3d {

struct SortEntry {
    std::uint32_t key = 0;
    std::uint32_t index = 0;
};

/// A key that puts the greatest depth first.
inline std::uint32_t farthest_first(float depth) {
    constexpr std::uint32_t SIGN = 1U << 31;
    const auto bits = std::bit_cast<std::uint32_t>(depth);
    return (bits & SIGN) != 0 ? bits : ~bits ^ SIGN;
}

/// By ascending key, and stable. It takes linear time, which a frame's hundred thousand particles need.
void radix_sort(std::vector<SortEntry>& entries, std::vector<SortEntry>& scratch);

} // namespace keel::render3d
