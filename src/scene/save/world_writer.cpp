#include "assets/registry.hpp"
#include "image/known_types.hpp"
#include "image/tables.hpp"
#include "origins/differences.hpp"
#include "origins/patch.hpp"
#include "scene/image_values.hpp"
#include "scene/saved_world.hpp"
#include "scene/scene_types.hpp"

#include <keel/transform/transform.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel {
namespace {

using detail::SavedStorage;
using json::Text;
using world_image::name_in_image;

void refuse_to_save_if(const std::string& obstacle, std::string_view kind, const TypeInfo& type) {
    if (!obstacle.empty())
        throw Error(fmt::format("the {} {} cannot be saved: {}", kind, type.name, obstacle));
}

/// So that the text does not depend on the order in which a compiler met the types.
template <class Items, class TypeOf>
auto by_saved_name(const Items& items, TypeOf type_of) {
    std::map<std::string, const typename Items::value_type*> sorted;
    for (const auto& item : items) {
        const TypeInfo& type = *std::invoke(type_of, item);
        if (!sorted.emplace(name_in_image(type), &item).second)
            refuse_to_save_if("another has its name, so write its namespace in KEEL_REFLECT", "type", type);
    }
    return sorted;
}

class WorldWriter {
public:
    explicit WorldWriter(const CapturedWorld& world) : world_(world), differ_(world.editors) {
        out_.renames = &world.renames;
        out_.write_reference = std::bind_front(&WorldWriter::write_reference, this);
        out_.copy_entity = [this](std::int64_t id) { write_entity(origin_->find(id)); };
    }

    std::string write(std::vector<std::string>& lost_events) {
        Text::Group root = out_.open_object();
        member(root, "tick", contents_.tick);
        write_ids(root);
        write_instances(root);
        pack_components();
        out_.key(root, "tables");
        Text::Group tables = out_.open_array();
        for (const SavedStorage::Table& table : contents_.storage.tables) write_table(tables, table);
        out_.close(tables);
        write_unknown_components(root);
        write_resources(root);
        write_events(root, lost_events);
        write_modules(root);
        write_backlogs(root);
        out_.close(root);
        return out_.cut();
    }

private:
    template <class T>
    void member(Text::Group& object, std::string_view name, const T& value) {
        out_.key(object, name);
        out_.write(schema_of<T>(), &value);
    }

    void write_entity(Entity entity) {
        if (!entity) return out_.raw("null");
        Text::Group object = out_.open_object();
        member(object, json::ENTITY_KEY, static_cast<std::int64_t>(entity.bits()));
        out_.close(object);
    }

    void write_reference(const shape::Reference& reference, std::uint64_t id) {
        if (reference.target == type_name<Entity>()) return write_entity(Entity::from_bits(id));
        if (const auto name = world_.asset_names->find(id); name != world_.asset_names->end())
            out_.write_string(name->second);
        else
            out_.number(id);
    }

    void write_ids(Text::Group& root) {
        const detail::EntityTable::Saved& ids = contents_.storage.ids;
        if (ids.next_unused - 1 > MAX_SAVED_ENTITIES)
            throw Error(fmt::format("a save cannot hold more than {} entities", MAX_SAVED_ENTITIES));
        member(root, "ids", ids.next_unused - 1);
        member(root, "dead", to_runs(world_image::dead_entities(ids)));
    }

