// The tree's nodes in snapshots. A step changes only the motion of the bodies that can move, and that is
// copied every time. A whole node is copied only after an edit, and shared until the next, so scenery costs
// nothing.
#pragma once

#include "physics/by_entity.hpp"
#include "physics/node.hpp"
#include "physics/shared_table.hpp"

namespace keel::physics {

/// All that a step writes in a node.
template <class Space>
struct NodeMotion {
    Entity entity{};
    typename Space::Transform local{};
    typename Space::Transform pose{};
    typename Space::Transform pose_before{};
    std::uint64_t moved_in = 0;
    std::optional<typename Space::RigidBody> rigid_body{};
    std::optional<typename Space::RigidBody> body{};

    static NodeMotion of(const Node<Space>& node) {
        return {node.entity,   node.local,      node.pose, node.pose_before,
                node.moved_in, node.rigid_body, node.body};
    }

    void apply_to(Node<Space>& node) const {
        node.local = local;
        node.pose = pose;
        node.pose_before = pose_before;
        node.moved_in = moved_in;
        node.rigid_body = rigid_body;
        node.body = body;
    }
};

/// The node that an id has, and the one that it had in a snapshot. One of them may be null.
template <class Space>
struct NodeChange {
    Node<Space>* now = nullptr;
    const Node<Space>* then = nullptr;
};

template <class Space>
class NodeHistory {
public:
    using Node = physics::Node<Space>;

    struct Saved {
        SharedTable<Node> table{};
        /// These are newer than the table.
        std::vector<NodeMotion<Space>> motions{};
        /// How many nodes it does not share with the snapshot before it.
        std::size_t copied = 0;
    };

    void note_edit(Entity entity) {
        if (is_tracking_) note(entity.id());
    }

    Saved save(const ByEntity<Node>& nodes, std::span<const Entity> movable) {
        start_tracking(nodes);
        std::ranges::sort(edited_);
        base_.update(edited_, [&](std::uint32_t id) {
            const Node* node = nodes.find(id);
            return node ? std::make_shared<const Node>(*node) : nullptr;
        });
        Saved saved{.table = base_, .copied = edited_.size()};
        take_edits();
        saved.motions.reserve(movable.size());
        for (const Entity entity : movable) saved.motions.push_back(NodeMotion<Space>::of(nodes[entity]));
        return saved;
    }

    /// By ascending id. The caller must make these changes.
    std::vector<NodeChange<Space>> rewind(const ByEntity<Node>& nodes, const Saved& saved) {
        start_tracking(nodes);
        std::vector<std::uint32_t> ids = take_edits();
        base_.list_differences(saved.table, ids);
        base_ = saved.table;
        std::ranges::sort(ids);
        ids.erase(std::ranges::unique(ids).begin(), ids.end());

        std::vector<NodeChange<Space>> changes;
        for (const std::uint32_t id : ids) {
            const NodeChange<Space> change{nodes.find(id), saved.table.find(id)};
            if (change.now || change.then) changes.push_back(change);
        }
        return changes;
    }

private:
    /// A game that takes no snapshot keeps no account of its edits.
    void start_tracking(const ByEntity<Node>& nodes) {
        if (is_tracking_) return;
        for (std::uint32_t id = 0; id < nodes.id_limit(); ++id)
            if (nodes.find(id)) note(id);
        is_tracking_ = true;
    }

    void note(std::uint32_t id) {
        if (id >= is_edited_.size()) is_edited_.resize(id + 1);
        if (is_edited_[id]) return;
        edited_.push_back(id);
        is_edited_[id] = true;
    }

    std::vector<std::uint32_t> take_edits() {
        for (const std::uint32_t id : edited_) is_edited_[id] = false;
        return std::exchange(edited_, {});
    }

    bool is_tracking_ = false;
    /// The nodes as of the last snapshot or restore.
    SharedTable<Node> base_;
    /// The ids whose nodes may differ from it in more than their motion.
    std::vector<std::uint32_t> edited_;
    std::vector<bool> is_edited_;
};

} // namespace keel::physics
