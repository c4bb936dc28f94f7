#pragma once

#include <keel/core/math.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace keel::render3d {

/// A part of the picture, which spans -1 to 1 on both axes.
struct ScreenArea {
    Vec2 low{};
    Vec2 high{};

    bool overlaps(const ScreenArea& other) const {
        return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
    }
};

/// Cuts an area into cells, numbered row by row.
class ScreenCells {
public:
    ScreenCells() = default;
    ScreenCells(const ScreenArea& whole, IVec2 count)
        : origin_(whole.low),
          density_(Vec2(count) / glm::max(whole.high - whole.low, 1e-6F)),
          count_(count) {}

    std::size_t size() const { return number_of({0, count_.y}); }
    std::size_t cell_at(Vec2 point) const { return number_of(locate(point)); }

    template <class Visitor>
    void each_under(const ScreenArea& area, Visitor visit) const {
        const IVec2 low = locate(area.low);
        const IVec2 high = locate(area.high);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) visit(number_of({x, y}));
        }
    }

private:
    IVec2 locate(Vec2 point) const { return clamp((point - origin_) * density_, Vec2(0), Vec2(count_ - 1)); }
    std::size_t number_of(IVec2 cell) const {
        const int number = cell.y * count_.x + cell.x;
        return static_cast<std::size_t>(number);
    }

    Vec2 origin_{};
    Vec2 density_{};
    IVec2 count_{1};
};

/// Finds the areas that overlap one, without looking at the rest.
class ScreenGrid {
public:
    /// The areas must outlive its use. Its cells are about as large as they are on average.
    void build(std::span<const ScreenArea> areas);

    const ScreenCells& cells() const { return cells_; }
    /// The numbers of the areas that reach into a cell, ascending.
    std::span<const std::uint32_t> members_of(std::size_t cell) const {
        return std::span(members_).subspan(starts_[cell], starts_[cell + 1] - starts_[cell]);
    }
    /// Two areas that overlap may share many cells, but this holds in only one.
    bool meet_in(std::size_t cell, const ScreenArea& area, std::uint32_t member) const {
        return area.overlaps(areas_[member]) &&
               cells_.cell_at(glm::max(area.low, areas_[member].low)) == cell;
    }

    template <class Visitor>
    void each_overlapping(const ScreenArea& area, Visitor visit) const {
        cells_.each_under(area, [&](std::size_t cell) {
            for (const std::uint32_t member : members_of(cell)) {
                if (meet_in(cell, area, member)) visit(member);
            }
        });
    }

private:
    std::span<const ScreenArea> areas_;
    ScreenCells cells_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> members_;
};

} // namespace keel::render3d
