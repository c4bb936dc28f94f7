#include "phase_graph.hpp"

#include <algorithm>
#include <queue>
#include <tuple>

namespace keel::detail {

PhaseGraph::NodeId PhaseGraph::add_system(System& system) {
    nodes_.push_back({&system, std::nullopt, {}});
    return nodes_.size() - 1;
}

PhaseGraph::NodeId PhaseGraph::node_of(const Place& place) {
    const auto key_of = [](const auto& named) { return std::pair(named.rank, std::string_view(named.name)); };
    const auto next = std::ranges::lower_bound(places_, key_of(place), {}, key_of);
    if (next != places_.end() && key_of(*next) == key_of(place)) return next->node;

    const NodeId id = nodes_.size();
    nodes_.push_back({nullptr, place.rank, {}});
    if (next != places_.begin()) order(std::prev(next)->node, id);
    if (next != places_.end()) order(id, next->node);
    places_.insert(next, {place.rank, std::string(place.name), id});
    return id;
}

PhaseGraph::NodeId PhaseGraph::node_of(const System& system) const {
    return static_cast<NodeId>(std::ranges::find(nodes_, &system, &Node::system) - nodes_.begin());
}

std::string PhaseGraph::name_of(NodeId id) const {
    return nodes_[id].system ? nodes_[id].system->name
                             : std::ranges::find(places_, id, &PlaceNode::node)->name;
}

std::vector<PhaseGraph::NodeId> PhaseGraph::cycle_through(NodeId start) const {
    // Searches backwards, noting for each node the one that must run after it.
    std::vector<std::optional<NodeId>> follower(nodes_.size());
    for (std::vector<NodeId> open{start}; !open.empty() && !follower[start];) {
        const NodeId node = open.back();
        open.pop_back();
        for (const NodeId earlier : nodes_[node].predecessors) {
            if (follower[earlier]) continue;
            follower[earlier] = node;
            open.push_back(earlier);
        }
    }
    if (!follower[start]) return {};
    std::vector<NodeId> cycle{start};
    do cycle.push_back(*follower[cycle.back()]);
    while (cycle.back() != start);
    return cycle;
}

/// Each node's rank, lowered to that of any early place that waits for it. Otherwise one system that asks to
/// run before physics would let all the game's others run before it too.
std::vector<int> PhaseGraph::urgencies() const {
    std::vector<int> urgency;
    urgency.reserve(nodes_.size());
    for (const Node& node : nodes_) urgency.push_back(node.rank.value_or(0));
    for (const PlaceNode& place : places_) {
        for (std::vector<NodeId> open{place.node}; !open.empty();) {
            const NodeId node = open.back();
            open.pop_back();
            for (const NodeId earlier : nodes_[node].predecessors) {
                if (urgency[earlier] <= place.rank) continue;
                urgency[earlier] = place.rank;
                open.push_back(earlier);
            }
        }
    }
    return urgency;
}

std::vector<PhaseGraph::NodeId> PhaseGraph::serial_order() const {
    const std::vector<int> urgency = urgencies();
    std::vector<std::vector<NodeId>> successors(nodes_.size());
    std::vector<std::size_t> waiting(nodes_.size());
    using Candidate = std::pair<int, NodeId>;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> ready;
    for (NodeId id = 0; id < nodes_.size(); ++id) {
        for (const NodeId earlier : nodes_[id].predecessors) successors[earlier].push_back(id);
        waiting[id] = nodes_[id].predecessors.size();
        if (waiting[id] == 0) ready.emplace(urgency[id], id);
    }

    std::vector<NodeId> serial;
    while (!ready.empty()) {
        serial.push_back(ready.top().second);
        ready.pop();
        for (const NodeId later : successors[serial.back()]) {
            if (--waiting[later] == 0) ready.emplace(urgency[later], later);
        }
    }
    return serial;
}

} // namespace keel::detail
