#pragma once

#include <keel/model/instance.hpp>

#include <unordered_map>

namespace keel::model {

/// A resource: the nodes that each instance really has. A ModelInstance lists them too, but a game may
/// overwrite that list, with an empty one or a copy of another entity's.
class GrownNodes {
public:
    /// Makes the instance's list the true one.
    void record(Entity root, const ModelInstance& instance) {
        by_root_[root] = {instance.nodes, instance.layout};
    }

    /// Null for an entity with no instance.
    const std::vector<Entity>* find(Entity root) const {
        const auto found = by_root_.find(root);
        return found == by_root_.end() ? nullptr : &found->second.nodes;
    }

    bool is_intact(Entity root, const ModelInstance& instance) const {
        const auto found = by_root_.find(root);
        return found != by_root_.end() && found->second.layout == instance.layout &&
               found->second.nodes == instance.nodes;
    }

    /// Gives an overwritten instance its own nodes back, to be grown again.
    void repair(Entity root, ModelInstance& instance) {
        if (is_intact(root, instance)) return;
        Grown& grown = by_root_[root];
        grown.layout = UNKNOWN_LAYOUT;
        instance.layout = UNKNOWN_LAYOUT;
        instance.nodes = grown.nodes;
    }

    /// The list to which each new node is added as soon as it is spawned, with room for `count` more. So if
    /// growing fails half way, the next attempt knows of them.
    std::vector<Entity>& begin_growing(Entity root, std::size_t count) {
        Grown& grown = by_root_[root];
        grown.layout = UNKNOWN_LAYOUT;
        grown.nodes.reserve(grown.nodes.size() + count);
        return grown.nodes;
    }

    /// Forgets the instance.
    std::vector<Entity> take(Entity root) {
        auto taken = by_root_.extract(root);
        return taken ? std::move(taken.mapped().nodes) : std::vector<Entity>();
    }

private:
    /// Matches no model.
    static constexpr std::uint64_t UNKNOWN_LAYOUT = 1;

    struct Grown {
        std::vector<Entity> nodes{};
        std::uint64_t layout = UNKNOWN_LAYOUT;
    };

    std::unordered_map<Entity, Grown> by_root_;
};

} // namespace keel::model
