#include "world_reader.hpp"

#include "assets/component_checks.hpp"
#include "image/tables.hpp"
#include "parent_cycles.hpp"
#include "scene/image_values.hpp"
#include "scene_blueprint.hpp"

#include <keel/transform/hierarchy.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace keel {

using detail::EntityTable;

namespace {

/// Moves from `other`.
void replace_value(const ComponentType& type, void* value, void* other) {
    if (type.destroy) type.destroy(value, 1);
    if (type.move)
        type.move(value, other, 1);
    else
        std::memcpy(value, other, type.size);
}

} // namespace

WorldReader::WorldReader(World& world, const std::shared_ptr<const json::Document>& document,
                         const GameStart& start)
    : world_(world),
      root_(document->root()),
      start_(start),
      hooks_(world.ensure_resource<SaveHooks>()),
      values_(world, document) {
    contents_->tick = root_["tick"].as<std::uint64_t>();
    read_ids();
    list_tables();
    read_instances();
    for (const ReadTable& table : tables_) read_table(table);
    if (!new_entities_.empty()) rows_for({}, new_entities_);
    std::ranges::reverse(dead_);
    contents_->storage.ids = world_image::ids_with(is_taken_.size(), dead_);

    const TableIndex tables(contents_->storage);
    read_unknown_components(tables);
    read_resources();
    read_events();
    read_modules();
    read_backlogs();
    add_spare_backlogs();
    values_.load_assets(start.entities.has_value());
    for (const auto& [packer, entity, value] : packed_) packer->unpack(world_, tables, entity, value.get());
    check_components(tables);
}

void WorldReader::spend(std::size_t count) {
    if (count > budget_)
        root_.fail(fmt::format("its lists name more than {} entities", 4 * MAX_SAVED_ENTITIES));
    budget_ -= count;
}

void WorldReader::take_id(Entity entity, json::Value where) {
    if (entity.id() >= is_taken_.size() || is_taken_[entity.id()])
        where.fail(fmt::format("the id {} is out of range, or is used twice", entity.id()));
    is_taken_[entity.id()] = true;
}

void WorldReader::read_ids() {
    const auto count = root_["ids"].as<std::uint32_t>();
    if (count > MAX_SAVED_ENTITIES)
        root_["ids"].fail_expecting(fmt::format("at most {}", MAX_SAVED_ENTITIES));
    is_taken_.resize(count + 1);
    is_taken_[0] = true;
    const json::Value dead = root_["dead"];
    dead_ = SavedValueReader::read_entities(dead, count);
    for (const Entity entity : dead_) take_id(entity, dead);
    std::ranges::sort(dead_, std::greater());
}

void WorldReader::list_tables() {
    for (const json::Value table : root_["tables"].elements()) {
        if (tables_.size() == world_image::MAX_TABLES) table.fail("there are too many tables");
        const json::Value entities = table["entities"];
        ReadTable& read = tables_.emplace_back(
            ReadTable{SavedValueReader::read_entities(entities, is_taken_.size()), table["components"]});
        for (const Entity entity : read.entities) {
            take_id(entity, entities);
            if (entity.generation() == EntityTable::RETIRED)
                entities.fail("a living entity has no generation left");
        }
        for (const auto& [name, column] : read.columns.members()) {
            const ComponentType* type = values_.component_called(name);
            if (type && std::ranges::count(read.types, type) > 0) name.fail("it is given twice");
            if (read.types.size() == world_image::MAX_TYPES) name.fail("there are too many components");
            read.types.push_back(type);
        }
    }
    if (std::ranges::count(is_taken_, false) > 0) root_["ids"].fail("an id is neither alive nor dead");
}

Patch WorldReader::read_file(json::Value file) {
    Outline outline{.type_set_of = file["type_set_of"].as<std::vector<std::size_t>>()};
    const auto stamps = file["stamps"].as<std::vector<std::uint32_t>>();
    for (std::string& key : file["parts"].as<std::vector<std::string>>()) {
        const std::size_t part = outline.parts.size();
        outline.parts.push_back({std::move(key), part < stamps.size() ? stamps[part] : 0});
    }
    for (const json::Value names : file["type_sets"].elements()) {
        TypeList& types = outline.type_sets.emplace_back();
        for (const json::Value name : names.elements()) {
            const ComponentType* type = values_.component_called(name);
            if (type && std::ranges::count(types, type) == 0) types.push_back(type);
        }
    }
    const auto is_listed = [&](std::size_t set) { return set < outline.type_sets.size(); };
    if (outline.type_set_of.size() != outline.parts.size() ||
        !std::ranges::all_of(outline.type_set_of, is_listed))
        file["type_set_of"].fail("it does not match the parts and their types");

    const json::Value kind = file["kind"];
    if (kind.string() == SET_UP_KIND && start_.entities) {
        Patch patch(std::move(outline), start_.entities->blueprint);
        if (patch.count_new_parts() > 0 || patch.old_size() != start_.entities->entities.size())
            throw Error("the set-up code now spawns other entities");
        return patch;
    }
    if (kind.string() == SceneBlueprint::KIND)
        return {std::move(outline), SceneBlueprint::open_recipe(world_, file["recipe"])};
    const auto opener = hooks_.openers.find(kind.string());
    if (opener == hooks_.openers.end()) kind.fail("this game has not set up that kind of file");
    return {std::move(outline), opener->second(world_, file["recipe"])};
}

