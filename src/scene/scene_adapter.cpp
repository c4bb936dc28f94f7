#include "scene/scene_adapter.hpp"

#include <algorithm>
#include <unordered_map>

namespace keel {

void SceneAdapters::tell_of_spawn(World& world, std::span<const Entity> entities, const StagedValues& values,
                                  std::size_t first, std::optional<std::span<const std::size_t>> only) {
    const auto* adapters = world.get_resource<SceneAdapters>();
    if (!adapters) return;
    // Few scenes have anything to adapt, so this is filled on first use.
    std::unordered_map<Entity, std::size_t> places;
    const auto find = [&](Entity entity) -> std::optional<std::span<const ComponentValue>> {
        for (std::size_t index = places.empty() ? 0 : entities.size(); index < entities.size(); ++index)
            places[entities[index]] = index;
        const auto found = places.find(entity);
        if (found == places.end()) return std::nullopt;
        return values.components_of(first + found->second);
    };
    for (const SceneAdapter& adapter : adapters->all) {
        for (std::size_t at = 0; at < (only ? only->size() : entities.size()); ++at) {
            const std::size_t index = only ? (*only)[at] : at;
            if (std::ranges::count(values.components_of(first + index), adapter.type, &ComponentValue::type) >
                0)
                adapter.spawn(world, entities[index], find);
        }
    }
}

} // namespace keel
