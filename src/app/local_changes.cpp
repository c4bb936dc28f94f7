#include "local_changes.hpp"

#include "json/reader.hpp"
#include "json/writer.hpp"

#include <keel/transform/hierarchy.hpp>

#include <fmt/core.h>

namespace keel::resume {
namespace {

std::string json_of_component(const World& world, Entity entity, const ComponentType& type) {
    json::Writer out;
    out.write_reference = [&](const shape::Reference&, std::uint64_t id) { out.number(id); };
    if (const void* value = world.get_value(entity, type)) out.write(type.schema(), value);
    return out.cut();
}

} // namespace

LocalChanges::LocalChanges(const World& world) {
    for (const Entity entity : world.query<Entity, With<Local>>()) {
        for (const ComponentType* type : world.location_of(entity)->archetype->types()) {
            // A new parent may be an entity that this run lacks.
            if (!type->schema || type->size == 0 || type == &component_type<Parent>) continue;
            at_start_[fmt::format("{} {}", entity.bits(), type->name)] = {
                entity, type, json_of_component(world, entity, *type)};
        }
    }
}

LocalChanges::Changes LocalChanges::find(const World& world) const {
    Changes changes;
    for (const auto& [key, start] : at_start_) {
        std::string now = json_of_component(world, start.entity, *start.type);
        if (!now.empty() && now != start.json) changes[key] = {start.json, std::move(now)};
    }
    return changes;
}

void LocalChanges::apply(World& world, const Changes& changes) const {
    json::Reader reader;
    reader.read_reference = [](const shape::Reference&, json::Value id) { return id.as<std::uint64_t>(); };
    reader.on_misfit = [](const Error&) {};
    for (const auto& [key, change] : changes) {
        const auto found = at_start_.find(key);
        if (found == at_start_.end() || found->second.json != change.before) continue;
        const Component& own = found->second;
        const json::Document document(change.after, key);
        world.edit_value(own.entity, *own.type,
                         [&](void* value) { reader.read(document.root(), own.type->schema(), value); });
    }
}

} // namespace keel::resume
