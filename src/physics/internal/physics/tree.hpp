// The bridge's copy of every entity that matters to physics: bodies, colliders and their ancestors. It reads
// the components, and tells which entities the solver is now wrong about.
#pragma once

#include "physics/by_entity.hpp"
#include "physics/checks.hpp"
#include "physics/frames.hpp"
#include "physics/node_history.hpp"
#include "physics/shadow_tables.hpp"

#include <keel/ecs/world.hpp>
#include <keel/transform/hierarchy.hpp>

#include <set>

namespace keel::physics {

/// How many levels of parents a collider may have.
inline constexpr int MAX_DEPTH = 256;

template <class Space>
class Tree {
public:
    using Transform = typename Space::Transform;
    using RigidBody = typename Space::RigidBody;
    using Collider = typename Space::Collider;
    using Character = typename Space::Character;
    using Node = physics::Node<Space>;
    /// Matches all of the simulation's entities. It only reads, since snapshots copy the tables that may have
    /// been written.
    using Components = Query<Optional<const Transform>, Optional<const RigidBody>, Optional<const Collider>,
                             Optional<const Character>, Optional<const Parent>, With<Entity>, Without<Local>>;

    /// Of a world's components. The two that write match no bare collider.
    struct Handles {
        Components components;
        Query<Transform, RigidBody> bodies;
        Query<Transform, With<Character>> characters;
    };

    /// For a snapshot. The shadow tables need no place in it: a restore has the nodes that it changes read
    /// again, and the rest still agree with their shadows.
    struct Saved {
        typename NodeHistory<Space>::Saved nodes{};
        std::vector<Entity> stale{};
    };

    explicit Tree(const Handles& handles)
        : components_(handles.components), bodies_(handles.bodies), characters_(handles.characters) {}

    /// Null for an entity that is dead or of no concern.
    Node* find(Entity entity) const {
        Node* node = nodes_.find(entity);
        return node && node->entity == entity ? node : nullptr;
    }
    Node& operator[](Entity entity) const { return nodes_[entity]; }

    /// Reads whatever changed in the archetypes. A bad value throws, and is read again by the next call.
    void read_changes(std::span<const Archetype* const> archetypes) {
        for (const Archetype* archetype : archetypes) shadows_.scan(*archetype, suspects_);
        suspects_.insert(suspects_.end(), unshadowed_.begin(), unshadowed_.end());
        tidy_suspects();
        sound_lists_.clear();
        for (const Entity entity : suspects_) {
            read(entity, 0);
            Node* node = find(entity);
            if (node && !std::exchange(node->is_scanned, true)) note_edit(*node);
        }
        suspects_.clear();
    }

    void read(Entity entity) {
        sound_lists_.clear();
        // These nodes leave their shadows behind, which would hide a write that puts the old value back.
        Entity above = entity;
        for (int height = 0; height <= MAX_DEPTH; ++height) {
            if (suspects_.empty() || suspects_.back() != above) suspects_.push_back(above);
            const auto row = components_.get(above);
            const Parent* parent = row ? std::get<const Parent*>(*row) : nullptr;
            if (!parent) break;
            above = parent->entity;
        }
        read(entity, 0);
    }

    /// Writes a body's pose, and a dynamic one's velocities, to its components. They will not count as edits.
    void write(Node& node) {
        node.local.position = node.pose.position;
        node.local.rotation = node.pose.rotation;
        if (node.parent) {
            const Transform frame = world_of(nodes_[node.parent]);
            node.local.position = to_local(frame, node.pose.position);
            node.local.rotation = rotation_to_local(frame, node.pose.rotation);
        }
        if (node.rigid_body) {
            const auto [transform, rigid_body] = *bodies_.get(node.entity);
            node.rigid_body = node.body;
            transform = node.local;
            rigid_body = *node.body;
        } else {
            std::get<Transform&>(*characters_.get(node.entity)) = node.local;
        }
        shadows_.accept(node.entity);
    }

    void displace(Node& node) {
        node.is_displaced = true;
        mark_stale(node);
    }

