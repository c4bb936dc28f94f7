// Morphing and skinning on the CPU, and the look-ups that the renderer shares with them.
#pragma once

#include <keel/model/instance.hpp>

#include <functional>
#include <span>

namespace keel::model {

/// Throws if the entity waits for a flush, before which it has no components to look at.
void refuse_pending(const World& world, Entity entity, std::string_view call);

/// The entity's own, or else its parent's.
std::span<const float> morph_weights_of(const World& world, Entity entity);

/// A skin, and the entities of the nodes that its joints refer to.
struct Rig {
    std::span<const Skin::Joint> joints;
    std::span<const Entity> nodes;

    /// Null for a node that a changed model has yet to grow.
    Entity entity_of(const Skin::Joint& joint) const {
        return joint.node < nodes.size() ? nodes[joint.node] : NULL_ENTITY;
    }
};

/// It has no joints unless the entity is Skinned to something that exists.
Rig rig_of(const World& world, const Assets& assets, Entity entity);

/// How many joints a skin must have to move the mesh.
std::size_t joints_needed(const Mesh& mesh);

/// `merged_mesh`, for meshes that may be kept outside a registry.
Mesh merge(const Model& model, const std::function<const Mesh*(Handle<Mesh>)>& find_mesh);

} // namespace keel::model
