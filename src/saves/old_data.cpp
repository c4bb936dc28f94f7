#include "assets/asset_name.hpp"
#include "assets/registry.hpp"
#include "json/reader.hpp"
#include "scene/scene_types.hpp"

#include <keel/saves/old_data.hpp>

#include <algorithm>

namespace keel {
namespace {

bool is_called(const UnknownData& data, std::string_view name) {
    return data.member.key.text() == name || data.name() == name;
}

void read_old(World& world, const UnknownData& data, const Schema& schema, void* value) {
    json::Reader reader;
    reader.read_reference = [&](const shape::Reference& reference, json::Value json) {
        if (reference.target == type_name<Entity>())
            return data.origin->find(json[json::ENTITY_KEY].as<std::int64_t>()).bits();
        if (json.is(json::Kind::Number)) return json.as<std::uint64_t>();
        const detail::AssetRequest request{detail::AssetName::parse(json.as<std::string>()),
                                           reference.target};
        return world.resource<Assets>().registry().load(request, detail::LoadMode::Now).id;
    };
    // A tag has no value.
    if (!data.member.value.is(json::Kind::Null)) reader.read(data.member.value, schema, value);
}

} // namespace

std::vector<Entity> OldData::entities_with(std::string_view name) const {
    std::vector<Entity> found;
    for (const auto [entity, unknown] : world_.query<Entity, const UnknownEntityData, Without<Local>>()) {
        if (std::ranges::any_of(unknown.components,
                                [&](const UnknownData& data) { return is_called(data, name); }))
            found.push_back(entity);
    }
    return found;
}

bool OldData::take_component(Entity entity, std::string_view name, const Schema& schema, void* value) {
    auto* unknown = world_.get<UnknownEntityData>(entity);
    if (!unknown) return false;
    const auto found = std::ranges::find_if(unknown->components,
                                            [&](const UnknownData& data) { return is_called(data, name); });
    if (found == unknown->components.end()) return false;
    read_old(world_, *found, schema, value);
    unknown->components.erase(found);
    if (unknown->components.empty()) world_.remove_component<UnknownEntityData>(entity);
    return true;
}

bool OldData::take_resource(std::string_view name, const Schema& schema, void* value) {
    auto& unknown = scene_types_of(world_).unknown_resources;
    const auto found =
        std::ranges::find_if(unknown, [&](const auto& entry) { return is_called(entry.second, name); });
    if (found == unknown.end()) return false;
    read_old(world_, found->second, schema, value);
    unknown.erase(found);
    return true;
}

} // namespace keel
