// The bridge's copy of every entity that matters to physics: bodies, colliders and their ancestors. It reads
// the components, and tells which entities the solver is now wrong about.
#pragma once

#include "physics/by_entity.hpp"
#include "physics/checks.hpp"
#include "physics/frames.hpp"
#include "physics/shadow_tables.hpp"

#include <keel/transform/hierarchy.hpp>

#include <set>

namespace keel::physics {

/// How many levels of parents a collider may have.
inline constexpr int MAX_DEPTH = 256;

template <class Space>
struct Node {
    using Transform = typename Space::Transform;

    Entity entity{};

    // The components, as last read.

    Entity parent{};
    Transform local{};
    std::optional<typename Space::RigidBody> rigid_body{};
    bool is_character = false;

    /// Those that have nodes, in no order.
    std::vector<Entity> children{};
    std::size_t index_in_parent = 0;

    /// It has been read together with all other entities, so its children are known.
    bool is_scanned = false;

    // What the solver has yet to hear.

    bool is_stale = false;
    /// It or an ancestor was moved, or given another parent or kind of body.
    bool is_displaced = false;
    bool is_collider_edited = false;

    // The body, as the solver has it. A collider with no body above it gets a static one.

    std::optional<typename Space::RigidBody> body{};
    Transform pose{};
    /// Where it was when the tick numbered `moved_in` began.
    Transform pose_before{};
    std::uint64_t moved_in = 0;
    /// By ascending id.
    std::vector<Entity> shapes{};
    /// Differs from every earlier one once the body's joints must be made anew.
    std::uint64_t revision = 0;

    // The collider as last read, and where the solver has it.

    std::optional<typename Space::Collider> collider{};
    Entity owner{};
    Transform placement{};

    bool has_body(BodyType type) const { return body && body->type == type; }
};

template <class Space>
class Tree {
public:
    using Transform = typename Space::Transform;
    using RigidBody = typename Space::RigidBody;
    using Collider = typename Space::Collider;
    using Character = typename Space::Character;
    using Node = physics::Node<Space>;
    /// Matches every living entity.
    using Components = Query<Optional<Transform>, Optional<RigidBody>, Optional<const Collider>,
                             Optional<Character>, Optional<const Parent>, With<Entity>>;

    explicit Tree(Components components) : components_(components) {}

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
        std::ranges::sort(suspects_);
        suspects_.erase(std::ranges::unique(suspects_).begin(), suspects_.end());
        sound_lists_.clear();
        for (const Entity entity : suspects_) {
            read(entity, 0);
            if (Node* node = find(entity)) node->is_scanned = true;
        }
        suspects_.clear();
    }

    void read(Entity entity) {
        sound_lists_.clear();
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
        const auto [transform, rigid_body, collider, character, parent] = *components_.get(node.entity);
        *transform = node.local;
        if (rigid_body) *rigid_body = *(node.rigid_body = node.body);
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
        for (const Entity entity : stale_)
            if (Node* node = find(entity)) node->is_stale = node->is_displaced = false;
        stale_.clear();
        retired_.clear();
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
            siblings[node.index_in_parent] = siblings.back();
            siblings.pop_back();
        }
        node.parent = parent;
        if (parent) {
            node.index_in_parent = nodes_[parent].children.size();
            nodes_[parent].children.push_back(node.entity);
        }
        displace(node);
    }

    void retire(Node& node) {
        while (!node.children.empty()) set_parent(nodes_[node.children.back()], NULL_ENTITY);
        set_parent(node, NULL_ENTITY);
        unshadowed_.erase(node.entity);
        retired_.push_back(nodes_.take(node.entity));
    }

    void mark_stale(Node& node) {
        if (!std::exchange(node.is_stale, true)) stale_.push_back(node.entity);
    }

    Components components_;
    ShadowTables shadows_{{&component_type<Transform>, &component_type<RigidBody>, &component_type<Collider>,
                           &component_type<Parent>}};
    ByEntity<Node> nodes_;
    /// Read every time.
    std::set<Entity> unshadowed_;
    std::vector<Entity> suspects_;
    /// Of one reading, through which the components keep the lists alive.
    std::set<ShapeLists> sound_lists_;
    std::vector<Entity> stale_;
    std::vector<std::unique_ptr<Node>> retired_;
};

} // namespace keel::physics
