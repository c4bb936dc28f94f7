#include "value_reader.hpp"

#include "assets/registry.hpp"
#include "ecs/snapshot_contents.hpp"

#include <fmt/core.h>

namespace keel {

SavedValueReader::SavedValueReader(World& world, std::shared_ptr<const json::Document> document)
    : world_(world),
      renames_(scene_types_of(world).renames),
      known_(world),
      origin_(std::make_shared<const SceneOrigin>(SceneOrigin{std::move(document)})),
      differ_(world.ensure_resource<SaveHooks>().editors) {
    reader_.renames = &renames_;
    reader_.read_reference = [this](const shape::Reference& reference, json::Value json) {
        return read_reference(reference, json);
    };
    differ_.teach(reader_);
}

template <class Type>
const Type* SavedValueReader::find(const world_image::TypesByName<Type>& known, json::Value name) const {
    std::string_view present = name.string();
    if (const Schema* renamed = known.has(present) ? nullptr : renames_.type_once_called(present))
        present = renamed->name;
    const Type* type = known.find(present);
    if (!type && known.has(present)) name.fail("this game has two types of that name");
    return type;
}

const ComponentType* SavedValueReader::component_called(json::Value name) {
    const ComponentType* type = find(known_.components, name);
    if (!type) return nullptr;
    if (const std::string obstacle = world_image::obstacle_to(*type); !obstacle.empty())
        name.fail(fmt::format("it cannot be loaded: {}", obstacle));
    // Prefabs go by the types that the world has met.
    detail::SnapshotContents::state_of(world_).storage.record_of(*type);
    return type;
}

const ComponentType* SavedValueReader::watched_called(json::Value name) const {
    return find(known_.components, name);
}

const ResourceType* SavedValueReader::resource_called(json::Value name) const {
    const ResourceType* type = find(known_.resources, name);
    if (type && !type->clone) name.fail("it cannot be loaded, since it cannot be copied");
    return type;
}

const detail::EventLog* SavedValueReader::event_called(json::Value name) const {
    const detail::EventLog* log = find(known_.events, name);
    return log && world_image::obstacle_to(log->type()).empty() ? log : nullptr;
}

const detail::StateKeeper* SavedValueReader::keeper_called(json::Value name) const {
    const detail::StateKeeper* keeper = find(known_.keepers, name);
    return keeper && !keeper->is_input && keeper->schema != schema_of<detail::SimulatedAssets> ? keeper
                                                                                               : nullptr;
}

bool SavedValueReader::read(json::Value json, const Schema& schema, void* value) {
    const std::size_t unknown_before = reader_.unknown_count;
    reader_.read(json, schema, value);
    return reader_.unknown_count > unknown_before;
}

Entity SavedValueReader::read_entity(json::Value json) {
    Entity entity;
    read(json, schema_of<Entity>(), &entity);
    return entity;
}

std::vector<Entity> SavedValueReader::read_entities(json::Value runs, std::size_t most) {
    const auto numbers = runs.as<std::vector<std::int64_t>>();
    try {
        return from_runs(numbers, most);
    } catch (const Error& error) {
        runs.fail(error.what());
    }
}

std::uint64_t SavedValueReader::read_reference(const shape::Reference& reference, json::Value json) {
    if (reference.target == type_name<Entity>()) {
        const json::Value id = json[json::ENTITY_KEY].expect(json::Kind::Number);
        const auto bits = json::parse_number<std::int64_t>(id.text());
        if (!bits) id.fail_expecting("a whole number");
        return static_cast<std::uint64_t>(*bits);
    }
    if (json.is(json::Kind::Number)) return json.as<std::uint64_t>();
    const bool is_repeat = last_asset_ && json.is(json::Kind::String) &&
                           last_asset_->first.first == json.text() &&
                           last_asset_->first.second == reference.target;
    if (is_repeat) return last_asset_->second;
    const auto [asset, is_new] = assets_.try_emplace({json.as<std::string>(), reference.target});
    if (is_new) asset->second = detail::AssetName::parse(asset->first.first).id();
    last_asset_ = &*asset;
    return asset->second;
}

void SavedValueReader::load_assets(bool are_needed) {
    detail::AssetRegistry& registry = world_.ensure_resource<Assets>().registry();
    for (const auto& [names, id] : assets_) {
        const detail::AssetName name = detail::AssetName::parse(names.first);
        if (are_needed && registry.name_of(id).empty() && !std::filesystem::path(name.path).has_extension())
            throw Error(
                fmt::format("it uses the asset {:?}, which the old program made while it ran", names.first));
        registry.load({name, names.second}, detail::LoadMode::Now);
    }
}

} // namespace keel