/// As a spawn would choose it.
Entity WorldReader::take_new_id() {
    const auto is_free = [](Entity dead) { return dead.generation() != EntityTable::RETIRED; };
    if (const auto lowest = std::find_if(dead_.rbegin(), dead_.rend(), is_free); lowest != dead_.rend()) {
        new_entities_.push_back(*lowest);
        dead_.erase(std::next(lowest).base());
    } else {
        if (is_taken_.size() > MAX_SAVED_ENTITIES)
            root_.fail("with what its files have gained, it has too many entities");
        new_entities_.emplace_back(static_cast<std::uint32_t>(is_taken_.size()), 0);
        is_taken_.push_back(true);
    }
    return new_entities_.back();
}

void WorldReader::read_instances() {
    for (const json::Value file : root_["files"].elements())
        spend(patches_.emplace_back(read_file(file)).new_size());
    InstanceList recorded;
    for (const json::Value list : root_["instances"].elements()) {
        const auto numbers = list.as<std::vector<std::int64_t>>();
        if (numbers.size() < 2 || numbers[0] < 0 || numbers[0] >= std::ssize(patches_))
            list.fail_expecting("the number of a file, a parent, and entities");
        const Patch& patch = patches_[static_cast<std::size_t>(numbers[0])];
        const std::vector<Entity> entities = from_runs(std::span(numbers).subspan(2), budget_);
        if (patch.old_size() == 0 || entities.size() % patch.old_size() != 0)
            list.fail("its entities do not match the parts of its file");
        const Entity parent = Entity::from_bits(static_cast<std::uint64_t>(numbers[1]));
        const std::function<Entity()> new_entity = [this] { return take_new_id(); };
        for (std::span rest(entities); !rest.empty(); rest = rest.subspan(patch.old_size())) {
            spend(patch.old_size() + patch.new_size());
            const std::span<const Entity> old_entities = rest.first(patch.old_size());
            Instance instance = patch.follow(old_entities, parent, new_entity);
            const std::size_t first = bases_.add(instance);
            if (instance.blueprint->kind == SET_UP_KIND && patch.swaps_components(bases_.values, first))
                throw Error("the set-up code now spawns other entities, or in another order");
            if (patch.changes_parts(bases_.values, first))
                instances_.push_back({&patch, {old_entities.begin(), old_entities.end()}, instance, first});
            if (instance.blueprint->kind != SET_UP_KIND) recorded.add(std::move(instance));
        }
    }
    contents_->parts.push_back(std::make_unique<OriginsPart>(std::move(recorded)));
}

/// With a default row for each entity at its end. Tables that differ only in what is unknown become one.
detail::Rows& WorldReader::rows_for(TypeList types, std::span<const Entity> entities) {
    std::erase(types, nullptr);
    for (const ComponentType* type : types) {
        if (type->size > 0 && entities.size() > (world_image::MAX_TABLE_BYTES - table_bytes_) / type->size)
            root_.fail(
                fmt::format("its components take more than {} MiB", world_image::MAX_TABLE_BYTES >> 20));
        table_bytes_ += type->size * entities.size();
    }
    TypeList sorted = types;
    std::ranges::sort(sorted);
    std::shared_ptr<detail::Rows>& rows = rows_[sorted];
    if (!rows) {
        rows = std::make_shared<detail::Rows>(types);
        contents_->storage.tables.push_back({std::move(types), rows});
    }
    world_image::append_default_rows(*rows, entities);
    return *rows;
}

void WorldReader::read_table(const ReadTable& table) {
    const detail::Rows& rows = rows_for(table.types, table.entities);
    if (table.entities.empty()) return;
    const std::size_t first = rows.size() - table.entities.size();
    auto type = table.types.begin();
    for (const json::Member& column : table.columns.members()) {
        std::byte* values = *type ? rows.data_of(**type) : nullptr;
        read_column(column, *type, table.entities, values ? values + first * (*type)->size : nullptr);
        ++type;
    }
}

