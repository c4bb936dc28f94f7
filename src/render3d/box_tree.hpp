// A bounding volume hierarchy that is cheap enough to build in every frame.
#pragma once

#include <keel/model/mesh.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace keel::render3d {

/// Its items are the numbers of the boxes that it was built from.
class BoxTree {
public:
    /// The axes need not have the same unit.
    void build(std::span<const Bounds> boxes);

    const Bounds& bounds_of(std::uint32_t node) const { return nodes_[node].bounds; }

    /// Gives each node the merger of its items' values.
    template <class T, class ValueOf, class Merge>
    void summarize(std::vector<T>& by_node, ValueOf value_of, Merge merge) const {
        by_node.resize(nodes_.size());
        for (std::size_t index = nodes_.size(); index-- > 0;) {
            const Node& node = nodes_[index];
            by_node[index] =
                node.is_leaf() ? value_of(node.item) : merge(by_node[index + 1], by_node[node.second]);
        }
    }

    /// The least of `limit` and of every `value_of(item)`, taken or not, by branch and bound. No item below a
    /// node may have a value under its `floor_of(node)`.
    template <class T, class FloorOf, class ValueOf>
    T least(T limit, FloorOf floor_of, ValueOf value_of) const {
        if (!nodes_.empty() && floor_of(0U) < limit) lower(0, limit, floor_of, value_of);
        return limit;
    }

    /// Offers each item whose box meets `box`. One for which `takes` returns true is never offered again.
    template <class Takes>
    void offer(const Bounds& box, Takes takes) {
        if (!nodes_.empty()) offer_below(0, box, takes);
    }

private:
    /// They are in depth-first order, so a node's first child follows it.
    struct Node {
        Bounds bounds{};
        std::uint32_t second = 0;
        /// Of a leaf.
        std::uint32_t item = 0;
        /// Whether all of its items are.
        bool is_taken = false;

        bool is_leaf() const { return second == 0; }
    };

    struct Center {
        Vec3 point{};
        std::uint32_t item = 0;
    };

    void add_subtree(std::span<const Bounds> boxes, std::span<Center> centers);

    template <class T, class FloorOf, class ValueOf>
    void lower(std::uint32_t index, T& limit, FloorOf& floor_of, ValueOf& value_of) const {
        const Node& node = nodes_[index];
        if (node.is_leaf()) {
            limit = std::min(limit, value_of(node.item));
            return;
        }
        std::pair<T, std::uint32_t> better{floor_of(index + 1), index + 1};
        std::pair<T, std::uint32_t> worse{floor_of(node.second), node.second};
        if (worse.first < better.first) std::swap(better, worse);
        if (better.first < limit) lower(better.second, limit, floor_of, value_of);
        if (worse.first < limit) lower(worse.second, limit, floor_of, value_of);
    }

    template <class Takes>
    void offer_below(std::uint32_t index, const Bounds& box, Takes& takes) {
        Node& node = nodes_[index];
        if (node.is_taken || are_apart(node.bounds, box)) return;
        if (node.is_leaf()) {
            node.is_taken = takes(node.item);
            return;
        }
        offer_below(index + 1, box, takes);
        offer_below(node.second, box, takes);
        node.is_taken = nodes_[index + 1].is_taken && nodes_[node.second].is_taken;
    }

    static bool are_apart(const Bounds& a, const Bounds& b) {
        return a.high.z < b.low.z || b.high.z < a.low.z || a.high.x < b.low.x || b.high.x < a.low.x ||
               a.high.y < b.low.y || b.high.y < a.low.y;
    }

    std::vector<Node> nodes_;
    std::vector<Center> centers_;
};

} // namespace keel::render3d
