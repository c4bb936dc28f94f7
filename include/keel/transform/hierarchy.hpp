#pragma once

#include <keel/ecs/world.hpp>
#include <keel/transform/transform.hpp>

#include <vector>

namespace keel {

/// Makes an entity's transform, 2D or 3D, relative to another's. Despawning a parent despawns its children in
/// the same flush, and so does naming a parent that is already dead. A cycle is undone and reported as an
/// error.
struct Parent {
    /// NULL_ENTITY means no parent.
    Entity entity{};

    static constexpr bool KEEL_WATCHED = true;
    static void keel_on_register(World& world);
};
KEEL_REFLECT(keel::Parent, entity)

/// By ascending id. A Parent written through a pointer or a query shows here after the next flush. A tick is
/// not told of the local children of its own entities.
std::vector<Entity> children_of(const World& world, Entity parent);

/// From the entity's own space to the world's. An entity with no transform counts as the identity.
/// Throws for one that is still pending.
Mat4 world_matrix(const World& world, Entity entity);

/// Registers Transform2D, Transform3D and Parent, so that scenes of them load. App does this.
void setup_transforms(World& world);

} // namespace keel