    /// The stale nodes, with all that lies under the displaced ones, by ascending id.
    std::vector<Node*> stale() {
        std::vector<Node*> nodes;
        for (const Entity entity : stale_)
            if (Node* node = find(entity)) nodes.push_back(node);
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (!nodes[i]->is_displaced) continue;
            for (const Entity entity : nodes[i]->children) {
                Node& child = nodes_[entity];
                if (child.is_displaced) continue;
                displace(child);
                nodes.push_back(&child);
            }
        }
        std::ranges::sort(nodes, {}, &Node::entity);
        nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
        return nodes;
    }

    /// The nodes of entities that died or left physics, whose bodies and shapes the solver may still have.
    const std::vector<std::unique_ptr<Node>>& retired() const { return retired_; }

    /// The solver has heard everything.
    void settle() {
        for (const Entity entity : stale_) {
            Node* node = find(entity);
            if (!node) continue;
            node->is_stale = node->is_displaced = false;
            note_edit(*node);
        }
        stale_.clear();
        retired_.clear();
    }

    /// Must go with any change to a node that is not stale, other than the motion of a body that can move.
    void note_edit(const Node& node) { history_.note_edit(node.entity); }

    /// Whether the nodes tell all that the solver holds. They may not while a bad value keeps it from hearing
    /// what was read.
    bool describes_solver() const {
        return retired_.empty() && std::ranges::none_of(stale_, [&](Entity entity) {
                   const Node* node = find(entity);
                   return node && node->is_collider_edited;
               });
    }

    /// `movable` are all the bodies that are not static.
    Saved save(std::span<const Entity> movable) {
        for (const Entity entity : stale_) history_.note_edit(entity);
        return {history_.save(nodes_, movable), stale_};
    }

    /// The first half of a restore: the nodes that it must replace, by ascending id.
    std::vector<NodeChange<Space>> changes_to(const Saved& saved) {
        for (const Entity entity : stale_) history_.note_edit(entity);
        return history_.rewind(nodes_, saved.nodes);
    }

    void restore(const Saved& saved, std::span<const NodeChange<Space>> changes) {
        // Restores with no step between them would list the same entities again and again.
        tidy_suspects();
        for (const auto [now, then] : changes) {
            if (then) suspects_.push_back(then->entity);
            if (now) {
                suspects_.push_back(now->entity);
                unshadowed_.erase(now->entity);
            }
            if (now && then)
                *now = *then;
            else if (then)
                nodes_.add(then->entity, *then);
            else
                nodes_.take(now->entity);
        }
        for (const NodeMotion<Space>& motion : saved.nodes.motions) {
            Node& node = nodes_[motion.entity];
            if (node.local != motion.local || node.rigid_body != motion.rigid_body)
                suspects_.push_back(node.entity);
            motion.apply_to(node);
        }
        stale_ = saved.stale;
    }

    Transform world_of(const Node& node) const { return relative(node, NULL_ENTITY, {}); }

    /// Where `node` is, if its ancestor `top` is at `frame`.
    Transform relative(const Node& node, Entity top, const Transform& frame) const {
        if (node.entity == top) return frame;
        return compose(node.parent ? relative(nodes_[node.parent], top, frame) : frame, node.local);
    }

    /// The node whose body a collider belongs to.
    Node& owner_of(Node& collider) const {
        for (Node* node = &collider; node; node = find(node->parent))
            if (node->rigid_body || node->is_character) return *node;
        return collider;
    }

    int depth_of(const Node& node) const { return node.parent ? 1 + depth_of(nodes_[node.parent]) : 0; }

private:
    void tidy_suspects() {
        std::ranges::sort(suspects_);
        suspects_.erase(std::ranges::unique(suspects_).begin(), suspects_.end());
    }

