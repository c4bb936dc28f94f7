// Gives a solver the bodies and shapes that it had in a snapshot, by making only those that differ. What that
// wakes, pairs or logs does not matter, since the solver's saved state is restored next.
#pragma once

#include "physics/tree.hpp"

#include <array>
#include <bit>

namespace keel::physics {

template <class Space>
class Rewind {
public:
    using Node = physics::Node<Space>;
    using Change = NodeChange<Space>;

    /// Restores the tree too.
    static void run(Tree<Space>& tree, Solver<Space>& solver, const typename Tree<Space>::Saved& saved) {
        const std::vector<Change> changes = tree.changes_to(saved);
        Rewind rewind(tree, solver, saved.nodes.table);
        for (const Change& change : changes) rewind.remove_shape(change);
        for (const Change& change : changes) rewind.replace_body(change);
        rewind.add_shapes();
        tree.restore(saved, changes);
        rewind.configure();
    }

private:
    using Transform = typename Space::Transform;

    Rewind(const Tree<Space>& tree, Solver<Space>& solver, const SharedTable<Node>& saved)
        : tree_(tree), solver_(solver), saved_(saved) {}

    /// Unlike `==`, it tells the two zeros apart, as a solver may.
    static bool is_identical(const Transform& a, const Transform& b) {
        using Bits = std::array<std::uint32_t, sizeof(Transform) / sizeof(std::uint32_t)>;
        return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
    }

    static bool keeps_body(const Node* now, const Node* then) {
        return now && then && now->entity == then->entity && now->body && then->has_body(now->body->type);
    }

    bool keeps_shape(const Node* now, const Node* then) const {
        return now && then && now->entity == then->entity && now->owner && now->owner == then->owner &&
               keeps_body(tree_.find(now->owner), saved_.find(now->owner.id())) &&
               is_identical(now->placement, then->placement) && now->collider == then->collider;
    }

    void remove_shape(const Change& change) {
        const auto [now, then] = change;
        if (keeps_shape(now, then)) return;
        if (then && then->owner) missing_shapes_.push_back(then);
        if (!now || !now->owner) return;
        solver_.remove_shape(now->entity);
        unconfigured_.push_back(now->owner);
    }

    void replace_body(const Change& change) {
        const auto [now, then] = change;
        if (keeps_body(now, then)) {
            if (then->has_body(BodyType::Static) && !is_identical(now->pose, then->pose))
                solver_.place(then->entity, then->pose);
            return;
        }
        if (now && now->body) solver_.remove_body(now->entity);
        if (!then || !then->body) return;
        solver_.add_body(then->entity, then->body->type, then->pose);
        unconfigured_.push_back(then->entity);
    }

    void add_shapes() {
        for (const Node* node : missing_shapes_) {
            solver_.add_shape(node->entity, node->owner, *node->collider, node->placement);
            unconfigured_.push_back(node->owner);
        }
        solver_.finish_shapes();
    }

    void configure() {
        std::ranges::sort(unconfigured_);
        unconfigured_.erase(std::ranges::unique(unconfigured_).begin(), unconfigured_.end());
        for (const Entity entity : unconfigured_)
            if (const Node* node = tree_.find(entity); node && node->body)
                solver_.configure(entity, *node->body);
    }

    const Tree<Space>& tree_;
    Solver<Space>& solver_;
    const SharedTable<Node>& saved_;
    std::vector<const Node*> missing_shapes_;
    std::vector<Entity> unconfigured_;
};

} // namespace keel::physics
