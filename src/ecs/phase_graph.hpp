#pragma once

#include <keel/ecs/detail/system.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace keel::detail {

/// A registered system.
struct System {
    std::uint32_t number = 0;
    std::string name;
    std::unique_ptr<Routine> routine;
    /// May be null.
    std::unique_ptr<Routine> condition;
    Access access;
};

/// The order constraints of one phase. It is a plain value, so a registration is tried on a copy.
class PhaseGraph {
public:
    using NodeId = std::size_t;

    struct Node {
        /// Null for a place that nothing fills.
        System* system = nullptr;
        std::optional<int> rank;
        std::vector<NodeId> predecessors;
    };

    NodeId add_system(System& system);
    /// Made on first use, and ordered among the other places.
    NodeId node_of(const Place& place);
    NodeId node_of(const System& system) const;
    void fill(NodeId place, System& system) { nodes_[place].system = &system; }
    void order(NodeId first, NodeId second) { nodes_[second].predecessors.push_back(first); }

    const Node& operator[](NodeId id) const { return nodes_[id]; }
    std::string name_of(NodeId id) const;

    /// A path from `start` back to itself, in running order, or nothing.
    std::vector<NodeId> cycle_through(NodeId start) const;
    std::vector<NodeId> serial_order() const;

private:
    struct PlaceNode {
        int rank = 0;
        std::string name;
        NodeId node = 0;
    };

    std::vector<int> urgencies() const;

    std::vector<Node> nodes_;
    /// Sorted by rank, then name.
    std::vector<PlaceNode> places_;
};

} // namespace keel::detail
