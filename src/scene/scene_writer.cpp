// The bytes depend only on what is saved: entities go by ascending id, and components and resources go by
// name, one a line.
#include "scene/scene_writer.hpp"

#include "files/write_in_pieces.hpp"
#include "json/writer.hpp"
#include "origins/differences.hpp"
#include "parent_cycles.hpp"
#include "prefab_links.hpp"
#include "scene/not_in_scenes.hpp"
#include "scene/scene_adapter.hpp"
#include "scene/scene_types.hpp"

#include <keel/assets/assets.hpp>
#include <keel/core/log.hpp>
#include <keel/core/random.hpp>
#include <keel/ecs/detail/by_entity_id.hpp>
#include <keel/transform/hierarchy.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace keel {
namespace {

/// Small enough to stay in the cache.
constexpr std::size_t PIECE_SIZE = std::size_t{256} * 1024;

/// A component or resource to write: a live value, JSON kept from a file, or a value that was read from both.
struct SavedValue {
    std::string_view name{};
    const TypeInfo* type = nullptr;
    const std::byte* value = nullptr;
    /// For a column, the distance from one entity's value to the next's.
    std::size_t stride = 0;
    const UnknownData* kept = nullptr;
    const SceneAdapter* adapter = nullptr;
};

void sort_by_name(std::vector<SavedValue>& values) {
    std::ranges::sort(values, {}, &SavedValue::name);
}

/// `known` are all the types among which a load will look for the name.
template <class Types>
void check_name_is_unique(const TypeInfo& type, const Types& known) {
    for (const TypeInfo* other : known) {
        if (other == &type || !other->schema || other->schema().name != type.schema().name) continue;
        throw Error(
            fmt::format("{} and {} are both reflected as {}, so the file could not be loaded: write their "
                        "namespaces in KEEL_REFLECT",
                        type.name, other->name, type.schema().name));
    }
}

/// A Parent that was written through a pointer is not checked until the next flush.
void check_for_parent_cycles(const World& world, std::span<const Entity> entities) {
    std::vector<ParentLink> links;
    for (const Entity entity : entities)
        if (const Parent* parent = world.get<Parent>(entity)) links.push_back({entity, parent->entity});
    if (const Entity looped = find_own_ancestor(std::move(links)))
        throw Error(
            fmt::format("{} is its own ancestor, so the file could not be loaded", to_string(looped)));
}

/// Whether a player would miss a resource that scenes were not told to keep. Apart from its dice and its
/// states, the engine registers its own or works them out again.
bool is_progress(const TypeInfo& type, const void* value) {
    if (type.is_local()) return false;
    if (&type == &resource_type<Random>) return static_cast<const Random*>(value)->state != Random{}.state;
    return !type.name.starts_with("keel::") || type.name.starts_with("keel::State<");
}

/// Data is dropped if its type has since been removed, or if a live value has taken its name.
void merge_unknown(std::vector<SavedValue>& values, const UnknownData& data) {
    if (data.type) {
        const auto live = std::ranges::find(values, data.type, &SavedValue::type);
        if (live != values.end()) live->kept = &data;
        return;
    }
    const std::string_view name = data.member.key.text();
    const auto place = std::ranges::lower_bound(values, name, {}, &SavedValue::name);
    if (place == values.end() || place->name != name)
        values.insert(place, {.name = name, .kept = &data});
    else if (!place->type)
        place->kept = &data;
}

std::vector<Entity> with_descendants(const World& world, std::vector<Entity> entities) {
    std::set<Entity> all;
    while (!entities.empty()) {
        const Entity entity = entities.back();
        entities.pop_back();
        if (!world.is_alive(entity))
            throw Error(
                fmt::format("{} is not alive: it was despawned, or awaits a flush", to_string(entity)));
        if (all.insert(entity).second)
            std::ranges::copy(children_of(world, entity), std::back_inserter(entities));
    }
    return {all.begin(), all.end()};
}

/// The simulation's entities, and of the local ones the game's own widgets.
std::vector<Entity> whole_scene(const World& world) {
    std::vector<Entity> entities = world.query<Entity, Without<Local>>().entities();
    const std::vector<Entity> left_out =
        with_descendants(world, world.query<Entity, With<Local, detail::NotInScenes>>().entities());
    for (const Entity entity : world.query<Entity, With<Local>>()) {
        if (std::ranges::any_of(world.location_of(entity)->archetype->types(),
                                &ComponentType::is_shown_to_ticks) &&
            !std::ranges::binary_search(left_out, entity))
            entities.push_back(entity);
    }
    return entities;
}

class SceneWriter {
public:
    SceneWriter(const World& world, const std::filesystem::path& path, const SceneSaveOptions& options)
        : world_(world),
          types_(world.has_resource<SceneTypes>() ? &world.resource<SceneTypes>() : &no_types_),
          assets_(world.get_resource<Assets>()),
          is_whole_world_(!options.entities),
          entities_(is_whole_world_ ? whole_scene(world) : with_descendants(world, *options.entities)) {
        for (std::uint32_t i = 0; i < entities_.size(); ++i) places_[entities_[i]] = i + 1;
        // Nothing of the simulation changes: only what is known of its files.
        prefabs_.emplace(*detail::storage_of(world).world, path,
                         std::bind_front(&SceneWriter::is_saved, this), options.link_prefabs);
        for (const Entity entity : entities_)
            file_ids_.push_back(prefabs_->nested.contains(entity) ? 0 : prefabs_->take_id(entity));
        out_.renames = &types_->renames;
        out_.write_reference = std::bind_front(&SceneWriter::write_reference, this);
        out_.copy_entity = std::bind_front(&SceneWriter::copy_entity, this);
    }