    void write_instances(Text::Group& root) {
        std::vector<std::shared_ptr<const Instance>> instances;
        if (const auto* origins = world_.snapshot.part<OriginsPart>())
            instances = origins->instances.current(std::bind_front(&TableIndex::is_alive, &tables_));
        std::erase_if(instances, [](const auto& instance) { return instance->blueprint->recipe.empty(); });
        if (world_.start->entities && !world_.start->entities->entities.empty())
            instances.insert(instances.begin(), std::make_shared<const Instance>(*world_.start->entities));

        // A parent that is given adds a component to the outline.
        std::map<std::pair<const Blueprint*, bool>, std::int64_t> numbers;
        // Neighbours of one file and one parent share a list.
        std::vector<std::pair<std::array<std::int64_t, 2>, std::vector<Entity>>> groups;
        out_.key(root, "files");
        Text::Group files = out_.open_array();
        for (const auto& instance : instances) {
            const std::size_t first = bases_.add(*instance);
            const auto [number, is_new] = numbers.try_emplace(
                {instance->blueprint.get(), instance->parent != NULL_ENTITY}, std::ssize(numbers));
            if (is_new) write_file(files, *instance->blueprint, first);
            const std::array head{number->second, static_cast<std::int64_t>(instance->parent.bits())};
            if (groups.empty() || groups.back().first != head)
                groups.emplace_back(head, std::vector<Entity>());
            std::ranges::copy(instance->entities, std::back_inserter(groups.back().second));
        }
        out_.close(files);
        std::vector<std::vector<std::int64_t>> lists;
        for (const auto& [head, entities] : groups) {
            std::vector<std::int64_t>& list = lists.emplace_back(to_runs(entities));
            list.insert(list.begin(), head.begin(), head.end());
        }
        member(root, "instances", lists);
    }

    void write_file(Text::Group& files, const Blueprint& blueprint, std::size_t first) {
        const Outline outline = Outline::of(blueprint, bases_.values, first);
        std::vector<std::string> keys;
        std::vector<std::uint32_t> stamps;
        for (const auto& [key, stamp] : outline.parts) {
            keys.push_back(key);
            stamps.push_back(stamp);
        }
        std::vector<std::set<std::string>> type_sets;
        for (const TypeList& types : outline.type_sets) {
            std::set<std::string>& names = type_sets.emplace_back();
            for (const ComponentType* type : types) names.insert(name_in_image(*type));
        }
        out_.item(files);
        Text::Group file = out_.open_object();
        member(file, "kind", std::string(blueprint.kind));
        out_.key(file, "recipe");
        out_.raw(blueprint.recipe);
        member(file, "parts", keys);
        member(file, "stamps", stamps);
        member(file, "type_sets", type_sets);
        member(file, "type_set_of", outline.type_set_of);
        out_.close(file);
    }

    void pack_components() {
        packer_of_derived_.resize(contents_.storage.ids.next_unused);
        for (const ComponentPacker& packer : world_.packers) {
            std::vector<Entity> derived;
            for (const auto& [types, rows] : contents_.storage.tables) {
                for (std::size_t row = 0; rows->data_of(*packer.type) && row < rows->size(); ++row) {
                    const Entity entity = rows->entities()[row];
                    packed_.emplace(std::pair(entity, packer.type), packer.pack(tables_, entity, derived));
                }
            }
            for (const Entity entity : derived) packer_of_derived_[entity.id()] = &packer;
        }
    }

    void write_table(Text::Group& tables, const SavedStorage::Table& table) {
        TypeList types = table.types;
        std::erase(types, &component_type<UnknownEntityData>);
        // An empty table is kept for its place in the order of loops, if it can be.
        const auto has_obstacle = [](const ComponentType* type) {
            return !world_image::obstacle_to(*type).empty();
        };
        if (table.rows->size() == 0 && std::ranges::any_of(types, has_obstacle)) return;

        out_.item(tables);
        Text::Group object = out_.open_object();
        member(object, "entities", to_runs({table.rows->entities(), table.rows->size()}));
        out_.key(object, "components");
        Text::Group columns = out_.open_object();
        for (const auto& [name, type] : by_saved_name(types, std::identity())) {
            if (checked_.insert(*type).second) check(**type, name);
            out_.key(columns, name);
            write_column(**type, *table.rows);
        }
        out_.close(columns);
        out_.close(object);
    }

    void check(const ComponentType& type, const std::string& name) const {
        refuse_to_save_if(world_image::obstacle_to(type), "component", type);
        const auto is_namesake = [&](const ComponentType* other) {
            return other != &type && name_in_image(*other) == name;
        };
        if (std::ranges::any_of(world_.known_types, is_namesake))
            refuse_to_save_if("another has its name, so write its namespace in KEEL_REFLECT", "component",
                              type);
    }