/// `values` is null for a tag, and `type` too for what is unknown.
void WorldReader::read_column(json::Member column, const ComponentType* type,
                              std::span<const Entity> entities, std::byte* values) {
    const bool has_values = !column.value.is(json::Kind::Null);
    auto elements = has_values ? column.value.elements() : json::Children<json::Value>();
    if (!type) spend(entities.size());
    const auto packer = std::ranges::find(hooks_.packers, type, &ComponentPacker::type);
    const Schema* schema = type && type->schema ? &type->schema() : nullptr;
    std::byte tag{};
    for (const Entity entity : entities) {
        const json::Value json = has_values ? elements.take() : column.value;
        if (!json) column.value.fail("it has fewer values than its table has entities");
        if (!type) {
            unknown_[entity].components.push_back(values_.keep_unknown({column.key, json}));
            continue;
        }
        std::byte* value = values ? std::exchange(values, values + type->size) : &tag;
        if (void* base = value == &tag ? nullptr : bases_.find(entity, *type))
            replace_value(*type, value, base);
        if (!schema || json.is(json::Kind::Null)) continue;
        if (packer != hooks_.packers.end())
            values_.read(json, packer->packed(),
                         packed_.emplace_back(Packed{&*packer, entity, packer->packed().make()}).value.get());
        else if (values_.read(json, *schema, value))
            unknown_[entity].components.push_back(values_.keep_unknown({column.key, json}, type));
    }
}

void WorldReader::read_unknown_components(const TableIndex& tables) {
    for (const json::Value entry : root_["unknown"].elements()) {
        const Entity entity = values_.read_entity(entry["entity"]);
        if (!tables.is_alive(entity)) entry["entity"].fail("it is not alive");
        const json::Member member{entry["type"], entry["value"]};
        const ComponentType* type = values_.component_called(member.key);
        if (!type) {
            unknown_[entity].components.push_back(values_.keep_unknown(member));
            continue;
        }
        // One that is alive has taken its name.
        if (tables.find(entity, *type)) continue;
        const void* base = bases_.find(entity, *type);
        void* value = base || type->size == 0 ? revived_.add_copy(*type, base) : revived_.add_default(*type);
        revived_.end_entity();
        revived_entities_.push_back(entity);
        if (type->schema && !member.value.is(json::Kind::Null) &&
            values_.read(member.value, type->schema(), value))
            unknown_[entity].components.push_back(values_.keep_unknown(member, type));
        detail::check_component(world_, entity, *type, value);
    }
}

void WorldReader::read_resources() {
    std::set<const ResourceType*> settled;
    for (const json::Member& member : root_["resources"].members()) {
        const ResourceType* type = values_.resource_called(member.key);
        if (!type) {
            unknown_resources_[std::string(member.key.text())] = values_.keep_unknown(member);
            continue;
        }
        if (!settled.insert(type).second) member.key.fail("it is given twice");
        const void* at_start = start_.find(*type);
        if (!at_start && !type->schema().make)
            member.key.fail("it cannot be loaded, since it has no default constructor");
        BoxedValue value = at_start ? type->clone(at_start) : type->schema().make();
        if (values_.read(member.value, type->schema(), value.get()))
            unknown_resources_[std::string(type->schema().name)] = values_.keep_unknown(member, type);
        contents_->resources.push_back({type, std::move(value)});
    }
    for (const json::Value name : root_["removed_resources"].elements()) {
        const ResourceType* type = values_.resource_called(name);
        // Modules count on their own.
        if (type && !type->name.starts_with("keel::")) settled.insert(type);
    }
    for (const auto& [type, value] : start_.resources)
        if (settled.insert(type).second) contents_->resources.push_back({type, type->clone(value.get())});
    for (const auto& [info, value] : world_.resources()) {
        const auto* type = static_cast<const ResourceType*>(info);
        if (!type->is_local() && type->clone && type->name.starts_with("keel::") &&
            settled.insert(type).second)
            contents_->resources.push_back({type, type->clone(value)});
    }
}

void WorldReader::read_events() {
    std::set<const TypeInfo*> seen;
    for (const auto& [name, entry] : root_["events"].members()) {
        const detail::EventLog* like = values_.event_called(name);
        if (!like) continue;
        if (!seen.insert(&like->type()).second) name.fail("it is given twice");
        detail::SavedEvents events{&like->type(), like->make_empty(),
                                   entry["readers"].as<std::vector<std::size_t>>()};
        detail::EventLog& log = *events.log;
        for (const json::Value value : entry["values"].elements())
            values_.read(value, like->type().schema(), log.append_default());
        log.finished = log.size();
        log.window = std::min(entry["window"].as<std::size_t>(), log.size());
        for (std::size_t& position : events.readers) position = std::min(position, log.size());
        contents_->events.push_back(std::move(events));
    }
}

void WorldReader::read_modules() {
    for (const auto& [name, json] : root_["modules"].members()) {
        const detail::StateKeeper* keeper = values_.keeper_called(name);
        if (!keeper) continue;
        BoxedValue value = keeper->schema().make();
        values_.read(json, keeper->schema(), value.get());
        keeper->check(value.get());
        contents_->kept.push_back({keeper->schema, std::move(value)});
    }
}