    void write(const detail::PieceSink& sink) {
        check_for_parent_cycles(world_, entities_);
        auto root = out_.open_object(true);
        out_.key(root, "version");
        out_.number(prefabs_->links.empty() ? FIRST_VERSION_WITH_PREFABS - 1 : SCENE_VERSION);
        // So that a saved game never takes a new entity for one that was deleted.
        if (prefabs_->last_id() > 0 && std::ranges::count(file_ids_, prefabs_->last_id()) == 0) {
            out_.key(root, "last_id");
            out_.number(prefabs_->last_id());
        }
        if (is_whole_world_) write_resources(root);
        out_.key(root, "entities");
        auto list = out_.open_array(true);
        for (const Entity entity : entities_) {
            if (file_id_of(entity) == 0) continue;
            out_.item(list);
            write_entity(entity);
            if (out_.text().size() < PIECE_SIZE) continue;
            sink(out_.text());
            out_.clear();
        }
        out_.close(list);
        out_.close(root);
        out_.raw("\n");
        sink(out_.text());

        for (const Schema* schema : out_.partly_listed)
            left_out_.emplace(fmt::format("a field of {}", schema->name), "list it in KEEL_REFLECT");
        if (world_.commands().has_queued())
            left_out_.emplace("queued commands", "flush first, or save in an on_tick_end hook");
    }

    void follow_save(const std::filesystem::path& path) const {
        prefabs_->follow_save(path, std::bind_front(&SceneWriter::key_of, this), entities_);
    }

    /// Each with what to do about it.
    const std::map<std::string, std::string_view>& left_out() const { return left_out_; }

private:
    /// What a prefab gave an entity.
    using Base = std::span<const ComponentValue>;

    void write_resources(json::Text::Group& root) {
        for (const auto& [name, data] : types_->unknown_members) copy_member(root, data);
        std::vector<SavedValue> values;
        std::vector<const TypeInfo*> kept(types_->resources.size());
        std::ranges::transform(types_->resources, kept.begin(), &detail::SceneResource::type);
        for (const auto& [type, value] : world_.resources()) {
            if (std::ranges::count(kept, type) > 0) {
                check_name_is_unique(*type, kept);
                values.push_back({type->schema().name, type, static_cast<const std::byte*>(value)});
            } else if (is_progress(*type, value)) {
                left_out_.emplace(type->name, "call register_scene_resource");
            }
        }
        sort_by_name(values);
        for (const auto& [name, data] : types_->unknown_resources) merge_unknown(values, data);
        if (values.empty()) return;
        out_.key(root, "resources");
        write_values(values, 0);
    }

