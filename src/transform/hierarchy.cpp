// Parent components are the truth. Beside them, hooks keep a list of children for each parent, so that a
// despawn finds them without a search and a parent needs no component of its own.
#include "cycle_error.hpp"

#include <keel/ecs/detail/by_entity_id.hpp>
#include <keel/transform/hierarchy.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace keel {
namespace {

/// Doubly linked lists of children, by entity id.
class ChildLists {
public:
    /// Scratch space for `despawn_children`.
    std::vector<Entity> orphans;
    /// A hook ran out of memory, so links may be missing and orphans alive.
    bool needs_repair = false;
    /// A restore took the parent of a local entity. Repeated ticks may bring it back before the next frame.
    bool has_local_orphans = false;

    Entity parent_of(Entity child) const { return at(child).parent; }
    Entity first_child_of(Entity parent) const {
        return is_parent_.get(parent) == Flag::Yes ? at(parent).first_child : NULL_ENTITY;
    }
    Entity next_sibling_of(Entity child) const { return at(child).next; }

    void link(Entity child, Entity parent) {
        // Room for both comes first, since making it moves the others.
        nodes_[parent];
        is_parent_[parent] = Flag::Yes;
        Node& node = nodes_[child];
        node.parent = parent;
        node.next = std::exchange(nodes_[parent].first_child, child);
        if (node.next) nodes_[node.next].previous = child;
    }

    void unlink(Entity child) {
        if (!parent_of(child)) return;
        Node& node = nodes_[child];
        (node.previous ? nodes_[node.previous].next : nodes_[node.parent].first_child) = node.next;
        if (node.next) nodes_[node.next].previous = node.previous;
        if (!node.previous && !node.next) is_parent_[node.parent] = Flag::No;
        node = {.first_child = node.first_child};
    }

    /// Climbs from `entity` while it goes through the family of `root`, and stops when either runs out. So
    /// joining two trees costs no more than the smaller.
    bool descends_from(Entity entity, Entity root) const {
        for (Entity member = root; entity && member; member = next_in_family(member, root)) {
            if (entity == root) return true;
            entity = parent_of(entity);
        }
        return false;
    }

private:
    enum class Flag : bool { No, Yes };

    struct Node {
        Entity parent{};
        Entity first_child{};
        Entity previous{};
        Entity next{};
    };

    const Node& at(Entity entity) const { return nodes_.get(entity); }

    /// Parents before children.
    Entity next_in_family(Entity member, Entity root) const {
        if (const Entity child = first_child_of(member); child && child != root) return child;
        while (member != root && !next_sibling_of(member)) member = parent_of(member);
        return member == root ? NULL_ENTITY : next_sibling_of(member);
    }

