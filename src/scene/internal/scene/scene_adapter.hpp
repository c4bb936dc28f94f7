#pragma once

#include "scene/staged_values.hpp"

#include <keel/ecs/world.hpp>

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace keel {

/// For a component whose values depend on what is around the scene, such as a place in the world.
struct SceneAdapter {
    using IsSaved = std::function<bool(Entity)>;
    /// An entity's components as they were read. Empty if the entity is not of this scene.
    using FindLoaded = std::function<std::optional<std::span<const ComponentValue>>(Entity)>;

    const ComponentType* type = nullptr;
    /// Sets `value` to what the file should hold of the entity's component.
    void (*save)(const World& world, Entity entity, const IsSaved& is_saved, void* value) = nullptr;
    /// Told of each entity with the component, before any is queued.
    void (*spawn)(World& world, Entity entity, const FindLoaded& find) = nullptr;
};

/// A resource.
struct SceneAdapters {
    std::vector<SceneAdapter> all{};

    /// Null if the type has none.
    static const SceneAdapter* find(const World& world, const TypeInfo* type) {
        const auto* adapters = world.get_resource<SceneAdapters>();
        if (!adapters) return nullptr;
        for (const SceneAdapter& adapter : adapters->all)
            if (adapter.type == type) return &adapter;
        return nullptr;
    }

    /// The entities' values begin at `first`. `only` are the places of those that are new, if not all are.
    static void tell_of_spawn(World& world, std::span<const Entity> entities, const StagedValues& values,
                              std::size_t first, std::optional<std::span<const std::size_t>> only = {});
};

} // namespace keel