    void write_column(const ComponentType& type, const detail::Rows& rows) {
        const auto* unknown =
            reinterpret_cast<const UnknownEntityData*>(rows.data_of(component_type<UnknownEntityData>));
        if (!type.schema || (type.size == 0 && !unknown)) return out_.raw("null");
        const auto packer = std::ranges::find(world_.packers, &type, &ComponentPacker::type);
        const std::byte* values = type.size > 0 ? rows.data_of(type) : nullptr;
        Text::Group column = out_.open_array();
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const Entity entity = rows.entities()[row];
            const ComponentPacker* deriver = packer_of_derived_[entity.id()];
            out_.item(column);
            if (deriver && std::ranges::count(deriver->derived_types, &type) > 0)
                out_.raw("null");
            else if (packer != world_.packers.end())
                out_.write(packer->packed(), packed_.at({entity, &type}).get());
            else
                write_value(type, values + row * type.size, bases_.find(entity, type),
                            unknown ? kept_fields(entity, unknown[row], type) : nullptr);
        }
        out_.close(column);
    }

    void write_value(const TypeInfo& type, const void* value, const void* base, const UnknownData* kept) {
        origin_ = kept ? kept->origin.get() : nullptr;
        if (base && !kept)
            differ_.write(out_, type.schema(), base, value);
        else
            out_.write(type.schema(), value, kept ? kept->member.value : json::Value{});
    }

    /// What a prefab's own file has is still there.
    bool is_kept(Entity entity, const UnknownData& data) const {
        return !data.origin->tree || !bases_.has(entity);
    }

    const UnknownData* kept_fields(Entity entity, const UnknownEntityData& unknown,
                                   const TypeInfo& type) const {
        const auto found = std::ranges::find(unknown.components, &type, &UnknownData::type);
        return found != unknown.components.end() && is_kept(entity, *found) ? &*found : nullptr;
    }

    void write_unknown_components(Text::Group& root) {
        out_.key(root, "unknown");
        Text::Group list = out_.open_array();
        for (const auto& [types, rows] : contents_.storage.tables) {
            const auto* unknown =
                reinterpret_cast<const UnknownEntityData*>(rows->data_of(component_type<UnknownEntityData>));
            for (std::size_t row = 0; unknown && row < rows->size(); ++row) {
                for (const UnknownData& data : unknown[row].components) {
                    if (data.type || !is_kept(rows->entities()[row], data)) continue;
                    out_.item(list);
                    Text::Group object = out_.open_object();
                    member(object, "entity", rows->entities()[row]);
                    member(object, "type", std::string(data.name()));
                    out_.key(object, "value");
                    origin_ = data.origin.get();
                    out_.copy(data.member.value);
                    out_.close(object);
                }
            }
        }
        out_.close(list);
    }

    void write_resources(Text::Group& root) {
        using Resource = detail::SnapshotContents::Resource;
        const auto resources = by_saved_name(contents_.resources, &Resource::type);
        out_.key(root, "resources");
        Text::Group object = out_.open_object();
        for (const auto& [name, resource] : resources) {
            const ResourceType& type = *resource->type;
            const void* at_start = world_.start->find(type);
            const bool can_be_made = at_start && !world_image::find_partly_listed(type.schema());
            refuse_to_save_if(can_be_made ? "" : world_image::obstacle_to(type), "resource", type);
            const auto kept = world_.unknown_resources.find(name);
            out_.key(object, name);
            write_value(type, resource->value.get(), world_.start->entities ? at_start : nullptr,
                        kept != world_.unknown_resources.end() && kept->second.type ? &kept->second
                                                                                    : nullptr);
        }
        for (const auto& [name, data] : world_.unknown_resources) {
            origin_ = data.origin.get();
            if (!data.type && !resources.contains(name)) out_.copy_member(object, data.member);
        }
        out_.close(object);

        std::set<std::string> removed;
        for (const Resource& resource : world_.start->resources)
            if (!resources.contains(name_in_image(*resource.type)))
                removed.insert(name_in_image(*resource.type));
        member(root, "removed_resources", removed);
    }

