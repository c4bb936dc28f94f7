#include "known_types.hpp"

#include "ecs/snapshot_contents.hpp"
#include "scene/image_values.hpp"

#include <fmt/core.h>

namespace keel::world_image {
namespace {

constexpr std::string_view NO_CONSTRUCTOR = "it has no default constructor";

std::string obstacle_in_fields(const TypeInfo& type) {
    if (!type.schema) return "it needs KEEL_REFLECT";
    const Schema* partly_listed = find_partly_listed(type.schema());
    return partly_listed ? fmt::format("{} has a field that KEEL_REFLECT does not list", partly_listed->name)
                         : "";
}

} // namespace

KnownTypes::KnownTypes(const World& world) {
    const detail::WorldState& state = detail::SnapshotContents::state_of(world);
    for (const ComponentType* type : world.component_types()) components.add(name_in_image(*type), type);
    for (const auto& [type, value] : world.resources())
        if (!type->is_local()) resources.add(name_in_image(*type), static_cast<const ResourceType*>(type));
    for (const auto& channel : state.events.channels())
        events.add(name_in_image(*channel->type), channel->simulation.get());
    for (const detail::StateKeeper& keeper : state.keepers)
        keepers.add(std::string(keeper.schema().name), &keeper);

    // One program may hold several games, whose names clash.
    const auto met = std::tuple(components, resources, events);
    const auto add_if_new = [&]<class Type>(TypesByName<Type>& known, const TypeInfo& type, const Type* as) {
        std::string name = name_in_image(type);
        if (!std::get<TypesByName<Type>>(met).has(name)) known.add(std::move(name), as);
    };
    for (const auto* listed = detail::ListedType::first(); listed; listed = listed->next) {
        if (listed->component) add_if_new(components, *listed->component, listed->component);
        if (listed->resource && !listed->resource->is_local())
            add_if_new(resources, *listed->resource, listed->resource);
        if (!listed->make_event_log) continue;
        const detail::EventLog* log = logs_.emplace_back(listed->make_event_log()).get();
        add_if_new(events, log->type(), log);
    }
}

std::string obstacle_to(const ComponentType& type) {
    if (&type == &component_type<Local>) return "local entities are no part of it";
    if (type.size == 0) return "";
    if (!type.is_copyable) return "it cannot be copied";
    std::string obstacle = type.is_local() ? "" : obstacle_in_fields(type);
    return obstacle.empty() && !type.construct ? std::string(NO_CONSTRUCTOR) : obstacle;
}

std::string obstacle_to(const TypeInfo& resource_or_event) {
    std::string obstacle = obstacle_in_fields(resource_or_event);
    return obstacle.empty() && !resource_or_event.schema().make ? std::string(NO_CONSTRUCTOR) : obstacle;
}

} // namespace keel::world_image
