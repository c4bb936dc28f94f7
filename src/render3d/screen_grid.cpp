#include "screen_grid.hpp"

#include <cmath>
#include <numeric>

namespace keel::render3d {

void ScreenGrid::build(std::span<const ScreenArea> areas) {
    areas_ = areas;
    ScreenArea whole{Vec2(1), Vec2(-1)};
    Vec2 total_size{1e-6F};
    for (const ScreenArea& area : areas) {
        whole = {glm::min(whole.low, area.low), glm::max(whole.high, area.high)};
        total_size += area.high - area.low;
    }
    const auto count = static_cast<float>(areas.size());
    cells_ = {whole, clamp((whole.high - whole.low) * count / total_size, 1.0F, 1 + 2 * std::sqrt(count))};

    starts_.assign(cells_.size() + 1, 0);
    for (const ScreenArea& area : areas) cells_.each_under(area, [&](std::size_t cell) { ++starts_[cell]; });
    // For now each is its cell's end. Filling the cells backwards brings it to the start.
    std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
    members_.resize(starts_.back());
    for (auto member = static_cast<std::uint32_t>(areas.size()); member-- > 0;)
        cells_.each_under(areas[member], [&](std::size_t cell) { members_[--starts_[cell]] = member; });
}

} // namespace keel::render3d