    void write_events(Text::Group& root, std::vector<std::string>& lost) {
        out_.key(root, "events");
        Text::Group object = out_.open_object();
        for (const auto& [name, events] : by_saved_name(contents_.events, &detail::SavedEvents::type)) {
            // Each new child has one, and after a load nothing is blended from before.
            if (events->type == &event_type<Teleported>) continue;
            if (!world_image::obstacle_to(*events->type).empty()) {
                lost.push_back(name);
                continue;
            }
            const detail::EventLog& log = *events->log;
            out_.key(object, name);
            Text::Group entry = out_.open_object();
            member(entry, "window", log.window);
            member(entry, "readers", events->readers);
            out_.key(entry, "values");
            Text::Group values = out_.open_array();
            for (std::size_t index = 0; index < log.size(); ++index) {
                out_.item(values);
                out_.write(events->type->schema(), log.at(index));
            }
            out_.close(values);
            out_.close(entry);
        }
        out_.close(object);
    }

    void write_modules(Text::Group& root) {
        std::map<std::string_view, const detail::SnapshotContents::Kept*> sorted;
        // A load leaves the input alone, and loads the assets that handles name.
        for (const auto& kept : contents_.kept)
            if (!kept.is_input && kept.schema != schema_of<detail::SimulatedAssets>)
                sorted[kept.schema().name] = &kept;
        out_.key(root, "modules");
        Text::Group object = out_.open_object();
        for (const auto& [name, kept] : sorted) {
            out_.key(object, name);
            out_.write(kept->schema(), kept->value.get());
        }
        out_.close(object);
    }

    void write_backlogs(Text::Group& root) {
        out_.key(root, "unseen");
        Text::Group list = out_.open_array();
        for (const auto& [kind, type, fresh, seen] : contents_.backlogs) {
            const bool has_values = kind == detail::WatchKind::Changed && seen->size() > 0;
            if (has_values) refuse_to_save_if(world_image::obstacle_to(*type), "component", *type);
            out_.item(list);
            Text::Group object = out_.open_object();
            member(object, "kind", static_cast<int>(kind));
            member(object, "type", name_in_image(*type));
            member(object, "fresh", to_runs(fresh));
            member(object, "seen", to_runs({seen->entities(), seen->size()}));
            out_.key(object, "values");
            Text::Group values = out_.open_array();
            for (std::size_t row = 0; has_values && seen->data_of(*type) && row < seen->size(); ++row) {
                out_.item(values);
                out_.write(type->schema(), seen->data_of(*type) + row * type->size);
            }
            out_.close(values);
            out_.close(object);
        }
        out_.close(list);
    }

    const CapturedWorld& world_;
    const detail::SnapshotContents& contents_ = detail::SnapshotContents::of(world_.snapshot);
    const TableIndex tables_{contents_.storage};
    BaseValues bases_;
    std::map<std::pair<Entity, const ComponentType*>, BoxedValue> packed_;
    /// By id.
    std::vector<const ComponentPacker*> packer_of_derived_;
    std::set<const ComponentType*> checked_;
    Differ differ_;
    json::Writer out_;
    /// Of the unknown data that is being copied.
    const SceneOrigin* origin_ = nullptr;
};

} // namespace

CapturedWorld::CapturedWorld(World& world, std::shared_ptr<const GameStart> game_start)
    : start(std::move(game_start)),
      asset_names(world.ensure_resource<Assets>().registry().share_names()),
      known_types(world.component_types()),
      renames(scene_types_of(world).renames),
      unknown_resources(scene_types_of(world).unknown_resources),
      editors(world.ensure_resource<SaveHooks>().editors),
      packers(world.resource<SaveHooks>().packers) {
    if (world.commands().has_queued()) {
        world.flush();
        asset_names = world.resource<Assets>().registry().share_names();
    }
    snapshot = world.snapshot();
}

std::string CapturedWorld::write(std::vector<std::string>& lost_events) const {
    return WorldWriter(*this).write(lost_events);
}

} // namespace keel