    /// `height` counts the levels from the descendant that needs this entity.
    void read(Entity entity, int height) {
        const auto row = components_.get(entity);
        if (Node* earlier = nodes_.find(entity); earlier && (earlier->entity == entity) != row.has_value())
            retire(*earlier);
        if (!row) return;

        auto [transform, rigid_body, collider, character, parent] = *row;
        const bool is_physical = transform && (rigid_body || collider || character);
        Node* node = find(entity);
        if (!is_physical && height == 0 && (!node || node->children.empty())) {
            if (node) retire(*node);
            return;
        }

        const Entity declared = parent ? parent->entity : NULL_ENTITY;
        const Entity above = components_.contains(declared) ? declared : NULL_ENTITY;
        if (height > MAX_DEPTH) {
            Checker("keel::Parent", entity)
                .fail("entity", "makes a cycle, or puts a collider more than 256 levels deep");
        }
        if (above) read(above, height + 1);
        if (!node) displace(*(node = &nodes_.add(entity, Node{.entity = entity})));
        if (above != node->parent) set_parent(*node, above);

        // No shadow covers a mere ancestor, or the arrival of a parent that still waits for its flush.
        if (!is_physical || above != declared)
            unshadowed_.insert(entity);
        else if (!unshadowed_.empty())
            unshadowed_.erase(entity);

        read_transform(*node, transform ? *transform : Transform{});
        read_body(*node, is_physical ? rigid_body : nullptr, is_physical && character);
        read_collider(*node, is_physical ? collider : nullptr);
    }

    void read_transform(Node& node, const Transform& transform) {
        if (transform == node.local) return;
        Checks<Space>::check(node.entity, transform);
        node.local = transform;
        displace(node);
    }

    void read_body(Node& node, const RigidBody* rigid_body, bool is_character) {
        const std::optional<RigidBody> now = rigid_body ? std::optional(*rigid_body) : std::nullopt;
        if (now == node.rigid_body && is_character == node.is_character) return;
        if (now) Checks<Space>::check(node.entity, *now);
        if (now && is_character) {
            Checker(type_name<Character>(), node.entity)
                .fail("the entity", "also has a rigid body, and only one of the two can move it");
        }
        if (!now || !node.rigid_body || now->type != node.rigid_body->type) displace(node);
        node.rigid_body = now;
        node.is_character = is_character;
        mark_stale(node);
    }

    void read_collider(Node& node, const Collider* collider) {
        if (collider ? node.collider != *collider : node.collider.has_value()) {
            if (collider) Checks<Space>::check(node.entity, *collider, sound_lists_);
            node.is_collider_edited = true;
            mark_stale(node);
        }
        // Even an equal one is kept: it holds its lists, so no other list can get the address in the shadow.
        node.collider = collider ? std::optional(*collider) : std::nullopt;
    }

    void set_parent(Node& node, Entity parent) {
        if (node.parent) {
            std::vector<Entity>& siblings = nodes_[node.parent].children;
            nodes_[siblings.back()].index_in_parent = node.index_in_parent;
            history_.note_edit(siblings.back());
            history_.note_edit(node.parent);
            siblings[node.index_in_parent] = siblings.back();
            siblings.pop_back();
        }
        node.parent = parent;
        if (parent) {
            node.index_in_parent = nodes_[parent].children.size();
            nodes_[parent].children.push_back(node.entity);
            history_.note_edit(parent);
        }
        displace(node);
    }

    void retire(Node& node) {
        while (!node.children.empty()) set_parent(nodes_[node.children.back()], NULL_ENTITY);
        set_parent(node, NULL_ENTITY);
        unshadowed_.erase(node.entity);
        note_edit(node);
        retired_.push_back(nodes_.take(node.entity));
    }

    void mark_stale(Node& node) {
        if (!std::exchange(node.is_stale, true)) stale_.push_back(node.entity);
    }

    Components components_;
    Query<Transform, RigidBody> bodies_;
    Query<Transform, With<Character>> characters_;
    ShadowTables shadows_{{&component_type<Transform>, &component_type<RigidBody>, &component_type<Collider>,
                           &component_type<Parent>}};
    ByEntity<Node> nodes_;
    NodeHistory<Space> history_;
    /// Read every time.
    std::set<Entity> unshadowed_;
    std::vector<Entity> suspects_;
    /// Of one reading, through which the components keep the lists alive.
    std::set<ShapeLists> sound_lists_;
    std::vector<Entity> stale_;
    std::vector<std::unique_ptr<Node>> retired_;
};

} // namespace keel::physics
