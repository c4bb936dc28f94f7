#include "back_to_front.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace keel::render3d {
namespace {

/// Up to this many in a cell, looking at each is faster than searching the tree.
constexpr std::size_t CROWD = 48;

/// Whether they are the back and the front faces of one mesh, whose surfaces are neighbours.
bool is_back_of(const Occluder& back, const Occluder& front) {
    return back.surfaces.size() == 1 && back.surfaces.front().side == Side::Back &&
           front.surfaces.data() == back.surfaces.data() + 1;
}

bool is_covered_by(const ViewVolume& view, const Occluder& behind, const Occluder& front) {
    if (is_back_of(behind, front)) return true;
    if (is_back_of(front, behind)) return false;
    // An order between two that miss each other could close a cycle, and cost one that matters.
    return compare(view, behind, front) == Order::Behind && overlap_in_picture(view, behind.box, front.box);
}

ViewBox box_of_card(Vec3 center, Vec2 size, float rotation) {
    ViewBox box = ViewBox::of(center, {glm::abs(size) / 2.0F, 0});
    if (rotation == 0) return box;
    const Vec2 turn = direction(rotation);
    box.normals = {{turn, 0}, {-turn.y, turn.x, 0}, {0, 0, 1}};
    box.half_edges = box.normals * box.half_edges;
    return box;
}

} // namespace

void BackToFront::rank(const ViewVolume& view, std::span<const Occluder> occluders) {
    keys_.clear();
    for (std::uint32_t index = 0; index < occluders.size(); ++index) {
        const ViewBox& box = occluders[index].box;
        keys_.push_back({farthest_first(box.center.z + box.extent().z), index});
    }
    radix_sort(keys_, scratch_);

    ranked_.clear();
    areas_.clear();
    for (const SortEntry entry : keys_) {
        const ViewBox& box = occluders[entry.index].box;
        const Vec3 extent = box.extent();
        ranked_.push_back({&occluders[entry.index], box.center.z - extent.z, box.center.z + extent.z});
        areas_.push_back(area_of(view, box.center, extent));
    }
    grid_.build(areas_);
    settled_.assign(grid_.cells().size(), 0);
    boxes_.clear();
    node_places_.clear();
}

BoxTree& BackToFront::tree() {
    if (!boxes_.empty()) return tree_;
    for (std::size_t rank = 0; rank < ranked_.size(); ++rank)
        boxes_.push_back(
            {{areas_[rank].low, ranked_[rank].nearest}, {areas_[rank].high, ranked_[rank].farthest}});
    tree_.build(boxes_);
    return tree_;
}

bool BackToFront::is_crowded_behind(std::uint32_t rank) {
    bool is_crowded = false;
    grid_.cells().each_under(areas_[rank], [&](std::size_t cell) {
        const std::span<const std::uint32_t> members = grid_.members_of(cell);
        std::uint32_t& settled = settled_[cell];
        while (settled < members.size() && ranked_[members[settled]].state != State::New) ++settled;
        if (settled + CROWD < members.size() &&
            ranked_[members[settled + CROWD]].farthest > ranked_[rank].nearest)
            is_crowded = true;
    });
    return is_crowded;
}

void BackToFront::wait_for_those_behind(const ViewVolume& view, std::uint32_t rank) {
    Ranked& own = ranked_[rank];
    const ScreenArea& area = areas_[rank];
    own.state = State::Waiting;
    const auto first_added = std::ssize(stack_);
    const auto wait_if_behind = [&](std::uint32_t member) {
        if (is_covered_by(view, *ranked_[member].occluder, *own.occluder)) stack_.push_back(member);
    };
    if (is_crowded_behind(rank)) {
        tree().offer({{area.low, own.nearest}, {area.high, INFINITY}}, [&](std::uint32_t member) {
            if (ranked_[member].state != State::New) return true;
            if (ranked_[member].farthest > own.nearest && area.overlaps(areas_[member]))
                wait_if_behind(member);
            return false;
        });
    } else {
        grid_.cells().each_under(area, [&](std::size_t cell) {
            for (const std::uint32_t member : grid_.members_of(cell).subspan(settled_[cell])) {
                if (ranked_[member].farthest <= own.nearest) break;
                if (ranked_[member].state == State::New && grid_.meet_in(cell, area, member))
                    wait_if_behind(member);
            }
        });
    }
    std::sort(stack_.begin() + first_added, stack_.end(), std::greater());
}

