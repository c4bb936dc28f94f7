// Sorts translucent things as Newell's algorithm does: by their farthest points, except that each waits for
// those which it covers. Only things that overlap both in the picture and in depth are ever compared.
//
// Cards that face the camera are too many for that, but depth orders them among themselves. So each only has
// to find its place between the other things.
//
// A grid over the picture finds a thing's neighbours. Where many lie behind one another, a tree that knows
// their depths too takes over.
#pragma once

#include "box_tree.hpp"
#include "occlusion.hpp"
#include "radix_sort.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace keel::render3d {

class BackToFront {
public:
    /// The occluders must outlive the calls of `place_card`.
    void sort(const ViewVolume& view, std::span<const Occluder> occluders);
    /// The occluders' numbers.
    std::span<const std::uint32_t> order() const { return order_; }

    /// How many of `order` are drawn before this card. Call it for each, from the farthest to the nearest.
    std::uint32_t place_card(const ViewVolume& view, Vec3 center, Vec2 size, float rotation);

private:
    enum class State : std::uint8_t { New, Waiting, Done };

    /// An occluder. Their ranks are by their farthest points.
    struct Ranked {
        const Occluder* occluder = nullptr;
        float nearest = 0;
        float farthest = 0;
        /// In `order_`.
        std::uint32_t place = 0;
        State state = State::New;
    };

    /// The first and the last place that a card may have.
    struct Places {
        std::uint32_t first = 0;
        std::uint32_t last = 0;
    };

    void rank(const ViewVolume& view, std::span<const Occluder> occluders);
    BoxTree& tree();
    /// Whether the grid has too many that may be behind it. It also brings its cells' `settled_` up to date.
    bool is_crowded_behind(std::uint32_t rank);
    void wait_for_those_behind(const ViewVolume& view, std::uint32_t rank);

    /// The places that one occluder leaves to a card whose area overlaps its own.
    Places places_beside(const ViewVolume& view, const Occluder& card, std::uint32_t rank,
                         bool is_exact) const;
    Places places_by_tree(const ViewVolume& view, const Occluder& card, const ScreenArea& area,
                          bool is_exact);
    Places places_for(const ViewVolume& view, const Occluder& card, const ScreenArea& area, bool is_exact);

    std::vector<SortEntry> keys_;
    std::vector<SortEntry> scratch_;
    // By rank.
    std::vector<Ranked> ranked_;
    std::vector<ScreenArea> areas_;
    ScreenGrid grid_;
    /// For each cell of the grid, how many of its first members are known not to be New.
    std::vector<std::uint32_t> settled_;
    /// Ranks. The last is dealt with first.
    std::vector<std::uint32_t> stack_;
    std::vector<std::uint32_t> order_;

    /// Each rank's area and depths. Empty, like the two below, until a crowd needs them.
    std::vector<Bounds> boxes_;
    BoxTree tree_;
    /// For each node, the first and the last place of its occluders.
    std::vector<Places> node_places_;

    ScreenCells card_cells_{{Vec2(-1), Vec2(1)}, IVec2(32)};
    /// For each of those cells, the latest place of a card in it.
    std::vector<std::uint32_t> card_places_;
};

} // namespace keel::render3d
