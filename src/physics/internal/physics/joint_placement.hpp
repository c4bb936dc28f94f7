// A joint to the world holds a place in the world, and a rod or a slider a length in it. None is under any
// transform, so this takes them along when their machine is spawned from a scene, saved to one, or mirrored.
#pragma once

#include "physics/tree.hpp"
#include "scene/scene_adapter.hpp"

#include <map>
#include <optional>
#include <span>
#include <utility>

namespace keel::physics {

/// Null for the kinds that have none.
inline std::optional<float>* length_of(JointKind& kind) {
    if (auto* rod = std::get_if<DistanceJoint>(&kind)) return &rod->length;
    if (auto* spring = std::get_if<SpringJoint>(&kind)) return &spring->length;
    return nullptr;
}

/// Where an entity was.
template <class Space>
struct PlacedFrame {
    Entity entity{};
    typename Space::Transform pose{};
};

template <class Space>
struct SpawnedJoint {
    /// The topmost of the scene's entities at or above the body, as it stands in the file.
    PlacedFrame<Space> root{};
    typename Space::Joint as_loaded{};
};

template <class Space>
class JointPlacement {
public:
    using Vec = typename Space::Vec;
    using Joint = typename Space::Joint;
    using Transform = typename Space::Transform;

    /// Joints that came from a scene, until physics first sees them.
    std::map<Entity, SpawnedJoint<Space>> spawned{};
    /// For joints to the world, the body's parent as of the last step.
    std::map<Entity, PlacedFrame<Space>> parents{};

    /// Notes where the joint's machine stands in the file.
    void note_spawn(Entity entity, const SceneAdapter::FindLoaded& find) {
        const Joint& joint = *loaded<Joint>(find, entity);
        Entity root = joint.body ? joint.body : entity;
        while (const Parent* parent = loaded<Parent>(find, root)) {
            if (!find(parent->entity)) break;
            root = parent->entity;
        }
        const Transform* pose = loaded<Transform>(find, root);
        spawned[entity] = {{root, compose(Transform{}, pose ? *pose : Transform{})}, joint};
    }

    /// Before each step. `body` is null if the joint has none.
    void update(Entity entity, Joint& joint, const Node<Space>* body, const Tree<Space>& tree) {
        if (const auto entry = spawned.extract(entity)) {
            if (const Node<Space>* root = tree.find(entry.mapped().root.entity))
                place(entry.mapped(), joint, tree.world_of(*root), tree.world_of(body ? *body : *root));
        }
        if (joint.other || !body || !body->parent) return;
        const Frame now{body->parent, tree.world_of(tree[body->parent])};
        const Frame before = std::exchange(parents.try_emplace(entity, now).first->second, now);
        if (before.entity == now.entity && signs_of(before.pose.scale) != signs_of(now.pose.scale))
            carry(joint, before.pose, now.pose);
    }

    /// Forgets the joints that are gone.
    void prune(const World& world) {
        const auto is_gone = [&](const auto& entry) {
            return !world.has_component<Joint>(entry.first) && !world.is_pending(entry.first);
        };
        std::erase_if(spawned, is_gone);
        std::erase_if(parents, is_gone);
    }

    /// In the scene's own space. Where it holds on to what is not saved, it holds on to the world instead.
    Joint as_saved(const World& world, Entity entity, const SceneAdapter::IsSaved& is_saved) const {
        Joint joint = *world.get<Joint>(entity);
        const Entity body = joint.body ? joint.body : entity;
        if (const auto entry = spawned.find(entity); entry != spawned.end())
            place(entry->second, joint, world_pose(world, entry->second.root.entity),
                  world_pose(world, body));
        if (joint.body && !is_saved(joint.body)) joint.enabled = false;
        if (world.is_alive(joint.other) && !is_saved(joint.other)) {
            if (length_of(joint.kind) && !joint.other_anchor) joint.other_anchor.emplace(0.0F);
            carry_other_end(joint, {}, world_pose(world, joint.other));
            joint.other = {};
        }

        Entity root = body;
        for (int depth = 0; depth < MAX_DEPTH && is_saved(parent_of(world, root)); ++depth)
            root = parent_of(world, root);
        if (!parent_of(world, root)) return joint;
        const Transform from = world_pose(world, root);
        const Transform to = local_pose(world, root);
        carry(joint, from, to);
        stretch_slider(joint, axis_in(from, joint, world_pose(world, body)), from.scale, to.scale);
        return joint;
    }

private:
    using Frame = PlacedFrame<Space>;

    /// What the game has written since the joint was loaded is in the world already.
    static void place(const SpawnedJoint<Space>& entry, Joint& joint, const Transform& root_pose,
                      const Transform& body_pose) {
        const auto& [root, as_loaded] = entry;
        if (joint.kind == as_loaded.kind)
            stretch_slider(joint, axis_in(root_pose, joint, body_pose), root.pose.scale, root_pose.scale);
        if (joint.other == as_loaded.other && joint.other_anchor == as_loaded.other_anchor)
            carry(joint, root.pose, root_pose);
    }

    /// From a machine whose root is at `from` to the same machine at `to`.
    static void carry(Joint& joint, const Transform& from, const Transform& to) {
        if (from == to) return;
        if (!joint.other) carry_other_end(joint, from, to);
        std::optional<float>* rod = length_of(joint.kind);
        if (rod && *rod && length(from.scale) > 0) **rod *= length(to.scale) / length(from.scale);
    }

    /// The joint's axis along those of `root`. Both poses are in the world.
    static Vec axis_in(const Transform& root, const Joint& joint, const Transform& body) {
        return turn(inverted(root.rotation), turn(body.rotation, joint.axis * signs_of(body.scale)));
    }

    /// For a machine whose scale changes. Its masses do not, so neither does the motor's force.
    static void stretch_slider(Joint& joint, Vec axis, Vec from, Vec to) {
        auto* slider = std::get_if<SliderJoint>(&joint.kind);
        const float before = length(axis * from);
        if (!slider || !(before > 0)) return;
        const float stretch = length(axis * to) / before;
        if (slider->limits)
            slider->limits = Interval{slider->limits->low * stretch, slider->limits->high * stretch};
        if (slider->motor) slider->motor->speed *= stretch;
    }

    static void carry_other_end(Joint& joint, const Transform& from, const Transform& to) {
        if (joint.other_anchor) joint.other_anchor = to_world(to, to_local(from, *joint.other_anchor));
        if (joint.rest_rotation)
            joint.rest_rotation = rotation_to_world(to, rotation_to_local(from, *joint.rest_rotation));
    }

    template <class T>
    static const T* loaded(const SceneAdapter::FindLoaded& find, Entity entity) {
        for (const ComponentValue& component : find(entity).value_or(std::span<const ComponentValue>{}))
            if (component.type == &component_type<T>) return static_cast<const T*>(component.value);
        return nullptr;
    }

    static Entity parent_of(const World& world, Entity entity) {
        const auto* parent = world.get<Parent>(entity);
        return parent ? parent->entity : NULL_ENTITY;
    }
    static Transform local_pose(const World& world, Entity entity) {
        return compose(Transform{}, world.get_component<Transform>(entity).value_or(Transform{}));
    }
    static Transform world_pose(const World& world, Entity entity, int height = 0) {
        const Entity parent = parent_of(world, entity);
        if (!parent || height > MAX_DEPTH) return local_pose(world, entity);
        return compose(world_pose(world, parent, height + 1), local_pose(world, entity));
    }
};

} // namespace keel::physics
