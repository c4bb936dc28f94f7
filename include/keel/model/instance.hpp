// The components that put meshes and models in a world. They need no renderer.
#pragma once

#include <keel/ecs/world.hpp>
#include <keel/model/model.hpp>
#include <keel/transform/name.hpp>

namespace keel {

namespace places {
/// Instances follow models that have arrived or changed.
inline constexpr Place MODELS{"models", Phase::PreUpdate, -700};
/// Players advance and pose their nodes: after a game's Update systems, and before physics.
inline constexpr Place MODEL_ANIMATION{"model animation", Phase::PostUpdate, -300};
} // namespace places

/// Shows a mesh at the entity's Transform3D.
struct MeshRenderer {
    /// None is a cube of side 1.
    Handle<Mesh> mesh{};
    /// None is a default Material.
    Handle<Material> material{};
    /// Multiplies the material's colour, at no cost in draw calls. An alpha below 1 fades any material.
    Color color{};
    bool cast_shadows = true;
    bool receive_shadows = true;
    bool visible = true;
};
KEEL_REFLECT(keel::MeshRenderer, mesh, material, color, cast_shadows, receive_shadows, visible)
KEEL_NEEDS(MeshRenderer, keel::setup_renderer_3d, Transform3D)

/// Grows the model's nodes as descendants of this entity, in the flush that adds it, and keeps them in step
/// with the asset. A copy grows nodes of its own.
struct ModelInstance {
    Handle<Model> model{};

    // Written by the engine.

    /// The entity of each of the model's nodes.
    std::vector<Entity> nodes{};
    /// A hash of the nodes from which they were made.
    std::uint64_t layout = 0;
    /// For each node, a bit for each ModelChannel::Property that its clips last moved.
    std::vector<std::uint8_t> animated{};
};
KEEL_REFLECT(keel::ModelInstance, model, nodes, layout, animated)
KEEL_DETAIL_UNHASHED(ModelInstance, animated)
KEEL_NEEDS(ModelInstance, keel::setup_renderer_3d)

/// On each node, beside its Name, Transform3D and Parent.
struct PartOfModel {
    /// The entity with the ModelInstance.
    Entity instance{};
};
KEEL_REFLECT(keel::PartOfModel, instance)

/// On a node whose mesh follows one of the model's skins, in place of its own transform.
struct Skinned {
    std::size_t skin = 0;
};
KEEL_REFLECT(keel::Skinned, skin)

/// How much of each morph target to add: for the entity's mesh, and for those of its children that have none.
struct MorphWeights {
    std::vector<float> weights{};
};
KEEL_REFLECT(keel::MorphWeights, weights)

// These three throw for an entity that is still pending.

/// The first node of that name in the ModelInstance of `instance`. Null if there is none. A node that has the
/// name from the model comes before one that the game has renamed.
Entity find_node(const World& world, Entity instance, std::string_view name);

/// The mesh of the entity's MeshRenderer as it stands in the world: morphed, skinned and transformed.
Mesh posed_mesh(const World& world, Entity entity);

/// The meshes of the entity and its descendants at rest, in the entity's own space: for its collider.
Mesh merged_mesh(const World& world, Entity entity);

/// Adds the loaders, the components and the animation system. `setup_renderer_3d` does this.
void setup_models(World& world);

} // namespace keel