void BackToFront::sort(const ViewVolume& view, std::span<const Occluder> occluders) {
    rank(view, occluders);
    order_.clear();
    for (std::uint32_t next = 0; next < ranked_.size(); ++next) {
        for (stack_.push_back(next); !stack_.empty();) {
            const std::uint32_t top = stack_.back();
            if (ranked_[top].state == State::New) {
                wait_for_those_behind(view, top);
                continue;
            }
            stack_.pop_back();
            if (ranked_[top].state == State::Done) continue;
            ranked_[top].state = State::Done;
            ranked_[top].place = static_cast<std::uint32_t>(order_.size());
            order_.push_back(keys_[top].index);
        }
    }
    card_places_.assign(card_cells_.size(), 0);
}

BackToFront::Places BackToFront::places_beside(const ViewVolume& view, const Occluder& card,
                                               std::uint32_t rank, bool is_exact) const {
    Places places{0, static_cast<std::uint32_t>(order_.size())};
    const Ranked& other = ranked_[rank];
    if (is_exact && !overlap_in_picture(view, other.occluder->box, card.box)) return places;
    const float depth = card.box.center.z;
    Order order = other.nearest >= depth ? Order::Behind : Order::InFront;
    if (other.nearest < depth && depth < other.farthest) order = compare(view, *other.occluder, card);
    if (order == Order::Behind) places.first = other.place + 1;
    if (order == Order::InFront) places.last = other.place;
    return places;
}

BackToFront::Places BackToFront::places_by_tree(const ViewVolume& view, const Occluder& card,
                                                const ScreenArea& area, bool is_exact) {
    if (node_places_.empty()) {
        tree().summarize(
            node_places_,
            [&](std::uint32_t rank) { return Places{ranked_[rank].place, ranked_[rank].place}; },
            [](Places a, Places b) { return Places{std::min(a.first, b.first), std::max(a.last, b.last)}; });
    }
    const auto count = static_cast<std::uint32_t>(order_.size());
    const float depth = card.box.center.z;
    const auto overlaps = [&](const Bounds& box) { return area.overlaps({Vec2(box.low), Vec2(box.high)}); };
    // The latest of those behind the card is the one that leaves the fewest after it.
    const std::uint32_t fewest_after = tree_.least(
        count,
        [&](std::uint32_t node) {
            const Bounds& box = tree_.bounds_of(node);
            return box.high.z >= depth && overlaps(box) ? count - node_places_[node].last - 1 : count;
        },
        [&](std::uint32_t rank) { return count - places_beside(view, card, rank, is_exact).first; });
    const std::uint32_t last = tree_.least(
        count,
        [&](std::uint32_t node) {
            const Bounds& box = tree_.bounds_of(node);
            return box.low.z < depth && overlaps(box) ? node_places_[node].first : count;
        },
        [&](std::uint32_t rank) { return places_beside(view, card, rank, is_exact).last; });
    return {count - fewest_after, last};
}

BackToFront::Places BackToFront::places_for(const ViewVolume& view, const Occluder& card,
                                            const ScreenArea& area, bool is_exact) {
    bool is_crowded = false;
    grid_.cells().each_under(area,
                             [&](std::size_t cell) { is_crowded |= grid_.members_of(cell).size() > CROWD; });
    if (is_crowded) return places_by_tree(view, card, area, is_exact);

    Places places{0, static_cast<std::uint32_t>(order_.size())};
    grid_.each_overlapping(area, [&](std::uint32_t rank) {
        const Places left = places_beside(view, card, rank, is_exact);
        places = {std::max(places.first, left.first), std::min(places.last, left.last)};
    });
    return places;
}

std::uint32_t BackToFront::place_card(const ViewVolume& view, Vec3 center, Vec2 size, float rotation) {
    const Occluder card{box_of_card(center, size, rotation)};
    const ScreenArea area = area_of(view, center, card.box.extent());
    Places places = places_for(view, card, area, false);
    if (places.first > places.last) places = places_for(view, card, area, true);

    // It also comes after the farther cards that it covers, as far as the other things allow.
    std::uint32_t place = places.first;
    card_cells_.each_under(area, [&](std::size_t cell) { place = std::max(place, card_places_[cell]); });
    place = std::max(std::min(place, places.last), places.first);
    card_cells_.each_under(
        area, [&](std::size_t cell) { card_places_[cell] = std::max(card_places_[cell], place); });
    return place;
}

} // namespace keel::render3d
