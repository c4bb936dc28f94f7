#include "radix_sort.hpp"

#include <array>
#include <numeric>

namespace keel::render3d {

void radix_sort(std::vector<SortEntry>& entries, std::vector<SortEntry>& scratch) {
    constexpr unsigned DIGIT_BITS = 11;
    constexpr std::uint32_t DIGIT_MASK = (1U << DIGIT_BITS) - 1;
    std::uint32_t differing_bits = 0;
    for (const SortEntry entry : entries) differing_bits |= entry.key ^ entries.front().key;
    scratch.resize(entries.size());
    for (unsigned shift = 0; shift < 32; shift += DIGIT_BITS) {
        if ((differing_bits >> shift & DIGIT_MASK) == 0) continue;
        std::array<std::uint32_t, DIGIT_MASK + 1> starts{};
        for (const SortEntry entry : entries) ++starts[entry.key >> shift & DIGIT_MASK];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const SortEntry entry : entries) scratch[starts[entry.key >> shift & DIGIT_MASK]++] = entry;
        entries.swap(scratch);
    }
}

} // namespace keel::render3d