    void write_entity(Entity entity) {
        auto object = out_.open_object(true);
        out_.key(object, "id");
        out_.number(file_id_of(entity));
        const auto found = prefabs_->links.find(entity);
        const PrefabLink* link = found == prefabs_->links.end() ? nullptr : &found->second;
        if (link) {
            out_.key(object, "prefab");
            out_.write_string(link->asset);
        }
        out_.key(object, "components");
        write_components(entity,
                         link && link->root != NO_PART ? link->base->components_of(link->root) : Base());
        if (link) write_overrides(object, *link);
        if (const auto* unknown = world_.get<UnknownEntityData>(entity))
            for (const UnknownData& data : unknown->members) copy_member(object, data);
        out_.close(object);
    }

    void write_overrides(json::Text::Group& object, const PrefabLink& link) {
        out_.member_if_any(object, "overrides", [&] {
            auto overrides = out_.open_object(true);
            for (std::size_t part = 0; part < link.entities.size(); ++part) {
                if (part == link.root) continue;
                out_.member_if_any(overrides, link.keys[part], [&] {
                    if (link.entities[part])
                        return write_components(link.entities[part], link.base->components_of(part));
                    out_.raw("null");
                    return true;
                });
            }
            out_.close(overrides);
            return !overrides.is_empty;
        });
    }

    /// Returns whether it wrote any.
    bool write_components(Entity entity, Base base) {
        const auto [archetype, row] = *world_.location_of(entity);
        const auto* unknown = world_.get<UnknownEntityData>(entity);
        if (!unknown) return write_values(columns_of(*archetype), row, entity, base);
        const auto of_prefab =
            std::ranges::find(base, &component_type<UnknownEntityData>, &ComponentValue::type);
        const std::size_t inherited =
            of_prefab == base.end()
                ? 0
                : static_cast<const UnknownEntityData*>(of_prefab->value)->components.size();
        std::vector<SavedValue> values = columns_of(*archetype);
        for (const UnknownData& data : unknown->components | std::views::drop(inherited))
            merge_unknown(values, data);
        return write_values(values, row, entity, base);
    }

    const std::vector<SavedValue>& columns_of(const Archetype& archetype) {
        const auto [at, is_new] = columns_.try_emplace(archetype.index());
        std::vector<SavedValue>& columns = at->second;
        if (!is_new) return columns;
        for (const ComponentType* type : archetype.types()) {
            const auto* first = static_cast<const std::byte*>(archetype.column(*type));
            if (type->schema && type->construct) {
                if (checked_.insert(type).second) check_name_is_unique(*type, world_.component_types());
                columns.push_back({type->schema().name, type, first, type->size, nullptr,
                                   SceneAdapters::find(world_, type)});
            } else if (type != &component_type<UnknownEntityData> && type != &component_type<Local> &&
                       type != &component_type<detail::NotInScenes>) {
                left_out_.emplace(type->name, "give it KEEL_REFLECT and a default constructor");
            }
        }
        sort_by_name(columns);
        return columns;
    }

