// Types go by name, since the order in which a world met them depends on the compiler.
#include "ecs/snapshot_contents.hpp"
#include "known_types.hpp"
#include "scene/image_values.hpp"
#include "tables.hpp"

#include <keel/core/hash.hpp>
#include <keel/scene/world_image.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace keel {
namespace world_image {
namespace {

using detail::SavedStorage;

void check_within(std::size_t count, std::size_t limit, std::string_view what) {
    if (count > limit)
        throw Error(fmt::format("a world image cannot hold {} {}: the limit is {}", count, what, limit));
}

class ImageWriter {
public:
    explicit ImageWriter(const World& world) : snapshot_(world.snapshot()), known_(world) {}

    std::string write() {
        const auto& contents = detail::SnapshotContents::of(snapshot_);
        out_.bytes = fmt::format("{}{}\n", SIGNATURE, WORLD_IMAGE_VERSION);
        out_.number(contents.tick);
        write_dead_ids(contents.storage.ids);
        write_tables(contents.storage.tables);
        write_by_name(
            contents.resources, [](const auto& resource) { return resource.type; },
            [this](const auto& resource) { write_resource(*resource.type, resource.value.get()); });
        write_by_name(
            contents.events, [](const auto& events) { return events.type; },
            [this](const auto& events) { write_events(events); });
        write_kept(contents.kept);
        check_within(contents.backlogs.size(), MAX_BACKLOGS, "uses of Changed, Added and Removed");
        for (const detail::Backlog& backlog : contents.backlogs) write_backlog(backlog);
        out_.fixed(hash_text(out_.bytes), sizeof(std::uint64_t));
        check_within(out_.bytes.size(), MAX_BYTES, "bytes");
        return std::move(out_.bytes);
    }

private:
    void write_type(std::string_view name, SchemaRef schema) {
        out_.text(name);
        out_.text(schema ? layout_of(schema()) : "");
    }

    /// `by_name` is what a reader will look the type up in.
    void write_type(std::string_view kind, const TypeInfo& type, std::string obstacle, const auto& by_name) {
        const std::string name = name_in_image(type);
        if (obstacle.empty() && !by_name.find(name))
            obstacle =
                fmt::format("another type is called {} too, so write its namespace in KEEL_REFLECT", name);
        if (!obstacle.empty())
            throw Error(fmt::format("a world image cannot carry the {} {}: {}", kind, type.name, obstacle));
        write_type(name, type.schema);
    }

    template <class Item, class TypeOf, class Write>
    void write_by_name(const std::vector<Item>& items, TypeOf type_of, Write write_item) {
        std::multimap<std::string, const Item*> sorted;
        for (const Item& item : items) sorted.emplace(name_in_image(*type_of(item)), &item);
        out_.number(sorted.size());
        for (const auto& [name, item] : sorted) write_item(*item);
    }

    void write_dead_ids(const detail::EntityTable::Saved& ids) {
        const std::vector<Entity> dead = dead_entities(ids);
        out_.number(ids.next_unused - 1);
        out_.number(dead.size());
        for (const Entity entity : dead) write_entity(entity);
    }

    void write_entity(Entity entity) {
        out_.number(entity.id());
        out_.number(entity.generation());
    }

    void write_tables(const std::vector<SavedStorage::Table>& all) {
        // An empty table is kept for its place in the order of loops, if it can be.
        const auto can_be_carried = [](const ComponentType* type) { return obstacle_to(*type).empty(); };
        std::vector<const SavedStorage::Table*> tables;
        std::vector<const ComponentType*> types;
        std::size_t table_bytes = 0;
        for (const SavedStorage::Table& table : all) {
            if (table.rows->size() == 0 && !std::ranges::all_of(table.types, can_be_carried)) continue;
            tables.push_back(&table);
            for (const ComponentType* type : table.types) {
                if (std::ranges::count(types, type) == 0) types.push_back(type);
                table_bytes += type->size * table.rows->size();
            }
        }
        check_within(tables.size(), MAX_TABLES, "archetypes");
        check_within(types.size(), MAX_TYPES, "component types");
        check_within(table_bytes, MAX_TABLE_BYTES, "bytes of components");

        std::vector<const ComponentType*> numbered;
        write_by_name(types, std::identity(), [&](const ComponentType* type) {
            write_type("component", *type, obstacle_to(*type), known_.components);
            numbered.push_back(type);
        });
        out_.number(tables.size());
        for (const SavedStorage::Table* table : tables) write_table(*table, numbered);
    }

    void write_table(const SavedStorage::Table& table, const std::vector<const ComponentType*>& numbered) {
        std::vector<std::size_t> numbers;
        numbers.reserve(table.types.size());
        for (const ComponentType* type : table.types)
            numbers.push_back(static_cast<std::size_t>(std::ranges::find(numbered, type) - numbered.begin()));
        std::ranges::sort(numbers);
        out_.number(numbers.size());
        for (const std::size_t number : numbers) out_.number(number);

        const detail::Rows& rows = *table.rows;
        out_.number(rows.size());
        for (const Entity entity : std::span(rows.entities(), rows.size())) write_entity(entity);
        for (const std::size_t number : numbers) {
            const ComponentType& type = *numbered[number];
            if (type.size == 0 || !type.schema) continue;
            const std::byte* column = rows.data_of(type);
            for (std::size_t row = 0; row < rows.size(); ++row)
                write_value(out_, type.schema(), column + row * type.size);
        }
    }

    void write_resource(const ResourceType& type, const void* value) {
        write_type("resource", type, obstacle_to(type), known_.resources);
        write_value(out_, type.schema(), value);
    }

    void write_events(const detail::SavedEvents& events) {
        const detail::EventLog& log = *events.log;
        write_type("unread event", *events.type, obstacle_to(*events.type), known_.events);
        out_.number(log.size());
        for (std::size_t index = 0; index < log.size(); ++index)
            write_value(out_, events.type->schema(), log.at(index));
        out_.number(log.window);
        out_.number(log.finished);
        out_.number(events.readers.size());
        for (const std::size_t position : events.readers) out_.number(position);
    }

    void write_kept(std::vector<detail::SnapshotContents::Kept> all) {
        std::ranges::sort(all, {}, [](const auto& kept) { return kept.schema().name; });
        out_.number(all.size());
        for (const auto& [schema, value, is_input] : all) {
            write_type(schema().name, schema);
            write_value(out_, schema(), value.get());
        }
    }

    void write_backlog(const detail::Backlog& backlog) {
        const ComponentType& type = *backlog.type;
        const detail::Rows& seen = *backlog.seen;
        const std::byte* values = seen.size() > 0 ? seen.data_of(type) : nullptr;
        out_.number(static_cast<std::uint64_t>(backlog.kind));
        write_type("component", type, values ? obstacle_to(type) : "", known_.components);
        out_.number(backlog.fresh.size());
        for (const Entity entity : backlog.fresh) write_entity(entity);

        std::map<Entity, std::size_t> rows;
        for (std::size_t row = 0; row < seen.size(); ++row) rows[seen.entities()[row]] = row;
        out_.number(rows.size());
        for (const auto& [entity, row] : rows) write_entity(entity);
        if (!values) return;
        for (const auto& [entity, row] : rows) write_value(out_, type.schema(), values + row * type.size);
    }

    Snapshot snapshot_;
    KnownTypes known_;
    ByteWriter out_;
};

} // namespace
} // namespace world_image

std::string save_world_image(const World& world) {
    return world_image::ImageWriter(world).write();
}

} // namespace keel