    detail::ByEntityId<Node> nodes_{Node{}};
    /// Every despawn asks, and this is small enough to stay in the cache.
    detail::ByEntityId<Flag> is_parent_{Flag::No};
};

Entity declared_parent(const World& world, Entity entity) {
    const auto* parent = world.get<Parent>(entity);
    return parent ? parent->entity : NULL_ENTITY;
}

void leave_parent(World& world, Entity child) {
    world.resource<ChildLists>().unlink(child);
    if (!child.is_local()) world.emit(Teleported{child});
}

bool closes_cycle(World& world, Entity child, Entity parent) {
    const auto& lists = world.resource<ChildLists>();
    if (!lists.descends_from(parent, child)) return false;
    // A link on the way may have been written through a pointer, and its hook be yet to come.
    for (Entity at = parent; at != child; at = lists.parent_of(at)) {
        if (declared_parent(world, at) == lists.parent_of(at)) continue;
        leave_parent(world, at);
        return false;
    }
    return true;
}

void follow_parent(World& world, Entity child) {
    auto& lists = world.resource<ChildLists>();
    const Entity old_parent = lists.parent_of(child);
    const Entity parent = declared_parent(world, child);
    if (parent == old_parent) return;

    if (closes_cycle(world, child, parent)) {
        const std::exception_ptr error = std::make_exception_ptr(cycle_error(world, child));
        world.get<Parent>(child)->entity = old_parent;
        std::rethrow_exception(error);
    }

    if (parent.is_local() && !child.is_local() &&
        (world.has_component<Transform2D>(child) || world.has_component<Transform3D>(child))) {
        world.get<Parent>(child)->entity = old_parent;
        throw Error(fmt::format(
            "{} cannot be a child of {}, since its place in the simulation would depend on a local entity",
            to_string(child), to_string(parent)));
    }

    leave_parent(world, child);
    if (world.is_alive(parent) || world.is_pending(parent))
        lists.link(child, parent);
    else if (parent)
        world.despawn(child);
}

void despawn_children(World& world, std::span<const Entity> despawned) {
    auto& lists = world.resource<ChildLists>();
    std::vector<Entity>& orphans = lists.orphans;
    orphans.clear();
    for (const Entity parent : despawned) {
        while (const Entity child = lists.first_child_of(parent)) {
            lists.unlink(child);
            orphans.push_back(child);
        }
    }
    // The order of despawns decides that of the rows, and the order of a list is not in a snapshot.
    std::ranges::sort(orphans);
    for (const Entity child : orphans)
        if (child.is_local() || !world.is_rendering()) world.despawn(child);
}

void relink_children(World& world) {
    ChildLists lists;
    world.query<Entity, const Parent, Optional<const Local>>().each(
        [&](Entity child, const Parent& parent, const Local* local) {
            if (world.is_alive(parent.entity))
                lists.link(child, parent.entity);
            else if (local && parent.entity)
                lists.has_local_orphans = true;
        });
    world.resource<ChildLists>() = std::move(lists);
}

void settle_local_orphans(World& world) {
    auto& lists = world.resource<ChildLists>();
    if (!std::exchange(lists.has_local_orphans, false)) return;
    for (const auto [child, parent] : world.query<Entity, const Parent, With<Local>>()) {
        if (!parent.entity || lists.parent_of(child)) continue;
        if (world.is_alive(parent.entity))
            lists.link(child, parent.entity);
        else
            world.despawn(child);
    }
}

template <auto Hook, class Subject>
void repair_if_out_of_memory(World& world, Subject subject) {
    try {
        Hook(world, subject);
    } catch (const std::bad_alloc&) {
        world.resource<ChildLists>().needs_repair = true;
        throw;
    }
}

void repair_children(World& world) {
    if (!world.resource<ChildLists>().needs_repair) return;
    for (const auto [child, parent] : world.query<Entity, const Parent>()) {
        if (parent.entity && !world.is_alive(parent.entity) && !world.is_pending(parent.entity))
            world.despawn(child);
    }
    relink_children(world);
    world.flush();
}

} // namespace

void Parent::keel_on_register(World& world) {
    world.insert_resource(ChildLists{});
    const HookOptions both{.local_too = true};
    world.on_add<Parent>(repair_if_out_of_memory<follow_parent, Entity>, both);
    world.on_write<Parent>(repair_if_out_of_memory<follow_parent, Entity>, both);
    world.on_remove<Parent>(leave_parent, both);
    world.on_despawn(repair_if_out_of_memory<despawn_children, std::span<const Entity>>, both);
    world.on_render_begin(settle_local_orphans);
    world.on_tick_end(repair_children);
    world.on_restore(relink_children);
}

Error cycle_error(const World& world, Entity member) {
    std::vector<std::string> names{to_string(member)};
    Entity at = member;
    do names.push_back(to_string(at = declared_parent(world, at)));
    while (at != member);
    return Error{fmt::format("Parent would make a cycle: {}", fmt::join(names, " is a child of "))};
}

std::vector<Entity> children_of(const World& world, Entity parent) {
    std::vector<Entity> children;
    const auto* lists = world.get_resource<ChildLists>();
    if (!lists || !world.is_alive(parent)) return children;
    const bool hides_local = world.is_simulating() && !parent.is_local();
    for (Entity child = lists->first_child_of(parent); child; child = lists->next_sibling_of(child))
        if (!hides_local || !child.is_local()) children.push_back(child);
    std::ranges::sort(children);
    return children;
}

void setup_transforms(World& world) {
    world.register_component<Transform2D>();
    world.register_component<Transform3D>();
    world.register_component<Parent>();
}

} // namespace keel