    bool write_values(const std::vector<SavedValue>& values, std::size_t row, Entity entity = {},
                      Base base = {}) {
        auto object = out_.open_object(true);
        for (const auto& [name, type, value, stride, kept, adapter] : values) {
            holder_ = name;
            if (!type) {
                copy_member(object, *kept);
                continue;
            }
            origin_ = kept ? kept->origin.get() : nullptr;
            const Schema& schema = type->schema();
            const BoxedValue adapted = adapter ? schema.make() : BoxedValue{nullptr, nullptr};
            if (adapter)
                adapter->save(world_, entity, std::bind_front(&SceneWriter::is_saved, this), adapted.get());
            const void* written = adapter ? adapted.get() : value + row * stride;
            const auto given = kept ? base.end() : std::ranges::find(base, type, &ComponentValue::type);
            if (given != base.end()) {
                out_.member_if_any(object, name,
                                   [&] { return differ_.write(out_, schema, given->value, written); });
                continue;
            }
            out_.key(object, name);
            out_.write(schema, written, kept ? kept->member.value : json::Value{});
        }
        for (const ComponentValue& given : base) {
            if (!given.type->schema || world_.get_value(entity, *given.type)) continue;
            out_.key(object, given.type->schema().name);
            out_.raw("null");
        }
        out_.close(object);
        return !object.is_empty;
    }

    bool is_saved(Entity entity) const {
        const std::uint32_t place = places_.get(entity);
        return place != 0 && entities_[place - 1] == entity;
    }
    /// Of one that is saved. Zero if it is within a prefab.
    std::int64_t file_id_of(Entity entity) const { return file_ids_[places_.get(entity) - 1]; }
    std::string key_of(Entity entity) const {
        if (const std::int64_t id = file_id_of(entity)) return std::to_string(id);
        const auto& [holder, path] = prefabs_->nested.at(entity);
        return fmt::format("{}/{}", file_id_of(holder), path);
    }

    void copy_member(json::Text::Group& object, const UnknownData& data) {
        origin_ = data.origin.get();
        out_.copy_member(object, data.member);
    }

    void copy_entity(std::int64_t id) { write_entity_reference(origin_->find(id)); }

    void write_entity_reference(Entity entity) {
        if (!is_saved(entity)) {
            // A prefab is meant to come away from its parent.
            if (world_.is_alive(entity) && holder_ != schema_of<Parent>().name) {
                left_out_.emplace(fmt::format("an entity that {} refers to", holder_),
                                  "add it to the entities that are saved");
            }
            return out_.raw("null");
        }
        auto object = out_.open_object();
        out_.key(object, json::ENTITY_KEY);
        if (const std::int64_t id = file_id_of(entity))
            out_.number(id);
        else
            out_.string(key_of(entity));
        out_.close(object);
    }

    void write_reference(const shape::Reference& reference, std::uint64_t id) {
        if (reference.target == type_name<Entity>()) return write_entity_reference(Entity::from_bits(id));
        // Names do not depend on the type. A handle from another world has none, but its id is still worth
        // keeping.
        const std::string_view name = assets_ ? assets_->name_of(Handle<void>{id}) : "";
        if (name.empty())
            out_.number(id);
        else
            out_.write_string(name);
    }

    const World& world_;
    const SceneTypes no_types_;
    const SceneTypes* types_;
    const Assets* assets_;
    bool is_whole_world_;
    std::vector<Entity> entities_;
    /// In `entities_`, counted from 1.
    detail::ByEntityId<std::uint32_t> places_;
    std::vector<std::int64_t> file_ids_;
    std::optional<PrefabLinks> prefabs_;
    Differ differ_;
    std::map<std::uint32_t, std::vector<SavedValue>> columns_;
    std::set<const ComponentType*> checked_;
    std::map<std::string, std::string_view> left_out_;
    json::Writer out_;
    /// The component or resource that is being written.
    std::string_view holder_;
    /// Of the unknown data that is being copied.
    const SceneOrigin* origin_ = nullptr;
};

} // namespace

SceneSaveReport write_scene_file(const World& world, const std::filesystem::path& path,
                                 const SceneSaveOptions& options) {
    std::optional<SceneWriter> writer;
    detail::write_in_pieces(
        path, [&](const detail::PieceSink& sink) { writer.emplace(world, path, options).write(sink); });
    writer->follow_save(path);
    SceneSaveReport report;
    for (const auto& [what, advice] : writer->left_out()) {
        report.left_out.push_back(what);
        log_warning(fmt::format("{}: left out {}. To keep it, {}", path.string(), what, advice));
    }
    return report;
}

} // namespace keel