void WorldReader::read_backlogs() {
    using detail::WatchKind;
    const auto read_known_ids = [this](json::Value runs) {
        std::vector<Entity> entities = SavedValueReader::read_entities(runs, budget_);
        spend(entities.size());
        const auto is_known = [this](Entity entity) { return entity.id() < is_taken_.size(); };
        if (!std::ranges::all_of(entities, is_known)) runs.fail("an id is out of range");
        return entities;
    };
    for (const json::Value entry : root_["unseen"].elements()) {
        const auto kind = entry["kind"].as<std::uint8_t>();
        if (kind > static_cast<std::uint8_t>(WatchKind::Removed)) entry["kind"].fail_expecting("0, 1 or 2");
        if (contents_->backlogs.size() == world_image::MAX_BACKLOGS) entry.fail("there are too many");
        const ComponentType* type = values_.watched_called(entry["type"]);
        if (!type) continue;
        const std::vector<Entity> seen = read_known_ids(entry["seen"]);
        const bool has_values =
            static_cast<WatchKind>(kind) == WatchKind::Changed && !seen.empty() && type->size > 0;
        if (has_values && (!values_.component_called(entry["type"]) || !type->schema ||
                           entry["values"].elements().count() != seen.size()))
            entry["values"].fail("they do not match the entities");
        const auto rows = std::make_shared<detail::Rows>(std::span(&type, has_values ? 1U : 0U));
        world_image::append_default_rows(*rows, seen);
        for (std::size_t row = 0; const json::Value value : entry["values"].elements())
            if (has_values) values_.read(value, type->schema(), rows->columns().back().at(row++));
        contents_->backlogs.push_back(
            {static_cast<WatchKind>(kind), type, read_known_ids(entry["fresh"]), rows});
    }
}

/// Backlogs go to the watchers of a type in order. If the game has gained one since, whichever comes last
/// must not take every entity for new, so each type gets spares of its shortest.
void WorldReader::add_spare_backlogs() {
    std::map<std::pair<const ComponentType*, detail::WatchKind>, detail::Backlog> shortest;
    for (const detail::Backlog& backlog : contents_->backlogs) {
        detail::Backlog& best = shortest.try_emplace({backlog.type, backlog.kind}, backlog).first->second;
        if (backlog.fresh.size() < best.fresh.size()) best = backlog;
    }
    constexpr std::size_t MOST_NEW_WATCHERS = 8;
    for (const auto& [key, backlog] : shortest)
        contents_->backlogs.insert(contents_->backlogs.end(), MOST_NEW_WATCHERS, backlog);
}

void WorldReader::keep_players_own() const {
    StagedValues copies;
    for (const auto& [types, rows] : contents_->storage.tables) {
        for (const detail::Column& column : rows->columns().subspan(1)) {
            const ComponentType& type = *column.type;
            if (!type.is_local() ||
                (type.name.starts_with("keel::") && std::ranges::count(hooks_.players_own, &type) == 0))
                continue;
            for (std::size_t row = 0; row < rows->size(); ++row) {
                const void* present = world_.get_value(rows->entities()[row], type);
                if (present) replace_value(type, column.at(row), copies.add_copy(type, present));
            }
        }
    }
}

void WorldReader::check_components(const TableIndex& tables) const {
    std::vector<ParentLink> links;
    const auto* checks = world_.get_resource<detail::ComponentChecks>();
    for (const auto& [types, rows] : contents_->storage.tables) {
        for (const detail::Column& column : rows->columns().subspan(1)) {
            for (std::size_t row = 0; checks && checks->by_type.contains(column.type) && row < rows->size();
                 ++row)
                detail::check_component(world_, rows->entities()[row], *column.type, column.at(row));
        }
        for (std::size_t row = 0; rows->data_of(component_type<Parent>) && row < rows->size(); ++row)
            links.push_back({rows->entities()[row], tables.get<Parent>(rows->entities()[row])->entity});
    }
    if (const Entity looped = find_own_ancestor(std::move(links)))
        throw Error(fmt::format("{} is its own ancestor", to_string(looped)));
}

void WorldReader::finish() {
    for (const auto& [patch, old_entities, instance, first] : instances_)
        patch->queue(world_, instance, old_entities, bases_.values, first);
    for (std::size_t index = 0; index < revived_entities_.size(); ++index)
        world_.commands().add_value(revived_entities_[index], revived_.components_of(index).front());
    for (auto& [entity, unknown] : unknown_) world_.add_component(entity, std::move(unknown));
    scene_types_of(world_).unknown_resources = std::move(unknown_resources_);
    world_.flush();
    for (const ReadInstance& read : instances_) read.patch->finish(world_, read.instance);
    world_.flush();
}

} // namespace keel
